"""LambdaG: how much better a candidate's grammar model predicts a text than the population's.

Nini, Halvani, Graner, Gherardi and Ishihara, arXiv 2403.08462.
"""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from attribution.engine.material import Sample
from attribution.engine.preparation.ngrams import View, spans
from attribution.engine.preparation.pieces import nearest_length
from attribution.engine.scorers import Author, Offer, Options, Scores
from attribution.engine.scorers.kneser_ney import END, Integers, KneserNey
from attribution.engine.scorers.viewing import views_for

# The mean of a few large reference models is as steady as that of many small ones.
_REFERENCE_SYMBOLS = 150_000
_FEWEST_REFERENCES = 3
_SYMBOLS_AT_ONCE = 700_000  # of the models that are fitted together, which bounds the memory


def reference_samples(
    pool: Integers, symbols: int, number: int, random: np.random.Generator
) -> list[Integers]:
    """Return draws of whole sentences, each without replacement and about `symbols` long."""
    ends = np.flatnonzero(pool == END) + 1
    lengths = np.diff(ends, prepend=0)
    wanted = int(np.clip(round(symbols / lengths.mean()), 1, len(ends)))
    drawn = (random.choice(len(ends), wanted, replace=False) for _ in range(number))
    return [pool[spans((ends - lengths)[chosen], lengths[chosen])] for chosen in drawn]


class GrammarModels:
    """LambdaG on sentences that are already masked, as runs of symbols closed by END."""

    def __init__(
        self, known: Sequence[Integers], pool: Integers, *, order: int, references: int, seed: int
    ) -> None:
        # Candidates with about as much text share their reference models.
        sizes = [nearest_length(len(symbols)) for symbols in known]
        corpora = list(known)
        shared: dict[int, slice] = {}
        for size in sorted(set(sizes)):
            number = min(references, max(_FEWEST_REFERENCES, _REFERENCE_SYMBOLS // size))
            shared[size] = slice(len(corpora), len(corpora) + number)
            corpora += reference_samples(pool, size, number, np.random.default_rng([seed, size]))
        batch_of = np.cumsum(list(map(len, corpora))) // _SYMBOLS_AT_ONCE
        runs = groupby(zip(batch_of, corpora, strict=True), key=lambda pair: pair[0])
        self._models = [KneserNey([corpus for _, corpus in run], order) for _, run in runs]
        self._shared, self._sizes = shared, sizes

    def lambdas(self, symbols: Integers, parts: Integers) -> Scores:
        """Return candidates by parts, as base-10 logarithms."""
        found = np.vstack([some.log10_likelihoods(symbols, parts).T for some in self._models])
        usual = {size: found[rows].mean(axis=0) for size, rows in self._shared.items()}
        return np.subtract(found[: len(self._sizes)], [usual[size] for size in self._sizes])


class LambdaG:
    """Scores are LambdaG for each token, so that texts of unequal length can be compared."""

    def __init__(self, view: str, order: int, references: int, options: Options) -> None:
        self._view_name, self._order, self._references = view, order, references
        self._options = options

    def fit(self, known: Sequence[Author], reference: Sequence[Author]) -> None:
        self._view: View = getattr(views_for(self._options, known), self._view_name)
        pool = Sample.join([document for author in reference or known for document in author])
        self._models = GrammarModels(
            [self._symbols(Sample.join(author)) for author in known],
            self._symbols(pool),
            order=self._order,
            references=self._references,
            seed=self._options.seed,
        )

    def _symbols(self, sample: Sample) -> Integers:
        symbols = self._view.types[sample.positions].astype(np.int64) + END + 1
        return np.insert(symbols, np.flatnonzero(_closes(sample)) + 1, END)

    def score(self, texts: Sequence[Sample]) -> Scores:
        symbols = [self._symbols(text) for text in texts]
        lengths = np.array([len(text) for text in symbols])
        parts = np.repeat(np.arange(len(texts)), lengths)
        return np.asarray(self._models.lambdas(np.concatenate(symbols), parts) / lengths)

    def explain(self, text: Sample) -> Scores:
        symbols = self._symbols(text)
        # The end of a sentence is credited to its last token.
        return self._models.lambdas(symbols, np.cumsum(symbols != END) - 1) / len(symbols)


def _closes(sample: Sample) -> NDArray[np.bool_]:
    """Return which tokens end a sentence, or the part of one that the sample holds."""
    positions = sample.positions
    return np.append(sample.tokens.sentence_starts[positions[1:]] | (np.diff(positions) != 1), True)


SCORERS = {
    "lambdag": Offer("LambdaG", partial(LambdaG, "grammar", 10, 30)),
    "lambdag_typed": Offer("LambdaG of order 3, as typed", partial(LambdaG, "spaced", 3, 10)),
}
