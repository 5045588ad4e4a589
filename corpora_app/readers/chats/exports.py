"""Recognising an app's export by its shape, and reading it by its description in `apps`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from corpora_app.readers.chats import markup
from corpora_app.readers.chats.apps import (
    discord,
    google_chat,
    imessage,
    meta,
    reddit,
    signal,
    slack,
    teams,
    telegram,
    x,
)
from corpora_app.readers.chats.messages import Message, read_messages, text_of
from corpora_app.readers.chats.shapes import JsonShape, Record, has_keys
from corpora_app.readers.neighbours import Place
from corpora_app.readers.reading import Choices, Reading

JSON_SHAPES = (
    *meta.JSON, *slack.JSON, *discord.JSON, *google_chat.JSON, *teams.JSON, *signal.JSON,
    *x.JSON, *reddit.JSON, *telegram.JSON,
)  # fmt: skip
PAGE_SHAPES = (meta.PAGE, meta.OTHER_PAGE, discord.PAGE, imessage.PAGE, signal.PAGE, telegram.PAGE)
TEXT_SHAPES = (discord.TEXT, imessage.TEXT, *signal.TEXT)

_CHAT_NAMES = ("title", "threadName", "channel.name", "name", "displayName", "conversationId")
_REPLIES = "replies"  # the only messages inside a message that are not quotations of others
_TITLES = r"(?:.{0,100}\n){0,5}?"  # such as an exhibit's number, typed above the export
_OPENING = 20_000


def read_json_export(document: Any, place: Place, choices: Choices) -> Reading | None:
    """Return None if nothing in the JSON is shaped like a message."""
    found: dict[JsonShape, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for shape, chat, record in _records(document, "", {}):
        found[shape][chat].append(record)
    if not found:
        return None
    shape = max(found, key=lambda shape: sum(map(len, found[shape].values())))
    messages = (
        replace(message, chat=message.chat or chat)
        for chat, records in found[shape].items()
        for message in shape.read(records, place)
    )
    return read_messages(shape.format, shape.genre, messages, place.stem, choices)


def _records(
    value: Any, chat: str, shapes: dict[tuple[str, ...], JsonShape | None]
) -> Iterator[tuple[JsonShape, str, Record]]:
    """Find messages at any depth, since versions and tools wrap them differently."""
    if isinstance(value, list):
        for item in value:
            yield from _records(item, chat, shapes)
    elif isinstance(value, dict):
        keys = (*value, *(f"{key}." for key, member in value.items() if isinstance(member, dict)))
        if keys not in shapes:
            shapes[keys] = next((s for s in JSON_SHAPES if has_keys(keys, s.keys)), None)
        if shape := shapes[keys]:
            yield shape, chat, Record(value)
            yield from _records(value.get(_REPLIES), chat, shapes)
        else:
            yield from _records(list(value.values()), Record(value)[_CHAT_NAMES] or chat, shapes)


def read_page_export(text: str, place: Place, choices: Choices) -> Reading | None:
    for shape in PAGE_SHAPES:
        if all(re.search(sign, text) for sign in shape.signs):
            page = markup.parse(text)
            title = " ".join(page.findtext(".//title", "").split())
            return read_messages(
                shape.format, "chat", shape.read(page), title or place.stem, choices
            )
    return None


def read_text_export(text: str, place: Place, choices: Choices) -> Reading | None:
    if ":" not in text[:_OPENING]:
        return None
    # Copying may make spaces non-breaking, or pad every line.
    opening = text[:_OPENING].replace("\xa0", " ")
    padded = not re.search(r"\n(?<=\S\n)", opening)
    openings = (opening, _unpadded(opening)) if padded and "\n" in opening else (opening,)
    for shape in TEXT_SHAPES:
        if not any(re.match(rf"\s*+{_TITLES}(?:{shape.sign})", each, re.M) for each in openings):
            continue
        text = (_unpadded(text) if padded else text).replace("\xa0", " ")
        if headings := list(re.finditer(rf"^(?:{shape.heading})", text, re.M)):
            ends = [heading.start() for _, heading in pairwise(headings)] + [len(text)]
            messages = [
                shape.read(heading, text[heading.end() : end].rstrip())
                for heading, end in zip(headings, ends, strict=True)
            ]
            above = text_of(text[: headings[0].start()].strip(), "Before the first message")
            return read_messages(
                shape.format, "chat", [Message("", "", above), *messages], place.stem, choices
            )
    return None


def _unpadded(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.split("\n"))
