"""One alternative's figures, in the words that a court reads."""

from collections.abc import Iterator

from analyst_portal.wording import listed, plural
from attribution.engine.conclusion import Conclusion, Ratio
from attribution.engine.evidence import verbal
from attribution.engine.evidence.fit import FitTest, WhyNot
from attribution.engine.examinations.likelihood_ratio.figures import (
    AlternativeFigures,
    Assumptions,
    RatioFigures,
    TextFigures,
)
from attribution.engine.thresholds import FEWEST_TO_MEASURE, SHORT_DISPUTED

_UNTESTED: dict[WhyNot | None, str] = {
    "nobody else": "there is nobody to compare the candidate with",
    "no validation": "no validation speaks for this text",
    "first withheld": "the test rests on the first candidate's ratio, which is withheld",
    "some withheld": "some of the candidates could not be compared",
    "few texts": f"the test needs {FEWEST_TO_MEASURE} held-out known texts",
    "useless": "in the validation the test could not tell outsiders from listed authors",
}


def _sentence(typed: str) -> str:
    return typed.strip().rstrip(".")


_APART = {
    "known": ("a candidate's known texts", "the disputed text"),
    "reference": ("the reference texts", "the disputed or known texts"),
}


class Wording:
    def __init__(self, assumed: Assumptions, figures: AlternativeFigures, several: bool) -> None:
        self._assumed, self._figures, self._kind = assumed, figures, figures.alternative
        against = {
            "population": "against someone else, listed or not,",
            "candidates": "against another of the candidates",
            "rival": f"against {assumed.rival}",
        }
        # Beside the ratios of several alternatives, a limitation must say whose it is.
        self._named = f"ratio {against[self._kind]}" if several else "ratio"

    def alternative(self, candidate: str | None = None) -> str:
        names = self._assumed.candidates
        if self._kind == "rival":
            return f"{self._assumed.rival} wrote it"
        if self._kind == "population" or len(names) == 1:
            described = _sentence(self._assumed.population) * bool(self._assumed.reference_authors)
            listed_or_not = ", whether a candidate or not," * (len(names) > 1)
            return f"someone else{f' ({described})' * bool(described)}{listed_or_not} wrote it"
        if candidate and len(names) == 2:
            return f"{next(name for name in names if name != candidate)} wrote it"
        return "another of the candidates wrote it"

    @property
    def assumption(self) -> str:
        assumed = self._assumed
        if self._kind == "population":
            counts = {"other candidate": len(assumed.candidates) - 1}
            counts["reference writer"] = assumed.reference_authors
            others = listed(
                noun if count == 1 else plural(count, noun)
                for noun, count in counts.items()
                if count
            )
            if not self._figures.against_population:
                return "There are too few other writers at hand to stand for that someone."
            return (
                f"The {self._named} assumes that the {others} stand for everyone else who could "
                "have written the text. That ratio can be no larger than the number of them who "
                "could be used."
            )
        who = "one of the candidates"
        if self._kind == "rival":
            weighed = [name for name in assumed.candidates if name != assumed.rival]
            who = f"{'the person weighed' if weighed[1:] else ''.join(weighed)} or {assumed.rival}"
        grounds = _sentence(assumed.closed_list_because)
        said = f"The {self._named} assumes that the author is {who}"
        return f"{said}, and says nothing of anyone else. " + (
            f"The analyst's grounds for that: {grounds}."
            if grounds
            else "No grounds for that assumption are recorded."
        )

    def conclusion(self, text: TextFigures) -> Conclusion:
        return Conclusion(
            disputed=text.disputed,
            words=text.words,
            ratios=list(map(self._ratio, text.ratios)),
            fit=text.fit.fit,
            fit_statement=_fit_statement(text.fit, lone=len(text.ratios) == 1),
            limitation=" ".join(self._limitations(text)),
        )

    def _ratio(self, figures: RatioFigures) -> Ratio:
        name, log10_lr = figures.candidate, figures.log10_lr
        proposition, alternative = f"{name} wrote it", self.alternative(name)
        if log10_lr is None:
            return Ratio(
                candidate=name,
                proposition=proposition,
                alternative=alternative,
                withheld_because=figures.withheld.words() if figures.withheld else None,
            )
        return Ratio(
            candidate=name,
            proposition=proposition,
            alternative=alternative,
            log10_lr=log10_lr,
            printed=verbal.printed(log10_lr),
            verbal=verbal.support(log10_lr),
            statement=verbal.statement(log10_lr, proposition, alternative),
            at_bound=figures.at_bound,
            interval=figures.interval,
        )

    def _limitations(self, text: TextFigures) -> Iterator[str]:
        assumed = self._assumed
        first = next((ratio for ratio in text.ratios if ratio.log10_lr is not None), None)
        if first is None:
            if len(text.ratios) > 1:
                yield "With no ratio, the order of the candidates is no evidence of who wrote it."
            else:
                yield "That there is no ratio counts neither for the candidate nor against."
            return
        yield self.assumption
        if text.genre_unrecorded and self._kind == "population" and assumed.reference_authors:
            yield (
                "Not every text's genre is recorded. Texts of a kind that the other writers did "
                "not write can look alike for that reason alone."
            )
        if grounds := _sentence(assumed.genres_alike_because):
            yield (
                "The analyst has treated different recorded genres as alike, which no validation "
                f"here covers, on these grounds: {grounds}."
            )
        for role, years in text.years_accepted.items():
            these, those = _APART[role]
            yield f"Most of {these} lie about {years} years or more from {those}."
        if text.years_accepted:
            grounds = _sentence(assumed.periods_alike_because)
            yield (
                "Habits change with time, which no validation here covers. The analyst has treated "
                f"the periods as alike on these grounds: {grounds}."
            )
        if assumed.imitated:
            yield (
                f"Imitation of {listed(assumed.imitated)} is alleged. An imitator hides their own "
                "habits, so a ratio against another candidate may be too strong."
            )
        if assumed.open_vocabulary:
            yield "Subject matter counted, so two people who write on one subject may look alike."
        # What is particular to the text comes last, so that a report can say the rest once.
        yield from _held_back(first, self._named)
        if text.words_repeated:
            yield (
                f"{text.words_repeated:,} words were not scored, since other texts have the same "
                "passages."
            )
        if text.words < SHORT_DISPUTED:
            yield f"The text has only {text.words} words."


