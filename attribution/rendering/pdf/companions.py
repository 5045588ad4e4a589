"""Keeping a document from pointing to an annex or a bundle that was not made.

Each such pointer is a sentence of its own, which opens with the file's name.
"""

from dataclasses import replace

from msgspec import structs

from attribution.engine.finding import Bullets, Paragraph
from attribution.rendering.pdf.document import (
    Content,
    Document,
    Examples,
    Facts,
    NumberedText,
    Part,
    Quotation,
    Signature,
)
from attribution.rendering.pdf.plain_words import sentences
from attribution.rendering.pdf.snapshot import Printing


def only_those_made(document: Document, printing: Printing) -> Document:
    made = {"The technical annex ": printing.annexed, "The replication bundle ": printing.bundled}
    if not (absent := tuple(name for name, is_made in made.items() if not is_made)):
        return document
    return replace(
        document,
        summary=_part(document.summary, absent),
        body=[_part(one, absent) for one in document.body],
        appendices=[_part(one, absent) for one in document.appendices],
    )


def _part(part: Part, absent: tuple[str, ...]) -> Part:
    content = (_item(one, absent) for one in part.content)
    return Part(part.title, [one for one in content if not _is_blank(one)])


def _is_blank(item: Content) -> bool:
    return isinstance(item, Paragraph) and not item.text


def _item(item: Content, absent: tuple[str, ...]) -> Content:
    def kept(words: str) -> str:
        return " ".join(one for one in sentences(words) if not one.startswith(absent))

    match item:
        case Part():
            return _part(item, absent)
        case Paragraph():
            return Paragraph(kept(item.text), item.tone)
        case Bullets():
            return Bullets(item.caption, list(map(kept, item.items)))
        case Facts():
            return Facts([(label, kept(value)) for label, value in item.items])
        case NumberedText():
            return replace(item, note=kept(item.note))
        case Examples() | Quotation() | Signature():
            return item
    return structs.replace(item, note=kept(item.note))
