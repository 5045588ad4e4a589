"""A draft as a Word file, for an expert who must finish it in another's template."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_UNDERLINE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Mm, Pt, RGBColor
from docx.table import Table
from docx.text.paragraph import Paragraph

from attribution.rendering import word_charts
from attribution.rendering.lettering import BREAK, printable
from attribution.rendering.pdf.document import Document
from attribution.rendering.pdf.numbering import Node, labelled, numbered
from attribution.rendering.pdf.tables import ROOM
from attribution.rendering.pdf.typesetting import png
from attribution.rendering.svg import charts

OUTSIDE_CUSTODY = (
    "Editable copy of a draft, outside Whilst's custody. Whilst has not issued it, no approval "
    "covers it, and changes to it are not recorded."
)

_PAPERS = {"a4": (Mm(210), Mm(297)), "us-letter": (Inches(8.5), Inches(11))}
_INDENT = Pt(36)
_NUMBERED, _LINE, _SMALL = "Numbered Paragraph", "Numbered Line", "Table Text"


def write(report: Document, annex: Document) -> bytes:
    """Paragraphs, tables and figures have the numbers that they have in the PDFs."""
    file = _File(report)
    file.add(report)
    file.word.add_page_break()  # type: ignore[no-untyped-call]
    file.add(annex)
    content = io.BytesIO()
    file.word.save(content)
    return content.getvalue()


def _plain(words: str) -> str:
    return words.replace(BREAK, "")


class _File:
    def __init__(self, document: Document) -> None:
        self.word = docx.Document()
        self._palette = document.palette
        properties = self.word.core_properties
        properties.title = printable(f"{document.title}: {document.subject}")[:255]
        properties.author = properties.last_modified_by = printable(document.author)[:255]
        properties.created = properties.modified = document.date
        properties.comments = OUTSIDE_CUSTODY
        self._set_styles()
        self._style_ids = {style.name: style.style_id for style in self.word.styles}
        section = self.word.sections[0]
        section.page_width, section.page_height = width, _ = _PAPERS[document.paper]
        section.left_margin = section.right_margin = Pt((width.pt - ROOM) / 2)
        section.header.paragraphs[0].add_run(OUTSIDE_CUSTODY).bold = True
        footer = section.footer.paragraphs[0]
        footer.text = printable(f"{document.reference}. {document.edition}. Page ")
        footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))

    def _set_styles(self) -> None:
        styles = self.word.styles
        # Columns are sized for the PDF's narrow sans-serif face.
        styles["Normal"].font.name, styles["Normal"].font.size = "Calibri", Pt(10.5)
        styles["Caption"].paragraph_format.keep_with_next = True
        styles["Caption"].paragraph_format.space_before = Pt(10)
        styles["Header"].font.size = styles["Footer"].font.size = Pt(8)
        for name, size, after in ((_NUMBERED, 10.5, 7), (_LINE, 9.5, 0), (_SMALL, 8, 2)):
            style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            style.base_style, style.font.size = styles["Normal"], Pt(size)
            layout = style.paragraph_format
            layout.space_after, layout.line_spacing = Pt(after), 1.05
            if name != _SMALL:
                layout.left_indent, layout.first_line_indent = _INDENT, -_INDENT

    def add(self, document: Document) -> None:
        for line in filter(None, [document.laboratory, document.letterhead]):
            self._write(printable(line), _SMALL)
        self._write(document.title, "Title")
        self._write(printable(document.subject), "Subtitle")
        self._facts({"items": labelled(document.particulars)})
        draw = {
            "heading": self._heading,
            "paragraph": self._paragraph,
            "bullets": self._bullets,
            "facts": self._facts,
            "quotation": self._quotation,
            "signature": self._signature,
            "text": self._text,
            "examples": self._examples,
            "table": self._tables,
            "figure": self._figure,
            "passage": self._passage,
            "comparison": self._comparison,
        }
        for node in (node for nodes in numbered(document).values() for node in nodes):
            if "note" in node:
                self._write(f"{node['number']}. {node['caption']}", "Caption")
            draw[node["kind"]](node)
            if "note" in node:
                self._write(node["note"], _SMALL)

    def _write(self, words: str, style: str) -> Paragraph:
        return self._styled(self.word.add_paragraph(_plain(words)), style)

    def _styled(self, paragraph: Paragraph, style: str) -> Paragraph:
        paragraph._p.style = self._style_ids[style]  # python-docx would search them all each time
        return paragraph

    def _heading(self, node: Node) -> None:
        number = node["number"]
        label = f"Appendix {number}: " if number.isalpha() else f"{number}  " * bool(number)
        self._write(label + node["text"], f"Heading {node['level']}")

    def _paragraph(self, node: Node) -> None:
        paragraph = self._write(f"{node['number']}\t", _NUMBERED)
        if node["tone"] == "caution":
            paragraph.add_run("Caution. ").bold = True
        paragraph.add_run(_plain(node["text"])).bold = node["tone"] == "key" or None

    def _bullets(self, node: Node) -> None:
        if node["caption"]:
            self._write(node["caption"], "Normal").paragraph_format.left_indent = _INDENT
        for item in node["items"]:
            self._write(item, "List Bullet 3")

    def _facts(self, node: Node) -> None:
        self._grid(node["items"], [1, 3])
        self._write("", _SMALL)

    def _quotation(self, node: Node) -> None:
        for line in filter(str.strip, node["text"].split("\n")):
            self._write(line, "Normal").paragraph_format.left_indent = _INDENT

    def _signature(self, node: Node) -> None:
        self._write(f"\nSignature of {node['name']}: {'_' * 28}   Date: {'_' * 14}", "Normal")

    def _text(self, node: Node) -> None:
        for number, words, label, apart in node["lines"]:
            paragraph = self._write(f"{number}\t{words}", _LINE)
            paragraph.paragraph_format.space_before = Pt(5 * apart)
            if label:
                paragraph.add_run(f"  [{label}]").font.color.rgb = RGBColor(0x52, 0x5B, 0x66)

    def _examples(self, node: Node) -> None:
        table = self._grid([row[:3] for row in node["rows"]], [2, 2, 5])
        for row, (*_, match, after) in zip(table.rows, node["rows"], strict=True):
            paragraph = row.cells[2].paragraphs[0]
            paragraph.add_run(_plain(match)).bold = True
            paragraph.add_run(_plain(after))
        self._write("", _SMALL)

    def _tables(self, node: Node) -> None:
        for number, grid in enumerate(node["grids"]):
            if number:  # or Word would join the two
                self._write("", _SMALL)
            cells, across = grid["cells"], len(grid["widths"])
            rows = [cells[start : start + across] for start in range(0, len(cells), across)]
            table = self._grid([grid["headings"], *rows], grid["widths"], headed=True)
            for row in table.rows:
                for cell, numeric in zip(row.cells, grid["numeric"], strict=True):
                    if numeric:
                        cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT

    def _grid(
        self, rows: Sequence[Sequence[str]], widths: Sequence[float], *, headed: bool = False
    ) -> Table:
        table: Table = self.word.add_table(0, len(widths), "Table Grid" if headed else None)
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(ROOM * width / sum(widths))
        for number, row in enumerate(rows):
            added = table.add_row()  # type: ignore[no-untyped-call]
            added._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
            for cell, words in zip(added.cells, row, strict=True):
                paragraph = self._styled(cell.paragraphs[0], _SMALL)
                paragraph.add_run(_plain(words)).bold = (headed and not number) or None
        if headed:
            table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
        return table

    def _figure(self, node: Node) -> None:
        if word_charts.is_native(chart := node["chart"]):
            word_charts.add(self.word.add_paragraph().add_run(), chart, self._palette, node["alt"])
            return
        for picture in charts.draw(chart, self._palette):
            shape = self.word.add_picture(io.BytesIO(png(picture.decode())), width=Pt(ROOM))
            shape._inline.docPr.set("descr", node["alt"])

    def _passage(self, node: Node) -> None:
        if any(run[1] < 0 for excerpt in node["excerpts"] for run in excerpt["runs"]):
            self._write("Key: a line under words is for, and dots are against.", _SMALL)
        for excerpt in node["excerpts"]:
            self._write(excerpt["label"], _SMALL)
            _underline(self._write("", "Normal"), excerpt["runs"])

    def _comparison(self, node: Node) -> None:
        self._write("Key: what is underlined is the same, word for word.", _SMALL)
        places = [[extract["place"] for extract in row] for row in node["rows"]]
        table = self._grid([node["headings"], *places], [1, 1], headed=True)
        for row, extracts in zip(table.rows[1:], node["rows"], strict=True):
            for cell, extract in zip(row.cells, extracts, strict=True):
                paragraph = cell.add_paragraph() if extract["place"] else cell.paragraphs[0]
                _underline(self._styled(paragraph, _SMALL), extract["runs"])


def _underline(paragraph: Paragraph, runs: Iterable[Sequence[Any]]) -> None:
    for words, weight, *_ in runs:
        run = paragraph.add_run(_plain(words))
        if weight:
            run.underline = WD_UNDERLINE.SINGLE if weight > 0 else WD_UNDERLINE.DOTTED
