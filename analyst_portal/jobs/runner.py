"""Claiming a job and taking it to its end."""

import logging
import uuid
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.db.models.functions import Now

from analyst_portal import faults
from analyst_portal.jobs.control import abandon, handler_for, lock, send
from analyst_portal.jobs.handler import Handler, Stopped
from analyst_portal.jobs.models import Job
from analyst_portal.refusal import Refusal

log = logging.getLogger(__name__)


def give_way(job_id: uuid.UUID | str) -> bool:
    """Send a part to the back of its queue if a whole job waits behind it.

    A small analysis then waits for one part of a large one to end, not for all of them to begin.
    """
    waiting = Job.objects.filter(status=Job.Status.QUEUED)
    behind = waiting.filter(parent=None, queue=OuterRef("queue"), sent_at__gte=OuterRef("sent_at"))
    part = waiting.filter(Exists(behind), pk=job_id, parent__isnull=False)
    if not (giving := list(part)):
        return False
    waiting.filter(pk=job_id).update(sent_at=Now())
    send(giving)
    return True


def claim(job_id: uuid.UUID | str, worker: str, lease: uuid.UUID | None = None) -> Job | None:
    """Take the lease on a waiting job. Of several deliveries, only one gets it."""
    lease = lease or uuid.uuid4()
    Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING, lease=lease, worker=worker, started_at=Now(), renewed_at=Now()
    )
    return Job.objects.filter(pk=job_id, lease=lease).select_related("parent").first()


def perform(job: Job) -> None:
    """Run a claimed job, and record a failure in words that the analyst can act on."""
    try:
        advance(job)
    except Stopped:
        pass
    except Refusal as refusal:
        refusal.record()
        abandon(job, Job.Status.FAILED, str(refusal), "Refused", job.held())
    except Exception as error:
        if faults.database_is_away(error):
            raise  # No fault of the job's, which will be tried again.
        log.exception("%s failed", job)
        abandon(job, Job.Status.FAILED, *_explain(error, job), job.held())


def _explain(error: Exception, job: Job) -> tuple[str, str]:
    """Return what the analyst is told, and what the administrator is."""
    if isinstance(error, MemoryError):
        return (
            "It needed more memory than a job may use. Try fewer texts or examinations at once, "
            "or ask your administrator to raise the limit."
        ), "Out of memory"
    if faults.disk_is_full(error):
        return (
            "The disk is full. Ask your administrator to free space, then start it again."
        ), "Disk full"
    return (
        "Whilst met an error of its own. Nothing that you uploaded is lost. Your administrator "
        f"can find it in the log under {job.pk}."
    ), type(error).__name__


def advance(job: Job) -> None:
    handler = handler_for(job)
    if job.parent:
        _finish_part(handler, handler.run_part(job.arguments["part"]))
    elif outputs := list(job.parts.order_by("position").values_list("output", flat=True)):
        _finish(handler, handler.join([bytes(output or b"") for output in outputs]))
    elif parts := handler.split():
        _fan_out(handler, parts)
    else:
        _finish(handler, handler.run())


def _finish(handler: Handler[Any], outcome: Any) -> None:
    with handler.transaction():
        handler.commit(outcome)
        handler.job.held().update(status=Job.Status.DONE, fraction=1, finished_at=Now())
        handler.job.parts.all().delete()


def _fan_out(handler: Handler[Any], parts: list[Any]) -> None:
    job = handler.job
    with handler.transaction():
        job.held().update(status=Job.Status.SPLIT, fraction=handler.share_in_parts)
        rows = [
            Job(
                parent=job,
                position=position,
                arguments={"part": part},
                handler=job.handler,
                queue=job.queue,
                submitted_by_id=job.submitted_by_id,
            )
            for position, part in enumerate(parts)
        ]
        send(Job.objects.bulk_create(rows))


@transaction.atomic
def _finish_part(handler: Handler[Any], output: bytes) -> None:
    """Keep a part's output. The last part queues the join.

    A Celery chord would count the parts in its result backend, and lose count with it.
    """
    whole = lock(handler.job)
    with handler.transaction():
        handler.job.held().update(
            status=Job.Status.DONE, fraction=1, output=output, finished_at=Now()
        )
    if not whole.parts.exclude(status=Job.Status.DONE).exists():
        Job.objects.filter(pk=whole.pk).update(status=Job.Status.QUEUED, sent_at=Now())
        send([whole])
