"""Passages that two texts have in common, word for word or lightly reworded.

Seed, extend and filter, after Sanchez-Perez, Sidorov and Gelbukh (2014). A seed is a pair of
neighbouring content words, by their stems and in either order, or a run of identical words.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attribution.engine.preparation.ngrams import spans
from attribution.engine.preparation.words import Words
from attribution.engine.thresholds import (
    CLOSE_RUN,
    CLOSE_SHARE,
    FRAGMENT_GAP,
    FRAGMENT_WEIGHT,
    GRAMMATICAL_WEIGHT,
    LONG_SEED_RUN,
    MOST_PLACES,
    PASSAGE,
    PASSAGE_GAP,
    PASSAGE_WEIGHT,
    RAGGED_END,
    SEED_RUN,
    WEIGHT_A_WORD,
)

Numbers = NDArray[np.intp]

_MIX = np.uint64(0x9E3779B97F4A7C15)
_PLACE = np.uint64(2**27 - 1)  # the bits of a hash that give way to its place
_MOST_INDEXED, _MOST_SOUGHT = 1_500_000, 100_000  # words at once, which bounds the memory
_MOST_SIEVE_BITS = 24


class Passages(NamedTuple):
    """Words `start:stop` of one text, aligned with `their_start:their_stop` of another."""

    start: Numbers
    stop: Numbers
    their_start: Numbers
    their_stop: Numbers

    def where(self, chosen: NDArray[np.bool_] | Numbers) -> "Passages":
        return Passages(*(column[chosen] for column in self))

    def each_word(self) -> tuple[Numbers, Numbers]:
        """Return the passage and the position of each word on our side."""
        lengths = self.stop - self.start
        return np.repeat(np.arange(len(lengths)), lengths), spans(self.start, lengths)

    def covered(self, words: Words) -> NDArray[np.bool_]:
        """Return which words are on our side of any passage."""
        covered = np.zeros(len(words.ids), np.bool_)
        covered[self.each_word()[1]] = True
        return covered

    def mirrored(self) -> "Passages":
        return Passages(self.their_start, self.their_stop, self.start, self.stop)

    @classmethod
    def join(cls, parts: list["Passages"]) -> "Passages":
        return cls(*np.concatenate([np.empty((4, 0), np.intp), *parts], axis=1))


class _Hashed(NamedTuple):
    """Seed n lies from word `at[n]` to word `at[n + reach]`."""

    hashes: NDArray[np.uint64]
    at: Numbers
    reach: int


class _Seeds(NamedTuple):
    """In the order of their keys."""

    keys: NDArray[np.uint64]
    first: Numbers
    last: Numbers
    times: Numbers  # that its own text has it


def run_hashes(words: Words, at: Numbers, length: int) -> NDArray[np.uint64]:
    """Return a hash of the `length` words from each of these, where `at` has as many left."""
    codes = words.spelling_hashes[words.ids[at]]
    hashes = np.zeros(max(len(at) - length + 1, 0), np.uint64)
    for step in range(length):
        hashes ^= hashes >> np.uint64(29)
        hashes += codes[step : step + len(hashes)]
        hashes *= _MIX
    return hashes


def _hashed(words: Words, texts: Numbers) -> Iterator[_Hashed]:
    """Yield the long runs, the short ones, and the pairs that are one and two apart."""
    at = spans(words.bounds[texts], words.lengths[texts])
    for length in (LONG_SEED_RUN, SEED_RUN):
        yield _Hashed(run_hashes(words, at, length), at, length - 1)
    at = at[words.is_content[words.ids[at]]]
    stems = words.stem_hashes[words.ids[at]]
    stems = (stems ^ stems >> np.uint64(29)) * _MIX
    for apart in (1, 2):
        yield _Hashed(stems[:-apart] + stems[apart:], at, apart)


def _sieve(words: Words, texts: Numbers) -> NDArray[np.bool_]:
    """Return which first bits these texts' seeds have. Few seeds of other texts have them too."""
    bits = min(int(words.lengths[texts].sum()).bit_length() + 6, _MOST_SIEVE_BITS)
    sieve = np.zeros(2**bits, np.bool_)
    for batch in _batches(words, texts, _MOST_SOUGHT):
        for seeds in _hashed(words, batch):
            sieve[_first_bits(seeds.hashes, sieve)] = True
    return sieve


