"""One part of speech broken down by class, as the adjective and adverb examinations show it."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from analyst_portal.wording import plural
from attribution.engine.examination import Inquiry
from attribution.engine.examinations.common.display import MOST_CHARTED, between, span
from attribution.engine.examinations.common.owners import CROWD_NOTE, Crowd, Owner, owners
from attribution.engine.examinations.common.selection import Omitted, Place, select, shown
from attribution.engine.features.classes import counts_by_class
from attribution.engine.features.intervals import share, wilson
from attribution.engine.features.tally import per_thousand
from attribution.engine.finding import (
    Bars,
    Block,
    Cell,
    Column,
    Grid,
    Paragraph,
    Section,
    Series,
    Table,
)
from attribution.engine.material import TextSet
from attribution.engine.thresholds import FEWEST_FOR_SHARES

_PLAIN_NAMES = {
    "initial": "at the start",
    "preverbal": "before the verbs",
    "interverbal": "between verbs",
    "postverbal": "after the verbs",
    "final": "at the end",
}
_FEWEST_FOR_RATE = 50  # words

_INTERVALS = (
    "A 95% interval shows how far chance alone could move a figure. Subject and occasion move it "
    "further."
)


class Usage(Owner, frozen=True):
    words: int
    counts: list[int]  # by class

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def shares(self) -> NDArray[np.float64]:
        return 100 * share(self.counts, self.total)


class Breakdown(Struct, frozen=True):
    part: str  # of speech, as the concordance names it
    classes: Sequence[str]  # the last is "other"
    texts: list[Usage]
    candidates: list[Usage]
    reference: Crowd | None  # the shares of the reference writers who have enough, if several do
    shown: list[int]
    omitted: Omitted

    def by_text(self) -> dict[str, dict[str, dict[str, int]]]:
        return {
            text.name: {f"{self.part}s": dict(zip(self.classes, text.counts, strict=True))}
            for text in self.texts
        }

    def summary(self) -> str:
        """Say how often the disputed texts use this part of speech, and whether that tells."""

        def rates(usages: list[Usage]) -> str:
            return span([per_thousand(one.total, one.words) for one in usages], ",.0f")

        counts = np.sum([text.counts for text in self.texts], axis=0).tolist()
        examined = self.omitted.leaving(text.name for text in self.texts)
        rated = [text for text in self.texts if text.words >= _FEWEST_FOR_RATE]
        if not rated:
            return (
                f"The disputed writing has {plural(sum(counts), self.part)}, in too few words for "
                f"a rate to mean anything.{examined.rest}"
            )
        where = examined.some([text.name for text in rated])
        summary = f"There are {rates(rated)} {self.part}s in each thousand words of {where}"
        if self.candidates:
            whose = "each candidate" if self.candidates[1:] else self.candidates[0].name
            summary += f", and {rates(self.candidates)} in the known writing of {whose}"
            summary += f". {self._against_chance(rated)}"
        if short := len(self.texts) - len(rated):
            summary += f". A rate would mean nothing for {plural(short, 'shorter text')}"
        return f"{summary}.{examined.rest}"

    def _against_chance(self, texts: list[Usage]) -> str:
        """Two rates differ by more than chance where their 95% intervals do not meet."""
        (low, high), (their_low, their_high) = (
            wilson([one.total for one in side], [one.words for one in side])
            for side in (texts, self.candidates)
        )
        apart = (low[:, None] > their_high) | (high[:, None] < their_low)
        if not apart.any():
            return "Chance alone could explain any difference"
        which = "The" if apart.size == 1 else "At least one"
        return f"{which} difference is beyond chance, but the subject alone can cause that"

    def overview(self, kind: str) -> list[Block]:
        """Return everyone's rate and commonest class, which is a `kind`."""
        rows: list[list[Cell]] = [
            [
                one.label,
                one.words,
                one.linked(one.total, f"[{self.part}]"),
                *_estimated([one.total], one.words, 1000)[0],
                self._commonest(one.counts),
            ]
            for one in self.texts + self.candidates
        ]
        columns = [
            Column("Text or candidate"),
            Column("Words", ","),
            Column(f"{self.part.capitalize()}s", ","),
            Column("A thousand words", ".1f"),
            Column("95% interval"),
            Column(f"Commonest {kind} (not “other”)"),
        ]
        blocks: list[Block] = [Table(f"How often {self.part}s are used", columns, rows, _INTERVALS)]
        if sparse := [text.name for text in self.texts if text.total < FEWEST_FOR_SHARES]:
            where = self.omitted.leaving(text.name for text in self.texts).some(sparse)
            caution = (
                f"There are fewer than {FEWEST_FOR_SHARES} {self.part}s in {where}: too few for "
                "the shares to be compared."
            )
            blocks.append(Paragraph(caution, "caution"))
        return blocks + self.omitted.cautions()

    def tables(self) -> list[Block]:
        """Return everyone's counts, and the candidates' shares and rates."""
        rows: list[list[Cell]] = [
            [one.label, *map(one.linked, one.counts, self._patterns)]
            for one in self.texts + self.candidates
        ]
        columns = [Column("Text or candidate"), *(Column(name, ",") for name in self._names)]
        blocks: list[Block] = [Table(f"Numbers of {self.part}s", columns, rows)]
        if len(self.candidates) > MOST_CHARTED:
            blocks.append(
                Grid(
                    caption=f"Each candidate's {self.part}s (%)",
                    rows=[one.name for one in self.candidates],
                    columns=self._names,
                    values=[one.shares.tolist() for one in self.candidates],
                    note="Each row sums to 100. The darker the cell, the larger the share.",
                )
            )
        if self.candidates:
            blocks.append(self._estimates("The candidates' shares and rates", self.candidates))
        return blocks

    def sections(self, caption: str) -> Iterator[Section]:
        """Yield the chart of each disputed text that is shown, and the figures behind it."""
        others = self._others()
        for text in (self.texts[number] for number in self.shown):
            name, chart = text.name, self._chart(text, others, caption)
            place: Place = "detail" if 0 < text.total < FEWEST_FOR_SHARES else "main"
            yield Section(f"{self.part.capitalize()}s in {name}", [chart], name, place)
            if text.total:
                table = self._estimates(f"Shares and rates in {name}", [text])
                yield Section(f"The figures for {self.part}s in {name}", [table], name, "detail")

    def _chart(self, text: Usage, others: list[Series], caption: str) -> Block:
        if not text.total:
            return Paragraph(f"No {self.part} was found in this text.")
        note = f"Bars are shares of the {self.part}s used; whiskers are 95% intervals."
        if self.reference or sum(bool(one.total) for one in self.candidates) > MOST_CHARTED:
            note += CROWD_NOTE
        if text.total < FEWEST_FOR_SHARES:
            found = plural(text.total, self.part)
            note += f" This text has only {found}: its shares say very little."
        title = f"Share of {self.part}s (%)"
        series = [self._series(text), *others]
        return Bars(self._names, series, caption=caption, y_title=title, note=note)

    def _others(self) -> list[Series]:
        """Return the bars that stand beside each disputed text's."""
        present = [one for one in self.candidates if one.total]
        if len(present) > MOST_CHARTED:
            series = [Crowd.of([one.shares for one in present]).series("candidates")]
        else:
            series = list(map(self._series, present))
        return series + ([self.reference.series("reference writers")] if self.reference else [])

    def _estimates(self, caption: str, usages: list[Usage]) -> Table:
        rows: list[list[Cell]] = [
            [one.name, name, one.linked(count, pattern), *shares, *rates]
            for one in usages
            for name, pattern, count, shares, rates in zip(
                self._names,
                self._patterns,
                one.counts,
                _estimated(one.counts, one.total, 100),
                _estimated(one.counts, one.words, 1000),
                strict=True,
            )
        ]
        columns = [Column("Candidate"), Column("Class"), Column("Number", ",")]
        columns += [Column("Share (%)", ".1f"), Column("Share: 95% interval")]
        columns += [Column("A thousand words", ".1f"), Column("Rate: 95% interval")]
        skipped = 1 if usages[0].disputed else 0  # the caption names a text
        return Table(caption, columns[skipped:], [cells[skipped:] for cells in rows])

    def _series(self, one: Usage) -> Series:
        low, high = (100 * np.array(wilson(one.counts, one.total))).tolist()
        return one.series(one.shares.tolist(), low, high, self._patterns)

    def _commonest(self, counts: list[int]) -> str | None:
        if not (most := max(counts[:-1])):
            return None
        tied = (
            name for name, count in zip(self._names, counts[:-1], strict=False) if count == most
        )
        return f"{' and '.join(tied).capitalize()} ({most / sum(counts):.0%})"

    @property
    def _names(self) -> list[str]:
        return [plain_name(key).capitalize() for key in self.classes]

    @property
    def _patterns(self) -> list[str]:
        return [f"[{self.part}:{key}]" for key in self.classes]


