"""The one scorer interface."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from attribution.engine.language_model.activations import Activations
from attribution.engine.material import Sample
from attribution.engine.plan import Vocabulary

Author = Sequence[Sample]  # one sample for each of an author's documents
Scores = NDArray[np.float64]
TINY = 1e-12  # keeps a divisor from being 0
Arrays = Sequence[NDArray[Any]]
# Given a scorer's name, whom it is fitted on and a way to fit it, returns what the fit gives.
Remember = Callable[[str, Sequence[Author], Callable[[], Arrays]], Arrays]


def _afresh(name: str, authors: Sequence[Author], learn: Callable[[], Arrays]) -> Arrays:
    return learn()


@dataclass(frozen=True)
class Options:
    seed: int = 0
    vocabulary: Vocabulary = "masked"
    language: str = "English"  # as `PreparedCase.language` names it
    # The case's unmasked words, where its language has no list of them.
    style_words: frozenset[str] | None = field(default=None, repr=False)
    remember: Remember = field(default=_afresh, repr=False)  # lets a rerun skip a slow fit
    activations: Activations | None = field(default=None, repr=False)  # in thorough mode

    @property
    def english(self) -> bool:
        return self.language == "English"


class Scorer(Protocol):
    def fit(self, known: Sequence[Author], reference: Sequence[Author]) -> None:
        """Learn the candidates. `reference` may be empty."""

    def score(self, texts: Sequence[Sample]) -> Scores:
        """Return candidates by texts, higher meaning more alike. No text affects another."""


@runtime_checkable
class Explains(Protocol):
    def explain(self, text: Sample) -> Scores:
        """Return candidates by the text's tokens. Each row sums to that candidate's score."""


@dataclass(frozen=True)
class Offer:
    """A scorer as the plan lists it."""

    title: str
    make: Callable[[Options], Scorer]
    unmasked: bool = False  # it sees subject matter whatever the plan's vocabulary
    plug_in: bool = False  # set when it is loaded from another package
    internal: bool = False  # it serves one method, and no plan can choose it
