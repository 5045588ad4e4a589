"""An analysis in a few sentences, for a report's first page, a letter of advice and the editor."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from analyst_portal.wording import listed
from attribution.engine import asking
from attribution.engine.conclusion import Ratio
from attribution.engine.evidence import verbal
from attribution.engine.finding import Bullets, Cell, Column, Paragraph, Table
from attribution.engine.question import Analysed, Answer, Question
from attribution.rendering.naming import brief
from attribution.rendering.pdf import features, ratio_wording, testing
from attribution.rendering.pdf.plain_words import for_jury, without_advice
from attribution.rendering.pdf.ratio_wording import RATIO, RankedRatios
from attribution.rendering.ratios import by_chance

_MOST_IN_SENTENCES = 3  # disputed texts; more have a table
_REASONS = 3
_MEANING = (
    "Such a figure, a likelihood ratio, is not the chance that anyone wrote the text. That is for "
    "the court, on all the evidence."
)
_CAPPED = "The testing can support no higher figure."
_EACH_CAPPED = "Each figure is the highest that the testing can support."
_IF_LISTED = "That assumes that the writer is one of those named."
_SEVERAL = "The figures for several texts must not be multiplied together."
_NOT_THE_BASIS = (
    "These can be seen and counted. The ratio is worked out separately, from many small choices "
    "throughout the text."
)
_NOTHING_TO_SEE = (
    "No single feature is put forward. The ratio is worked out from many small choices throughout "
    "the text."
)
_SUPPOSING = {
    "population": "If the writer need not be one of those named",
    "candidates": "If the writer must be one of those named",
}
_UNMEASURED = (
    "The strength of the evidence would be given as a likelihood ratio. It has not been measured."
)
_NO_RATIO = "That there is no ratio is not evidence for or against anyone."


@dataclass(frozen=True)
class Gist:
    question: str
    answer: str
    strength: list[str] = field(default_factory=list)
    meaning: str = ""  # of the strength
    reasons: list[str] = field(default_factory=list)
    limitation: str = ""
    table: Table | None = None
    seen: list[Bullets] = field(default_factory=list)  # features, which come before the reasons
    basis: str = ""  # how the reasons stand to the ratio


def asked(analysed: Analysed, *, findings_only: bool) -> dict[str, Question]:
    return {
        name: question
        for name, question in asking.asked(analysed.plan.questions).items()
        if not (findings_only and question.on_authorship)
    }


def gists(analysed: Analysed, *, findings_only: bool = False) -> list[Gist]:
    """Return one for each question. The ratios go with the first that weighs candidates."""
    questions = list(asked(analysed, findings_only=findings_only).values())
    weighs = next((one for one in questions if RATIO in one.examinations), None)
    return [
        (_with_ratios if question is weighs else _as_answered)(
            question, asking.answer(question, analysed), analysed
        )
        for question in questions
    ]


def warnings(analysed: Analysed, *, findings_only: bool = False) -> list[str]:
    return asking.warnings(list(asked(analysed, findings_only=findings_only)), analysed)


def without_ratios(analysed: Analysed) -> list[str]:
    """Return the answers that no candidate's ratio gives, and whether a test of theirs failed."""
    said = []
    for name, question in asked(analysed, findings_only=False).items():
        if (first := asking.leading([name])[0]) != RATIO and analysed.ran(first):
            said.append(_plain(asking.answer(question, analysed).sentence))
            if any(map(testing.failed, testing.among(analysed.findings.typed_figures(first)))):
                said.append("A test of that method failed.")
    return said


def _as_answered(question: Question, answer: Answer, _: Analysed) -> Gist:
    return Gist(
        answer.question or question.words,
        _plain(answer.sentence),
        reasons=_for_court(answer.reasons),
        limitation=answer.limitation,
        table=answer.table and for_jury(answer.table),
    )


def _for_court(reasons: list[str]) -> list[str]:
    return list(filter(None, (_plain(without_advice(one)) for one in reasons)))


def _plain(sentence: str) -> str:
    return for_jury(Paragraph(sentence)).text


def _with_ratios(question: Question, answer: Answer, analysed: Analysed) -> Gist:
    every = [
        own
        for text in analysed.disputed
        if (own := ratio_wording.for_each_alternative(analysed, text))
    ]
    first = [own[0] for own in every]
    few = len(every) <= _MOST_IN_SENTENCES
    given = ratio_wording.any_given([one for own in every for one in own])
    strength = list(filter(None, (_strength(own, analysed) for own in every)))
    meaning = [_MEANING, _SEVERAL * (len(every) > 1), by_chance(len(analysed.candidates))]
    limits = [*_limitations(first), answer.limitation or _NO_RATIO * (not given)]
    if not analysed.ran(RATIO):
        limits.insert(0, without_advice(analysed.why_not(RATIO)))
    # Where another examination gives the answer, its own limitation matters most.
    if not (by_ratio := (question.leading or question.examinations)[0] == RATIO):
        limits = [answer.limitation, *_limitations(first) * given]
    closed = by_ratio and given and analysed.plan.alternative == "candidates"
    seen = features.best(analysed, _REASONS) if by_ratio else []
    return Gist(
        answer.question or question.words,
        _joined([answer.sentence, _IF_LISTED * closed]),
        strength if few else [f"For example, {_run_on(said)}" for said in strength[:1]],
        _joined([*meaning, testing.in_brief(analysed)]) if given else _UNMEASURED * by_ratio,
        _reasons(answer, analysed, first) if by_ratio else _for_court(answer.reasons),
        _joined(limits),
        answer.table or (_highest(first) if given and not few else None),
        seen,
        (_NOT_THE_BASIS if seen else _NOTHING_TO_SEE * few) * (by_ratio and given),
    )


