"""The analyst's own searches, and pairs of patterns compared between parts of the case."""

from collections import Counter

import numpy as np
from msgspec import Struct

from analyst_portal.refusal import Refusal
from analyst_portal.wording import listed, plural, quoted
from attribution.engine.examination import CannotExamine, Examination, Inquiry, Setting
from attribution.engine.examinations.common.citations import COULTHARD
from attribution.engine.examinations.common.display import out_of
from attribution.engine.examinations.common.selection import stepping
from attribution.engine.features.intervals import share, wilson
from attribution.engine.features.tally import per_thousand
from attribution.engine.finding import (
    Bars,
    Block,
    Cell,
    Column,
    Linked,
    Lookup,
    Method,
    Result,
    Section,
    Series,
    Table,
)
from attribution.engine.material import Role
from attribution.engine.search.concordance import Concordance, Search, check, scoped
from attribution.engine.search.patterns import entries

MOST_SEARCHES = 30
_MOST_BARS = 16
_MOST_LINES = 40
_LONGEST_HEADING = 20  # characters of a pattern
_ROLES = {"disputed": "Disputed", "known": "Candidate", "reference": "Reference"}
_DOCUMENTS = "A thread or a day of messages counts as one document."


class Part(Struct, frozen=True):
    """A disputed text, a candidate or a reference corpus. Each list has an entry a pattern."""

    name: str
    role: Role
    words: int
    units: int
    counts: list[int]
    units_with_more: list[int]  # than of the other pattern; of a lone pattern, with any
    spread: tuple[float, float, float] | None  # a lone pattern's lowest, median and highest rate
    usual: list[tuple[float, float]]  # the middle 80% of the units' rates, if the part is drawn

    @property
    def rates(self) -> list[float]:
        return [float(per_thousand(count, self.words)) for count in self.counts]

    def linked(self, patterns: list[str]) -> list[Linked]:
        lookups = (scoped(pattern, self.role, self.name) for pattern in patterns)
        return list(map(Linked, self.counts, lookups))


class Counted(Struct, frozen=True):
    """One pattern, or two that are compared, in every part of the case."""

    patterns: list[str]
    parts: list[Part]


class Context(Struct, frozen=True):
    pattern: str
    total: int
    lines: list[list[str]]  # the text's name, and the words before, in and after the match


class Figures(Struct, frozen=True):
    totals: dict[str, list[int]]  # by pattern, and then by role
    searches: list[Counted]  # those that found something
    contexts: dict[str, list[Context]]  # in each text that is shown


def measure(inquiry: Inquiry) -> Figures:
    entered = _searches(inquiry.text("patterns"))
    if not entered:
        raise CannotExamine("No pattern was given. Add a word or a phrase to the plan's settings.")
    concordance = Concordance(inquiry.case, inquiry.plan)
    found = {p: concordance.search(Lookup(p)) for patterns in entered for p in patterns}
    totals = {
        pattern: [sum(rate.count for rate in search.rates if rate.role == role) for role in _ROLES]
        for pattern, search in found.items()
    }
    searches = [
        count([found[pattern] for pattern in patterns])
        for patterns in stepping(inquiry, entered)
        if any(found[pattern].total for pattern in patterns)
    ]
    occurring = {rate.lookup for search in found.values() for rate in search.rates if rate.count}
    contexts = {}
    for text in inquiry.shown:
        lookups = [one for p in found if (one := Lookup(p, disputed=text.name)) in occurring]
        contexts[text.name] = [_context(found[one.pattern].within(one)) for one in lookups]
    return Figures(totals, searches, contexts)


