"""Tokenise each distinct chunk of the texts once, and spread the result over its occurrences."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from corpora_app.annotation import tokeniser


def number(strings: Iterable[str]) -> tuple[list[str], NDArray[np.int32]]:
    """Return the distinct strings, and the place of each given string among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, strings), np.int32)
    return list(numbers), ids


class Chunks:
    """The runs of characters between white space, in the order of the texts."""

    def __init__(self, texts: Sequence[str], language: str) -> None:
        self._language = language
        chunks_in_text = [0]

        def chunks_of(text: str) -> list[str]:
            chunks = text.split()
            chunks_in_text.append(len(chunks))
            return chunks

        self._distinct, self._ids = number(chain.from_iterable(map(chunks_of, texts)))
        # The tokens of the distinct chunks, end to end, are called pieces.
        self._sizes: list[int] = []
        self.forms, self._pieces = number(chain.from_iterable(map(self._split, self._distinct)))
        ends = np.cumsum(np.array(self._sizes, dtype=np.intp)[self._ids])
        self.bounds = np.concatenate([[0], ends])[np.cumsum(chunks_in_text)]

    def _split(self, chunk: str) -> list[str]:
        forms = tokeniser.split(chunk, self._language)
        self._sizes.append(len(forms))
        return forms

    def form_ids(self) -> NDArray[np.int32]:
        return self._pieces[self._piece_numbers()]

    def spans(self, chunk_starts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Return where each token begins and ends, given where each chunk begins."""
        sizes = np.array(self._sizes, dtype=np.intp)
        firsts = np.cumsum(sizes) - sizes
        lengths = np.fromiter(map(len, self.forms), np.intp, len(self.forms))[self._pieces]
        before = np.concatenate([[0], np.cumsum(lengths)])
        starts = before[:-1] - np.repeat(before[firsts], sizes)
        ends = starts + lengths
        for which, chunk in enumerate(self._distinct):
            if sizes[which] and not tokeniser.is_plain(chunk):
                own = slice(firsts[which], firsts[which] + sizes[which])
                starts[own], ends[own] = zip(*tokeniser.spans(chunk, self._language), strict=True)
        origins, pieces = np.repeat(chunk_starts, sizes[self._ids]), self._piece_numbers()
        return origins + starts[pieces], origins + ends[pieces]

    def _piece_numbers(self) -> NDArray[np.int32]:
        """Return, for each token of the texts, which piece it is."""
        sizes = np.array(self._sizes, dtype=np.int32)
        counts = sizes[self._ids]
        shifts = np.cumsum(sizes, dtype=np.int32)[self._ids] - np.cumsum(counts, dtype=np.int32)
        pieces = np.repeat(shifts, counts)
        pieces += np.arange(len(pieces), dtype=np.int32)
        return pieces
