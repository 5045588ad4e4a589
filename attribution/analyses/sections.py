"""A stored finding's sections, sorted for a page and read only when drawn."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from analyst_portal.wording import listed
from attribution.analyses import shading
from attribution.analyses.drawing import Canvas, Drawing, concordance_url, draw
from attribution.analyses.models import Analysis, Run, ShadedBatch
from attribution.analyses.store import Heading
from attribution.engine.finding import Block, Section
from attribution.rendering.naming import in_order

# A page draws this many sections at once. The rest wait to be opened.
MOST_OPEN = 8


@dataclass(frozen=True)
class ShownSection:
    run: Run
    examination: str
    number: int

    @property
    def heading(self) -> Heading:
        return self.run.stored.outlines[self.examination].headings[self.number]

    @property
    def section(self) -> Section:
        return self.heading.section

    @cached_property
    def url(self) -> str:
        arguments = [self.run.case.pk, self.run.pk, self.examination, self.number]
        return reverse("finding_section", args=arguments)

    @cached_property
    def batch(self) -> ShadedBatch | None:
        """Where a deferred section's blocks are, or will be, once it has been opened."""
        if isinstance(self.run, Analysis) and self.section.deferred and self.section.disputed:
            return shading.batch_of(self.run, self.section.disputed)
        return None

    @property
    def obstacle(self) -> str:
        return shading.obstacle(self.run) if isinstance(self.run, Analysis) else ""

    def _blocks(self) -> list[Block]:
        if self.batch and self.batch.file:
            return self.batch.blocks(self.section.disputed or "")
        return self.run.stored.blocks(self.heading)

    @property
    def _detailed(self) -> frozenset[str | None]:
        if self.section.disputed or self.section.place == "validation":
            return frozenset()
        headings = self.run.stored.outlines[self.examination].headings
        return frozenset(h.section.disputed for h in headings if h.section.place != "validation")

    @property
    def _source(self) -> str:
        if not isinstance(self.run, Analysis):
            return ""
        texts = [self.section.disputed] if self.section.disputed else in_order(self.run.disputed)
        method = self.run.stored.outlines[self.examination].finding.method
        return f"{method.title}, {str(self.run).lower()}. Disputed: {listed(texts, 3)}"

    def drawings(self, query: Any = None) -> list[Drawing[Any]]:
        key = f"{self.examination}-{self.number}"
        frozen = self.run if isinstance(self.run, Analysis) else None
        url = concordance_url(self.run.case, frozen)
        if self.section.disputed:
            url += urlencode({"text": self.section.disputed}) + "&"
        canvas = Canvas(
            self.run.palette, url, self._detailed, self._source, self.section.disputed or ""
        )
        return [
            draw(block, canvas, f"{key}-{number}", f"{self.url}{number}/?", query)
            for number, block in enumerate(self._blocks())
        ]


@dataclass(frozen=True)
class Picker:
    """The disputed text that a page is showing, among those that it could show."""

    names: list[str]
    wanted: str | None

    @cached_property
    def place(self) -> int:
        return self.names.index(self.wanted) if self.wanted in self.names else 0

    @property
    def name(self) -> str | None:
        return self.names[self.place] if self.names else None

    @property
    def previous(self) -> str | None:
        return self.names[self.place - 1] if self.place else None

    @property
    def next(self) -> str | None:
        return self.names[self.place + 1] if self.place + 1 < len(self.names) else None


@dataclass(frozen=True)
class Layout:
    """Sections about the whole case, those about one disputed text, and those folded away."""

    general: list[ShownSection]
    picker: Picker
    of_text: list[ShownSection]
    folded: list[ShownSection]


def sections_of(run: Run, examination: str, place: str | None = None) -> list[ShownSection]:
    return [
        ShownSection(run, examination, number)
        for number, heading in enumerate(run.stored.outlines[examination].headings)
        if place in (None, heading.section.place)
    ]


def lay_out_by_text(sections: list[ShownSection], wanted: str | None) -> Layout:
    """Open on the chosen text's main sections, and fold away all that would say them again."""
    layout = lay_out(sections, wanted)
    opened = [one for one in layout.of_text if one.section.place == "main"]
    folded = [one for one in layout.of_text if one not in opened]
    return Layout([], layout.picker, opened, [*folded, *layout.general, *layout.folded])


def lay_out(sections: list[ShownSection], wanted: str | None) -> Layout:
    named = {one.section.disputed for one in sections} - {None}
    picker = Picker(in_order(map(str, named)), wanted)
    whole_case = [one for one in sections if one.section.disputed is None]
    general = [one for one in whole_case if one.section.place in ("main", "validation")]
    of_text = [one for one in sections if named and one.section.disputed == picker.name]
    # A page whose every section is detail still opens on something.
    general = general[:MOST_OPEN] if general or of_text else whole_case[:1]
    return Layout(general, picker, of_text, [one for one in whole_case if one not in general])
