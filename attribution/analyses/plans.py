"""Carrying a plan from one analysis to the next, and saying what it holds."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from attribution.analyses.models import Analysis
from attribution.engine import asking, catalogue
from attribution.engine.plan import Plan, default_alternatives
from corpora_app.models import Author, Case, DisputedText, Role

VOCABULARIES = {
    "masked": "Subject matter masked",
    "open": "Open vocabulary: subject matter counts",
}
NEEDS_GROUNDS = (
    "A ratio between candidates assumes that one of them wrote it. Give your grounds that nobody "
    "else could have, or choose only “Someone else, listed or not”."
)


def next_plan(case: Case) -> Plan:
    """Return the case's last plan, or the default one where it has had none."""
    last = case.analyses.last()
    if last:
        return _with_holder(_asking(carried_over(last), case.questions), case)
    grounds = case.redact(" ".join(case.closed_list_because.split()))
    first, *further = default_alternatives(grounds)
    plan = Plan(alternative=first, further_alternatives=tuple(further), closed_list_because=grounds)
    return _with_holder(_asking(replace(plan, questions=(), examinations=()), case.questions), case)


def switched_on(plan: Plan, field: str) -> Plan:
    """Tick the setting that a link names by its field in the form, if it is one to tick."""
    for name, examination in catalogue.available().items():
        for setting in examination.settings:
            if field == f"{name}-{setting.name}" and setting.default is False:
                own = plan.settings.get(name, {}) | {setting.name: True}
                chosen = tuple(dict.fromkeys([*plan.examinations, name]))
                return replace(plan, examinations=chosen, settings=plan.settings | {name: own})
    return plan


def _with_holder(plan: Plan, case: Case) -> Plan:
    """Of several candidates, propose the one under whose name the disputed messages were sent."""
    candidates = case.authors.filter(role=Role.KNOWN)
    if plan.holder or "takeover" not in plan.examinations or candidates.count() < 2:
        return plan
    senders = list(candidates.filter(mapped_texts__role=Role.DISPUTED).distinct()[:2])
    return replace(plan, holder=senders[0].shown(case.blind)) if len(senders) == 1 else plan


def _asking(plan: Plan, questions: Sequence[str]) -> Plan:
    """Turn a plan to other questions. The examinations that the analyst added stay."""
    if set(plan.questions) == set(questions):
        return plan
    usual = asking.default_examinations(plan.questions)
    added = (name for name in plan.examinations if name not in usual)
    allowed = asking.alternatives(questions)
    first, *further = [one for one in plan.alternatives if one in allowed] or ["population"]
    return replace(
        plan,
        questions=tuple(questions),
        examinations=tuple(dict.fromkeys([*asking.default_examinations(questions), *added])),
        alternative=first,
        further_alternatives=tuple(further),
        rival=plan.rival if "rival" in allowed else None,
    )


def carried_over(analysis: Analysis) -> Plan:
    """Return its plan under the names or the codes that the case goes by now."""
    case, plan = analysis.case, analysis.plan_as_run
    if case.blind == analysis.blind:
        return plan

    def renamed(names: tuple[str, ...], people: Iterable[Author | DisputedText]) -> tuple[str, ...]:
        now = {one.shown(analysis.blind): one.shown(case.blind) for one in people}
        # One who has since gone stays in the plan, to be refused; a blind case gives no name.
        return tuple(
            now.get(name, "someone since removed" if case.blind else name) for name in names
        )

    candidates = case.authors.filter(role=Role.KNOWN)

    def grounds(typed: str) -> str:
        earlier = f"as given in analysis {analysis.number}, before the case was made blind"
        return earlier if typed and case.blind else typed  # they may name someone

    return replace(
        plan,
        genres_alike_because=grounds(plan.genres_alike_because),
        periods_alike_because=grounds(plan.periods_alike_because),
        closed_list_because=grounds(plan.closed_list_because),
        rival=plan.rival and renamed((plan.rival,), candidates)[0],
        holder=plan.holder and renamed((plan.holder,), candidates)[0],
        imitated=renamed(plan.imitated, candidates),
        co_written=renamed(plan.co_written, case.disputed_texts.all()),
        chatbot=renamed(plan.chatbot, case.disputed_texts.all()),
    )


def differs(plan: Plan, earlier: Analysis) -> bool:
    return _choices(plan) != _choices(carried_over(earlier))


def _choices(plan: Plan) -> Plan:
    """Keep what the analyst chose, in one spelling. The rest belongs to the case."""
    defaults = {
        (name, setting.name): setting.default
        for name, examination in catalogue.available().items()
        for setting in examination.settings
    }
    changed = {
        name: {key: value for key, value in given.items() if value != defaults.get((name, key))}
        for name, given in plan.settings.items()
    }
    return replace(
        plan,
        population="",
        kept=(),
        examinations=tuple(sorted(plan.examinations)),
        imitated=tuple(sorted(plan.imitated)),
        co_written=tuple(sorted(plan.co_written)),
        chatbot=tuple(sorted(plan.chatbot)),
        questions=tuple(sorted(plan.questions)),
        settings={name: given for name, given in changed.items() if given},
    )
