"""Texts as one run of words without punctuation, which is all that alignment needs of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from zlib import adler32, crc32

import numpy as np
from numpy.typing import NDArray

from attribution.engine.preparation.masking import topic_free_words
from corpora_app.annotation import Tokens, annotate

_BATCH = 2_000_000  # characters annotated at once, which bounds the memory
_ENDING = re.compile(r"(?<=\w{3})(ies|ied|ing|ed|es|ly|[sey])$")
_OPENERS, _CLOSERS = '([“‘"', re.compile(r"[.,;:!?)\]”’\"']{1,4}")
_STEM = 6  # letters
_SHORTEST_CONTENT = 4  # letters, in a language whose grammatical words are not listed


def in_batches(bodies: Sequence[str], language: str = "English") -> Iterator[Tokens]:
    batches = np.cumsum([len(body) for body in bodies], dtype=np.intp) // _BATCH
    for batch in np.unique(batches):
        own = np.flatnonzero(batches == batch).tolist()
        yield annotate([bodies[n] for n in own], language=language)


def _hashes(spellings: Iterable[str]) -> NDArray[np.uint64]:
    encoded = (spelling.encode("utf-8", "surrogatepass") for spelling in spellings)
    return np.array([crc32(one) << 32 | adler32(one) for one in encoded], np.uint64)


class Words:
    """Arrays have an entry for each word. Text t is words `bounds[t]:bounds[t + 1]`."""

    def __init__(self, annotated: Iterable[Tokens], english: bool) -> None:
        self._english = english
        self.bodies: list[str] = []
        vocabulary: dict[str, int] = {}
        ids, starts, ends, opens, lengths = [], [], [], [], []
        for tokens in annotated:
            self.bodies += tokens.texts
            at = np.flatnonzero(tokens.is_word)
            own = [vocabulary.setdefault(form, len(vocabulary)) for form in tokens.lower_forms]
            ids.append(np.array(own, np.int32)[tokens.lower_ids[at]])
            starts.append(tokens.starts[at])
            ends.append(tokens.ends[at])
            opens.append(np.diff(tokens.sentence_numbers[at], prepend=-1) > 0)
            lengths.append(np.diff(np.searchsorted(at, tokens.bounds)))
        self.forms = list(vocabulary)  # in lower case
        self.ids: NDArray[np.int32] = np.concatenate(ids)
        self.starts: NDArray[np.int32] = np.concatenate(starts)  # in its own text's characters
        self.ends: NDArray[np.int32] = np.concatenate(ends)
        self.sentences = np.flatnonzero(np.concatenate([*opens, [True]]))  # their bounds
        self.lengths: NDArray[np.intp] = np.concatenate(lengths)
        self.bounds: NDArray[np.intp] = np.append(0, np.cumsum(self.lengths))
        self.texts = np.repeat(np.arange(len(self.bodies), dtype=np.int32), self.lengths)

    def wording(self, start: int, stop: int) -> str:
        return self.bodies[int(self.texts[start])][self.starts[start] : self.ends[stop - 1]]

    def opens_sentence(self, at: NDArray[np.intp]) -> NDArray[np.bool_]:
        return np.asarray(self.sentences[np.searchsorted(self.sentences, at)] == at)

    def opening(self, word: int) -> int:
        """Return the character at which a word begins, with any bracket or quotation mark."""
        start, body = int(self.starts[word]), self.bodies[self.texts[word]]
        return start - (start > 0 and body[start - 1] in _OPENERS)

    def closing(self, word: int) -> int:
        """Return the character at which a word ends, with the punctuation after it."""
        end = int(self.ends[word])
        found = _CLOSERS.match(self.bodies[self.texts[word]], end)
        return found.end() if found else end

    @cached_property
    def spelling_hashes(self) -> NDArray[np.uint64]:
        """One for each form. Hashes, unlike ids, do not depend on the other texts."""
        return _hashes(self.forms)

    @cached_property
    def stem_hashes(self) -> NDArray[np.uint64]:
        return _hashes(_ENDING.sub("", form)[:_STEM] for form in self.forms)

    @cached_property
    def is_content(self) -> NDArray[np.bool_]:
        """Which forms are not grammatical words."""
        if self._english:
            grammatical = topic_free_words()
            return np.array([form not in grammatical for form in self.forms], np.bool_)
        return np.array([len(form) >= _SHORTEST_CONTENT for form in self.forms], np.bool_)
