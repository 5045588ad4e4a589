"""Validation against someone else, listed or not. Whole writers are held out to play that someone.

In each round a fifth of the writers are strangers, of whom the scorers learn nothing. The others
play candidates, each with a fifth of their texts held out.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from attribution.engine.evidence.ensemble import System
from attribution.engine.evidence.normalisation import Cohort
from attribution.engine.evidence.trials import Numbers, Trials
from attribution.engine.material import Sample
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.folds import HeldOut, blocks, held_out_texts
from attribution.engine.preparation.pieces import (
    GRID,
    TOLERANCE,
    nearest_length,
    piece_length,
    split,
    spread,
)
from attribution.engine.preparation.subjects import Subjects
from attribution.engine.scorers import Author, Scores
from attribution.engine.thresholds import (
    CORPUS_SHARE,
    CORPUS_WRITERS,
    FEWEST_FOR_SPREAD,
    FOLDS,
    SHORTEST_KNOWN,
)

# These bound the time and memory that a large corpus takes.
_MOST_LEARNT, _MOST_STRANGERS = 150, 500  # reference authors
_MOST_PIECES = 1_500
_MOST_TEXTS = 1_500  # of each kind of trial
_TEXTS_A_WRITER = 8
_MOST_RIVALS = 12  # different-author trials of each text
_USUAL_TEXT = 512  # words. It stands in for the disputed texts, which may not affect one another

_Cut = Callable[[tuple[Sample, ...], int], list[Sample]]  # a block of units, in pieces of a length


class Sizes(NamedTuple):
    """The lengths, in words, at which a validation is run."""

    known: int
    disputed: int


class Rounds:
    """Some writers, and their turns at being held out. Nothing here is drawn at random."""

    def __init__(
        self, case: PreparedCase, writers: list[list[Sample]], candidates: int, cut: _Cut
    ) -> None:
        """`writers` holds each one's units, with so many candidates first."""
        self._case, self.writers, self._cut = case, writers, cut
        self.words = np.array([sum(unit.words for unit in units) for units in writers], np.intp)
        first_authors = self.words[: candidates + _MOST_LEARNT]
        self._learnt: list[int] = np.flatnonzero(first_authors >= SHORTEST_KNOWN).tolist()
        self._groups = min(FOLDS, len(self._learnt))
        others = np.setdiff1d(np.arange(len(self.writers)), self._learnt)
        self._group = np.argsort(np.append(self._learnt, others)) % max(self._groups, 1)
        self._blocks = {writer: blocks(self.writers[writer]) for writer in self._learnt}
        self._scaled = len(self._learnt) * (FOLDS - 1) / FOLDS > FEWEST_FOR_SPREAD
        self.sizes_for = cache(self._sizes_for)
        self.able = cache(self._able_at)
        # Each block that is ever held out: its writer, its words, and the words that are left.
        turns = {turn for number in self._rounds() for turn in self._members(number)}
        held = [(w, sum(u.words for u in self._blocks[w][b])) for w, b in turns if b is not None]
        self._turn_writers, self._held = np.array(held, np.intp).reshape(-1, 2).T

    def _rounds(self) -> range:
        """With few writers, each is the stranger twice, so that all their texts get a turn."""
        return range(self._groups * (1 if self._groups == FOLDS else 2))

    def _members(self, number: int) -> Iterator[tuple[int, int | None]]:
        """Yield the writers who are learnt in a round, each with the block that is held out."""
        for writer in self._learnt:
            if self._group[writer] != number % self._groups:
                count = len(self._blocks[writer])
                # The outer blocks lie furthest from the rest, so they never miss a turn.
                turn = (number - self._group[writer] - 1) % len(self._rounds())
                yield writer, (int(turn) - 2) % count if count > 1 else None

    def _able_at(self, sizes: Sizes) -> int:
        """Return how many writers can supply both lengths from separate texts."""
        kept = self.words[self._turn_writers] - self._held
        able = (kept * TOLERANCE >= sizes.known) & (self._held * TOLERANCE >= sizes.disputed)
        return len(np.unique(self._turn_writers[able]))

    def _possible(self, sizes: Sizes) -> bool:
        strangers = (self.words[self._learnt] * TOLERANCE >= sizes.disputed).sum()
        return bool(strangers >= 3) and self.able(sizes) >= 2

    @property
    def can_validate(self) -> bool:
        return self._possible(Sizes(SHORTEST_KNOWN, GRID[0]))

    def _sizes_for(self, known: int, disputed: int) -> Sizes:
        """Return the lengths, up to these, that best trade nearness against number of writers."""
        shorter = product(
            (size for size in GRID if SHORTEST_KNOWN <= size <= max(known, SHORTEST_KNOWN)),
            (size for size in GRID if size <= disputed),
        )

        def worth(sizes: Sizes) -> float:
            writers = self.able(sizes)
            return float((sizes.known * sizes.disputed) ** 0.25 * writers / (writers + FOLDS))

        return max(filter(self._possible, map(Sizes._make, shorter)), key=worth)

    @cached_property
    def _piece_length(self) -> int:
        return piece_length([self.writers[one] for one in self._learnt])

    def _pieces(self, writer: int) -> list[list[Sample]]:
        return [self._cut(tuple(block), self._piece_length) for block in self._blocks[writer]]

    def _background(self, writer: int, without: int | None = None) -> Author:
        pieces = self._pieces(writer)
        usual = set(
            spread([p for block in pieces for p in block], _MOST_PIECES // len(self._learnt) + 2)
        )
        kept = [p for n, block in enumerate(pieces) if n != without for p in block]
        return [piece for piece in kept if piece in usual]

    def _model(self, writer: int, without: int, known: int) -> Author | None:
        """Return so many known words, from the blocks furthest from the one that is held out."""
        pieces = self._pieces(writer)
        order = sorted(set(range(len(pieces))) - {without}, key=lambda n: (-abs(n - without), n))
        kept = [piece for block in order for piece in pieces[block]]
        totals = np.cumsum([piece.words for piece in kept])
        if totals[-1] * TOLERANCE < known:
            return None
        if totals[-1] <= known * TOLERANCE:
            return kept
        last = int(np.searchsorted(totals, known / TOLERANCE))
        whole = totals[last] <= known * TOLERANCE
        return kept[: last + 1] if whole else [Sample.join(kept[: last + 1]).cut(0, known)]

    def cohort(self, models: Sequence[tuple[int, Author]]) -> Cohort:
        """Return that of a real comparison, in which nobody is held out."""
        writers = {writer: self._background(writer) for writer in self._learnt}
        return Cohort(writers, models, self._scaled)

    def trials(
        self, system: System, wanted: Collection[Sizes], progress: Callable[[float], None]
    ) -> dict[Sizes, Trials]:
        """Return the trials at each of the sizes. None depends on which others are wanted."""
        parts: dict[Sizes, list[Trials]] = {sizes: [] for sizes in wanted}
        for number in self._rounds():
            progress(number / len(self._rounds()))
            members = dict(self._members(number))
            writers = {writer: self._background(writer, block) for writer, block in members.items()}
            models = {
                (writer, known): writers[writer] if set(model) == set(writers[writer]) else model
                for known in sorted({sizes.known for sizes in wanted})
                for writer, block in members.items()
                if block is not None and (model := self._model(writer, block, known))
            }
            lengths = sorted({sizes.disputed for sizes in wanted})
            by_length = {length: self._texts(number, members, length) for length in lengths}
            samples = [held.text for texts in by_length.values() for held in texts]
            if not (models and samples):
                continue
            listed = [(writer, model) for (writer, _), model in models.items()]
            scores = Cohort(writers, listed, self._scaled).scores(system, samples)
            subjects = Subjects(self._case, models.values())
            for length, texts in by_length.items():
                own, scores = np.split(scores, [len(texts)], axis=2)
                for sizes in wanted:
                    if sizes.disputed == length and texts:
                        rows = {w: row for row, (w, k) in enumerate(models) if k == sizes.known}
                        parts[sizes].append(self._trials(own, texts, rows, members, subjects))
        return {sizes: Trials.join(found) for sizes, found in parts.items()}

    def _texts(self, number: int, members: dict[int, int | None], length: int) -> list[HeldOut]:
        """Return what a round scores: the members' held-out texts, and the strangers'."""
        most = max(1, min(_TEXTS_A_WRITER, _MOST_TEXTS // len(self.writers)))
        texts = []
        for writer, units in enumerate(self.writers):
            if self._group[writer] == number % self._groups:
                texts += spread(held_out_texts(writer, units, length), most)
            elif (block := members.get(writer)) is not None:
                texts += spread(held_out_texts(writer, self._blocks[writer][block], length), 2)
        return texts

    def _trials(
        self,
        scores: Scores,
        texts: list[HeldOut],
        rows: dict[int, int],
        members: Collection[int],
        subjects: Subjects,
    ) -> Trials:
        """Compare a member's text with its own author, and a stranger's with the members."""
        rivals = list(rows.values())
        pairs: list[tuple[int, int, int, float]] = []
        for column, held in enumerate(texts):
            if held.writer in rows:
                row = rows[held.writer]
                pairs.append((row, column, 0, subjects.shared(held.text)[row]))
            elif held.writer not in members:
                chosen = np.roll(rivals, -column * _MOST_RIVALS)[:_MOST_RIVALS]
                pairs += [(row, column, -1, 0) for row in chosen]
        found = np.array(pairs).reshape(-1, 4).T
        compared, columns, own = found[:3].astype(np.intp)
        writer: Numbers = np.array([held.writer for held in texts])[columns]
        unit = np.array([held.unit for held in texts])[columns]
        picked = scores[:, compared, columns][:, None]
        return Trials(picked, own, writer, unit, self._group[writer], found[3])


class PopulationDesign:
    """Writers are numbered with the candidates first. The real comparison learns from them all.

    So does the validation, unless the corpus can bear it alone. Every case that draws on that
    corpus then has the same trials at the same lengths, and they need be made only once.
    """

    def __init__(self, case: PreparedCase) -> None:
        candidates = list(map(case.scored_units, case.candidates))
        reference = [units for units in map(case.scored_units, case.reference) if units]
        reference.sort(key=lambda units: -min(sum(unit.words for unit in units), 1_000))
        del reference[_MOST_STRANGERS:]
        # Every fit then has the same pieces, and each is counted only once.
        cut = cache(lambda block, length: split(Sample.join(block), length))
        self.everyone = Rounds(case, candidates + reference, len(candidates), cut)
        corpus = Rounds(case, reference, 0, cut)
        self._known = list(map(nearest_length, self.everyone.words[: len(candidates)].tolist()))
        self.corpus_alone = self.everyone.can_validate and self._suffices(corpus)
        self.validating = corpus if self.corpus_alone else self.everyone
        self.vouching = cache(self._vouching)

    def _suffices(self, corpus: Rounds) -> bool:
        needed = {self.everyone.sizes_for(known, _USUAL_TEXT) for known in self._known}
        return corpus.can_validate and all(
            corpus.able(sizes) >= max(CORPUS_WRITERS, CORPUS_SHARE * self.everyone.able(sizes))
            for sizes in needed
        )

    def sizes_for(self, candidate: int, disputed: int) -> Sizes:
        return self.validating.sizes_for(self._known[candidate], disputed)

    def _vouching(self, candidate: int, sizes: Sizes) -> tuple[int, int]:
        """Return how many other writers are behind a ratio against the candidate, and for them."""
        strangers = self.validating.words * TOLERANCE >= sizes.disputed
        others = int(strangers.sum()) - int(not self.corpus_alone and strangers[candidate])
        return min(self.validating.able(sizes), others), others
