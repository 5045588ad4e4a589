"""What the examination of shared wording finds."""

from typing import Literal

from msgspec import Struct

from attribution.engine.material import Role
from attribution.engine.thresholds import (
    FEWEST_INDEPENDENT_PAIRS,
    LARGELY,
    SUBSTANTIAL_FEWEST,
    SUBSTANTIAL_IDENTICAL,
    SUBSTANTIAL_SHARE,
    SUBSTANTIAL_WORDS,
    USUAL_SHARE,
)

Span = tuple[int, int]  # characters start:end


class Side(Struct, frozen=True, omit_defaults=True):
    """A passage as it stands in one text. Only one that is shown side by side has its spans."""

    file: str
    wording: str
    words: tuple[int, int]  # its first and last in that file, counting from 1
    start: int  # its first character there
    identical: list[Span] = []  # in `wording`
    lines: Span | None = None  # its first and last, in a disputed text
    notable: list[Span] = []  # shared misspellings and rare words


class Aligned(Struct, frozen=True, omit_defaults=True):
    ours: Side
    theirs: Side
    breaks: list[tuple[int, int]] = []  # characters at which both begin the same sentence


class Other(Struct, frozen=True):
    name: str
    role: Role
    owner: str


class Oddity(Struct, frozen=True):
    word: str
    kind: Literal["spelling", "rare"]
    elsewhere: int  # how many texts of the case have it, besides the two


class Match(Struct, frozen=True, omit_defaults=True):
    """What a disputed text shares with one other. Counts are of its own words."""

    other: Other
    words: int
    identical: int
    longest: int  # run of identical words
    quoted: int  # inside quotation marks
    in_sources: int  # which a source has too
    passages: list[Aligned]
    run: Side | None = None  # the longest, or its opening, where a sentence may quote it
    oddities: list[Oddity] = []
    side_by_side: bool = False

    @property
    def by_way_of_a_source(self) -> bool:
        return mostly_from_a_source(self.other.role, self.words, self.in_sources)


def mostly_from_a_source(role: Role, words: int, in_sources: int) -> bool:
    return role != "source" and in_sources >= words / 2


class Stock(Struct, frozen=True):
    wording: str
    words: int
    texts: int  # the known and reference texts that have it; 0 for a prescribed formula
    disputed: list[str]


class Compared(Struct, frozen=True, omit_defaults=True):
    name: str
    words: int
    shared: int = 0  # with any other text
    others: int = 0  # that it shares them with
    matches: list[Match] = []  # the greatest of them, a likely source first
    stock_words: int = 0


class Baseline(Struct, frozen=True):
    """What pairs of the case's own texts share."""

    independent: bool  # by different writers; otherwise they are the disputed texts themselves
    texts: int
    words: int  # in the median text
    pairs: int
    runs: list[int]  # pairs by longest identical run: from under SEED_RUN up to PASSAGE or more
    shares: list[float]  # of one text in the other, for each pair that has a passage


class Figures(Struct, frozen=True):
    searched: dict[Role, int]  # disputed texts, sources, and known and reference texts
    texts: list[Compared]
    baseline: Baseline | None
    stock: list[Stock]
    shown: list[str]

    def as_much(self, share: float) -> int:
        """Count the baseline's pairs that share as much."""
        return sum(other >= share for other in self.baseline.shares) if self.baseline else 0

    def usual(self, text: Compared) -> bool:
        found = self.baseline
        if not found or not found.independent or found.pairs < FEWEST_INDEPENDENT_PAIRS:
            return False
        # One pair may be a copy itself, and nothing makes half a text usual.
        share = text.shared / text.words
        return share < LARGELY and self.as_much(share) > max(1, USUAL_SHARE * found.pairs)

    @property
    def substantial(self) -> list[Compared]:
        """The texts of which much is shared, by the greatest share first."""
        found = [text for text in self.texts if is_much(text) and not self.usual(text)]
        return sorted(found, key=lambda text: -text.shared / text.words)


def is_much(text: Compared) -> bool:
    if text.shared > LARGELY * text.words:
        return True
    least = min(SUBSTANTIAL_WORDS, max(SUBSTANTIAL_FEWEST, SUBSTANTIAL_SHARE * text.words))
    identical = sum(match.identical for match in text.matches)
    return text.shared >= least and identical >= SUBSTANTIAL_IDENTICAL
