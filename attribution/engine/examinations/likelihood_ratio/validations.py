"""How the system did on texts of known authorship."""

from collections import Counter
from collections.abc import Callable
from itertools import zip_longest

import numpy as np

from attribution.engine import scorers
from attribution.engine.evidence import verbal
from attribution.engine.evidence.estimates import Evaluation
from attribution.engine.evidence.metrics import Ratios, cllr_min
from attribution.engine.evidence.validation import Conditions, Validation
from attribution.engine.examinations.likelihood_ratio.figures import (
    AlternativeFigures,
    Curves,
    ValidationFigures,
)
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Guide,
    Lines,
    Paragraph,
    Section,
    Series,
    Table,
)

Naming = Callable[[Conditions], str]

_MOST_DRAWN = 4
_POINTS = 120
_GROUPS = 8

_AGAINST_POPULATION = (
    "{writers} were held out in groups. The system learnt nothing of a "
    "held-out writer, whose texts then played those of an outsider. Every other writer played a "
    "candidate: some of their texts stood as known writing, and others, from another time or on "
    "another subject, as disputed."
)
_CORPUS_ALONE = (
    "The reference corpus was large enough to test the method without the candidates' texts. "
    "Its writers"
)
_BETWEEN_CANDIDATES = (
    "The candidates' known texts were held out in groups of whole documents, threads or days. Each "
    "stood as a disputed text, and was compared with every candidate's remaining writing."
)


def measure(evaluations: list[Evaluation]) -> list[ValidationFigures]:
    # The ranking's validation, where it stands in for a population that is lacking, backs no ratio.
    used = Counter(
        estimate.validation
        for evaluation in evaluations
        for estimate in evaluation.estimates
        if estimate.validation and not (estimate.withheld and estimate.withheld.of_case)
    )
    return of_those_used(used)


def of_those_used(used: Counter[Validation]) -> list[ValidationFigures]:
    """`used` counts the ratios that rest on each."""
    ordered = sorted(used, key=lambda validation: validation.conditions)
    drawn = sorted(ordered, key=lambda validation: -used[validation])[:_MOST_DRAWN]
    return [_figures(validation, used[validation], validation in drawn) for validation in ordered]


def _figures(validation: Validation, ratios: int, drawn: bool) -> ValidationFigures:
    trials = validation.trials
    same, different = (
        one.clip(*validation.bounds) for one in (validation.same, validation.different)
    )
    return ValidationFigures(
        conditions=validation.conditions,
        ratios=ratios,
        writers=len(np.unique(trials.writer)),
        units=trials.count(trials.unit, same=True),
        same_trials=len(same),
        different_trials=len(different),
        cllr=validation.cllr(validation.bounds),
        cllr_min=cllr_min(validation.same, validation.different),
        misleading=[
            float(one.mean()) for one in (different > 0, different >= 1, same < 0, same <= -1)
        ],
        bounds=validation.bounds,
        curves=_curves(validation) if drawn else None,
    )


def _curves(validation: Validation) -> Curves:
    same, different = np.sort(validation.same), np.sort(validation.different)
    at = np.linspace(
        min(np.quantile(different, 0.01), same[0], validation.bounds[0]),
        max(np.quantile(same, 0.99), different[-1], validation.bounds[1]),
        _POINTS,
    )
    # Rounded, so that no last digit decides whether the outermost trial is on the scale.
    at, same, different = at.round(3), same.round(9), different.round(9)
    weights = validation.calibration.fusion.weights
    return Curves(
        at.tolist(),
        (np.searchsorted(same, at, "right") / len(same)).round(4).tolist(),
        (1 - np.searchsorted(different, at) / len(different)).round(4).tolist(),
        *_calibration(same, different),
        validation.each_cllr,
        (weights / (weights.sum() or 1)).tolist(),
    )


