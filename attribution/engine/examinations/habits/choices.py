"""Choices between ways of writing one thing, and who is consistent and distinctive in them.

The two ideas are Grant's (2010). The thresholds that make them countable are this project's.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from analyst_portal.refusal import Refusal
from attribution.engine import word_lists
from attribution.engine.features import spellings
from attribution.engine.features.tally import Counts, Tally
from attribution.engine.material import TextSet
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.search.matching import Matcher, Matches, Positions, check
from attribution.engine.search.patterns import WHOLE, entries, whole_words
from attribution.engine.thresholds import FEWEST_FOR_UNCOMMON
from corpora_app.annotation.spelling import is_standard

Flags = NDArray[np.bool_]
Origin = Literal["listed", "analyst", "misspelling"]

MOST_OWN = 50  # choices that an analyst can add
MOST_FORMS = 8  # in one choice
_MISSPELLABLE = re.compile("[a-z]{7,25}")  # a shorter word is a slip away from too many others


class Form(Struct, frozen=True):
    label: str
    pattern: str

    @property
    def spellings(self) -> list[str]:
        """The label "jst" also stands for "juz", and a writer must not be given the wrong one."""
        words = self.pattern.removeprefix(WHOLE).strip().split("|")
        return words if self.label in words and all(map(str.isalnum, words)) else [self.label]


class Choice(Struct, frozen=True):
    origin: Origin
    forms: tuple[Form, ...]

    def unlabelled(self) -> "Choice":
        """Return it as a figure. A listed form's label is Whilst's wording, which may change."""
        bare = tuple(Form("", form.pattern) for form in self.forms)
        return Choice(self.origin, bare) if self.origin == "listed" else self


def labelled(choices: list[Choice]) -> list[Choice]:
    listed = {choice.unlabelled(): choice for choice in usual_choices(english=True)}
    return [listed.get(choice, choice) for choice in choices]


def own_choices(typed: str) -> list[Choice]:
    """Read the analyst's choices, or refuse one that cannot be understood."""
    choices = [_choice("analyst", forms) for forms in entries(typed, MOST_OWN)]
    for choice in choices:
        distinct = {check(form.pattern) for form in choice.forms}
        if not 2 <= len(distinct) == len(choice.forms) <= MOST_FORMS:
            raise Refusal(
                f"“{' / '.join(form.label for form in choice.forms)}” needs from 2 to "
                f"{MOST_FORMS} different forms, with a space on each side of each /, as in: "
                "myself / meself"
            )
    return choices


@cache
def usual_choices(english: bool) -> list[Choice]:
    listed = word_lists.toml("habits")
    choices = [
        _choice("listed", forms)
        for part in ["any_language", *["english"] * english]
        for lines in listed[part].values()
        for forms in entries(lines.format(**listed["words"]), len(lines))
    ]
    for family in spellings.families() * english:
        sides = zip(family.examples, ("british", "american"), strict=True)
        forms = (Form(f"as in {word}", f"[spelling:{side}-{family.name}]") for word, side in sides)
        choices.append(Choice("listed", tuple(forms)))
    return choices


@cache
def neutral_forms() -> frozenset[str]:
    """Return the patterns of the choices in which no form is less standard than another."""
    listed = word_lists.toml("habits")
    parts = ("Word choice", "Contraction", "Greeting", "Sign-off")
    lines = "".join(listed["english"][part] for part in parts).format(**listed["words"])
    choices = [_choice("listed", forms) for forms in entries(lines, len(lines))]
    regional = usual_choices(english=True)[-len(spellings.families()) :]
    return frozenset(form.pattern for choice in choices + regional for form in choice.forms)


def own_spellings(case: PreparedCase, fewest: int, choices: list[Choice]) -> list[Choice]:
    """Find misspellings that recur in the known texts, such as "occured", that are in no choice."""
    if not case.candidates:
        return []
    tokens = case.tokens
    known = np.concatenate([one.whole.positions for one in case.candidates])
    counts = np.bincount(tokens.ids[known])
    recurring = (tokens.forms[number] for number in np.flatnonzero(counts >= fewest))
    patterns = " ".join(form.pattern for choice in choices for form in choice.forms)
    words = sorted(set(filter(_MISSPELLABLE.fullmatch, recurring)) - {*re.split(r"\W", patterns)})
    # The dictionary lacks some plurals.
    standard = is_standard(words) | is_standard([word.removesuffix("s") for word in words])
    return [
        _choice("misspelling", [right[0], word])
        for word in compress(words, ~standard)
        if len(right := spellings.mended(word)) == 1
    ]


def _choice(origin: Origin, forms: list[str]) -> Choice:
    parts = (form.partition(" = ") for form in forms)
    # The analyst's own patterns mean what they mean in the concordance.
    kept = str if origin == "analyst" else whole_words
    return Choice(origin, tuple(Form(label, kept(pattern or label)) for label, _, pattern in parts))


def matches(case: PreparedCase, matcher: Matcher, pattern: str) -> Matches:
    """The listed forms are sought once, for the habits and for the features."""
    return case.once((matches, pattern), lambda: matcher.find(pattern))


