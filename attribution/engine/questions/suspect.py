"""Did this person write it?"""

from collections import Counter

from analyst_portal.wording import listed, plural, quoted
from attribution.engine.evidence import verbal
from attribution.engine.examinations import own_variation
from attribution.engine.examinations.habits import figures as habits
from attribution.engine.examinations.rare_phrases import examination as phrases
from attribution.engine.finding import Cell, Column, Table
from attribution.engine.plan import DEFAULT_EXAMINATIONS
from attribution.engine.question import Analysed, Answer, Need, Question, ReportedRatio
from attribution.engine.questions import which
from attribution.engine.questions.common import ratios_of, side, someone_else, support

_MOST_QUOTED = 3
_NEAR_THE_EDGE = 0.2  # of a writer's own pieces are as unusual as the text, or fewer
_BUT = "but that has not been weighed against other people's"
_UNWEIGHED = (
    "Likeness is not identity: many people may write in this way, and one person's writing "
    "varies. None of this has been weighed as evidence for or against anyone."
)


def suspects(analysed: Analysed) -> list[str]:
    rival = analysed.plan.rival if analysed.plan.alternative == "rival" else None
    return [name for name in analysed.candidates if name != rival] or analysed.candidates


def answer(analysed: Analysed) -> Answer:
    name, *others = suspects(analysed)
    if others:
        each = which.answer(analysed)
        return Answer(each.sentence, ["Each candidate is taken in turn as the suspect."])
    comparisons = [Comparison(analysed, text, name) for text in analysed.disputed]
    weighed = any(one.side is not None for one in comparisons)
    limitation = "" if weighed else _UNWEIGHED
    if len(comparisons) == 1:
        (one,) = comparisons
        asked = f"Did {name} write {one.text}?"
        return Answer(one.sentence(), one.reasons(), limitation, question=asked)
    asked = f"Did {name} write any of the {len(comparisons):,} disputed texts?"
    table = None if weighed else _table(comparisons)
    return Answer(_counted(comparisons, name), [], limitation, table, asked)


class Comparison:
    """What each examination found of one disputed text and one suspect."""

    def __init__(self, analysed: Analysed, text: str, name: str) -> None:
        self.text, self.name, self.other = text, name, someone_else(analysed.plan)
        own = (ratio for ratio in ratios_of(analysed, text) if ratio.candidate == name)
        self.ratio = next(own, ReportedRatio(name, None, None))
        self.side = side(self.ratio)

        variation = analysed.figures("own_variation", own_variation.Figures)
        self.position = variation.find(text, name) if variation else None
        self.range = variation.ranges[self.position.range] if variation and self.position else None
        self.as_far = variation.as_far(self.position) if variation and self.position else 0

        self.habits = analysed.figures("habits", habits.Figures)
        self.tested = self.habits.tested(text, name) if self.habits else []
        self.followed = [one for one in self.tested if one.verdict == "followed"]
        self.broken = [one for one in self.tested if one.verdict == "broken"]

        shared = analysed.figures("rare_phrases", phrases.Figures)
        self.in_common = shared.in_common(text, name) if shared else None

    @property
    def where(self) -> str:
        return "" if not self.position else "within" if self.as_far else "outside"

    def sentence(self) -> str:
        name, text = self.name, self.text
        if self.side is None:
            unknown = f"The findings cannot say whether {name} wrote {text}"
            if not self.where:
                return f"{unknown}: no likelihood ratio is given."
            where = f"{self.where} the range of {name}'s own writing"
            return f"{unknown}: its style is {where}, {_BUT}."
        if self.side == 0:
            either = f"{name} or {self.other}"
            return f"The findings do not help to decide whether {either} wrote {text}."
        first, second = (name, self.other) if self.side > 0 else (self.other, name)
        return (
            f"The findings give {support(self.ratio)} to the view that {first}, rather than "
            f"{second}, wrote {text}."
        )

    def reasons(self) -> list[str]:
        return list(filter(None, [self._of_habits(), self._of_phrases(), self._of_variation()]))

    @property
    def in_brief(self) -> str:
        if not self.side:
            return "not weighed" if self.side is None else "no support for either view"
        return f"{support(self.ratio)} for {self.name if self.side > 0 else self.other}"

    def _of_habits(self) -> str:
        if not (self.habits and self.tested):
            return ""
        mixed = len(self.tested) - len(self.followed) - len(self.broken)
        split = f", goes both ways on {mixed}" * bool(mixed)
        said = (
            f"Of the {plural(len(self.tested), 'habit')} of {self.name} that could show in the "
            f"text, it breaks {self.named(self.broken)}{split} and follows "
        )
        if not self.habits.told_apart:
            unknown = " Many of these may be what most people do."
            return f"{said}{self.named(self.followed)}." + unknown * bool(self.followed)
        if not self.followed:
            return f"{said}none."
        unusual = [one for one in self.followed if one.distinctive]
        return (
            f"{said}{len(self.followed)}. Of those that it follows, {self.named(unusual)} "
            f"{'are' if unusual[1:] else 'is'} unusual among the other writers."
        )

    def named(self, tested: list[habits.Tested]) -> str:
        """Return their number, with the first few."""
        if not (self.habits and tested):
            return "none"
        labels = "; ".join(
            quoted(self.habits.label(one.form)) + _kept_in_part(one)
            for one in tested[:_MOST_QUOTED]
        )
        return f"{len(tested)} ({'such as ' * (len(tested) > _MOST_QUOTED)}{labels})"

    def _of_phrases(self) -> str:
        """Any two writers share some, so a count is no reason unless it is beyond chance."""
        if not (self.in_common and self.in_common.well_above_chance):
            return ""
        number, chance, longest, _ = self.in_common
        said = (
            f"The text has {plural(number, 'phrase')} that {self.name} uses and no other writer "
            "here does"
        )
        if longest:
            said += ", such as " * (number > _MOST_QUOTED) or ": "
            said += listed(quoted(one.wording) for one in longest[:_MOST_QUOTED])
        return f"{said}. About {chance:.1f} would be expected by chance."

    def _of_variation(self) -> str:
        if not self.range:
            return ""
        name, pieces = self.name, len(self.range.shares)
        where = f"The text's style is {self.where} the range of {name}'s own writing"
        if self.as_far:
            typical = pieces - self.as_far
            edge = ", but near its edge" * (self.as_far <= _NEAR_THE_EDGE * pieces)
            said = (
                f"{where}{edge}. Of {pieces} pieces of that writing, {typical or 'none'} "
                f"{'is' if typical < 2 else 'are'} more typical of {name} than the text is."
            )
            both = " Other people's texts can be within that range too, which the ratio allows for."
            return said + both * (self.side == -1)
        both = (
            " This points the other way from the ratio, but both can be true: a text can be "
            f"unusual for {name}, and still more like {name}'s writing than {self.other}'s."
        )
        return (
            f"{where}. All {pieces} pieces of that writing are more typical of {name} than the "
            f"text is. That happens to about 1 in {pieces + 1} of a writer's own texts, and to "
            "more if the kind or subject is new."
        ) + both * (self.side == 1)


