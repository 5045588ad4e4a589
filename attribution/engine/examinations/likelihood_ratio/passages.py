"""The disputed text in its own wording, shaded for and against a candidate."""

import re
import textwrap
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from attribution.engine.evidence.estimates import Estimate, Evaluation
from attribution.engine.evidence.preconditions import Preconditions
from attribution.engine.examinations.likelihood_ratio.figures import Phrase, ShadedText, TextFigures
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Linked,
    Lookup,
    Mark,
    Paragraph,
    Passage,
    Section,
    Shading,
    Table,
)
from attribution.engine.material import Sample, TextSet
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.pieces import split
from attribution.engine.search.patterns import literal
from corpora_app.annotation import Gap
from corpora_app.annotation.tagset import TAGS

MOST_SHADED = 50  # disputed texts. With more, shading would take much of the analysis's time
_MOST_WORDS = 5_000
_MOST_SHADINGS = 8
_MOST_IN_CASE = 400  # shadings, so that a case of very many texts stays a manageable size
_LONGEST = 3  # tokens in a phrase
_SHADED = 0.25  # the share of tokens
_LISTED = 6  # phrases each way
_CONTEXT = 24  # characters
_BETWEEN = "\n\n"


@dataclass(frozen=True)
class _Marked:
    start: int
    end: int
    weight: float
    pattern: str


def can_shade(evaluations: list[Evaluation]) -> bool:
    """Whether there is a ratio, and the scorers can say what each token adds to it."""
    return any(one.estimates[number].explain for one in evaluations for number in _leading(one))


def _leading(evaluation: Evaluation) -> list[int]:
    return [n for n in evaluation.ranking if not evaluation.estimates[n].withheld][:_MOST_SHADINGS]


def shaded_ratios(evaluation: Evaluation, pre: Preconditions) -> dict[str, float]:
    return {pre.names[n]: evaluation.estimates[n].full for n in _leading(evaluation)}


