"""Each message's habits in order, so that a change of hands on a phone can be seen."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from attribution.engine.examinations.common.display import MOST_CHARTED
from attribution.engine.examinations.common.messages import (
    FEWEST_MESSAGES,
    Message,
    dated,
    in_order,
)
from attribution.engine.examinations.common.selection import Place
from attribution.engine.examinations.habits.choices import Habits
from attribution.engine.features.tally import Counts
from attribution.engine.finding import Block, Cell, Column, Grid, Lines, Section, Series, Table
from attribution.engine.material import TextSet

_MOST_COLUMNS = 40
_MOST_ROWS = 16
_MOST_LISTED = 200
_OPENING = 80  # characters


class Timeline(Struct, frozen=True):
    disputed: str | None  # None for several
    messages: int
    step: int  # messages in a column
    # A form, and in each column from -1 (always another form) to +1; None where it did not arise.
    leanings: list[tuple[int, list[float | None]]]
    candidates: int
    running: dict[str, list[float]]  # habits shared less habits broken, for those who are drawn
    dated: bool
    listed: list[tuple[str, str, list[int]]]  # date, wording, and the forms that depart


def within(habits: Habits, disputed: TextSet) -> Timeline | None:
    """Return the timeline of a group of texts, or of one text that has a message on each line."""
    return _measure(habits, in_order(disputed), disputed.name)


def across(habits: Habits) -> Timeline | None:
    """Return the timeline of dated messages that are each in dispute by themselves."""
    alone = [(one.texts[0], one.samples[0]) for one in habits.case.disputed if len(one.texts) == 1]
    return _measure(habits, dated(alone), None)


def _measure(habits: Habits, messages: list[Message], name: str | None) -> Timeline | None:
    if len(messages) < FEWEST_MESSAGES:
        return None
    starts, stops = np.array([(message.start, message.stop) for message in messages]).T
    counts = habits.count_between(starts, stops)
    varying = habits.in_choice(np.sign(counts.sum(axis=0))) > 1
    if not varying.any():
        return None
    choices = np.unique(habits.choice_of[varying])
    earlier = [_earlier_form(counts, np.flatnonzero(habits.choice_of == one)) for one in choices]
    varying[earlier] = False
    step, tokens = -(-len(counts) // _MOST_COLUMNS), habits.case.tokens
    return Timeline(
        name,
        len(messages),
        step,
        _leanings(habits, np.add.reduceat(counts, np.arange(0, len(counts), step)), earlier),
        len(habits.case.candidates),
        _running(habits, counts),
        messages[0].text is not messages[-1].text,
        [
            (m.text.date, tokens.wording(m.start, m.stop, _OPENING), np.flatnonzero(row).tolist())
            for m, row in zip(messages[:_MOST_LISTED], counts * varying, strict=False)
        ],
    )


def _earlier_form(counts: Counts, forms: Counts) -> int:
    """Return the form most used in the first half of the messages where its choice arises."""
    used = counts[:, forms] > 0
    arising = used[used.any(axis=1)]
    return int(forms[arising[: max(len(arising) // 2, 1)].sum(axis=0).argmax()])


def _leanings(
    habits: Habits, counts: Counts, forms: list[int]
) -> list[tuple[int, list[float | None]]]:
    """`counts` has shape (columns, forms)."""
    occasions = habits.in_choice(counts)
    lead = 2 * counts - occasions
    # The choices that arise most and are most evenly divided have most to show.
    division = np.minimum(np.sum(lead > 0, 0), np.sum(lead < 0, 0))
    return [
        (f, [float(x / n) if n else None for x, n in zip(lead[:, f], occasions[:, f], strict=True)])
        for f in sorted(sorted(forms, key=lambda form: -division[form])[:_MOST_ROWS])
    ]


def _running(habits: Habits, counts: Counts) -> dict[str, list[float]]:
    shared, contrary = habits.agreement(2 * counts > habits.in_choice(counts))
    if not (shared.any() or contrary.any()):
        return {}
    totals = np.vstack([np.zeros(shared.shape[1]), np.cumsum(shared - contrary, axis=0)])
    # The longest climb, so that a candidate who fits only the later messages is drawn.
    climb = (totals - np.minimum.accumulate(totals)).max(axis=0)
    drawn = np.argsort(-climb, kind="stable")[:MOST_CHARTED].tolist()
    return {habits.case.candidates[one].name: totals[:, one].tolist() for one in drawn}


def describe(timeline: Timeline | None, labels: list[str], place: Place) -> Iterator[Section]:
    if timeline:
        name, title = timeline.disputed, timeline.disputed or "the dated disputed texts"
        yield Section(f"Timeline of {title}", [_grid(timeline, labels)], name, place)
        if timeline.running:
            heading = f"Candidates' habits through {title}"
            yield Section(heading, [_chart(timeline)], name, place, on_authorship=True)
        yield Section(f"The messages of {title}", [_listing(timeline, labels)], name, "detail")


def _grid(timeline: Timeline, labels: list[str]) -> Block:
    last, step = timeline.messages, timeline.step
    spans = ((start, min(start + step, last)) for start in range(0, last, step))
    return Grid(
        [labels[form] for form, _ in timeline.leanings],
        [f"{a + 1}–{b}" if b > a + 1 else str(b) for a, b in spans],
        [row for _, row in timeline.leanings],
        format="+.0f",
        ends=("another form", "the form named"),
        caption="The choices that vary, message by message",
        x_title="Message",
        note="Each row is named after the form that the earlier messages mostly take. Several rows "
        "changing colour at one place show a change of habits; one writer also varies, so a "
        "change need not be a change of hands. A pale cell has both forms, and an empty one has "
        "neither.",
    )


def _chart(timeline: Timeline) -> Block:
    x = [float(number) for number in range(timeline.messages + 1)]
    note = (
        "A line rises where a message follows that candidate's distinctive habits, and falls "
        "where it breaks their habits. It is a count, not a weight of evidence."
    )
    if len(timeline.running) < timeline.candidates:
        note += f" The {len(timeline.running)} candidates whose lines climb furthest are drawn."
    return Lines(
        [Series(name, totals, x) for name, totals in sorted(timeline.running.items())],
        caption="Habits shared less habits broken, as a running total",
        x_title="Message",
        y_title="Running total",
        note=note,
    )


def _listing(timeline: Timeline, labels: list[str]) -> Block:
    timed, messages = timeline.dated, timeline.messages
    rows: list[list[Cell]] = [
        [number, *[date.replace("T", " ")] * timed, wording, " · ".join(labels[f] for f in forms)]
        for number, (date, wording, forms) in enumerate(timeline.listed, 1)
    ]
    departing = "Forms that depart from the earlier messages"
    columns = [Column(one) for one in ("Message", *["Date"] * timed, "Wording", departing)]
    note = f"The first {len(rows)} of {messages:,}." if len(rows) < messages else ""
    return Table("The messages in order", columns, rows, note)
