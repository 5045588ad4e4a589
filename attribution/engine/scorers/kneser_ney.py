"""Many interpolated Kneser-Ney models, fitted and applied together.

In back-off form a model's log probability is a sum of one weight for each context and each n-gram
that it has seen. A set of models is then a sparse matrix, and scoring is a product.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attribution.engine.scorers.weights import Weights

Integers = NDArray[np.int64]

END = 0  # the symbol that closes every sentence; the others are positive
_START = 0  # the context of a sentence's first symbol, at every order
_BITS = 32  # a key is two numbers side by side


@dataclass(frozen=True)
class _Order:
    keys: Integers  # context and symbol of each n-gram, sorted; its id is its place here
    context_weights: Weights  # contexts by models
    gram_weights: Weights  # n-grams by models


class _Level(NamedTuple):
    """The n-grams of one order that each model has seen."""

    grams: Integers
    models: Integers
    counts: Integers
    suffixes: Integers  # for each n-gram of the order above, where its suffix is among these


class KneserNey:
    """One model for each corpus. A corpus is a run of sentences, each closed by END."""

    def __init__(self, corpora: Sequence[Integers], order: int, discount: float = 0.75) -> None:
        self._models = len(corpora)
        keys, levels = _count(corpora, order)
        model = levels[-1].models
        vocabulary = np.bincount(model, minlength=self._models) + 1  # and the unknown symbol
        self._floor = -np.log10(vocabulary)
        self._orders = []
        backed_off = 1 / vocabulary[model]
        for n in range(order):
            own, model, counts, higher = levels.pop()
            # Ids are in the order of their contexts, so a model's n-grams are grouped by context.
            contexts = keys[n][own] >> _BITS
            opens = np.diff(model << _BITS | contexts, prepend=-1) != 0
            context = np.cumsum(opens) - 1
            total = np.bincount(context, counts)
            spare = discount * np.bincount(context) / total
            unseen = spare[context] * backed_off
            probability = (counts - discount) / total[context] + unseen
            height = len(keys[n - 1]) + 1 if n else 1
            self._orders.append(
                _Order(
                    keys[n],
                    self._matrix(spare, contexts[opens], model[opens], height),
                    self._matrix(probability / unseen, own, model, len(keys[n])),
                )
            )
            backed_off = probability[higher]

    def _matrix(
        self, factors: NDArray[np.float64], rows: Integers, models: Integers, height: int
    ) -> Weights:
        from scipy.sparse import csc_array

        edges = np.searchsorted(models, np.arange(self._models + 1)).astype(np.int32)
        matrix = csc_array(
            (np.log10(factors), rows.astype(np.int32), edges), (height, self._models)
        )
        return Weights(matrix.tocsr())

    def log10_likelihoods(self, symbols: Integers, parts: Integers) -> NDArray[np.float64]:
        """Return parts by models. `parts` numbers each symbol's part, in rising order from 0."""
        size = int(parts[-1]) + 1
        total = np.outer(np.bincount(parts), self._floor)
        opening = _openings(symbols)
        at = np.arange(len(symbols))
        contexts = np.full(len(symbols), _START)
        for order in self._orders:
            total += _summed(order.context_weights, contexts, parts[at], size)
            keys = contexts << _BITS | symbols[at]
            # Keys are found much faster in order, and each only once.
            distinct, places = _distinct(contexts, symbols[at])
            grams = np.minimum(np.searchsorted(order.keys, distinct), len(order.keys) - 1)[places]
            seen = order.keys[grams] == keys
            total += _summed(order.gram_weights, grams[seen], parts[at[seen]], size)
            # Only a seen n-gram can be the context of a longer one.
            following = np.full(len(symbols) + 1, -1)
            following[at[seen] + 1] = grams[seen] + 1
            following = np.where(opening, _START, following[:-1])
            at = np.flatnonzero(following >= 0)
            contexts = following[at]
        return total


def _count(corpora: Sequence[Integers], order: int) -> tuple[list[Integers], list[_Level]]:
    """Return each order's keys, and the levels from the top order down.

    The top order counts occurrences; each lower one counts the n-grams that end in it.
    """
    symbols = np.concatenate(corpora)
    model = np.repeat(np.arange(len(corpora)), [len(corpus) for corpus in corpora])
    keys, suffixes, grams = _number_ngrams(symbols, order)
    levels = []
    for n in reversed(range(order)):
        pairs, lower = _distinct(model, grams)
        model, own = pairs >> _BITS, pairs & (2**_BITS - 1)
        levels.append(_Level(own, model, np.bincount(lower), lower))
        grams = suffixes[n][own]
    return keys, levels


def _distinct(major: Integers, minor: Integers) -> tuple[Integers, Integers]:
    """Return the distinct pairs' keys in order, and the place of each given pair among them."""
    bits = int(minor.max(initial=0)).bit_length()
    pairs = major << bits | minor
    most, spare = int(pairs.max(initial=0)), len(pairs).bit_length()
    if most < 8 * len(pairs):  # a table of all that could occur is then quicker than sorting
        seen = np.zeros(most + 1, np.bool_)
        seen[pairs] = True
        found = np.flatnonzero(seen)
        table = np.empty(most + 1, np.int64)
        table[found] = np.arange(len(found))
        places = table.take(pairs)
    elif most.bit_length() + spare < 64:
        # Sorting values that carry their own index is several times quicker than `argsort`.
        packed = np.sort(pairs << spare | np.arange(len(pairs)))
        ordered = packed >> spare
        opens = np.flatnonzero(np.diff(ordered, prepend=-1) != 0)
        found, places = ordered.take(opens), np.empty_like(pairs)
        runs = np.diff(opens, append=len(pairs))
        places[packed & (2**spare - 1)] = np.repeat(np.arange(len(found)), runs)
    else:
        found, places = np.unique(pairs, return_inverse=True)
    return found >> bits << _BITS | found & (2**bits - 1), places


def _openings(symbols: Integers) -> NDArray[np.bool_]:
    return np.concatenate([[True], symbols[:-1] == END])


def _number_ngrams(
    symbols: Integers, order: int
) -> tuple[list[Integers], list[Integers], Integers]:
    """Return each order's keys and suffixes' ids, and the longest n-gram ending at each symbol."""
    opening = _openings(symbols)
    contexts = np.full(len(symbols), _START)
    shorter = np.zeros(len(symbols), np.int64)
    keys, suffixes = [], []
    for _ in range(order):
        found, grams = _distinct(contexts, symbols)
        suffix = np.empty(len(found), np.int64)
        suffix[grams] = shorter
        keys.append(found)
        suffixes.append(suffix)
        contexts = np.where(opening, _START, np.roll(grams, 1) + 1)
        shorter = grams
    return keys, suffixes, shorter


def _summed(weights: Weights, rows: Integers, parts: Integers, size: int) -> NDArray[np.float64]:
    from scipy.sparse import csr_array

    edges = np.searchsorted(parts, np.arange(size + 1))
    places = rows.astype(np.int32), edges.astype(np.int32)
    return weights.summed(csr_array((np.ones(len(rows)), *places), (size, weights.ngrams)))
