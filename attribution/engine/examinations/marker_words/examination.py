"""Marker words, weighed by Mosteller and Wallace's negative-binomial model."""

from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from analyst_portal.wording import listed, quoted
from attribution.engine.examination import CannotExamine, Examination, Inquiry, Minimum, Setting
from attribution.engine.examinations.common.display import contractions_note
from attribution.engine.examinations.common.pairs import Pairing, Side, Writer, pairs
from attribution.engine.examinations.common.rounding import ascending, rounded
from attribution.engine.examinations.common.selection import shown, stepping
from attribution.engine.examinations.common.vocabulary import vocabulary
from attribution.engine.examinations.marker_words.negative_binomial import Blocks, Model, separation
from attribution.engine.features import frequencies
from attribution.engine.finding import (
    Bars,
    Block,
    Cell,
    Column,
    Linked,
    Lookup,
    Method,
    Paragraph,
    Result,
    Section,
    Series,
    Table,
)
from attribution.engine.material import Sample
from attribution.engine.preparation.pieces import regrouped
from attribution.engine.search.patterns import literal
from attribution.engine.thresholds import MARKER_BLOCK

FEWEST_DISPUTED = 100  # words
FEWEST_KNOWN = 1000
_POOL = 1000  # the commonest words, from which markers are chosen
_MOST_DRAWN = 15
_UNCALIBRATED = (
    "These odds are the model's own and are uncalibrated. They assume that one of the two wrote "
    "the text and that words are independent, and the words were picked for differing, so they "
    "overstate. They are not a likelihood ratio to be reported."
)


class Marker(Struct, frozen=True, array_like=True):
    """Each list has an entry for both writers."""

    word: str
    counts: list[int]
    rates: list[float]  # a thousand words
    bursts: list[float]


class Markers(Struct, frozen=True):
    writers: list[Writer]
    words: list[Marker]  # the best separator first

    def favoured(self, weight: float) -> str:
        return self.writers[weight < 0].name if abs(weight) > 1e-6 else "neither"


class Disputed(Struct, frozen=True):
    name: str
    words: int
    pair: int
    counts: list[int]  # of each marker
    weights: list[float]  # log10 odds for the first writer


class Figures(Struct, frozen=True):
    pairs: list[Markers]  # the one that arises most often first
    texts: list[Disputed]
    shown: list[int]
    pairing: Pairing


def _fit(
    inquiry: Inquiry, blocks: list[list[Sample]]
) -> tuple[frequencies.Words, NDArray[np.intp], Model]:
    """Return the words that best separate two writers, their (2, words) counts, and a model."""
    pool = frequencies.most_frequent(blocks[0] + blocks[1], _POOL, vocabulary(inquiry))
    if not len(pool):
        raise CannotExamine("The known texts have no common words. Collect ordinary prose.")
    counts = [frequencies.counts(own, pool) for own in blocks]
    first, second = (
        Blocks(found.astype(np.float64), np.array([[block.words / 1000] for block in own]))
        for found, own in zip(counts, blocks, strict=True)
    )
    best = np.array(ascending(-separation(first, second))[: inquiry.number("markers")])
    totals = np.array([found.sum(axis=0)[best] for found in counts])
    return pool[best], totals, Model.fit(first.only(best), second.only(best))


def measure(inquiry: Inquiry) -> Figures:
    compared, taken, pairing = pairs(inquiry, FEWEST_DISPUTED, FEWEST_KNOWN)

    @cache
    def blocks(side: Side) -> list[Sample]:
        return [b for one in side.text_sets for b in regrouped(one.units, MARKER_BLOCK) if b.words]

    fits = [_fit(inquiry, list(map(blocks, pair))) for pair in stepping(inquiry, compared)]
    markers, texts = [], []
    for pair, (words, totals, model) in zip(compared, fits, strict=True):
        forms = [inquiry.case.tokens.lower_forms[word] for word in words]
        columns = (table.T.tolist() for table in (totals, model.rates, rounded(model.bursts)))
        markers.append(Markers([side.writer for side in pair], list(map(Marker, forms, *columns))))
    for text, number in taken.items():
        (words, _, model), length = fits[number], text.whole.words
        counts = frequencies.counts([text.whole], words)[0]
        weights = rounded(model.weights(counts.astype(np.float64), length / 1000) / np.log(10))
        texts.append(Disputed(text.name, length, number, counts.tolist(), weights.tolist()))
    return Figures(markers, texts, [number for number, _ in shown(inquiry, taken)], pairing)


def describe(figures: Figures) -> Result:
    pairs, texts = figures.pairs, figures.texts
    plain, odds = _overviews(figures)
    sections = [Section("Marker words", [plain, *figures.pairing.cautions()], on_authorship=True)]
    sections += map(_markers, pairs if figures.shown else ())
    blocks: list[Block] = [Paragraph(_UNCALIBRATED, "caution"), odds]
    sections.append(Section("The model's odds", blocks, None, "technical", on_authorship=True))
    sections += [_weights(texts[number], pairs[texts[number].pair]) for number in figures.shown]
    examined = figures.pairing.omitted.leaving(text.name for text in texts)
    favoured = {text.name: pairs[text.pair].favoured(sum(text.weights)) for text in texts}
    first, second = (writer.name for writer in pairs[0].writers)
    best = [marker.word for marker in pairs[0].words[:5]]
    return Result(
        f"Of two writers compared, the better fit is {examined.tally(favoured)}.{examined.rest} "
        f"{first} and {second} are best told apart by {listed(map(quoted, best))}."
        f"{contractions_note(best)}",
        sections,
    )


