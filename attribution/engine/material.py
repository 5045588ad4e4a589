"""The frozen texts of a case, and samples of them."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from corpora_app.annotation import Tokens

Role = Literal["disputed", "known", "reference", "source"]


class Text(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One author's own words, taken from an exhibit."""

    name: str
    role: Role
    # The author of a known or reference text; otherwise the name of its group or its source.
    owner: str
    body: str
    genre: str = ""
    date: str = ""  # ISO 8601
    thread: str = ""  # an author's texts that share one are held out together
    labels: dict[str, str] = {}  # such as "corpus", "topic", "age band" or "true author"
    exhibit: str = ""  # the SHA-256 of the file that it came from

    @property
    def has_wording(self) -> bool:
        return any(unicodedata.category(character)[0] in "LNPS" for character in self.body)


@dataclass(frozen=True, eq=False)
class Sample:
    """Some of a case's tokens, in reading order: a text, several texts, or a cut of them."""

    tokens: Tokens
    positions: NDArray[np.intp]

    @classmethod
    def join(cls, samples: Sequence["Sample"]) -> "Sample":
        return cls(samples[0].tokens, np.concatenate([sample.positions for sample in samples]))

    @cached_property
    def word_positions(self) -> NDArray[np.intp]:
        return self.positions[self.tokens.is_word.take(self.positions)]

    @property
    def words(self) -> int:
        return len(self.word_positions)

    def cut(self, start: int, stop: int) -> "Sample":
        """Return words `start:stop`, each with the punctuation that follows it."""
        return self.cuts([(start, stop)])[0]

    def cuts(self, spans: Iterable[tuple[int, int]]) -> list["Sample"]:
        words = np.flatnonzero(self.tokens.is_word[self.positions])
        edges = np.concatenate([[0], words[1:], [len(self.positions)]])
        places = (edges[np.minimum(span, len(edges) - 1)] for span in spans)
        return [Sample(self.tokens, self.positions[first:last]) for first, last in places]


@dataclass(frozen=True, eq=False)
class TextSet:
    """The texts of one author, or those that make up one disputed text."""

    name: str
    texts: list[Text]
    samples: list[Sample]  # one for each text
    numbers: list[int]  # the texts' places among all those of the case
    # The same texts in independent groups, by which everything is held out and resampled.
    units: list[Sample]

    @cached_property
    def whole(self) -> Sample:
        return Sample.join(self.samples) if self.samples[1:] else self.samples[0]
