"""The aligned passages, counted and quoted for each disputed text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from attribution.engine.examinations.shared_wording.figures import (
    Aligned,
    Compared,
    Match,
    Other,
    Side,
    Span,
    mostly_from_a_source,
)
from attribution.engine.examinations.shared_wording.oddities import Oddities
from attribution.engine.examinations.shared_wording.stock import StockWording
from attribution.engine.material import TextSet
from attribution.engine.preparation.alignment import Numbers, Passages, distinct, identical_runs
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.ngrams import spans
from attribution.engine.search.concordance import line_finder
from attribution.engine.thresholds import SEED_RUN

MOST_LISTED, MOST_SIDE_BY_SIDE = 25, 3  # other texts, for each disputed one
MOST_QUOTED = 18  # words of a run
_ROW = 25  # words, after which a long passage is lined up again at the next sentence
# A mark that is never closed must not turn the rest of the text into a quotation.
_QUOTATION = re.compile(
    r'(?<![\w.,;!?])(?:["“](?=\S)[^"“”]{1,2000}(?<=\S)["”]|‘(?:[^‘’]|’(?=\w)){1,2000}’)'
)


class Matches:
    """A pair is a disputed text with one other text, or with another group of disputed ones."""

    def __init__(self, case: PreparedCase) -> None:
        self._case = case
        self._sharing = sharing = case.sharing
        self._words = words = sharing.words
        self._oddities = Oddities(sharing, case.english)
        self._groups = {text.name: text.numbers for text in case.disputed}
        stock = StockWording(case)
        found = stock.others()
        self._found = found.where(np.lexsort((found.their_start, found.start)))
        self._counted = found.covered(words)
        self._stock_words = stock.words & ~self._counted
        self.stock = stock.listed(self._stock_words)

        number = np.arange(len(sharing.texts))
        others = np.where(np.isin(number, sharing.disputed), sharing.owners, number)
        ours, theirs = words.texts[[self._found.start, self._found.their_start]]
        keys = sharing.owners[ours] * len(number) + others[theirs]
        pairs, self._pair = np.unique(keys, return_inverse=True)
        self._others: list[int] = (pairs % len(number)).tolist()
        self._passages: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for passage, pair in enumerate(self._pair.tolist()):
            self._passages[int(pairs[pair]) // len(number)][pair].append(passage)

        self._run_passages, self._runs = identical_runs(words, self._found, SEED_RUN)
        self._counts = self._count(len(pairs))

    def _count(self, pairs: int) -> list[list[int]]:
        """Return for each pair the counts that a Match has, in its order."""
        size, of_runs = len(self._words.ids), self._pair[self._run_passages]
        passage, at = self._found.each_word()
        pair, at = np.divmod(distinct(self._pair[passage] * size + at), size)
        run, in_runs = self._runs.each_word()
        identical = distinct(of_runs[run] * size + in_runs) // size
        longest = np.zeros(pairs, np.intp)
        np.maximum.at(longest, of_runs, self._runs.stop - self._runs.start)
        in_sources = self._sharing.with_sources.covered(self._words)
        counted = pair, identical, pair[self._quoted[at]], pair[in_sources[at]]
        words, same, quoted, sourced = (np.bincount(one, minlength=pairs) for one in counted)
        rows: list[list[int]] = np.array([words, same, longest, quoted, sourced]).T.tolist()
        return rows

    @cached_property
    def _quoted(self) -> NDArray[np.bool_]:
        words = self._words
        quoted = np.zeros(len(words.ids), np.bool_)
        for text in distinct(words.texts[self._found.start]).tolist():
            edges = [at for one in _QUOTATION.finditer(words.bodies[text]) for at in one.span()]
            own = slice(*words.bounds[text : text + 2])
            quoted[own] = np.searchsorted(edges, words.starts[own], "right") % 2
        return quoted

    def _words_of(self, numbers: list[int]) -> Numbers:
        return spans(self._words.bounds[numbers], self._words.lengths[numbers])

    def of(self, text: TextSet, shown: bool, telling: bool) -> Compared:
        """`telling` asks for its first match's oddities, even if it is not shown."""
        at = self._words_of(text.numbers)
        passages = self._passages.get(text.numbers[0], {})
        pairs = self._ranked(list(passages))
        matches = []
        for place, pair in enumerate(pairs[:MOST_LISTED]):
            in_full = shown and place < MOST_SIDE_BY_SIDE
            odd = in_full or (telling and not place)
            matches.append(self._match(at, pair, passages[pair], odd, in_full))
        shared, stock = int(self._counted[at].sum()), int(self._stock_words[at].sum())
        return Compared(text.name, len(at), shared, len(pairs), matches, stock)

    def _ranked(self, pairs: list[int]) -> list[int]:
        """Put the greatest first, but after the sources whatever has mostly their wording."""

        def rank(pair: int) -> tuple[bool, int, int]:
            words, identical, *_, in_sources = self._counts[pair]
            role = self._sharing.texts[self._others[pair]].role
            return mostly_from_a_source(role, words, in_sources), -words, -identical

        return sorted(sorted(pairs), key=rank)

    def _match(
        self, at: Numbers, pair: int, passages: list[int], odd: bool, in_full: bool
    ) -> Match:
        text = self._sharing.texts[self._others[pair]]
        grouped = text.role == "disputed"
        other = Other(text.owner if grouped else text.name, text.role, text.owner)
        oddities = []
        if odd:
            theirs = self._words_of(self._groups[text.owner] if grouped else [self._others[pair]])
            aligned_words = self._found.where(np.array(passages)).each_word()[1]
            oddities = self._oddities.shared(at[~self._stock_words[at]], theirs, aligned_words)
        notable = {one.word for one in oddities} if in_full else None
        aligned = [self._aligned(passage, notable) for passage in passages]
        words, identical, longest, quoted, in_sources = self._counts[pair]
        run = self._longest(pair) if odd and longest else None
        return Match(
            other, words, identical, longest, quoted, in_sources, aligned, run, oddities, in_full
        )

    def _longest(self, pair: int) -> Side:
        runs = self._runs.where(self._pair[self._run_passages] == pair)
        longest = (runs.stop - runs.start).argmax()
        start, stop = int(runs.start[longest]), int(runs.stop[longest])
        side = self._side(start, stop)
        wording = self._words.wording(start, min(stop, start + MOST_QUOTED))
        return replace(side, wording=wording, lines=self._lines(start, stop))

    def _lines(self, start: int, stop: int) -> Span | None:
        text = self._sharing.texts[self._words.texts[start]]
        if text.role != "disputed":
            return None
        finder, starts = line_finder(self._case, text.owner), self._words.starts
        return finder.number(text, int(starts[start])), finder.number(text, int(starts[stop - 1]))

    def _aligned(self, passage: int, notable: set[str] | None) -> Aligned:
        start, stop, their_start, their_stop = (int(column[passage]) for column in self._found)
        if notable is None:
            return Aligned(self._side(start, stop), self._side(their_start, their_stop))
        first, last = np.searchsorted(self._run_passages, [passage, passage + 1])
        runs = self._runs.where(np.arange(first, last))
        ours = self._side(start, stop, runs.each_word()[1], notable)
        theirs = self._side(their_start, their_stop, runs.mirrored().each_word()[1], notable)
        breaks = [
            (self._words.opening(here) - ours.start, self._words.opening(there) - theirs.start)
            for here, there in self._breaks(runs, start, their_start)
        ]
        return Aligned(ours, theirs, breaks)

    def _breaks(self, runs: Passages, last: int, their_last: int) -> Iterator[tuple[int, int]]:
        """Yield the words at which both texts begin a sentence alike, as far as they keep step."""
        long = runs.where(runs.stop - runs.start > SEED_RUN)
        here, there = long.each_word()[1], long.mirrored().each_word()[1]
        opens = self._words.opens_sentence(here) & self._words.opens_sentence(there)
        for at, their_at in sorted(np.array([here, there]).T[opens].tolist()):
            gone, their_gone = at - last, their_at - their_last
            if gone >= _ROW and gone / 2 <= their_gone <= gone * 2:
                last, their_last = at, their_at
                yield at, their_at

    def _side(
        self, start: int, stop: int, same: Numbers | None = None, notable: set[str] | None = None
    ) -> Side:
        words = self._words
        text = int(words.texts[start])
        origin, before = words.opening(start), int(words.bounds[text])
        wording = words.bodies[text][origin : words.closing(stop - 1)]
        placed = (
            self._sharing.texts[text].name,
            wording,
            (start - before + 1, stop - before),
            origin,
        )
        if same is None:
            return Side(*placed)

        def characters(first: Numbers, last: Numbers) -> list[Span]:
            starts, ends = words.starts[first] - origin, words.ends[last] - origin
            return list(zip(starts.tolist(), ends.tolist(), strict=True))

        same = distinct(same)
        firsts, lasts = (same[~np.isin(same + step, same)] for step in (-1, 1))
        odd = start + np.flatnonzero(
            [words.forms[n] in (notable or ()) for n in words.ids[start:stop]]
        )
        return Side(
            *placed, characters(firsts, lasts), self._lines(start, stop), characters(odd, odd)
        )
