"""What a question that a case asks is given, and what it must supply."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec import Struct

from analyst_portal.wording import natural
from attribution.engine.conclusion import Conclusion
from attribution.engine.finding import Finding, Table
from attribution.engine.material import Text
from attribution.engine.plan import Alternative, Plan

Figures = TypeVar("Figures")
RATIO = "likelihood_ratio"


class Need(NamedTuple):
    """Material that a question calls for."""

    role: str
    fewest: int  # disputed texts, or writers; 0 where it only strengthens the answer
    ask: str  # what to add, and why


class Answer(Struct, frozen=True, omit_defaults=True):
    sentence: str  # answers the question by itself
    reasons: list[str] = []  # a few sentences, the weightiest first
    limitation: str = ""  # the one that a reader most needs to know
    table: Table | None = None  # for a report's first page, where a sentence cannot hold it all
    question: str = ""  # with this case's names in it, where that is clearer than its usual words


class Findings(Protocol):
    """An analysis's findings, of which only the part that is asked for need be read."""

    @property
    def bare(self) -> Mapping[str, Finding]:
        """By examination. They say whether it ran, and may lack all else."""

    def typed_figures(self, examination: str) -> object: ...
    def entries(self, examination: str) -> dict[str, dict[str, Any]]: ...
    def conclusions(self, examination: str) -> list[Conclusion]: ...


@dataclass(frozen=True)
class _InMemory:
    bare: Mapping[str, Finding]

    def typed_figures(self, examination: str) -> object:
        return self.bare[examination].figures

    def entries(self, examination: str) -> dict[str, dict[str, Any]]:
        return result.figures if (result := self.bare[examination].result) else {}

    def conclusions(self, examination: str) -> list[Conclusion]:
        return result.conclusions if (result := self.bare[examination].result) else []


class ReportedRatio(Struct, frozen=True):
    """A ratio against the plan's first alternative, as `analyse --json` gives it."""

    candidate: str
    log10_lr: float | None
    withheld_because: str | None


@dataclass(frozen=True)
class Analysed:
    """A finished analysis."""

    plan: Plan
    disputed: list[str]
    candidates: list[str]
    findings: Findings
    left_out: Collection[str] = ()  # examinations that a report passes over
    _figures: dict[str, Any] = field(default_factory=dict, init=False)
    # Examinations whose figures were asked for, and are in another release's shape.
    outdated: set[str] = field(default_factory=set, init=False)

    @classmethod
    def of(
        cls,
        texts: Sequence[Text],
        plan: Plan,
        findings: Sequence[Finding],
        left_out: Collection[str] = (),
    ) -> "Analysed":
        disputed, candidates = (
            sorted({text.owner for text in texts if text.role == role}, key=natural)
            for role in ("disputed", "known")
        )
        return cls(
            plan, disputed, candidates, _InMemory({f.examination: f for f in findings}), left_out
        )

    def ran(self, examination: str) -> bool:
        finding = self.findings.bare.get(examination)
        return bool(finding and finding.result) and examination not in self.left_out

    def why_not(self, examination: str) -> str:
        """Say why an examination has no figures."""
        if (finding := self.findings.bare.get(examination)) and examination not in self.left_out:
            return finding.not_run_because or ""
        return "The examination that would answer it was left out."

    def figures(self, examination: str, kind: type[Figures]) -> Figures | None:
        """Return None where it was not run, or its release kept no figures of this shape."""
        if examination not in self._figures:
            plain = self.ran(examination) and self.findings.typed_figures(examination)
            try:
                self._figures[examination] = plain and msgspec.convert(plain, kind, str_keys=True)
            except msgspec.ValidationError:
                self._figures[examination] = None
                self.outdated.add(examination)
        found: Figures | None = self._figures[examination] or None
        return found

    @cached_property
    def ratios(self) -> dict[str, list[ReportedRatio]]:
        """Each disputed text's ratios, best first. Far quicker to read than the conclusions."""
        entries = self.findings.entries(RATIO) if self.ran(RATIO) else {}
        return {
            text: msgspec.convert(
                entries.get(text, {}).get("likelihood_ratios", []), list[ReportedRatio]
            )
            for text in self.disputed
        }

    @cached_property
    def conclusions(self) -> dict[str, Conclusion]:
        found = self.findings.conclusions(RATIO) if self.ran(RATIO) else []
        return {conclusion.disputed: conclusion for conclusion in found}


@dataclass(frozen=True, kw_only=True)
class Question:
    position: int
    words: str  # as an instructing party would ask it
    when: str  # the kind of case that asks it
    needs: tuple[Need, ...]
    examinations: tuple[str, ...]  # of its default plan
    answer: Callable[[Analysed], Answer]  # called only where its needs are met
    # The disputed texts that a reader must see, however many there are; the weightiest first.
    foremost: Callable[[Analysed], list[str]] | None = None
    # Those whose main sections lead a report's body. If none is named, the first of them does.
    leading: tuple[str, ...] = ()
    # What a candidate's authorship can be weighed against, the default first.
    alternatives: tuple[Alternative, ...] = ()
    on_authorship: bool = True  # so a findings-only report leaves the answer out
    # Examinations that run whatever is asked, and what they add to another question's answer.
    everywhere: tuple[str, ...] = ()
    warnings: Callable[[Analysed], list[str]] | None = None
