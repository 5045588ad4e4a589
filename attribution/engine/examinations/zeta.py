"""Craig's Zeta: the words that one writer keeps using and another keeps avoiding."""

from collections.abc import Container
from functools import cache

import numpy as np
from msgspec import Struct

from analyst_portal.wording import plural
from attribution.engine.examination import CannotExamine, Examination, Inquiry, Minimum, Setting
from attribution.engine.examinations.common.pairs import Pair, Pairing, Side, Writer, pairs
from attribution.engine.examinations.common.rounding import ascending, rounded
from attribution.engine.examinations.common.scatter import Scatter
from attribution.engine.examinations.common.selection import Place, stepping
from attribution.engine.examinations.common.vocabulary import vocabulary
from attribution.engine.features import frequencies
from attribution.engine.features.frequencies import Matrix
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Linked,
    Method,
    Points,
    Result,
    Section,
    Table,
)
from attribution.engine.material import Sample
from attribution.engine.preparation.pieces import windows
from attribution.engine.search.patterns import literal
from attribution.engine.thresholds import ZETA_THRESHOLD

FEWEST_DISPUTED = 20  # words, to choose the two writers by
FEWEST_SEGMENTS = 4  # for each writer
_POOL = 5000
_MOST_WORDS = 100  # on each list
_MOST_LISTED = 15
_MOST_POINTS = 150  # for each series
_FEWEST_POINTS = 8
_MOST_AVERAGED = 10  # known segments that make one point
_MOST_PAIRS = 10


class Preferences(Struct, frozen=True):
    writer: Writer
    words: list[
        tuple[str, float, float]
    ]  # each with the writer's share of segments, and the other's
    points: Scatter


class Contrast(Struct, frozen=True):
    """Two writers' preferred words."""

    sides: list[Preferences]
    averaged: int  # segments to a writer's point
    disputed: Scatter


class Placed(Struct, frozen=True):
    writers: list[Writer]
    segments: int
    place: list[float] | None  # the percentage of each writer's list that a segment has
    nearer: Writer | None


class Figures(Struct, frozen=True):
    segment: int  # words
    texts: dict[str, Placed]
    pairs: int
    contrasts: list[Contrast]  # of the pairs that arise most
    pairing: Pairing


