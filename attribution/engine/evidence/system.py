"""The validated system: which scorers it fuses, and the ratios that it gives."""

from collections.abc import Mapping
from dataclasses import replace

from analyst_portal.refusal import Refusal
from attribution.engine import scorers
from attribution.engine.evidence import against_population, between_candidates
from attribution.engine.evidence.ensemble import System
from attribution.engine.evidence.estimates import Estimate, Evaluation
from attribution.engine.evidence.fit import untestable
from attribution.engine.evidence.pairs import PairDesign
from attribution.engine.evidence.preconditions import Preconditions
from attribution.engine.evidence.reasons import Reason, reason
from attribution.engine.evidence.validator import Validator
from attribution.engine.evidence.verbal import strength
from attribution.engine.language_model.activations import Activations
from attribution.engine.language_model.reading import Reading
from attribution.engine.plan import Plan, Vocabulary
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.scorers import Options, uncased
from attribution.engine.scorers.language_model import SCORERS as LAYER_SCORERS
from attribution.engine.scorers.viewing import options_for
from attribution.engine.threads import one_thread
from attribution.engine.thresholds import LEAST_BOUND

FUSED = "fused"

_MASKED = ("characters", "tokens", "grammar", "plain", "lambdag_typed", "tracing")
_UNTAGGED = ("small_words",)  # where there are no word classes, the choice of words tells more
_OPEN = ("open_characters", "open_words")
_BARE = ("bare_grammar", "bare_words")
_COMPARED = ("lambdag", "cosine_delta", "impostors", "tracing")
# Unmasked, the model does better on one subject and worse across subjects.
MODEL_VIEWS: Mapping[Vocabulary, str] = {"masked": "plain", "open": "written"}
MODEL_VIEWS_FOR_PAIRS: Mapping[Vocabulary, str] = {
    "masked": "uncased_plain",
    "open": "uncased_open",
}


def choose(case: PreparedCase, plan: Plan, scorer: str, compare: bool) -> System:
    fused: tuple[str, ...] = (scorer,)
    if scorer == FUSED:
        fused = _MASKED + _OPEN if plan.vocabulary == "open" else _MASKED
        fused += () if case.english else _UNTAGGED
    elif scorers.available()[scorer].unmasked and plan.vocabulary != "open":
        raise Refusal(
            f"“{scorers.available()[scorer].title}” counts subject matter. "
            "Choose the open vocabulary, or another scorer."
        )
    system = System(fused, _BARE, _COMPARED if compare else (), _options(case, plan))
    if not (plan.thorough and can_score(case)):
        return system
    reading = Reading.of(case, MODEL_VIEWS[plan.vocabulary])
    return _with_model(system, reading.activations(for_pairs=False))


def choose_for_pairs(case: PreparedCase, plan: Plan) -> System:
    fused = uncased.MASKED | (uncased.OPEN if plan.vocabulary == "open" else {})
    system = System(tuple(fused), _BARE, (), _options(case, plan))
    if not (plan.thorough and can_pair(case)):
        return system
    reading = Reading.of(case, MODEL_VIEWS_FOR_PAIRS[plan.vocabulary])
    return _with_model(system, reading.activations(for_pairs=True))


def can_score(case: PreparedCase) -> bool:
    """A lone candidate with no population is compared with nobody."""
    if len(case.candidates) != 1:
        return bool(case.candidates)
    return Preconditions(case, Plan(), "population").against_population


def can_pair(case: PreparedCase) -> bool:
    return PairDesign.of(case).can_validate


def _with_model(system: System, activations: Activations) -> System:
    options = replace(system.options, activations=activations)
    return replace(system, fused=(*system.fused, *LAYER_SCORERS), options=options)


def _options(case: PreparedCase, plan: Plan) -> Options:
    """A ratio must not move with the plan's seed, or an analyst could try several."""
    return replace(options_for(case, plan), seed=0)


def evaluate(pre: Preconditions, validator: Validator) -> list[Evaluation]:
    """Return an evaluation of each disputed text."""
    if len(pre.names) == 1 and not pre.against_population:
        return [
            Evaluation(
                text, text.whole.words, [Estimate(0, pre.of_case)], untestable("nobody else")
            )
            for text in pre.case.disputed
        ]
    way = against_population if pre.against_population else between_candidates
    with one_thread():
        evaluations: list[Evaluation] = way.evaluate(pre, validator)
    for evaluation in evaluations:
        for candidate, estimate in enumerate(evaluation.estimates):
            if not estimate.withheld:
                estimate.withheld = _bound(pre, evaluation, candidate) or _imitation(
                    pre, evaluation, candidate
                )
    return evaluations


def _bound(pre: Preconditions, evaluation: Evaluation, candidate: int) -> Reason | None:
    """Set the candidate's bounds, and say why there is no ratio if they leave none."""
    estimate, limits = evaluation.estimates[candidate], pre.limits(evaluation.disputed, candidate)
    validation = estimate.validation
    if not (validation and validation.informative(validation.bounds)):
        return reason("uninformative")
    estimate.bounds = limits.narrowed(validation.bounds)
    # A telling score cut down to 1 would be reported, falsely, as favouring neither side.
    room = 10 ** abs(estimate.bounded(estimate.checked))
    if not strength(min(estimate.checked, estimate.rivalled)) or room >= LEAST_BOUND:
        return None
    in_favour = estimate.checked > 0
    if limits[in_favour] >= 2:
        return reason("unsupported")
    return reason("unlike known" if in_favour else "unlike text", name=pre.names[candidate])


def _imitation(pre: Preconditions, evaluation: Evaluation, candidate: int) -> Reason | None:
    if not pre.plan.imitated:
        return None
    favoured: int | None = candidate
    if evaluation.estimates[candidate].checked <= 0:
        # Between candidates, a ratio against one is a ratio for the nearest of their rivals.
        rivals = [] if pre.against_population else pre.rivals
        favoured = next((n for n in evaluation.ranking if n in rivals and n != candidate), None)
    if favoured is None or pre.names[favoured] not in pre.plan.imitated:
        return None
    return reason("imitated", name=pre.names[favoured])
