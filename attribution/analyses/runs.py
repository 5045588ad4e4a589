"""Starting and cancelling runs."""

import uuid
from collections.abc import Sequence

import msgspec
from django.core.files.storage import default_storage
from django.db import transaction
from msgspec.structs import replace

from analyst_portal.accounts.models import User
from analyst_portal.jobs import control
from analyst_portal.jobs.models import Job, Queue
from analyst_portal.refusal import Refusal
from attribution.analyses import plans, recording, store
from attribution.analyses.models import Analysis, SuitabilityCheck, kept_features
from attribution.analyses.versions import software_versions
from attribution.engine import analysis as engine
from attribution.engine import asking
from attribution.engine.caches import Caches
from attribution.engine.material import Role, Text
from attribution.engine.plan import Plan
from corpora_app import custody
from corpora_app.access import authorised
from corpora_app.models import Action, Case, Exhibit
from corpora_app.queries import material
from corpora_app.queries.uploads import being_read


def start(case: Case, user: User, plan: Plan, reason: str = "") -> Analysis:
    """Freeze the case's texts, what it records of them, and the plan, and queue the run."""
    if unread := being_read(case):
        raise Refusal(f"{unread}, and would be left out. Wait for it to end.")
    stamp = material.stamp(case)
    current = material.current_texts(case)
    texts = engine_texts(current)
    if plan.alternatives != ("population",) and not plan.closed_list_because:
        raise Refusal(plans.NEEDS_GROUNDS)
    plan = replace(
        plan,
        population=material.population(case),
        kept=kept_features(case),
        genres_alike_because=case.redact(plan.genres_alike_because),
        periods_alike_because=case.redact(plan.periods_alike_because),
        closed_list_because=case.redact(plan.closed_list_because),
    )
    engine.check(texts, plan)
    frozen = store.Frozen(store.FORMAT, texts, [text.version_id for text in current])
    packed = store.pack(frozen), store.pack(recording.record(case, frozen, case.blind))
    with authorised(case, user):
        if material.stamp(case) != stamp:
            raise Refusal("The texts changed while they were being frozen. Start it again.")
        last = case.analyses.select_related("job").last()
        changed = last is not None and plans.differs(plan, last)
        if (
            last
            and last.job.active
            and last.stamp == stamp
            and not (changed or last.lacks_features)
        ):
            return last  # the button was pressed twice
        if last and changed and not reason.strip():
            raise Refusal(
                f"This plan differs from that of analysis {last.number}. Give the reason."
            )
        key = uuid.uuid4()
        files = dict(store.save(case, content) for content in packed)
        texts_file, record_file = files
        analysis = Analysis.objects.create(
            id=key,
            case=case,
            job=_submit("RunAnalysis", case, key, Queue.LONG, user),
            number=last.number + 1 if last else 1,
            started_by=user,
            reason=reason.strip(),
            plan_json=msgspec.json.encode(plan).decode(),
            stamp=stamp,
            blind=case.blind,
            candidates=owners(texts, "known"),
            disputed=owners(texts, "disputed"),
            texts_file=texts_file,
            record_file=record_file,
            versions=software_versions(plan.thorough),
        )
        why = f" Reason: {analysis.reason}" if analysis.reason else ""
        plan_hash = analysis.hashes["plan"]
        detail = f"Started analysis {analysis.number}, whose plan has SHA-256 {plan_hash}.{why}"
        custody.record(case, user, Action.RAN, detail, files=files)
    return analysis


@transaction.atomic
def cancel(analysis: Analysis, user: User) -> None:
    if control.cancel(analysis.job):
        custody.record(analysis.case, user, Action.RAN, f"Cancelled analysis {analysis.number}.")


def check_suitability(case: Case, user: User) -> None:
    """Queue a check of the texts as they stand, unless one is under way or done."""
    with custody.changing(case):
        old = SuitabilityCheck.objects.filter(case=case).select_related("job", "case").first()
        if old and old.current and (old.done or old.job.active):
            return
        if old:
            _discard(old)
        key = uuid.uuid4()
        job = _submit("CheckSuitability", case, key, Queue.QUICK, user)
        SuitabilityCheck.objects.create(
            id=key, case=case, job=job, stamp=material.stamp(case), blind=case.blind
        )
        custody.record(case, user, Action.RAN, "Started a check of the texts' suitability.")


def _discard(check: SuitabilityCheck) -> None:
    control.cancel(check.job)
    check.delete()
    check.job.delete()
    if check.done:
        default_storage.delete(check.findings_file)


def ask(case: Case, user: User, questions: list[str]) -> None:
    """Change what a case asks. Its check of suitability spoke to the old questions, so it goes."""
    words = " ".join(question.words for question in asking.asked(questions).values())
    with authorised(case, user):
        case.refresh_from_db(fields=["questions"])
        if case.questions == questions:
            return
        case.questions = questions
        case.save(update_fields=["questions"])
        for check in SuitabilityCheck.objects.filter(case=case).select_related("job"):
            _discard(check)
        custody.record(case, user, Action.CHANGED, f"The case now asks: {words}")


def engine_texts(current: Sequence[material.CaseText]) -> list[Text]:
    return msgspec.convert(current, list[Text], from_attributes=True)


def caches(case: Case) -> Caches:
    """A file that the case itself holds counts as the case's, even if a corpus has it too."""
    folders = {use.corpus_id: use.corpus.cache_folder for use in case.corpus_uses.all()}
    exhibits = Exhibit.objects.filter(collection__in=folders).exclude(
        sha256__in=case.exhibits.values("sha256")
    )
    held = exhibits.order_by("pk").values_list("sha256", "collection")
    return Caches(case.cache_folder, {sha256: folders[corpus] for sha256, corpus in held})


def owners(texts: Sequence[Text], role: Role) -> list[str]:
    return sorted({text.owner for text in texts if text.role == role})


def _submit(handler: str, case: Case, key: uuid.UUID, queue: Queue, user: User) -> Job:
    name = f"attribution.analyses.handlers.{handler}"
    return control.submit(
        name, {"collection": str(case.pk), "id": str(key)}, queue=queue, user=user
    )
