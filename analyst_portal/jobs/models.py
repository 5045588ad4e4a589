import uuid
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone

from analyst_portal.wording import time_left


class Queue(models.TextChoices):
    """Each queue has its own workers, so that an upload never waits behind an analysis."""

    QUICK = "quick"
    LONG = "long"


class Progress(NamedTuple):
    stage: str
    percent: int
    left: str = ""


class Job(models.Model):
    """One piece of background work, which ends once: done, failed or cancelled."""

    class Status(models.TextChoices):
        QUEUED = "queued", "Waiting"
        RUNNING = "running", "Running"
        SPLIT = "split", "Running in parts"
        DONE = "done", "Done"
        FAILED = "failed", "Failed"
        CANCELLED = "cancelled", "Cancelled"

    ACTIVE = (Status.QUEUED, Status.RUNNING, Status.SPLIT)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    handler = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    queue = models.CharField(max_length=10, choices=Queue)
    submitted_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    stage = models.TextField(blank=True)
    # The share that is done; but while the job is split, the share that its parts make up.
    fraction = models.FloatField(default=0)
    error = models.TextField(blank=True, help_text="For the analyst. It may name exhibits.")
    cause = models.CharField(max_length=100, blank=True, help_text="For the administrator.")

    # A claim sets a new lease, so a worker that was given up for dead can no longer write.
    lease = models.UUIDField(null=True, db_index=True)
    renewed_at = models.DateTimeField(null=True)
    interruptions = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=300, blank=True)

    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")
    position = models.PositiveIntegerField(default=0)
    output = models.BinaryField(null=True, help_text="A part's result, until it is joined.")

    # The database's clock, since workers may be on hosts whose clocks differ.
    created_at = models.DateTimeField(db_default=Now())
    sent_at = models.DateTimeField(db_default=Now())
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def kind(self) -> str:
        return self.handler.rpartition(".")[2]

    @property
    def active(self) -> bool:
        return self.status in self.ACTIVE

    @property
    def shown(self) -> Progress:
        """The progress to show, which for a split job is that of its parts."""
        if self.status == self.Status.QUEUED:
            return Progress("Waiting for a worker", int(100 * self.fraction))
        if self.status != self.Status.SPLIT:
            return self._under_way(self.stage or "Starting", self.fraction)
        parts = list(self.parts.order_by("position").values_list("status", "stage", "fraction"))
        stages = [stage for status, stage, _ in parts if status == self.Status.RUNNING and stage]
        done = sum(fraction for _, _, fraction in parts) / max(len(parts), 1)
        stage = "; ".join(dict.fromkeys(stages)) or "Waiting for a worker"
        return self._under_way(stage, done * self.fraction)

    def _under_way(self, stage: str, done: float) -> Progress:
        seconds = (timezone.now() - self.started_at).total_seconds() if self.started_at else 0
        left = time_left(seconds, done)
        # A join's clock starts afresh, though its share of the work does not.
        joining = left and self.status == self.Status.RUNNING and self.parts.exists()
        return Progress(stage, int(100 * done), "" if joining else left)

    def held(self) -> models.QuerySet["Job"]:
        """Match this row only while the lease that it was loaded with is still good."""
        return Job.objects.filter(pk=self.pk, status=Job.Status.RUNNING, lease=self.lease)


class Worker(models.Model):
    """One host's workers for a queue, or its sweep, and their last sign of life."""

    SWEEP = "sweep"

    host = models.CharField(max_length=300)
    role = models.CharField(max_length=10, help_text="A queue, or the sweep.")
    slots = models.PositiveSmallIntegerField(help_text="How many jobs it runs at once.")
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.role} on {self.host}"

    @classmethod
    def report(cls, host: str, role: str, slots: int) -> None:
        cls.objects.update_or_create({"slots": slots, "seen_at": Now()}, host=host, role=role)

    @classmethod
    def alive(cls) -> models.QuerySet["Worker"]:
        return cls.objects.filter(seen_at__gt=Now() - timedelta(seconds=settings.JOB_LEASE_SECONDS))