def count(searches: list[Search]) -> Counted:
    """Count one pattern, or two side by side."""
    drawn, parts = _drawn(searches), []
    for number, rates in enumerate(zip(*(search.rates for search in searches), strict=True)):
        first, lone = rates[0], len(rates) == 1
        others = [np.zeros_like(first.counts)] if lone else [rates[1].counts, first.counts]
        parts.append(
            Part(
                first.name,
                first.role,
                first.words,
                first.documents,
                [rate.count for rate in rates],
                [int(np.sum(r.counts > other)) for r, other in zip(rates, others, strict=True)],
                first.spread if lone and first.documents > 1 else None,
                [rate.usual for rate in rates if number in drawn],
            )
        )
    return Counted([search.lookup.pattern for search in searches], parts)


def _drawn(searches: list[Search]) -> list[int]:
    """Choose bars from each role in turn, so that many disputed texts cannot crowd out a corpus."""
    parts = searches[0].rates
    height = np.sum([[rate.per_thousand for rate in search.rates] for search in searches], axis=0)
    taken = dict.fromkeys(_ROLES, 0)
    turns = []
    for number in np.argsort(-height, kind="stable").tolist():
        turns.append((taken[parts[number].role], number))
        taken[parts[number].role] += 1
    return sorted(number for _, number in sorted(turns)[:_MOST_BARS])


def _searches(typed: str) -> list[list[str]]:
    searches = entries(typed, MOST_SEARCHES)
    for patterns in searches:
        if len(patterns) > 2:
            raise Refusal(f"Compare two patterns at a time: {quoted(' / '.join(patterns))}.")
        for pattern in patterns:
            check(pattern)
    return searches


def _context(search: Search) -> Context:
    lines = [[line.text.name, *line.quotation] for line in search.lines(0, _MOST_LINES)]
    return Context(search.lookup.pattern, search.total, lines)


def describe(figures: Figures) -> Result:
    columns = [Column("Pattern")]
    columns += [Column(heading, ",") for heading in ("Disputed", "Known", "Reference", "All")]
    rows: list[list[Cell]] = [
        [pattern, *counts, Linked(sum(counts), Lookup(pattern))]
        for pattern, counts in figures.totals.items()
    ]
    sections = [Section("The patterns searched for", [Table("Occurrences", columns, rows)])]
    for counted in figures.searches:
        title = "Counts of " + " and ".join(map(quoted, counted.patterns))
        bulky = len(counted.parts) > _MOST_BARS
        sections.append(Section(title, rate_blocks(counted), place="detail" if bulky else "main"))
    for name, contexts in figures.contexts.items():
        if contexts:
            sections.append(Section(name, [_lines(one) for one in contexts], name, "detail"))
    times = (f"{quoted(p)} {plural(counts[0], 'time')}" for p, counts in figures.totals.items())
    summary = (
        f"Of the patterns that were searched for, the disputed writing has {listed(times, 4)}."
    )
    return Result(summary, sections)


def rate_blocks(counted: Counted) -> list[Block]:
    """Return the rates in every part of the case, as a chart and a table."""
    table = _alone(counted) if len(counted.patterns) == 1 else _compared(counted)
    occurs = any(any(part.counts) for part in counted.parts)
    return [_chart(counted), table] if occurs else [table]


def _alone(counted: Counted) -> Table:
    columns = [Column("Texts"), Column("Role"), Column("Count", ","), Column("Words", ",")]
    columns += [Column("Per 1,000 words", ".2f"), Column("Documents with it")]
    columns += [Column(heading, ".2f") for heading in ("Lowest", "Median", "Highest")]
    rows: list[list[Cell]] = [
        [
            part.name,
            _ROLES[part.role],
            *part.linked(counted.patterns),
            part.words,
            *part.rates,
            out_of(part.units_with_more[0], part.units),
            *(part.spread or (None, None, None)),
        ]
        for part in counted.parts
    ]
    note = f"Lowest, median and highest are single documents' rates. {_DOCUMENTS}"
    return Table(f"How often {quoted(counted.patterns[0])} occurs", columns, rows, note)


