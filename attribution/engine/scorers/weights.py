"""Many models' weights for many n-grams, held so that scoring is quick."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_DENSE = 0.1  # of the models


class Weights:
    """The few n-grams that most models have make up most of a text, and multiply faster dense."""

    def __init__(self, by_ngram: "csr_array") -> None:
        self.ngrams, models = by_ngram.shape
        common = np.flatnonzero(np.diff(by_ngram.indptr) > _DENSE * models)
        self._sparse, self._dense = by_ngram, by_ngram[common].toarray()
        self._places = np.full(self.ngrams, -1, np.int32)
        self._places[common] = np.arange(len(common))

    def summed(self, texts: "csr_array") -> NDArray[np.float64]:
        """Texts by n-grams -> texts by models."""
        places = self._places.take(texts.indices)
        common = _entries(texts, places >= 0, places, len(self._dense))
        rare = _entries(texts, places < 0, texts.indices, self.ngrams)
        return np.asarray(common @ self._dense + (rare @ self._sparse).toarray())


def _entries(
    texts: "csr_array", kept: NDArray[np.bool_], columns: NDArray[np.int32], width: int
) -> "csr_array":
    from scipy.sparse import csr_array

    at = np.flatnonzero(kept)
    edges = np.searchsorted(at, texts.indptr).astype(np.int32)
    return csr_array((texts.data.take(at), columns.take(at), edges), (texts.shape[0], width))
