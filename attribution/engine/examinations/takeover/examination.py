"""Whether messages are unlike those of the phone's or account's holder. It needs nobody else's."""

import re

import numpy as np

from attribution.engine import thresholds
from attribution.engine.examination import Examination, Minimum
from attribution.engine.examinations.common.display import cited, out_of
from attribution.engine.examinations.common.selection import Place, place_among
from attribution.engine.examinations.features import wording
from attribution.engine.examinations.takeover import sentences
from attribution.engine.examinations.takeover.figures import Figures, Tested, Use, measure
from attribution.engine.examinations.takeover.runs import Basis
from attribution.engine.examinations.takeover.timeline import Entry, Timeline
from attribution.engine.features.tally import per_thousand
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Guide,
    Lines,
    Linked,
    Lookup,
    Method,
    Paragraph,
    Points,
    Result,
    Section,
    Series,
    Table,
)

TIMELINE = "the timeline"

_FEWEST_DAYS = thresholds.TAKEOVER_FEWEST_RUNS + thresholds.TAKEOVER_FIRST_RUNS


def describe(figures: Figures) -> Result:
    blocks: list[Block] = [overview(figures)] * (figures.texts > 1)
    blocks.append(Paragraph(sentences.meaning(figures)))
    lacks = dict.fromkeys(" ".join(basis.lack()) for basis in figures.untested[:5])
    blocks += [*(Paragraph(lack, "caution") for lack in lacks), *figures.omitted.cautions()]
    sections = [Section("Against the holder's own messages", blocks, on_authorship=True)]
    usual = place_among(len(figures.tested), figures.omitted)
    for tested in figures.tested:
        place = "main" if tested in figures.foremost else usual
        if (name := tested.basis.text) in figures.shown:
            parts: list[tuple[str, list[Block], Place]] = [
                ("what changes", _choices(tested), place),
                ("the test", _test(tested), place),
                (TIMELINE, _timeline(tested), place),
                ("small words and marks", _words(tested), "detail"),
            ]
            sections += [
                Section(f"{name}: {title}", own, name, where, on_authorship=True)
                for title, own, where in parts
                if own
            ]
    return Result(sentences.result(figures), sections)


def overview(figures: Figures) -> Table:
    rows: list[list[Cell]] = [
        [
            one.basis.text,
            sentences.verdict(one),
            out_of(one.as_far, one.basis.runs),
            f"1 in {one.basis.one_in}",
            sentences.place(line.change[0]) if (line := one.timeline) and line.change else None,
        ]
        for one in figures.tested
    ]
    rows += [[basis.text, "not tested", None, None, None] for basis in figures.untested]
    rows += [[name, "not tested", None, None, None] for name in figures.omitted.foreign]
    headings = ["Disputed text", "Result", "Own runs that differ as much", "False alarms"]
    headings += ["Change at"] * any(row[-1] for row in rows)
    note = (
        f"Runs of {figures.holder}'s own messages were each compared with other known ones. A text "
        "is unlike if hardly any of them differs as much as it does. A false alarm is such a "
        "result for a person's own messages."
    )
    caption = f"Each text against the messages of {figures.holder}"
    return Table(
        caption,
        [Column(heading) for heading in headings],
        [row[: len(headings)] for row in rows],
        note,
    )


def _test(tested: Tested) -> list[Block]:
    basis, runs = tested.basis, len(tested.own)
    later = [float(runs + 1 + number) for number in range(len(tested.pieces))]
    # A second label would be printed over the first.
    height = np.ptp([*tested.own, *tested.pieces])
    apart = len(later) > 1 and bool(abs(tested.difference - tested.bar) > height / 15)
    chart = Points(
        [
            Series(basis.holder, tested.own, x=[*range(1, runs + 1)]),
            Series(basis.text, tested.pieces, x=later, disputed=True),
        ],
        [Guide("y", tested.bar, "unlike above this line")]
        + [Guide("y", tested.difference, "mean of the disputed pieces")] * apart,
        caption="How much each run differs from "
        + ("the known messages before it" if basis.dated else "other known messages"),
        x_title=f"Runs of {basis.length:,} words" + ", in order" * basis.dated,
        y_title="Difference",
        note="The higher a run is, the more it differs in spellings, small words and punctuation. "
        "No two known runs are from the same day or thread."
        + f" The test takes the disputed pieces' mean, {tested.difference:.1f}."
        * (len(later) > 1),
    )
    return [
        Paragraph(f"{sentences.of_test(tested)} {sentences.of_errors(tested)}", "key"),
        *(Paragraph(caution, "caution") for caution in sentences.cautions(tested)),
        Paragraph(sentences.of_words(tested)),
        chart,
    ]


def _timeline(tested: Tested) -> list[Block]:
    blocks: list[Block] = [Paragraph(sentences.of_change(tested), "key")]
    if line := tested.timeline:
        blocks += [_running(tested, line)] * bool(line.seldom[-1])
        blocks.append(_listing(line))
    return blocks


