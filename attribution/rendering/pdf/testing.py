"""How the method was tested, in words that a juror can follow. A failed test is shown too."""

from collections.abc import Iterator
from typing import TypeVar

import msgspec

from analyst_portal.wording import listed, plural
from attribution.engine import thorough
from attribution.engine.evidence import verbal
from attribution.engine.evidence.validation import Conditions
from attribution.engine.examinations.likelihood_ratio.figures import (
    Figures,
    ValidationFigures,
)
from attribution.engine.finding import Block, Cell, Column, Finding, Paragraph, Table
from attribution.engine.question import Analysed
from attribution.rendering.naming import brief
from attribution.rendering.pdf.document import Content, Part
from attribution.rendering.pdf.ratio_wording import RATIO
from attribution.rendering.pdf.snapshot import Snapshot

_Shown = TypeVar("_Shown")

TITLE = "How the method was tested"
_MOST_ROWS = 8
_HOW = (
    "The method was tested on this case's own material. Pieces of writing whose writers are known "
    "were treated as if disputed, and each was compared with its true writer and with others. The "
    "method learnt nothing from a piece on which it was tested, and no disputed text took part. "
    "The lengths tested are as near to those of the real texts as the material allows."
)
_HOW_FOR_PAIRS = (
    "The method was tested on pairs of reference texts, whose writers are known. Some pairs had "
    "one writer and some had two. No disputed text took part."
)
_OF_WRITERS = (
    "Towards a wrong writer",
    "The same, by 10 times or more",
    "Away from the true writer",
)
_OF_PAIRS = ("Two writers taken for one", "The same, by 10 times or more", "One taken for two")
_NOTE = (
    "A test is failed when its ratios, taken together, are no more use than saying nothing. "
    "Trials share writers and texts, so the rates are less exact than their number suggests."
)
_STORED = (
    "In these tables, Cllr scores the test's errors: 0 is perfect, and at 1 or more the test has "
    "failed. A fraction is a ratio that points away from the person compared."
)


def testing(snapshot: Snapshot) -> Part:
    if snapshot.findings_only or not snapshot.conclusions:
        return Part("", [])
    figures = snapshot.analysed.figures(RATIO, Figures)
    tests = list(_of_ratios(figures) if figures else _stored(snapshot))
    return Part(
        TITLE, _with_model(tests, [one for one in snapshot.findings if one.examination == RATIO])
    )


def _with_model(tests: list[_Shown], findings: list[Finding]) -> list[_Shown | Paragraph]:
    explained = [Paragraph(thorough.EXPLANATION)] if tests and thorough.used(findings) else []
    return [*explained, *tests]


def failed(test: ValidationFigures) -> bool:
    return test.cllr >= 1 or not any(map(verbal.strength, test.bounds))


def in_brief(analysed: Analysed) -> str:
    """Give the error rates of the test on which most ratios rest."""
    figures = analysed.figures(RATIO, Figures)
    tests = (
        [one for one in figures.alternatives[0].validations if not failed(one)] if figures else []
    )
    if not tests:
        return ""
    test = max(tests, key=lambda one: one.ratios)
    return (
        f"In {'the main test' if tests[1:] else 'a test'} on writing whose writers are known, the "
        f"method pointed towards a wrong writer in {_share(test.misleading[0])} of "
        f"{test.different_trials:,} trials, and away from the true writer in "
        f"{_share(test.misleading[2])} of {test.same_trials:,}."
    )


def _share(share: float) -> str:
    return "none" if not share else "under 1%" if share < 0.005 else f"{share:.0%}"


def of_examination(finding: Finding) -> list[Block]:
    """Return the tests of an examination that keeps some as the likelihood ratio does."""
    tests = [(test, _of_pairs(test.conditions)) for test in among(finding.figures)]
    return _with_model(list(_tests(tests, _HOW_FOR_PAIRS, _OF_PAIRS)), [finding])


def among(figures: object) -> list[ValidationFigures]:
    """Another release's may have another shape. The annex still has their tables."""
    stored = figures.get("validations", []) if isinstance(figures, dict) else []
    try:
        return msgspec.convert(stored, list[ValidationFigures])
    except msgspec.ValidationError:
        return []


def _of_ratios(figures: Figures) -> Iterator[Block]:
    several = len(figures.alternatives) > 1
    tests = [
        (test, _of_pieces(test.conditions, f", {verbal.AGAINST[one.alternative]}" * several))
        for one in figures.alternatives
        for test in one.validations
    ]
    return _tests(tests, _HOW, _OF_WRITERS)


def _tests(
    tests: list[tuple[ValidationFigures, str]], how: str, errors: tuple[str, ...]
) -> Iterator[Block]:
    if not tests:
        return
    yield Paragraph(how)
    if failures := sum(failed(test) for test, _ in tests):
        which = f"{failures:,} of the {len(tests):,} tests" if tests[1:] else "The test"
        yield Paragraph(f"{which} failed, and no ratio rests on a failed test.", "key")
    tests.sort(key=lambda pair: (not failed(pair[0]), -pair[0].ratios))
    rows = [_row(*one) for one in tests[:_MOST_ROWS]]
    columns = list(map(Column, ["Test", "Writers", *errors, "Result"]))
    more = f" There were {len(tests):,} tests in all. The technical annex has them." * (
        len(tests) > len(rows)
    )
    yield Table("How often the method misled", columns, rows, _NOTE + more)


def _of_pairs(conditions: Conditions) -> str:
    return f"Pairs of texts of {conditions.disputed:,} and {conditions.known:,} words"


def _of_pieces(conditions: Conditions, against: str) -> str:
    what = f"Pieces of {plural(conditions.disputed, 'word')}"
    what += f" beside {conditions.known:,} known words" * bool(conditions.known)
    between = listed(brief(name, 40) for name in conditions.between)
    return what + (f", between {between}" if between else against)


def _row(test: ValidationFigures, what: str) -> list[Cell]:
    wrong, badly, missed, _ = map(_share, test.misleading)
    return [
        what,
        test.writers,
        f"{wrong} of {test.different_trials:,}",
        badly,
        f"{missed} of {test.same_trials:,}",
        "Failed" if failed(test) else "Of some use",
    ]


def _stored(snapshot: Snapshot) -> Iterator[Content]:
    """Release 0.1.0 kept a test's tables, and no figures from which to word them afresh."""
    results = [one.result for one in snapshot.reported if one.result and one.result.conclusions]
    sections = [one for result in results for one in result.sections if one.place == "validation"]
    if not sections:
        return
    yield Paragraph(f"{_HOW} {_STORED}")
    yield from (block for block in sections[0].blocks if isinstance(block, Table))
