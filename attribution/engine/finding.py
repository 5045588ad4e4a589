"""A finding as plain data, from which every form of output is made.

Analyses store it as JSON and reports print its hash. So a new field needs a default that is left
out of the JSON, and an old one keeps its meaning.
"""

from typing import Any, ClassVar, Literal

from msgspec import UNSET, Struct, UnsetType, field

from attribution.engine.conclusion import Conclusion


class Lookup(Struct, frozen=True, omit_defaults=True):
    """The concordance lines behind a count. With no scope, those of the whole case."""

    pattern: str
    candidate: str | None = None
    disputed: str | None = None
    reference: str | None = None  # a reference corpus by name, or "" for all of them


class Linked(Struct, frozen=True):
    """A table cell that leads to concordance lines."""

    value: str | int | float
    lookup: Lookup


Cell = str | int | float | Linked | None


class _Block(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Paragraph(_Block, frozen=True):
    text: str
    tone: Literal["plain", "key", "caution", "aside"] = "plain"


class Bullets(_Block, frozen=True):
    caption: str
    items: list[str]


class Column(Struct, frozen=True, omit_defaults=True):
    heading: str
    format: str = ""  # a Python format for its numbers, such as ".2f"; CSV keeps every digit
    tones: dict[str, Literal["good", "caution", "bad"]] = {}  # cell text -> how it is shown


class Table(_Block, frozen=True):
    caption: str
    columns: list[Column]
    rows: list[list[Cell]]
    note: str = ""


class Series(Struct, frozen=True, omit_defaults=True):
    """Values to draw. One that is named after a candidate takes that candidate's colour."""

    name: str
    values: list[float]
    x: list[float] = []  # for lines and points
    low: list[float] = []  # an interval round each value
    high: list[float] = []
    labels: list[str] = []  # what each point is
    lookups: list[Lookup] = []  # where a click on each bar leads
    disputed: bool = False  # drawn in the colour kept for disputed texts


class _Chart(_Block, frozen=True, kw_only=True):
    caption: str
    x_title: str = ""
    y_title: str = ""
    note: str = ""  # how to read it; also its alternative text


class Bars(_Chart, frozen=True):
    """Grouped bars. A lone series over candidates' names takes their colours."""

    categories: list[str]
    series: list[Series]
    horizontal: bool = False


class Guide(Struct, frozen=True):
    """A labelled straight line, such as a bound."""

    axis: Literal["x", "y"]
    at: float
    label: str = ""


class Lines(_Chart, frozen=True):
    series: list[Series]
    guides: list[Guide] = []
    steps: bool = False


class Points(_Chart, frozen=True):
    series: list[Series]
    guides: list[Guide] = []


class Grid(_Chart, frozen=True):
    """A shaded matrix, such as a confusion matrix. None leaves a cell empty."""

    rows: list[str]
    columns: list[str]
    values: list[list[float | None]]
    format: str = ".0f"
    ends: tuple[str, str] | None = None  # what -1 and +1 mean, for a two-colour scale


class Tree(_Chart, frozen=True):
    """A dendrogram. Each merge is (left, right, height), numbered as in SciPy's linkage."""

    leaves: list[str]
    groups: list[str]  # each leaf's candidate, or "" for a disputed text
    merges: list[tuple[int, int, float]]
    cut: float | None = None  # a height that is marked with a line


class Mark(Struct, frozen=True, array_like=True):
    """Characters `start:end`, shaded from -1 (against) to +1 (for)."""

    start: int
    end: int
    weight: float
    lookup: Lookup | None = None


class Shading(Struct, frozen=True):
    name: str  # such as the candidate that the marks are for and against
    marks: list[Mark]  # in order, and never overlapping


class Passage(_Block, frozen=True):
    """Original wording, with one or more alternative shadings."""

    caption: str
    text: str
    shadings: list[Shading] = []
    note: str = ""
    unscored: list[tuple[int, int]] = []  # characters that are shown, but counted for nothing


class Extract(Struct, frozen=True, omit_defaults=True):
    """Original wording, marked where the text beside it has the same."""

    IDENTICAL: ClassVar[float] = 0.5  # the weights of its marks
    NOTABLE: ClassVar[float] = 1.0

    text: str
    marks: list[Mark]  # in order, and never overlapping
    place: str = ""  # where a passage begins; empty if this continues the row above


class SideBySide(_Block, frozen=True):
    """The aligned passages of two texts."""

    caption: str
    headings: tuple[str, str]
    rows: list[tuple[Extract, Extract]]
    note: str = ""

    @property
    def has_notable(self) -> bool:
        marks = (mark for row in self.rows for extract in row for mark in extract.marks)
        return any(mark.weight == Extract.NOTABLE for mark in marks)


Chart = Bars | Lines | Points | Grid | Tree
Block = Paragraph | Bullets | Table | Chart | Passage | SideBySide


class Section(Struct, frozen=True, omit_defaults=True):
    title: str
    blocks: list[Block]
    disputed: str | None = None  # the disputed text that it is about, if only one
    # Detail goes to a report's appendix; uncalibrated scores go only to the technical one.
    place: Literal["main", "detail", "validation", "technical"] = "main"
    # A findings-only report leaves out whatever ranks candidates or weighs authorship.
    on_authorship: bool = field(default=False, name="attributes")
    # A large analysis put off its shading, which the portal makes when the text is opened.
    deferred: bool = False


class Result(Struct, frozen=True, omit_defaults=True):
    """What an examination found, in words, tables and charts that are made from its figures."""

    summary: str
    sections: list[Section] = []
    # Disputed text -> the figures that `analyse --json` adds to its entry.
    figures: dict[str, dict[str, Any]] = {}
    conclusions: list[Conclusion] = []  # given by the likelihood ratio alone


class Method(Struct, frozen=True, kw_only=True):
    """What an examination is, in the words that the page and the report print."""

    title: str
    question: str  # what it answers, in one sentence
    # Only the validated system is evaluative; a lead is never evidence.
    kind: Literal["evaluative", "descriptive", "lead"] = "descriptive"
    description: str
    limits: str
    sources: tuple[str, ...] = ()


class Finding(Struct, frozen=True, kw_only=True):
    examination: str
    method: Method
    settings: dict[str, str]  # label -> value, as run
    result: Result | None = None
    not_run_because: str | None = None  # set where there is no result
    # Release 0.1.0 stored neither of these.
    version: int | UnsetType = UNSET  # the examination's own
    figures: Any = UNSET  # its typed figures as plain data, which is what `verify` compares
