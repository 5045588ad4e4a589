"""The groups beside the chosen text, and then the matrix, the tree and the features."""

from typing import Any, NamedTuple

from attribution.analyses.summary_page import SummaryPage
from attribution.engine.examinations.linking import examination, sentences
from attribution.engine.examinations.linking.figures import Figures
from attribution.engine.questions.linked import EXAMINATION, weighed

_DRAWN = (examination.FEATURES, examination.MATRIX, examination.TREE)


class Group(NamedTuple):
    title: str
    names: list[str]
    features: list[str] = []
    ratios: str = ""


class Partner(NamedTuple):
    name: str
    grouped: bool
    ratio: str
    said: str


def context(page: SummaryPage) -> dict[str, Any]:
    figures = page.analysed.figures(EXAMINATION, Figures)
    if not figures:
        return {}
    chosen = [text.name for text in figures.texts].index(str(page.picker.name))
    features = [
        feature.wording
        for feature in figures.features
        if chosen in figures.groups[feature.group] and feature.uses[chosen]
    ]
    marked = page.marked(dict.fromkeys(features, "first"))
    return {
        "shows_reasons": True,
        "weighed": weighed(figures),
        "groups": _groups(figures),
        "marked": marked,
        "marks": {kind for shown in marked for _, kind in shown.stretches if kind},
        "partners": _partners(figures, chosen) if figures.has_ratios else [],
        "lacks_population": not figures.validations,
        "charts": [one for one in page.sections(EXAMINATION) if one.section.title in _DRAWN],
    }


def _groups(figures: Figures) -> list[Group]:
    groups = [
        Group(
            f"Group {number + 1}",
            figures.names(group),
            [feature.wording for feature in sentences.features_of(figures, number)],
            sentences.range_within(figures, group),
        )
        for number, group in enumerate(figures.joined)
    ]
    groups.append(Group("Linked to no other", figures.names(figures.alone)))
    groups.append(Group("Not placed", [text.name for text in figures.texts if text.unplaced]))
    return [group for group in groups if group.names]


def _partners(figures: Figures, chosen: int) -> list[Partner]:
    own = next((group for group in figures.groups if chosen in group), [])
    return [
        Partner(
            figures.texts[pair.second].name,
            pair.second in own,
            sentences.ratio(pair),
            sentences.why_withheld(pair.withheld)
            if pair.withheld
            else sentences.support(pair).capitalize(),
        )
        for pair in figures.partners(chosen)
    ]
