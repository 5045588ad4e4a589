"""The pages of one analysis."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analyst_portal.http import Request
from analyst_portal.wording import listed
from attribution.analyses import plans, sections
from attribution.analyses.access import open_analysis, open_finished
from attribution.analyses.models import Analysis
from attribution.analyses.summary import as_rows, outcomes
from attribution.analyses.summary_page import SummaryPage
from attribution.analyses.views.blocks import csv_response
from attribution.rendering.naming import alternative, in_order
from corpora_app.access import get_case


@require_safe
def summary(request: Request, case_id: UUID, analysis_id: UUID) -> HttpResponse:
    analysis = open_analysis(get_case(request.user, case_id), request.user, analysis_id)
    if not analysis.done:
        return _page(request, analysis, "unfinished")
    page = SummaryPage(analysis, request.GET)
    return _page(request, analysis, "summary", page=page, **page.context())


@require_safe
def summary_csv(request: Request, case_id: UUID, analysis_id: UUID) -> HttpResponse:
    case = get_case(request.user, case_id)
    analysis = open_finished(case, request.user, analysis_id)
    rows = as_rows(outcomes(analysis, in_order(analysis.disputed)))
    name = f"analysis-{analysis.number}-summary"
    return csv_response(request, case, f"{analysis}: the summary", name, rows)


@require_safe
def finding(request: Request, case_id: UUID, analysis_id: UUID, examination: str) -> HttpResponse:
    analysis = open_finished(get_case(request.user, case_id), request.user, analysis_id)
    if examination not in analysis.stored.outlines:
        raise Http404
    every = sections.sections_of(analysis, examination)
    shown = [one for one in every if one.section.place != "validation"]
    outline = analysis.stored.outlines[examination]
    by_text = bool(outline.conclusions) and any(one.section.disputed for one in shown)
    lay_out = sections.lay_out_by_text if by_text else sections.lay_out
    return _page(
        request,
        analysis,
        "finding",
        finding=outline.finding,
        by_text=by_text,
        layout=lay_out(shown, request.GET.get("text")),
        validated=len(shown) < len(every),
        can_compare=by_text and not _compared(analysis),
    )


@require_safe
def validation(request: Request, case_id: UUID, analysis_id: UUID) -> HttpResponse:
    analysis = open_finished(get_case(request.user, case_id), request.user, analysis_id)
    validated = {
        name: shown
        for name in analysis.stored.outlines
        if (shown := sections.sections_of(analysis, name, place="validation"))
    }
    wanted = request.GET.get("of", "")
    name = wanted if wanted in validated else next(iter(validated), "")
    findings = {name: analysis.stored.outlines[name].finding for name in validated}
    return _page(
        request,
        analysis,
        "validation",
        findings=findings.values(),
        validated=findings.get(name),
        layout=sections.lay_out(validated.get(name, []), request.GET.get("text")),
    )


@require_safe
def record(request: Request, case_id: UUID, analysis_id: UUID) -> HttpResponse:
    analysis = open_analysis(get_case(request.user, case_id), request.user, analysis_id)
    plan = analysis.plan
    return _page(
        request,
        analysis,
        "record",
        alternative=alternative(analysis.plan_as_run),
        vocabulary=plans.VOCABULARIES[plan.vocabulary],
    )


def _compared(analysis: Analysis) -> bool:
    return bool(analysis.plan_as_run.settings.get("likelihood_ratio", {}).get("compare"))


def _page(request: Request, analysis: Analysis, name: str, **context: object) -> HttpResponse:
    context |= {
        "case": analysis.case,
        "tab": "analyses",
        "analysis": analysis,
        "showing": name,
        "key": analysis.key(),
        "changes": listed(analysis.changes()) if analysis.done else "",
    }
    return render(request, f"analyses/{name}.html", context)
