"""Runs of the engine on a case: analyses, and the check of suitability that comes before one."""

import hashlib
import uuid
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cached_property
from pathlib import PurePosixPath

import msgspec
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import models
from django.urls import reverse
from msgspec.structs import replace

from analyst_portal.jobs.models import Job
from attribution.analyses import recording, store
from attribution.engine.finding import Block, Finding
from attribution.engine.material import Text
from attribution.engine.plan import KeptFeature, Plan
from attribution.engine.question import Analysed
from attribution.rendering.material_record import MaterialRecord
from attribution.rendering.naming import in_order
from attribution.rendering.palette import Palette
from corpora_app import custody
from corpora_app.models import Action, Case
from corpora_app.models.base import Permanent
from corpora_app.queries import blind, material


def palette_of(case: Case, candidates: Iterable[str], disputed: Iterable[str] = ()) -> Palette:
    """Return the colours that the case's next analysis would have."""
    # Codes and names are coloured apart, or a colour would give a blind candidate away.
    earlier = case.analyses.filter(blind=case.blind).values_list("candidates", flat=True)
    return Palette(candidates, disputed, earlier)


class FeatureQuerySet(models.QuerySet["Feature"]):
    def kept(self) -> "FeatureQuerySet":
        return self.filter(withdrawn=None)


class Feature(models.Model):
    """Something that the analyst chose to count. Each analysis freezes those that stand."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="features")
    number = models.PositiveIntegerField()
    pattern = models.TextField()  # never changed, so that `made` says when it was chosen
    name = models.CharField(max_length=120)
    comment = models.TextField(blank=True, max_length=2000)
    examples = models.JSONField(default=list)  # the places of concordance lines
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made = models.DateTimeField(auto_now_add=True)
    revised = models.DateTimeField(null=True)
    withdrawn = models.DateTimeField(null=True)

    objects = FeatureQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["case", "number"], name="one_feature_a_number")
        ]

    def __str__(self) -> str:
        return self.case.redact(self.name)

    @property
    def hides_names(self) -> bool:
        """A form cannot redact what it will save, so such a feature is not edited while blind."""
        return any(map(self.case.would_redact, (self.name, self.comment)))

    def frozen(self) -> KeptFeature:
        made, revised = (
            t.astimezone(UTC).isoformat() if t else "" for t in (self.made, self.revised)
        )
        comment = self.case.redact(self.comment)
        return KeptFeature(str(self), self.pattern, comment, made, tuple(self.examples), revised)


def kept_features(case: Case) -> tuple[KeptFeature, ...]:
    return tuple(feature.frozen() for feature in case.features.kept())


class Run(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    # The case as it stood. Candidates and disputed texts are named as the engine was given them.
    stamp = models.TextField()
    blind = models.BooleanField()
    candidates = models.JSONField(default=list)
    disputed = models.JSONField(default=list)

    # Set once, by the job that finishes the run.
    findings_file = models.CharField(max_length=200, blank=True)

    case: "models.ForeignKey[Case, Case]"

    class Meta:
        abstract = True

    @property
    def done(self) -> bool:
        return bool(self.findings_file)

    @cached_property
    def stale(self) -> bool:
        """Whether the case's texts have changed since."""
        return self.stamp != material.stamp(self.case)

    @property
    def hidden(self) -> bool:
        """A run that used real names cannot be opened while the case is blind."""
        return self.case.blind and not self.blind

    @cached_property
    def stored(self) -> store.StoredFindings:
        return store.StoredFindings(self.findings_file)

    @cached_property
    def palette(self) -> Palette:
        return Palette(self.candidates, self.disputed, self.earlier_candidates())

    def earlier_candidates(self) -> list[list[str]]:
        before = self.case.analyses.filter(blind=self.blind, created__lt=self.created)
        return list(before.values_list("candidates", flat=True))

    def findings(self) -> list[Finding]:
        """Return every finding whole; none where the run has not finished."""
        return self.stored.whole() if self.done else []


