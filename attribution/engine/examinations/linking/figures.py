"""The figures of linking. A text is given by its place in `Figures.texts`."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from msgspec import Struct

from attribution.engine.evidence.reasons import Reason
from attribution.engine.examinations.likelihood_ratio.figures import ValidationFigures


class Unplaced(Struct, frozen=True, omit_defaults=True):
    why: Literal["short", "language", "copy"]
    detail: str = ""  # its language, or the text that it repeats


class TextFigures(Struct, frozen=True, omit_defaults=True):
    name: str
    words: int
    compared: int  # words, without its edges and whatever another text has too
    unplaced: Unplaced | None = None  # it is then in no group


class Feature(Struct, frozen=True):
    """Something that one group's texts have, and few of the others."""

    tokens: list[str]
    wording: str
    group: int
    uses: list[int]  # in each text
    example: tuple[int, int, str]  # the first text of the group that has it, the line and the words
    others: tuple[int, int]  # the other texts that have it, and how many others there are


class Drawing(Struct, frozen=True):
    texts: list[int]  # in the order of the tree's leaves
    merges: list[tuple[int, int, float]]
    cut: float | None  # the height below which the groups join, if some do and some do not


class Pair(NamedTuple):
    first: int
    second: int
    score: float  # higher is more alike; it depends on the other texts too
    log10_lr: float | None  # bounded, and rounded towards 1
    at_bound: bool
    withheld: Reason | None


class Figures(Struct, frozen=True, kw_only=True):
    texts: list[TextFigures]  # by name
    groups: list[list[int]]  # the largest first. A text that is like no other is a group of one
    by_ratios: bool  # whether the groups rest on the ratios, or are a lead
    # For each pair, in the order of `itertools.combinations`. Plain lists, as they can be long.
    scores: list[float]
    ratios: list[float | None]
    at_bound: list[bool]
    withheld: list[int | None]  # places among the reasons
    reasons: list[Reason]
    features: list[Feature]
    drawing: Drawing
    validations: list[ValidationFigures]
    scorers: dict[str, list[str]]
    writers: int  # of the reference corpus, behind the ratios
    population: str
    genres_alike_because: str
    open_vocabulary: bool

    def pair(self, first: int, second: int) -> Pair:
        low, high = sorted((first, second))
        at = low * (2 * len(self.texts) - low - 1) // 2 + high - low - 1
        why = None if (number := self.withheld[at]) is None else self.reasons[number]
        return Pair(first, second, self.scores[at], self.ratios[at], self.at_bound[at], why)

    def pairs(self, texts: list[int] | None = None) -> Iterator[Pair]:
        among = range(len(self.texts)) if texts is None else texts
        return (self.pair(*two) for two in combinations(among, 2))

    def partners(self, text: int) -> list[Pair]:
        """Return its pairs with the texts that are placed, the strongest first."""
        found = [self.pair(text, other) for other in self.placed if other != text]
        return sorted(found, key=lambda pair: (-(pair.log10_lr or 0), -pair.score))

    @property
    def placed(self) -> list[int]:
        return [text for group in self.groups for text in group]

    @property
    def joined(self) -> list[list[int]]:
        """The groups of two or more. They come first, and only they are numbered."""
        return [group for group in self.groups if len(group) > 1]

    @property
    def alone(self) -> list[int]:
        return [group[0] for group in self.groups if len(group) == 1]

    @property
    def has_ratios(self) -> bool:
        return any(ratio is not None for ratio in self.ratios)

    def names(self, texts: list[int]) -> list[str]:
        return [self.texts[text].name for text in texts]
