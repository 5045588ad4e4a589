"""Starting, writing, reviewing, correcting and discarding a draft."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db.models import Max

from analyst_portal.accounts.models import Lab, User
from analyst_portal.refusal import Refusal
from attribution.analyses.models import Analysis
from attribution.engine import asking
from attribution.rendering.pdf.snapshot import usual_detail
from attribution.rendering.pdf.written_parts import PARTS
from attribution.reports import exports
from attribution.reports.draft import Draft
from attribution.reports.models import Report, Review, Wording
from corpora_app import custody
from corpora_app.access import authorised
from corpora_app.models import Action, Case, Right
from corpora_app.models.base import storable

_CHOICES = (
    "author",
    "analysis",
    "form",
    "prosecution",
    "findings_only",
    "earlier_remarks",
    "paper",
    "left_out",
    "detailed",
)


@contextmanager
def editing(report: Report, user: User, right: Right = Right.EDIT) -> Iterator[None]:
    """A transaction in which the report is up to date, is still a draft, and is nobody else's."""
    case = report.case
    with authorised(case, user, right):
        try:
            report.refresh_from_db()
        except Report.DoesNotExist:
            raise Refusal("This draft has been discarded.") from None
        report.case = case
        if report.issued:
            raise Refusal("This report has been issued and is frozen. Make a correction instead.")
        if report.being_issued:
            raise Refusal("This report is being issued, and cannot be changed.")
        if not (case.blind or report.named):
            report.named = True
            report.save()
        yield


def begin(analysis: Analysis, user: User) -> Report:
    case = analysis.case
    with authorised(case, user):
        report = Report.objects.create(
            case=case,
            number=_next(case, "number"),
            author=user,
            paper=Lab.current().paper,
            named=not case.blind,
            **usual_choices(analysis),
        )
        report.contributors.add(user)
        custody.record(case, user, Action.CREATED, f"{report}, on analysis {analysis.number}.")
    return report


def _next(case: Case, counter: str, **among: int) -> int:
    """Return a report's number or version that nothing has borne, not even a discarded draft."""
    used = (rows.filter(**among) for rows in (case.reports, case.discarded_drafts))
    return 1 + max(int(rows.aggregate(last=Max(counter))["last"] or 0) for rows in used)


def usual_choices(analysis: Analysis) -> dict[str, Any]:
    """Report every examination but the leads, which are not evidence, unless asked for."""
    outlines = analysis.stored.outlines.items()
    asked = asking.leading(analysis.plan.questions)
    leads = [name for name, one in outlines if one.finding.method.kind == "lead"]
    return {
        "analysis": analysis,
        "left_out": [name for name in leads if name not in asked],
        "detailed": usual_detail(analysis.analysed),
    }


def choose(report: Report, user: User, choices: dict[str, Any]) -> None:
    """Change the form, the findings, the expert or the analysis. The wording stays."""
    with editing(report, user):
        if choices["analysis"] != report.analysis:
            choices = choices | usual_choices(choices["analysis"])
        changed = {name: new for name, new in choices.items() if getattr(report, name) != new}
        for name, value in changed.items():
            setattr(report, name, value)
        report.save()
        if "author" in changed:
            _displace_personal_parts(report, user)
            report.contributors.add(report.author)
        if changed:
            report.contributors.add(user)
            what = ", ".join(name.replace("_", " ") for name in changed)
            detail = f"{report}, on analysis {report.analysis.number}: {what}."
            custody.record(report.case, user, Action.CHANGED, detail)


def _displace_personal_parts(report: Report, user: User) -> None:
    """What one expert knew or was told is not printed as another's."""
    for key, wording in report.current_wording().items():
        if PARTS[key].personal and wording.text.strip() and wording.author != report.author:
            report.wordings.filter(pk=wording.pk).update(displaced=True)
            Wording.objects.create(report=report, part=key, author=user)