def _first_bits(hashes: NDArray[np.uint64], sieve: NDArray[np.bool_]) -> NDArray[np.int64]:
    return (hashes >> np.uint64(65 - len(sieve).bit_length())).view(np.int64)


def _sorted(words: Words, seeds: _Hashed, sieve: NDArray[np.bool_]) -> _Seeds:
    hashes, at, reach = seeds
    kept = np.flatnonzero(sieve.take(_first_bits(hashes, sieve)))
    kept = kept[words.texts[at[kept]] == words.texts[at[kept + reach]]]
    # Sorting hashes that end in their own places is several times as quick as an argsort.
    packed = np.sort(hashes[kept] & ~_PLACE | kept.astype(np.uint64))
    keys, places = packed & ~_PLACE, (packed & _PLACE).astype(np.intp)
    first = at[places]
    opens = np.flatnonzero(_changes(keys) | _changes(words.texts[first]))
    times = np.diff(opens, append=len(keys))
    return _Seeds(keys, first, at[places + reach], np.repeat(times, times))


def _seeds(words: Words, texts: Numbers, sieve: NDArray[np.bool_]) -> list[_Seeds]:
    """Return the long runs, the short ones and the pairs that pass the sieve."""
    long, short, *near = (_sorted(words, seeds, sieve) for seeds in _hashed(words, texts))
    order = np.argsort(np.concatenate([seeds.keys for seeds in near]), kind="stable")
    pairs = _Seeds(*(np.concatenate(column)[order] for column in zip(*near, strict=True)))
    return [long, short, pairs]


