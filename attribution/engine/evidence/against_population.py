"""Ratios for "this candidate wrote it" against "someone else did, listed or not"."""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from attribution.engine.evidence.calibration import AgainstPopulation
from attribution.engine.evidence.estimates import Estimate, Evaluation
from attribution.engine.evidence.fit import FitTest, PopulationFit, untestable
from attribution.engine.evidence.population import Sizes
from attribution.engine.evidence.preconditions import Preconditions
from attribution.engine.evidence.validation import Conditions, Validation, weaker
from attribution.engine.evidence.validator import EXPLAINED, Validator
from attribution.engine.material import Sample, TextSet
from attribution.engine.preparation.pieces import split, spread
from attribution.engine.scorers import Author, Scores

_MOST_PARTS = 8  # of a candidate who has more text than the validation can match


class _Models:
    """The candidates' models, each made from as much text as a validation's known texts have."""

    def __init__(
        self, pre: Preconditions, validator: Validator, wanted: Iterable[tuple[int, int]]
    ) -> None:
        """`wanted` holds a candidate and a number of known words for each model."""
        everyone = pre.population.everyone
        parts: list[tuple[int, Author]] = []
        self._rows: dict[tuple[int, int], range] = {}
        for candidate, words in sorted(wanted):
            known = Sample.join(everyone.writers[candidate] or pre.case.candidates[candidate].units)
            found = spread(split(known, words), _MOST_PARTS)
            self._rows[candidate, words] = range(len(parts), len(parts) + len(found))
            parts += [(candidate, [part]) for part in found]
        self._cohort = cohort = everyone.cohort(parts)
        self._ensemble = ensemble = validator.ensemble(cohort.known, cohort.background)
        self.explain = lru_cache(EXPLAINED)(
            lambda text: cohort.normalised(ensemble.explain(text), of_one_text=True)
        )

    def score(self, texts: Sequence[Sample]) -> Scores:
        return self._cohort.normalised(self._ensemble.score(texts))

    def own(self, scores: Scores, candidates: Sequence[int], sizes: Sizes) -> Scores:
        """Return each candidate's scores: the mean over the parts of their known writing."""
        rows = [self._rows[candidate, sizes.known] for candidate in candidates]
        counts = np.array([len(own) for own in rows])
        theirs = scores[:, [row for own in rows for row in own]]
        return np.asarray(np.add.reduceat(theirs, counts.cumsum() - counts, 1) / counts[:, None])


class _Evaluator:
    def __init__(self, pre: Preconditions, validator: Validator) -> None:
        self._pre, self._explains = pre, validator.system.explains
        self._sizes = {
            text: [pre.sizes(text, candidate) for candidate in range(len(pre.names))]
            for text in pre.case.disputed
        }
        models = {model for own in self._sizes.values() for model in enumerate(own)}
        trials = validator.trials(pre.population.validating, sorted({sizes for _, sizes in models}))
        self.validations = {
            sizes: Validation(
                Conditions(sizes.disputed, sizes.known), found, AgainstPopulation, validator.system
            )
            for sizes, found in trials.items()
        }
        self._models = _Models(pre, validator, {(n, sizes.known) for n, sizes in models})
        lengths = ((text, sizes.disputed) for text, own in self._sizes.items() for sizes in own)
        self._scores = validator.scores(self._models.score, lengths)
        self._fit = cache(PopulationFit)

    def evaluate(self, disputed: TextSet) -> Evaluation:
        sizes = self._sizes[disputed]
        found = ChainMap(*(self._estimates(disputed, one) for one in set(sizes)))
        estimates = [found[candidate] for candidate in range(len(sizes))]
        length = min(one.disputed for one in sizes)
        fit = self._test_fit(estimates)
        self._allow_for_listed_rivals(estimates)
        return Evaluation(disputed, length, estimates, fit)

    def _allow_for_listed_rivals(self, estimates: list[Estimate]) -> None:
        """Someone else may be another candidate, so a text that suits two favours neither much."""
        writers = len(self._pre.population.everyone.writers) - 1
        ratios = 10 ** np.minimum([estimate.checked for estimate in estimates], np.log10(writers))
        # The mean ratio of all the others, in which a reference author counts as 1.
        others = (ratios.sum() - ratios + writers - (len(ratios) - 1)) / writers
        for estimate, ratio, mean in zip(estimates, ratios, others, strict=True):
            if mean > 1:
                estimate.rivalled = max(0.0, float(np.log10(ratio / mean)))

    def _estimates(self, disputed: TextSet, sizes: Sizes) -> dict[int, Estimate]:
        """Return those of the candidates whose comparison is at these sizes."""
        validation, withheld = self.validations[sizes], self._pre.withheld(disputed)
        candidates = [n for n, own in enumerate(self._sizes[disputed]) if own == sizes]
        scores = self._models.own(self._scores[disputed, sizes.disputed], candidates, sizes)
        full = validation.full(scores)[:, 0]
        checked = weaker(full, validation.bare(scores)[:, 0]).tolist()
        return {
            candidate: Estimate(
                ratio,
                withheld[candidate],
                validation,
                checked[row],
                each=partial(validation.each, scores, row),
                explain=partial(self._explain, candidate, sizes) if self._explains else None,
            )
            for row, (candidate, ratio) in enumerate(zip(candidates, full.tolist(), strict=True))
        }

    def _test_fit(self, estimates: list[Estimate]) -> FitTest:
        best = max(estimates, key=lambda estimate: estimate.full)
        if best.withheld or best.validation is None:
            return untestable("first withheld")
        found = self._fit(best.validation, len(estimates)).test(best.checked)
        if found.fit == "poor" and sum(bool(e.withheld) for e in estimates) > len(estimates) / 10:
            return untestable("some withheld")
        return found

    def _explain(self, candidate: int, sizes: Sizes, piece: Sample) -> NDArray[np.float64]:
        shares = self._models.explain(piece)
        # Each token takes an equal part of the intercept, so that together they make the ratio.
        tokens = len(piece.positions)
        ratios = self.validations[sizes].full(self._models.own(shares, [candidate], sizes) * tokens)
        return np.asarray(ratios[0] / tokens)


def evaluate(pre: Preconditions, validator: Validator) -> list[Evaluation]:
    return list(map(_Evaluator(pre, validator).evaluate, pre.case.disputed))
