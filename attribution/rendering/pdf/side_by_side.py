"""What is printed of two texts side by side. A long comparison shows its beginning."""

import re
from itertools import accumulate
from typing import Any

from attribution.engine.finding import Extract, SideBySide
from attribution.rendering.lettering import breakable
from attribution.rendering.passages import stretches

_LONGEST = 9_000  # characters in the fuller column: about three pages
# Lines run together, but for a speaker's turn: an interview must show who said what.
_LINE_END = re.compile(r"\n(?!\w[\w .'’-]{0,24}: )")


def identity(block: SideBySide) -> frozenset[tuple[str, str]]:
    """It is the same whichever text is on the left."""
    sides = (zip(block.headings, row, strict=True) for row in block.rows)
    return frozenset((name, one.place) for side in sides for name, one in side if one.place)


def printed(block: SideBySide) -> tuple[dict[str, Any], str]:
    """Return the headings and rows, and a sentence on what they leave out, if anything."""
    sizes = [max(len(extract.text) for extract in row) for row in block.rows]
    rows = [
        [_cell(extract, _LONGEST - used) for extract in row]
        for row, used in zip(block.rows, accumulate(sizes, initial=0), strict=False)
        if used < _LONGEST
    ]
    more = "This is the beginning. The replication bundle holds every passage in full."
    headings = [breakable(heading) for heading in block.headings]
    fields = {"headings": headings, "rows": rows, "notable": block.has_notable}
    return fields, more if sum(sizes) > _LONGEST else ""


def _cell(extract: Extract, room: int) -> dict[str, Any]:
    text = _LINE_END.sub(" ", extract.text)
    end = len(text) if len(text) <= room else text.rfind(" ", 0, room) + 1 or room
    runs = [(breakable(run.text), run.weight) for run in stretches(text, extract.marks, 0, end)]
    return {"place": breakable(extract.place), "runs": runs + [("[…]", 0)] * (end < len(text))}
