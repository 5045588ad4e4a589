"""Likelihood ratios as a juror reads them: so many times one way or the other, never a fraction."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from analyst_portal.wording import listed, plural
from attribution.engine.conclusion import Conclusion, Ratio
from attribution.engine.evidence import verbal
from attribution.engine.examinations.likelihood_ratio.figures import Figures
from attribution.engine.question import Analysed
from attribution.rendering.naming import brief
from attribution.rendering.pdf.plain_words import sentences, without_advice, without_fractions
from attribution.rendering.ratios import without_rival

RATIO = "likelihood_ratio"
_MOST_NAMED = 3
_MOST_OTHERS = 5
_MOST_CAUSES = 2


@dataclass(frozen=True)
class RankedRatios:
    """One disputed text against one alternative."""

    conclusion: Conclusion
    given: list[Ratio]  # the highest first
    withheld: dict[str, str]  # candidate -> the cause; by name, so that the order says nothing

    @property
    def text(self) -> str:
        return self.conclusion.disputed

    @property
    def foremost(self) -> list[Ratio]:
        """The highest, and any in the same band of support: a near tie puts nobody forward."""
        if not (self.given and supports(self.given[0])):
            return self.given[:1]
        return [one for one in self.given if one.verbal == self.given[0].verbal][:_MOST_NAMED]

    @property
    def of_two(self) -> bool:
        """Whether it sets two people against each other, so that one ratio says it all."""
        return len(self.given) == 2 and self.given[0].alternative == self.given[1].proposition

    def statements(self) -> list[str]:
        return [statement(ratio, self.text) for ratio in self.foremost]

    def of_the_others(self) -> str:
        """Say how the rest of the candidates fared."""
        rest = [] if self.of_two else self.given[len(self.foremost) :]
        kinds = {
            "also point towards": [one for one in rest if supports(one)],
            "point away from": [one for one in rest if _opposes(one)],
            "say little either way of": [r for r in rest if not (supports(r) or _opposes(r))],
        }
        said = [
            f"{way} {listed((brief(one.candidate, 40) for one in ratios), _MOST_OTHERS)}"
            for way, ratios in kinds.items()
            if ratios
        ]
        return f"The findings {', and '.join(said)}." if said else ""

    def why_none(self) -> list[str]:
        causes = self.causes()
        return (
            causes if self.given or causes[1:] else [f"No ratio is given. {one}" for one in causes]
        )

    def misfit(self) -> list[str]:
        first, *others = self.conclusion.ratios
        said = "The text is a poor fit to every candidate, which does not exclude any of them."
        if not others:
            said = (
                f"The text is a poor fit to {brief(first.candidate)}, which does not exclude them."
            )
        return [said] * (self.conclusion.fit == "poor")

    def causes(self) -> list[str]:
        """Say why ratios are withheld, with nothing said twice."""
        whom: dict[str, list[str]] = {}
        for name, cause in self.withheld.items():
            whom.setdefault(cause, []).append(brief(name, 40))
        if len(whom) > _MOST_CAUSES:
            people = plural(len(self.withheld), "candidate")
            return [f"{people} have no ratio. One of the reasons: {min(whom)}"]
        if len(whom) == 1 and not self.given:
            return list(whom)
        return [
            f"There is no ratio for {listed(names, _MOST_NAMED)}. {cause}"
            for cause, names in whom.items()
        ]


def for_each_alternative(analysed: Analysed, text: str) -> list[RankedRatios]:
    """Return one for each of the plan's alternatives, or none if the text was not weighed."""
    if not (first := analysed.conclusions.get(text)):
        return []
    figures = analysed.figures(RATIO, Figures)
    return [
        of(conclusion, _causes(figures, number, text) if figures else {})
        for number, conclusion in enumerate([first, *first.further])
    ]


def of(conclusion: Conclusion, causes: dict[str, str]) -> RankedRatios:
    """Where there are no typed causes, as in release 0.1.0, the stored words serve."""
    ratios = without_rival(conclusion)
    given = [ratio for ratio in ratios if ratio.log10_lr is not None]
    withheld = {
        ratio.candidate: causes.get(ratio.candidate) or without_advice(ratio.withheld_because or "")
        for ratio in sorted(ratios, key=lambda ratio: ratio.candidate)
        if ratio.log10_lr is None
    }
    return RankedRatios(conclusion, sorted(given, key=lambda one: -(one.log10_lr or 0)), withheld)


def _causes(figures: Figures, alternative: int, text: str) -> dict[str, str]:
    own = (one for one in figures.alternatives[alternative].texts if one.disputed == text)
    return {r.candidate: r.withheld.cause() for one in own for r in one.ratios if r.withheld}


def limitations(weighed: Sequence[RankedRatios]) -> list[list[str]]:
    """Return what limits each text's ratios: the opening that all share, and then its own."""
    said = [
        sentences(without_fractions(without_advice(one.conclusion.limitation))) if one.given else []
        for one in weighed
    ]
    in_step = zip(*filter(None, said), strict=False)
    shared = len(list(takewhile(lambda each: len(set(each)) == 1, in_step)))
    return [[" ".join(part) for part in (own[:shared], own[shared:]) if any(part)] for own in said]


def supports(ratio: Ratio) -> bool:
    return bool(ratio.log10_lr and ratio.log10_lr > 0 and verbal.strength(ratio.log10_lr))


def _opposes(ratio: Ratio) -> bool:
    return bool(ratio.log10_lr and ratio.log10_lr < 0 and verbal.strength(ratio.log10_lr))


def statement(ratio: Ratio, text: str) -> str:
    """Give the strength of the evidence in a sentence that names the person and the text."""
    return ratio.statement.replace(" wrote it", f" wrote {brief(text)}", 1)


def direction(ratio: Ratio) -> str:
    return "towards" if supports(ratio) else "away" if _opposes(ratio) else "neither way"


def size(ratio: Ratio) -> str:
    if verbal.strength(ratio.log10_lr or 0) is None:
        return f"under {verbal.SCALE[0][0]} times"
    return f"{verbal.times(ratio.log10_lr or 0)} times" + " (capped)" * ratio.at_bound


def spread(ratio: Ratio) -> str:
    """Return its interval, as "3 to 9 towards" or "1.4 away to 4 towards", or else ""."""
    low, high = ratio.interval or (0, 0)
    if low == high:
        return ""
    if low < 0 < high:
        return f"{verbal.times(low)} away to {verbal.times(high)} towards"
    least, most = map(verbal.times, sorted([abs(low), abs(high)]))
    return f"{least} to {most} {'towards' if high > 0 else 'away'}"


def support(ratio: Ratio) -> str:
    return verbal.strength(ratio.log10_lr or 0) or "none"


def in_brief(ratio: Ratio) -> str:
    name = brief(ratio.candidate, 40)
    if supports(ratio):
        return f"{size(ratio)} towards {name}"
    return f"{size(ratio)} away from {name}" if _opposes(ratio) else f"neither way for {name}"


def any_given(weighed: Sequence[RankedRatios]) -> bool:
    return any(one.given for one in weighed)
