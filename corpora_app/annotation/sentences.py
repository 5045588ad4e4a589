"""Where sentences begin: Punkt's decisions (Kiss and Strunk 2006), taken on arrays of tokens.

Beyond Punkt, a line break that the writer made ends a sentence, a title such as "Mr." never does,
and a quotation followed by a small letter runs on. Other languages have no list of
opening words, and set off speech with dashes and « ».
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpora_app.annotation.abbreviations import LEADING, OTHER_LEADING
from corpora_app.annotation.layout import Gap
from corpora_app.annotation.tokeniser import is_face

# Words that Punkt learnt to take for the start of a sentence when they have a capital.
OPENERS = Path(__file__).parent / "data" / "sentence-openers.txt"

_OTHER, _STOP, _DOUBTFUL, _CLOSER, _PAUSE, _NUMBER, _SMALL, _OPENER, _FACE = range(9)
_DASHES = ("-", "--", "─")
_MOST_TRAILING = 4  # closing quotes, brackets and emoji that may follow a sentence's last stop


def sentence_starts(
    forms: Sequence[str], ids: NDArray[np.int32], gaps: NDArray[np.uint8], language: str
) -> NDArray[np.bool_]:
    english = language == "English"
    kind = _kind if english else _kind_in_other_language
    # Two further tokens, each on a line of its own, spare every look ahead a bounds check.
    kinds = np.append(np.fromiter(map(kind, forms), np.uint8, len(forms))[ids], [_OTHER] * 2)
    gaps = np.append(gaps, np.full(2, Gap.LINE, dtype=np.uint8))
    if not english:
        _mark_speech(forms, ids, kinds, gaps)
    stops = np.flatnonzero((kinds == _STOP) | (kinds == _DOUBTFUL))
    after = stops + 1
    for _ in range(_MOST_TRAILING):
        closes = (kinds[after] == _CLOSER) & (gaps[after] == Gap.NONE)
        after += closes | ((kinds[after] == _FACE) & (gaps[after] != Gap.LINE))
    following = kinds[after]
    quoted = kinds[after - 1] == _CLOSER
    numbered = (kinds[stops - 1] == _NUMBER) & (gaps[stops - 1] == Gap.LINE)
    runs_on = np.isin(following, [_STOP, _PAUSE]) | (quoted & (following == _SMALL))
    runs_on |= numbered & (gaps[stops] == Gap.NONE)
    ends = np.where(kinds[stops] == _STOP, ~runs_on, following == _OPENER)
    starts: NDArray[np.bool_] = gaps == Gap.LINE
    starts[after[ends]] = True
    return starts[:-2]


def _mark_speech(
    forms: Sequence[str],
    ids: NDArray[np.int32],
    kinds: NDArray[np.integer],
    gaps: NDArray[np.uint8],
) -> None:
    """Change the kinds and gaps, so that speech ends as it does within English quotation marks."""

    def among(*marks: str) -> NDArray[np.bool_]:
        return np.append(np.array([form in marks for form in forms], np.bool_)[ids], [False] * 2)

    small, dashes, lines = kinds == _SMALL, among(*_DASHES), gaps == Gap.LINE
    # French puts a space before », and Italian before a closing dash. German writes »so«.
    opening = np.roll((gaps == Gap.NONE) & np.isin(kinds, [_SMALL, _OPENER]), -1)
    closing = (among("»") & ~opening | dashes & np.roll(lines, -1)) & ~lines
    gaps[closing] = Gap.NONE
    kinds[closing | among("«") & ~opening] = _CLOSER
    # Who spoke is told in the same sentence: "— Idziesz? — spytał", "— Tu viens ? dit-il".
    speech = (dashes | among("«"))[lines][np.cumsum(lines) - 1]
    kinds[dashes & np.roll(small, -1) & ~lines] = _PAUSE
    kinds[small & speech & np.roll(among("?", "!", "?!"), 1)] = _PAUSE


def stops(forms: Sequence[str]) -> NDArray[np.bool_]:
    return np.isin(np.fromiter(map(_kind, forms), np.uint8, len(forms)), [_STOP, _DOUBTFUL])


def open_ends(
    forms: Sequence[str], ids: NDArray[np.int32], gaps: NDArray[np.uint8]
) -> NDArray[np.bool_]:
    kinds = np.fromiter(map(_kind, forms), np.uint8, len(forms))[ids]
    stopped = np.isin(kinds, [_STOP, _DOUBTFUL])
    trailing = np.isin(kinds, [_CLOSER, _FACE]) & (gaps != Gap.LINE)
    for _ in range(_MOST_TRAILING):
        stopped |= trailing & np.roll(stopped, 1)
    return np.asarray(np.roll(gaps == Gap.LINE, -1) & ~stopped)


def _kind(form: str) -> int:
    if form[-1] in ".!?":
        return _kind_of_stop(form)
    if form[0].islower():
        return _SMALL
    if form[0].isupper():
        return _OPENER if form.lower() in _openers() else _OTHER
    if form.isdecimal():
        return _NUMBER
    return _kind_of_mark(form)


def _kind_in_other_language(form: str) -> int:
    if form[-1] == "." and form[0].isalpha():
        # An initial, or an abbreviation such as "z.B.", is seldom the end.
        leading = len(form) == 2 or "." in form[:-1] or form[:-1].lower() in OTHER_LEADING
        return _OTHER if leading else _DOUBTFUL
    return _OPENER if form[0].isupper() or form in ("¿", "¡") else _kind(form)


def _kind_of_stop(form: str) -> int:
    if form == "." or form[-1] != "." or form[0] in "!?":
        return _STOP
    return _OTHER if form[:-1].lower() in LEADING else _DOUBTFUL  # an abbreviation or an ellipsis


def _kind_of_mark(form: str) -> int:
    if form in ("。", "！", "？", "؟", "।", "۔"):
        return _STOP
    if form in ('"', "'", "''", ")", "]", "}", "»", "」", "*", "_"):
        return _CLOSER
    if form in (",", ";", ":"):
        return _PAUSE
    return _FACE if is_face(form) else _OTHER


@cache
def _openers() -> frozenset[str]:
    return frozenset(OPENERS.read_text(encoding="utf-8").split())
