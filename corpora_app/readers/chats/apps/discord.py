"""Discord: DiscordChatExporter's formats, the API's messages, and an account's data package."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from corpora_app.readers.builder import FORWARDED, NOTICE
from corpora_app.readers.chats.markup import from_element, of_class
from corpora_app.readers.chats.messages import (
    AUTOMATED,
    DELETED_ACCOUNT,
    QUOTATION,
    Message,
    text_of,
    without,
    without_quotations,
)
from corpora_app.readers.chats.shapes import JsonShape, PageShape, Record, TextShape, each_record
from corpora_app.readers.neighbours import Place
from corpora_app.readers.patterns import deferred
from corpora_app.readers.reading import ACCOUNT_OWNER, ReadText

if TYPE_CHECKING:
    from lxml.html import HtmlElement

_WRITTEN = {"", "Default", "Reply", "0", "19"}  # the types of message, by name and by number
# Formats with no column for the type have these in place of the text.
_NOTICE = deferred(
    r"(?:Joined the server|Pinned a message|Started a thread|Left the group"
    r"|(?:Added|Removed) (?:a recipient|.{1,40} (?:to|from) the group)"
    r"|Started a call(?: that lasted [\d,]{1,9} minutes)?|Changed the channel (?:icon|name))\."
    r"|Changed the channel name: .{1,100}"
)
_MENTION = deferred(r"<([@#])[!&]?(\d{1,20})>|<a?(:\w{1,32}:)\d{1,20}>")
_FORWARD = deferred(r"^\{Forwarded Message\}$(?s:.*)", re.M)
_EXTRAS = deferred(
    r"^(?:\{(?:Attachments|Embed|Components|Stickers|Reactions)\}$|={20,}\nExported )(?s:.*)", re.M
)
_HEADING = (
    r"(?<![^\n]\n)\[(?P<when>(?=[^\]\n]{0,40}\d[:.]\d\d)\w[^\]\n]{9,40})\] "
    r"(?P<sender>.{1,80}?)(?: \(pinned\))?\n"
)


def as_written(content: str, reason: str = "") -> ReadText:
    content = _MENTION.sub(lambda found: found[3] or found[1] + found[2], content)
    return without_quotations(
        text_of(content, NOTICE if _NOTICE.fullmatch(content.strip()) else reason)
    )


def _sender(name: str) -> str:
    return DELETED_ACCOUNT if name.partition("#")[0] == "Deleted User" else name


def _message(record: Record) -> Message:
    reason = "" if record["type"] in _WRITTEN else NOTICE
    if record.get("author.isBot") or record.get("author.bot"):
        reason = AUTOMATED
    return Message(
        sender=_sender(record["author.name", "author.username"]),
        when=record["timestamp"],
        text=as_written(record["content"], reason),
        account=record["author.id"],
    )


def _own_messages(records: list[Record], place: Place) -> Iterator[Message]:
    owner = place.json_beside("account/user.json", lambda user: Record(user)["username"])
    for record in records:
        when = record["Timestamp"]
        in_utc = when if "+" in when or when.endswith("Z") else f"{when}Z"
        yield Message(owner or ACCOUNT_OWNER, in_utc, as_written(record["Contents"]), place.folder)


def _from_text(heading: re.Match[str], body: str) -> Message:
    text = without(without(text_of(body), _FORWARD, FORWARDED), _EXTRAS)
    if _NOTICE.fullmatch(text.text):
        text = text_of(body, NOTICE)
    return Message(_sender(heading["sender"]), heading["when"], without_quotations(text))


_CLASSES = {
    "chatlog__edited-timestamp": NOTICE,
    "chatlog__markdown-quote": QUOTATION,
    "quote": QUOTATION,
}


def _page(page: "HtmlElement") -> Iterator[Message]:
    """A run of messages by one sender gives the name and the day once."""
    for group in of_class(page, "chatlog__message-group"):
        authors = of_class(group, "chatlog__author", "chatlog__author-name")
        stamps = of_class(group, "chatlog__timestamp")
        if not (authors and stamps):
            continue
        sender = _sender(authors[0].get("title") or authors[0].text_content().strip())
        is_bot = bool(
            of_class(group, "chatlog__author-tag", "chatlog__bot-tag", "chatlog__bot-label")
        )
        when = ""
        kinds = ("chatlog__timestamp", "chatlog__short-timestamp", "chatlog__content")
        for element in of_class(group, *kinds):
            if "chatlog__content" in element.get("class", ""):
                text = from_element(element, _CLASSES | {"chatlog__content": AUTOMATED * is_bot})
                yield Message(sender, when, text, account=authors[0].get("data-user-id", ""))
            else:
                when = element.get("title") or when or element.text_content().strip()


JSON = (
    JsonShape("discord", "author. content timestamp", each_record(_message)),
    JsonShape("discord", "ID Timestamp Contents", _own_messages),
)
PAGE = PageShape("discord", (r"""class=["']?chatlog__message-group""",), _page)
TEXT = TextShape(
    "discord",
    r"={20,}\nGuild: |\[\d.{9,40}\] .{1,80}\n(?s:.*?)\n\{(?:Attachments|Embed|Reactions)\}$",
    _HEADING,
    _from_text,
)
