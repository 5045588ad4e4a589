"""Everything that is tried as a feature, counted in each unit of the known and reference texts."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from attribution.engine.examinations.habits.choices import (
    matches,
    neutral_forms,
    own_spellings,
    usual_choices,
)
from attribution.engine.features.tally import Counts, Tally
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.search.matching import Matcher, Positions
from attribution.engine.search.patterns import literal
from attribution.engine.thresholds import FEATURE_FEWEST_UNITS, FEATURE_UNTESTED_USES
from corpora_app.annotation import Gap
from corpora_app.annotation.tagset import tagged
from corpora_app.annotation.tokeniser import is_face

Flags = NDArray[np.bool_]
Kind = Literal[
    "listed", "misspelling", "word", "form", "mark", "face", "phrase", "opening", "closing",
    "sentence", "space before", "no space before", "space after", "no space after", "kept",
]  # fmt: skip

# What a feature's uses are counted out of. Higher numbers are choices, each with its occasions.
WORDS, LINES, SENTENCES = range(3)

_LONGEST_PHRASE = 3  # words
_LONGEST = 12  # characters; more are a term, an address or a rule across the page
_SHORTEST_TERM = 6  # letters; a longer noun that no dictionary has is a name or a trade's term
_MOST_SPACED = 8  # marks whose spacing is tried
_SPACING_LISTED = {",", ".", "?", "!", ":", ";", '"', "'", "(", "-", "--"}
# Whom a text is about; and a closing bracket, which would count its opening one again.
_PASSED_OVER = re.compile(r"(s?he|we|they)('\w+)?|him|hers?|his|us|our|them|their|[)\]}]|\d+")


class Proposal(NamedTuple):
    kind: Kind
    wording: str
    pattern: str
    out_of: int


@dataclass(frozen=True)
class _Family:
    """Proposals of one sort. Proposal `numbers[n]` has a use at token `positions[n]`."""

    positions: Positions
    numbers: Counts
    out_of: Counts  # one for each proposal
    marked: Flags  # as an informal or irregular form is
    spell: Callable[[int], tuple[Kind, str, str]]  # few are ever spelt out


class Proposals:
    def __init__(self, case: PreparedCase, matcher: Matcher, tally: Tally) -> None:
        from scipy.sparse import csr_array

        self._case, self._matcher, tokens = case, matcher, case.tokens
        bases = tokens.is_word, tokens.gaps == Gap.LINE, tokens.sentence_starts
        occasions = [tally.count(np.flatnonzero(flags)) for flags in bases]
        words = _Words(case, matcher)
        self._families = list(words.families())
        for forms in self._choices(words):
            starts = [matches(case, matcher, pattern)[0] for _, _, pattern in forms]
            positions, numbers = np.concatenate(starts), np.arange(len(forms))
            used = np.repeat(numbers, list(map(len, starts)))
            out_of = np.full(len(forms), len(occasions))
            marked = (numbers > 0) & np.array([p not in neutral_forms() for _, _, p in forms])
            self._families.append(_Family(positions, used, out_of, marked, forms.__getitem__))
            occasions.append(tally.count(positions))
        families = self._families
        self._firsts: list[int] = np.cumsum([0, *(len(f.out_of) for f in families)]).tolist()
        self.occasions: Counts = np.column_stack(occasions)  # units by what is counted out of
        self.out_of: Counts = np.concatenate([family.out_of for family in families])
        self.marked: Flags = np.concatenate([family.marked for family in families])
        units = np.concatenate([tally.unit_of[family.positions] for family in families])
        columns = np.concatenate([f.numbers + self._firsts[n] for n, f in enumerate(families)])
        shape = len(tally.words), self._firsts[-1]
        self.counts = csr_array((np.ones(len(units), np.int32), (units, columns)), shape)

    def __getitem__(self, number: int) -> Proposal:
        which = bisect_right(self._firsts, number) - 1
        kind, wording, pattern = self._families[which].spell(number - self._firsts[which])
        out_of = int(self.out_of[number])
        whole = pattern if out_of > SENTENCES else self._matcher.as_whole_words(pattern)
        return Proposal(kind, wording, whole, out_of)

    def with_rival_forms(self, number: int) -> range:
        if self.out_of[number] <= SENTENCES:
            return range(number, number + 1)
        which = bisect_right(self._firsts, number)
        return range(self._firsts[which - 1], self._firsts[which])

    def _choices(self, words: "_Words") -> Iterator[list[tuple[Kind, str, str]]]:
        usual = usual_choices(self._case.english)
        for choice in usual:
            yield [("listed", "", form.pattern) for form in choice.forms]
        if self._case.english:
            for choice in own_spellings(self._case, FEATURE_UNTESTED_USES, usual):
                yield [("misspelling", form.label, form.pattern) for form in choice.forms]
        for mark in words.commonest_marks():
            term, spaced = literal(mark), "[gap:space|spaces]"
            yield [
                ("no space before", mark, f"{term}[gap:none]"),
                ("space before", mark, term + spaced),
            ]
            if not mark.startswith(".."):  # the list has the space after dots
                yield [
                    ("space after", mark, f"{term} [word]{spaced}"),
                    ("no space after", mark, f"{term} [word][gap:none]"),
                ]


class _Words:
    """The undisputed texts as whole words and marks, so that "gotta" and "don't" are one each."""

    def __init__(self, case: PreparedCase, matcher: Matcher) -> None:
        self._case, tokens = case, case.tokens
        end = tokens.bounds[sum(text.role != "disputed" for text in case.texts)]
        self._at = at = np.flatnonzero(~matcher.in_word[:end])
        self._lengths = np.diff(at, append=end)  # in tokens
        ids, size = tokens.lower_ids.astype(np.intp), len(tokens.lower_forms) + 1
        second = np.where(self._lengths > 1, ids[at + (self._lengths > 1)], size - 1)
        keys, self._types = np.unique(ids[at] * size + second, return_inverse=True)
        forms = [*tokens.lower_forms, ""]
        self._spellings = [forms[key // size] + forms[key % size] for key in keys.tolist()]
        self._is_word = self._mostly(tokens.is_word)
        self._face = self._where(is_face)
        # A phone gives "lols" a capital at the start of a sentence, so one use without is enough.
        self._odd = self._is_word & self._mostly(case.views.non_standard, 0)

    def _mostly(self, flags: Flags, share: float = 0.5) -> Flags:
        return np.bincount(self._types, flags[self._at]) > share * np.bincount(self._types)

    def _where(self, test: Callable[[str], bool]) -> Flags:
        return np.fromiter(map(test, self._spellings), np.bool_, len(self._spellings))

    @cached_property
    def _nouns(self) -> Flags:
        return self._mostly(tagged(self._case.tokens.tags, "NN*") & self._case.english)

    @cached_property
    def _stylistic(self) -> Flags:
        """The types that say nothing of a subject."""
        tokens, views = self._case.tokens, self._case.views
        capital = (views.cases[tokens.ids] == 1) & ~tokens.sentence_starts
        long = self._where(lambda word: len(word) >= _SHORTEST_TERM)
        named = self._odd & (self._mostly(capital, 0.2) | self._nouns & long)
        other = self._where(lambda w: bool(_PASSED_OVER.fullmatch(w)) or len(w) > _LONGEST)
        return ~(self._mostly(views.masked) & ~self._odd | named | other)

    def families(self) -> Iterator[_Family]:
        tokens, at, types = self._case.tokens, self._at, self._types
        usable = self._stylistic[types] & (self._lengths <= 2) & ~self._case.repeats.repeated[at]
        # A footer or a device's line would otherwise supply words, phrases and marks.
        own = usable & (~self._case.unscored[at] | self._face[types])
        # Whom a text is about, and when, show in its nouns and tenses.
        told = (self._nouns & ~self._odd) | self._where(
            self._case.views.persons_and_tenses.__contains__
        )
        alone, word = ~(told & self._is_word)[types], self._is_word[types]
        opens = np.append(tokens.gaps == Gap.LINE, True)
        yield self._single(own & alone, None, WORDS, "")
        yield self._single(usable & alone & opens[at], "opening", LINES, "[start:line]")
        closing = usable & alone & opens[at + 1] & self._where(lambda mark: mark != ".")[types]
        yield self._single(closing, "closing", LINES, "[end:line]")
        opener = own & alone & word & tokens.sentence_starts[at]
        yield self._single(opener, "sentence", SENTENCES, "[start:sentence]")
        goes_on = np.append((own & word)[1:] & ~opens[at[1:]], False)
        firsts = np.flatnonzero(own & word)
        for length in range(2, _LONGEST_PHRASE + 1):
            firsts = firsts[goes_on[firsts + length - 2]]
            yield self._phrases(firsts, length)

    def _single(self, chosen: Flags, kind: Kind | None, out_of: int, condition: str) -> _Family:
        found, at, numbers = _recurring(self._types[chosen], self._at[chosen])

        def spell(number: int) -> tuple[Kind, str, str]:
            wording = self._spellings[found[number]]
            return kind or self._kind(found[number]), wording, literal(wording) + condition

        run = self._where(lambda mark: len(mark) > 1 and mark[0] in ".!?")
        marked = (self._odd | self._face | run)[found] & (kind is None)
        return _Family(at, numbers, np.full(len(found), out_of), marked, spell)

    def _kind(self, number: int) -> Kind:
        if self._is_word[number]:
            return "form" if self._odd[number] else "word"
        return "face" if self._face[number] else "mark"

    def _phrases(self, firsts: Positions, length: int) -> _Family:
        shape = (max(len(self._spellings), 1),) * length
        keys = np.ravel_multi_index([self._types[firsts + n] for n in range(length)], shape)
        found, at, numbers = _recurring(keys, self._at[firsts])

        def spell(number: int) -> tuple[Kind, str, str]:
            words = [self._spellings[n] for n in np.unravel_index(found[number], shape)]
            return "phrase", " ".join(words), " ".join(map(literal, words))

        plain = np.zeros(len(found), np.bool_)
        return _Family(at, numbers, np.full(len(found), WORDS), plain, spell)

    def commonest_marks(self) -> list[str]:
        uses = np.bincount(self._types) * (self._stylistic & ~self._is_word & ~self._face)
        marks = [
            (-uses[n], self._spellings[n]) for n in np.flatnonzero(uses >= FEATURE_FEWEST_UNITS)
        ]
        return [mark for _, mark in sorted(marks) if mark not in _SPACING_LISTED][:_MOST_SPACED]


def _recurring(keys: Counts, at: Positions) -> tuple[Counts, Positions, Counts]:
    """Return the keys that could make a feature, their places, and which is at each place."""
    found, numbers, uses = np.unique(keys, return_inverse=True, return_counts=True)
    enough = uses >= FEATURE_FEWEST_UNITS
    kept = enough[numbers]
    return found[enough], at[kept], (np.cumsum(enough) - 1)[numbers[kept]]
