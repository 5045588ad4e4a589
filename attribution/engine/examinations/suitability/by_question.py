"""The checks that belong to one question. Those on a candidate's ratio are in checks.py."""

from collections.abc import Callable, Iterator

from analyst_portal.wording import listed
from attribution.engine.examinations import profiling
from attribution.engine.examinations.common.change import FEWEST_CONTROLS
from attribution.engine.examinations.suitability.checks import Check
from attribution.engine.examinations.suitability.figures import Figures
from attribution.engine.thresholds import (
    FEW_WRITERS,
    FEWEST_TO_MEASURE,
    SHORT_DISPUTED,
    SHORTEST_DISPUTED,
)

_MORE_DISPUTED = "Collect more of the disputed writing."


def _short(names: list[str], figures: Figures) -> str:
    if len(names) < len(figures.disputed):
        return f"That applies to {listed(names, 5)}."
    return f"{'Every' if names[1:] else 'The'} disputed text is that short."


def _profile(figures: Figures) -> Iterator[Check]:
    if figures.language not in (None, "English"):
        found = f"The lists of regional words and spellings are not for {figures.language}."
        yield Check("Profile", "prevents", found)
    elif all(text.words < profiling.FEWEST_WORDS for text in figures.disputed):
        found = f"A profile needs a text of {profiling.FEWEST_WORDS} words."
        yield Check("Profile", "prevents", found, _MORE_DISPUTED)
    elif short := [text.name for text in figures.disputed if text.words < SHORT_DISPUTED]:
        found = (
            f"A text of under {SHORT_DISPUTED} words often gives no lead. {_short(short, figures)}"
        )
        group = "Group any texts that are known to have one writer."
        yield Check("Profile", "weakens", found, group if figures.disputed[1:] else _MORE_DISPUTED)
    else:
        yield Check("Profile", "good", f"Each disputed text has at least {SHORT_DISPUTED} words.")


def _copied(figures: Figures) -> Iterator[Check]:
    if figures.sources or figures.disputed[1:] or figures.candidates or figures.reference:
        yield Check("Comparison", "good", "There are other texts to search for shared wording.")
    else:
        collect = "Add a source from which it may have been copied, or a second disputed text."
        yield Check("Comparison", "prevents", "There is nothing to compare the text with.", collect)
    if pairs := figures.independent_pairs:
        found = f"{pairs:,} pairs of texts by different writers show how much is usually shared."
        yield Check("Usual sharing", "good", found)
    else:
        found = "There are too few texts by other writers to show how much is usually shared."
        collect = "Collect reference texts of the same kind and length by five or more writers."
        yield Check("Usual sharing", "weakens", found, collect)


def _linked(figures: Figures) -> Iterator[Check]:
    if sum(text.words >= SHORTEST_DISPUTED for text in figures.disputed) < 2:
        found = f"Linking needs two disputed texts of {SHORTEST_DISPUTED} words."
        yield Check("Linking", "prevents", found, "Add each letter as a disputed text of its own.")
    elif short := [text.name for text in figures.disputed if text.words < SHORT_DISPUTED]:
        found = f"A text of under {SHORT_DISPUTED} words is more often misplaced. "
        found += _short(short, figures)
        yield Check(
            "Linking", "weakens", found, "Group any short texts that are known to have one writer."
        )
    else:
        yield Check("Linking", "good", f"Each disputed text has at least {SHORT_DISPUTED} words.")
    collect = f"Collect several texts of the same kind by each of {FEW_WRITERS} other writers."
    if figures.reference_authors < FEWEST_TO_MEASURE:
        found = f"They need texts by {FEWEST_TO_MEASURE} other writers, and the case has "
        found += f"{figures.reference_authors or 'none'}, so the grouping is only a lead."
        yield Check("Ratios for pairs", "weakens", found, collect)
    elif figures.reference_authors < FEW_WRITERS:
        found = f"No ratio can pass the number of reference authors, {figures.reference_authors}."
        yield Check("Ratios for pairs", "weakens", found, collect)


def _takeover(figures: Figures) -> Iterator[Check]:
    subject, tested = "Takeover", [one for one in figures.takeovers if one.enough]
    if not figures.takeovers:
        choose = "Choose the holder in the plan." if figures.candidates else "Add their messages."
        yield Check(subject, "prevents", "It is not known whose phone or account it is.", choose)
    elif not tested:
        yield Check(subject, "prevents", *max(figures.takeovers, key=lambda one: one.words).lack())
    else:
        least = min(tested, key=lambda one: one.runs)
        found = (
            f"{least.holder}'s messages give {least.runs} separate runs of {least.length:,} words, "
            f"which allow a test with about 1 false alarm in {least.one_in}. {least.left_out()}"
        ).strip()
        if least.runs < FEWEST_CONTROLS or not least.dated:
            undated = " Some or all of the messages have no date." * (not least.dated)
            collect = least.collect() * (least.runs < FEWEST_CONTROLS)
            collect += " Record the dates of any messages that lack them." * (not least.dated)
            yield Check(subject, "weakens", found + undated, collect.strip())
        else:
            yield Check(subject, "good", found)
        if rest := [one for one in figures.takeovers if not one.enough]:
            found = f"There can be no test of {listed((one.text for one in rest), 5)}."
            yield Check(subject, "weakens", found, rest[0].lack()[1])


CHECKS: dict[str, Callable[[Figures], Iterator[Check]]] = {
    "linked": _linked,
    "copied": _copied,
    "profile": _profile,
    "takeover": _takeover,
}