def _changes(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    changes = np.ones(len(values), np.bool_)
    changes[1:] = values[1:] != values[:-1]
    return changes


def distinct(values: NDArray[np.integer]) -> Numbers:
    """As `np.unique`, which is many times slower on a long array."""
    values = np.sort(values)
    return values[_changes(values)].astype(np.intp)


def _places(ours: NDArray[np.uint64], theirs: NDArray[np.uint64]) -> tuple[Numbers, Numbers]:
    """Return where each of our keys first stands among theirs, which are sorted, and how often."""
    first = np.searchsorted(theirs, ours)
    return first, np.searchsorted(theirs, ours, "right") - first


def _paired(first: Numbers, counts: Numbers) -> tuple[Numbers, Numbers]:
    counts = np.minimum(counts, MOST_PLACES)
    return np.repeat(np.arange(len(counts)), counts), spans(first, counts)


def _hits(ours: _Seeds, theirs: _Seeds, short: bool) -> Numbers:
    """Return 5 by hits: the first and last word here and there, and how often it recurs."""
    first, counts = _places(ours.keys, theirs.keys)
    # A short seed that is everywhere says nothing, but a long one may have been copied everywhere.
    here, there = _paired(first, counts * (counts <= MOST_PLACES) if short else counts)
    times = np.maximum(ours.times[here], theirs.times[there]) if short else np.ones_like(here)
    ends = ours.first[here], ours.last[here], theirs.first[there], theirs.last[there]
    return np.array([*ends, times])


def _clusters(words: Words, hits: Numbers, gap: int) -> tuple[Numbers, Numbers]:
    """Part the hits wherever either text has a gap. Return those not left alone, by cluster."""
    kept = np.arange(hits.shape[1])
    cluster = words.texts[hits[0]].astype(np.intp) * len(words.bodies) + words.texts[hits[2]]
    side, before = 0, -1
    while True:
        order = np.argsort(cluster * len(words.ids) + hits[side, kept])
        kept, cluster = kept[order], cluster[order]
        opens = _changes(cluster)
        opens[1:] |= hits[side, kept[1:]] - hits[side + 1, kept[:-1]] > gap
        cluster = np.cumsum(opens) - 1
        if opens.sum() == before:
            return hits[:, kept], cluster
        joined = np.bincount(cluster)[cluster] > 1
        kept, cluster, before = kept[joined], cluster[joined], int(opens[joined].sum())
        side = 2 - side


def _weights(words: Words, hits: Numbers, cluster: Numbers) -> NDArray[np.float64]:
    """Count each cluster's matched words in the text that has fewer. Recurring ones count less."""
    weights = np.tile(1 / hits[4], 2)
    sides = []
    for side in (0, 2):
        at = hits[side : side + 2].ravel()
        keys = np.tile(cluster, 2) * len(words.ids) + at
        order = np.argsort(keys)
        opens = np.flatnonzero(_changes(keys[order]))
        best = np.maximum.reduceat(weights[order], opens)
        best *= np.where(words.is_content[words.ids[at[order[opens]]]], 1, GRAMMATICAL_WEIGHT)
        sides.append(np.bincount(keys[order[opens]] // len(words.ids), best))
    return np.minimum(*sides)


def _extents(hits: Numbers, cluster: Numbers) -> Passages:
    opens = np.flatnonzero(_changes(cluster))
    start, their_start = np.minimum.reduceat(hits[[0, 2]], opens, axis=1)
    stop, their_stop = np.maximum.reduceat(hits[[1, 3]], opens, axis=1) + 1
    return Passages(start, stop, their_start, their_stop)


def _heaviest(keys: Numbers, weights: NDArray[np.float64]) -> NDArray[np.bool_]:
    which = np.unique(keys, return_inverse=True)[1]
    most = np.zeros(len(keys))
    np.maximum.at(most, which, weights)
    return np.asarray(weights == most[which])


def _passages(words: Words, hits: Numbers) -> Passages:
    hits, cluster = _clusters(words, hits, FRAGMENT_GAP)
    weights = _weights(words, hits, cluster)[cluster]
    kept = weights >= FRAGMENT_WEIGHT
    hits, weights = hits[:, kept], weights[kept]
    # A phrase that the other text repeats belongs where most of its neighbours are.
    hits = hits[:, _heaviest(hits[0] * len(words.bodies) + words.texts[hits[2]], weights)]
    hits, cluster = _clusters(words, hits, PASSAGE_GAP)
    found, weights = _extents(hits, cluster), _weights(words, hits, cluster)
    lengths = np.array([found.stop - found.start, found.their_stop - found.their_start])
    enough = weights >= PASSAGE_WEIGHT + WEIGHT_A_WORD * lengths.max(axis=0)
    long = np.flatnonzero(~enough & (lengths.min(axis=0) >= PASSAGE))
    enough[long[identical_runs(words, found.where(long), PASSAGE)[0]]] = True
    return _strongest(words, _to_sentences(words, found.where(enough)), weights[enough])


def _to_sentences(words: Words, found: Passages) -> Passages:
    """Take in the few words left of a sentence in both texts: rewording leaves ragged ends."""
    starts = np.array([found.start, found.their_start])
    stops = np.array([found.stop, found.their_stop])
    before = starts - words.sentences[np.searchsorted(words.sentences, starts, "right") - 1]
    after = words.sentences[np.searchsorted(words.sentences, stops)] - stops
    starts -= before * (before.max(axis=0) <= RAGGED_END)
    stops += after * (after.max(axis=0) <= RAGGED_END)
    return Passages(starts[0], stops[0], starts[1], stops[1])


def _strongest(words: Words, found: Passages, weights: NDArray[np.float64]) -> Passages:
    """Where one stretch is aligned with several of the other text, keep the best."""
    taken: dict[tuple[int, int], list[tuple[int, int]]] = {}
    kept = []
    order = np.lexsort((found.their_start, found.start, -weights.round(6)))
    ranked = found.where(order)
    rows = np.array([order, *ranked[:2], *words.texts[[ranked.start, ranked.their_start]]])
    for number, start, stop, text, other in rows.T.tolist():
        stretches = taken.setdefault((text, other), [])
        if 2 * sum(max(min(stop, b) - max(start, a), 0) for a, b in stretches) < stop - start:
            stretches.append((start, stop))
            kept.append(number)
    return found.where(np.array(kept, np.intp))


def identical_runs(words: Words, found: Passages, shortest: int) -> tuple[Numbers, Passages]:
    """Return the runs of identical words within these passages, and the passage of each."""
    sides = []
    for side in (found, found.mirrored()):
        passage, at = side.each_word()
        hashes = run_hashes(words, at, shortest)
        inside = np.flatnonzero(passage[: len(hashes)] == passage[shortest - 1 :])
        keys = hashes[inside] + passage[inside].astype(np.uint64)
        order = np.argsort(keys, kind="stable")
        sides.append((keys[order], at[inside[order]], passage[inside[order]]))
    (keys, ours, passage), (their_keys, theirs, _) = sides
    first, counts = _places(keys, their_keys)
    # The hundredth use of a common run is tried against the other side's hundredth or so.
    turn = np.arange(len(keys)) - np.searchsorted(keys, keys)
    first += np.clip(turn - MOST_PLACES // 2, 0, np.maximum(counts - MOST_PLACES, 0))
    here, there = _paired(first, counts)
    start, offset, passage = ours[here], theirs[there] - ours[here], passage[here]
    order = np.lexsort((start, offset, passage))
    start, offset, passage = start[order], offset[order], passage[order]
    opens = np.flatnonzero(
        _changes(start - np.arange(len(start))) | _changes(offset) | _changes(passage)
    )
    stop = start[opens] + np.diff(opens, append=len(start)) + shortest - 1
    start, offset = start[opens], offset[opens]
    return passage[opens], Passages(start, stop, start + offset, stop + offset)


def only_close(words: Words, found: Passages) -> Passages:
    """Keep the passages that are no more than lightly reworded."""
    passage, runs = identical_runs(words, found, CLOSE_RUN)
    run, at = runs.each_word()
    identical = distinct(passage[run] * len(words.ids) + at) // len(words.ids)
    lengths = found.stop - found.start
    close = np.bincount(identical, minlength=len(lengths)) >= CLOSE_SHARE * lengths
    close[passage[runs.stop - runs.start >= PASSAGE]] = True
    return found.where(close)


def _batches(words: Words, texts: Numbers, size: int) -> list[Numbers]:
    batches = np.cumsum(words.lengths[texts]) // size
    return [texts[batches == batch] for batch in distinct(batches)]


def align(
    words: Words,
    ours: Numbers,
    theirs: Numbers,
    *,
    groups: Numbers | None = None,
    skipped: NDArray[np.bool_] | None = None,
) -> Passages:
    """Return what each of our texts shares with each of theirs. No text of ours affects another.

    Given each text's group, only texts of different groups are compared, and each pair once.
    Those of our words that are `skipped` match nothing.
    """
    if not (len(ours) and len(theirs)):
        return Passages.join([])
    found, sieve = [], _sieve(words, ours)
    for indexed in _batches(words, theirs, _MOST_INDEXED):
        index = _seeds(words, indexed, sieve)
        for sought in _batches(words, ours, _MOST_SOUGHT):
            kinds = zip(_seeds(words, sought, sieve), index, (False, True, True), strict=True)
            hits = np.concatenate([_hits(*kind) for kind in kinds], axis=1)
            if groups is not None:
                text, other = words.texts[hits[[0, 2]]]
                hits = hits[:, (other < text) & (groups[text] != groups[other])]
            if skipped is not None:
                hits = hits[:, ~skipped[hits[:2]].any(axis=0)]
            found.append(_passages(words, hits))
    return Passages.join(found)
