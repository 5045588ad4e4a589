"""The messages in order, the test against the holder's own, and then any ratio."""

from typing import Any, NamedTuple

from attribution.analyses.case_contents import CaseContents
from attribution.analyses.summaries import which
from attribution.analyses.summary_page import SummaryPage
from attribution.engine.examinations.takeover import sentences
from attribution.engine.examinations.takeover.examination import TIMELINE
from attribution.engine.examinations.takeover.figures import Figures
from attribution.engine.examinations.takeover.timeline import Timeline
from attribution.engine.finding import Block, Paragraph, Table
from attribution.engine.questions.takeover import weight

_KNOWN_SHOWN = 3  # more would push the disputed messages off the first screen


class Row(NamedTuple):
    number: int
    sent: str
    wording: str
    seldom: list[str]
    skipped: int  # messages between this one and the row above
    changes: bool


def context(page: SummaryPage) -> dict[str, Any]:
    figures = page.analysed.figures("takeover", Figures)
    own = (one for one in figures.tested if one.basis.text == page.picker.name) if figures else ()
    tested = next(iter(own), None)
    line = tested.timeline if tested else None
    untested = figures.untested if figures else []
    lacks = [" ".join(basis.lack()) for basis in untested if basis.text == page.picker.name]
    parts = {one.section.title.rpartition(": ")[2]: one for one in page.of_text("takeover")}
    sections = [
        (title.capitalize(), [one for one in shown.drawings() if not _set_out(title, one.block)])
        for title, shown in parts.items()
    ]
    several = page.analysed.disputed[1:] and page.sections("takeover")
    rows = _rows(line) if line else []
    return which.ratios(page) | {
        "shows_reasons": bool(figures) and not several,
        "contents": CaseContents(page.analysis.case),
        "holder": figures.holder if figures else "",
        "messages_in_order": rows,
        "further": line.last - rows[-1].number if line else 0,
        "sections": sections,
        "cautions": sentences.cautions(tested) if tested else lacks,
        "every_text": several[0].drawings()[0] if several else None,
        "weight": weight(page.analysed),
    }


def _set_out(title: str, block: Block) -> bool:
    """The page puts the cautions and the messages at its top."""
    if isinstance(block, Paragraph):
        return block.tone == "caution"
    return title == TIMELINE and isinstance(block, Table)


def _rows(line: Timeline) -> list[Row]:
    change = line.change[0].number if line.change else None
    first = 1 if change is None else min(change, 1)
    entries = [one for one in line.listed if one.number >= first - _KNOWN_SHOWN]
    before = [entries[0].number - 1, *(one.number for one in entries)]
    return [
        Row(
            one.number,
            sentences.when(one.date),
            one.wording,
            [sentences.label(pattern) for pattern in one.seldom],
            one.number - previous - 1,
            one.number == change,
        )
        for one, previous in zip(entries, before, strict=False)
    ]
