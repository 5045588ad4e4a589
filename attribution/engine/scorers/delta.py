"""Delta: the distance between z-scores of the most frequent words.

The formulas are those of R's stylo (Eder, Rybicki and Kestemont 2016).
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from attribution.engine.features import frequencies
from attribution.engine.features.frequencies import Matrix, Scale
from attribution.engine.material import Sample
from attribution.engine.preparation.pieces import joined
from attribution.engine.scorers import Author, Offer, Options, Scores

SHORTEST_DOCUMENT = 100  # words; in less, one use of a word would swamp a mean or a deviation
_SCORER_WORDS = 300
_BLOCK = 100  # texts at a time, which bounds the memory


@dataclass(frozen=True)
class Measure:
    """A distance, as a term for each word and a way to go from their mean to the whole."""

    title: str
    terms: Callable[[Matrix, Matrix], Matrix]
    finish: Callable[[Matrix, int], Matrix] = lambda mean, words: mean

    def distances(self, profiles: Matrix, texts: Matrix) -> Matrix:
        """Return profiles by texts, from z-scores with the commonest word first."""
        sums = np.empty((len(texts), len(profiles)))
        # No matrix product: its rounding would vary with the number of texts.
        for row, text in zip(sums, texts, strict=True):
            np.add.reduce(self.terms(profiles, text), axis=-1, out=row)
        words = profiles.shape[1]
        return self.finish(sums.T / words, words)


def _absolute(profile: Matrix, texts: Matrix) -> Matrix:
    difference = texts - profile
    return np.abs(difference, out=difference)


def _squared(profile: Matrix, texts: Matrix) -> Matrix:
    return np.square(texts - profile)


def _weighted_by_rank(profile: Matrix, texts: Matrix) -> Matrix:
    words = profile.shape[-1]
    return _absolute(profile, texts) * np.arange(words + 1, 1, -1)


def _cosine(profile: Matrix, texts: Matrix) -> Matrix:
    words: int = profile.shape[-1]
    return 1 - words * _unit(profile) * _unit(texts)


def _unit(z_scores: Matrix) -> Matrix:
    length = np.sqrt(np.square(z_scores).sum(axis=-1, keepdims=True))
    return z_scores / np.where(length > 0, length, 1)


MEASURES = {
    "burrows": Measure("Burrows's Delta", _absolute),
    "cosine": Measure("Cosine Delta", _cosine),
    "eder": Measure("Eder's Delta", _weighted_by_rank),
    "argamon": Measure("Argamon's Delta", _squared, lambda mean, words: np.sqrt(mean / words)),
}


def documents(author: Author) -> list[Sample]:
    """Return an author's samples, with those too short to stand alone joined to the next."""
    return joined(author, SHORTEST_DOCUMENT)


class Delta:
    """Sets texts against each candidate's mean profile. Nothing is fitted on those texts."""

    words: frequencies.Words
    scale: Scale
    rates: Matrix  # candidates by words: the mean of their documents' relative frequencies
    profiles: Matrix  # the same, as z-scores

    def __init__(
        self,
        measure: str = "burrows",
        words: int = 150,
        among: Container[str] | None = None,
        *,
        of_listed: bool = False,
    ) -> None:
        """`of_listed` divides a count by the uses of the listed words, and not of all words."""
        self.measure = MEASURES[measure]
        self._most, self._among, self.of_listed = words, among, of_listed

    def fit(self, known: Sequence[Author], reference: Sequence[Author] = ()) -> None:
        """Learn the candidates. Any reference authors help to choose and to scale the words."""
        authors = [documents(author) for author in [*known, *reference]]
        samples = [sample for author in authors for sample in author]
        self.words = frequencies.most_frequent(samples, self._most, self._among)
        table = self.shares(samples)
        self.scale = Scale.fit(table)
        by_author = np.split(table, np.cumsum([len(author) for author in authors]))
        self.rates = np.array([rows.mean(axis=0) for rows in by_author[: len(known)]])
        self.profiles = self.scale.z_scores(self.rates)

    def shares(self, samples: Sequence[Sample]) -> Matrix:
        if not self.of_listed:
            return frequencies.relative(samples, self.words)
        counts = frequencies.counts(samples, self.words)
        return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))

    def z_scores(self, texts: Sequence[Sample]) -> Matrix:
        return self.scale.z_scores(self.shares(texts))

    def distances(self, texts: Sequence[Sample]) -> Matrix:
        """Return candidates by texts."""
        if not (len(self.words) and texts):
            return np.zeros((len(self.profiles), len(texts)))
        blocks = (self.z_scores(texts[at : at + _BLOCK]) for at in range(0, len(texts), _BLOCK))
        return np.hstack([self.measure.distances(self.profiles, block) for block in blocks])

    def score(self, texts: Sequence[Sample]) -> Scores:
        return -self.distances(texts)

    def pulls(self, text: Sample, candidate: int, other: int) -> NDArray[np.float64]:
        """Return how far each word brings the text nearer to `candidate` than to `other`."""
        own, terms = self.z_scores([text])[0], self.measure.terms
        return (terms(self.profiles[other], own) - terms(self.profiles[candidate], own)) / len(own)


class _Scorer(Delta):
    """Delta on the words that the plan allows."""

    def __init__(self, measure: str, options: Options) -> None:
        super().__init__(measure, _SCORER_WORDS)
        self._options = options

    def fit(self, known: Sequence[Author], reference: Sequence[Author] = ()) -> None:
        # Imported here, so that the Delta ranking starts without the masking.
        from attribution.engine.scorers.viewing import words_for

        self._among = words_for(self._options)
        super().fit(known, reference)


SCORERS = {
    f"{name}_delta": Offer(measure.title, partial(_Scorer, name))
    for name, measure in MEASURES.items()
}
