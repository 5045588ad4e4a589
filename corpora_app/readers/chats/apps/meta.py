"""Messenger and Instagram, from Meta's "Download your information" and from secure storage."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from corpora_app.readers.builder import NOTICE, joined
from corpora_app.readers.chats.markup import from_element, of_class, words_in
from corpora_app.readers.chats.messages import DELETED_ACCOUNT, Message, text_of, without
from corpora_app.readers.chats.notices import is_english
from corpora_app.readers.chats.shapes import JsonShape, PageShape, Record, each_record
from corpora_app.readers.patterns import deferred

if TYPE_CHECKING:
    from lxml.html import HtmlElement

_ATTACHMENTS = ("photos", "videos", "audio_files", "files", "gifs", "sticker", "share", "media")
_NOTICE_TYPES = {"Call", "Subscribe", "Unsubscribe", "Payment", "Plan", "placeholder"}
_NOTICE_KEYS = ("call_duration", "users", "is_unsent", "isUnsent", "missed")
_DELETED = {"Facebook user", "Facebook User", "Instagram user", "Instagram User"}
_WHOLE_NOTICE = deferred(
    r"(?:Liked a message|Reacted \S{1,12} to your message|A aimé un message"
    r"|A réagi \S{1,12} à votre message|Le gustó un mensaje|Reaccionó con \S{1,12} a tu mensaje"
    r"|Curtiu uma mensagem|Reagiu com \S{1,12} à sua mensagem|Gefällt eine Nachricht"
    r"|Hat mit \S{1,12} auf deine Nachricht reagiert|Ha messo .Mi piace. a un messaggio"
    r"|You are now connected on Messenger|Say hi to your new Facebook friend, .{1,60}"
    r"|You can now (?:message and call|call) each other.{0,100}|This poll is no longer available"
    r"|The (?:video |audio )?(?:call|chat) ended|(?:Audio call|Video chat) ended"
    r"|You missed (?:a|an) (?:video |audio )?(?:call|chat)(?: from .{1,60}| with .{1,60})?)\.? ?"
)
# What the app says that someone did. It counts as a notice only after the sender's own name.
_ACTION = deferred(
    r"(?:sent (?:an attachment|a (?:photo|link|sticker|video|GIF|voice message|(?:live )?location)"
    r"|\d{1,3} (?:photos|videos|attachments))(?: from \w{1,20})?|shared a (?:story|post|reel|link)"
    r"|(?:un)?(?:sent|pinned|liked) a message|reacted \S{1,12} to your message"
    r"|(?:named the group|changed the (?:group|chat|theme|quick reaction)) ?.{0,200}"
    r"|(?:set|cleared) (?:the|your|his|her|their) (?:own )?"
    r"(?:nickname|emoji|quick reaction).{0,200}"
    r"|(?:added|removed) .{1,200} (?:to|from) the (?:group|chat)|(?:left|created) the group"
    r"|(?:started|joined|missed) (?:an?|the|your) (?:video |audio )?(?:call|chat)"
    r"|started sharing video|called you|waved (?:at|hello to) .{1,60}|created a poll: .{1,300}"
    r"|(?:voted for|removed \w{3,5} vote for|changed \w{3,5} vote to) .{1,300} poll.{0,300})"
    r"(?:\.| |\. )"
)
# In any language: a short sentence around one emoji, which the app ends with a space.
_REACTED = deferred(r"(?![a-z])(?:[^\W\d]+ ){1,5}[^\w\x00-\u25ff]{1,7} (?:[^\W\d]+ ){1,5}")
_EDITED = deferred(r" \((?:edited|bearbeitet|modifié|editado|modificato|bewerkt)\)\Z")
_YOU = ("You", "Vous", "Du", "Je", "Jij", "Você", "Hai", "Has", "Enviaste", "Вы")


def _mended(text: str) -> str:
    """Meta writes each byte of UTF-8 as a character of its own."""
    with suppress(UnicodeError):
        return unicodedata.normalize("NFC", text).encode("latin-1").decode()
    return text


def _is_notice(content: str, sender: str, has_attachment: bool) -> bool:
    if _WHOLE_NOTICE.fullmatch(content) or (
        _REACTED.fullmatch(content) and not is_english(content)
    ):
        return True
    for subject in (sender, *sender.split()[:1], *_YOU):
        if content.startswith(f"{subject} "):
            action = content.removeprefix(f"{subject} ")
            if _ACTION.fullmatch(action) or (subject != "You" and _ACTION.fullmatch(f"{action}.")):
                return True
            # In any language, the app speaks of the sender by name, in one short sentence.
            sentence = action.endswith(".") and len(action.split()) <= 12 and "\n" not in action
            if sentence and (has_attachment or subject not in _YOU) and not is_english(action):
                return True
    return False


def _sender(name: str) -> str:
    return DELETED_ACCOUNT if name in _DELETED else name


def _message(record: Record) -> Message:
    sender = _mended(record["sender_name", "senderName"])
    content = _mended(record["content", "text"])
    notice = (
        record["type"] in _NOTICE_TYPES
        or "call_duration" in record.members
        or any(map(record.get, _NOTICE_KEYS))
        or _is_notice(content, sender, any(map(record.get, _ATTACHMENTS)))
    )
    when = record["timestamp_ms", "timestamp"]
    return Message(_sender(sender), when, without(text_of(content, NOTICE * notice), _EDITED))


# The classes of 2022 and later, then those of 2018.
_BOX, _SENDER, _BODY = ("_a6-g", "uiBoxWhite"), ("_a6-h", "_2lek"), ("_a6-p", "_2let")
_TIME, _REACTIONS = ("_a6-o", "_2lem"), dict.fromkeys(("_a6-q", "_tqp"), NOTICE)


def _page(page: "HtmlElement") -> Iterator[Message]:
    for box in of_class(page, *_BOX):
        bodies, when = of_class(box, *_BODY), words_in(box, *_TIME)
        if not (bodies and when) or of_class(box, *_BOX):
            continue
        sender = words_in(box, *_SENDER)
        # The typed words are in the second slot. Later ones hold links' previews and media.
        slots = bodies[0].xpath("div/div")
        others = slots[2:] if len(slots) > 2 else []
        for slot in others:
            slot.set("class", "_a6-q")
        text = from_element(bodies[0], _REACTIONS)
        if _is_notice(text.text, sender, any(slot.xpath(".//a|.//img") for slot in others)):
            text = joined([(text.content, NOTICE)])
        yield Message(_sender(sender), when, without(text, _EDITED))


JSON = (
    JsonShape("messenger", "sender_name|senderName timestamp_ms|timestamp", each_record(_message)),
)
PAGE = PageShape(
    "messenger",
    (
        r"\b(?:_a6-o|_2lem)\b",
        r"\b_2pim _a6-h|\b(?:_a6-p|_2let)\b[^<>]{0,80}>\s*<div>\s*<div(?: ?/>|>\s*</div>)",
    ),
    _page,
)
# The download's lists of likes, searches and settings have the same boxes, and are no prose.
OTHER_PAGE = PageShape("messenger", (r'class="[^"]{0,80}\b(?:_a6-g|_2let)\b',), lambda page: [])
