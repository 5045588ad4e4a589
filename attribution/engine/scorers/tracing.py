"""N-gram tracing: the share of a text's n-grams found in equal amounts of each candidate's writing.

Grieve et al. (2019). Where they average over random samples, this takes the expectation.
"""

from collections.abc import Sequence

import numpy as np

from attribution.engine.material import Sample
from attribution.engine.scorers import Author, Offer, Options, Scores
from attribution.engine.scorers.viewing import views_for
from attribution.engine.scorers.weights import Weights


class Tracing:
    def __init__(self, options: Options) -> None:
        self._options = options

    def fit(self, known: Sequence[Author], reference: Sequence[Author]) -> None:
        view = "words" if self._options.vocabulary == "open" else "grammar"
        self._ngrams = views_for(self._options, known).ngrams(view, range(1, 4))
        wholes = [Sample.join(author) for author in known]
        sizes = np.array([len(whole.positions) for whole in wholes])
        present = self._ngrams.counts(wholes).astype(np.float64)
        others = [sum(len(text.positions) for text in author) for author in reference or known]
        # With a reference, no candidate sets the amount for another; nor does a tiny one without.
        amount = np.median(others) / 2 if reference else max(sizes.min(), np.median(others) / 4)
        left_out = np.repeat(np.maximum(1 - amount / sizes, 0), np.diff(present.indptr))
        present.data = 1 - left_out**present.data
        self._present = Weights(present.T.tocsr())

    def score(self, texts: Sequence[Sample]) -> Scores:
        types = self._ngrams.counts(texts)
        types.data = np.ones(types.nnz)
        return np.asarray(self._present.summed(types).T / np.diff(types.indptr))

    def explain(self, text: Sample) -> Scores:
        types = self._ngrams.counts([text]).nnz
        shares = self._ngrams.over_tokens(text, np.full(types, 1 / types))
        return self._present.summed(shares).T


SCORERS = {"tracing": Offer("N-gram tracing", Tracing)}
