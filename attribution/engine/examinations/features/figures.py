"""The figures of Grant's table. A feature is known by its place in `Figures.features`."""

from itertools import zip_longest

from msgspec import Struct

from attribution.engine.examinations.common.selection import Omitted
from attribution.engine.examinations.features.proposals import Kind
from attribution.engine.plan import KeptFeature


class Example(Struct, frozen=True, array_like=True):
    """A quotation. Its three parts join as they are, with no space added or taken away."""

    owner: str
    text: str
    line: int | None  # in a disputed text
    before: str
    match: str
    after: str


class Count(Struct, frozen=True, array_like=True):
    uses: int
    out_of: int  # words, or occasions
    having: int  # a candidate's units, or a population's writers
    among: int


class Feature(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    wording: str
    pattern: str
    by_words: bool  # or else it is counted out of the occasions for it
    known: dict[str, Count]
    population: Count | None
    holders: list[str]  # the candidates who do it consistently, where others rarely do
    lackers: list[str]  # those who rarely do it, where others commonly do
    examples: list[Example]  # from outside the disputed texts
    kept: KeptFeature | None = None
    examples_lost: int = 0  # that the analyst chose, and that are no longer in the texts


class Found(Struct, frozen=True, array_like=True):
    """A feature in a disputed text."""

    uses: int
    out_of: int
    lines: list[int]
    examples: list[Example]


class Standing(Struct, frozen=True, array_like=True):
    """The features in which a text is like a candidate, and unlike. The clearest come first."""

    supporting: list[int]
    contrary: list[int]
    # The text has these only in a greeting, a sign-off or a footer, so they count for neither.
    at_edges: list[int] = []

    @property
    def net(self) -> int:
        return len(self.supporting) - len(self.contrary)


def in_turn(standings: list[Standing]) -> list[int]:
    """Return the clearest of each side first, so that a cut never leaves one side out."""
    sides = [side for one in standings for side in (one.supporting, one.contrary, one.at_edges)]
    return [*dict.fromkeys(n for turn in zip_longest(*sides) for n in turn if n is not None)]


class Messages(Struct, frozen=True):
    """A disputed text that is several, with neighbours sharing a column where there are many."""

    count: int
    lines: list[tuple[int, int]]  # the first and last of each column
    uses: list[tuple[int, list[int]]]  # a feature, and its uses in each column


class Examined(Struct, frozen=True, omit_defaults=True):
    name: str
    words: int
    standings: dict[str, Standing]
    compared: list[str]  # the few candidates who are set beside it
    found: dict[int, Found]  # empty where only figures were wanted
    messages: Messages | None


class Candidate(Struct, frozen=True):
    name: str
    units: int
    tested: bool  # whether there were documents enough to rule out chance


class Figures(Struct, frozen=True):
    tried: int
    features: list[Feature]
    candidates: list[Candidate]
    reference_writers: int
    texts: list[Examined]
    omitted: Omitted

    @property
    def kept(self) -> list[int]:
        return [number for number, feature in enumerate(self.features) if feature.kept]

    def text(self, name: str) -> Examined | None:
        return next((text for text in self.texts if text.name == name), None)
