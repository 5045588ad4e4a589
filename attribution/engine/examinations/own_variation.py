"""Where a disputed text lies among pieces of a candidate's own writing. It needs nobody else's."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from analyst_portal.wording import listed
from attribution.engine import thresholds
from attribution.engine.examination import CannotExamine, Examination, Inquiry, Minimum
from attribution.engine.examinations.common.display import MOST_CHARTED, by_name, out_of, span
from attribution.engine.examinations.common.rounding import rounded
from attribution.engine.examinations.common.selection import Omitted, place_among, select, stepping
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Guide,
    Method,
    Paragraph,
    Points,
    Result,
    Section,
    Series,
    Table,
)
from attribution.engine.material import Sample, TextSet
from attribution.engine.preparation import pieces
from attribution.engine.preparation.case import PreparedCase

_MOST_NAMED = 3  # candidates, in the summary
_SHORTEST = thresholds.VARIATION_SHORTEST
_LEAST_KNOWN = _SHORTEST * thresholds.FEWEST_FOR_RANGE
_MOST_CUTS = 8  # of a disputed text


class Range(Struct, frozen=True):
    """The share of new patterns in pieces of a candidate's own writing, of one length."""

    candidate: str
    length: int
    shares: list[float]
    occasions: int  # documents, threads or days behind them


class Position(Struct, frozen=True):
    text: str
    range: int
    share: float


class Figures(Struct, frozen=True):
    ranges: list[Range]
    positions: list[Position]
    shown: list[str]
    omitted: Omitted

    def as_far(self, position: Position) -> int:
        """Return how many of the candidate's own pieces are at least as unlike the rest."""
        return sum(share >= position.share for share in self.ranges[position.range].shares)

    def find(self, text: str, candidate: str) -> Position | None:
        own = (one for one in self.positions if one.text == text)
        return next((one for one in own if self.ranges[one.range].candidate == candidate), None)