def _running(tested: Tested, line: Timeline) -> Lines:
    holder, first = tested.basis.holder, line.numbers.index(1)
    x = [float(number - 1) for number in (*line.numbers, line.last + 1)]
    totals = list(map(float, line.seldom))
    return Lines(
        [
            Series(holder, totals[: first + 1], x[: first + 1]),
            Series(tested.basis.text, totals[first:], x[first:], disputed=True),
        ],
        [Guide("x", one.number - 0.5, "the style changes") for one in (line.change or ())[:1]],
        caption=f"Forms that {holder} seldom uses, as a running total",
        x_title="Message (the disputed ones begin at 1)",
        y_title="Running total",
        note=f"The line climbs at each spelling or mark that {holder} had chosen less than one "
        "time in ten before these messages. It is a count, not a weight of evidence.",
    )


def _listing(line: Timeline) -> Table:
    def status(entry: Entry) -> str:
        changes = bool(line.change and line.change[0] == entry)
        kind = f"disputed {entry.number:,}" if entry.number > 0 else "known"
        return kind + ": the style changes" * changes

    rows: list[list[Cell]] = [
        [
            status(one),
            sentences.when(one.date) or None,
            one.wording,
            " · ".join(map(sentences.label, one.seldom)),
        ]
        for one in line.listed
    ]
    columns = [Column(one) for one in ("Message", "Sent", "Wording", "Forms seldom used before")]
    caption = "The messages where the dispute begins" + ", and around the change" * bool(
        line.change
    )
    return Table(caption, columns, rows)


def _linked(basis: Basis, use: Use, known: str | int, disputed: str | int) -> list[Cell]:
    return [
        Linked(disputed, Lookup(use.pattern, disputed=basis.text)),
        Linked(known, Lookup(use.pattern, candidate=basis.holder)),
    ]


def _choices(tested: Tested) -> list[Block]:
    rows: list[list[Cell]] = []
    for lost, gained in tested.choices:
        known, disputed = map(out_of, (gained.known, gained.disputed), gained.occasions)
        counts = _linked(tested.basis, gained, known, disputed)
        rows.append([sentences.name(lost, gained), *counts, wording.lines(gained.lines)])
    columns = list(map(Column, ("What becomes commoner", "Disputed", "Known", "Lines")))
    note = (
        "Each count is out of the occasions to choose, in the whole of the writing. These are the "
        "largest changes, picked after the test. They are not independent of one another."
    )
    return [Table("Choices that change", columns, rows, note)] if rows else []


def _words(tested: Tested) -> list[Block]:
    rows: list[list[Cell]] = []
    for use in tested.words:
        known, disputed = per_thousand([use.known, use.disputed], tested.all_words).tolist()
        counts = _linked(tested.basis, use, use.known, use.disputed)
        rows.append([_spelt(use.pattern), *counts, disputed, known])
    columns = [Column("Word or mark"), Column("Disputed", ","), Column("Known", ",")]
    columns += [Column("Disputed rate", ".1f"), Column("Known rate", ".1f")]
    note = "A rate is for each thousand words."
    return [Table("Those whose rates change most", columns, rows, note)] if rows else []


def _spelt(pattern: str) -> str:
    return ", ".join(map(cited, re.sub(r"\\(.)", r"\1", pattern).split("|")))


EXAMINATION = Examination(
    method=Method(
        title="Takeover",
        question="Are the messages unlike the earlier ones of the phone's or account's holder?",
        description=(
            "Choices between ways of writing one thing, such as “you” or “u”, and the rates of "
            "small words and punctuation are counted. Capitals, subject matter, greetings and "
            "footers are not. The disputed messages' difference from the holder's earlier ones is "
            "set against that of the holder's own runs of the same length, each from other days "
            "or threads and each compared with what came before it. A second test searches the "
            "last disputed run for the place where new habits begin, and makes the same search in "
            "each of the holder's runs. Only if a test finds a difference is a change marked, at "
            "the message from which new habits best explain the counts."
        ),
        limits=(
            "This test uses no other writer's messages, so it cannot say who wrote the disputed "
            "ones, or how often it would miss someone else. The rate of false alarms holds only "
            "if the holder's circumstances, correspondents and keyboard vary no more than in the "
            "known messages. It seeks one change that lasts to the end, and assumes that the known "
            "messages are the holder's. The measure of difference is Whilst's own, and is not a "
            "published method."
        ),
        sources=(
            "Dunning, T. (1993). Accurate methods for the statistics of surprise and coincidence. "
            "Computational Linguistics 19(1), 61–74.",
        ),
    ),
    measure=measure,
    describe=describe,
    version=1,
    position=15,
    fewest_candidates=1,
    minimum=Minimum(
        disputed_words=thresholds.TAKEOVER_SHORTEST,
        known_words=thresholds.TAKEOVER_SHORTEST * _FEWEST_DAYS,
        provided=f"the holder has earlier messages from {_FEWEST_DAYS} or more days",
    ),
)
