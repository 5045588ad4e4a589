"""What thorough mode adds to an analysis: a stage that reads the texts, and a record of it."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from analyst_portal.refusal import Refusal
from attribution.engine import catalogue
from attribution.engine.examination import ModelUse
from attribution.engine.finding import Finding
from attribution.engine.language_model import models
from attribution.engine.material import Text
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase

STAGE = "Reading the texts with the language model"
MODEL, WEIGHTS = "Language model", "SHA-256 of its weights"  # among a finding's settings
EXPLANATION = (
    "The comparison also used a published language model, which learnt the patterns of language "
    "from ordinary writing and was not altered for this case. It read each text a few lines at a "
    "time, and the texts were compared by how strongly each part of the model responded. It was "
    "not asked who wrote anything, and, like the rest of the method, it can count towards a "
    "ratio only after a test on the case's own material."
)
_SOURCES = {
    models.ENGLISH.name: "Liu, Y. and others (2019). RoBERTa: a robustly optimized BERT "
    "pretraining approach. arXiv 1907.11692.",
    models.MULTILINGUAL.name: "Conneau, A. and others (2020). Unsupervised cross-lingual "
    "representation learning at scale. Proceedings of ACL, 8440-8451.",
}
MOST_CHARACTERS = 30_000_000  # about five million words, whose activations take 1.2 GB
_RATIO = "likelihood_ratio"
_REST = 0.1  # how long the rest of an analysis takes, where reading all its texts takes 1


def _uses(plan: Plan) -> dict[str, ModelUse]:
    chosen = {name: catalogue.load(name).model_use for name in plan.to_run if plan.thorough}
    return {name: use for name, use in chosen.items() if use}


def check(plan: Plan) -> None:
    """Refuse a thorough plan that this installation cannot run."""
    if not (used := _uses(plan)):
        return
    from attribution.engine.evidence.system import FUSED

    models.require()
    if _RATIO in used and plan.settings.get(_RATIO, {}).get("scorer", FUSED) != FUSED:
        raise Refusal("Thorough mode adds to the fused scorers, and not to one scorer alone.")


def check_size(texts: Iterable[Text], plan: Plan) -> None:
    if _uses(plan) and sum(len(t.body) for t in texts if t.role != "source") > MOST_CHARACTERS:
        raise Refusal(
            f"Thorough mode reads at most {MOST_CHARACTERS:,} characters, and these texts have "
            "more. Use a smaller reference corpus, or run the analysis without it."
        )


class Stage:
    """All the reading that a plan needs."""

    def __init__(self, case: PreparedCase, plan: Plan) -> None:
        from attribution.engine.language_model.reading import Reading

        self._readings = [
            Reading.of(case, use.views[plan.vocabulary])
            for use in _uses(plan).values()
            if use.possible(case)
        ]
        self.unread = self._unread()
        rest = _REST * sum(one.windows for one in self._readings)
        self.share_of_time = self.unread / (self.unread + rest) if self.unread else 0

    def _unread(self, share: int = 0, shares: int = 1) -> int:
        unread = (one.unread(share, shares) for one in self._readings)
        return sum(len(keys) for by_folder in unread for keys in by_folder.values())

    def read(self, progress: Callable[[float], None], share: int = 0, shares: int = 1) -> None:
        done, total = 0, self._unread(share, shares)

        def report(windows: int) -> None:
            nonlocal done
            done += windows
            progress(done / total)

        for reading in self._readings:
            reading.read(report, share, shares)


def used(findings: Iterable[Finding]) -> dict[str, str]:
    """Return the model's name and hash, by their labels, if any of these findings rests on it."""
    settings = (one.settings for one in findings if MODEL in one.settings)
    return {label: own[label] for own in settings for label in (MODEL, WEIGHTS)}


def recorded(finding: Finding, case: PreparedCase, plan: Plan) -> Finding:
    """Name the model in a finding that rests on it."""
    use = _uses(plan).get(finding.examination)
    if not (use and finding.result and use.possible(case)):
        return finding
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
