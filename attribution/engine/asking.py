"""The questions that a case can ask, each found by the name of its module, and their answers."""

import pkgutil
from collections.abc import Iterable, Sequence
from importlib import import_module

from analyst_portal.refusal import Refusal
from analyst_portal.wording import listed
from attribution.engine import questions
from attribution.engine.plan import Alternative
from attribution.engine.question import RATIO, Analysed, Answer, Question

NAMES = [found.name for found in pkgutil.iter_modules(questions.__path__) if found.name != "common"]
_EVERYWHERE = ("copied",)  # the questions that have examinations and warnings under every other


def available() -> dict[str, Question]:
    return asked(NAMES)


def asked(names: Iterable[str]) -> dict[str, Question]:
    """Return the questions of those names, in their usual order. Only they are imported."""
    found: dict[str, Question] = {}
    for name in names:
        if name not in NAMES:
            raise Refusal(f"There is no question {name!r}. Choose from: {', '.join(available())}.")
        found[name] = import_module(f"{questions.__name__}.{name}").QUESTION
    return dict(sorted(found.items(), key=lambda item: item[1].position))


def usual_question(candidates: int) -> str:
    """Return the one that is asked where nobody has said."""
    return "suspect" if candidates == 1 else "which"


def default_examinations(names: Iterable[str]) -> tuple[str, ...]:
    own = (one for question in asked(names).values() for one in question.examinations)
    shared = (one for question in asked(_EVERYWHERE).values() for one in question.everywhere)
    return tuple(dict.fromkeys(["suitability", *own, *shared]))


def leading(names: Iterable[str]) -> list[str]:
    """Return the examinations on which the answers chiefly rest."""
    return [name for one in asked(names).values() for name in one.leading or one.examinations[:1]]


def foremost(analysed: Analysed) -> list[str]:
    """Return the disputed texts on which the answers chiefly rest."""
    own = (one.foremost for one in asked(analysed.plan.questions).values() if one.foremost)
    return list(dict.fromkeys(text for texts in own for text in texts(analysed)))


def alternatives(names: Iterable[str]) -> list[Alternative]:
    """Return those that the questions allow, the default first. None: no candidate is weighed."""
    return list(dict.fromkeys(one for q in asked(names).values() for one in q.alternatives))


def lacking(question: Question, analysed: Analysed) -> str:
    """Name the material without which it has no answer, or return ""."""
    held = {"disputed": len(analysed.disputed), "known": len(analysed.candidates)}
    unmet = (need for need in question.needs if held.get(need.role, need.fewest) < need.fewest)
    return listed(_lacking(need.role, need.fewest) for need in unmet)


def answer(question: Question, analysed: Analysed) -> Answer:
    if material := lacking(question, analysed):
        return Answer(f"This cannot be answered without {material}.")
    if (first := (question.leading or question.examinations)[0]) in analysed.left_out:
        return Answer("The examination that bears on this was run, but is not reported here.")
    given = question.answer(analysed)
    # Without its figures, the question would say that nothing had been examined. Ratios are
    # stored apart from the figures, so they can still be read.
    if first in analysed.outdated - {RATIO}:
        finding = analysed.findings.bare[first]
        if finding.result:
            return Answer(finding.result.summary, limitation=finding.method.limits)
    return given


def _lacking(role: str, fewest: int) -> str:
    if role == "disputed":
        return f"at least {fewest} disputed texts"
    return f"known writing by {'a candidate' if fewest == 1 else f'{fewest} candidates'}"


def warnings(names: Sequence[str], analysed: Analysed) -> list[str]:
    """Return what must be read beside the answers to these questions."""
    others = (question for name, question in asked(_EVERYWHERE).items() if name not in names)
    found = [said for one in others if one.warnings for said in one.warnings(analysed)]
    if alleged := analysed.plan.chatbot:
        found.append(
            f"A chatbot is alleged to have written or reworded {listed(alleged, 5)}. No likelihood "
            "ratio is given for such a text, and its style may not be any person's. Nothing here "
            "shows whether a chatbot was used."
        )
    return found