def _compared(counted: Counted) -> Table:
    one, other = map(quoted, counted.patterns)
    columns = [Column("Texts"), Column("Role"), Column("Words", ",")]
    short = max(len(one), len(other)) <= _LONGEST_HEADING and one != other
    names = (one, other) if short else ("First", "Second")
    columns += [Column(name, ",") for name in names]
    columns += [Column(f"{name} per 1,000", ".2f") for name in names]
    columns += [Column(f"Share of {names[0]}")]
    columns += [Column(f"Documents with more {name}") for name in names]
    rows: list[list[Cell]] = []
    for part in counted.parts:
        first, total = part.counts[0], sum(part.counts)
        low, high = wilson(first, total)
        rows.append([part.name, _ROLES[part.role], part.words, *part.linked(counted.patterns)])
        rows[-1] += [
            *part.rates,
            f"{share(first, total):.0%} ({low:.0%} to {high:.0%})" if total else None,
            *(out_of(units, part.units) for units in part.units_with_more),
        ]
    note = (
        "The share is of the two patterns together. Its 95% interval, in brackets, is too narrow "
        f"where a few documents supply most of the count. {_DOCUMENTS}"
    )
    if not short:
        note = f"The first pattern is {one} and the second {other}. {note}"
    return Table(f"{one} against {other}", columns, rows, note)


def _chart(counted: Counted) -> Bars:
    drawn = [part for part in counted.parts if part.usual]
    series = [
        Series(
            quoted(pattern),
            [part.rates[n] for part in drawn],
            low=[min(part.usual[n][0], part.rates[n]) for part in drawn],
            high=[max(part.usual[n][1], part.rates[n]) for part in drawn],
            lookups=[scoped(pattern, part.role, part.name) for part in drawn],
        )
        for n, pattern in enumerate(counted.patterns)
    ]
    note = "Each bar is an overall rate. Its line spans the middle 80% of the documents' rates."
    if len(drawn) < (rows := len(counted.parts)):
        note += f" Of {rows:,} rows, those with the highest rates in each role are drawn."
    uses = Counter(part.name for part in counted.parts)
    names = [one.name if uses[one.name] == 1 else f"{one.name} ({one.role})" for one in drawn]
    caption = "Rates of " + " and ".join(one.name for one in series)
    title = "Occurrences a thousand words"
    return Bars(names, series, True, caption=caption, x_title=title, note=note)


def _lines(context: Context) -> Block:
    columns = [Column("Text"), Column("Wording, with the match in brackets")]
    # In cells of their own, the parts would not show whether a space lies between them.
    rows: list[list[Cell]] = [[name, f"{a}[{match}]{b}"] for name, a, match, b in context.lines]
    note = f"The first {len(rows)} of {context.total:,} lines." if context.total > len(rows) else ""
    return Table(f"{quoted(context.pattern)} in context", columns, rows, note)


EXAMINATION = Examination(
    method=Method(
        title="Concordance",
        question="How often do chosen words and phrases occur in the disputed texts and elsewhere?",
        description=(
            "Each pattern is counted in the disputed texts, in each candidate's known texts and "
            "in each reference corpus, and given as a rate a thousand words with the spread "
            "between documents. Two patterns can be set against each other, as “I then” and "
            "“then I” were in police and in general writing in the case of Derek Bentley."
        ),
        limits=(
            "The analyst chose the patterns, perhaps after reading the disputed text, and among "
            "many patterns some will stand out by chance. A rate describes these texts only. "
            "Parts of speech are assigned by a program and are sometimes wrong."
        ),
        sources=(
            COULTHARD,
            "Fox, G. (1993). A comparison of ‘policespeak’ and ‘normalspeak’: A preliminary "
            "study. In Sinclair, Hoey and Fox (eds), Techniques of description, 183–195.",
        ),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=200,
    settings=(
        Setting(
            "patterns",
            "Patterns",
            "I then / then I",
            "One search a line. To compare two patterns, put / between them, with a space on "
            "each side.",
            check=_searches,
        ),
    ),
)
