"""How near a text is to an author's known texts in what it is about."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from attribution.engine.material import Sample
from attribution.engine.preparation.case import PreparedCase


class Subjects:
    """The subject words of some authors: those that masking hides."""

    def __init__(self, case: PreparedCase, authors: Iterable[Sequence[Sample]]) -> None:
        self._ids, self._masked = case.tokens.lower_ids, case.views.masked
        words = [self._words(Sample.join(author)) for author in authors]
        self._used = np.zeros((len(case.tokens.lower_forms), len(words)), np.bool_)
        for author, own in enumerate(words):
            self._used[own, author] = True

    def _words(self, sample: Sample) -> NDArray[np.int32]:
        return np.asarray(self._ids[sample.positions[self._masked[sample.positions]]])

    def shared(self, text: Sample) -> NDArray[np.float64]:
        """Return the share of the text's subject words that each author has too."""
        own = self._words(text)
        return np.asarray(self._used[own].sum(axis=0) / max(len(own), 1))
