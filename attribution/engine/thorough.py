"""What thorough mode adds to an analysis: a stage that reads the texts, and a record of it."""

from collections.abc import Callable

from msgspec.structs import replace

from analyst_portal.refusal import Refusal
from attribution.engine import catalogue
from attribution.engine.finding import Finding
from attribution.engine.language_model import models
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase

STAGE = "Reading the texts with the language model"
MODEL, WEIGHTS = "Language model", "SHA-256 of its weights"  # among a finding's settings
EXPLANATION = (
    "The comparison also used a published language model, which learnt the patterns of language "
    "from ordinary writing and was not altered for this case. It read each text a few lines at a "
    "time, and the texts were compared by how strongly each part of the model responded. It was "
    "not asked who wrote anything, and its part in the result was tested on this case's own "
    "material, like the rest."
)
_SOURCES = {
    models.ENGLISH.name: "Liu, Y. and others (2019). RoBERTa: a robustly optimized BERT "
    "pretraining approach. arXiv 1907.11692.",
    models.MULTILINGUAL.name: "Conneau, A. and others (2020). Unsupervised cross-lingual "
    "representation learning at scale. Proceedings of ACL, 8440-8451.",
}
_REST = 0.1  # how long the rest of an analysis takes, where reading all its texts takes 1


def views(plan: Plan) -> dict[str, str]:
    """Return the view of the texts that the model reads, for each examination that uses it."""
    chosen = {name: catalogue.load(name).model_views for name in plan.to_run if plan.thorough}
    return {name: own[plan.vocabulary] for name, own in chosen.items() if own}


def check(plan: Plan) -> None:
    if "likelihood_ratio" in views(plan) and "scorer" in plan.settings.get("likelihood_ratio", {}):
        from attribution.engine.evidence.system import FUSED

        if plan.settings["likelihood_ratio"]["scorer"] != FUSED:
            raise Refusal("Thorough mode adds to the fused scorers, and not to one scorer alone.")
    if views(plan):
        models.require()


class Stage:
    """All the reading that a plan needs."""

    def __init__(self, case: PreparedCase, plan: Plan) -> None:
        from attribution.engine.language_model.reading import Reading

        self._readings = [
            Reading.of(case, view)
            for name, view in views(plan).items()
            if len(case.candidates) >= catalogue.load(name).fewest_candidates
        ]
        self.unread = sum(one.unread for one in self._readings)
        rest = _REST * sum(one.windows for one in self._readings)
        self.share_of_time = self.unread / (self.unread + rest) if self.unread else 0

    def read(self, progress: Callable[[float], None], share: int = 0, shares: int = 1) -> None:
        done = 0

        def report(windows: int) -> None:
            nonlocal done
            done += windows
            progress(min(1, done * shares / self.unread))

        for reading in self._readings:
            reading.read(report, share, shares)


def recorded(finding: Finding, case: PreparedCase) -> Finding:
    model, method = models.model_for(case.english), finding.method
    return replace(
        finding,
        settings=finding.settings | {MODEL: model.name, WEIGHTS: model.hashes[models.WEIGHTS]},
        method=replace(
            method,
            description=f"{method.description} {EXPLANATION}",
            sources=(*method.sources, _SOURCES[model.name]),
        ),
    )
