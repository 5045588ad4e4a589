"""Texts that repeat one another's wording: drafts, copies, signatures and quoted passages."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attribution.engine.thresholds import PASSAGE
from corpora_app.annotation import Tokens

_RUN = 6  # words in a row
_FEWEST_RUNS = PASSAGE - _RUN + 1
_MIX = np.uint64(0x9E3779B97F4A7C15)
_PLACE = np.uint64(2**24 - 1)  # the bits of a hash that give way to its place, at the least


class Repeat(NamedTuple):
    """Two texts, by number, and the share of the shorter that the other has."""

    first: int
    second: int
    share: float


def _in_passages(starts: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Return which runs follow on from one another in every row, for as long as a passage."""
    passage = np.cumsum((np.diff(starts, prepend=-1) != 1).any(axis=0))
    return np.asarray(np.bincount(passage)[passage] >= _FEWEST_RUNS)


class Repeats:
    """Known and reference texts are compared with each other, and disputed ones only with them."""

    def __init__(self, tokens: Tokens, undisputed: int) -> None:
        """The first `undisputed` texts are the known and reference ones."""
        self._tokens, self._undisputed = tokens, undisputed
        spans = pairwise(tokens.bounds.tolist())
        self._bounds = np.cumsum([0, *(np.count_nonzero(tokens.is_word[a:b]) for a, b in spans)])
        self._runs = np.maximum(np.diff(self._bounds) - _RUN + 1, 0)  # in each text

    def _hashes(self, texts: int) -> NDArray[np.uint64]:
        """Return a hash of the run that each word of the first so many texts begins."""
        part = slice(self._tokens.bounds[texts])
        words = self._tokens.lower_ids[part][self._tokens.is_word[part]].view(np.uint32)
        hashes = np.zeros(max(len(words) - _RUN + 1, 0), np.uint64)
        for step in range(_RUN):
            hashes += words[step : step + len(hashes)]
            hashes *= _MIX
        # A run that overruns its text must match no other.
        ends = (self._bounds[1 : texts + 1, None] - np.arange(1, _RUN)).ravel()
        ends = ends[(ends >= 0) & (ends < len(hashes))]
        hashes[ends] = ~ends.astype(np.uint64) * _MIX
        return hashes

    def _borrowed(self, texts: int) -> NDArray[np.intp]:
        """Return the runs of the first so many texts that an earlier undisputed text has.

        The result is 4 by runs: each run's first word and its text, and where it first stood.
        """
        hashes = self._hashes(texts)
        # Sorting hashes that end in their own places is several times as quick as an argsort.
        place = _PLACE | np.uint64(2 ** len(hashes).bit_length() - 1)
        packed = hashes & ~place
        packed |= np.arange(len(hashes), dtype=np.uint32)
        packed.sort()
        again = np.flatnonzero((packed[1:] ^ packed[:-1]) <= place) + 1
        opens = np.diff(again, prepend=-1) > 1
        first = np.maximum.accumulate(np.where(opens, again - 1, 0))
        start, was = ((packed[found] & place).astype(np.intp) for found in (again, first))
        order = np.argsort(start)
        start, was = start[order], was[order]
        text, origin = np.searchsorted(self._bounds, [start, was], "right") - 1
        kept = (hashes[start] == hashes[was]) & (origin != text) & (origin < self._undisputed)
        return np.array([start, text, was, origin]).compress(kept, axis=1)

    @cached_property
    def _all_borrowed(self) -> NDArray[np.intp]:
        runs = self._borrowed(len(self._runs))
        return runs[:, _in_passages(runs[:1])]

    @cached_property
    def repeated(self) -> NDArray[np.bool_]:
        """Which tokens are in a passage that an earlier known or reference text has."""
        starts, words = self._all_borrowed[0], np.flatnonzero(self._tokens.is_word)
        edges = np.zeros(len(self._tokens.ids) + 1, np.int32)
        edges[words[starts]] += 1
        edges[words[starts + _RUN - 1] + 1] -= 1
        return np.cumsum(edges[:-1]) > 0

    @cached_property
    def pairs(self) -> list[Repeat]:
        """The pairs of known or reference texts that have a passage in common."""
        runs = self._borrowed(self._undisputed)
        _, text, _, origin = runs[:, _in_passages(runs[[0, 2]])]
        pairs, common = np.unique(origin * len(self._runs) + text, return_counts=True)
        first, second = np.divmod(pairs, len(self._runs))
        share = common / np.minimum(self._runs[first], self._runs[second])
        return list(map(Repeat, first.tolist(), second.tolist(), share.clip(max=1).tolist()))
