"""The steps that every alternative takes: making trials or recalling them, and scoring texts."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

import numpy as np

from attribution.engine import scorers
from attribution.engine.evidence.ensemble import Ensemble, System
from attribution.engine.evidence.stored import StoredFits, StoredTrials
from attribution.engine.evidence.trials import Trials
from attribution.engine.material import Sample, TextSet
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.pieces import split
from attribution.engine.scorers import Author, Scores

Progress = Callable[[float], None]
Scoring = Callable[[Sequence[Sample]], Scores]
Length = int | None  # of the pieces in which a text is scored; None scores it whole
_Key = TypeVar("_Key", bound=Hashable)

EXPLAINED = 16  # pieces whose shares are kept, since each candidate asks for the same ones


class Design(Protocol[_Key]):
    @property
    def writers(self) -> Sequence[Author]:
        """All the material that its trials depend on."""

    def trials(
        self, system: System, wanted: Collection[_Key], progress: Progress
    ) -> dict[_Key, Trials]: ...


class Validator:
    def __init__(
        self, case: PreparedCase, system: System, progress: Progress, *, shading: bool = False
    ) -> None:
        self._case, self.system, self._progress = case, system, progress
        self._shading = shading  # whether ratios will be explained
        # A store cannot tell that another package's code has changed.
        plugged_in = any(scorers.available()[name].plug_in for name in system.names)
        self._caches = None if plugged_in else case.caches

    def ensemble(self, known: Sequence[Author], reference: Sequence[Author]) -> Ensemble:
        """Return that of the real comparison, whose fit a rerun can reuse."""
        system = self.system
        if self._caches:
            fits = StoredFits(self._caches, self._case, system)
            system = replace(system, options=replace(system.options, remember=fits.remember))
        return Ensemble(system, known, reference, keep=self._shading)

    def trials(self, design: Design[_Key], wanted: Collection[_Key]) -> dict[_Key, Trials]:
        """Return the trials at each size, making only those that the cache lacks."""
        store = self._caches and StoredTrials(self._caches, self._case, self.system, design.writers)
        found = store.load(wanted) if store else {}
        if missing := [key for key in wanted if key not in found]:
            found |= design.trials(self.system, missing, lambda done: self._progress(0.9 * done))
            if store:
                store.save(found)
        self._progress(0.9)
        return found

    def scores(
        self, score: Scoring, wanted: Iterable[tuple[TextSet, Length]]
    ) -> dict[tuple[TextSet, Length], Scores]:
        """Score texts at the validated length: a longer one gets the mean of its pieces' scores."""
        pieces = {}
        for text, length in dict.fromkeys(wanted):
            sample = self._case.scored_text(text)
            pieces[text, length] = split(sample, length) if length else [sample]
        counts = np.array([len(own) for own in pieces.values()])
        scores = score([piece for own in pieces.values() for piece in own])
        means = np.add.reduceat(scores, np.cumsum(counts) - counts, axis=-1) / counts
        return {key: means[..., [number]] for number, key in enumerate(pieces)}