class _Zeta:
    """Craig and Kinney (2009), on two writers' known segments."""

    def __init__(self, pair: Pair, known: list[list[Sample]], among: Container[str] | None) -> None:
        self._writers, self._forms = [side.writer for side in pair], known[0][0].tokens.lower_forms
        self._words = frequencies.most_frequent(known[0] + known[1], _POOL, among)
        self._shares = np.array([self._present(samples).mean(axis=0) for samples in known])
        scores = rounded(self._shares[0] - self._shares[1])
        self.lists = [
            ascending(-own)[: min(int(np.sum(own > ZETA_THRESHOLD)), _MOST_WORDS)]
            for own in (scores, -scores)
        ]
        self._known = [self._place(samples) for samples in known]

    def _present(self, samples: list[Sample]) -> Matrix:
        return (frequencies.counts(samples, self._words) > 0).astype(np.float64)

    def _place(self, samples: list[Sample]) -> Matrix:
        """Return shape (samples, 2): the percentage of each list that a sample has."""
        present = self._present(samples)
        found = [100 * present[:, words].sum(axis=1) / max(len(words), 1) for words in self.lists]
        return np.column_stack(found)

    def placed(self, segments: list[Sample]) -> Placed:
        if not segments:
            return Placed(self._writers, 0, None, None)
        place = self._place(segments).mean(axis=0)
        first, second = rounded([np.hypot(*(own.mean(axis=0) - place)) for own in self._known])
        nearer = None if first == second else self._writers[int(second < first)]
        return Placed(self._writers, len(segments), place.tolist(), nearer)

    def contrast(self, texts: dict[str, Placed]) -> Contrast:
        # Single segments take so few values that one writer's points would hide the other's.
        averaged = int(np.clip(min(map(len, self._known)) // _FEWEST_POINTS, 1, _MOST_AVERAGED))
        sides = []
        for side, places in enumerate(self._known):
            means = (
                places[: len(places) // averaged * averaged].reshape(-1, averaged, 2).mean(axis=1)
            )
            points = Scatter.of(means[:: -(-len(means) // _MOST_POINTS)])
            own, other = self._shares[[side, 1 - side]].tolist()
            listed = self.lists[side][:_MOST_LISTED]
            words = [(self._forms[self._words[n]], own[n], other[n]) for n in listed]
            sides.append(Preferences(self._writers[side], words, points))
        drawn = [name for name, text in texts.items() if text.place][:_MOST_POINTS]
        disputed = np.array([texts[name].place for name in drawn]).reshape(-1, 2)
        return Contrast(sides, averaged, Scatter.of(disputed, drawn))


def measure(inquiry: Inquiry) -> Figures:
    size = inquiry.number("segment")
    compared, taken, pairing = pairs(inquiry, FEWEST_DISPUTED, FEWEST_SEGMENTS * size)

    @cache
    def known(side: Side) -> list[Sample]:
        return windows(Sample.join(side.units), size)

    placed: dict[str, Placed] = {}
    contrasts = []
    for number, pair in enumerate(stepping(inquiry, compared)):
        zeta = _Zeta(pair, list(map(known, pair)), vocabulary(inquiry))
        own = {t.name: zeta.placed(windows(t.whole, size)) for t in taken if taken[t] == number}
        placed |= own
        if number < _MOST_PAIRS and any(zeta.lists):
            contrasts.append(zeta.contrast(own))
    if not contrasts:
        raise CannotExamine("No word separates the writers. Collect more known writing by each.")
    texts = {text.name: placed[text.name] for text in taken}
    return Figures(size, texts, len(compared), contrasts, pairing)


def describe(figures: Figures) -> Result:
    overview = [_overview(figures), *figures.pairing.cautions()]
    sections = [Section("Zeta", overview, on_authorship=True)]
    for number, contrast in enumerate(figures.contrasts):
        sides = contrast.sides
        blocks: list[Block] = [_chart(contrast)]
        blocks += [
            _preferred(own, other.writer) for own, other in (sides, sides[::-1]) if own.words
        ]
        where: Place = "detail" if number else "main"
        title = " and ".join(side.writer.name for side in sides)
        sections.append(Section(title, blocks, place=where, on_authorship=True))
    summary = f"No disputed text could be placed: a segment needs {figures.segment:,} words."
    if nearer := {name: text.nearer.name for name, text in figures.texts.items() if text.nearer}:
        examined = figures.pairing.omitted.leaving(nearer, len(figures.texts) - len(nearer))
        summary = (
            "By the words that each of two writers prefers, the nearer is "
            f"{examined.tally(nearer)}.{examined.rest}"
        )
    return Result(summary, sections)


def _overview(figures: Figures) -> Table:
    rows: list[list[Cell]] = []
    for name, text in figures.texts.items():
        (one, other), (first, second) = text.writers, text.place or (None, None)
        nearer = text.nearer.name if text.nearer else None
        rows.append([name, text.segments, one.name, first, other.name, second, nearer])
    columns = [Column("Disputed text"), Column("Segments"), Column("One writer")]
    columns += [Column("Their words (%)", ".0f"), Column("The other"), Column("Theirs (%)", ".0f")]
    columns.append(Column("Lies nearer"))
    note = (
        "The share of each writer's preferred words that a segment of the text has, on average. "
        "One list may hold commoner words than the other, so the last column says whose known "
        "segments the text lies nearer on the chart; one always is, whoever wrote it. A text of "
        f"under {figures.segment:,} words has no segment."
    )
    if figures.pairs > _MOST_PAIRS:
        note += f" The {_MOST_PAIRS} pairs that arise most are drawn."
    return Table("Preferred words in the disputed texts", columns, rows, note)


def _chart(contrast: Contrast) -> Points:
    series = [side.points.series(side.writer.name) for side in contrast.sides]
    first, second = (one.name for one in series)
    series += contrast.disputed.disputed_series()
    return Points(
        series,
        caption=f"Segments by their use of the words of {first} and of {second}",
        x_title=f"Words preferred by {first} that are present (%)",
        y_title=f"Words preferred by {second} that are present (%)",
        note=f"A writer's point stands for {plural(contrast.averaged, 'segment')}, and a "
        "disputed text's for all its own. The known segments chose the words, so they "
        "lie further apart than new texts by the same writers would.",
    )


def _preferred(own: Preferences, other: Writer) -> Table:
    rows: list[list[Cell]] = [
        [Linked(word, own.writer.lookup(literal(word))), share, theirs, share - theirs]
        for word, share, theirs in own.words
    ]
    columns = [Column("Word"), Column(own.writer.name, ".0%"), Column(other.name, ".0%")]
    note = "The share of each writer's segments that have the word. Zeta is the difference."
    caption = f"Preferred by {own.writer.name} and avoided by {other.name}"
    return Table(caption, [*columns, Column("Zeta", ".2f")], rows, note)


EXAMINATION = Examination(
    method=Method(
        title="Preferred and avoided words (Zeta)",
        question="Which words does one writer keep using and another keep avoiding?",
        description=(
            "Two writers' known texts are cut into segments of equal length. A word's Zeta is the "
            "share of one writer's segments that have it, less the share of the other's. Words "
            f"past {ZETA_THRESHOLD} either way, up to {_MOST_WORDS} each, are the writers' "
            "preferred words. A lone candidate is compared with the reference writers taken "
            "together."
        ),
        limits=(
            "With few segments, many words differ by chance. With the open vocabulary, Zeta "
            "readily picks up subject matter. It describes, and does not weigh evidence."
        ),
        sources=(
            "Burrows, J. F. (2007). All the way through: testing for authorship in different "
            "frequency strata. Literary and Linguistic Computing, 22(1), 27–48.",
            "Craig, H. and Kinney, A. F., eds (2009). Shakespeare, computers, and the mystery of "
            "authorship. Cambridge University Press.",
        ),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=290,
    settings=(Setting("segment", "Words in a segment", 200, limits=(50, 10_000)),),
    fewest_candidates=1,
    minimum=Minimum(
        disputed_words=FEWEST_DISPUTED,
        writers=2,
        provided="each writer has several segments' worth of text",
    ),
)
