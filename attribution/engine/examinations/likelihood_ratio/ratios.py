"""The sections that give the ratios."""

from collections.abc import Collection

import numpy as np

from analyst_portal.wording import listed, plural
from attribution.engine import scorers
from attribution.engine.conclusion import Conclusion, Ratio
from attribution.engine.evidence import verbal
from attribution.engine.evidence.validation import INTERVAL
from attribution.engine.evidence.verbal import leading
from attribution.engine.examinations.likelihood_ratio.conclusions import Wording
from attribution.engine.examinations.likelihood_ratio.figures import RatioFigures, TextFigures
from attribution.engine.finding import (
    Bars,
    Block,
    Bullets,
    Cell,
    Column,
    Paragraph,
    Section,
    Series,
    Table,
)

_FEW = 4  # so few ratios are read as easily from the table as from a chart
_MOST_DRAWN = 12
_MOST_REASONS = 2  # for withholding, in a summary
USES = {"fused": "in the ratio", "bare": "the check on words alone", "compared": "for comparison"}
_PRIORS = (10_000, 1_000, 100, 10, 2)  # one chance in so many
_FITS = {"poor": "poor fit to all", "no misfit": "no misfit found", "not testable": "not testable"}


def _given(conclusion: Conclusion) -> list[Ratio]:
    return [ratio for ratio in conclusion.ratios if ratio.log10_lr is not None]


def _first(conclusion: Conclusion) -> Ratio:
    """A named rival has no ratio of their own: the next candidate's, against them, is the news."""
    others = (ratio for ratio in conclusion.ratios if ratio.alternative != ratio.proposition)
    return next(others, conclusion.ratios[0])


def summary(conclusions: list[Conclusion], rival: str | None) -> str:
    if len(conclusions) == 1:
        first = _first(conclusions[0])
        return first.statement or _none_given(conclusions[0])
    favoured: dict[str, dict[str, float]] = {}
    against, neutral = [], []
    withheld: dict[str, list[str]] = {}
    for conclusion in conclusions:
        # The next candidate's ratio must not pass for the answer where the first has none.
        first = _first(conclusion)
        if first.log10_lr is None:
            withheld.setdefault(_none_given(conclusion), []).append(conclusion.disputed)
            continue
        log10_lr = first.log10_lr
        name = first.candidate if log10_lr > 0 else rival
        if name and verbal.strength(log10_lr):
            favoured.setdefault(name, {})[conclusion.disputed] = abs(log10_lr)
        elif all(_counts_against(ratio) for ratio in conclusion.ratios):
            against.append(conclusion.disputed)
        else:
            neutral.append(conclusion.disputed)
    ordered = sorted(favoured.items(), key=lambda item: -len(item[1]))
    said = [
        f"For {_texts(found)} the findings most favour {name}, by "
        f"{'a ratio' if len(found) == 1 else 'ratios'} of "
        f"{_span(min(found.values()), max(found.values()))}."
        for name, found in ordered[:_FEW]
    ]
    if rest := [text for _, found in ordered[_FEW:] for text in found]:
        said.append(f"For {_texts(rest)} they most favour other candidates.")
    if against:
        first, *others = conclusions[0].ratios
        whom = "every candidate" if others else first.candidate
        said.append(f"For {_texts(against)} the findings count against {whom}.")
    if neutral:
        said.append(f"For {_texts(neutral)} no ratio gives real support to a candidate.")
    if len(withheld) > _MOST_REASONS:
        texts = _texts([text for names in withheld.values() for text in names])
        said.append(f"For {texts} the ratio is withheld, for differing reasons.")
    else:
        said += [
            f"For {_texts(names)} {why[0].lower()}{why[1:]}" for why, names in withheld.items()
        ]
    return " ".join(said)


def _counts_against(ratio: Ratio) -> bool:
    return (
        ratio.log10_lr is not None and ratio.log10_lr < 0 and bool(verbal.strength(ratio.log10_lr))
    )


def _none_given(conclusion: Conclusion) -> str:
    first = _first(conclusion)
    whom = f" for {first.candidate}, who is placed first" * bool(_given(conclusion))
    return f"No ratio is given{whom}. {first.withheld_because}"


