"""Ordering an author's texts by what they are about."""

from collections.abc import Sequence

import numpy as np

from attribution.engine.material import Sample
from attribution.engine.preparation.alignment import distinct

_STEPS = 30


def by_subject(samples: Sequence[Sample]) -> list[Sample]:
    """Return the samples along the chief line on which their less common words differ.

    That line is the second axis of a correspondence analysis, found by reciprocal averaging.
    """
    if len(samples) < 3:
        return list(samples)
    tokens = samples[0].tokens
    used = [distinct(tokens.lower_ids[sample.word_positions]) for sample in samples]
    sample = np.repeat(np.arange(len(samples)), [len(words) for words in used])
    _, word, spread = np.unique(np.concatenate(used), return_inverse=True, return_counts=True)
    telling = (spread[word] > 1) & (spread[word] <= max(2, len(samples) / 3))
    sample, word = sample[telling], word[telling]
    mass = np.bincount(sample, minlength=len(samples)) + 1.0
    place = np.linspace(-1, 1, len(samples))
    for _ in range(_STEPS):
        of_word = np.bincount(word, place[sample], len(spread)) / spread
        place = np.bincount(sample, of_word[word], len(samples)) / mass
        place -= np.average(place, weights=mass)
        place /= np.abs(place).max() or 1
    # Rounding keeps the order of equal places the same on every machine.
    return [samples[number] for number in np.argsort(place.round(6), kind="stable")]
