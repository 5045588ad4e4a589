"""Find a pattern in a case's tokens. Each term costs at most a few passes over them."""

from collections import defaultdict
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from analyst_portal.refusal import Refusal
from attribution.engine.plan import Plan
from attribution.engine.search.patterns import (
    MOST_WILDCARDS,
    Condition,
    Phrase,
    Term,
    Word,
    parse,
    whole_words,
)
from attribution.engine.search.token_classes import CLASSES, Flags
from corpora_app.annotation import Gap, Tokens, tokeniser
from corpora_app.annotation.tagset import TAGS, tagged
from corpora_app.annotation.typography import as_typed

Positions = NDArray[np.intp]
Matches = tuple[Positions, Positions]  # each is tokens start:stop

_MOST_INDEXED = 200  # forms; for more, one pass over the tokens is quicker
_ENGLISH_CLASSES = ("adjective", "adverb", "spelling")
_NOWHERE: Positions = np.empty(0, np.intp)


@lru_cache(maxsize=2048)
def check(pattern: str) -> tuple[Phrase, ...]:
    """Return a pattern's phrases, or refuse one that names a tag or a class that does not exist."""
    phrases = parse(pattern)
    for term in (term for phrase in phrases for term in phrase):
        for tag in term.tags:
            if not any(fnmatchcase(known, tag) for known in TAGS):
                raise Refusal(f"There is no tag <{tag}>. The tags are: {' '.join(TAGS)}")
        for condition in term.conditions:
            _check_class(condition)
    return phrases


def _check_class(condition: Condition) -> None:
    name = condition.name
    if name not in CLASSES:
        raise Refusal(f"There is no class [{name}]. The classes are: {', '.join(CLASSES)}.")
    values = CLASSES[name].values
    if not set(condition.values) <= set(values):
        written = [f"[{name}:{value}]" if value else f"[{name}]" for value in values]
        raise Refusal(f"Write the class [{name}] as: {', '.join(written)}.")


def _needs_english(term: Term) -> bool:
    return bool(term.tags) or any(c.name in _ENGLISH_CLASSES for c in term.conditions)


