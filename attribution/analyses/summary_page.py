"""What the summary page of every question is given."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from typing import Any, NamedTuple

from attribution.analyses import sections, summaries
from attribution.analyses.models import Analysis
from attribution.analyses.sections import Picker, ShownSection
from attribution.engine import asking
from attribution.engine.line_numbers import in_reading_order, numbered_lines
from attribution.engine.material import Text
from attribution.engine.question import Analysed, Answer, Question

MOST_SHOWN = 20_000  # characters of a disputed text


class Shown(NamedTuple):
    """A letter or message, in stretches. Each has the kind of mark that it bears, or ""."""

    text: Text
    stretches: list[tuple[str, str]]
    line_numbers: dict[int, int]  # by the character at which each line starts

    @property
    def numbered(self) -> Iterator[tuple[int | None, str, str]]:
        """Yield the stretches cut where lines start, each after the number of any that it opens."""
        at = 0
        for words, kind in self.stretches:
            cuts = [n for n in range(1, len(words)) if at + n in self.line_numbers]
            for start, stop in pairwise([0, *cuts, len(words)]):
                yield self.line_numbers.get(at + start), words[start:stop], kind
            at += len(words)


@dataclass(frozen=True)
class SummaryPage:
    analysis: Analysis
    query: Mapping[str, Any]

    @property
    def analysed(self) -> Analysed:
        return self.analysis.analysed

    @cached_property
    def questions(self) -> dict[str, Question]:
        return asking.asked(self.analysis.plan.questions)

    @property
    def name(self) -> str:
        wanted = self.query.get("question", "")
        return str(wanted) if wanted in self.questions else next(iter(self.questions))

    @property
    def question(self) -> Question:
        return self.questions[self.name]

    @cached_property
    def answer(self) -> Answer:
        return asking.answer(self.question, self.analysed)

    @property
    def warnings(self) -> list[str]:
        return asking.warnings([self.name], self.analysed)

    @property
    def template(self) -> str:
        if asking.lacking(self.question, self.analysed):
            return "analyses/parts/chosen_text.html"
        return f"analyses/questions/{self.name}.html"

    def context(self) -> dict[str, Any]:
        if asking.lacking(self.question, self.analysed):
            return {}
        return dict(import_module(f"{summaries.__name__}.{self.name}").context(self))

    @cached_property
    def picker(self) -> Picker:
        foremost = self.question.foremost(self.analysed) if self.question.foremost else []
        return Picker(self.analysed.disputed, self.query.get("text") or next(iter(foremost), None))

    @cached_property
    def texts(self) -> list[Text]:
        """Those that make up the chosen disputed text, by date."""
        chosen = ("disputed", self.picker.name)
        own = (text for text in self.analysis.texts() if (text.role, text.owner) == chosen)
        return in_reading_order(own)

    @property
    def cut_short(self) -> bool:
        return sum(len(text.body) for text in self.texts) > MOST_SHOWN

    def marked(self, kinds: Mapping[str, str] | None = None) -> list[Shown]:
        """Return the chosen text, with these wordings marked, each with its class of style."""
        kinds = {_plain(wording): kind for wording, kind in (kinds or {}).items()}
        longest_first = sorted(kinds, key=len, reverse=True)
        either = "|".join(r"\s+".join(map(re.escape, one.split())) for one in longest_first)
        edge = r"(?!(?<=\w)\w)"  # anywhere but inside a word, so that punctuation is marked too
        pattern = re.compile(f"{edge}({either or '(?!)'}){edge}", re.IGNORECASE)
        shown, room, first = [], MOST_SHOWN, 0
        for text in self.texts:
            if room > 0:
                parts = pattern.split(text.body[:room])
                stretches = [(p, kinds.get(_plain(p), "")) for p in parts if p]
                numbers = {line.start: first + line.number for line in numbered_lines([text])}
                shown.append(Shown(text, stretches, numbers))
                first += len(numbers)
            room -= len(text.body)
        return shown

    def sections(self, examination: str) -> list[ShownSection]:
        """Return all of an examination's sections; none if it was not run."""
        ran = examination in self.analysis.stored.outlines
        return sections.sections_of(self.analysis, examination) if ran else []

    @property
    def features(self) -> ShownSection | None:
        """Grant's table for the chosen text."""
        return next(iter(self.of_text("features")), None)

    def of_text(self, examination: str) -> list[ShownSection]:
        every = self.sections(examination)
        return [one for one in every if one.section.disputed == self.picker.name]


def _plain(wording: str) -> str:
    return " ".join(wording.lower().split())