@dataclass(frozen=True, eq=False)
class Use:
    """Each array has shape (writers, forms)."""

    counts: Counts
    occasions: Counts  # uses of any form of the same choice
    units: Counts  # those in which the choice arises
    units_preferring: Counts

    @property
    def prefers(self) -> Flags:
        return 2 * self.counts > self.occasions


class Habits:
    """Every writer's use of every form. A habit is a form that a candidate uses consistently."""

    def __init__(
        self, case: PreparedCase, plan: Plan, choices: list[Choice], fewest: int, percent: int
    ) -> None:
        self.case = case
        self.choices = choices
        self.forms = [form for choice in choices for form in choice.forms]
        sizes = [len(choice.forms) for choice in choices]
        self.choice_of = np.repeat(np.arange(len(choices)), sizes)
        self._firsts = np.cumsum([0, *sizes[:-1]], dtype=np.intp)
        self._fewest, self._percent = fewest, percent
        matcher, self._tally = Matcher(case.tokens, plan), Tally(case)
        self._starts = [matches(case, matcher, form.pattern)[0] for form in self.forms]
        self._counts = np.column_stack([self._tally.count(starts) for starts in self._starts])
        self.disputed = self._use(case.disputed)
        self.known = self._use(case.candidates)
        self.reference = self._use(case.reference)

    def in_choice(self, values: NDArray[np.integer | np.bool_]) -> Counts:
        """Replace each form's value with the sum over the forms of its choice."""
        sums: Counts = np.add.reduceat(values.astype(np.intp), self._firsts, axis=-1)
        return sums[..., self.choice_of]

    def _use(self, writers: list[TextSet]) -> Use:
        arises, preferred = self._by_unit
        counts = self._tally.totals(self._counts, writers)
        totals = (self._tally.totals(flags, writers) for flags in (arises, preferred))
        return Use(counts, self.in_choice(counts), *totals)

    @cached_property
    def _by_unit(self) -> tuple[Flags, Flags]:
        occasions = self.in_choice(self._counts)
        return occasions > 0, 2 * self._counts > occasions

    @cached_property
    def consistent(self) -> Flags:
        """Candidates by forms: nearly always this form, and in nearly every document."""
        use = self.known
        needed = np.array([min(2, len(one.units)) for one in self.case.candidates], np.intp)
        return (
            (use.counts >= self._fewest)
            & (100 * use.counts >= self._percent * use.occasions)
            & (use.units_preferring >= needed[:, None])
            & (100 * use.units_preferring >= self._percent * use.units)
        )

    @cached_property
    def otherwise(self) -> Flags:
        """Candidates by forms: consistent in some other form of the same choice."""
        return self.in_choice(self.consistent) > self.consistent

    @cached_property
    def in_reference(self) -> tuple[Counts, Counts]:
        """For each form: the reference writers who prefer it, and those who meet its choice."""
        return self.reference.prefers.sum(axis=0), np.sum(self.reference.occasions > 0, axis=0)

    @cached_property
    def uncommon(self) -> Flags:
        preferring, meeting = self.in_reference
        return (meeting >= FEWEST_FOR_UNCOMMON) & (2 * preferring < meeting)

    @cached_property
    def told_apart(self) -> bool:
        """Whether there are other writers enough for any habit to be found distinctive."""
        with_habits = int(self.consistent.any(axis=1).sum())
        return with_habits > 1 or len(self.case.reference) >= FEWEST_FOR_UNCOMMON

    @cached_property
    def telling(self) -> Flags:
        """Candidates by forms: the distinctive habits or, where that is unknown, all of them."""
        return self.distinctive if self.told_apart else self.consistent

    @cached_property
    def distinctive(self) -> Flags:
        """Candidates by forms: a habit that sets one apart from the others or from most writers."""
        alike, unlike = self.consistent.sum(axis=0) - 1, self.otherwise.sum(axis=0)
        apart: Flags = self.consistent & ((unlike >= np.maximum(alike, 1)) | self.uncommon)
        return apart

    def agreement(self, prefers: Flags) -> tuple[Counts, Counts]:
        """Return texts by candidates: the distinctive habits shared, and the habits broken."""
        used = prefers.astype(np.float32)
        shared, contrary = (used @ flags.T for flags in (self.telling, self.otherwise))
        return shared.astype(np.intp), contrary.astype(np.intp)

    def count_between(self, starts: Positions, stops: Positions) -> Counts:
        """Return stretches of tokens by forms."""
        places, forms = self._in_order
        edges = zip(np.searchsorted(places, starts), np.searchsorted(places, stops), strict=True)
        return np.array([np.bincount(forms[a:b], minlength=len(self.forms)) for a, b in edges])

    @cached_property
    def _in_order(self) -> tuple[Positions, Positions]:
        places = np.concatenate(self._starts)
        order = np.argsort(places, kind="stable")
        forms = np.repeat(np.arange(len(self.forms)), [len(starts) for starts in self._starts])
        return places[order], forms[order]