def _calibration(same: Ratios, different: Ratios) -> tuple[list[float], list[float]]:
    """Compare what the ratios claimed with what was so, both kinds of trial weighing alike."""
    ratios = np.concatenate([same, different])
    order = np.argsort(ratios, kind="stable")
    weight = np.repeat([0.5 / len(same), 0.5 / len(different)], [len(same), len(different)])[order]
    # Groups of equal weight, so that no point rests on two or three trials.
    groups = np.clip(len(same) // 5, 2, _GROUPS)
    _, group = np.unique(
        ((np.cumsum(weight) - weight / 2) * groups).astype(int), return_inverse=True
    )
    claims = 1 / (1 + 10 ** -ratios[order].clip(-9, 9))
    claimed, found = (
        (np.bincount(group, weight * values) / np.bincount(group, weight)).round(4).tolist()
        for values in (claims, order < len(same))
    )
    return claimed, found


def sections(
    figures: AlternativeFigures, uses: dict[str, list[str]], heading: str
) -> list[Section]:
    writers = _CORPUS_ALONE if figures.corpus_alone else "The case's known writers"
    held_out = _AGAINST_POPULATION.format(writers=writers)
    how = held_out if figures.against_population else _BETWEEN_CANDIDATES
    return described(figures.validations, uses, how, heading, _conditions)


def described(
    validations: list[ValidationFigures],
    uses: dict[str, list[str]],
    how: str,
    heading: str,
    named: Naming,
) -> list[Section]:
    if not validations:
        return []
    blocks: list[Block] = [
        Paragraph(f"{how} No disputed text took any part."),
        _performance(validations, named),
        _errors(validations, named),
    ]
    drawn = [(one, one.curves) for one in validations if one.curves]
    if len(validations) > len(drawn):
        said = f"The {len(drawn)} validations behind the most ratios are drawn below."
        blocks.append(Paragraph(said, "aside"))
    found = [Section(f"How the system was validated{heading}", blocks, place="validation")]
    chief = max(validations, key=lambda one: one.ratios)
    for one, curves in drawn:
        plots: list[Block] = [_tippett(one, curves), _reliability(curves), _scorers(curves, uses)]
        title = f"Validation: {named(one.conditions)}{heading}"
        found.append(Section(title, plots, place="validation" if one is chief else "detail"))
    return found


def _conditions(conditions: Conditions) -> str:
    if conditions.known:
        return f"{conditions.known:,} known words and {conditions.disputed:,} disputed"
    between = f", {' against '.join(conditions.between)}" * bool(conditions.between)
    return f"Texts of {conditions.disputed:,} words{between}"


def _performance(validations: list[ValidationFigures], named: Naming) -> Table:
    rows: list[list[Cell]] = [
        [
            named(v.conditions),
            v.writers,
            v.units,
            v.same_trials,
            v.different_trials,
            v.cllr,
            max(0.0, v.cllr_min),
        ]
        for v in validations
    ]
    counts = "Writers", "Separate texts held out", "Same-author trials", "Different-author trials"
    return Table(
        "Performance on held-out material",
        [
            Column("Conditions"),
            *(Column(heading, ",") for heading in counts),
            Column("Cost of errors (Cllr)", ".2f"),
            Column("Least possible cost (Cllr-min)", ".2f"),
        ],
        rows,
        note="A trial compares a text whose writer is known with one writer. The cost of errors "
        "is 0 for ratios that are perfect, and 1 for ratios that are no better than saying "
        "nothing; a strong ratio that misleads costs most. The cost to expect of one ratio may be "
        "higher. The least possible cost is what ideal calibration would reach with no bounds.",
    )


def _errors(validations: list[ValidationFigures], named: Naming) -> Table:
    rows: list[list[Cell]] = [
        [named(v.conditions), *v.misleading, " to ".join(map(verbal.printed, v.bounds))]
        for v in validations
    ]
    headings = (
        "Wrong writer: above 1",
        "Wrong writer: 10 or more",
        "True author: below 1",
        "True author: 1/10 or less",
    )
    return Table(
        "Misleading ratios, and the bounds",
        [
            Column("Conditions"),
            *(Column(heading, ".1%") for heading in headings),
            Column("Widest bounds"),
        ],
        rows,
        note="The bounds are the strongest ratios, each way, that so many tests can support. They "
        "are the empirical lower and upper bounds (ELUB), counted in separate "
        "texts and not in trials. Each ratio is also held to the number of writers or texts that "
        "can vouch for it, which may be narrower.",
    )


def _tippett(validation: ValidationFigures, curves: Curves) -> Lines:
    return Lines(
        caption="Tippett plot",
        x_title="Likelihood ratio before bounds, in tenfold steps (log10)",
        y_title="Share of trials",
        series=[
            Series("Same author: at or below", curves.same_below, curves.at),
            Series("Different authors: at or above", curves.different_above, curves.at),
        ],
        guides=[
            Guide("x", validation.bounds[0], "lower bound"),
            Guide("x", 0),
            Guide("x", validation.bounds[1], "upper bound"),
        ],
        note="0 is a ratio of 1, and 1 and −1 are ten times for and against. "
        "The further apart the curves, the better. A same-author trial left of 0, or a "
        "different-author trial right of it, was misleading.",
    )


def _reliability(curves: Curves) -> Lines:
    return Lines(
        caption="Calibration plot",
        x_title="Share of same-author trials that the ratios imply",
        y_title="Share found",
        series=[
            Series("This validation", curves.found, curves.claimed),
            Series("Perfect calibration", [0, 1], [0, 1]),
        ],
        note="Trials are grouped by their ratios, with both kinds given equal weight. Near the "
        "diagonal, ratios are as strong as they claim to be.",
    )


def _scorers(curves: Curves, uses: dict[str, list[str]]) -> Table:
    rows: list[list[Cell]] = [
        [scorers.available()[name].title, cllr, weight]
        for name, cllr, weight in zip_longest(uses, curves.each_cllr, curves.weights)
    ]
    return Table(
        "How each scorer did alone",
        [
            Column("Scorer"),
            Column("Cost of errors before bounds (Cllr)", ".2f"),
            Column("Weight in the ratio", ".0%"),
        ],
        rows,
        note="A cost of 0 is perfect, and 1 is no better than saying nothing. "
        "The scorers of bare words check the ratio."
        + " The others with no weight are shown only for comparison."
        * (["compared"] in uses.values()),
    )
