"""Typeset a document as PDF/A.

Every word reaches the template as JSON data, so none is ever read as markup.
"""

import json
from functools import cache
from pathlib import Path

import typst

from attribution.engine.analysis import Progress
from attribution.rendering import palette
from attribution.rendering.lettering import FONTS, breakable, printable, wrapped
from attribution.rendering.pdf.document import Document
from attribution.rendering.pdf.numbering import labelled, numbered
from attribution.rendering.svg import charts

_TEMPLATE = Path(__file__).with_name("report.typ")
_ON_FIRST_PAGE = ("title", "subject", "laboratory", "letterhead")
_PICTURE = b"""#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.picture), format: "svg")"""
_DOTS_AN_INCH = 200


def typeset(document: Document, progress: Progress | None = None) -> bytes:
    """Return the PDF. The same document gives the same bytes."""
    parts = numbered(document)
    figures = [node for nodes in parts.values() for node in nodes if node["kind"] == "figure"]
    for done, node in enumerate(figures):
        if progress:
            progress("Drawing the charts", 0.8 * done / len(figures))
        pictures = charts.draw(node.pop("chart"), document.palette)
        node["pictures"] = [picture.decode() for picture in pictures]
    data = {
        **{name: breakable(getattr(document, name)) for name in _ON_FIRST_PAGE},
        "metadata": {
            "title": printable(f"{document.title}: {document.subject}"),
            "author": [printable(document.author)] if document.author else [],
            "keywords": document.keywords,
        },
        "reference": "".join(wrapped(document.reference, room=24)),
        "edition": document.edition,
        "watermark": document.watermark,
        "paper": document.paper,
        "shades": [palette.FOR, palette.AGAINST],
        "particulars": labelled(document.particulars),
        "contents": document.contents,
        **parts,
    }
    if progress:
        progress("Typesetting the pages", 0.8)
    return typst.compile(
        _TEMPLATE,
        font_paths=_fonts(),
        sys_inputs={"document": json.dumps(data)},
        pdf_standards=["a-2a", "ua-1"],
        timestamp=int(document.date.timestamp()),
    )


def png(svg: str) -> bytes:
    """Return a chart in pixels, with the lettering that it has in the PDF."""
    picture = typst.compile(
        _PICTURE, font_paths=_fonts(), sys_inputs={"picture": svg}, format="png", ppi=_DOTS_AN_INCH
    )
    assert isinstance(picture, bytes)  # as it is for one page
    return picture


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(
        include_system_fonts=False, include_embedded_fonts=False, font_paths=[str(FONTS)]
    )
