"""iMessage, as imessage-exporter writes it out."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from corpora_app.readers.builder import NOTICE, set_aside_more
from corpora_app.readers.chats.markup import from_element, of_class, words_in
from corpora_app.readers.chats.messages import EARLIER_VERSION, Message, text_of, without
from corpora_app.readers.chats.notices import find_reaction
from corpora_app.readers.chats.shapes import PageShape, TextShape
from corpora_app.readers.patterns import deferred
from corpora_app.readers.reading import OWNER, SetAside

if TYPE_CHECKING:
    from lxml.html import HtmlElement

_REPEAT = "Reply that is printed again in its own place"
_STAMP = r"[A-Z][a-z]{2} \d\d?, \d{4} {1,2}\d\d?:\d\d:\d\d[ \u202f][AP]M"
_READ = r"(?: \(Read by .{1,120}\))?"
# An edited message begins with a stamp too, directly under its sender.
_HEADING = (
    rf"(?P<indent> *+)(?P<when>{_STAMP})(?:{_READ}\n *+(?P<sender>.{{1,100}})(?:\n|\Z)"
    rf"(?P<edited> *+{_STAMP} )?| (?=\S))"
)
_FIRST_VERSIONS = deferred(r"\A(?s:.*)^ *Edited .{1,80}? later: ", re.M)
_EXTRAS = deferred(
    r"^(?:Tapbacks|Reactions):\n"
    r"(?: *+(?:(?:[A-Z][a-z]{2,8}ed|[^\w\n]{1,12}) by .+|.{0,20}Sticker from .+"
    r"|\S*[/\\].{1,300}\bfrom .+)?(?:\n|\Z))*"
    r"|^(?:This message (?:responded to an earlier message\.|was deleted from the conversation!)"
    r"|Sent with (?:Confetti|Echo|Fireworks|Balloons|Heart|Lasers|Shooting Start?|Sparkles"
    r"|Spotlight|Slam|Loud|Gentle|Invisible Ink)|Attachment missing!|SharePlay Message\nEnded"
    r"|.{1,60} (?:deleted a message\.|unsent this message part.{0,80})|Unable to format .{1,200}"
    r"|(?:\w{1,12} )?Sticker from .{1,400}|Transcription: .*"
    r"|(?:[~/]|[A-Z]:\\|attachments[/\\]).{0,400}[/\\].{1,200}\.\w{2,24}|IMG_\d{4}\.\w{3,4})$\n?"
    r"|\A(?:[A-Z][\w.]{1,30} ){1,3}message:\n(?s:.*)",  # an app's card
    re.M,
)
_LINK_PREVIEW = deferred(r"\A(https?://\S+)(\n.+(?:\n.+)?)\s*\Z")


def _sender(name: str) -> str:
    return OWNER if name == "Me" else name


def _from_text(heading: re.Match[str], body: str) -> Message:
    sender = _sender(heading["sender"] or "")
    if not sender or heading["indent"]:
        return Message(sender, heading["when"], text_of(body, _REPEAT if sender else NOTICE))
    text = text_of(body)
    if heading["edited"]:
        text = without(text, _FIRST_VERSIONS, EARLIER_VERSION)
    text = set_aside_more(without(text, _EXTRAS), _link_preview)
    return Message(sender, heading["when"], set_aside_more(text, find_reaction))


def _link_preview(words: str) -> list[SetAside]:
    """A link sent alone is followed by its page's title and summary."""
    found = _LINK_PREVIEW.match(words)
    return [SetAside(*found.span(2), NOTICE)] if found else []


def _page(page: "HtmlElement") -> Iterator[Message]:
    for replies in of_class(page, "replies"):
        replies.drop_tree()  # each is printed again in its own place
    for message in of_class(page, "message"):
        when = re.search(_STAMP, words_in(message, "timestamp"))
        parts = [_part(part) for part in of_class(message, "message_part")]
        text = text_of("\n".join(filter(None, parts)))
        yield Message(
            _sender(words_in(message, "sender")),
            when[0] if when else "",
            set_aside_more(text, find_reaction),
        )


def _part(part: "HtmlElement") -> str:
    """An edited part is a table of its versions, with the last at the foot."""
    bubbles = part.xpath(".//tfoot//td[last()]") or of_class(part, "bubble")
    return "".join(from_element(bubble).content for bubble in bubbles)


PAGE = PageShape("imessage", ('class="message_part"', 'class="sender"'), _page)
TEXT = TextShape("imessage", rf"{_STAMP}{_READ}\n.", _HEADING, _from_text)
