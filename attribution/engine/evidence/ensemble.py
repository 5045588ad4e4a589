"""The scorers behind a ratio, fitted together on the same material."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import cast

import numpy as np

from attribution.engine import scorers
from attribution.engine.material import Sample
from attribution.engine.preparation.pieces import batches
from attribution.engine.scorers import Author, Explains, Options, Scorer, Scores

_BATCH = 200_000  # tokens scored at once, which bounds the memory
_LARGE_CASE = 2_000_000  # tokens, past which two scorers at once would take 250 MB more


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

    @property
    def explains(self) -> bool:
        """Whether it can say what each token adds to a ratio."""
        return all(isinstance(self.scorer(name), Explains) for name in self.fused)

    def scorer(self, name: str) -> Scorer:
        return scorers.available()[name].make(self.options)

    def rows(self, names: Sequence[str]) -> list[int]:
        return list(map(self.names.index, names))


class Ensemble:
    """Its scores are scorers by authors by texts."""

    def __init__(
        self,
        system: System,
        known: Sequence[Author],
        reference: Sequence[Author],
        *,
        keep: bool = False,
    ) -> None:
        """Fitted scorers take much memory, so each goes once it has scored, unless kept."""
        self._system, self._known, self._reference = system, known, reference
        self._keep = keep
        self._kept: dict[str, Scorer] = {}

    def _fitted(self, name: str) -> Scorer:
        if name in self._kept:
            return self._kept[name]
        scorer = self._system.scorer(name)
        scorer.fit(self._known, self._reference)
        if self._keep and name in self._system.fused:
            self._kept[name] = scorer
        return scorer

    def score(self, texts: Sequence[Sample]) -> Scores:
        # Once so large a block has been freed, glibc reuses smaller ones instead of asking the
        # system for each afresh, which halves the page faults: see M_MMAP_THRESHOLD in mallopt(3).
        np.empty(31 * 2**20, np.uint8)
        runs = batches(texts, _BATCH)

        def by(name: str) -> Scores:
            return np.hstack(list(map(self._fitted(name).score, runs)))

        if len(texts[0].tokens.ids) > _LARGE_CASE:
            return np.array(list(map(by, self._system.names)))
        # NumPy and SciPy release the interpreter's lock, so threads use a second core.
        with ThreadPoolExecutor(2) as threads:
            return np.array(list(threads.map(by, self._system.names)))

    def explain(self, text: Sample) -> Scores:
        """Return fused scorers by authors by tokens. The system must be one that `explains`."""
        fused = (cast(Explains, self._fitted(name)) for name in self._system.fused)
        return np.array([scorer.explain(text) for scorer in fused])
