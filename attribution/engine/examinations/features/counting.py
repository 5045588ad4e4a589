"""A pattern's uses by everyone, counted as the concordance counts them, and quotations of them."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from attribution.engine.examinations.features.figures import Example
from attribution.engine.examinations.habits.choices import matches
from attribution.engine.features.tally import Counts, Tally
from attribution.engine.material import TextSet
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.search.concordance import line_at
from attribution.engine.search.matching import Matcher, Matches
from corpora_app.annotation import Gap, Tokens

_CONTEXT = 40  # characters on each side of a quoted match


class Counter:
    def __init__(self, case: PreparedCase, plan: Plan) -> None:
        self.case, self.matcher, self.tally = case, Matcher(case.tokens, plan), Tally(case)
        self.first_disputed = case.tokens.bounds[sum(t.role != "disputed" for t in case.texts)]
        self.writers = [*case.disputed, *case.candidates, *case.reference]
        self.place = {one: number for number, one in enumerate(self.writers)}
        self.first_units = [self.tally.rows(one).start for one in self.writers]

    def uses(self, pattern: str, occasions: Counts) -> "Uses":
        """`occasions` has an entry for each unit."""
        return Uses(self, matches(self.case, self.matcher, pattern), occasions)


class Uses:
    def __init__(self, counter: Counter, found: Matches, occasions: Counts) -> None:
        self._counter = counter
        self.starts, self._stops = found
        self._units = counter.tally.unit_of[self.starts]
        counts = np.bincount(self._units, minlength=len(occasions))
        by_unit = np.column_stack([counts, occasions, counts > 0, occasions > 0])
        # For each of `counter.writers`: uses, occasions, units with a use, units with an occasion.
        self.totals: Counts = np.add.reduceat(by_unit, counter.first_units)

    def of(self, writer: TextSet) -> list[int]:
        totals: list[int] = self.totals[self._counter.place[writer]].tolist()
        return totals

    def only_at_edges(self) -> NDArray[np.bool_]:
        """For each writer, whether they have it, but only in greetings, sign-offs and footers."""
        counter = self._counter
        units = self._units[counter.case.edges[self.starts]]
        writers = np.searchsorted(counter.first_units, units, "right") - 1
        edged = np.bincount(writers, minlength=len(counter.writers))
        return np.asarray((edged > 0) & (edged == self.totals[:, 0]))

    @cached_property
    def undisputed(self) -> Matches:
        end = np.searchsorted(self.starts, self._counter.first_disputed)
        return self.starts[:end], self._stops[:end]

    @cached_property
    def vocabulary(self) -> frozenset[int]:
        """The forms at the start, middle and end of its undisputed uses."""
        starts, stops = self.undisputed
        at = np.concatenate([starts, (starts + stops) // 2, stops - 1])
        return frozenset(np.unique(self._counter.case.tokens.lower_ids[at]).tolist())

    def by(self, writer: TextSet) -> NDArray[np.intp]:
        """Return which of the uses are this writer's."""
        rows = self._counter.tally.rows(writer)
        order, units = self._by_unit
        start, stop = units.searchsorted([rows.start, rows.stop])
        return np.sort(order[start:stop])

    @cached_property
    def _by_unit(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        order = np.argsort(self._units, kind="stable")
        return order, self._units[order].astype(np.intp)

    def spread(self, writer: TextSet, most: int) -> list[int]:
        """Return the first use in each of the writer's first few units that have one."""
        own = self.by(writer)
        chosen: list[int] = own[np.unique(self._units[own], return_index=True)[1][:most]].tolist()
        return chosen

    def example(self, use: int) -> Example:
        """The quotation stops where the writer ended a line, or two messages would run as one."""
        case, start, stop = self._counter.case, int(self.starts[use]), int(self._stops[use])
        line, tokens = line_at(case, start, stop, _CONTEXT), case.tokens
        first = max(_openings(tokens, max(start - _CONTEXT + 1, 0), start + 1), default=None)
        if first is not None and line.start - tokens.starts[first] <= _CONTEXT:
            line = replace(line, before=line.text.body[tokens.starts[first] : line.start])
        last = next((n - 1 for n in _openings(tokens, stop, stop + _CONTEXT)), None)
        if last is not None and tokens.ends[last] - line.end <= _CONTEXT:
            line = replace(line, after=line.text.body[line.end : tokens.ends[last]])
        return Example(line.text.owner, line.text.name, line.number, *line.quotation)


def _openings(tokens: Tokens, start: int, stop: int) -> list[int]:
    """Return where lines begin among these tokens. The end of the case counts as one."""
    found: list[int] = (start + np.flatnonzero(tokens.gaps[start:stop] == Gap.LINE)).tolist()
    return found + [len(tokens.gaps)] * (stop > len(tokens.gaps))
