"""Parts of a page that are fetched on demand, and their exports."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from analyst_portal.http import Request
from analyst_portal.shortcuts import attachment
from analyst_portal.spreadsheet import to_csv
from attribution.analyses import sections, shading
from attribution.analyses.access import open_run
from attribution.analyses.drawing import Drawing, TableDrawing
from attribution.analyses.models import Analysis
from attribution.rendering import cells
from corpora_app import custody
from corpora_app.access import get_case
from corpora_app.models import Action, Case

T = TypeVar("T")


@require_http_methods(["GET", "HEAD", "POST"])
def section(
    request: Request, case_id: UUID, run_id: UUID, examination: str, number: int
) -> HttpResponse:
    """Give a section's blocks. A POST asks for those that the analysis deferred."""
    shown = _section(request, case_id, run_id, examination, number)
    text = shown.section.deferred and shown.section.disputed
    if request.method == "POST" and text and isinstance(shown.run, Analysis):
        shading.start(shown.run, text, request.user)
    return render(request, "analyses/parts/section_body.html", {"shown": shown})


@require_http_methods(["GET", "POST"])
def block(
    request: Request, case_id: UUID, run_id: UUID, examination: str, number: int, position: int
) -> HttpResponse:
    shown = _section(request, case_id, run_id, examination, number)
    drawing = pick(shown.drawings(request.GET), position)
    return block_response(request, shown.run.case, str(shown.run), drawing)


def block_response(
    request: Request, case: Case, source: str, drawing: Drawing[Any]
) -> HttpResponse:
    """Give another page of a block or its CSV, or log that the browser saved it as an image."""
    if not isinstance(drawing, TableDrawing):
        return render(request, drawing.template, {"drawing": drawing})
    what = f"{source}: “{drawing.block.caption}”"
    if request.method == "POST":
        custody.record(case, request.user, Action.EXPORTED, f"{what}, as an image.")
        return HttpResponse(status=204)
    if "csv" in request.GET:
        headings = [column.heading for column in drawing.table.columns]
        rows = [[cells.value(cell) for cell in row] for row in drawing.table.rows]
        return csv_response(request, case, what, drawing.file_name, [headings, *rows])
    return render(request, "analyses/blocks/rows.html", {"drawing": drawing})


def csv_response(
    request: Request, case: Case, what: str, name: str, rows: Iterable[Iterable[object]]
) -> HttpResponse:
    content = to_csv(rows)
    custody.record(case, request.user, Action.EXPORTED, f"{what}, as CSV.")
    return attachment(content, name, "csv")


def pick(items: Sequence[T], number: int) -> T:
    if number >= len(items):
        raise Http404
    return items[number]


def _section(
    request: Request, case_id: UUID, run_id: UUID, examination: str, number: int
) -> sections.ShownSection:
    run = open_run(get_case(request.user, case_id), request.user, run_id)
    if examination not in run.stored.outlines:
        raise Http404
    return pick(sections.sections_of(run, examination), number)
