"""The text with its leads marked."""

from typing import Any

from attribution.analyses.summary_page import SummaryPage
from attribution.engine.examinations import profiling


def context(page: SummaryPage) -> dict[str, Any]:
    figures = page.analysed.figures("profiling", profiling.Figures)
    texts = {text.name: text for text in figures.texts} if figures else {}
    marks = {}
    if figures and (text := texts.get(str(page.picker.name))):
        quoted = figures.quotations[text.name]
        marks = {word: "first" for pattern in text.regional for word in quoted.wordings[pattern]}
        marks |= {written: "second" for written, _ in quoted.respelt}
    return {
        "shows_reasons": bool(texts) and not page.analysed.disputed[1:],
        "marked": page.marked(marks),
        "marks": set(marks.values()),
        "every_text": page.sections("profiling")[:1] if len(texts) > 1 else [],
        "leads": page.of_text("profiling"),
        "groups": page.sections("attributes")[:1],
    }