def _overviews(figures: Figures) -> list[Table]:
    plain: list[list[Cell]] = []
    odds: list[list[Cell]] = []
    for text in figures.texts:
        markers, total = figures.pairs[text.pair], sum(text.weights)
        turned = np.sign(total) * np.array(text.weights)
        # A word weighs for the writer who uses it less by being scarce.
        heaviest = [
            f"{'few' if (one.rates[0] - one.rates[1]) * total < 0 else 'many'} {quoted(one.word)}"
            for one in (markers.words[word] for word in ascending(-turned)[:3] if turned[word] > 0)
        ]
        names = [markers.favoured(total), markers.writers[total >= 0].name]
        split = [int(np.sum(turned > 0)), int(np.sum(turned < 0))]
        plain.append([text.name, text.words, *names, *split, ", ".join(heaviest)])
        odds.append([text.name, *names, abs(total)])
    headings = ["Fits better", "Than", "Markers for", "Markers against", "Weightiest"]
    note = "One of two always fits better, even if neither wrote the text."
    first = [Column("Disputed text"), Column("Words", ","), *map(Column, headings)]
    second = [*map(Column, ("Disputed text", "For", "Against")), Column("Log10 odds", ".1f")]
    return [
        Table("Whose rates of the marker words fit better", first, plain, note),
        Table("The model's own odds, uncalibrated", second, odds, "3 means 1,000 to 1."),
    ]


def _markers(markers: Markers) -> Section:
    rows: list[list[Cell]] = [
        [
            one.word,
            *map(Linked, one.counts, (w.lookup(literal(one.word)) for w in markers.writers)),
            *one.rates,
            *one.bursts,
            markers.favoured(one.rates[0] - one.rates[1]),
        ]
        for one in markers.words
    ]
    columns = [Column("Word")]
    for heading, style in (("count", ","), ("rate", ".2f"), ("bursts", ".2f")):
        columns += [Column(f"{writer.name}: {heading}", style) for writer in markers.writers]
    note = (
        "The best separator comes first. Rates are a thousand words as the model fits them, "
        "drawn towards each other where counts are small. Bursts is 0 for a word that is "
        "spread evenly, and larger for one that clusters in some documents."
    )
    title = " and ".join(writer.name for writer in markers.writers)
    table = Table(f"Marker words of {title}", [*columns, Column("Used more by")], rows, note)
    return Section(title, [table], place="detail", on_authorship=True)


def _weights(text: Disputed, markers: Markers) -> Section:
    total, words = sum(text.weights), [marker.word for marker in markers.words]
    # Turned so that a positive weight is for the writer whom the whole text favours.
    sign = -1 if total < 0 else 1
    turned = [sign * weight for weight in text.weights]
    winner, loser = (writer.name for writer in markers.writers[::sign])
    expected = [[rate * text.words / 1000 for rate in one.rates[::sign]] for one in markers.words]
    lookups = [Lookup(literal(word), disputed=text.name) for word in words]
    order = ascending(-np.abs(turned))
    drawn = order[:_MOST_DRAWN]
    chart = Bars(
        [words[w] for w in drawn],
        [Series("Weight", [turned[w] for w in drawn], lookups=[lookups[w] for w in drawn])],
        horizontal=True,
        caption=f"The weightiest marker words in {text.name}",
        x_title="Weight, in tenfold steps of the odds (not calibrated)",
        note=f"A bar to the right is for {winner}, and to the left for {loser}. A word can weigh "
        "by its absence.",
    )
    columns = [Column("Word"), Column("Count")]
    columns += [Column(f"Expected of {name}", ".1f") for name in (winner, loser)]
    rows: list[list[Cell]] = [
        [words[w], Linked(text.counts[w], lookups[w]), *expected[w], turned[w]] for w in order
    ]
    table = Table(f"Every marker word in {text.name}", [*columns, Column("Weight", "+.2f")], rows)
    statement = (
        f"The weights sum to {abs(total):.1f} for {winner} against {loser}. That is the logarithm "
        "of the model's own odds, which are uncalibrated and overstate."
    )
    blocks: list[Block] = [Paragraph(statement, "key"), chart, table]
    title = f"Marker words in {text.name}"
    return Section(title, blocks, text.name, "technical", on_authorship=True)


EXAMINATION = Examination(
    method=Method(
        title="Marker words",
        question="Of two writers, whose rates of the words that separate them fit the text better?",
        description=(
            "The words whose rates differ most steadily between two writers' known texts are "
            "taken as markers. Each writer's use of each is modelled as Mosteller and Wallace "
            "modelled Hamilton's and Madison's: by a negative binomial distribution, which allows "
            "for words that come in bursts. A word's weight compares how probable its count in "
            "the disputed text is under the two models. A lone candidate is compared with the "
            "reference writers taken together."
        ),
        limits=(
            "The model's odds are not validated and overstate, because words are not independent. "
            "It cannot say that neither wrote the text. The rule for choosing words and the "
            "constants of the priors are this program's."
        ),
        sources=(
            "Mosteller, F. and Wallace, D. L. (1963). Inference in an authorship problem. Journal "
            "of the American Statistical Association, 58(302), 275–309.",
        ),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=210,
    settings=(Setting("markers", "Marker words", 30, limits=(1, 200)),),
    fewest_candidates=1,
    minimum=Minimum(disputed_words=FEWEST_DISPUTED, known_words=FEWEST_KNOWN, writers=2),
)
