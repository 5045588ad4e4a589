"""Shading the texts of a large analysis when they are opened.

The analysis is left as it is. A worker weighs a few of its frozen texts again, and their shading
is kept beside it only if that gives the ratios that it stored.
"""

import math

from msgspec import Struct
from msgspec.structs import replace

from analyst_portal.accounts.models import User
from analyst_portal.jobs import control
from analyst_portal.jobs.models import Queue
from analyst_portal.refusal import Refusal
from attribution.analyses import store
from attribution.analyses.models import Analysis, ShadedBatch
from attribution.engine import catalogue
from attribution.engine.analysis import ENGINE_VERSION
from attribution.engine.finding import Finding, Result
from attribution.engine.plan import Plan
from attribution.rendering.naming import in_order
from corpora_app import custody

RATIO = "likelihood_ratio"
# Most of the work is in preparing the case, so a text's neighbours on the page are done with it.
TEXTS_AT_ONCE = 20
# In a log10 ratio: more than two processors differ by, and less than any figure shows.
_TOLERANCE = 1e-4
_RUN_AGAIN = "To see it shaded, run the analysis again."


class _Text(Struct):
    """All that is read of a text's figures, which in a large analysis are very many."""

    disputed: str
    shaded_ratios: dict[str, float]


class _Alternative(Struct):
    texts: list[_Text]


class _Figures(Struct):
    alternatives: list[_Alternative]


def obstacle(analysis: Analysis) -> str:
    """Say why this installation must not shade the analysis's texts, if it must not."""
    made = analysis.engine_version, analysis.stored.outlines[RATIO].finding.version
    if made == (ENGINE_VERSION, catalogue.load(RATIO).version):
        return ""
    return (
        "This analysis was made by another version of the engine, so today's shading would not "
        f"be that of its ratios. {_RUN_AGAIN}"
    )


def batch_of(analysis: Analysis, text: str) -> ShadedBatch | None:
    batches = analysis.shaded_batches.select_related("job")
    batch = batches.filter(number=_number(analysis, text)).first()
    return None if batch and batch.lost else batch


def start(analysis: Analysis, text: str, user: User) -> None:
    """Queue the text's shading, unless it is under way or done."""
    with custody.locked(analysis.case):
        old = batch_of(analysis, text)
        if obstacle(analysis) or (old and (old.file or old.job.active)):
            return
        number = _number(analysis, text)
        for spent in analysis.shaded_batches.filter(number=number):
            spent.job.delete()
        arguments = {"collection": str(analysis.case_id), "id": str(analysis.pk), "batch": number}
        handler = "attribution.analyses.handlers.ShadeTexts"
        job = control.submit(handler, arguments, queue=Queue.QUICK, user=user)
        analysis.shaded_batches.create(number=number, job=job)


def texts_of(analysis: Analysis, number: int) -> list[str]:
    return in_order(analysis.disputed)[number * TEXTS_AT_ONCE :][:TEXTS_AT_ONCE]


def _number(analysis: Analysis, text: str) -> int:
    return in_order(analysis.disputed).index(text) // TEXTS_AT_ONCE


def plan_for(analysis: Analysis) -> Plan:
    """Only the first alternative is shaded."""
    if why := obstacle(analysis):
        raise Refusal(why)
    return replace(analysis.plan, examinations=(RATIO,), further_alternatives=(), kept=())


def pack(analysis: Analysis, found: Finding) -> bytes:
    """Return the sections that the analysis put off, once their ratios prove to be its own."""
    stored = analysis.stored.figures_as(RATIO, _Figures).alternatives[0].texts
    then = {text.disputed: text.shaded_ratios for text in stored}
    now = found.figures["alternatives"][0]["texts"] if found.result else []
    if not (now and all(_agree(then[text["disputed"]], text["shaded_ratios"]) for text in now)):
        raise Refusal(
            "Weighed again, these texts do not get the ratios that the analysis stored, so no "
            f"shading is shown. The software has probably changed since. {_RUN_AGAIN}"
        )
    assert found.result
    headings = analysis.stored.outlines[RATIO].headings
    wanted = {(one.section.disputed, one.section.title) for one in headings if one.section.deferred}
    sections = [one for one in found.result.sections if (one.disputed, one.title) in wanted]
    return store.pack_findings([replace(found, result=Result("", sections), figures=None)])


def _agree(then: dict[str, float], now: dict[str, float]) -> bool:
    return then.keys() == now.keys() and all(
        math.isclose(then[name], now[name], abs_tol=_TOLERANCE) for name in then
    )