def _texts(names: Collection[str]) -> str:
    return listed(names) if len(names) <= 2 else plural(len(names), "text")


def _span(*ends: float) -> str:
    return " to ".join(dict.fromkeys(map(verbal.printed, ends)))


def overview(conclusions: list[Conclusion], wording: Wording, heading: str) -> Section:
    rows: list[list[Cell]] = []
    for conclusion in conclusions:
        first = leading(conclusion)
        # With no ratio at all, who scores highest is no evidence, so nobody is put forward.
        sides = [first.proposition, first.alternative] if _given(conclusion) else ["", ""]
        found = [first.printed or "withheld", first.verbal, _FITS[conclusion.fit]]
        rows.append([conclusion.disputed, conclusion.words, *sides, *found])
    headings = [
        "Proposition",
        "Alternative",
        "Likelihood ratio",
        "In words",
        "Fit to the candidates",
    ]
    table = Table(
        "The highest-placed candidate's ratio for each disputed text",
        [Column("Disputed text"), Column("Words", ","), *map(Column, headings)],
        rows,
        note="The ratios of several texts must not be multiplied together.",
    )
    blocks: list[Block] = [table, Paragraph(wording.assumption, "aside")]
    return Section(f"Every disputed text{heading}", blocks, place="detail", on_authorship=True)


def verdict(conclusions: list[Conclusion], wordings: list[Wording]) -> Section:
    """State one text's ratio under each alternative. No other open section repeats it."""
    blocks: list[Block] = []
    for conclusion, wording in zip(conclusions, wordings, strict=True):
        first = leading(conclusion)
        if first.statement:
            blocks.append(Paragraph(f"{first.statement} {_strength(first)}", "key"))
        else:
            under = f"The alternative is that {wording.alternative()}. " * (len(wordings) > 1)
            blocks.append(Paragraph(under + _none_given(conclusion), "caution"))
    name = conclusions[0].disputed
    return Section(f"The evidence on {name}", blocks, name, on_authorship=True)


def _strength(ratio: Ratio) -> str:
    log10_lr = ratio.log10_lr or 0
    if word := verbal.strength(log10_lr):
        return f"That is {word} support for the first of these over the second."
    return f"The ratio is {ratio.printed}, which is no real support for either."


def reliance(conclusion: Conclusion, text: TextFigures, heading: str) -> Section:
    given, first = _given(conclusion), _first(conclusion)
    blocks: list[Block] = [Paragraph(conclusion.limitation)]
    if first.at_bound:
        said = "The ratio is capped: the testing on this case's texts can support none stronger."
        blocks.append(Paragraph(said))
    withheld: dict[str, list[str]] = {}
    for ratio in conclusion.ratios:
        told = ratio is first or (not given and ratio.withheld_because == first.withheld_because)
        if ratio.withheld_because and not told and ratio.alternative != ratio.proposition:
            withheld.setdefault(ratio.withheld_because, []).append(ratio.candidate)
    for reason, names in withheld.items():
        blocks.append(Paragraph(f"No ratio is given for {listed(names, 12)}. {reason}", "caution"))
    if given or conclusion.fit != "not testable":
        blocks.append(Paragraph(conclusion.fit_statement))
    if given and text.not_scored:
        words = plural(text.words_at_edges + text.words_repeated, "word")
        caption = f"Not scored, as greetings, sign-offs, footers or repeated wording ({words})"
        blocks.append(Bullets(caption, text.not_scored))
    title = "How far the ratio can be relied on" if given else "What follows from that"
    return Section(f"{title}{heading}", blocks, conclusion.disputed, on_authorship=True)


def in_full(conclusion: Conclusion, text: TextFigures, heading: str) -> list[Section]:
    if not (given := _given(conclusion)):
        return []
    blocks: list[Block] = [_table(given, [one for one in text.ratios if one.log10_lr is not None])]
    if len(given) > _FEW:
        blocks.append(_chart(given))
    if (first := leading(conclusion)).log10_lr is not None:
        blocks.append(_priors(first))
    title = f"Every ratio for {conclusion.disputed}{heading}"
    return [Section(title, blocks, conclusion.disputed, "detail", on_authorship=True)]


