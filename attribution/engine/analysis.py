"""Run a plan on a case's texts. The worker, the command line and `verify` all come through here."""

from collections.abc import Callable, Collection, Sequence
from itertools import accumulate, pairwise
from typing import Any

import msgspec

from analyst_portal.refusal import Refusal
from attribution.engine import asking, catalogue, thorough
from attribution.engine.caches import Caches
from attribution.engine.examination import CannotExamine, Examination, Inquiry
from attribution.engine.finding import Finding
from attribution.engine.material import Text
from attribution.engine.plan import Plan, Value
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.copies import why_left_out

# Raise it in a release that raises any examination's version.
ENGINE_VERSION = "2"

Progress = Callable[[str, float], None]  # the stage, and the share of the analysis that is done

# Roughly how long these take, where a descriptive examination takes 1.
_ANNOTATING, _VALIDATING = 2, 8


def _silent(stage: str, done: float) -> None:
    pass


def analyse(
    texts: Sequence[Text],
    plan: Plan,
    *,
    progress: Progress = _silent,
    caches: Caches | None = None,
    figures_only: bool = False,
    only: Collection[str] | None = None,
) -> list[Finding]:
    """Return a finding for each examination in the plan, in the order of a report.

    `only` names the disputed texts to give ratios for. The case is still prepared with them all.
    """
    case = prepare(texts, plan, progress, caches)
    if only is not None:
        case.disputed = [text for text in case.disputed if text.name in only]
    return examine(case, plan, progress, figures_only=figures_only)


def prepare(
    texts: Sequence[Text], plan: Plan, progress: Progress = _silent, caches: Caches | None = None
) -> PreparedCase:
    check(texts, plan)
    progress("Annotating the texts", 0)
    case = PreparedCase(texts, caches)
    _check_nobody_is_lost(case)
    return case


def examine(
    case: PreparedCase, plan: Plan, progress: Progress = _silent, *, figures_only: bool = False
) -> list[Finding]:
    chosen = sorted(plan.to_run, key=lambda name: catalogue.load(name).position)
    read = _read(case, plan, progress) if plan.thorough else 0
    findings = []
    for name, (start, end) in zip(chosen, _spans(chosen, read), strict=True):
        report = _stage(progress, catalogue.load(name).method.title, start, end)
        report(0)
        shown = [] if figures_only else case.disputed
        findings.append(_examine(name, Inquiry(case, plan, _settings(name, plan), shown, report)))
    return findings


def reading_stage(texts: Sequence[Text], plan: Plan, caches: Caches) -> thorough.Stage:
    """Return thorough mode's reading alone, which workers can share out before the analysis."""
    return thorough.Stage(prepare(texts, plan, caches=caches), plan)


def _read(case: PreparedCase, plan: Plan, progress: Progress) -> float:
    """Have the language model read the texts, and return the share of the analysis that took."""
    reading = thorough.Stage(case, plan)
    reading.read(_stage(progress, thorough.STAGE, 0, reading.share_of_time))
    return reading.share_of_time


def _spans(chosen: Sequence[str], before: float) -> list[tuple[float, float]]:
    """Return the share of the analysis that is done as each examination starts and ends."""
    kinds = (catalogue.load(name).method.kind for name in chosen)
    work = (_VALIDATING if kind == "evaluative" else 1 for kind in kinds)
    done = list(accumulate(work, initial=_ANNOTATING))
    return list(pairwise(before + (1 - before) * amount / done[-1] for amount in done))


def _stage(progress: Progress, title: str, start: float, end: float) -> Callable[[float], None]:
    """Return a way to report within one stage, which never runs backwards."""
    furthest = 0.0

    def report(done: float) -> None:
        nonlocal furthest
        furthest = max(furthest, done)
        progress(title, start + furthest * (end - start))

    return report


def check(texts: Sequence[Text], plan: Plan) -> None:
    """Refuse a plan that cannot be run on these texts."""
    if not any(text.role == "disputed" and text.has_wording for text in texts):
        raise Refusal("There is no disputed text. Add the text whose author is in question.")
    if not asking.asked(plan.questions):
        raise Refusal("The plan asks no question. Choose at least one.")
    if not plan.examinations:
        raise Refusal("The plan has no examination. Choose at least one.")
    for name in {*plan.examinations, *plan.settings}:
        _settings(name, plan)
    thorough.check(plan)
    thorough.check_size(texts, plan)
    candidates = {text.owner for text in texts if text.role == "known"}
    disputed = {text.owner for text in texts if text.role == "disputed"}
    if "rival" in plan.alternatives and plan.rival is None:
        raise Refusal("The alternative is a named rival, but none is named. Choose a candidate.")
    for name in [*plan.imitated, *filter(None, [plan.rival, plan.holder])]:
        if name not in candidates:
            raise Refusal(f"The plan names {name}, who is not a candidate with known texts.")
    for name in (*plan.co_written, *plan.chatbot):
        if name not in disputed:
            raise Refusal(f"The plan names {name}, which is not one of the disputed texts.")


def _check_nobody_is_lost(case: PreparedCase) -> None:
    """The others must never be compared as if a candidate had not been listed."""
    present = {(text.role, text.owner) for text in case.texts}
    for left_out in case.left_out:
        text = left_out.text
        if text.role != "reference" and (text.role, text.owner) not in present:
            raise Refusal(
                f"Nothing of {text.owner} is left to examine. {text.name} is left out: "
                f"{why_left_out(left_out.reason, left_out.others)} "
                "Put that right, or take it out of the case."
            )


def _settings(name: str, plan: Plan) -> dict[str, Value]:
    defaults = {setting.name: setting.default for setting in catalogue.load(name).settings}
    chosen = defaults | plan.settings.get(name, {})
    return {key: catalogue.setting(name, key).validate(value) for key, value in chosen.items()}


def _examine(name: str, inquiry: Inquiry) -> Finding:
    examination = catalogue.load(name)
    figures = result = reason = None
    try:
        _require(examination, inquiry.case)
        figures = examination.measure(inquiry)
        result = examination.describe(figures)
    except CannotExamine as obstacle:
        reason = str(obstacle)
    finding = Finding(
        examination=name,
        method=examination.method,
        settings={s.label: s.describe(inquiry.settings[s.name]) for s in examination.settings},
        result=result,
        not_run_because=reason,
        version=examination.version,
        figures=msgspec.json.decode(msgspec.json.encode(figures)),
    )
    return thorough.recorded(finding, inquiry.case, inquiry.plan)


def _require(examination: Examination[Any], case: PreparedCase) -> None:
    missing = examination.fewest_candidates - len(case.candidates)
    if missing > 0:
        more = " more" * bool(case.candidates)
        wanted = f"one{more} candidate author" if missing == 1 else f"{missing} candidate authors"
        raise CannotExamine(f"This examination compares writers. Collect known texts by {wanted}.")
    if examination.english_only and not case.english:
        raise CannotExamine(
            f"This examination is made for English, and the texts are in {case.language}."
        )
