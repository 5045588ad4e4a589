"""The text with its shared passages marked, and each beside its counterpart."""

from itertools import groupby
from typing import Any

from attribution.analyses.summary_page import MOST_SHOWN, Shown, SummaryPage
from attribution.engine.examinations.shared_wording.figures import Figures, Match


def context(page: SummaryPage) -> dict[str, Any]:
    figures = page.analysed.figures("shared_wording", Figures)
    texts = figures.texts if figures else []
    matches = [match for text in texts if text.name == page.picker.name for match in text.matches]
    marked = [_marked(shown, matches) for shown in page.marked()]
    on_all = [one for one in page.sections("shared_wording") if one.section.disputed is None]
    return {
        "marked": marked,
        "marks": {kind for shown in marked for _, kind in shown.stretches if kind},
        "pairs": page.of_text("shared_wording"),
        "every_text": on_all[len(texts) == 1 :],
    }


def _marked(shown: Shown, matches: list[Match]) -> Shown:
    text = shown.text
    body = text.body[:MOST_SHOWN]
    kinds = [""] * len(body)
    # Sources come last, so that their mark prevails.
    for match in sorted(matches, key=lambda one: one.other.role == "source"):
        kind = "first" if match.other.role == "source" else "second"
        for side in (passage.ours for passage in match.passages):
            if side.file == text.name and text.body.startswith(side.wording, side.start):
                place = slice(side.start, side.start + len(side.wording))
                kinds[place] = [kind] * len(kinds[place])
    runs = groupby(zip(body, kinds, strict=True), lambda pair: pair[1])
    stretches = [("".join(character for character, _ in run), kind) for kind, run in runs]
    return shown._replace(stretches=stretches)
