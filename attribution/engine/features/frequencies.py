"""How often samples use words, without regard to case. A word is an index into `lower_forms`."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from attribution.engine.material import Sample

Words = NDArray[np.intp]
Matrix = NDArray[np.float64]  # samples by words


def totals(samples: Sequence[Sample]) -> NDArray[np.intp]:
    """Return how often each lower form is a word of the samples; 0 for punctuation."""
    tokens = samples[0].tokens
    ids = np.concatenate([tokens.lower_ids[sample.word_positions] for sample in samples])
    return np.bincount(ids, minlength=len(tokens.lower_forms))


def most_frequent(
    samples: Sequence[Sample], number: int, among: Container[str] | None = None
) -> Words:
    """Return up to `number` words, commonest first. Ties go by spelling."""
    forms, found = samples[0].tokens.lower_forms, totals(samples)
    words = np.flatnonzero(found)
    if among is not None:
        words = words[np.array([forms[word] in among for word in words.tolist()], dtype=np.bool_)]
    if len(words) > number:
        words = words[found[words] >= np.partition(found[words], -number)[-number]]
    ranked = sorted(words.tolist(), key=lambda word: (-found[word], forms[word]))
    return np.array(ranked[:number], dtype=np.intp)


def counts(samples: Sequence[Sample], words: Words) -> NDArray[np.int32]:
    """Return how often each sample uses each of the words, which must be distinct."""
    found = np.zeros((len(samples), len(words)), dtype=np.int32)
    if samples:
        tokens = samples[0].tokens
        columns = np.full(len(tokens.lower_forms), len(words))
        columns[words] = np.arange(len(words))
        for row, sample in zip(found, samples, strict=True):
            used = columns.take(tokens.lower_ids.take(sample.word_positions))
            row[:] = np.bincount(used, minlength=len(words) + 1)[:-1]
    return found


def relative(samples: Sequence[Sample], words: Words) -> Matrix:
    """Return counts as shares of all a sample's words; zeros for a sample that has none."""
    lengths = np.array([max(sample.words, 1) for sample in samples], dtype=np.float64)
    return counts(samples, words) / lengths[:, None]


@dataclass(frozen=True, eq=False)
class Scale:
    """Each word's mean and sample standard deviation, for z-scores."""

    mean: NDArray[np.float64]
    deviation: NDArray[np.float64]  # 0 for a word that never varied

    @classmethod
    def fit(cls, frequencies: Matrix) -> "Scale":
        deviation = frequencies.std(axis=0, ddof=min(1, len(frequencies) - 1))
        # Rounding can leave a constant column a deviation of 1e-18, and z-scores of 1e16.
        return cls(frequencies.mean(axis=0), deviation * (np.ptp(frequencies, axis=0) > 0))

    def z_scores(self, frequencies: Matrix) -> Matrix:
        """A word that never varied scores 0 everywhere, and so counts for nobody."""
        return (frequencies - self.mean) / np.where(self.deviation > 0, self.deviation, np.inf)
