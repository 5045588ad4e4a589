"""What the worker does for an analysis, for its later shading, and for a check of suitability."""

import math
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from analyst_portal.chunking import chunks
from analyst_portal.jobs.handler import Handler
from analyst_portal.jobs.models import Job, Queue, Worker
from analyst_portal.refusal import Refusal
from attribution.analyses import plans, runs, shading, store
from attribution.analyses.models import Analysis, SuitabilityCheck
from attribution.analyses.versions import software_versions
from attribution.engine import catalogue, thorough
from attribution.engine.analysis import Progress, analyse, reading_stage
from attribution.engine.caches import Caches
from attribution.engine.finding import Finding
from attribution.engine.material import Text
from attribution.engine.plan import Plan
from corpora_app import custody
from corpora_app.models import Action, Case, Collection
from corpora_app.queries import material

# Below this many characters, loading the texts again for each part costs more than it gains.
FAN_OUT_FROM = 2_000_000
# Each part prepares the case anew, which takes longer than most descriptive examinations do.
_DESCRIPTIVE_IN_A_PART = 8
# Half a minute of the language model's work, beside which that preparation is little.
WINDOWS_IN_A_PART, _MOST_SHARES = 2_000, 16


class RunAnalysis(Handler[bytes]):
    @cached_property
    def analysis(self) -> Analysis:
        return Analysis.objects.select_related("case").get(pk=self.arguments["id"])

    @cached_property
    def texts(self) -> list[Text]:
        return self.analysis.texts()

    def run(self) -> bytes:
        return store.pack_findings(self._analyse(self.analysis.plan, self.progress))

    def split(self) -> list[Any]:
        """Share out a large analysis, if there are workers to take the parts."""
        plan = self.analysis.plan
        if sum(Worker.alive().filter(role=Queue.LONG).values_list("slots", flat=True)) < 2:
            return []
        if plan.thorough:
            return self._shares_of_reading()
        parts, size = _parts(plan), sum(len(text.body) for text in self.texts)
        return parts if parts[1:] and size >= FAN_OUT_FROM else []

    def _shares_of_reading(self) -> list[tuple[int, int]]:
        """The language model takes nearly all the time. The examinations follow in the join."""
        self.progress("Annotating the texts", 0)
        with _caches(self.analysis.case) as caches:
            reading = reading_stage(self.texts, self.analysis.plan, caches)
        self.share_in_parts = reading.share_of_time
        shares = min(math.ceil(reading.unread / WINDOWS_IN_A_PART), _MOST_SHARES)
        return [(share, shares) for share in range(shares) if shares > 1]

    def run_part(self, part: Any) -> bytes:
        plan = self.analysis.plan
        if plan.thorough:
            with _caches(self.analysis.case) as caches:
                reading = reading_stage(self.texts, plan, caches)
                reading.read(partial(self.progress, thorough.STAGE), *part)
            return b""
        kept = plan.kept if "features" in part else ()
        own = replace(plan, examinations=tuple(part), kept=kept)
        return store.pack_findings(self._analyse(own, self.progress))

    def join(self, outputs: list[bytes]) -> bytes:
        if not self.analysis.plan.thorough:
            return store.join_findings(outputs, list(catalogue.available()))
        read = self.job.fraction

        def after_reading(stage: str, done: float) -> None:
            self.progress(stage, read + (1 - read) * done)

        return store.pack_findings(self._analyse(self.analysis.plan, after_reading))

    def commit(self, outcome: bytes) -> None:
        analysis = self.analysis
        name, sha256 = store.save(analysis.case, outcome)
        Analysis.objects.filter(pk=analysis.pk).update(
            findings_file=name, versions=software_versions(analysis.plan.thorough)
        )
        detail = f"Analysis {analysis.number} finished."
        custody.record(analysis.case, None, Action.RAN, detail, files={name: sha256})

    def abandon(self) -> None:
        if self.job.status == Job.Status.FAILED:
            detail = f"Analysis {self.analysis.number} failed. {self.job.error}"
            custody.record(self.analysis.case, None, Action.RAN, detail)

    def _analyse(self, plan: Plan, progress: Progress) -> list[Finding]:
        return _analyse(self.analysis.case, self.texts, plan, progress)


class ShadeTexts(Handler[bytes]):
    def run(self) -> bytes:
        self.analysis = analysis = Analysis.objects.get(pk=self.arguments["id"])
        plan, only = shading.plan_for(analysis), shading.texts_of(analysis, self.arguments["batch"])
        (found,) = _analyse(analysis.case, analysis.texts(), plan, self._shading, only)
        return shading.pack(analysis, found)

    def _shading(self, stage: str, done: float) -> None:
        self.progress("Shading the text", done)

    def commit(self, outcome: bytes) -> None:
        name, _ = store.save(self.analysis.case, outcome, "shading")
        self.analysis.shaded_batches.filter(job=self.job).update(file=name)


class CheckSuitability(Handler[bytes]):
    def run(self) -> bytes:
        self.check = SuitabilityCheck.objects.select_related("case").get(pk=self.arguments["id"])
        case = self.check.case
        texts = runs.engine_texts(material.current_texts(case))
        if not self.check.current:
            raise Refusal("The texts changed while the check was waiting. Check them again.")
        self.check.candidates = runs.owners(texts, "known")
        self.check.disputed = runs.owners(texts, "disputed")
        plan = replace(
            plans.next_plan(case),
            examinations=("suitability",),
            questions=tuple(case.questions),
            population=material.population(case),
        )
        return store.pack_findings(_analyse(case, texts, plan, self.progress))

    def commit(self, outcome: bytes) -> None:
        self.check.findings_file, _ = store.save(self.check.case, outcome, "suitability")
        self.check.save()


def _parts(plan: Plan) -> list[list[str]]:
    kinds = {n: one.method.kind for n, one in catalogue.available().items() if n in plan.to_run}
    slow = {name: [name] for name, kind in kinds.items() if kind == "evaluative"}
    if "suitability" in kinds and "likelihood_ratio" in slow:
        slow["likelihood_ratio"].append("suitability")  # whose work the ratio does anyway
    quick = [name for name in kinds if not any(name in part for part in slow.values())]
    return [*slow.values(), *chunks(quick, _DESCRIPTIVE_IN_A_PART)]


def _analyse(
    case: Case, texts: list[Text], plan: Plan, progress: Progress, only: list[str] | None = None
) -> list[Finding]:
    with _caches(case) as caches:
        return analyse(texts, plan, progress=progress, caches=caches, only=only)


@contextmanager
def _caches(case: Case) -> Iterator[Caches]:
    caches = runs.caches(case)
    try:
        yield caches
    finally:
        # The engine may have written to a cache between its owner's destruction and noticing it.
        for folder in {caches.case, *caches.corpora.values()}:
            if not Collection.objects.filter(pk=folder.name).exists():
                shutil.rmtree(folder, ignore_errors=True)
