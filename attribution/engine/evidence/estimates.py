"""What the validated system makes of one disputed text, whichever the alternative."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from attribution.engine.evidence.fit import FitTest
from attribution.engine.evidence.reasons import Reason
from attribution.engine.evidence.validation import Bounds, Validation
from attribution.engine.material import Sample, TextSet

Explain = Callable[[Sample], NDArray[np.float64]]


@dataclass(slots=True, eq=False)
class Estimate:
    """One candidate's log10 ratio, before it is bounded and rounded."""

    full: float  # by the fused scorers. It orders the ranking, even where it is withheld
    withheld: Reason | None
    validation: Validation | None = None
    checked: float = 0  # once it is held to what the bare words show
    bounds: Bounds = (0, 0)
    rivalled: float = math.inf  # the most that the other candidates' scores leave room for
    each: Callable[[], list[float]] | None = None  # by each scorer alone
    # What each token of a piece of the text adds to `full`, if the scorers can tell.
    explain: Explain | None = None

    def bounded(self, log10_lr: float) -> float:
        return min(max(log10_lr, self.bounds[0]), self.bounds[1], self.rivalled)


@dataclass(frozen=True, eq=False)
class Evaluation:
    disputed: TextSet
    length: int  # of the pieces in which it was scored
    estimates: list[Estimate]  # in the order of the case's candidates
    fit: FitTest

    @property
    def ranking(self) -> list[int]:
        return sorted(range(len(self.estimates)), key=lambda n: -self.estimates[n].full)
