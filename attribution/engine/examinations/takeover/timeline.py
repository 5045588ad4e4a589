"""The holder's last messages and then the disputed ones, and where among them the style changes."""

from itertools import pairwise

import numpy as np
from msgspec import Struct

from attribution.engine.examinations.common import messages
from attribution.engine.examinations.common.messages import Message
from attribution.engine.examinations.takeover.forms import Forms
from attribution.engine.examinations.takeover.runs import Comparison
from attribution.engine.features.tally import Counts
from attribution.engine.material import TextSet
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.pieces import spread
from attribution.engine.search.concordance import line_number
from attribution.engine.thresholds import TAKEOVER_LIKELY_PLACES

_KNOWN_MESSAGES = 30  # that the timeline begins with
_MOST_PLACES = 1000
_LISTED_EACH_SIDE = 8
_LONGEST_WORDING = 240  # characters
_SELDOM = 10  # a form is seldom used if it has under one in so many of at least so many occasions


class Entry(Struct, frozen=True):
    """A message. The disputed ones are numbered from 1, so the last known one is 0."""

    number: int
    line: int | None  # on which a disputed one begins
    date: str
    wording: str
    seldom: list[str]  # the patterns of the forms in it that the holder seldom uses


class Timeline(Struct, frozen=True):
    numbers: list[int]
    seldom: list[int]  # the running total before each of those messages, and then after the last
    last: int
    # The first message in the new style, and the earliest and latest that it may well be.
    change: tuple[Entry, Entry, Entry] | None
    listed: list[Entry]


def timeline(
    case: PreparedCase, forms: Forms, compared: Comparison, text: TextSet, *, changed: bool
) -> tuple[Timeline | None, int]:
    """Also return the first token of the new style, if that is among the disputed ones, or 0."""
    alone = [Message.whole(text.texts[0], text.whole)] * (len(text.texts) == 1)
    disputed = messages.in_order(text) or alone
    if len(disputed) < len(text.texts):  # their order is unknown
        return None, 0
    known = _last_known(compared)
    every, scored = [*known, *disputed], np.append(compared.history, compared.disputed.positions)
    places = [*range(len(known)), *spread(range(len(known), len(every)), _MOST_PLACES)]
    edges = np.searchsorted(scored, [every[place].start for place in places]).tolist()
    earlier, *counted = forms.count([scored[a:b] for a, b in pairwise([0, *edges, len(scored)])])
    parts, seldom = np.array(counted), _seldom(forms, earlier)

    def entry(place: int) -> Entry:
        one = every[place]
        [used] = forms.count([scored[slice(*np.searchsorted(scored, [one.start, one.stop]))]])
        wording = text.whole.tokens.wording(one.start, one.stop, _LONGEST_WORDING)
        found = [forms.patterns[form] for form in seldom if used[form]]
        line = line_number(case, one.start)
        return Entry(place - len(known) + 1, line, one.text.date, wording, found)

    marked = []
    if changed:
        # Undated known messages are in no order, so no place among them means anything.
        first = 0 if compared.basis.dated else len(known)
        support = forms.change_before(earlier + parts[:first].sum(axis=0), parts[first:])
        likely = np.flatnonzero(support >= support.max() - TAKEOVER_LIKELY_PLACES)
        # The mark contradicts the filing only if no disputed message is a likely place.
        allowed = likely[first + likely >= len(known)].tolist() or likely.tolist()
        best = max(allowed, key=support.__getitem__)
        marked = [places[first + n] for n in (best, likely[0], likely[-1])]
    near = {
        place
        for centre in (len(known), *marked[:1])
        for place in range(centre - _LISTED_EACH_SIDE, centre + _LISTED_EACH_SIDE)
        if 0 <= place < len(every)
    }
    found = Timeline(
        [place - len(known) + 1 for place in places],
        np.cumsum([0, *parts[:, seldom].sum(axis=1)]).tolist(),
        len(disputed),
        (entry(marked[0]), entry(marked[1]), entry(marked[2])) if marked else None,
        [entry(place) for place in sorted(near)],
    )
    return found, every[marked[0]].start if marked and marked[0] > len(known) else 0


def _last_known(compared: Comparison) -> list[Message]:
    """At least half are kept back, to say what the holder usually does."""
    known = [
        message
        for text, sample in compared.known
        if len(sample.positions)
        for message in ([] if text.date else messages.lines(text, sample))
        or [Message.whole(text, sample)]
    ]
    return known[-min(_KNOWN_MESSAGES, len(known) // 2) :]


def _seldom(forms: Forms, earlier: Counts) -> list[int]:
    occasions = forms.occasions(earlier)
    rare = (occasions >= _SELDOM) & (_SELDOM * earlier < occasions)
    found: list[int] = np.flatnonzero(rare[: forms.listed]).tolist()
    return found