class Matcher:
    def __init__(self, tokens: Tokens, plan: Plan) -> None:
        self._tokens = tokens
        self._plan = plan
        self._classes: dict[tuple[str, str], Flags] = {}
        self._as_written = _Vocabulary(tokens.forms, tokens.ids)
        self._lowered = _Vocabulary(tokens.lower_forms, tokens.lower_ids)

    def find(self, pattern: str) -> Matches:
        """Return the longest match at each token where one starts, in reading order."""
        phrases = check(pattern)
        if self._tokens.language != "English" and any(map(_needs_english, chain(*phrases))):
            raise Refusal(
                f"“{pattern}” needs English parts of speech or spellings, and the texts are in "
                f"{self._tokens.language}. Use words, marks or the other classes."
            )
        if len(phrases) == 1:
            starts, stops = self._phrase(phrases[0])
            last = np.diff(starts, append=-1) != 0
            return starts[last], stops[last]
        # One array for all the phrases, so that memory does not grow with their number.
        furthest = np.zeros(len(self._tokens.ids), np.intp)
        for phrase in set(phrases):
            np.maximum.at(furthest, *self._phrase(phrase))
        starts = np.flatnonzero(furthest > 0)
        return starts, furthest[starts]

    def as_whole_words(self, pattern: str) -> str:
        """Keep a pattern to whole words, but leave it plain where that changes nothing."""
        whole = whole_words(pattern)
        return pattern if len(self.find(pattern)[0]) == len(self.find(whole)[0]) else whole

    def _phrase(self, phrase: Phrase) -> Matches:
        starts = stops = self._beginnings(phrase)
        for number, term in enumerate(phrase):
            if not len(starts):
                break
            if number:
                over_lines = any(c.name in ("gap", "start") for c in term.conditions)
                going = (self._same_text if over_lines else self._same_line)[stops]
                starts, stops = starts[going], stops[going]
            if term.tags or term.conditions:
                met = self._meets(term, stops)
                starts, stops = starts[met], stops[met]
            starts, stops = self._spell(term, starts, stops)
        if phrase[0].whole or phrase[-1].whole:
            cut = phrase[0].whole & self.in_word[starts] | phrase[-1].whole & self.in_word[stops]
            return starts[~cut], stops[~cut]
        return starts, stops

    def _vocabulary(self, term: Term) -> "_Vocabulary":
        return self._as_written if term.exact else self._lowered

    def _beginnings(self, phrase: Phrase) -> Positions:
        """Return few places to try: those that put one of the phrase's words where it occurs."""
        anchors = []
        for offset, term in enumerate(phrase):
            if term.words:
                forms = self._openings(term)
                anchors.append((self._vocabulary(term).uses(forms), offset, forms))
                if any(len(run) > 1 for run in _spellings(term, self._tokens.language)):
                    break  # it may be several tokens, so no later word has a fixed place
        if anchors:
            _, offset, forms = min(anchors)
            found = self._vocabulary(phrase[offset]).positions(forms)
            return found[found >= offset] - offset
        possible = np.ones(len(self._tokens.ids), np.bool_)
        for offset, term in enumerate(phrase):
            met = self._meets(term, slice(offset, None))
            possible[: len(met)] &= met
        return np.flatnonzero(possible)

    def _openings(self, term: Term) -> list[int]:
        """Return the forms that one of the term's words can begin with."""
        first = {spelling[0] for spelling in _spellings(term, self._tokens.language)}
        return [n for parts in first for n in self._vocabulary(term).matching(parts)]

    def _meets(self, term: Term, at: Positions | slice) -> Flags:
        met = np.ones(len(self._tokens.ids[at]), np.bool_)
        if term.tags:
            met &= tagged(self._tokens.tags[at], *term.tags)
        for condition in term.conditions:
            found = [self._class(condition.name, value)[at] for value in condition.values]
            met &= np.logical_or.reduce(found) != condition.negated
        return met

    def _class(self, name: str, value: str) -> Flags:
        if (name, value) not in self._classes:
            self._classes[name, value] = CLASSES[name].find(self._tokens, self._plan, value)
        return self._classes[name, value]

    def _spell(self, term: Term, starts: Positions, at: Positions) -> Matches:
        """Keep the matches that go on with one of the term's words, and step over that word."""
        if not term.words:
            return starts, at + 1
        vocabulary = self._vocabulary(term)
        spellings = _spellings(term, self._tokens.language)
        # Narrowing first keeps a long list of words from costing a pass over the case for each.
        possible = vocabulary.among(self._openings(term), at)
        starts, at = starts[possible], at[possible]
        single = [n for parts, *rest in spellings if not rest for n in vocabulary.matching(parts)]
        kept = np.flatnonzero(vocabulary.among(single, at))
        found = [(starts[kept], at[kept] + 1)]
        for first, *rest in (spelling for spelling in spellings if len(spelling) > 1):
            kept = np.flatnonzero(vocabulary.among(vocabulary.matching(first), at))
            for step, parts in enumerate(rest, start=1):
                kept = kept[self._adjoining[at[kept] + step]]
                kept = kept[vocabulary.among(vocabulary.matching(parts), at[kept] + step)]
            found.append((starts[kept], at[kept] + 1 + len(rest)))
        return _joined(found)

    # Whether a token follows on from the one before. A last entry stands for the end of the case.
    @cached_property
    def _same_text(self) -> Flags:
        return np.append(~self._class("start", "text"), False)

    @cached_property
    def _same_line(self) -> Flags:
        return np.append(self._tokens.gaps != Gap.LINE, False)

    @cached_property
    def _adjoining(self) -> Flags:
        return np.append(self._tokens.gaps == Gap.NONE, False)

    @cached_property
    def in_word(self) -> Flags:
        """It goes on with a word, as the last tokens of "gotta", "don't", "5k" and "x-ray" do."""
        tokens, adjoining = self._tokens, self._adjoining[:-1]
        # In a script without spaces, each character is a token and counts as a word.
        spaced = np.array([form.isascii() or len(form) > 1 for form in tokens.forms], np.bool_)
        word = tokens.is_word & spaced[tokens.ids]
        after_word = adjoining & np.roll(word, 1)
        hyphen = self._as_written.among(self._as_written.matching(("-",)), slice(None))
        joining = hyphen & after_word & np.roll(word & adjoining, -1)
        return np.append(word & after_word | joining | np.roll(joining, 1), False)