class _Repertoire:
    """The patterns of a candidate's writing, and how many of its separate parts have each."""

    def __init__(self, case: PreparedCase, units: list[Sample], length: int) -> None:
        self._ngrams = case.views.ngrams("spaced", range(1, 3))
        self._length = length
        self.parts = pieces.joined(units, length)
        if len(self.parts) == 1:
            self.parts = pieces.windows(self.parts[0], length)
        self._patterns, self._parts_with = np.unique(
            self._ngrams.counts(self.parts).indices, return_counts=True
        )

    def _found_in(self, samples: list[Sample]) -> Iterator[NDArray[np.intp]]:
        """Yield, for each of a sample's different patterns, the number of parts that have it."""
        counts = self._ngrams.counts(samples)
        for own in np.split(counts.indices, counts.indptr[1:-1]):
            at = np.minimum(np.searchsorted(self._patterns, own), len(self._patterns) - 1)
            yield np.where(self._patterns[at] == own, self._parts_with[at], 0)

    def own_shares(self) -> list[float]:
        """A piece's pattern is new if no part but its own has it."""
        each = -(-thresholds.MOST_FOR_RANGE // len(self.parts))
        cuts = [cut for part in self.parts for cut in pieces.cuts(part, self._length, each)]
        found = self._found_in(pieces.spread(cuts, thresholds.MOST_FOR_RANGE))
        return [float(rounded(np.mean(parts <= 1))) for parts in found]

    def share(self, text: Sample) -> float:
        """It too is compared with all parts but one, each left out in turn."""
        found = self._found_in(pieces.cuts(text, self._length, _MOST_CUTS))
        shares = [np.mean(parts == 0) + np.mean(parts == 1) / len(self.parts) for parts in found]
        return float(rounded(np.median(shares)))


def measure(inquiry: Inquiry) -> Figures:
    case = inquiry.case
    if len(case.candidates) > MOST_CHARTED:
        raise CannotExamine(
            f"This examination takes each suspect alone, and is for {MOST_CHARTED} at most. Among "
            "more, a text is within the range of somebody by chance."
        )
    texts, candidates, omitted = select(inquiry, _SHORTEST, _LEAST_KNOWN, fewest_candidates=1)
    ranges: list[Range] = []
    positions: list[Position] = []
    for candidate in stepping(inquiry, by_name(candidates)):
        units = case.scored_units(candidate)
        for length, own in _by_length(case, texts, sum(unit.words for unit in units)).items():
            repertoire = _Repertoire(case, units, length)
            if len(shares := repertoire.own_shares()) >= thresholds.FEWEST_FOR_RANGE:
                positions += [
                    Position(text.name, len(ranges), repertoire.share(case.scored(text.whole)))
                    for text in own
                ]
                ranges.append(Range(candidate.name, length, shares, len(units)))
    if not positions:
        raise CannotExamine(
            "Too little is left once wording that the texts repeat is set aside. Collect more "
            "known texts, written on other occasions."
        )
    return Figures(ranges, positions, [text.name for text in inquiry.shown], omitted)


def _by_length(case: PreparedCase, texts: list[TextSet], known: int) -> dict[int, list[TextSet]]:
    """Group the texts by the length at which they are compared: a tenth of the known, at most."""
    groups: dict[int, list[TextSet]] = {}
    for text in texts if known >= _LEAST_KNOWN else []:
        longest = min(case.scored(text.whole).words, max(known // 10, _SHORTEST))
        if lengths := [n for n in pieces.GRID if _SHORTEST <= n <= longest]:
            groups.setdefault(lengths[-1], []).append(text)
    return groups


def describe(figures: Figures) -> Result:
    rows: list[list[Cell]] = []
    for one in figures.positions:
        own, as_far = figures.ranges[one.range], figures.as_far(one)
        rows.append(
            [
                *(one.text, own.candidate, one.share, span(own.shares, ".0%")),
                *(out_of(as_far, len(own.shares)), "within" if as_far else "outside", own.length),
            ]
        )
    columns = [Column("Disputed text"), Column("Candidate"), Column("New patterns", ".0%")]
    columns += map(Column, ("In their own pieces", "Pieces as far or further", "Range"))
    note = (
        "A pattern is a small word, a masked word or a mark, or two in a row. It is new if the "
        "candidate's other writing lacks it. "
        "A text within the range may be by anyone who writes in a like way. A writer's own text "
        "falls outside the range of 9 pieces about once in 10 times, and of 19 once in 20; more "
        "often if its kind or subject is new."
    )
    table = Table("New patterns", [*columns, Column("Words compared", ",")], rows, note)
    blocks = [table, *_cautions(figures)]
    sections = [Section("Each text against a writer's own variation", blocks, on_authorship=True)]
    place = place_among(len({one.text for one in figures.positions}), figures.omitted)
    for name in figures.shown:
        if charts := [_chart(figures, one) for one in figures.positions if one.text == name]:
            sections.append(Section(f"Where {name} lies", charts, name, place, on_authorship=True))
    return Result(_summary(figures), sections)


def _summary(figures: Figures) -> str:
    examined = figures.omitted.leaving(dict.fromkeys(one.text for one in figures.positions))
    sides: dict[str, dict[bool, list[str]]] = {}
    for one in figures.positions:
        own = sides.setdefault(figures.ranges[one.range].candidate, {True: [], False: []})
        own[bool(figures.as_far(one))].append(one.text)
    if len(sides) > _MOST_NAMED:
        within = sum(len(own[True]) for own in sides.values())
        return (
            f"In {within:,} of {len(figures.positions):,} comparisons of a text with a candidate, "
            f"the text is within the range of that candidate's own writing.{examined.rest}"
        )
    said = []
    for candidate, own in sides.items():
        first, *other = (
            f"{examined.some(texts)} is {'within' if within else 'outside'}"
            for within, texts in own.items()
            if texts
        )
        rest = "".join(f", and that of {one} it" for one in other)
        said.append(f"The style of {first} the range of {candidate}'s own writing{rest}.")
    return " ".join(said) + examined.rest


def _cautions(figures: Figures) -> list[Block]:
    cautions = figures.omitted.cautions()
    if single := sorted({one.candidate for one in figures.ranges if one.occasions == 1}):
        caution = (
            f"All the known writing of {listed(single)} is from one document, thread or day. A "
            "writer varies more between occasions, so the range is too narrow."
        )
        cautions.append(Paragraph(caution, "caution"))
    return cautions


def _chart(figures: Figures, position: Position) -> Block:
    own = figures.ranges[position.range]
    shares = sorted(100 * share for share in own.shares)
    last = len(shares) + 1
    return Points(
        [
            Series(own.candidate, shares, x=[*range(1, last)]),
            Series(position.text, [100 * position.share], x=[last], disputed=True),
        ],
        [Guide("y", 100 * position.share)],
        caption=f"{position.text} beside {len(shares)} pieces by {own.candidate}",
        x_title=f"Pieces of {own.length:,} words, lowest first, and then the disputed text",
        y_title="New patterns (%)",
        note="The higher a point, the less it is like the rest of the candidate's known writing.",
    )


EXAMINATION = Examination(
    method=Method(
        title="Own variation",
        question="Does the text differ from a candidate's writing more than their own texts do?",
        description=(
            "Words that carry subject matter are masked: in English, by their word class. A "
            "pattern is then a word, a mask or a mark, or two of them in a row, with its capitals "
            "and spacing. The measure is the share of a text's patterns that are nowhere in the "
            "candidate's known writing. It is also taken for pieces of that writing of the same "
            "length, each with its own document, thread or day left out."
        ),
        limits=(
            "It does not say how many other people's texts would be within the range too, so it "
            "cannot identify a writer. A text outside the range may differ in its kind, subject "
            "or reader, and not in its writer."
        ),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=70,
    fewest_candidates=1,
    minimum=Minimum(
        disputed_words=_SHORTEST,
        known_words=_LEAST_KNOWN,
        provided=f"it has {MOST_CHARTED} candidates at most",
    ),
)