class Analysis(Run, Permanent):
    """One run of a plan on frozen texts."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="analyses")
    number = models.PositiveIntegerField()
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    reason = models.TextField(blank=True, help_text="Why the plan differs from the one before.")
    # Text, since PostgreSQL would reorder the keys of a JSON column.
    plan_json = models.TextField()
    texts_file = models.CharField(max_length=200)
    record_file = models.CharField(max_length=200, blank=True)  # blank as 0.1.0 left it
    # Those of the web server at first; then those of the worker that made the findings.
    versions = models.JSONField()

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "analyses"
        constraints = [
            models.UniqueConstraint(fields=["case", "number"], name="one_analysis_a_number")
        ]

    def __str__(self) -> str:
        return f"Analysis {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("analysis", args=[self.case_id, self.pk])

    @cached_property
    def plan(self) -> Plan:
        return msgspec.json.decode(self.plan_json, type=Plan)

    @cached_property
    def analysed(self) -> Analysed:
        names = in_order(self.disputed), in_order(self.candidates)
        return Analysed(self.plan_as_run, *names, self.stored)

    @property
    def engine_version(self) -> str:
        return str(self.versions["engine"])

    @property
    def finished(self) -> datetime | None:
        return self.job.finished_at

    @property
    def hashes(self) -> dict[str, str]:
        """The SHA-256 of each part, as the custody log holds it."""
        files = {
            "frozen texts": self.texts_file,
            "record of the material": self.record_file,
            "findings": self.findings_file,
        }
        stored = {part: PurePosixPath(name).name[:64] for part, name in files.items() if name}
        return {"plan": hashlib.sha256(self.plan_json.encode()).hexdigest(), **stored}

    def texts(self) -> list[Text]:
        return store.read_texts(self.texts_file).texts

    @cached_property
    def plan_as_run(self) -> Plan:
        """The plan, with what release 0.1.0 did where its plans were silent."""
        plan = self.plan
        if self.engine_version == "1" and "likelihood_ratio" in plan.examinations:
            own = {"compare": True, **plan.settings.get("likelihood_ratio", {})}
            plan = replace(plan, settings=plan.settings | {"likelihood_ratio": own})
        if plan.alternative:
            return plan
        [used] = plan.alternatives_used(any(text.role == "reference" for text in self.texts()))
        return replace(plan, alternative=used)

    @property
    def hidden(self) -> bool:
        """What a plan says is repeated in its findings, from which no name can be taken out."""
        if not self.case.blind:
            return False
        typed = self.plan.population, self.plan.genres_alike_because, self.plan.closed_list_because
        periods = self.plan.periods_alike_because
        kept = (words for one in self.plan.kept for words in (one.name, one.comment))
        return not self.blind or any(map(self.case.would_redact, [*typed, periods, *kept]))

    def material(self) -> MaterialRecord:
        """Return the record that was frozen with the texts, or else freeze one now."""
        if not self.record_file:
            self._record_late()
        return store.read_record(self.record_file)

    def _record_late(self) -> None:
        frozen = store.read_texts(self.texts_file)
        content = store.pack(recording.record(self.case, frozen, self.blind, self.created))
        with custody.locked(self.case):
            self.refresh_from_db(fields=["record_file"])
            if self.record_file:
                return
            self.record_file, sha256 = store.save(self.case, content)
            Analysis.objects.filter(pk=self.pk).update(record_file=self.record_file)
            detail = f"A record of the material of analysis {self.number}, which had none."
            custody.record(
                self.case, None, Action.CREATED, detail, files={self.record_file: sha256}
            )

    def changes(self) -> list[str]:
        """Name what has changed in the case since it was frozen."""
        texts = self.stamp != material.stamp(self.case)
        recorded = recording.changes(self.case, self.material()) if self.record_file else ()
        kept = ["the features that the analyst kept"] * self.lacks_features
        return ["the texts or how they are filed"] * texts + list(recorded) + kept

    @property
    def lacks_features(self) -> bool:
        """Whether one has been kept, revised or withdrawn since. Blind mode alters their words."""
        then, now = (
            [(one.made, one.revised) for one in features]
            for features in (self.plan.kept, kept_features(self.case))
        )
        return then != now

    @cached_property
    def stale(self) -> bool:
        return bool(self.changes())

    def key(self) -> dict[str, str]:
        """Map a blind analysis's codes to names, once the case has been unblinded."""
        if self.case.blind or not self.blind:
            return {}
        key = self.material().key if self.record_file else blind.key(self.case)
        return {code: key[code] for code in (*self.candidates, *self.disputed) if code in key}


class ShadedBatch(models.Model):
    """The shading of a few texts that an analysis left unshaded. It can always be made again."""

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="shaded_batches")
    number = models.PositiveIntegerField()
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    file = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["analysis", "number"], name="one_batch_a_number")
        ]

    def __str__(self) -> str:
        return f"Shading {self.number} of {self.analysis}"

    @property
    def lost(self) -> bool:
        return bool(self.file) and not default_storage.exists(self.file)

    def blocks(self, text: str) -> list[Block]:
        stored = store.StoredFindings(self.file)
        (outline,) = stored.outlines.values()
        return stored.blocks(next(one for one in outline.headings if one.section.disputed == text))


class SuitabilityCheck(Run):
    """What a case's texts can bear. It weighs no evidence, so only the latest is kept."""

    case = models.OneToOneField(Case, models.CASCADE, related_name="suitability_check")

    def __str__(self) -> str:
        return "Suitability check"

    @property
    def current(self) -> bool:
        lost = self.done and not default_storage.exists(self.findings_file)
        # It is of the plan's alternatives, which each analysis may change.
        replanned = self.case.analyses.filter(created__gt=self.created).exists()
        return not (self.stale or lost or replanned) and self.blind == self.case.blind
