"""White space: which line breaks the writer made, and what comes between two tokens."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from corpora_app.annotation.tokeniser import CODE


class Gap(IntEnum):
    """What comes before a token, once hard wraps and line ends are evened out."""

    NONE = 0
    SPACE = 1
    SPACES = 2
    LINE = 3  # a line or paragraph break that the writer made, or the start of a text


# Unwrapping must not move a character, so what it removes is overwritten with one of these.
_PADDING = "\x1f"  # white space that takes no room
_JOINER = "\u2060"  # not white space, and dropped from a token's form

_LINE_BREAKS = b"\n\r\v\f"
# What `str.split` splits at beyond ASCII.
_WIDE_SPACES = dict.fromkeys("\x85\u2028\u2029", "\n") | dict.fromkeys(
    [*"\xa0\u1680\u202f\u205f\u3000", *map(chr, range(0x2000, 0x200B))], " "
)
_LOWER_CASE_LINE = re.compile(r"\n[ \t]*[^\W\d_A-Z]")
_BROKEN_WORD = re.compile(r"\w(?:--?|[\u00ad‐–—])")
_LIST_ITEM = re.compile(r"(?:[*•◦▪]|\(?\d{1,2}[.)])\s")
# A space is put on each side of a code, where the writer had typed one or none.
_CODE_PADDING = re.compile(rf"(?:(?<=[ (/$£-]) )?({CODE})(?: (?=[ .,:;!?)/%-]))?")

_NARROWEST, _WIDEST = 35, 160  # the columns at which programs wrap
_USUAL_WIDTHS = range(55, 111)  # asked of a text that has too few lines to show a margin
_SLACK = 0.2  # in a proportional font, full lines differ by this much in characters


def unwrap(text: str) -> str:
    """Return a text of the same length, with each hard wrap turned into a space."""
    if "\n" not in text or not (_LOWER_CASE_LINE.search(text) or text.isupper()):
        return text
    lines = text.split("\n")
    words = [line.strip() for line in lines]
    width = _margin(words, cased=not text.isupper())
    if width is None:
        return text
    pieces, start, position = [], 0, 0
    for number, (line, following) in enumerate(pairwise(words)):
        end = position + len(lines[number].rstrip())
        position += len(lines[number]) + 1
        if line and following and _is_full(line, following, width):
            resume = position + lines[number + 1].index(following[0])
            pieces += [text[start:end], _join(line, following, resume - end)]
            start = resume
    return "".join([*pieces, text[start:]])


def unpad(text: str) -> str:
    """Return a text of the same length, without the spaces that came with codes such as <#>."""
    if "<" not in text:
        return text
    return _CODE_PADDING.sub(lambda found: found[0].replace(" ", _PADDING), text)


def narrowed(text: str) -> str:
    """Return a text of the same length, whose white space is all ASCII."""
    if not text.isascii():
        for wide, narrow in _WIDE_SPACES.items():
            text = text.replace(wide, narrow)
    return text


def _margin(lines: list[str], cased: bool) -> int | None:
    """Return the width at which lines were wrapped, or None if the writer broke them.

    Messages and verse also break mid-sentence, but not again and again at one width.
    """
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    run_ons = [
        (line, following)
        for line, following in breaks
        if line[-1] not in ".!?" and (_is_small(following[0]) or not cased)
    ]
    if not run_ons:
        return None
    width = sorted(len(line) for line, _ in run_ons)[len(run_ons) // 2]
    if not _NARROWEST <= width <= _WIDEST or (len(run_ons) < 3 and width not in _USUAL_WIDTHS):
        return None
    too_long = sum(len(line) > (1 + _SLACK) * width and " " in line for line in lines)
    at_margin = sum(_is_full(*pair, width) for pair in run_ons) / len(run_ons)
    full = sum(_is_full(*pair, width) for pair in breaks) / len(breaks)
    return width if at_margin >= 0.75 and full >= 0.4 and too_long <= len(breaks) / 10 else None


def _is_small(character: str) -> bool:
    """Return whether it is a letter and no capital, which holds in scripts without case too."""
    return character.isalpha() and not character.isupper()


def _is_full(line: str, following: str, width: int) -> bool:
    """Return whether the next line's first word would have overrun this one."""
    needed = len(line) + 1 + len(following.split(maxsplit=1)[0])
    # After the end of a sentence the writer may well have begun a paragraph, so ask for more.
    slack = 0 if line[-1] in ".!?:" else _SLACK
    return needed > (1 - slack) * width and not _LIST_ITEM.match(following)


def _join(line: str, following: str, length: int) -> str:
    broken = _BROKEN_WORD.fullmatch(line[-2:]) or _BROKEN_WORD.fullmatch(line[-3:])
    return _JOINER * length if broken and following[0].isalnum() else " ".ljust(length, _PADDING)


class Spacing:
    """Where the white space lies in unwrapped texts, placed end to end with a break before each."""

    def __init__(self, texts: Sequence[str]) -> None:
        narrow = (narrowed(text).encode("ascii", "replace") for text in ["", *texts])
        self._kinds = np.frombuffer(b"\n".join(narrow).translate(_kinds()), np.uint8)
        lengths = np.fromiter(map(len, texts), np.intp, len(texts)) + 1
        self.text_starts = np.cumsum(lengths) - lengths + 1

    def chunk_starts(self) -> NDArray[np.intp]:
        blank = self._kinds != _INK
        return np.flatnonzero(blank[:-1] & ~blank[1:]) + 1

    def gaps(self, starts: NDArray[np.intp]) -> NDArray[np.uint8]:
        """Return the Gap before each of the tokens that begin at `starts`."""
        if not len(starts):
            return np.zeros(0, dtype=np.uint8)
        # A token holds no white space, so all that lies between two starts is the gap.
        kinds = self._kinds[: starts[-1] + 1]
        spaces = kinds == _SPACE
        gaps: NDArray[np.uint8] = spaces[starts - 1].view(np.uint8)
        gaps[1:] &= starts[1:] > starts[:-1]  # one character may be several tokens
        spaces[starts - 1] = False
        further = np.bincount(np.searchsorted(starts, np.flatnonzero(spaces)), minlength=len(gaps))
        gaps += np.minimum(further, Gap.SPACES - gaps).astype(np.uint8)
        breaks = np.flatnonzero(kinds == _BREAK)
        gaps[np.searchsorted(starts, breaks)] = Gap.LINE
        return gaps


_INK, _SPACE, _BREAK, _NO_ROOM = range(4)


def _kinds() -> bytes:
    kinds = np.array([chr(code).isspace() for code in range(256)], dtype=np.uint8)
    kinds[list(_LINE_BREAKS)] = _BREAK
    kinds[ord(_PADDING)] = _NO_ROOM
    return kinds.tobytes()
