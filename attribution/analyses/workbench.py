"""What the workbench shows: two writers' texts side by side, and everyone's counts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from django.core.paginator import Page, Paginator

from analyst_portal.wording import plural
from attribution.analyses import searching
from attribution.analyses.indexes import Index, index_of
from attribution.analyses.models import Feature, palette_of
from attribution.analyses.sections import Picker
from attribution.engine.examinations.common.display import out_of
from attribution.engine.features.tally import per_thousand
from attribution.engine.finding import Lookup
from attribution.engine.line_numbers import NumberedLine, numbered_lines
from attribution.engine.material import Text, TextSet
from attribution.engine.search.concordance import Rate, Search, text_key
from attribution.engine.search.patterns import as_written
from attribution.rendering.naming import in_order
from attribution.rendering.palette import Palette
from corpora_app.models import Case

LINES_A_PAGE = 600
_MOST_QUOTED = 8  # lines from each side
_MOST_MARKED = 3000


class Row(NamedTuple):
    """A disputed text's count, a candidate's or the population's."""

    name: str
    lookup: Lookup
    colour: str
    uses: int
    words: int
    found_in: str
    current: bool

    @property
    def rate(self) -> float:
        return float(per_thousand(self.uses, self.words))


class Pane(NamedTuple):
    picker: Picker
    page: "Page[NumberedLine]"
    several: bool  # texts, so that each is headed by its name

    @property
    def texts(self) -> Iterator[tuple[Text, str, list[NumberedLine]]]:
        """Each text on the page, with its key and its lines."""
        for _, run in groupby(self.page, lambda line: id(line.text)):
            lines = list(run)
            yield lines[0].text, text_key(lines[0].text), lines


@dataclass(frozen=True)
class Workbench:
    case: Case
    query: Mapping[str, Any]

    @cached_property
    def _index(self) -> Index:
        return index_of(self.case, None)

    @cached_property
    def _sides(self) -> list[dict[str, TextSet]]:
        case = self._index.ask(lambda concordance: concordance.case)
        return [{one.name: one for one in side} for side in (case.disputed, case.candidates)]

    @cached_property
    def text(self) -> Picker:
        return Picker(in_order(self._sides[0]), self.query.get("text"))

    @cached_property
    def candidate(self) -> Picker:
        return Picker(in_order(self._sides[1]), self.query.get("candidate"))

    @cached_property
    def palette(self) -> Palette:
        return palette_of(self.case, self.candidate.names, self.text.names)

    @property
    def disputed_pane(self) -> Pane:
        return self._pane(self.text, self._sides[0], "text_page")

    @property
    def known_pane(self) -> Pane:
        return self._pane(self.candidate, self._sides[1], "known_page")

    def _pane(self, picker: Picker, sets: dict[str, TextSet], page: str) -> Pane:
        texts = sets[picker.name].texts if picker.name else []
        pages = Paginator(numbered_lines(texts), LINES_A_PAGE, orphans=LINES_A_PAGE // 4)
        return Pane(picker, pages.get_page(self.query.get(page)), len(texts) > 1)

    @cached_property
    def search(self) -> Search | None:
        """That of a kept feature, or else of the wording that was selected or typed."""
        kept = {str(one.number): one.pattern for one in self.case.features.kept()}
        if pattern := kept.get(self.query.get("feature", "")):
            return self._index.search(Lookup(pattern))
        language = self._index.ask(lambda concordance: concordance.case.language)
        if not (written := as_written(self.query.get("wording", ""), language)):
            return None
        whole = self._index.ask(lambda concordance: concordance.matcher.as_whole_words(written))
        return self._index.search(Lookup(whole))

    def _on_each_side(self, search: Search) -> Iterator[Search]:
        pattern = search.lookup.pattern
        if self.text.name:
            yield search.within(Lookup(pattern, disputed=self.text.name))
        if self.candidate.name:
            yield search.within(Lookup(pattern, candidate=self.candidate.name))

    def lines(self, search: Search) -> list[searching.ShownLine]:
        """The first few on each side, and those of whoever else has it most."""
        sides = list(self._on_each_side(search))
        others = (rate for rate in search.rates if all(rate.lookup != s.lookup for s in sides))
        if most := max(
            others, key=lambda r: (r.count and r.role == "known", r.per_thousand), default=None
        ):
            sides.append(search.within(most.lookup))
        return [
            line
            for side in sides
            for line in searching.shown_lines(side, range(side.total)[:_MOST_QUOTED], self.palette)
        ]

    def marks(self, search: Search) -> dict[str, list[tuple[int, int]]]:
        """The characters to mark in the panes, by the key of each text."""
        lines = (
            line for side in self._on_each_side(search) for line in side.lines(0, _MOST_MARKED)
        )
        marks: dict[str, list[tuple[int, int]]] = {}
        for _, run in groupby(lines, lambda line: id(line.text)):
            own = list(run)
            marks[text_key(own[0].text)] = [(line.start, line.end) for line in own]
        return marks

    def rows(self, search: Search) -> list[Row]:
        """The two that are open come first, then the population, then everyone else."""
        rates: dict[tuple[str, str], Rate] = {(rate.role, rate.name): rate for rate in search.rates}
        rows = [
            Row(
                name,
                rate.lookup,
                searching.colour(self.palette, role, name),
                rate.count,
                rate.words,
                f"{np.count_nonzero(rate.counts):,} of {plural(rate.documents, 'document')}",
                name == picker.name,
            )
            for role, picker in (("disputed", self.text), ("known", self.candidate))
            for name in picker.names
            for rate in [rates[role, name]]
        ]
        population = []
        if corpora := [rate for rate in search.rates if rate.role == "reference"]:
            uses, words = sum(one.count for one in corpora), sum(one.words for one in corpora)
            lookup, writers = Lookup(search.lookup.pattern, reference=""), search.reference_writers
            colour = searching.colour(self.palette, "reference", "")
            found_in = f"{out_of(*writers)} writers"
            population = [Row("Population", lookup, colour, uses, words, found_in, False)]
        others = sorted((r for r in rows if not r.current), key=lambda r: bool(r.lookup.disputed))
        return [*(row for row in rows if row.current), *population, *others]

    @cached_property
    def kept(self) -> list[tuple[Feature, list[Row]]]:
        features = self.case.features.kept().select_related("made_by")
        return [(one, self.rows(self._index.search(Lookup(one.pattern)))) for one in features]