def _strength(own: list[RankedRatios], analysed: Analysed) -> str:
    """Every alternative is given, so that the strongest figure never stands by itself."""
    first, *further = own
    others = first.of_the_others() * (len(analysed.disputed) == 1)
    said = [*first.statements(), _capped(first.foremost), _unsure(first.foremost), others]
    named = {ratio.candidate for ratio in first.foremost}
    for one, kind in zip(further, analysed.plan.alternatives[1:], strict=True):
        ratios = [r for r in one.given if r.candidate in named] if named else one.foremost
        supposing = _SUPPOSING.get(
            kind, f"If the only other possible writer is {analysed.plan.rival}"
        )
        if ratios and named:
            said += [f"{supposing}, {listed(map(_in_short, ratios))}.", _capped(ratios)]
        elif ratios:
            statements = " ".join(ratio_wording.statement(ratio, one.text) for ratio in ratios)
            said += [f"{supposing}, {_run_on(statements)}", _capped(ratios)]
        elif named:
            said.append(f"{supposing}, no figure can be given.")
    if own[1:] and said.count(_CAPPED) == len(own):
        said = [*(one for one in said if one != _CAPPED), _EACH_CAPPED]
    return _joined(said)


def _in_short(ratio: Ratio) -> str:
    name, way = brief(ratio.candidate), ratio_wording.direction(ratio)
    if way == "neither way":
        return f"the findings say little either way of {name}"
    side = "for" if way == "towards" else "against"
    return (
        f"the figure is about {verbal.times(ratio.log10_lr or 0)}, which is "
        f"{ratio_wording.support(ratio)} {'support' if side == 'for' else 'evidence'} {side} {name}"
    )


def _unsure(ratios: list[Ratio]) -> str:
    """Where a figure's interval crosses 1, nobody should learn that only from the annex."""
    for ratio in ratios:
        low, high = ratio.interval or (0, 0)
        if low < 0 < high and ratio_wording.support(ratio) != "none":
            return (
                "The testing leaves even the direction in doubt: the figure could well be anything "
                f"from {verbal.times(low)} times away from {brief(ratio.candidate)} to "
                f"{verbal.times(high)} times towards."
            )
    return ""


def _capped(ratios: list[Ratio]) -> str:
    return _CAPPED * any(
        ratio.at_bound and ratio_wording.support(ratio) != "none" for ratio in ratios
    )


def _reasons(answer: Answer, analysed: Analysed, first: list[RankedRatios]) -> list[str]:
    # Among several people, the question's own reasons only say what the limitation does.
    if len(analysed.candidates) > 1 and ratio_wording.any_given(first):
        return []
    return [] if analysed.why_not(RATIO) in answer.reasons else answer.reasons


def _limitations(first: list[RankedRatios]) -> list[str]:
    """Of many texts, return what qualifies the most of them. The ratio's chapter has the rest."""
    counts = Counter(
        said
        for one, limits in zip(first, ratio_wording.limitations(first), strict=True)
        for said in dict.fromkeys([*one.why_none(), *one.misfit(), *limits])
    )
    common = [said for said, texts in counts.items() if texts == len(first)]
    some = [(said, texts) for said, texts in counts.most_common() if said not in common]
    return common + [f"For {n:,} of the {len(first):,} texts: {said}" for said, n in some[:2]]


def _highest(first: list[RankedRatios]) -> Table:
    rows: list[list[Cell]] = []
    for one in first:
        found: list[Cell] = ["no figure can be given", None, None]
        if one.given:
            best = one.given[0]
            others = [brief(r.candidate, 40) for r in one.given[1:] if ratio_wording.supports(r)]
            also = ", ".join(others[:2]) + f" and {len(others) - 2} more" * (len(others) > 2)
            found = [ratio_wording.in_brief(best), ratio_wording.support(best), also or None]
        rows.append([brief(one.text, 50), *found])
    headings = ["Disputed text", "The findings point", "Strength", "They also point towards"]
    kept = len(headings) - (not any(row[-1] for row in rows))
    return Table(
        "The highest figure for each text",
        list(map(Column, headings[:kept])),
        [row[:kept] for row in rows],
    )


def _joined(said: Iterable[str]) -> str:
    return " ".join(filter(None, said))


def _run_on(sentence: str) -> str:
    """For a sentence that opens with a word of ours, and never with a name."""
    return sentence[:1].lower() + sentence[1:]
