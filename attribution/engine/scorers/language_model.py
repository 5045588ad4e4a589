"""A ridge discriminant over one layer of a frozen language model.

A text is the root of each unit's mean activation. As with n-grams, the units count by how much of
their variance lies between writers, and a candidate's mean is whitened by what varies within them.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from attribution.engine.features.frequencies import Matrix
from attribution.engine.language_model.activations import LAYERS
from attribution.engine.material import Sample
from attribution.engine.preparation.pieces import in_pieces
from attribution.engine.scorers import TINY, Author, Offer, Options, Scores
from attribution.engine.thresholds import MODEL_RIDGE, SHARPEST, WRITERS_A_POWER

_FLOOR = 0.05  # of the median variance, so that a unit which is seldom active cannot dominate


class _Model(NamedTuple):
    """Plain arrays, so that a cache can keep them."""

    usual: Matrix  # each unit's mean
    weights: Matrix
    centre: Matrix  # of the background's vectors
    directions: Matrix  # authors by units


class LanguageModel:
    def __init__(self, layer: int, options: Options) -> None:
        assert options.activations, "only a thorough plan chooses this scorer"
        self._layer, self._activations = LAYERS.index(layer), options.activations
        self._remember = options.remember

    def fit(self, known: Sequence[Author], reference: Sequence[Author]) -> None:
        learn = partial(self._learn, known, reference)
        self._model = _Model(*self._remember(f"layer-{self._layer}", [*known, *reference], learn))

    def _learn(self, known: Sequence[Author], reference: Sequence[Author]) -> _Model:
        candidates, authors = in_pieces(known, reference)
        background = list(map(self._roots, authors))
        pieces = np.vstack(background)
        total, within = pieces.var(axis=0), _within(background).var(axis=0)
        floor = _FLOOR * np.median(total) + TINY
        # What parts a few writers may not part strangers. Between candidates there are none.
        power = min(len(reference) / WRITERS_A_POWER, SHARPEST) if reference else SHARPEST
        usual = _mean(background, evenly=not reference)
        weights = ((total + floor) / (within + floor)) ** power / np.sqrt(total + floor)

        vectors = [_vectors(own, usual, weights) for own in background]
        centre = _mean(vectors, evenly=not reference)
        profiles = map(self._roots, candidates)
        means = np.array([_vectors(own, usual, weights, centre).mean(axis=0) for own in profiles])
        # Against strangers, only a writer's own variation is noise. Where the rivals are the
        # other candidates, so is whatever a candidate shares with them.
        whitened = _whiten(means, _within(vectors if reference else [np.vstack(vectors)]))
        sizes = np.sqrt((whitened * means).sum(axis=1, keepdims=True) + TINY)
        return _Model(usual, weights, centre, whitened / sizes)

    def _roots(self, texts: Sequence[Sample]) -> Matrix:
        return np.array([self._activations.roots(text)[self._layer] for text in texts], np.float64)

    def score(self, texts: Sequence[Sample]) -> Scores:
        usual, weights, centre, directions = self._model
        return np.asarray(directions @ _vectors(self._roots(texts), usual, weights, centre).T)

    def explain(self, text: Sample) -> Scores:
        usual, weights, _, directions = self._model
        (roots,) = self._roots([text])
        size = np.linalg.norm((roots - usual) * weights) + TINY
        shares = self._activations.over_tokens(
            text, self._layer, directions * roots * weights / size
        )
        # The rest is what any text would score, and each token takes an equal part of it.
        rest = self.score([text]) - shares.sum(axis=1, keepdims=True)
        return np.asarray(shares + rest / len(text.positions))


def _vectors(roots: Matrix, usual: Matrix, weights: Matrix, centre: Matrix | float = 0) -> Matrix:
    """A text of which nothing was read is neither like nor unlike any other."""
    found = (roots - usual) * weights
    found /= np.linalg.norm(found, axis=1, keepdims=True) + TINY
    return np.asarray((found - centre) * roots.any(axis=1, keepdims=True))


def _mean(groups: Sequence[Matrix], *, evenly: bool) -> Matrix:
    """Between candidates, one who has more text must not pull the centre towards them."""
    return np.asarray(np.vstack([own.mean(axis=0) for own in groups] if evenly else groups).mean(0))


def _within(groups: Sequence[Matrix]) -> Matrix:
    return np.vstack([rows - rows.mean(axis=0) for rows in groups])


def _whiten(means: Matrix, noise: Matrix) -> Matrix:
    """Both forms give the same. The one with the smaller matrix is solved."""
    from scipy.linalg import cho_factor, cho_solve

    ridge = MODEL_RIDGE * len(noise)

    def solved(gram: Matrix, right: Matrix) -> Matrix:
        return np.asarray(cho_solve(cho_factor(gram + ridge * np.eye(len(gram))), right).T)

    if len(noise) > noise.shape[1]:
        return ridge * solved(noise.T @ noise, means.T)
    return means - solved(noise @ noise.T, noise @ means.T) @ noise


SCORERS = {
    f"layer_{layer}": Offer(
        f"Language model, layer {layer}", partial(LanguageModel, layer), internal=True
    )
    for layer in LAYERS
}