def _joined(found: list[Matches]) -> Matches:
    """Return the distinct matches, in order."""
    found = [matches for matches in found if len(matches[0])]
    if len(found) <= 1:
        return found[0] if found else (_NOWHERE, _NOWHERE)
    keys = np.sort(np.concatenate([starts << 32 | stops for starts, stops in found]))
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> 32, keys & 0xFFFFFFFF


Parts = tuple[str, ...]  # one token's spelling: what lies between its wildcards


@lru_cache(maxsize=2048)
def _spellings(term: Term, language: str) -> frozenset[tuple[Parts, ...]]:
    """Return the runs of tokens that a term's words stand for."""
    runs = [run for word in term.words for run in _runs(word, language)]
    case = str if term.exact else str.lower
    return frozenset(tuple(tuple(map(case, parts)) for parts in run) for run in runs)


def _runs(word: Word, language: str) -> list[list[Parts]]:
    whole = [tuple(map(as_typed, word.parts))]
    if not word.divisible:
        return [whole]
    # A letter stands in for each wildcard, so that "*n't" divides as "don't" does.
    forms = tokeniser.split("ʬ".join(word.parts), language)
    return [whole, [tuple(form.split("ʬ")) for form in forms] or whole]


class _Vocabulary:
    """Finds the tokens that have a spelling."""

    def __init__(self, forms: list[str], ids: NDArray[np.int32]) -> None:
        self._forms = forms
        self._ids = ids
        self._wild: dict[Parts, list[int]] = {}

    def matching(self, parts: Parts) -> list[int]:
        if len(parts) == 1:
            return [self._numbers[parts[0]]] if parts[0] in self._numbers else []
        if parts not in self._wild:
            if len(self._wild) >= MOST_WILDCARDS:
                self._wild.clear()
            tried = self._by_initial.get(parts[0][0], []) if parts[0] else range(len(self._forms))
            self._wild[parts] = [n for n in tried if _fits(self._forms[n], parts)]
        return self._wild[parts]

    def among(self, numbers: list[int], at: Positions | slice) -> Flags:
        wanted = np.zeros(len(self._forms), np.bool_)
        wanted[numbers] = True
        return wanted[self._ids[at]]

    def uses(self, numbers: list[int]) -> int:
        return int(self._counts[numbers].sum())

    @cached_property
    def _counts(self) -> Positions:
        return np.bincount(self._ids, minlength=len(self._forms))

    def positions(self, numbers: list[int]) -> Positions:
        if len(numbers) > _MOST_INDEXED:
            return np.flatnonzero(self.among(numbers, slice(None)))
        runs = (np.searchsorted(self._index, [n << 32, (n + 1) << 32]) for n in set(numbers))
        found = np.concatenate([_NOWHERE, *(self._index[first:last] for first, last in runs)])
        return np.sort(found & 0xFFFFFFFF)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {form: number for number, form in enumerate(self._forms)}

    @cached_property
    def _by_initial(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, form in enumerate(self._forms):
            found[form[0]].append(number)
        return found

    @cached_property
    def _index(self) -> Positions:
        """Each token's form and position in one number, sorted."""
        return np.sort(self._ids.astype(np.intp) << 32 | np.arange(len(self._ids)))


def _fits(form: str, parts: Parts) -> bool:
    if not (form.startswith(parts[0]) and form.endswith(parts[-1])):
        return False
    at, end = len(parts[0]), len(form) - len(parts[-1])
    for part in parts[1:-1]:
        at = form.find(part, at, end)
        if at < 0:
            return False
        at += len(part)
    return at <= end
