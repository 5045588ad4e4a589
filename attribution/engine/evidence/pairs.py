"""Ratios for "one person wrote both texts" against "two people of the population did".

Whole reference authors are held out, a fifth at a time. Their texts are paired with each other as
disputed ones are, by scorers that have learnt nothing of them.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attribution.engine.evidence.calibration import AgainstPopulation
from attribution.engine.evidence.ensemble import System
from attribution.engine.evidence.metrics import Ratios
from attribution.engine.evidence.normalisation import Cohort
from attribution.engine.evidence.trials import Numbers, Trials
from attribution.engine.evidence.validation import Conditions, Validation, weaker
from attribution.engine.evidence.validator import Validator
from attribution.engine.material import Sample
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.folds import HeldOut, halves, held_out_texts
from attribution.engine.preparation.pieces import (
    GRID,
    TOLERANCE,
    even_pieces,
    nearest_length,
    piece_length,
    split,
    spread,
)
from attribution.engine.scorers import Author, Scores
from attribution.engine.thresholds import FEW_WRITERS, FEWEST_TO_MEASURE, FOLDS, SHORTEST_DISPUTED

# These bound the time and memory that a large corpus or many texts take.
_MOST_WRITERS, _MOST_PIECES = 80, 800
_TEXTS_A_HALF, _MOST_TEXTS = 3, 120  # of one length, from one half of each writer's texts
_LONGEST, _PIECES_A_TEXT = 1_024, 3
_MODELS_AT_ONCE = 300


class Lengths(NamedTuple):
    """Of the two texts, in words."""

    shorter: int
    longer: int


class PairEstimates(NamedTuple):
    """Log10 ratios before any bounds. Each array is texts by texts."""

    ratios: Ratios  # held to what the bare words show
    validation: Numbers  # which of the validations speaks for the pair
    validations: list[Validation]


class PairDesign:
    """Nothing here is drawn at random, and no disputed text affects it."""

    def __init__(self, case: PreparedCase) -> None:
        # Texts are in order of date or subject, so a writer's two halves lie apart in that.
        parted = [
            halves(units, [unit.words for unit in units])
            for units in map(case.scored_units, case.reference)
            if len(units) > 1
        ]
        parted.sort(key=lambda both: -min(_smaller(both), _LONGEST))
        self._halves = [both for both in parted if _smaller(both) >= SHORTEST_DISPUTED]
        del self._halves[_MOST_WRITERS:]
        self._supplied = np.array([_smaller(both) for both in self._halves]) * TOLERANCE
        self.writers = [[*first, *second] for first, second in self._halves]
        self.can_validate = len(self.writers) >= FEWEST_TO_MEASURE
        if self.can_validate:
            length, most = piece_length(self.writers), _MOST_PIECES // len(self.writers)
            self._background = [spread(even_pieces(units, length), most) for units in self.writers]

    @classmethod
    def of(cls, case: PreparedCase) -> "PairDesign":
        return case.once(PairDesign, lambda: cls(case))

    def length_for(self, text: Sample) -> int:
        """Return its own length on the grid, or the longest that enough writers can supply."""
        enough = np.clip(len(self.writers) // 2, FEWEST_TO_MEASURE, FEW_WRITERS)
        most = min(nearest_length(text.words), _LONGEST, self._supplied[enough - 1])
        return max(length for length in GRID if length <= most)

    def scores(self, system: System, texts: Sequence[Author], held_out: int = -1) -> Scores:
        """Return scorers by texts by texts. A text in several pieces gets their mean."""
        writers: dict[int, Author] = {
            n: own for n, own in enumerate(self._background) if n % FOLDS != held_out
        }
        pieces = [piece for text in texts for piece in text]
        counts = np.array([len(text) for text in texts])
        owner = np.repeat(np.arange(len(texts)), counts)
        found = np.zeros((len(system.names), len(texts), len(texts)))
        for start in range(0, len(pieces), _MODELS_AT_ONCE):
            batch = slice(start, start + _MODELS_AT_ONCE)
            models = [(-1, [piece]) for piece in pieces[batch]]
            # One scorer at a time, since each holds a long vector for every model.
            for total, name in zip(found, system.names, strict=True):
                alone = System((name,), (), (), system.options)
                (scores,) = Cohort(writers, models, scaled=True).scores(alone, pieces)
                by_text = np.add.reduceat(scores, np.cumsum(counts) - counts, axis=1)
                np.add.at(total, owner[batch], by_text)
        return np.asarray((found + found.swapaxes(1, 2)) / (2 * np.outer(counts, counts)))

    def trials(
        self, system: System, wanted: Collection[Lengths], progress: Callable[[float], None]
    ) -> dict[Lengths, Trials]:
        """Return the trials at each pair of lengths. None depends on which others are wanted."""
        parts: dict[Lengths, list[Trials]] = {lengths: [] for lengths in wanted}
        most = min(_TEXTS_A_HALF, _MOST_TEXTS // len(self.writers))
        for fold in range(FOLDS):
            progress(fold / FOLDS)
            found = [
                (held, half, length)
                for length in sorted({length for lengths in wanted for length in lengths})
                for writer in range(fold, len(self.writers), FOLDS)
                for half, units in enumerate(self._halves[writer])
                for held in spread(held_out_texts(writer, units, length), most)
            ]
            texts, sides, sizes = zip(*found, strict=True)
            scores = self.scores(system, [[held.text] for held in texts], fold)
            for lengths in wanted:
                paired = _paired(np.array(sides), np.array(sizes), lengths)
                parts[lengths].append(_trials(scores, texts, paired, fold))
        return {lengths: Trials.join(found) for lengths, found in parts.items()}


def _smaller(both: tuple[list[Sample], list[Sample]]) -> int:
    return min(sum(unit.words for unit in units) for units in both)


def _paired(halves: Numbers, sizes: Numbers, lengths: Lengths) -> NDArray[np.bool_]:
    """Pair each text with those of the other half, so that no pair shares a thread or a day."""
    paired = np.outer(sizes == lengths.shorter, sizes == lengths.longer)
    paired &= halves[:, None] != halves
    return np.triu(paired) if lengths.shorter == lengths.longer else paired


def _trials(
    scores: Scores, texts: Sequence[HeldOut], paired: NDArray[np.bool_], fold: int
) -> Trials:
    first, second = np.nonzero(paired)
    writer, unit = np.array([(held.writer, held.unit) for held in texts]).T
    own = np.where(writer[first] == writer[second], 0, -1)
    folds, subjects = np.full(len(own), fold), np.zeros(len(own))
    return Trials(
        scores[:, first, second][:, None], own, writer[first], unit[first], folds, subjects
    )


def estimate(design: PairDesign, validator: Validator, texts: Sequence[Sample]) -> PairEstimates:
    """Compare every text with every other. What a pair gets depends on no third text."""
    sizes = np.array([design.length_for(text) for text in texts])
    wanted = list(map(Lengths._make, combinations_with_replacement(np.unique(sizes).tolist(), 2)))
    trials = validator.trials(design, wanted)
    pieces = [
        spread(split(text, size), _PIECES_A_TEXT)
        for text, size in zip(texts, sizes.tolist(), strict=True)
    ]
    scores = design.scores(validator.system, pieces)
    shape = scores.shape[1:]
    found = PairEstimates(np.zeros(shape), np.zeros(shape, np.intp), [])
    for number, lengths in enumerate(wanted):
        validation = Validation(
            Conditions(*lengths), trials[lengths], AgainstPopulation, validator.system
        )
        these = np.outer(sizes == lengths.shorter, sizes == lengths.longer)
        these |= these.T
        own = scores[:, these][:, None]
        found.ratios[these] = weaker(validation.full(own), validation.bare(own))[0]
        found.validation[these] = number
        found.validations.append(validation)
    return found
