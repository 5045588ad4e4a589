"""Where adverbs stand in their sentences, and how well that tells the case's writers apart."""

import numpy as np
from msgspec import Struct

from analyst_portal.wording import listed, plural
from attribution.engine.examination import Examination, Inquiry
from attribution.engine.examinations.adverbs import triangles
from attribution.engine.examinations.adverbs.triangles import CONDITIONS, SENTENCES
from attribution.engine.examinations.common.breakdown import Breakdown, break_down, plain_name
from attribution.engine.examinations.common.citations import LUKIN
from attribution.engine.features.adverbs import PLACEMENTS, place
from attribution.engine.finding import (
    Block,
    Bullets,
    Cell,
    Column,
    Method,
    Paragraph,
    Result,
    Section,
    Table,
)
from attribution.engine.thresholds import FEWEST_FOR_SHARES, FEWEST_TRIANGLE_SENTENCES

_FEWEST_TESTS = 20  # five writers

_KEY = Bullets(
    "The six placements",
    [
        "At the start (initial): before every other kind of word (“Sadly, she has left”).",
        "Before the verbs (preverbal): not at the start, but before the first verb "
        "(“She sadly left”).",
        "Between verbs (interverbal): between the sentence's first verb and its last "
        "(“She has sadly left”).",
        "After the verbs (postverbal): after the last verb, with other words to come "
        "(“She spoke sadly of it”).",
        "At the end (final): after every other kind of word (“She spoke of it sadly”).",
        "Other: inside a sentence that has no verb, or in one of adverbs alone.",
    ],
)


class Figures(Struct, frozen=True):
    breakdown: Breakdown
    accuracy: triangles.Accuracy | None
    nearest: triangles.Nearest | None


def measure(inquiry: Inquiry) -> Figures:
    case = inquiry.case
    placements = place(case.tokens)
    breakdown, everyone = break_down(inquiry, "adverb", PLACEMENTS, placements)
    texts = [one for owner, one in everyone.items() if owner.disputed]
    return Figures(
        breakdown,
        triangles.accuracy([*case.candidates, *case.reference], placements),
        triangles.nearest(case.candidates, texts, placements) if case.candidates[1:] else None,
    )


def describe(figures: Figures) -> Result:
    breakdown = figures.breakdown
    sections = [
        Section("Adverbs in each text", [*breakdown.overview("placement"), _KEY]),
        *breakdown.sections("Adverbs by placement"),
        Section("Adverbs by placement", breakdown.tables(), place="detail"),
        Section("The triangle test on known texts", _accuracy(figures.accuracy), place="detail"),
    ]
    if figures.nearest:
        title, blocks = "The triangle test on the disputed texts", _nearest(figures.nearest)
        sections.append(Section(title, blocks, place="technical", on_authorship=True))
    return Result(breakdown.summary(), sections, breakdown.by_text())


def _accuracy(accuracy: triangles.Accuracy | None) -> list[Block]:
    if not accuracy:
        reason = (
            "The triangle test was not run. It needs at least two writers who each have "
            f"{FEWEST_TRIANGLE_SENTENCES} sentences in some documents and as many more in others. "
            "Collect more known texts, or add a reference corpus."
        )
        return [Paragraph(reason, "caution")]
    columns = accuracy.with_all, accuracy.without_commonest
    rows: list[list[Cell]] = [list(row) for row in zip(CONDITIONS, *columns, strict=True)]
    rows.append(["Mean of the five", *(float(np.mean(column)) for column in columns)])
    tests = accuracy.writers * (accuracy.writers - 1)
    blocks: list[Block] = [
        Paragraph(
            f"Up to {SENTENCES} sentences were taken from the first documents of each of "
            f"{plural(accuracy.writers, 'known writer')}, and as many from the last. Each last "
            "sample was compared with its own writer's first sample and with one other writer's, "
            f"and given to the nearer. That makes {plural(tests, 'test')}, of which guessing would "
            "get half right."
        ),
        Table(
            "Share of triangle tests answered rightly",
            [
                Column("What was compared"),
                Column("All six placements", ".1%"),
                Column(f"Without “{plain_name(accuracy.commonest)}”, the commonest", ".1%"),
            ],
            rows,
            "The five conditions are a reconstruction: their authors name them but give no "
            "distance, and Euclidean distance is used here. A tie counts as half right.",
        ),
    ]
    if tests < _FEWEST_TESTS:
        caution = "With so few tests these shares are mostly chance. A reference corpus adds more."
        blocks.append(Paragraph(caution, "caution"))
    return blocks


def _nearest(nearest: triangles.Nearest) -> list[Block]:
    if not nearest.with_all:
        reason = f"No disputed text has the {FEWEST_FOR_SHARES} adverbs that a comparison needs."
        return [Paragraph(reason, "caution")]
    caution = (
        "The candidate named wins the triangle against every other. One is always nearest, "
        "whoever wrote the text, and the test on known texts shows how often a single triangle "
        "goes wrong. This is not a measure of the strength of any evidence."
    )
    variants = {
        "all six": nearest.with_all,
        f"without “{plain_name(nearest.commonest)}”": nearest.without_commonest,
    }
    tables = (
        Table(
            f"The nearest candidate by placement: {variant}",
            [Column("Disputed text"), *map(Column, CONDITIONS)],
            [[text, *(listed(names, 3) for names in won)] for text, won in winners.items()],
            f"Counts are scaled to {SENTENCES} sentences. A text with fewer than "
            f"{FEWEST_FOR_SHARES} adverbs is left out.",
        )
        for variant, winners in variants.items()
    )
    return [Paragraph(caution, "caution"), *tables]


EXAMINATION = Examination(
    method=Method(
        title="Adverbs",
        question="Where in its sentences does each text put its adverbs?",
        description=(
            "Each word tagged as an adverb, “not” among them, is placed in one of six classes by "
            "where it stands against the first and last verb of its sentence, and against the "
            "first and last word that is not an adverb. Punctuation is ignored. A triangle test "
            "then measures, on writing of known authorship, how often these counts pick the true "
            "writer out of two."
        ),
        limits=(
            "Placement is a weak sign of authorship: in the published test it picked the right "
            "writer of two 55% to 60% of the time, where guessing gives 50%. Long sentences have "
            "more adverbs between verbs whoever writes them, and mistakes of tagging or of "
            "sentence division move adverbs between classes."
        ),
        sources=(LUKIN,),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=50,
    english_only=True,
)
