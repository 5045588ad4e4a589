"""Adjectives by category, the commonest of them, and their order before a noun."""

from collections import Counter

import numpy as np
from msgspec import Struct

from analyst_portal.wording import quoted
from attribution.engine.examination import Examination, Inquiry, Setting
from attribution.engine.examinations.common.breakdown import Breakdown, Usage, break_down
from attribution.engine.examinations.common.citations import LUKIN
from attribution.engine.features.adjectives import CHANGES, Adjectives, parse_changes
from attribution.engine.features.classes import counts_by_class
from attribution.engine.features.lexicon import CATEGORIES, Basis, look_up
from attribution.engine.finding import Block, Cell, Column, Method, Result, Section, Table
from attribution.engine.material import Sample
from attribution.engine.search import patterns

_RANKS = ("Commonest", "Second", "Third", "Fourth")
_DEPARTURES = 5  # listed for each text or candidate
_LONGEST_QUOTED = 6  # adjectives of one stack


class Vocabulary(Struct, frozen=True):
    """The adjectives of one text or candidate."""

    commonest: list[tuple[str, int]]
    stacks: int
    out_of_order: int
    departures: list[tuple[list[str], list[str]]]  # the words, and their categories
    bases: list[int]  # by Basis


class Figures(Struct, frozen=True):
    breakdown: Breakdown
    vocabularies: list[Vocabulary]  # of the texts, and then of the candidates
    changes: list[tuple[str, str, str]]  # a word, its usual category, and the analyst's


def measure(inquiry: Inquiry) -> Figures:
    tokens, changes = inquiry.case.tokens, parse_changes(inquiry.text(CHANGES))
    adjectives = Adjectives(tokens, changes)
    breakdown, everyone = break_down(inquiry, "adjective", CATEGORIES, adjectives.categories)
    bases = np.full(len(tokens.ids), -1, np.int8)
    bases[adjectives.positions] = adjectives.bases
    ending_at = {stack[-1]: stack for stack in adjectives.stacks()}

    def words(positions: list[int]) -> list[str]:
        return [tokens.lower_forms[word] for word in tokens.lower_ids[positions].tolist()]

    def vocabulary(whole: Sample) -> Vocabulary:
        used = whole.positions[adjectives.categories[whole.positions] >= 0].tolist()
        ranked = sorted(Counter(words(used)).items(), key=lambda item: (-item[1], item[0]))
        stacks = [ending_at[position] for position in used if position in ending_at]
        departing = [stack[-_LONGEST_QUOTED:] for stack in stacks if not adjectives.in_order(stack)]
        return Vocabulary(
            [(word, count) for word, count in ranked[: len(_RANKS)] if count > 1],
            len(stacks),
            len(departing),
            [
                (words([*stack, stack.stop]), [CATEGORIES[adjectives.categories[n]] for n in stack])
                for stack in departing[:_DEPARTURES]
            ],
            counts_by_class(bases, [whole], len(Basis))[0].tolist(),
        )

    return Figures(
        breakdown,
        [vocabulary(one.whole) for one in everyone.values()],
        [(word, look_up(word)[0], new) for word, new in sorted(changes.items())],
    )


def describe(figures: Figures) -> Result:
    breakdown = figures.breakdown
    everyone = list(zip(breakdown.texts + breakdown.candidates, figures.vocabularies, strict=True))
    overview = breakdown.overview("category")
    if figures.changes:
        overview.append(_changes(figures.changes))
    sections = [
        Section("Adjectives in each text", overview),
        *breakdown.sections("Adjectives by category"),
        Section("Adjectives by category", breakdown.tables(), place="detail"),
        Section("The commonest adjectives", [_commonest(everyone)], place="detail"),
        Section("Adjectives stacked before a noun", _stacks(everyone), place="detail"),
        Section("How adjectives were sorted", [_coverage(everyone)], place="detail"),
    ]
    return Result(breakdown.summary(), sections, breakdown.by_text())


