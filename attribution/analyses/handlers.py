"""What the worker does for an analysis, for its later shading, and for a check of suitability."""

import shutil
from functools import cached_property

from msgspec.structs import replace

from analyst_portal.chunking import chunks
from analyst_portal.jobs.handler import Handler
from analyst_portal.jobs.models import Job, Queue, Worker
from analyst_portal.refusal import Refusal
from attribution.analyses import plans, runs, shading, store
from attribution.analyses.models import Analysis, SuitabilityCheck
from attribution.analyses.versions import software_versions
from attribution.engine import catalogue
from attribution.engine.analysis import Progress, analyse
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


class RunAnalysis(Handler[bytes]):
    @cached_property
    def analysis(self) -> Analysis:
        return Analysis.objects.select_related("case").get(pk=self.arguments["id"])

    @cached_property
    def texts(self) -> list[Text]:
        return self.analysis.texts()

    def run(self) -> bytes:
        return store.pack_findings(self._analyse(self.analysis.plan))

    def split(self) -> list[list[str]]:
        """Share out a large analysis's examinations, if there are workers to take them."""
        parts = _parts(self.analysis.plan)
        slots = Worker.alive().filter(role=Queue.LONG).values_list("slots", flat=True)
        if len(parts) < 2 or sum(slots) < 2:
            return []
        return parts if sum(len(text.body) for text in self.texts) >= FAN_OUT_FROM else []

    def run_part(self, part: list[str]) -> bytes:
        plan = self.analysis.plan
        kept = plan.kept if "features" in part else ()
        own = replace(plan, examinations=tuple(part), kept=kept)
        return store.pack_findings(self._analyse(own))

    def join(self, outputs: list[bytes]) -> bytes:
        return store.join_findings(outputs, list(catalogue.available()))

    def commit(self, outcome: bytes) -> None:
        analysis = self.analysis
        name, sha256 = store.save(analysis.case, outcome)
        Analysis.objects.filter(pk=analysis.pk).update(
            findings_file=name, versions=software_versions()
        )
        detail = f"Analysis {analysis.number} finished."
        custody.record(analysis.case, None, Action.RAN, detail, files={name: sha256})

    def abandon(self) -> None:
        if self.job.status == Job.Status.FAILED:
            detail = f"Analysis {self.analysis.number} failed. {self.job.error}"
            custody.record(self.analysis.case, None, Action.RAN, detail)

    def _analyse(self, plan: Plan) -> list[Finding]:
        return _analyse(self.analysis.case, self.texts, plan, self.progress)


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
    caches = runs.caches(case)
    try:
        return analyse(texts, plan, progress=progress, caches=caches, only=only)
    finally:
        # The engine may have written to a cache between its owner's destruction and noticing it.
        for folder in {caches.case, *caches.corpora.values()}:
            if not Collection.objects.filter(pk=folder.name).exists():
                shutil.rmtree(folder, ignore_errors=True)
