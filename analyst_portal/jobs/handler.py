"""What an app writes to have work done in the background."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.db.models.functions import Now

from analyst_portal.jobs.models import Job

Outcome = TypeVar("Outcome")

SECONDS_BETWEEN_REPORTS = 0.5


class Stopped(BaseException):
    """The job was cancelled, or passed to another worker.

    Not an `Exception`, so that a handler which carries on after one bad file does not swallow it.
    """


class Handler(Generic[Outcome]):
    """One kind of job. `run` may be repeated after a crash; `commit` takes effect exactly once.

    Raise `Refusal` from any step to fail the job with that message.
    """

    share_in_parts = 1.0  # of the time, the rest being the join's; `split` may set it

    def __init__(self, job: Job) -> None:
        self.job = job
        self.arguments: dict[str, Any] = (job.parent or job).arguments
        self._reported_at = 0.0

    def run(self) -> Outcome:
        """Do the work, outside any transaction."""
        raise NotImplementedError

    def commit(self, outcome: Outcome) -> None:
        """Store the outcome, in the transaction that marks the job done."""

    def abandon(self) -> None:
        """Tidy up, in the transaction that marks the job failed or cancelled."""

    def split(self) -> list[Any]:
        """Describe, as JSON, parts to run side by side. If there are any, `join` replaces `run`."""
        return []

    def run_part(self, part: Any) -> bytes:
        raise NotImplementedError

    def join(self, outputs: list[bytes]) -> Outcome:
        """Make the outcome from the parts' outputs, which come in the order of `split`."""
        raise NotImplementedError

    def progress(self, stage: str, fraction: float | None = None) -> None:
        """Report the stage and the share done, or raise `Stopped`. Cheap enough for any loop."""
        if time.monotonic() - self._reported_at < SECONDS_BETWEEN_REPORTS and (
            stage == self.job.stage
        ):
            return
        self.job.stage = stage
        if fraction is not None:
            self.job.fraction = min(max(fraction, 0), 1)
        if not self.job.held().update(stage=stage, fraction=self.job.fraction):
            raise Stopped
        self._reported_at = time.monotonic()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Open a transaction that only the lease holder can enter, to store work in batches."""
        with transaction.atomic():
            if not self.job.held().update(renewed_at=Now()):
                raise Stopped
            yield
            # The keeper could not renew the lease while this held the row.
            self.job.held().update(renewed_at=Now())