def plain_name(key: str) -> str:
    return _PLAIN_NAMES.get(key, key.replace("_", " "))


def break_down(
    inquiry: Inquiry, part: str, classes: Sequence[str], codes: NDArray[np.int8]
) -> tuple[Breakdown, dict[Owner, TextSet]]:
    """Count by class, and return who was counted. `codes` has each token's class, or -1."""
    texts, candidates, omitted = select(inquiry)
    everyone = owners(texts, candidates)
    wholes = [one.whole for one in (*everyone.values(), *inquiry.case.reference)]
    counts, others = np.split(counts_by_class(codes, wholes, len(classes)), [len(everyone)])
    usages = [
        Usage(owner.name, owner.disputed, one.whole.words, row)
        for (owner, one), row in zip(everyone.items(), counts.tolist(), strict=True)
    ]
    shares = [100 * share(row, row.sum()) for row in others if row.sum() >= FEWEST_FOR_SHARES]
    reference = Crowd.of(shares) if len(shares) > 1 else None
    numbers = [number for number, _ in shown(inquiry, texts)]
    asked, known = usages[: len(texts)], usages[len(texts) :]
    return Breakdown(part, classes, asked, known, reference, numbers, omitted), everyone


def _estimated(counts: list[int], total: int, per: int) -> list[tuple[float, str]]:
    """Return each count as a share or a rate, with its interval."""
    rows = per * np.column_stack([share(counts, total), *wilson(counts, total)])
    return [(value, between(low, high)) for value, low, high in rows.tolist()]
