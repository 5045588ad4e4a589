"""A Celery worker that runs one job at a time, in its own process.

The supervisor forks one for each slot, in place of Celery's prefork pool. Such a worker takes a
message only when it is free to run it, and can be killed without disturbing another job.
"""

import gc
import logging
import os
import resource
import sys
import tempfile
from contextlib import suppress

from django.conf import settings
from django.db import close_old_connections

from analyst_portal import logs
from analyst_portal.celery import app
from analyst_portal.jobs import connections, control, leases, runner
from analyst_portal.jobs.models import Queue

log = logging.getLogger(__name__)

# Python seldom gives memory back, so a worker that has grown past this makes way for a new one.
RETIRE_ABOVE_BYTES = 2**30


def work(host: str, queue: Queue) -> None:
    @app.task(name=control.TASK)
    def execute(job_id: str) -> None:
        _execute(host, job_id)

    _confine(queue)
    # At the usual 700, searching for cycles took a fifth of a large analysis.
    gc.set_threshold(1_000_000 if queue == Queue.LONG else 100_000)
    gc.freeze()  # so that the search after each job passes over Django
    app.WorkController(
        hostname=f"{queue}-{os.getpid()}@{host}",
        queues=[str(queue)],
        pool_cls="solo",
        concurrency=1,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _confine(queue: Queue) -> None:
    # What a killed job or its LibreOffice leaves behind is then private, and is tidied away.
    os.environ["TMPDIR"] = tempfile.tempdir = str(settings.FILE_UPLOAD_TEMP_DIR)
    logs.mute_native_libraries()
    # Pages come first when processors are scarce, then uploads.
    os.nice(10 if queue == Queue.LONG else 5)
    if sys.platform == "linux":
        with suppress(ValueError):  # The system's own limit is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (settings.JOB_BYTES, settings.JOB_BYTES))


def _execute(host: str, job_id: str) -> None:
    try:
        close_old_connections()
        with leases.new_lease(host) as lease:
            connections.name_for_job(host, lease)
            if not runner.give_way(job_id) and (job := runner.claim(job_id, host, lease)):
                runner.perform(job)
    except BaseException:
        # Celery would log the message, and a Rust library's panic is no `Exception`.
        log.exception("Job %s was interrupted", job_id)
    if _peak_bytes() > RETIRE_ABOVE_BYTES:
        os._exit(0)
    gc.collect()  # An idle worker would hold the job's texts until the next.


def _peak_bytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