def _changes(changes: list[tuple[str, str, str]]) -> Table:
    return Table(
        "Words that the analyst re-categorised for this case",
        [Column("Word"), Column("Usual category"), Column("Category in this case")],
        [[word, _named(usual), _named(new)] for word, usual, new in changes],
        "A change applies to that spelling in every text and every context.",
    )


def _commonest(everyone: list[tuple[Usage, Vocabulary]]) -> Table:
    rows = []
    for one, vocabulary in everyone:
        cells: list[Cell] = [
            one.linked(
                f"{word}: {count:,} (1 in {one.total / count:,.0f})",
                f"{patterns.literal(word)}[adjective]",
            )
            for word, count in vocabulary.commonest
        ]
        rows.append([one.label, *cells, *[None] * (len(_RANKS) - len(cells))])
    return Table(
        "Each writer's commonest adjectives",
        [Column("Text or candidate"), *map(Column, _RANKS)],
        rows,
        "“12 (1 in 31)” means 12 times, or one in every 31 of the adjectives used. Words that "
        "are equally common are in alphabetical order, and one used only once is not listed.",
    )


def _stacks(everyone: list[tuple[Usage, Vocabulary]]) -> list[Block]:
    stacked = "[adjective] [adjective] <NN*>[!adjective]"
    counts = Table(
        "Two or more adjectives directly before a noun",
        [Column("Text or candidate"), Column("Stacks", ","), Column("Out of order", ",")],
        [[one.label, one.linked(own.stacks, stacked), own.out_of_order] for one, own in everyone],
        f"The usual order is {_named(*CATEGORIES[:-1])}. Adjectives parted by a comma or “and” "
        "may come in any order, and are not counted.",
    )
    departures = Table(
        "Departures from the usual order",
        [Column("Text or candidate"), Column("Phrase"), Column("Categories")],
        [
            [one.label, one.linked(quoted(" ".join(words)), patterns.phrase(words)), _named(*kinds)]
            for one, own in everyone
            for words, kinds in own.departures
        ],
        f"Up to {_DEPARTURES} are listed for each. Read each in context: a fixed phrase, or a word "
        "sorted under another of its senses, can look like a departure.",
    )
    return [counts, departures] if departures.rows else [counts]


def _coverage(everyone: list[tuple[Usage, Vocabulary]]) -> Table:
    headings = ("In the list", "Formed from a listed word", "Guessed from the ending", "Unknown")
    return Table(
        "Adjectives, by how the lexicon knew them",
        [Column("Texts"), *(Column(heading, ",") for heading in headings)],
        [
            [label, *np.sum(bases, axis=0).tolist()]
            for label, disputed in (("Disputed texts", True), ("Known texts", False))
            if (bases := [own.bases for one, own in everyone if one.disputed == disputed])
        ],
        "Unknown words count as “other”. Many are nouns or verbs that were tagged as adjectives.",
    )


def _named(*categories: str) -> str:
    return ", ".join(categories).replace("_", " ")


EXAMINATION = Examination(
    method=Method(
        title="Adjectives",
        question="What kinds of adjective does each text use, and how often?",
        description=(
            "A tagger finds the adjectives. Each is sorted into one of ten categories (opinion, "
            "size, physical quality, shape, age, colour, origin, material, type and purpose) or "
            "into “other”, which holds words of number, time and place and those that are unknown. "
            "The sorting uses a word list labelled by a language model, rules for compounds and "
            "endings, and the neighbouring words for adjectives such as “great”, “little”, “old” "
            "and “light”."
        ),
        limits=(
            "The choice of adjectives follows the subject as well as the writer, so neither a "
            "likeness nor a difference here shows who wrote a text. The tagger and the word list "
            "both make mistakes, and no person has checked the list. The method's authors sorted "
            "adjectives by hand, in two novels, and did not test them for attribution."
        ),
        sources=(LUKIN,),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=40,
    settings=(
        Setting(
            CHANGES,
            "Re-categorised words",
            "",
            help="A word and its category on each line, such as “wicked: opinion”. The report "
            "lists these changes.",
            check=parse_changes,
        ),
    ),
    english_only=True,
)
