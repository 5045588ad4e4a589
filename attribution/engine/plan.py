"""Everything that the analyst decides before a run."""

from collections.abc import Collection
from typing import Any, Literal

import msgspec
from msgspec import Struct

Alternative = Literal["population", "rival", "candidates"]
Vocabulary = Literal["masked", "open"]
Value = bool | int | str

DEFAULT_EXAMINATIONS = (
    "suitability",
    "delta",
    "likelihood_ratio",
    "adjectives",
    "adverbs",
    "habits",
    "shared_wording",
    "features",
)


class KeptFeature(Struct, frozen=True):
    """Something that the analyst chose to count, after seeing the texts. No ratio reads it."""

    name: str
    pattern: str
    comment: str
    made: str  # ISO 8601, in UTC
    examples: tuple[str, ...] = ()  # each is the `place` of a concordance line
    revised: str = ""  # when its name, comment or examples last changed


class Plan(Struct, frozen=True, kw_only=True):
    examinations: tuple[str, ...] = DEFAULT_EXAMINATIONS
    # Release 0.1.0 stored None for the population if there was a corpus, else the candidates.
    alternative: Alternative | None = "population"
    rival: str | None = None
    population: str = ""  # the reference corpus, as described in the propositions
    vocabulary: Vocabulary = "masked"
    imitated: tuple[str, ...] = ()  # candidates whose style is alleged to have been imitated
    co_written: tuple[str, ...] = ()  # disputed texts alleged to have more than one writer
    # The analyst's grounds for comparing texts of different recorded genres, which are printed.
    genres_alike_because: str = ""
    settings: dict[str, dict[str, Value]] = {}  # by examination; what is absent has its default
    seed: int = 1787
    # Those below are later than release 0.1.0.
    further_alternatives: tuple[Alternative, ...] = ()
    # The analyst's grounds that nobody but a candidate could have written it, which are printed.
    closed_list_because: str = ""
    questions: tuple[str, ...] = ("which",)
    chatbot: tuple[str, ...] = ()  # disputed texts that one is alleged to have written or reworded
    kept: tuple[KeptFeature, ...] = ()  # the case's, as they stood when the run began
    periods_alike_because: str = ""  # as for genres
    holder: str | None = None  # the candidate whose phone or account may have been taken over
    thorough: bool = False  # a language model joins the scorers

    @property
    def to_run(self) -> tuple[str, ...]:
        """A feature that was kept is always counted, whatever else is chosen."""
        return tuple(dict.fromkeys([*self.examinations, *["features"] * bool(self.kept)]))

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        return tuple(dict.fromkeys([self.alternative or "population", *self.further_alternatives]))

    def alternatives_used(self, has_reference: bool) -> tuple[Alternative, ...]:
        """For an analysis that has been run, by whichever release."""
        return self.alternatives if self.alternative or has_reference else ("candidates",)

    def holder_among(self, candidates: Collection[str]) -> str | None:
        """Return the one who is named, or else the only one who is not the rival."""
        others = [name for name in candidates if name != self.rival]
        return self.holder or (others[0] if len(others) == 1 else None)

    def as_stored(self) -> dict[str, Any]:
        """Leave out later fields at their defaults, since issued reports print a hash of this."""
        fields, usual = (
            msgspec.to_builtins(plan, order="deterministic") for plan in (self, Plan())
        )
        later = list(fields)[list(fields).index("seed") + 1 :]
        return {
            name: value
            for name, value in fields.items()
            if name not in later or value != usual[name]
        }


def default_alternatives(closed_list_because: str) -> tuple[Alternative, ...]:
    """The author is assumed to be listed only on recorded grounds, and never that alone."""
    return ("candidates", "population") if closed_list_because.strip() else ("population",)
