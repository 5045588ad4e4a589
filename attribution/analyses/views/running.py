"""Planning, starting, following and listing analyses."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from analyst_portal.http import Request
from analyst_portal.jobs.views import progress_response
from analyst_portal.shortcuts import paged, posted, refusals
from attribution.analyses import plans, runs
from attribution.analyses.case_contents import CaseContents
from attribution.analyses.forms import PlanForm
from corpora_app.access import get_case
from corpora_app.models import Right
from corpora_app.queries import material


@require_safe
def analyses(request: Request, case_id: UUID) -> HttpResponse:
    case = get_case(request.user, case_id)
    newest_first = case.analyses.select_related("job", "started_by").order_by("-number")
    page = paged(request, newest_first, 25)
    context = {"case": case, "page": page, "stamp": material.stamp(case)}
    return render(request, "analyses/list.html", context)


@require_http_methods(["GET", "POST"])
def plan(request: Request, case_id: UUID) -> HttpResponse:
    case = get_case(request.user, case_id, Right.EDIT)
    start = plans.switched_on(plans.next_plan(case), request.GET.get("with", ""))
    form = PlanForm(posted(request), CaseContents(case), start, case.analyses.last())
    if form.is_valid():
        with refusals(request, form):
            return redirect(runs.start(case, request.user, form.plan, form.cleaned_data["reason"]))
    return render(request, "analyses/plan.html", {"case": case, "tab": "analyses", "form": form})


@require_POST
def start(request: Request, case_id: UUID) -> HttpResponse:
    """Run the case's last plan, or the default one."""
    case = get_case(request.user, case_id, Right.EDIT)
    with refusals(request):
        return redirect(runs.start(case, request.user, plans.next_plan(case)))
    return redirect("plan", case_id)


@require_safe
def progress(request: Request, case_id: UUID, analysis_id: UUID) -> HttpResponse:
    case = get_case(request.user, case_id)
    analysis = get_object_or_404(case.analyses.select_related("job"), pk=analysis_id)
    return progress_response(request, analysis.job)


@require_POST
def cancel(request: Request, case_id: UUID, analysis_id: UUID) -> HttpResponse:
    case = get_case(request.user, case_id, Right.EDIT)
    analysis = get_object_or_404(case.analyses.select_related("job"), pk=analysis_id)
    runs.cancel(analysis, request.user)
    return redirect(case if analysis.hidden else analysis)