def _kept_in_part(habit: habits.Tested) -> str:
    """A reader who finds both forms in the text must see why the habit counts as it does."""
    uses, occasions = habit.here
    only = "only " * (habit.verdict == "broken")
    return f", used on {only}{uses} of {occasions} occasions" * (0 < uses < occasions)


def _counted(comparisons: list[Comparison], name: str) -> str:
    sides, other = Counter(one.side for one in comparisons), comparisons[0].other
    texts = f"the {len(comparisons):,} disputed texts"
    if sides[None] == len(comparisons):
        places = Counter(one.where for one in comparisons if one.where)
        unknown = f"The findings cannot say whether {name} wrote any of {texts}"
        if not places:
            return f"{unknown}: no likelihood ratio is given."
        found = listed(f"{where} it for {n:,}" for where, n in sorted(places.items(), reverse=True))
        found = found.replace(" it ", f" the range of {name}'s own writing ", 1)
        return f"{unknown}: the style is {found}, {_BUT}."
    clauses = [
        f"{_strengths([one for one in comparisons if one.side == towards])} support for {who} as "
        f"the writer of {sides[towards]:,}"
        for towards, who in ((1, name), (-1, other))
        if sides[towards]
    ]
    found = listed(clauses + [f"no support either way for {sides[0]:,}"] * bool(sides[0]))
    rest = f"; {sides[None]:,} could not be weighed" * bool(sides[None])
    return f"Of {texts}, the findings give {found}{rest}."


def _strengths(comparisons: list[Comparison]) -> str:
    """Return such as "weak to moderate"."""
    sizes = sorted(abs(one.ratio.log10_lr or 0) for one in comparisons)
    return " to ".join(dict.fromkeys(str(verbal.strength(size)) for size in (sizes[0], sizes[-1])))


def _table(comparisons: list[Comparison]) -> Table:
    rows: list[list[Cell]] = [
        [
            one.text,
            one.where or None,
            *(len(habits) if one.tested else None for habits in (one.followed, one.broken)),
            one.in_common[0] if one.in_common else None,
        ]
        for one in comparisons
    ]
    headings = ("Own range", "Habits followed", "Habits broken", "Phrases in common")
    columns = [Column(heading) for heading in ("Disputed text", *headings)]
    return Table(f"Each text beside the writing of {comparisons[0].name}", columns, rows)


QUESTION = Question(
    position=2,
    words="Did this person write it?",
    when="There is one suspect, and you have writing that is known to be theirs.",
    needs=(
        Need("disputed", 1, "Add the letter, e-mail or messages whose author is in question."),
        Need(
            "known",
            1,
            "Name the suspect, and add ten or more texts of the same kind that are known to be "
            "theirs.",
        ),
        Need(
            "reference",
            0,
            "Only other writers' texts can show how unusual the suspect's habits are. Without "
            "them the texts are compared, but the evidence cannot be weighed.",
        ),
    ),
    examinations=(*DEFAULT_EXAMINATIONS, "own_variation", "rare_phrases"),
    leading=("likelihood_ratio",),
    answer=answer,
    alternatives=("population", "rival"),
)
