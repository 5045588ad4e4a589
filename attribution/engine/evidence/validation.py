"""What a set of trials shows: a calibration, its errors on held-out trials, and its bounds."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from attribution.engine.evidence.calibration import LN10, Calibration, Logistic
from attribution.engine.evidence.ensemble import System
from attribution.engine.evidence.metrics import BoundedCost, Ratios, cllr, elub
from attribution.engine.evidence.trials import Trials
from attribution.engine.scorers import Scores
from attribution.engine.thresholds import BARE_SUPPORT, FEWEST_UNITS, LEAST_BOUND, SURFACE_ALLOWANCE

CONSENSUS = (
    "Morrison, G. S. and others (2021). Consensus on validation of forensic voice comparison. "
    "Science and Justice, 61(3)."
)
INTERVAL = 0.9
_RESAMPLINGS = 100

Bounds = tuple[float, float]  # of a log10 ratio


class Conditions(Struct, frozen=True, order=True):
    """What a validation speaks for."""

    disputed: int  # words
    known: int = 0  # words, where the known texts are cut to a length
    between: tuple[str, ...] = ()  # a candidate and the named rival


class Limits(NamedTuple):
    """How many independent writers or documents can vouch for a ratio each way."""

    against: int
    in_favour: int

    def narrowed(self, bounds: Bounds) -> Bounds:
        lower, upper = np.log10(np.maximum(self, 1)).tolist()
        return max(bounds[0], -lower), min(bounds[1], upper)


def weaker(full: Ratios, bare: Ratios) -> Ratios:
    """Draw log10 ratios towards 0 where the bare words fall too far short of them."""
    way = np.sign(full)
    own = np.where(way * bare >= np.log10(BARE_SUPPORT), way * bare, np.minimum(way * bare, 0))
    return np.asarray(way * np.clip(own + SURFACE_ALLOWANCE, 0, np.abs(full)))


class Validation:
    def __init__(
        self,
        conditions: Conditions,
        trials: Trials,
        calibrate: Callable[[Trials], Calibration],
        system: System,
    ) -> None:
        self.conditions = conditions
        self.trials, self._calibrate, self._system = trials, calibrate, system
        self._fused, self._bare = system.rows(system.fused), system.rows(system.bare)
        self.calibration = calibrate(trials.by(self._fused))
        self._bare_calibration = calibrate(trials.by(self._bare))
        held_out = weaker(self._cross_validated(self._fused), self._cross_validated(self._bare))
        self.same, self.different = held_out.T[trials.same.T], held_out[~trials.same]
        units = trials.count(trials.unit, same=True), trials.count(trials.unit, same=False)
        self.bounds = elub(self.same, self.different, units)
        self.cllr = cache(self._cllr)

    def _cross_validated(self, scorers: list[int]) -> Ratios:
        """Return each fold's ratios, by a calibration that never saw that fold."""
        trials = self.trials.by(scorers)
        ratios = np.zeros(trials.same.shape)
        for fold in np.unique(trials.fold):
            inside = trials.fold == fold
            rest = trials.take(~inside)
            if rest.same.any() and not rest.same.all():
                ratios[:, inside] = self._calibrate(rest).ratios(trials.scores[..., inside])
        return ratios

    @cached_property
    def _subjects(self) -> NDArray[np.float64]:
        return self.trials.subject[self.trials.own >= 0]

    @cached_property
    def _costs(self) -> list[BoundedCost]:
        """Of different-author trials, same-author ones, and the third furthest in subject."""
        furthest = np.argsort(self._subjects, kind="stable")[
            : max(FEWEST_UNITS, len(self.same) // 3)
        ]
        return list(map(BoundedCost, (-self.different, self.same, self.same[furthest])))

    def _cllr(self, bounds: Bounds, furthest: bool = False) -> float:
        lower, upper = bounds
        return (self._costs[0](-upper, -lower) + self._costs[1 + furthest](lower, upper)) / 2

    @cached_property
    def _usual_subject(self) -> float:
        return float(np.median(self._subjects))

    def further_in_subject(self, shared: float) -> bool:
        """Whether known texts with this share of a text's subject words have fewer than usual."""
        return shared < self._usual_subject

    def expected_cllr(self, bounds: Bounds, further_in_subject: bool) -> float:
        """Return the cost on all the trials, or on those like the text if that is greater."""
        return max(self.cllr(bounds), self.cllr(bounds, further_in_subject))

    def informative(self, bounds: Bounds) -> bool:
        """Whether ratios within these bounds beat silence, and have any room at all."""
        return self.cllr(bounds) < 1 and 10 ** max(map(abs, bounds)) >= LEAST_BOUND

    def full(self, scores: Scores) -> Ratios:
        """Scorers by authors by texts -> authors by texts, from the fused scorers alone."""
        return self.calibration.ratios(scores[self._fused])

    def bare(self, scores: Scores) -> Ratios:
        return self._bare_calibration.ratios(scores[self._bare])

    @cached_property
    def each_cllr(self) -> list[float]:
        """The Cllr of each scorer when it is calibrated alone, before bounds."""
        same = self.trials.same
        alone = (self._cross_validated([row]) for row in range(len(self.trials.scores)))
        return [cllr(ratios[same], ratios[~same]) for ratios in alone]

    @cached_property
    def _each_calibration(self) -> list[Calibration]:
        return [self._calibrate(self.trials.by([row])) for row in range(len(self.trials.scores))]

    def each(self, scores: Scores, author: int) -> list[float]:
        """Return one author's log10 ratio for one text, by each scorer alone."""
        alone = enumerate(self._each_calibration)
        return [float(one.ratios(scores[[row]])[author, 0]) for row, one in alone]

    def interval(self, log10_lr: float) -> tuple[float, float]:
        """Return how far the ratio moves when the calibration's units are drawn again."""
        slopes, intercepts = self._resampled
        tail = round(_RESAMPLINGS * (1 - INTERVAL) / 2)
        moved = slopes * log10_lr + intercepts
        moved.sort()
        return min(moved.item(tail - 1), log10_lr), max(moved.item(-tail), log10_lr)

    @cached_property
    def _resampled(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        random = np.random.default_rng(self._system.options.seed)
        natural = self.full(self.trials.scores) * LN10
        units, unit = np.unique(self.calibration.independent(self.trials), return_inverse=True)
        draws = random.multinomial(len(units), np.full(len(units), 1 / len(units)), _RESAMPLINGS)
        fits = Logistic.refits(natural, self.trials, draws[:, unit])
        return np.array([f.weights[0] for f in fits]), np.array([f.intercept for f in fits]) / LN10