def write(
    report: Report, user: User, sitting: UUID, parts: dict[str, tuple[str, int | None]]
) -> None:
    """Save parts, each given as its text and the saved wording that the writer started from.

    Where someone else has saved the part in between, their words are kept as displaced.
    """
    with editing(report, user):
        current = report.current_wording()
        first = not report.wordings.filter(sitting=sitting).exists()
        for key, (text, base) in parts.items():
            wrote = _write_part(report, user, sitting, current.get(key), key, storable(text), base)
            if wrote and first:
                report.contributors.add(user)
                custody.record(report.case, user, Action.CHANGED, f"The wording of {_it(report)}.")
                first = False


def _write_part(
    report: Report,
    user: User,
    sitting: UUID,
    latest: Wording | None,
    key: str,
    text: str,
    base: int | None,
) -> bool:
    of_part = report.wordings.filter(part=key)
    # A save of this page's whose answer was lost is what the writer really started from.
    known = (
        of_part.filter(sitting=sitting, pk__gt=base or 0).last()
        or of_part.filter(pk=base or 0).last()
    )
    if text == (known.text if known else "") or (latest and text == latest.text):
        return False
    if latest and latest != known and latest.text.strip():
        of_part.filter(pk=latest.pk).update(displaced=True)
    if known and known.author_id == user.pk:
        of_part.filter(pk=known.pk).update(displaced=False)
    Wording.objects.create(report=report, part=key, text=text, author=user, sitting=sitting)
    return True


def resolve_conflict(report: Report, user: User, wording_id: str) -> None:
    """Stop showing a displaced wording. It stays in the history."""
    with editing(report, user):
        for wording in report.wordings.filter(displaced=True):
            if str(wording.pk) == wording_id:
                if PARTS[wording.part].personal and user != report.author:
                    raise Refusal(f"Only {report.author}, the expert, can confirm this part.")
                report.contributors.add(user)
                wording.displaced = False
                wording.save()


def request_review(report: Report, user: User) -> None:
    with editing(report, user):
        if not report.review_requested:
            report.review_requested = True
            report.save()
            custody.record(report.case, user, Action.CHANGED, f"Put {_it(report)} up for review.")


def review(report: Report, user: User, verdict: str, remarks: str, digest: str) -> None:
    """Record a comment, or a verdict on the draft whose digest the reviewer's page showed."""
    with editing(report, user, Right.REVIEW):
        draft = Draft(report)
        if verdict != Review.Verdict.COMMENT:
            if not draft.is_second_person(user):
                raise Refusal(
                    "You wrote or chose some of this report, so someone else must review it."
                )
            draft.require_unchanged(digest, "since you opened it")
            draft.remember()
            report.review_requested = False
            report.save()
        made = Review.objects.create(
            report=report, reviewer=user, verdict=verdict, remarks=storable(remarks), digest=digest
        )
        detail = f"{report}: {made.get_verdict_display().lower()}. Draft {draft.digest[:12]}."
        custody.record(report.case, user, Action.REVIEWED, detail)


def correct(issued: Report, user: User) -> Report:
    """Return the draft of the next version, with the issued one's expert and wording."""
    if not issued.issued:
        raise Refusal("Only an issued report is corrected. A draft can simply be edited.")
    with authorised(issued.case, user):
        if begun := Report.objects.filter(replaces=issued).first():
            return begun
        report = Report.objects.create(
            case=issued.case,
            number=issued.number,
            version=_next(issued.case, "version", number=issued.number),
            replaces=issued,
            named=True,
            **{name: getattr(issued, name) for name in _CHOICES},
        )
        report.contributors.set(issued.contributors.all())
        Wording.objects.bulk_create(
            Wording(report=report, part=key, text=wording.text, author=wording.author)
            for key, wording in issued.current_wording().items()
            if key != "correction"
        )
        custody.record(issued.case, user, Action.CREATED, f"{report}, to correct the one before.")
    return report


def discard(report: Report, user: User) -> None:
    with editing(report, user):
        custody.record(report.case, user, Action.DELETED, f"The draft of {_it(report)}.")
        exports.remove(report.exports.all())
        report.case.discarded_drafts.create(number=report.number, version=report.version)
        report.delete()


def _it(report: Report) -> str:
    return str(report).lower()
