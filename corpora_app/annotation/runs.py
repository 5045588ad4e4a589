"""Number the runs of characters between white space, as `str.split` would find them.

Making a string of every run costs more than all the rest of tokenising. So a run of up to 15 bytes
is read as two integers and looked for in a table of those seen lately. Only the others become
strings. The integers hold the whole run, so two runs are never confused.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from corpora_app.annotation.layout import narrowed

_BLANKS = bytes(0x20 if code < 0x80 and chr(code).isspace() else code for code in range(256))
_WIDTH = 16  # bytes in two integers. A run is read with the space that ends it.
_MASKS = (np.tri(_WIDTH, dtype=np.uint8) * np.uint8(0xFF)).view(np.uint64)  # by the run's length
_MIX = np.uint64(0x9E3779B97F4A7C15)
_MOST_BITS = 20  # of a place in the table
_BATCH = 100_000  # characters at a time, so that the work stays in the processor's cache
_STEP = 8_000  # runs looked for before the table learns the new ones


def number_runs(texts: Sequence[str]) -> tuple[list[str], NDArray[np.int32], NDArray[np.intp]]:
    """Return the distinct runs, each run's place among them, and the bounds of each text's runs."""
    sizes = np.cumsum([0, *map(len, texts)])
    table = _Table(min(int(sizes[-1] // 16 + 1).bit_length(), _MOST_BITS))
    firsts = np.flatnonzero(np.diff(sizes[:-1] // _BATCH, prepend=-1)).tolist()
    ids, lengths = [np.zeros(0, np.int32)], [np.zeros(1, np.intp)]
    for first, last in pairwise([*firsts, len(texts)]):
        encoded = [narrowed(text).encode("utf-8", "surrogatepass") for text in texts[first:last]]
        data = b" ".join([b"", *encoded, b" " * _WIDTH]).translate(_BLANKS)
        blank = np.frombuffer(data, np.uint8) == 0x20
        edges = np.flatnonzero(blank[1:] != blank[:-1]) + 1
        starts, ends = edges[::2].copy(), edges[1::2]
        for at in range(0, len(starts), _STEP):
            ids.append(table.number(data, starts[at : at + _STEP], ends[at : at + _STEP]))
        text_ends = np.cumsum([len(text) + 1 for text in encoded])
        lengths.append(np.diff(np.searchsorted(starts, text_ends), prepend=0))
    return list(table.numbers), np.concatenate(ids), np.cumsum(np.concatenate(lengths))


class _Table:
    def __init__(self, bits: int) -> None:
        self.numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._shift = np.uint64(64 - bits)
        self._lately = np.zeros(2**bits, np.int32)  # the number of the last run with each hash
        # Each number's two integers. Common runs come early, and so lie together in memory.
        self._keys = np.zeros((_STEP, 2), np.uint64)

    def number(
        self, data: bytes, starts: NDArray[np.intp], ends: NDArray[np.intp]
    ) -> NDArray[np.int32]:
        windows = np.ndarray(len(data) - _WIDTH + 1, f"V{_WIDTH}", data, strides=1)
        keys, lengths = windows[starts].view(np.uint64).reshape(-1, 2), ends - starts
        keys &= _MASKS.take(lengths, axis=0, mode="clip")
        places = ((keys[:, 0] * _MIX + keys[:, 1]) * _MIX >> self._shift).view(np.int64)
        ids = self._lately.take(places)
        differ = self._keys.take(ids, axis=0) ^ keys
        new = np.flatnonzero(((differ[:, 0] | differ[:, 1]) > 0) | (lengths >= _WIDTH))
        sizes = lengths[new] + 1
        at = np.repeat(starts[new] - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        written = np.frombuffer(data, np.uint8).take(at).tobytes()
        runs = written.decode("utf-8", "surrogatepass").split()
        numbers = np.fromiter(map(self.numbers.__getitem__, runs), np.int32, len(new))
        if len(self.numbers) > len(self._keys):
            self._keys = np.tile(self._keys, (2, 1))
        ids[new] = self._lately[places[new]] = numbers
        self._keys[numbers] = keys.take(new, axis=0)
        return ids
