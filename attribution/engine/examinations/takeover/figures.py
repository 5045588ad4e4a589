"""How much disputed messages differ from the holder's, set against the holder's own later runs."""

import math
import re
from collections.abc import Callable
from itertools import pairwise

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from attribution.engine.examination import CannotExamine, Inquiry
from attribution.engine.examinations.common.change import Change
from attribution.engine.examinations.common.rounding import ascending, rounded
from attribution.engine.examinations.common.selection import Omitted, select, stepping
from attribution.engine.examinations.takeover.forms import Forms
from attribution.engine.examinations.takeover.runs import Basis, Comparison, comparison, holder_of
from attribution.engine.examinations.takeover.timeline import Timeline, timeline
from attribution.engine.features.tally import Counts
from attribution.engine.material import Sample, TextSet
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.search.concordance import line_number

_WORD = r"[\w']+"  # of a pattern; one that a changed choice shows is not listed again
_MOST_PIECES, _MOST_IN_BODY = 40, 3
_PARTS = 8  # of a run; a change is sought before each but the last
_MOST_CHOICES, _MOST_WORDS = 10, 5
# The values of G² that chance passes once in 100 and once in 1,000 times. Words are many.
_NOTABLE_CHOICE, _NOTABLE_WORD = 6.63, 10.83


class Use(Struct, frozen=True):
    """Its lines in the concordance, which include any that the test passes over."""

    pattern: str
    known: int
    disputed: int
    occasions: tuple[int, int]  # for any form of its choice, in the known and the disputed texts
    lines: list[int]  # of the disputed text


class Tested(Struct, frozen=True, kw_only=True):
    basis: Basis
    own: list[float]  # how much each of the holder's runs differs from what came before it
    pieces: list[float]  # and each piece of the disputed text, from all the known ones
    ending: Change  # the strongest change within the last piece, and within each run
    timeline: Timeline | None
    # What changed: of each choice the form that loses most and the one that gains; and small words.
    choices: list[tuple[Use, Use]]
    words: list[Use]
    all_words: tuple[int, int]  # of the known and the disputed texts that those uses are in

    @property
    def difference(self) -> float:
        return _mean(self.pieces)

    @property
    def as_far(self) -> int:
        return sum(run >= self.difference for run in self.own)

    @property
    def unlike(self) -> bool:
        return self.as_far < self.basis.allowed

    @property
    def bar(self) -> float:
        return sorted(self.own)[-self.basis.allowed]

    @property
    def ends_unlike(self) -> bool:
        return self.timeline is not None and self.ending.unusual

    @property
    def differs(self) -> bool:
        return self.unlike or self.ends_unlike


class Figures(Struct, frozen=True):
    holder: str
    tested: list[Tested]
    untested: list[Basis]
    shown: list[str]
    omitted: Omitted

    @property
    def foremost(self) -> list[Tested]:
        """Those that differ, as far as a report's body has room for them."""
        return [one for one in self.tested if one.differs][:_MOST_IN_BODY]

    @property
    def texts(self) -> int:
        return len(self.tested) + len(self.untested) + len(self.omitted.foreign)


def measure(inquiry: Inquiry) -> Figures:
    case, plan = inquiry.case, inquiry.plan
    holder = holder_of(case, plan)
    texts, _, omitted = select(inquiry)
    tested, untested = [], []
    for text in stepping(inquiry, texts):
        compared = comparison(case, plan, holder, text)
        if compared.basis.enough:
            forms = case.once(Forms, lambda: Forms(case, plan))
            tested.append(_test(case, forms, compared, holder, text))
        else:
            untested.append(compared.basis)
    if not tested:
        raise CannotExamine(" ".join(max(untested, key=lambda basis: basis.words).lack()))
    return Figures(holder.name, tested, untested, [text.name for text in inquiry.shown], omitted)


def _mean(values: list[float]) -> float:
    return float(rounded(np.mean(values)))


def _test(
    case: PreparedCase, forms: Forms, compared: Comparison, holder: TextSet, text: TextSet
) -> Tested:
    basis, runs = compared.basis, compared.runs
    edges = [0, *(run.earlier for run in runs), len(compared.history)]
    totals = np.cumsum(forms.count([compared.history[a:b] for a, b in pairwise(edges)]), axis=0)
    earlier, known = totals[:-1], totals[-1]
    pieces = _pieces(compared.disputed, basis.length)
    own = forms.difference(earlier, forms.count([run.text.positions for run in runs]))
    found = forms.difference(known, forms.count([piece.positions for piece in pieces]))
    controls = [_strongest(forms, one, run.text)[1] for one, run in zip(earlier, runs, strict=True)]
    word, strength = _strongest(forms, known, pieces[-1])
    ending = Change.among(basis.words - basis.length + word, strength, controls)
    tested = Tested(
        basis=basis,
        own=own.tolist(),
        pieces=found.tolist(),
        ending=ending,
        timeline=None,
        choices=[],
        words=[],
        all_words=(holder.whole.words, text.whole.words),
    )
    line, start = timeline(case, forms, compared, text, changed=tested.unlike or ending.unusual)
    tested = replace(tested, timeline=line)
    if not tested.differs:
        return tested
    positions = compared.disputed.positions
    disputed, after = forms.count([positions, positions[positions >= start]])
    uses = forms.count([holder.whole.positions, text.whole.positions])
    occasions = forms.occasions(uses).astype(int)

    def use(form: int) -> Use:
        places = forms.places(form, text.whole.positions).tolist()
        lines = sorted({line_number(case, place) or 0 for place in places})
        (theirs, here), (had, has) = uses[:, form].tolist(), occasions[:, form].tolist()
        return Use(forms.patterns[form], theirs, here, (had, has), lines)

    choices, words = _changed(forms, known + disputed - after, after, use)
    return replace(tested, choices=choices, words=words)


def _pieces(text: Sample, length: int) -> list[Sample]:
    """Cover the text from its first word to its last. Pieces overlap where they must."""
    number = min(math.ceil(text.words / length), _MOST_PIECES)
    starts = np.linspace(0, text.words - length, number).round().astype(int).tolist()
    return text.cuts((start, start + length) for start in starts)


def _strongest(forms: Forms, earlier: Counts, run: Sample) -> tuple[int, float]:
    """Return the word at which new habits most likely begin, and the support for that."""
    edges = [run.words * part // _PARTS for part in range(_PARTS + 1)]
    parts = forms.count([part.positions for part in run.cuts(pairwise(edges))])
    support = forms.change_before(earlier, parts)[:-1]
    return edges[support.argmax()], float(support.max())


def _changed(
    forms: Forms, before: Counts, after: Counts, use: Callable[[int], Use]
) -> tuple[list[tuple[Use, Use]], list[Use]]:
    """Return what differs most across the change."""
    listed = forms.listed
    terms = forms.terms(before, after)
    gain = rounded(after * forms.occasions(before) - before * forms.occasions(after))

    by_choice = np.bincount(forms.choice_of[:listed], terms[:listed])
    choices = []
    for choice in ascending(-by_choice)[:_MOST_CHOICES]:
        if by_choice[choice] >= _NOTABLE_CHOICE:
            own = np.flatnonzero(forms.choice_of == choice)
            choices.append((use(own[gain[own].argmin()]), use(own[gain[own].argmax()])))
    said = {word for pair in choices for one in pair for word in re.findall(_WORD, one.pattern)}
    notable = (listed + n for n in ascending(-terms[listed:-1]))
    words = [n for n in notable if terms[n] >= _NOTABLE_WORD and forms.patterns[n] not in said]
    return choices, list(map(use, words[:_MOST_WORDS]))
