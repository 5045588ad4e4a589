"""Validation trials: texts of known authorship, scored as if they were disputed."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from attribution.engine.scorers import Scores

Numbers = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Trials:
    """Each text is compared with one author or more. The last axis of every array is the texts."""

    scores: Scores  # scorers by authors compared by texts
    own: Numbers  # which of the authors compared wrote it, or -1 for none of them
    writer: Numbers
    unit: Numbers  # the independent unit that it came from
    fold: Numbers  # the texts of one fold are calibrated by the others
    subject: Scores  # the share of its subject words that its own author's known texts have

    def __post_init__(self) -> None:
        # Sums round by memory order, which must be the same for stored trials as for new ones.
        object.__setattr__(self, "scores", np.ascontiguousarray(self.scores))

    @classmethod
    def join(cls, parts: Sequence["Trials"]) -> "Trials":
        whole = cls(*(np.concatenate([getattr(p, f.name) for p in parts], -1) for f in fields(cls)))
        # A unit is first known by its place in the case, which stored trials must not show.
        return replace(whole, unit=np.unique(whole.unit, return_inverse=True)[1])

    def take(self, texts: NDArray[np.bool_] | Numbers) -> "Trials":
        return Trials(*(getattr(self, field.name)[..., texts] for field in fields(self)))

    def by(self, scorers: list[int]) -> "Trials":
        return replace(self, scores=self.scores[scorers])

    @property
    def same(self) -> NDArray[np.bool_]:
        """Authors compared by texts: which trials are same-author ones."""
        return np.asarray(np.arange(self.scores.shape[1])[:, None] == self.own)

    def count(self, of: Numbers, same: bool) -> int:
        """Return how many writers or units are behind one kind of trial."""
        return len(np.unique(of[(self.same == same).any(axis=0)]))

    @property
    def weights(self) -> Scores:
        """Authors compared by texts. Each kind of trial sums to 1, with every writer alike."""
        kinds = 2 * self.writer + self.same
        weights = 1 / np.bincount(kinds.ravel())[kinds]
        return np.asarray(weights / np.bincount(kinds.ravel() % 2, weights.ravel())[kinds % 2])
