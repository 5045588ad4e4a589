"""The scorers behind a ratio, fitted together on the same material."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from attribution.engine import scorers
from attribution.engine.material import Sample
from attribution.engine.preparation.pieces import batches
from attribution.engine.scorers import Author, Explains, Options, Scorer, Scores

_Item = TypeVar("_Item")
_Done = TypeVar("_Done")

_BATCH = 200_000  # tokens scored at once, which bounds the memory


@dataclass(frozen=True)
class System:
    fused: tuple[str, ...]  # the scorers that make the ratio
    bare: tuple[str, ...]  # those that check it, on words without capitals, marks or odd spellings
    compared: tuple[str, ...]  # those that are only shown beside it
    options: Options

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.fused + self.bare + self.compared))

    @property
    def uses(self) -> dict[str, list[str]]:
        uses = {"fused": self.fused, "bare": self.bare, "compared": self.compared}
        return {name: [use for use in uses if name in uses[use]] for name in self.names}

    def rows(self, names: Sequence[str]) -> list[int]:
        return list(map(self.names.index, names))


class Ensemble:
    """Its scores are scorers by authors by texts."""

    def __init__(
        self, system: System, known: Sequence[Author], reference: Sequence[Author]
    ) -> None:
        self._scorers = _each(partial(_fitted, system, known, reference), system.names)
        self._fused = self._scorers[: len(system.fused)]

    def score(self, texts: Sequence[Sample]) -> Scores:
        return np.array(_each(partial(_scores, texts), self._scorers))

    def explain(self, text: Sample) -> Scores | None:
        """Return fused scorers by authors by tokens, if every one of them can explain itself."""
        able = [scorer for scorer in self._fused if isinstance(scorer, Explains)]
        return np.array([scorer.explain(text) for scorer in able]) if able == self._fused else None


def scores_once(
    system: System, known: Sequence[Author], reference: Sequence[Author], texts: Sequence[Sample]
) -> Scores:
    """Return what an ensemble would, letting each scorer's memory go as soon as it has scored."""
    fitted = partial(_fitted, system, known, reference)
    return np.array(_each(lambda name: _scores(texts, fitted(name)), system.names))


def _fitted(
    system: System, known: Sequence[Author], reference: Sequence[Author], name: str
) -> Scorer:
    scorer = scorers.available()[name].make(system.options)
    scorer.fit(known, reference)
    return scorer


def _scores(texts: Sequence[Sample], scorer: Scorer) -> Scores:
    return np.hstack([scorer.score(run) for run in batches(texts, _BATCH)])


def _each(work: Callable[[_Item], _Done], items: Sequence[_Item]) -> list[_Done]:
    # NumPy and SciPy release the interpreter's lock, so threads use a second core.
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(work, items))
