"""N-grams of tokens or of characters, as 64-bit hashes and as count matrices.

A hash depends on spelling alone, so a text's features never depend on the other texts of a case.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary
from zlib import adler32, crc32

import numpy as np
from numpy.typing import NDArray

from attribution.engine.material import Sample
from attribution.engine.preparation.pieces import batches

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Hashes = NDArray[np.uint64]
_Row = tuple[NDArray[np.int32], NDArray[np.integer]]  # a sample's columns, and its counts there

BITS = 20  # a count matrix has 2**BITS columns, which the hashes share
_MIX = np.uint64(0x9E3779B97F4A7C15)
_BATCH = 10_000  # tokens counted at once, few enough for the processor's cache


def spans(starts: NDArray[np.integer], lengths: NDArray[np.integer]) -> NDArray[np.intp]:
    """Return the runs `start, start + 1, ...` of the given lengths, end to end."""
    before = np.cumsum(lengths) - lengths
    return np.repeat(starts - before, lengths) + np.arange(lengths.sum())


@dataclass(frozen=True, eq=False)
class View:
    """One way of writing out a case's tokens: token i is `spellings[types[i]]`, or is passed
    over if that is empty."""

    types: NDArray[np.integer]
    spellings: Sequence[str]


class Ngrams:
    """The n-grams of a view, of the given orders."""

    def __init__(self, view: View, orders: Sequence[int], *, characters: bool = False) -> None:
        self._types = view.types
        self._orders = orders
        self._counted: WeakKeyDictionary[Sample, _Row] = WeakKeyDictionary()
        if characters:
            written = "".join(view.spellings).encode("utf-32-le", "surrogatepass")
            self._codes = np.frombuffer(written, np.uint32).astype(np.uint64) + np.uint64(1)
            self._lengths = np.array([len(spelling) for spelling in view.spellings], np.intp)
        else:
            encoded = (form.encode("utf-8", "surrogatepass") for form in view.spellings if form)
            self._codes = np.array([crc32(e) << 32 | adler32(e) for e in encoded], np.uint64)
            self._lengths = np.array([bool(spelling) for spelling in view.spellings], np.intp)
        self._starts = np.cumsum(self._lengths) - self._lengths

    def hashes(
        self, positions: NDArray[np.intp]
    ) -> Iterator[tuple[Hashes, NDArray[np.intp], NDArray[np.intp]]]:
        """Yield for each order its hashes, and where in `positions` each n-gram starts and ends."""
        types = self._types[positions]
        lengths = self._lengths[types]
        codes = self._codes[spans(self._starts[types], lengths)]
        token = np.repeat(np.arange(len(positions)), lengths)
        rolling = np.zeros(len(codes) + 1, np.uint64)
        for order in range(1, max(self._orders) + 1):
            rolling = ((rolling ^ (rolling >> np.uint64(29)))[:-1] + codes[order - 1 :]) * _MIX
            if order in self._orders:
                yield rolling, token[: len(rolling)], token[order - 1 :]

    def counts(self, samples: Sequence[Sample], *, remember: bool = False) -> "csr_array":
        """Return samples by columns. Remember those that each fold of a validation will count."""
        from scipy.sparse import csr_array

        counted = {sample: self._counted[sample] for sample in samples if sample in self._counted}
        for batch in batches([sample for sample in samples if sample not in counted], _BATCH):
            counted.update(zip(batch, self._count(batch), strict=True))
        if remember:
            self._counted.update(counted)
        found, counts = zip(*map(counted.__getitem__, samples), strict=True)
        rows = np.cumsum([0, *map(len, found)], dtype=np.int32)
        shape = (len(samples), 2**BITS)
        return csr_array(
            (np.concatenate(counts, dtype=np.int32), np.concatenate(found), rows), shape
        )

    def over_tokens(self, sample: Sample, values: NDArray[np.float64]) -> "csr_array":
        """Share out a value for each entry of the sample's counts among the tokens behind it."""
        from scipy.sparse import csr_array

        counts = self.counts([sample])
        tokens, found = [], []
        for hashes, first, last in self.hashes(sample.positions):
            tokens += [first, (first + last) // 2, last]
            found += [_columns(hashes)] * 3
        column = np.concatenate(found)
        thirds = (values / counts.data / 3)[np.searchsorted(counts.indices, column)]
        shape = (len(sample.positions), 2**BITS)
        return csr_array((thirds, (np.concatenate(tokens), column)), shape)

    def _count(self, samples: list[Sample]) -> list[_Row]:
        # A key is a row and a column. Those of 32 bits, as nearly all are, sort twice as fast.
        kind = np.min_scalar_type(len(samples) << BITS)
        starts = np.arange(len(samples) + 1, dtype=kind) << BITS
        row = np.repeat(starts[:-1], [len(sample.positions) for sample in samples])
        parts = []
        for hashes, first, last in self.hashes(Sample.join(samples).positions):
            own = row.take(first)
            parts.append((own | _columns(hashes).astype(kind))[own == row.take(last)])
        keys = np.sort(np.concatenate(parts))
        opens = np.flatnonzero(np.append(keys[:1] >= 0, keys[1:] != keys[:-1]))
        found, times = keys.take(opens), np.diff(opens, append=len(keys))
        times = times.astype(np.min_scalar_type(times.max(initial=0)))  # since they may be kept
        held = (found & (2**BITS - 1)).astype(np.int32)
        edges = np.searchsorted(found, starts).tolist()
        return [(held[start:stop], times[start:stop]) for start, stop in pairwise(edges)]


def _columns(hashes: Hashes) -> NDArray[np.int64]:
    """Return the column of a count matrix that holds each n-gram."""
    return (hashes >> np.uint64(64 - BITS)).view(np.int64)