def _held_back(first: RatioFigures, ratio: str) -> Iterator[str]:
    if first.rivalled:
        yield (
            f"For {first.candidate} the {ratio} has been lowered because the text also suits "
            "another of the candidates, who may be that someone else."
        )
    if first.with_surface is not None:
        yield (
            f"For {first.candidate} the {ratio} would be {verbal.times(first.with_surface)} "
            f"times {'towards' if first.with_surface > 0 else 'away from'} them "
            "if capitals, punctuation and odd spellings counted in full. A device or a forger "
            "can impose those, and the words alone fall short, so the weaker ratio is given."
        )


def _fit_statement(test: FitTest, lone: bool) -> str:
    if test.fit == "not testable":
        return (
            f"Whether the text fits any candidate could not be tested: {_UNTESTED[test.why_not]}."
        )
    rates = (
        f"Tried on {test.texts:,} known texts, the test wrongly reported a poor fit for about "
        f"{test.rejected:.0%}, and it errs more often on real disputed texts. "
    ) + (
        "How often it catches an outsider cannot be measured here, and it may miss most."
        if test.caught is None
        else f"It is estimated to catch {test.caught:.0%} of texts by an outsider."
    )
    if test.fit == "poor" and lone:
        return f"The text is a poor fit to the candidate. This does not exclude them. {rates}"
    if test.fit == "poor":
        return (
            f"The text is a poor fit to every candidate. This does not exclude any of them. {rates}"
        )
    return (
        "A test for a text that fits none of the candidates found no sign of one. This does not "
        f"confirm that the author is a candidate. {rates}"
    )
