"""Cutting and joining samples to comparable lengths.

A sample is cut in one of three ways: `split` loses nothing, `windows` gives an exact length, and
`cuts` spreads a few of those over it. `joined` puts short ones together. The rest build on these.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from attribution.engine.material import Sample

_Item = TypeVar("_Item")

_RATIO = math.sqrt(2)
# The fixed geometric grid of lengths, in words: 16, 23, 32, 45, 64 and so on.
GRID = tuple(round(16 * _RATIO**step) for step in range(25))
# A text stands for a length of the grid if no other length is nearer to it.
TOLERANCE = math.sqrt(_RATIO)


@cache  # asked for every pair of a candidate and a disputed text
def nearest_length(words: int) -> int:
    return min(GRID, key=lambda length: abs(math.log(length / max(words, 1))))


def split(sample: Sample, length: int) -> list[Sample]:
    """Return the whole sample, in equal pieces of as near `length` words as can be."""
    number = round(sample.words / length)
    if number <= 1:
        return [sample]
    return sample.cuts(pairwise(np.linspace(0, sample.words, number + 1).astype(int).tolist()))


def cuts(sample: Sample, length: int, most: int) -> list[Sample]:
    """Return up to `most` cuts of `length` words, spread evenly and never overlapping."""
    number = min(most, sample.words // length)
    if number == 0:
        return [sample] if sample.words * TOLERANCE >= length else []
    return windows(sample, length, sample.words // number)[:number]


def windows(sample: Sample, size: int, step: int | None = None) -> list[Sample]:
    """Return runs of `size` words, `step` apart or end to end. What is left over is dropped."""
    starts = range(0, sample.words - size + 1, step or size)
    return sample.cuts((start, start + size) for start in starts)


def joined(units: Sequence[Sample], size: int) -> list[Sample]:
    """Return the units, with those of under `size` words joined to the next. None is divided."""
    runs: list[list[Sample]] = []
    words = size
    for unit in units:
        if words >= size:
            runs.append([])
            words = 0
        runs[-1].append(unit)
        words += unit.words
    if words < size and len(runs) > 1:
        runs[-2:] = [runs[-2] + runs[-1]]
    return [run[0] if len(run) == 1 else Sample.join(run) for run in runs]


def regrouped(units: Sequence[Sample], size: int) -> list[Sample]:
    """Join short units, or split a lone one to show how it varies. Never hold these out."""
    return split(units[0], size) if len(units) == 1 else joined(units, size)


def even_pieces(documents: Sequence[Sample], length: int) -> list[Sample]:
    """Return the documents in pieces of about `length` words, or as given if they already are."""
    if all(length / 2 <= document.words <= length * 2 for document in documents):
        return list(documents)
    return split(Sample.join(documents), length)


def piece_length(authors: Sequence[Sequence[Sample]]) -> int:
    """Return a length at which a typical author yields enough pieces to show how they vary."""
    typical = np.median([sum(document.words for document in author) for author in authors])
    return int(np.clip(typical / 10, min(100, max(typical / 2, 1)), 500))


def in_pieces(
    known: Sequence[Sequence[Sample]], reference: Sequence[Sequence[Sample]]
) -> tuple[list[list[Sample]], list[list[Sample]]]:
    """Return the candidates' pieces and the background's. Whoever is in both is cut only once."""
    length = piece_length(reference or known)
    distinct = {id(author): author for author in (*known, *reference)}
    cut = {key: even_pieces(author, length) for key, author in distinct.items()}
    return [cut[id(author)] for author in known], [cut[id(author)] for author in reference or known]


def batches(samples: Sequence[Sample], tokens: int) -> list[list[Sample]]:
    """Return the samples in runs of about so many tokens, to bound the memory that work needs."""
    batch_of = np.cumsum([len(sample.positions) for sample in samples]) // tokens
    runs = groupby(zip(batch_of, samples, strict=True), key=lambda pair: pair[0])
    return [[sample for _, sample in run] for _, run in runs]


def spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """Return up to `most` of the items, evenly spaced."""
    if len(items) <= most:
        return list(items)
    return [items[number] for number in np.linspace(0, len(items) - 1, most).astype(int)]


def sentence_edges(sample: Sample) -> NDArray[np.intp]:
    """Return where in `positions` each sentence begins, and then where the last one ends."""
    numbers = sample.tokens.sentence_numbers[sample.positions]
    return np.append(np.flatnonzero(np.diff(numbers, prepend=-1)), len(numbers))


def whole_sentences(sample: Sample, words: int, most: int) -> list[Sample]:
    """Return separate runs of whole sentences, of about so many words, spread through a sample."""
    edges = sentence_edges(sample)
    before = np.append(0, np.cumsum(sample.tokens.is_word[sample.positions]))[edges]
    number = min(most, sample.words // words)
    starts = np.arange(number) * sample.words // max(number, 1)
    first, last = np.searchsorted(before, starts), np.searchsorted(before, starts + words)
    return [
        Sample(sample.tokens, sample.positions[edges[start] : edges[stop]])
        for start, stop in zip(first, last, strict=True)
        if start < stop
    ]


def first_sentences(sample: Sample, sentences: int) -> Sample:
    return Sample(sample.tokens, sample.positions[: sentence_edges(sample)[: sentences + 1][-1]])


def last_sentences(sample: Sample, sentences: int) -> Sample:
    return Sample(sample.tokens, sample.positions[sentence_edges(sample)[-sentences - 1 :][0] :])
