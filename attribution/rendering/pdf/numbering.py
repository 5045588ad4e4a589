"""A document's content as numbered nodes, from which both the PDF and the Word file are set."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from itertools import count
from string import ascii_uppercase
from typing import Any

from attribution.engine.finding import Bullets, Chart, Paragraph, Passage, SideBySide, Table
from attribution.rendering.lettering import breakable, printable
from attribution.rendering.pdf import passages, side_by_side, tables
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

Node = dict[str, Any]

_LONGEST_REPEATED_NOTE = 130  # characters: about a line


def numbered(document: Document) -> dict[str, list[Node]]:
    """Return the nodes of the summary, the body and the appendices."""
    numbering = _Numbering()
    return {
        "summary": list(numbering.chapters([document.summary], ["1"])),
        "body": list(numbering.chapters(document.body, map(str, count(2)))),
        "appendices": list(numbering.chapters(document.appendices, ascii_uppercase)),
    }


def labelled(facts: Facts) -> list[list[str]]:
    return [[breakable(label), breakable(value)] for label, value in facts.items if value]


class _Numbering:
    """Turns content into the template's nodes, counting paragraphs, tables and figures."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._chapter = ""
        self._compared: dict[frozenset[tuple[str, str]], str] = {}
        self._noted: dict[tuple[str, str], str] = {}  # where each chapter first printed a note

    def chapters(self, parts: list[Part], numbers: Iterable[str]) -> Iterator[Node]:
        for part, self._chapter in zip(filter(None, parts), numbers, strict=False):
            yield from self._part(part, 1)

    def _next(self, kind: str) -> int:
        self._counts[kind] += 1
        return self._counts[kind]

    def _part(self, part: Part, level: int) -> Iterator[Node]:
        number = self._chapter if level == 1 else ""
        yield {
            "kind": "heading",
            "level": level,
            "number": number,
            "text": breakable(part.title),
        }
        for item in (one for one in part.content if one):
            if isinstance(item, Part):
                yield from self._part(item, level + 1)
            else:
                yield self._node(item)

    def _node(self, item: Content) -> Node:
        match item:
            case Paragraph(text, tone):
                number = f"{self._chapter}.{self._next(self._chapter)}"
                return {
                    "kind": "paragraph",
                    "number": number,
                    "text": breakable(text),
                    "tone": tone,
                }
            case Bullets(caption, items):
                items = [breakable(one) for one in items]
                return {"kind": "bullets", "caption": breakable(caption), "items": items}
            case Facts():
                return {"kind": "facts", "items": labelled(item)}
            case Quotation(text):
                return {"kind": "quotation", "text": breakable(text)}
            case Signature(name):
                return {"kind": "signature", "name": breakable(name)}
            case Examples(instances):
                rows = [[breakable(words, 14) for words in astuple(one)] for one in instances]
                return {"kind": "examples", "rows": rows}
            case NumberedText():
                lines = [
                    [str(one.number), breakable(one.words), printable(one.label), one.apart]
                    for one in item.lines
                ]
                return self._captioned("Text", item) | {"lines": lines}
            case Table():
                return self._captioned("Table", item) | {"grids": tables.fitted(item)}
            case Passage():
                node = self._captioned("Passage", item, passages.omissions(item))
                return node | {"excerpts": passages.excerpts(item)}
            case SideBySide():
                return self._side_by_side(item)
        assert isinstance(item, Chart)
        return self._figure(item)

    def _side_by_side(self, block: SideBySide) -> Node:
        """Two disputed texts each have the same comparison, which is printed once."""
        if earlier := self._compared.get(identity := side_by_side.identity(block)):
            return self._node(Paragraph(f"{earlier} sets the two side by side."))
        fields, omitted = side_by_side.printed(block)
        node = self._captioned("Comparison", block, omitted)
        self._compared[identity] = node["number"]
        return node | fields

    def _figure(self, chart: Chart) -> Node:
        description = printable(f"{chart.caption}. {chart.note}")
        return self._captioned("Figure", chart) | {"chart": chart, "alt": description}

    def _captioned(
        self, kind: str, block: Table | Chart | Passage | SideBySide | NumberedText, more: str = ""
    ) -> Node:
        number, note = f"{kind} {self._next(kind)}", f"{block.note} {more}".strip()
        # Each of a dozen texts has the same tables, and one chapter need explain them only once.
        first = self._noted.setdefault((self._chapter, note), number)
        if first != number and len(note) > _LONGEST_REPEATED_NOTE:
            note = f"See the note to {first}."
        return {
            "kind": kind.lower(),
            "number": number,
            "caption": breakable(block.caption),
            "note": breakable(note),
        }