def measure(evaluation: Evaluation, pre: Preconditions) -> ShadedText:
    case, disputed = pre.case, evaluation.disputed
    every = split(case.scored_text(disputed), max(evaluation.length, 1))
    pieces = every[: max(1, _MOST_WORDS // max(evaluation.length, 1))]
    shown = Sample.join(pieces)
    most = int(np.clip(_MOST_IN_CASE // len(case.disputed), 1, _MOST_SHADINGS))
    found = {
        pre.names[number]: _phrases(shown, shares / len(every), disputed, pre)
        for number in _leading(evaluation)[:most]
        if (shares := _shares(evaluation.estimates[number], pieces)) is not None
    }
    text = _BETWEEN.join(text.body for text in disputed.texts)
    if len(pieces) < len(every):
        text = text[: _places(shown, disputed)[1][-1]]
    return ShadedText(
        text,
        len(pieces) == len(every),
        [span for span in _unscored(case, disputed) if span[1] <= len(text)],
        [Shading(name, _marks(phrases)) for name, phrases in found.items()],
        _weightiest(next(iter(found.values()), []), text),
    )


def _unscored(case: PreparedCase, disputed: TextSet) -> list[tuple[int, int]]:
    starts, ends = _places(disputed.whole, disputed)
    changes = np.diff(case.unscored[disputed.whole.positions], prepend=False, append=False)
    return [(starts[a], ends[b - 1]) for a, b in np.flatnonzero(changes).reshape(-1, 2).tolist()]


def not_scored(case: PreparedCase, disputed: TextSet) -> list[str]:
    text = _BETWEEN.join(text.body for text in disputed.texts)
    found = (
        textwrap.shorten(text[a:b], 160, placeholder=" …") for a, b in _unscored(case, disputed)
    )
    return list(dict.fromkeys(found))[:_LISTED]


def sections(text: TextFigures, against_population: bool) -> list[Section]:
    title = f"What weighs in {text.disputed}"
    if text.shaded_ratios and not text.shaded:
        said = f"The analysis shaded no text, since more than {MOST_SHADED} are disputed."
        return [Section(title, [Paragraph(said)], text.disputed, on_authorship=True, deferred=True)]
    if not (shaded := text.shaded):
        return []
    if not shaded.shadings:
        note = "Nothing is shaded, since no ratio can be traced to its words."
        note += " Only the opening is shown." * (not shaded.whole)
        plain = Passage(text.disputed, shaded.text, note=note)
        return [Section(f"The wording of {text.disputed}", [plain], text.disputed)]
    note = "Darker shading weighs more. A subject word counts only by its outward form or class."
    note += " Each candidate is set against their nearest rival." * (not against_population)
    note += " Only the opening is shown; the rest was scored too." * (not shaded.whole)
    rows: list[list[Cell]] = [
        [
            "for" if p.weight > 0 else "against",
            p.example,
            Linked(p.pattern, Lookup(p.pattern)),
            p.weight,
        ]
        for p in shaded.weightiest
    ]
    table = Table(
        f"The shaded phrases that weigh most for and against {shaded.shadings[0].name}",
        [Column("Points"), Column("Example"), Column("Pattern"), Column("Weight", "+.3f")],
        rows,
        note="A weight of +0.3 doubles the ratio and −0.3 halves it, before any cap is "
        "applied. Most of a ratio comes from many small habits, not from a few phrases. A tag such "
        "as <NN> stands for any word of that class, and [word] for any masked word.",
    )
    caption = f"{text.disputed}, shaded for and against"
    blocks: list[Block] = [
        Passage(caption, shaded.text, shaded.shadings, note, shaded.unscored),
        table,
    ]
    return [Section(title, blocks, text.disputed, on_authorship=True)]


def _shares(estimate: Estimate, pieces: list[Sample]) -> NDArray[np.float64] | None:
    return np.concatenate(list(map(estimate.explain, pieces))) if estimate.explain else None


def _places(sample: Sample, disputed: TextSet) -> tuple[list[int], list[int]]:
    """Return where each token starts and ends, once the group's texts are laid end to end."""
    tokens = sample.tokens
    offsets = np.array([0, *accumulate(len(text.body) + len(_BETWEEN) for text in disputed.texts)])
    shift = offsets[np.searchsorted(disputed.numbers, tokens.text_numbers[sample.positions])]
    starts, ends = tokens.starts[sample.positions], tokens.ends[sample.positions]
    return (starts + shift).tolist(), (ends + shift).tolist()


def _phrases(
    sample: Sample, shares: NDArray[np.float64], disputed: TextSet, pre: Preconditions
) -> list[_Marked]:
    """Return short runs of the tokens that weigh most, each run pointing one way."""
    tokens, positions = sample.tokens, sample.positions
    starts, ends = _places(sample, disputed)
    way = np.sign(shares) * (np.abs(shares) >= np.quantile(np.abs(shares), 1 - _SHADED))
    runs: list[list[int]] = []
    for at in np.flatnonzero(way).tolist():
        joins = runs and runs[-1][-1] == at - 1 and way[at] == way[at - 1]
        unbroken = positions[at] == positions[at - 1] + 1 and tokens.gaps[positions[at]] != Gap.LINE
        if joins and unbroken and len(runs[-1]) < _LONGEST:
            runs[-1].append(at)
        else:
            runs.append([at])
    return [
        _Marked(
            starts[run[0]],
            ends[run[-1]],
            float(shares[run].sum()),
            " ".join(_term(p, pre) for p in positions[run]),
        )
        for run in runs
    ]


def _term(position: int, pre: Preconditions) -> str:
    tokens = pre.case.tokens
    if pre.plan.vocabulary == "masked" and pre.case.views.masked[position]:
        return f"<{TAGS[tokens.tags[position]]}>" if pre.case.english else "[word]"
    return literal(tokens.lower_forms[tokens.lower_ids[position]])


def _marks(phrases: list[_Marked]) -> list[Mark]:
    full = float(np.quantile([abs(phrase.weight) for phrase in phrases], 0.95)) if phrases else 1
    return [
        Mark(p.start, p.end, round(max(-1, min(1, p.weight / full)), 2), Lookup(p.pattern))
        for p in phrases
    ]


def _in_context(phrase: _Marked, text: str) -> str:
    before = re.findall(r"\S*\s*\S*$", text[max(phrase.start - _CONTEXT, 0) : phrase.start])[0]
    after = re.findall(r"^\S*\s*\S*", text[phrase.end : phrase.end + _CONTEXT])[0]
    return " ".join(f"{before}[{text[phrase.start : phrase.end]}]{after}".split())


def _weightiest(phrases: list[_Marked], text: str) -> list[Phrase]:
    totals: dict[str, float] = {}
    examples: dict[str, str] = {}
    for phrase in phrases:
        totals[phrase.pattern] = totals.get(phrase.pattern, 0) + phrase.weight
        examples.setdefault(phrase.pattern, _in_context(phrase, text))
    ranked = sorted(totals, key=lambda pattern: -totals[pattern])
    chosen = [p for p in ranked[:_LISTED] if totals[p] > 0] + [
        p for p in ranked[::-1][:_LISTED] if totals[p] < 0
    ]
    return [Phrase(pattern, examples[pattern], totals[pattern]) for pattern in chosen]
