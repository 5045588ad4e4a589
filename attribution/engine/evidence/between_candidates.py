"""Ratios for "this candidate wrote it" against a named rival, or against the other candidates."""

from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from attribution.engine.evidence.calibration import BetweenCandidates
from attribution.engine.evidence.estimates import Estimate, Evaluation, Explain
from attribution.engine.evidence.fit import CandidatesFit, FitTest, untestable
from attribution.engine.evidence.preconditions import Preconditions
from attribution.engine.evidence.reasons import reason
from attribution.engine.evidence.typicality import NearestCandidate
from attribution.engine.evidence.validation import Conditions, Validation, weaker
from attribution.engine.evidence.validator import EXPLAINED, Validator
from attribution.engine.material import Sample, TextSet
from attribution.engine.scorers import TINY, Scores


class _Evaluator:
    def __init__(self, pre: Preconditions, validator: Validator) -> None:
        self._pre, self._design, self._system = pre, pre.closed_set, validator.system
        design = self._design
        self._lengths = {
            text: design.length_for(pre.length(text)) if design.can_validate else None
            for text in pre.case.disputed
        }
        wanted = sorted(set(filter(None, self._lengths.values())))
        self._trials = validator.trials(design, wanted)
        ensemble = validator.ensemble(design.known(), ())
        self._scores = validator.scores(ensemble.score, self._lengths.items())
        self._explains = self._system.explains
        self._shares = lru_cache(EXPLAINED)(ensemble.explain)
        self._validation = cache(self._validate)
        self._fit = cache(self._prepare_fit)

    def _validate(self, length: int, pair: tuple[int, ...] = ()) -> Validation:
        trials = self._trials[length]
        if pair:
            theirs = trials.take(np.isin(trials.writer, pair))
            own = (theirs.writer == pair[1]).astype(np.intp)
            trials = replace(theirs, scores=theirs.scores[:, list(pair)], own=own)
        conditions = Conditions(length, between=tuple(self._pre.names[n] for n in pair))
        return Validation(conditions, trials, BetweenCandidates, self._system)

    def _prepare_fit(self, length: int) -> CandidatesFit:
        nearest = NearestCandidate(self._pre.case, self._design.held_out(length), length)
        return CandidatesFit(self._validation(length), nearest)

    def evaluate(self, disputed: TextSet) -> Evaluation:
        length = self._lengths[disputed]
        scores = self._scores[disputed, length]
        if length is None:
            return self._rank_only(disputed, scores)
        if self._pre.alternative == "rival":
            estimates = self._against_rival(disputed, scores, length)
        else:
            estimates = self._against_all(scores, length)
        fit = self._test_fit(disputed, scores, length)
        # Where nobody stands out, an outsider may have written it, but that is no reason to keep
        # back a ratio against someone. With two in question, such a ratio accuses the other.
        only_in_favour = not fit.far and len(self._pre.rivals) > 2
        for estimate, withheld in zip(estimates, self._pre.withheld(disputed), strict=True):
            poor = fit.fit == "poor" and (estimate.full > 0 or not only_in_favour)
            estimate.withheld = withheld or (reason("poor fit") if poor else None)
        return Evaluation(disputed, length, estimates, fit)

    def _test_fit(self, disputed: TextSet, scores: Scores, length: int) -> FitTest:
        # It is between the candidates, even where it stands in for a population that is lacking.
        listed = Preconditions.of(self._pre.case, self._pre.plan, "candidates")
        withheld = all(self._pre.withheld(disputed)) and all(listed.withheld(disputed))
        validation = self._validation(length)
        if withheld or not validation.informative(validation.bounds):
            return untestable("no validation")
        return self._fit(length).test(self._pre.case.scored_text(disputed), scores)

    def _rank_only(self, disputed: TextSet, scores: Scores) -> Evaluation:
        """With no validation to weigh the scorers, each counts alike."""
        scores = scores[: len(self._system.fused), :, 0]
        centred = scores - scores.mean(axis=1, keepdims=True)
        fused = (centred / (centred.std(axis=1, keepdims=True) + TINY)).mean(axis=0)
        estimates = list(map(Estimate, fused.tolist(), self._pre.withheld(disputed)))
        return Evaluation(disputed, disputed.whole.words, estimates, untestable("no validation"))

    def _against_all(self, scores: Scores, length: int) -> list[Estimate]:
        validation = self._validation(length)
        full = validation.full(scores)[:, 0]
        checked = weaker(full, validation.bare(scores)[:, 0]).tolist()
        first, second = np.argsort(full, kind="stable")[:-3:-1].tolist()
        return [
            Estimate(
                ratio,
                None,
                validation,
                checked[number],
                each=partial(validation.each, scores, number),
                explain=self._explainer(validation, number, second if number == first else first),
            )
            for number, ratio in enumerate(full.tolist())
        ]

    def _against_rival(self, disputed: TextSet, scores: Scores, length: int) -> list[Estimate]:
        [rival] = self._pre.rivals
        overall = self._validation(length).full(scores)[:, 0].tolist()
        estimates = []
        for number, withheld in enumerate(self._pre.withheld(disputed)):
            if withheld:
                estimates.append(Estimate(overall[number] - overall[rival], withheld))
                continue
            validation = self._validation(length, (number, rival))
            theirs = scores[:, [number, rival]]
            full = validation.full(theirs)[0]
            estimates.append(
                Estimate(
                    full.item(),
                    None,
                    validation,
                    weaker(full, validation.bare(theirs)[0]).item(),
                    each=partial(validation.each, theirs, 0),
                    explain=self._explainer(validation, number, rival),
                )
            )
        return estimates

    def _explainer(self, validation: Validation, candidate: int, other: int) -> Explain | None:
        return partial(self._explain, validation, candidate, other) if self._explains else None

    def _explain(
        self, validation: Validation, candidate: int, other: int, piece: Sample
    ) -> NDArray[np.float64]:
        shares = self._shares(piece)
        # Between two candidates, the ratio is a sum over tokens. Any intercept favours neither.
        ratios = validation.full(shares[:, [candidate, other]])
        return np.asarray((ratios[0] - ratios[1]) / 2)


def evaluate(pre: Preconditions, validator: Validator) -> list[Evaluation]:
    return list(map(_Evaluator(pre, validator).evaluate, pre.case.disputed))