def _table(given: list[Ratio], figures: list[RatioFigures]) -> Table:
    rows: list[list[Cell]] = [
        [
            ratio.candidate,
            ratio.printed,
            ratio.verbal,
            _interval(ratio),
            _held_back_by(one),
            one.expected_cllr,
        ]
        for ratio, one in zip(given, figures, strict=True)
    ]
    headings = "Candidate", "Likelihood ratio", "In words", f"{INTERVAL:.0%} interval"
    further = listed((one.candidate for one in figures if one.further_in_subject), 4)
    return Table(
        "Each candidate's likelihood ratio",
        [*map(Column, headings), Column("Held back by"), Column("Cost of errors (Cllr)", ".2f")],
        rows,
        note="Above 1 the findings support the candidate as author; below 1, the alternative. The "
        "interval comes from resampling the validation's writers or texts. A ratio at the cap is "
        "the most that the validation can support, so such ratios do not rank the candidates; the "
        "order of the rows does. Cllr is the cost of errors on held-out texts, within this "
        "ratio's own caps: 0 is perfect, and 1 is no better than saying nothing."
        + (
            f" The text is further in subject from the known texts of {further} than most held-out "
            "texts were, so their Cllr is that of the furthest third, where that is worse."
        )
        * bool(further),
    )


def _held_back_by(ratio: RatioFigures) -> str:
    if ratio.rivalled:
        return "another candidate who fits"
    return "the cap" if ratio.at_bound else "" if ratio.with_surface is None else "the words alone"


def _interval(ratio: Ratio) -> str:
    low, high = ratio.interval or (0, 0)
    if low != high:
        return _span(low, high)
    return "all at the cap" if ratio.at_bound and ratio.interval else ""


def _chart(given: list[Ratio]) -> Bars:
    drawn = given[:_MOST_DRAWN]
    left_out = (
        f" The first {len(drawn)} of {len(given):,} are drawn." if len(given) > len(drawn) else ""
    )
    return Bars(
        caption="The ratios, in tenfold steps",
        x_title="Tenfold steps for the candidate, or against",
        categories=[ratio.candidate for ratio in drawn],
        series=[Series("Likelihood ratio", [ratio.log10_lr or 0 for ratio in drawn])],
        horizontal=True,
        note="0 supports neither side. 1 is ten times for the candidate, 2 is a hundred times, "
        f"and −1 is ten times against.{left_out}",
    )


def _priors(ratio: Ratio) -> Table:
    factor = 10 ** (ratio.log10_lr or 0)
    rows: list[list[Cell]] = []
    for one_in in _PRIORS:
        odds = factor / (one_in - 1)
        rows.append([_chance(1 / one_in), _chance(odds / (1 + odds))])
    return Table(
        f"What a ratio of {ratio.printed} does to a range of starting points",
        [Column("Probability on the other evidence alone"), Column("With these findings too")],
        rows,
        note=f"An illustration for the proposition that {ratio.proposition}. The starting point "
        "is for the court, not the analyst.",
    )


def _chance(probability: float) -> str:
    if probability > 0.99:
        return "over 99%"
    return f"{np.format_float_positional(100 * probability, 2, fractional=False, trim='-')}%"


def agreement(text: TextFigures, uses: dict[str, list[str]]) -> list[Section]:
    """Show each scorer's own ratio for the leading candidates."""
    placed = [ratio for ratio in text.ratios if ratio.each_scorer]
    if not placed:
        return []
    rows: list[list[Cell]] = [
        [
            scorers.available()[name].title,
            USES[use[0]],
            *(verbal.printed(one.each_scorer[n]) for one in placed),
        ]
        for n, (name, use) in enumerate(uses.items())
    ]
    first = placed[0]
    said = (
        f"Of the {len(rows)} scorers, {sum(value > 0 for value in first.each_scorer)} point "
        f"towards {first.candidate}. They all read the same words, so they are not separate "
        "pieces of evidence and are never multiplied or counted as votes."
    )
    columns = [Column("Scorer"), Column("Use"), *(Column(one.candidate) for one in placed)]
    table = Table(
        "Each scorer's own ratio, calibrated alone and held to the same caps", columns, rows
    )
    title = f"Whether the scorers agree on {text.disputed}"
    return [
        Section(title, [Paragraph(said), table], text.disputed, "technical", on_authorship=True)
    ]
