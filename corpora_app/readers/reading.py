"""What every reader returns."""

import re
from typing import Literal

from msgspec import Struct

from analyst_portal.refusal import Refusal

OWNER = "Phone owner"  # the sender of outgoing messages, whom an export does not name
ACCOUNT_OWNER = "Account owner"  # likewise, in the data that a site holds on one account


class SetAside(Struct, frozen=True):
    """Characters `start:end` of a text that are not its author's own words."""

    start: int
    end: int
    reason: str
    # An analyst chose one of its ends. A reader's passage leaves the spacing that the page had,
    # which may be none: a tracked deletion or a running head can stand within a word.
    by_hand: bool = False


def own_words(content: str, set_aside: tuple[SetAside, ...]) -> str:
    """Return what counts: the content without the passages that were set aside."""
    kept: list[str] = []
    position = gap_start = 0
    by_hand = False
    last = SetAside(len(content), len(content), "")
    for passage in (*sorted(set_aside, key=lambda passage: passage.start), last):
        if words := content[position : passage.start]:
            if kept and by_hand:
                kept[-1] = _spaced(kept[-1], content[gap_start:position], words)
            kept.append(words)
            gap_start, by_hand = passage.start, False
        by_hand = by_hand or passage.by_hand
        position = max(position, passage.end)
    return "".join(kept).strip()


def _spaced(before: str, gap: str, after: str) -> str:
    """End `before` so that closing the gap makes no glued word, double space or stray space.

    Each of those would pass for a habit of the writer's.
    """
    attached = not (gap[-1:].isspace() or after[0].isalnum())
    if after[0] in " \t" or (attached and after[0] in ".,;:!?)]”’"):
        return before.rstrip(" \t")
    if attached or after[0].isspace() or before[-1].isspace():
        return before
    if before[-1] in "([“‘" and not gap[:1].isspace():
        return before
    if "\n" not in gap:
        return f"{before} "
    return before + ("\n\n" if re.search(r"\n\s*\n", gap) else "\n")


class ReadText(Struct, frozen=True):
    """One document or message. `content` still holds the passages that were set aside."""

    content: str
    set_aside: tuple[SetAside, ...] = ()
    sender: str | None = None
    date: str | None = None  # ISO 8601
    thread: str = ""  # messages that share one are not independent of each other
    title: str = ""
    labels: dict[str, str] = {}  # a table's other columns

    @property
    def text(self) -> str:
        return own_words(self.content, self.set_aside) if self.set_aside else self.content.strip()


class Choices(Struct, frozen=True):
    """The analyst's answers where a file does not speak for itself."""

    date_order: Literal["DMY", "MDY"] | None = None
    columns: dict[str, str] = {}  # "text", "sender" or "date" -> a table's heading
    # A source is only searched, so a .txt file is kept whole, with its speakers and quotations.
    is_source: bool = False


class Reading(Struct, frozen=True):
    """Everything taken from one exhibit."""

    format: str
    texts: list[ReadText]
    genre: str = ""  # where the format decides it, as for e-mail and chat
    notes: tuple[str, ...] = ()  # what the analyst should know, such as signs of co-writing
    date_order_unknown: bool = False  # dates stay None until the analyst chooses
    headings: tuple[str, ...] = ()  # a table's columns
    columns: dict[str, str] = {}  # those that were used, keyed as in Choices
    scanned_pages: tuple[int, ...] = ()  # a PDF's pages that were not read, from 1


class NeedsTranscription(Refusal):
    """A scan or a photograph: worth keeping as an exhibit, but with no text to read."""


class NoMessages(Refusal):
    """A file of an export with nothing to read in it, such as a day of photographs."""

    def __init__(self, message: str = "It holds no messages with text. Check the export.") -> None:
        super().__init__(message)


class NeedsColumns(Refusal):
    """A table whose column of text cannot be told from the others."""

    def __init__(self, message: str, headings: tuple[str, ...]) -> None:
        super().__init__(message)
        self.headings = headings
