"""The passages that disputed texts share with other texts, aligned once for every use."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, groupby

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from analyst_portal.wording import natural
from attribution.engine import word_lists
from attribution.engine.material import Text
from attribution.engine.preparation.alignment import Numbers, Passages, align, distinct, only_close
from attribution.engine.preparation.ngrams import spans
from attribution.engine.preparation.words import Words, in_batches
from corpora_app.annotation import Tokens


def _whole(sources: Sequence[Text]) -> list[Text]:
    """Join each source's parts, as a passage may run on from a question into its answer."""
    ordered = sorted(sources, key=lambda text: (text.owner, text.exhibit, natural(text.name)))
    joined = []
    for name, group in groupby(ordered, lambda text: text.owner):
        parts = list(group)
        joined.append(replace(parts[0], name=name, body="\n\n".join(one.body for one in parts)))
    return sorted(joined, key=lambda text: text.body)


def _formulae() -> list[str]:
    return [line for line in word_lists.read("formulae.txt").splitlines() if line[0] != "#"]


class Sharing:
    """Texts are numbered as in the case, then come the sources, and last the legal formulae."""

    def __init__(
        self, texts: Sequence[Text], sources: Sequence[Text], tokens: Tokens, english: bool
    ) -> None:
        self._tokens = tokens
        self.texts = [*texts, *_whole(sources)]
        others = [text.body for text in self.texts[len(texts) :]] + _formulae()
        self.words = Words(chain([tokens], in_batches(others, tokens.language)), english)
        self.disputed = self.in_roles("disputed")
        self.formulae = np.arange(len(self.texts), len(self.words.bodies))

    def in_roles(self, *roles: str) -> Numbers:
        return np.flatnonzero([text.role in roles for text in self.texts])

    def from_writers(self, texts: Numbers, skipped: NDArray[np.bool_] | None = None) -> Passages:
        writers = self.in_roles("known", "reference")
        return only_close(self.words, align(self.words, texts, writers, skipped=skipped))

    def from_sources(self, texts: Numbers, skipped: NDArray[np.bool_] | None = None) -> Passages:
        return align(self.words, texts, self.in_roles("source"), skipped=skipped)

    @cached_property
    def with_writers(self) -> Passages:
        return self.from_writers(self.disputed)

    @cached_property
    def with_sources(self) -> Passages:
        return self.from_sources(self.disputed)

    @cached_property
    def with_formulae(self) -> Passages:
        return align(self.words, self.disputed, self.formulae)

    def between_owners(self, texts: Numbers, skipped: NDArray[np.bool_] | None = None) -> Passages:
        """Return each passage twice, once from each of its texts."""
        found = align(self.words, texts, texts, groups=self.owners, skipped=skipped)
        return Passages.join([found, found.mirrored()])

    @cached_property
    def owners(self) -> Numbers:
        """For each text, the number of the first that has its author, group or source."""
        first: dict[tuple[str, str], int] = {}
        return np.array([first.setdefault((t.role, t.owner), n) for n, t in enumerate(self.texts)])

    @cached_property
    def _borrowed(self) -> Passages:
        return Passages.join([self.with_writers, self.with_sources])

    def origin(self, numbers: Sequence[int]) -> tuple[float, Text] | None:
        """Return how much of these disputed texts is in undisputed ones, and in which one most."""
        found = self._borrowed.where(np.isin(self.words.texts[self._borrowed.start], numbers))
        if not len(found.start):
            return None
        most = np.bincount(self.words.texts[found.their_start], found.stop - found.start).argmax()
        share = len(distinct(found.each_word()[1])) / int(self.words.lengths[numbers].sum())
        return share, self.texts[most]

    @cached_property
    def taken(self) -> NDArray[np.bool_]:
        """Which of the case's tokens are in a disputed text's passage from an undisputed text."""
        found = Passages.join([self._borrowed, self.with_formulae])
        words = np.flatnonzero(self._tokens.is_word)
        # A word takes the punctuation that follows it in its own text.
        ends = self._tokens.bounds[self.words.texts[found.start] + 1]
        stops = np.minimum(np.append(words, len(self._tokens.ids))[found.stop], ends)
        taken = np.zeros(len(self._tokens.ids), np.bool_)
        taken[spans(words[found.start], stops - words[found.start])] = True
        return taken
