"""Tokenise each distinct chunk of the texts once, and spread the result over its occurrences."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from corpora_app.annotation import tokeniser
from corpora_app.annotation.runs import number_runs

_Value = TypeVar("_Value", bound=np.integer)

_BATCH = 20_000  # chunks at a time, so that the work stays in the processor's cache


def number(strings: Iterable[str]) -> tuple[list[str], NDArray[np.int32]]:
    """Return the distinct strings, and the place of each given string among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, strings), np.int32)
    return list(numbers), ids


class Chunks:
    """The runs of characters between white space, in the order of the texts."""

    def __init__(self, texts: Sequence[str], language: str) -> None:
        self._language = language
        self._distinct, self._ids, bounds = number_runs(texts)
        # The tokens of the distinct chunks, end to end, are called pieces.
        split = tokeniser.split_all(self._distinct, language)
        forms, ids = number(chain([tokeniser.BREAK], split))
        self.forms, self._pieces = forms[1:], ids[ids > 0] - 1
        self._sizes = (np.diff(np.flatnonzero(ids == 0)) - 1).astype(np.int32)
        # How many tokens come before each chunk of the texts.
        self._before = np.zeros(len(self._ids) + 1, np.int32)
        np.cumsum(self._sizes.take(self._ids), out=self._before[1:])
        self.bounds = self._before[bounds].astype(np.intp)

    def form_ids(self) -> NDArray[np.int32]:
        return self._spread(self._pieces)

    def spans(self, chunk_starts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Return where each token begins and ends, given where each chunk begins."""
        sizes = self._sizes
        firsts = np.cumsum(sizes) - sizes
        lengths = np.fromiter(map(len, self.forms), np.intp, len(self.forms))[self._pieces]
        before = np.concatenate([[0], np.cumsum(lengths)])
        starts = before[:-1] - np.repeat(before[firsts], sizes)
        ends = starts + lengths
        for which, chunk in enumerate(self._distinct):
            if not tokeniser.is_plain(chunk) and sizes[which]:
                own = slice(firsts[which], firsts[which] + sizes[which])
                starts[own], ends[own] = zip(*tokeniser.spans(chunk, self._language), strict=True)
        origins = np.repeat(chunk_starts, np.diff(self._before))
        return origins + self._spread(starts), origins + self._spread(ends)

    def _spread(self, of_pieces: NDArray[_Value]) -> NDArray[_Value]:
        """Return, for each token of the texts, its piece's value."""
        firsts = np.cumsum(self._sizes) - self._sizes
        spread = np.empty(self._before[-1], of_pieces.dtype)
        for start in range(0, len(self._ids), _BATCH):
            before = self._before[start : start + _BATCH + 1]
            shifts = firsts.take(self._ids[start : start + _BATCH]) - before[:-1]
            pieces = np.repeat(shifts, np.diff(before)) + np.arange(before[0], before[-1])
            spread[before[0] : before[-1]] = of_pieces.take(pieces)
        return spread
