"""Running one examination, and reading what it found."""

from attribution.engine.analysis import analyse
from attribution.engine.caches import Caches
from attribution.engine.evidence import system
from attribution.engine.evidence.preconditions import Preconditions
from attribution.engine.evidence.validator import Validator
from attribution.engine.finding import Linked, Table
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase


def run(name, texts, **settings):
    return analyse(texts, Plan(examinations=(name,), settings={name: settings}))[0]


def blocks(finding, kind):
    found = [block for section in finding.result.sections for block in section.blocks]
    return [block for block in found if isinstance(block, kind)]


def cells(finding):
    return [cell for found in blocks(finding, Table) for row in found.rows for cell in row]


def table(finding, caption):
    """Return the first table whose caption starts so, as a dict of plain values for each row."""
    found = next(block for block in blocks(finding, Table) if block.caption.startswith(caption))
    return [
        {
            column.heading: cell.value if isinstance(cell, Linked) else cell
            for column, cell in zip(found.columns, row, strict=True)
        }
        for row in found.rows
    ]


def ratios_finding(case, *, cache=None, figures_only=True, **plan):
    chosen = Plan(examinations=("likelihood_ratio",), **plan)
    return analyse(case, chosen, caches=cache and Caches(cache), figures_only=figures_only)[0]


def conclude(case, **plan):
    """Return the conclusion about the first disputed text, and its ratios by candidate."""
    conclusion = ratios_finding(case, **plan).result.conclusions[0]
    return conclusion, {ratio.candidate: ratio for ratio in conclusion.ratios}


def strengths(texts, alternative="population"):
    """Return each text's ratios before bounds and rounding, which would hide a small change."""
    case, plan = PreparedCase(texts), Plan()
    validator = Validator(case, system.choose(case, plan, system.FUSED, False), lambda _: None)
    return {
        (evaluation.disputed.name, candidate.name): estimate.full
        for evaluation in system.evaluate(Preconditions(case, plan, alternative), validator)
        for candidate, estimate in zip(case.candidates, evaluation.estimates, strict=True)
    }
