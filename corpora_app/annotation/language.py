"""Which language a body of texts is in."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

from corpora_app.annotation.spelling import is_standard

_MOST_TEXTS = 200
_MOST_CHARACTERS = 2_000  # of each text
_PIECE = 500  # short messages are read together, about this many characters at a time
_FEWEST_LETTERS = 50  # the model takes a few words of slang for any language at all
_ASCII_WORD = re.compile("[A-Za-z]+")
# Formal French shares most of its long words with English. Other languages share only short ones.
_FRENCH = frozenset("le la les de des du un une et est en que qui pas je vous nous il pour".split())
_ENGLISH = frozenset("the a to of and in is it that for i you u we he not my me on at".split())
_NAMES = Path(__file__).parent / "data" / "languages.toml"


def main_language(texts: Sequence[str]) -> str | None:
    """Return the English name of the language of most of the wording, or None if it is unclear."""
    spread = texts[:: len(texts) // _MOST_TEXTS + 1]
    words = " ".join(text[:_MOST_CHARACTERS] for text in spread).split()
    sample = unicodedata.normalize("NFC", " ".join(filter(str.isprintable, words)))
    votes: Counter[str | None] = Counter()
    doubtful = []
    # The word list settles most English cases, which then never wait for the model to load.
    for start in range(0, len(sample), _PIECE):
        if votes["English"] > len(sample) / 2:
            break
        piece = sample[start : start + _PIECE]
        if _spelt_as_english(piece):
            votes["English"] += len(piece)
        else:
            doubtful.append(piece)
    for piece in doubtful:
        if max(votes.values(), default=0) > len(sample) / 2:
            break
        votes[_identify(piece)] += len(piece)
    return next((name for name, size in votes.items() if size > len(sample) / 2), None)


def _words_in(piece: str) -> list[str]:
    if piece.isascii():
        return _ASCII_WORD.findall(piece)
    import regex

    return regex.findall(r"[\p{L}\p{M}]+", piece)


def _spelt_as_english(piece: str) -> bool:
    """Whether most of the letters are in English words, and the small words are not French."""
    words = _words_in(piece.lower())
    if sum(map(_FRENCH.__contains__, words)) > max(2, sum(map(_ENGLISH.__contains__, words))):
        return False
    english = compress(words, is_standard(words))
    return sum(map(len, english)) > sum(map(len, words)) / 2


def _identify(piece: str) -> str | None:
    """Return the language that is more likely than not."""
    if sum(map(len, _words_in(piece))) < _FEWEST_LETTERS:
        return None
    chances: defaultdict[str | None, float] = defaultdict(float)
    for code, chance in _model().rank(piece):
        chances[_names().get(code)] += chance
    return next((name for name, chance in chances.items() if chance > 0.5), None)


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@cache
def _names() -> dict[str, str]:
    import tomllib

    return tomllib.loads(_NAMES.read_text(encoding="utf-8"))
