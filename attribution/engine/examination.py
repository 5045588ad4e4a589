"""What an examination is given, and what it must supply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from analyst_portal.refusal import Refusal
from attribution.engine.finding import Method, Result
from attribution.engine.material import TextSet
from attribution.engine.plan import Plan, Value, Vocabulary
from attribution.engine.preparation.case import PreparedCase

Figures = TypeVar("Figures")


class CannotExamine(Exception):
    """The texts are too few or too short. The message says why, and what to collect."""


@dataclass(frozen=True)
class Setting:
    """Something that the plan can choose. The type of the default is the type of the value."""

    name: str
    label: str
    default: Value
    help: str = ""
    choices: Callable[[], Mapping[str, str]] | None = None  # value -> label
    limits: tuple[int, int] | None = None
    # For free text, an entry a line: raises Refusal on an entry that cannot be understood.
    check: Callable[[str], object] | None = None

    def validate(self, value: Value) -> Value:
        if type(value) is not type(self.default):
            raise Refusal(f"{self.label} cannot be {value!r}; its default is {self.default!r}.")
        if self.choices and value != self.default and value not in self.choices():
            raise Refusal(f"{self.label} must be one of: {', '.join(self.choices())}.")
        if self.limits and not self.limits[0] <= int(value) <= self.limits[1]:
            raise Refusal(f"{self.label} must be from {self.limits[0]:,} to {self.limits[1]:,}.")
        if self.check:
            self.check(str(value))
        return value

    def describe(self, value: Value) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return self.choices()[str(value)] if self.choices else str(value) or "none"


@dataclass(frozen=True)
class Inquiry:
    """All that an examination is given."""

    case: PreparedCase
    plan: Plan
    settings: Mapping[str, Value]  # its own, with the defaults filled in
    # The disputed texts that get sections of their own: none when only figures are wanted.
    shown: list[TextSet]
    progress: Callable[[float], None]  # the share done; raises if the analysis was cancelled

    def number(self, name: str) -> int:
        return int(self.settings[name])

    def text(self, name: str) -> str:
        return str(self.settings[name])


@dataclass(frozen=True, kw_only=True)
class Minimum:
    """What an examination needs, by which the plan says beforehand whether it can run."""

    disputed: int = 1
    disputed_words: int = 0  # in one of them at least
    known_words: int = 0  # by each of its fewest candidates
    writers: int = 0  # candidates and reference writers together
    provided: str = ""  # a condition that counts cannot show, to follow "if"


@dataclass(frozen=True)
class ModelUse:
    """How an examination uses the language model in thorough mode."""

    views: Mapping[Vocabulary, str]  # what the model reads, under each vocabulary
    possible: Callable[[PreparedCase], bool]  # whether the case has the material for it


@dataclass(frozen=True, kw_only=True)
class Examination(Generic[Figures]):
    method: Method
    # Figures are a Struct of numbers, names, codes and quotations, and never of Whilst's wording.
    measure: Callable[[Inquiry], Figures]
    # It sees the figures alone, so no number can be printed that `verify` does not compare.
    describe: Callable[[Figures], Result]
    version: int  # raised with any change that can move a figure
    position: int  # its place in a plan and a report
    settings: tuple[Setting, ...] = ()
    fewest_candidates: int = 0
    english_only: bool = False
    minimum: Minimum = Minimum()
    model_use: ModelUse | None = None
