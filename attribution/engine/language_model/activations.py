"""How strongly the model's units respond to any sample of a case."""

from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from attribution.engine.material import Sample

PARTS = 2  # of a window, each with activations of its own
# Counted from 1. Earlier layers repeat what n-grams show, and later ones did no better.
LAYERS = (4, 5, 6)
UNITS = 1_536  # every second one of a layer, which does as well as all


class Activations:
    def __init__(
        self, codes: NDArray[np.uint8], parts: NDArray[np.intp], indivisible: NDArray[np.bool_]
    ) -> None:
        """`codes` is parts of windows by layers by units. `parts` gives each token's, or -1.

        A window that is `indivisible` counts only for a sample that has all its tokens.
        """
        self._codes, self._parts, self._indivisible = codes, parts, indivisible
        self._sizes = np.bincount(parts[parts >= 0], minlength=len(codes))
        self._window_sizes = self._sizes.reshape(-1, PARTS).sum(axis=1)
        # Every round of a validation asks for the same pieces.
        self._roots: WeakKeyDictionary[Sample, NDArray[np.float32]] = WeakKeyDictionary()

    def roots(self, sample: Sample) -> NDArray[np.float32]:
        """Return layers by units: the square root of each one's mean over the tokens."""
        if (found := self._roots.get(sample)) is None:
            parts = self._within(sample)
            sums = self._sums(parts).sum(axis=0, dtype=np.int64)
            found = np.sqrt(sums / max(self._sizes[parts].sum(), 1)).astype(np.float32)
            self._roots[sample] = found
        return found

    def over_tokens(
        self, sample: Sample, layer: int, amounts: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """Share out amounts, authors by units, among the tokens where each unit was active."""
        parts = self._within(sample)
        sums = self._sums(parts)[:, layer].astype(np.float64)
        by_part = amounts @ (sums / np.maximum(sums.sum(axis=0), 1)).T
        own = self._parts[sample.positions]
        read = np.isin(own, parts)
        places = np.searchsorted(parts, own[read])
        found = np.zeros((len(amounts), len(own)))
        found[:, read] = by_part[:, places] / np.bincount(places)[places]
        return found

    def _within(self, sample: Sample) -> NDArray[np.intp]:
        """A part that a cut divides goes with the side that has most of it."""
        own = self._parts[sample.positions]
        parts, tokens = np.unique(own[own >= 0], return_counts=True)
        windows, window = np.unique(parts // PARTS, return_inverse=True)
        whole = np.bincount(window, tokens) == self._window_sizes[windows]
        allowed = (whole | ~self._indivisible[windows])[window]
        parts, tokens = parts[allowed], tokens[allowed]
        mostly = 2 * tokens > self._sizes[parts]
        return np.asarray(parts[mostly] if mostly.any() else parts)

    def _sums(self, parts: NDArray[np.intp]) -> NDArray[np.uint16]:
        return np.square(self._codes[parts], dtype=np.uint16)
