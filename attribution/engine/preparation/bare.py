"""A text's bare words: what is left whatever a device, a transcriber or a forger has imposed.

Capitals, marks and line breaks go, and odd spellings of common words are mended. The words are
then tagged afresh, since a tag can change with any of those. Another language loses its accents.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from attribution.engine import word_lists
from attribution.engine.preparation.languages import WordList, stripped
from corpora_app.annotation import Tokens, tagger
from corpora_app.annotation.chunks import number
from corpora_app.annotation.spelling import is_standard
from corpora_app.annotation.tagset import TAGS

_STRETCH = 24  # words that are tagged together, in place of a sentence
_SHORTEST_MENDED = 4  # letters; a shorter word is one slip from too many others


def _shortened(word: str) -> Iterator[str]:
    """Two words a slip apart are the same with a letter taken from one, or from each."""
    yield word
    yield from (word[:at] + word[at + 1 :] for at in range(len(word)))


@cache
def _lists(topic_free: frozenset[str]) -> tuple[frozenset[str], dict[str, str], dict[str, str]]:
    lists = word_lists.toml("bare")
    kept = topic_free | frozenset(lists["adverbs"].split())
    spellings = {odd: word for word, odds in lists["spellings"].items() for odd in odds.split()}
    near = {key: word for word in sorted(kept, reverse=True) for key in _shortened(word)}
    return kept, spellings | dict.fromkeys(lists["clitics"].split(), ""), near


class BareWords:
    """`forms[ids[i]]` is token i, or is empty for a mark. The arrays have shape (tokens,)."""

    def __init__(self, tokens: Tokens, style_words: frozenset[str] | WordList) -> None:
        """`style_words` is a WordList outside English."""
        forms = tokens.lower_forms
        is_word = np.zeros(len(forms), np.bool_)
        is_word[tokens.lower_ids] = tokens.is_word
        words = [form * bool(word) for form, word in zip(forms, is_word, strict=True)]
        if isinstance(style_words, WordList):
            kept = frozenset(map(stripped, style_words.heads))
            self.forms, numbers = number(map(stripped, words))
            endings = tuple(map(stripped, style_words.adverbs))
            adverbs = np.array([form.endswith(endings) for form in self.forms], np.bool_)
        else:
            kept, spellings, near = _lists(style_words)
            standard = is_standard(words).tolist()
            words = [
                spellings.get(word, word if known or word in kept else _mended(word, near))
                for word, known in zip(words, standard, strict=True)
            ]
            self.forms, numbers = number(words)
            adverbs = is_standard(self.forms) & [form.endswith("ly") for form in self.forms]
        self.ids: NDArray[np.int32] = numbers[tokens.lower_ids]
        self.masked = ~(adverbs | [not form or form in kept for form in self.forms])[self.ids]
        self._tokens = tokens

    def tags(self) -> NDArray[np.uint8]:
        tags = np.full(len(self.ids), TAGS.index("NN"), np.uint8)
        words = np.flatnonzero(np.array(list(map(bool, self.forms)))[self.ids])
        if self._tokens.language == "English" and len(words):
            texts = self._tokens.text_numbers[words]
            starts = (np.arange(len(words)) - np.searchsorted(texts, texts)) % _STRETCH == 0
            forms = ["I" if form == "i" else form for form in self.forms]
            tags[words] = tagger.shipped().tag(forms, self.ids[words], starts)
        return tags


def _mended(word: str, near: dict[str, str]) -> str:
    if len(word) < _SHORTEST_MENDED:
        return word
    return next((near[key] for key in _shortened(word) if key in near), word)
