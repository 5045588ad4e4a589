"""Signal Desktop's messages, as signal-export and sigtop write them out."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from corpora_app.readers.builder import NOTICE, Piece, joined
from corpora_app.readers.chats.markup import from_element, of_class, words_in
from corpora_app.readers.chats.messages import (
    EARLIER_VERSION,
    QUOTATION,
    Message,
    text_of,
    without,
    without_quotations,
)
from corpora_app.readers.chats.shapes import JsonShape, PageShape, Record, TextShape, each_record
from corpora_app.readers.patterns import deferred
from corpora_app.readers.reading import OWNER, ReadText

if TYPE_CHECKING:
    from lxml.html import HtmlElement

_STAMP = r"\d{4}-\d\d-\d\d,? \d\d:\d\d(?::\d\d)?"
_EXTRAS = deferred(  # reactions, stickers, attachments and calls
    r"\n?^\(- .{1,2000} -\)|\n?^\(\( .{1,20} \)\)"
    r"|!?\[[^\[\]\n]{0,300}\]\(\.\.?/[^\n)]{1,500}\) {0,2}"
    r"|\A(?:Incoming|Outgoing|Missed|Unanswered) (?:voice |video |group )?call"
    r"(?: \(.{1,40}\))?\s*\Z",
    re.M,
)
_DETAILS = deferred(
    rf"\A\[(?:[\w-]{{1,40}} message|(?:(?:reply to .{{1,80}}? on {_STAMP}|edited|\d+ attachments?)"
    r"(?:, )?){1,3})\] ?"
)
_VERSION = deferred(r"^\| Version: \d+\n(?:\| (?:Attachment|Sent): .*\n?)*", re.M)


def _sender(name: str) -> str:
    return OWNER if name in ("Me", "You") else name


def _from_markdown(heading: re.Match[str], body: str) -> Message:
    # Two spaces end a line in Markdown.
    text = without(without_quotations(text_of(body.replace("  \n", "\n"))), _EXTRAS)
    return Message(_sender(heading["sender"]), heading["when"], text)


def _from_json_line(record: Record) -> Message:
    return Message(
        _sender(record["sender"]),
        record["date"],
        without(text_of(record["body"].rstrip()), _EXTRAS),
    )


def _from_database(record: Record) -> Message:
    sent = record["type"] == "outgoing"
    return Message(
        sender=OWNER if sent else record["source"],
        when=record["sent_at"],
        text=text_of(record["body"], "" if sent or record["type"] == "incoming" else NOTICE),
        chat=record["conversationId"],
        account="" if sent else record["sourceServiceId", "sourceUuid"],
    )


def _from_fields(heading: re.Match[str], body: str) -> Message:
    fields = dict(line.split(": ", 1) for line in heading[0].splitlines())
    if "Edited" in fields:
        text = _latest_version(body)
    else:
        text = text_of(
            body.lstrip("\n"), "" if fields["Type"] in ("incoming", "outgoing") else NOTICE
        )
    return Message(
        _sender(fields.get("From", "")), fields.get("Sent", ""), without_quotations(text)
    )


def _latest_version(history: str) -> ReadText:
    pieces: list[Piece] = []
    for number, version in enumerate(_VERSION.split(history)[1:]):
        words = re.sub(r"(?m)^\| ?", "", version).strip("\n")
        pieces.append((f"\n{words}", EARLIER_VERSION) if number else (words, ""))
    return joined(pieces)


def _from_short_line(heading: re.Match[str], body: str) -> Message:
    return Message(_sender(heading["sender"]), heading["when"], without(text_of(body), _DETAILS))


def _page(page: "HtmlElement") -> Iterator[Message]:
    for message in of_class(page, "msg"):
        when = f"{words_in(message, 'date')} {words_in(message, 'time')}"
        for body in of_class(message, "body"):
            text = without(from_element(body, {"quote": QUOTATION}), _EXTRAS)
            yield Message(_sender(words_in(message, "sender")), when, text)


_FIELDS = (
    r"(?:From: .+\n)?Type: [\w-]+\n(?=(?:Sent|Received): (?:\w{3}, \d|unknown))"
    r"(?:(?:Sent|Received|Attachment|Reaction|Edited): .*(?:\n|\Z))+"
)
JSON = (
    JsonShape("signal", "date sender body quote reactions", each_record(_from_json_line)),
    JsonShape("signal", "sent_at type conversationId", each_record(_from_database)),
)
PAGE = PageShape(
    "signal", (r"""class=["']msg\b""", r"""class=["']?sender\b""", r"""class=["']?body\b"""), _page
)
TEXT = (
    TextShape("signal", _FIELDS, _FIELDS, _from_fields),
    TextShape(
        "signal",
        # WhatsApp writes the same stamp in some countries, but names the owner and ends no line so.
        rf"(?=\[{_STAMP}\] )(?!(?s:.*)\u200e)(?s:.*?)"
        rf"(?:^\[{_STAMP}\] (?:Me: |.*  $)|^\(- .* -\))",
        rf"\[(?P<when>{_STAMP})\] (?P<sender>.{{1,80}}?): ?",
        _from_markdown,
    ),
    TextShape(
        "signal",
        rf"(?={_STAMP} [^-\n])(?s:.*?)"
        rf"^{_STAMP} (?:You:|[^:\n]{{1,80}}: \[(?:reply to|\d+ attachment))",
        rf"(?P<when>{_STAMP}) (?P<sender>[^:\n]{{1,80}}): ?",
        _from_short_line,
    ),
)
