"""Validation between candidates, in which their own texts take turns at being disputed."""

import math
from collections.abc import Callable, Collection
from functools import cache

import numpy as np

from attribution.engine.evidence.ensemble import Ensemble, System
from attribution.engine.evidence.trials import Trials
from attribution.engine.material import Sample
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.folds import HeldOut, blocks, held_out_texts
from attribution.engine.preparation.pieces import GRID, piece_length, split, spread
from attribution.engine.preparation.subjects import Subjects
from attribution.engine.scorers import Author, Scores
from attribution.engine.thresholds import FEWEST_UNITS, FOLDS, HALF_WORTH_UNITS, UNTESTED_RIVALS

_MOST_TEXTS = 1_500


class ClosedSetDesign:
    def __init__(self, case: PreparedCase) -> None:
        self._case = case
        # A candidate with nothing of their own keeps a place in the ranking, but gets no ratio.
        self.writers = [case.scored_units(one) or [one.whole] for one in case.candidates]
        self._blocks = list(map(blocks, self.writers))
        self._testable = [len(units) >= FEWEST_UNITS for units in self.writers]
        self.can_validate = sum(self._testable) >= 2
        self._pieces = cache(self._pieces_of)
        self.independent = cache(self._independent)
        self.length_for = cache(self._length_for)
        self._held_out = cache(self._held_out_at)

    def _pieces_of(self, candidate: int, block: int) -> list[Sample]:
        return split(Sample.join(self._blocks[candidate][block]), piece_length(self.writers))

    def _fold(self, candidate: int, block: int) -> int:
        return (candidate + block) % FOLDS if self._testable[candidate] else -1

    def known(self, without: int | None = None) -> list[Author]:
        """Return the candidates' known writing, less one fold of it."""
        return [
            [
                piece
                for block in range(len(own))
                if self._fold(candidate, block) != without
                for piece in self._pieces(candidate, block)
            ]
            for candidate, own in enumerate(self._blocks)
        ]

    def _held_out_at(self, length: int) -> list[list[tuple[HeldOut, int]]]:
        """Return each candidate's texts of that length, each with its fold."""
        return [
            spread(
                [
                    (held, self._fold(candidate, block))
                    for block, units in enumerate(own if self._testable[candidate] else ())
                    for held in held_out_texts(candidate, units, length)
                ],
                max(10, _MOST_TEXTS // len(self._blocks)),
            )
            for candidate, own in enumerate(self._blocks)
        ]

    def held_out(self, length: int) -> list[HeldOut]:
        """Return the texts of that length, in the order of their trials."""
        texts = [pair for own in self._held_out(length) for pair in own]
        return [held for held, _ in sorted(texts, key=lambda pair: pair[1])]

    def _independent(self, length: int) -> list[int]:
        """Return how many independent held-out texts each candidate has at that length."""
        return [len({held.unit for held, _ in own}) for own in self._held_out(length)]

    def _length_for(self, disputed: int) -> int | None:
        """Return the length, up to this one, that best trades nearness against number of texts.

        Nearly all the candidates must be able to supply it.
        """
        enough = max(2, math.ceil((1 - UNTESTED_RIVALS) * sum(self._testable)))
        best, most = None, 0.0
        for length in reversed([length for length in GRID if length <= disputed]):
            if math.sqrt(length) <= most:
                break
            texts = self.independent(length)
            worth = math.sqrt(length) * sum(texts) / (sum(texts) + HALF_WORTH_UNITS)
            if sum(number >= FEWEST_UNITS for number in texts) >= enough and worth > most:
                best, most = length, worth
        return best

    def trials(
        self, system: System, wanted: Collection[int], progress: Callable[[float], None]
    ) -> dict[int, Trials]:
        """Return the trials at each length. None depends on which others are wanted."""
        parts: dict[int, list[Trials]] = {length: [] for length in wanted}
        for fold in range(FOLDS):
            progress(fold / FOLDS)
            by_length = {
                length: [held for own in self._held_out(length) for held, its in own if its == fold]
                for length in wanted
            }
            samples = [held.text for texts in by_length.values() for held in texts]
            if not samples:
                continue
            known = self.known(without=fold)
            scores = Ensemble(system, known, ()).score(samples)
            subjects = Subjects(self._case, known)
            for length, texts in by_length.items():
                own, scores = np.split(scores, [len(texts)], axis=2)
                if texts:
                    parts[length].append(_trials(own, texts, fold, subjects))
        return {length: Trials.join(found) for length, found in parts.items()}


def _trials(scores: Scores, texts: list[HeldOut], fold: int, subjects: Subjects) -> Trials:
    own, units = np.array([(held.writer, held.unit) for held in texts]).T
    shared = np.array([subjects.shared(held.text)[held.writer] for held in texts])
    return Trials(scores, own, own, units, np.full_like(own, fold), shared)
