"""Scores of models of known writing, each set against the other writers' for the same text.

A text that suits everybody then favours nobody (test normalisation: Auckenthaler, Carey and
Lloyd-Thomas 2000).
"""

from collections.abc import Sequence

import numpy as np

from attribution.engine.evidence.ensemble import Ensemble, System
from attribution.engine.material import Sample
from attribution.engine.scorers import TINY, Author, Scores


class Cohort:
    """The writers of a background, and the models that are set against them."""

    def __init__(
        self, writers: dict[int, Author], models: Sequence[tuple[int, Author]], scaled: bool
    ) -> None:
        """Each model comes with the number of its writer, against whom it is not set."""
        self.background = list(writers.values())
        extra = [model for writer, model in models if model is not writers.get(writer)]
        self.known = [*self.background, *extra]
        rows = {id(author): row for row, author in enumerate(self.known)}
        self._rows = [rows[id(model)] for _, model in models]
        others = np.array([writer for writer, _ in models])[:, None] != list(writers)
        self._others, self._scaled = others / others.sum(axis=1, keepdims=True), scaled

    def scores(self, system: System, texts: Sequence[Sample]) -> Scores:
        return self.normalised(Ensemble(system, self.known, self.background).score(texts))

    def normalised(self, scores: Scores, *, of_one_text: bool = False) -> Scores:
        """Scorers by `known` by texts, or by one text's tokens -> scorers by models by those."""
        own = scores[:, : len(self.background)]
        centred = scores[:, self._rows] - self._others @ own
        if self._scaled:
            totals = own.sum(axis=2, keepdims=True) if of_one_text else own
            totals = totals - totals.mean(axis=1, keepdims=True)
            variance = self._others @ totals**2 - (self._others @ totals) ** 2
            centred /= np.sqrt(np.maximum(variance, 0) + TINY)
        return np.asarray(centred)
