"""The likelihood ratio's figures. Every ratio here is a base-10 logarithm."""

from msgspec import Struct

from attribution.engine.evidence.fit import FitTest
from attribution.engine.evidence.reasons import Reason
from attribution.engine.evidence.validation import Bounds, Conditions
from attribution.engine.finding import Shading
from attribution.engine.plan import Alternative


class RatioFigures(Struct, frozen=True, omit_defaults=True):
    candidate: str
    withheld: Reason | None = None
    log10_lr: float | None = None  # bounded, and rounded towards 1
    at_bound: bool = False
    rivalled: bool = False  # lowered, because the text also suits another candidate
    with_surface: float | None = None  # where capitals, marks and spellings made it stronger
    expected_cllr: float | None = None
    further_in_subject: bool = False  # than most trials, so that the cost is of the furthest
    interval: Bounds | None = None
    each_scorer: list[float] = []


class Phrase(Struct, frozen=True):
    pattern: str
    example: str
    weight: float


class ShadedText(Struct, frozen=True):
    text: str
    whole: bool
    unscored: list[tuple[int, int]]
    shadings: list[Shading]
    weightiest: list[Phrase]  # for and against the first candidate who is shaded


class TextFigures(Struct, frozen=True, kw_only=True):
    disputed: str
    words: int
    words_at_edges: int
    words_repeated: int
    not_scored: list[str]  # the first few such passages
    genre_unrecorded: bool
    years_accepted: dict[str, int]  # on the plan's grounds, for "known" or "reference" texts
    ratios: list[RatioFigures]  # in the order of the ranking
    fit: FitTest
    shaded: ShadedText | None
    # Before bounds, for the candidates who can be shaded. A later shading must reproduce them.
    shaded_ratios: dict[str, float]


class Curves(Struct, frozen=True):
    """What is drawn of a validation."""

    at: list[float]
    same_below: list[float]
    different_above: list[float]
    claimed: list[float]
    found: list[float]
    each_cllr: list[float]
    weights: list[float]


class ValidationFigures(Struct, frozen=True, kw_only=True):
    conditions: Conditions
    ratios: int  # that rest on it
    writers: int
    units: int
    same_trials: int
    different_trials: int
    cllr: float  # after the bounds
    cllr_min: float
    misleading: list[float]  # wrong writer above 1, and at 10; true author below 1, and at 1/10
    bounds: Bounds
    curves: Curves | None


class AlternativeFigures(Struct, frozen=True, kw_only=True):
    alternative: Alternative
    against_population: bool  # false too where there were too few writers to stand for one
    corpus_alone: bool = False  # the candidates had no part in the validation
    texts: list[TextFigures]
    validations: list[ValidationFigures]


class Assumptions(Struct, frozen=True, kw_only=True):
    """What the plan and the case say that the wording needs."""

    candidates: list[str]
    reference_authors: int
    population: str
    rival: str | None
    closed_list_because: str
    genres_alike_because: str
    periods_alike_because: str
    imitated: tuple[str, ...]
    open_vocabulary: bool


class Figures(Struct, frozen=True, kw_only=True):
    assumptions: Assumptions
    scorers: dict[str, list[str]]  # each scorer's uses: "fused", "bare" or "compared"
    alternatives: list[AlternativeFigures]
    in_full: bool  # false where only the figures for `--json` were wanted
