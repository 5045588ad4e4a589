"""The workbench, and keeping or withdrawing a feature."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from analyst_portal.http import Request
from analyst_portal.refusal import Refusal
from analyst_portal.shortcuts import number_in, refusals
from attribution.analyses import keeping
from attribution.analyses.feature_forms import KeepForm
from attribution.analyses.indexes import index_of
from attribution.analyses.workbench import Workbench
from attribution.engine.finding import Lookup
from corpora_app import custody
from corpora_app.access import get_case
from corpora_app.models import Right


@require_safe
def workbench(request: Request, case_id: UUID) -> HttpResponse:
    case = get_case(request.user, case_id)
    custody.record_view(case, request.user, "The workbench.")
    bench = Workbench(case, request.GET)
    context: dict[str, object] = {"case": case, "bench": bench}
    try:
        if not request.htmx:
            context["panes"] = bench.disputed_pane, bench.known_pane
            context |= {"kept": bench.kept, "latest": case.analyses.last()}
        if search := bench.search:
            lines = bench.lines(search)
            shown = [one.line for one in lines]
            context |= {"search": search, "rows": bench.rows(search), "lines": lines}
            context["marks"] = bench.marks(search)
            context["keep"] = KeepForm.offered(case, search, shown, request.get_full_path())
    except Refusal as refusal:
        refusal.record()
        context["refusal"] = str(refusal)
    page = "selection" if request.htmx else "page"
    return render(request, f"analyses/workbench/{page}.html", context)


@require_POST
def keep(request: Request, case_id: UUID) -> HttpResponse:
    case, form = get_case(request.user, case_id, Right.EDIT), KeepForm(request.POST)
    if form.is_valid():
        with refusals(request, form):
            given = form.cleaned_data
            words = given["name"], given["comment"], given["examples"]
            if given["number"]:
                feature = keeping.revise(case, request.user, given["number"], *words)
            else:
                feature = keeping.keep(case, request.user, given["pattern"], *words)
            done = "Saved" if given["number"] else "Kept"
            messages.success(request, f"{done}: {feature}. The next analysis will include it.")
            return _back(request, case_id)
    form.feature = case.features.kept().filter(number=form.cleaned_data.get("number") or 0).first()
    if pattern := form.cleaned_data.get("pattern"):
        with suppress(Refusal):  # which the form shows
            form.quote_examples(index_of(case, None).search(Lookup(pattern)))
    return render(request, "analyses/workbench/keep.html", {"case": case, "keep": form})


@require_POST
def withdraw(request: Request, case_id: UUID) -> HttpResponse:
    case = get_case(request.user, case_id, Right.EDIT)
    with refusals(request):
        feature = keeping.withdraw(case, request.user, number_in(request, "number") or 0)
        messages.success(request, f"Withdrawn: {feature}. The custody log still records it.")
    return _back(request, case_id)


def _back(request: Request, case_id: UUID) -> HttpResponse:
    back = request.POST.get("back", "")
    safe = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if safe else reverse("workbench", args=[case_id]))
