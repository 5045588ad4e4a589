"""Evaluate each of the plan's alternatives, and keep the figures."""

from functools import partial

from attribution.engine.evidence import system, verbal
from attribution.engine.evidence.estimates import Estimate, Evaluation
from attribution.engine.evidence.preconditions import Preconditions
from attribution.engine.evidence.validator import Validator
from attribution.engine.examination import Inquiry
from attribution.engine.examinations.common.settings import scorer_at_fault
from attribution.engine.examinations.likelihood_ratio import passages, validations
from attribution.engine.examinations.likelihood_ratio.figures import (
    AlternativeFigures,
    Assumptions,
    Figures,
    RatioFigures,
    TextFigures,
)
from attribution.engine.preparation.metadata import Metadata
from attribution.engine.preparation.subjects import Subjects

_WITH_INTERVALS = 50  # of the ranking; further down, ratios sit on the lower bound
_BY_EACH_SCORER = 4


def measure(inquiry: Inquiry) -> Figures:
    case, plan = inquiry.case, inquiry.plan
    # Scorers that are only compared move no figure, so they run only where they will be shown.
    compare = bool(inquiry.settings["compare"] and inquiry.shown)
    chosen = system.choose(case, plan, inquiry.text("scorer"), compare)
    found = []
    with scorer_at_fault(inquiry):
        for number, alternative in enumerate(plan.alternatives):
            progress = partial(_progress, inquiry, number)
            pre = Preconditions.of(case, plan, alternative)
            validator = Validator(case, chosen, progress, shading=number == 0 and _shades(inquiry))
            evaluations = system.evaluate(pre, validator)
            measurer, texts = _Measurer(inquiry, pre, evaluations, first=number == 0), []
            for done, evaluation in enumerate(evaluations):
                progress(0.9 + 0.1 * done / len(evaluations))
                texts.append(measurer.text(evaluation))
            found.append(
                AlternativeFigures(
                    alternative=alternative,
                    against_population=pre.against_population,
                    corpus_alone=pre.against_population and pre.population.corpus_alone,
                    texts=texts,
                    validations=validations.measure(evaluations) if inquiry.shown else [],
                )
            )
    return Figures(
        assumptions=Assumptions(
            candidates=sorted(one.name for one in case.candidates),
            reference_authors=len(case.reference),
            population=plan.population,
            rival=plan.rival,
            closed_list_because=plan.closed_list_because,
            genres_alike_because=plan.genres_alike_because,
            periods_alike_because=plan.periods_alike_because,
            imitated=plan.imitated,
            open_vocabulary=plan.vocabulary == "open",
        ),
        scorers=chosen.uses,
        alternatives=found,
        in_full=bool(inquiry.shown),
    )


def _shades(inquiry: Inquiry) -> bool:
    few = len(inquiry.case.disputed) <= passages.MOST_SHADED
    return bool(inquiry.shown and (few or inquiry.settings["shade"]))


def _progress(inquiry: Inquiry, alternative: int, done: float) -> None:
    inquiry.progress((alternative + done) / len(inquiry.plan.alternatives))


class _Measurer:
    def __init__(
        self, inquiry: Inquiry, pre: Preconditions, evaluations: list[Evaluation], first: bool
    ) -> None:
        case = pre.case
        self._pre, self._case = pre, case
        self._in_full = bool(inquiry.shown)
        self._detailed = self._in_full and first
        self._can_shade = self._detailed and passages.can_shade(evaluations)
        self._shades = first and _shades(inquiry)
        self._subjects = Subjects(case, ([candidate.whole] for candidate in case.candidates))
        reference = [text for author in case.reference for text in author.texts]
        groups = [reference, *(candidate.texts for candidate in case.candidates)]
        self._recorded = all(Metadata(texts).genre for texts in groups if texts)

    def text(self, evaluation: Evaluation) -> TextFigures:
        case, disputed = self._case, evaluation.disputed
        shared = self._subjects.shared(case.scored_text(disputed)).tolist()
        # Between candidates, the texts that the fit test rejects get no ratio either.
        rejected = 0 if self._pre.against_population else evaluation.fit.rejected
        words = disputed.whole.word_positions
        at_edges = int(case.edges[words].sum())
        return TextFigures(
            disputed=disputed.name,
            words=len(words),
            words_at_edges=at_edges,
            words_repeated=int(case.unscored[words].sum()) - at_edges,
            not_scored=passages.not_scored(case, disputed) if self._detailed else [],
            genre_unrecorded=not (self._recorded and Metadata(disputed.texts).genre),
            years_accepted=self._pre.years_accepted(disputed),
            ratios=[
                self._ratio(self._pre.names[n], evaluation.estimates[n], place, shared[n], rejected)
                for place, n in enumerate(evaluation.ranking)
            ],
            fit=evaluation.fit,
            shaded=passages.measure(evaluation, self._pre) if self._shades else None,
            shaded_ratios=passages.shaded_ratios(evaluation, self._pre) if self._can_shade else {},
        )

    def _ratio(
        self, name: str, estimate: Estimate, place: int, subject: float, rejected: float
    ) -> RatioFigures:
        validation = estimate.validation
        if estimate.withheld or validation is None:
            return RatioFigures(name, estimate.withheld)

        def reported(log10_lr: float) -> float:
            return verbal.rounded(estimate.bounded(log10_lr))

        interval = None
        if self._in_full and place < _WITH_INTERVALS:
            low, high = map(reported, validation.interval(estimate.checked))
            interval = low, high
        each = (
            estimate.each() if estimate.each and self._detailed and place < _BY_EACH_SCORER else []
        )
        log10_lr, with_surface = reported(estimate.checked), reported(estimate.full)
        further = validation.further_in_subject(subject)
        cost = validation.expected_cllr(estimate.bounds, further)
        unrivalled = min(max(estimate.checked, estimate.bounds[0]), estimate.bounds[1])
        lowered = verbal.rounded(unrivalled) != log10_lr
        return RatioFigures(
            name,
            log10_lr=log10_lr,
            at_bound=unrivalled != estimate.checked and not lowered,
            rivalled=lowered,
            with_surface=None if with_surface == log10_lr else with_surface,
            expected_cllr=rejected + (1 - rejected) * cost,
            further_in_subject=further,
            interval=interval,
            each_scorer=list(map(estimate.bounded, each)),
        )
