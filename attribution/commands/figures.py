"""The figures of an analysis, as `analyse --json` writes them."""

from typing import Any

import msgspec

from attribution.engine import asking
from attribution.engine.analysis import ENGINE_VERSION, examine
from attribution.engine.finding import Finding
from attribution.engine.material import Text
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.question import Analysed

JSON_FORMAT = 1


def as_json(
    texts: list[Text], plan: Plan, findings: list[Finding], notes: list[str], case: PreparedCase
) -> bytes:
    names = sorted({text.owner for text in texts if text.role == "disputed"})
    entries: dict[str, dict[str, Any]] = {name: {"name": name} for name in names}
    for finding in findings:
        for name, figures in finding.result.figures.items() if finding.result else ():
            # The first to give a key keeps it: the likelihood ratio's ranking, before Delta's.
            entries[name] |= {key: figures[key] for key in figures if key not in entries[name]}
    if unranked := [name for name in names if "ranking" not in entries[name]]:
        rankings = _rankings_by_delta(case, names)
        for name in unranked:
            entries[name]["ranking"] = rankings[name]
    analysed = Analysed.of(texts, plan, findings)
    document = {
        "format": JSON_FORMAT,
        "engine_version": ENGINE_VERSION,
        "plan": plan,
        "answers": [_answer(name, analysed) for name in asking.asked(plan.questions)],
        "warnings": asking.warnings(plan.questions, analysed),
        "summaries": {f.examination: f.result.summary for f in findings if f.result},
        "not_run": {f.examination: f.not_run_because for f in findings if not f.result},
        "notes": notes,
        "disputed": list(entries.values()),
    }
    for finding in findings:
        if finding.examination == "linking":
            from attribution.commands.links import links  # it loads much that others do not need

            document["links"] = links(finding, names)
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def _answer(name: str, analysed: Analysed) -> dict[str, object]:
    question = asking.asked([name])[name]
    answer = asking.answer(question, analysed)
    said = {"answer": answer.sentence, "reasons": answer.reasons, "limitation": answer.limitation}
    return {"question": name, "words": question.words, **said}


def _rankings_by_delta(case: PreparedCase, names: list[str]) -> dict[str, list[str]]:
    (finding,) = examine(case, Plan(examinations=("delta",)), figures_only=True)
    if finding.result:
        return {name: figures["ranking"] for name, figures in finding.result.figures.items()}
    lone = [one.name for one in case.candidates if len(case.candidates) == 1]
    return dict.fromkeys(names, lone)
