"""Count the features that were found or kept, and set each disputed text beside them."""

from itertools import chain, pairwise

import numpy as np

from attribution.engine.examination import CannotExamine, Inquiry
from attribution.engine.examinations.common.display import by_name
from attribution.engine.examinations.common.rounding import rounded
from attribution.engine.examinations.common.selection import select, stepping
from attribution.engine.examinations.features.chance import Floats
from attribution.engine.examinations.features.choosing import Chooser
from attribution.engine.examinations.features.counting import Counter, Uses
from attribution.engine.examinations.features.discovery import Discovery, Trait
from attribution.engine.examinations.features.figures import (
    Candidate,
    Count,
    Examined,
    Feature,
    Figures,
    Found,
    Messages,
    Standing,
    in_turn,
)
from attribution.engine.examinations.features.proposals import (
    SENTENCES,
    WORDS,
    Flags,
    Proposal,
    Proposals,
)
from attribution.engine.features.tally import Counts
from attribution.engine.line_numbers import numbered_lines
from attribution.engine.material import TextSet
from attribution.engine.plan import KeptFeature
from attribution.engine.search.concordance import at_places, line_number
from attribution.engine.thresholds import FEATURE_LACK_ODDS, FEATURE_USE_ODDS

COMPARED = 3  # candidates beside one disputed text
_EXAMPLES = 2
_SUREST = 0.99  # of a rate, since anyone can slip
_MOST_COLUMNS, _MOST_ROWS = 40, 20  # of the table of messages


def measure(inquiry: Inquiry) -> Figures:
    case = inquiry.case
    if not (case.candidates or inquiry.plan.kept):
        raise CannotExamine("Features are found in known writing. Collect texts by a candidate.")
    texts, _, omitted = select(inquiry)
    table = _Table(inquiry)
    if case.candidates:
        table.discover()
    for kept in inquiry.plan.kept:
        table.keep(kept)
    standings, shown = table.standings(), set(inquiry.shown)
    examined = [
        table.examined(text, standings[text], text in shown)
        # A kept feature is counted in every text, whatever its language.
        for text in stepping(inquiry, case.disputed)
        if text in texts or inquiry.plan.kept
    ]
    for one in examined:
        if one.name in omitted.foreign:
            one.standings.clear()
            one.compared.clear()
    reference = len(case.reference)
    return Figures(table.tried, table.features, table.candidates, reference, examined, omitted)


class _Table:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry, self._case = inquiry, inquiry.case
        self._counter = Counter(inquiry.case, inquiry.plan)
        self.tried = 0
        self.features: list[Feature] = []
        self.candidates: list[Candidate] = []
        self._uses: list[Uses] = []  # one for each feature
        self._choices: list[bool] = []
        self._chosen: dict[int, list[int]] = {}  # the analyst's examples of each kept feature
        self._traits: dict[TextSet, dict[int, Trait]] = {}  # by feature
        self._twins: dict[TextSet, list[tuple[int, int]]] = {}

    def discover(self) -> None:
        case, counter = self._case, self._counter
        proposals = Proposals(case, counter.matcher, counter.tally)
        discovery, chooser = Discovery(case, counter.tally, proposals), Chooser(proposals, counter)
        own: dict[TextSet, list[Trait]] = {}
        for one in stepping(self._inquiry, by_name(case.candidates)):
            traits, tested = discovery.traits(one)
            own[one] = chooser.distinct(traits)
            self.candidates.append(Candidate(one.name, len(one.units), tested))
        self.tried = discovery.tried
        # In the case's own order, which no name decides.
        held = [trait for one in case.candidates for trait in own[one] if trait.does]
        numbers: dict[int, int] = {}
        for trait in chain(held, *(own[one] for one in case.candidates)):
            numbers.setdefault(trait.proposal, len(numbers))
        for number in numbers:
            self._add(*chooser[number])
        for one, traits in own.items():
            for trait in traits:
                feature = self.features[numbers[trait.proposal]]
                if trait.does:
                    uses = chooser[trait.proposal][1]
                    feature.holders.append(one.name)
                    feature.examples.extend(map(uses.example, uses.spread(one, _EXAMPLES)))
                elif trait.contrast != "nobody":
                    feature.lackers.append(one.name)
            every = chooser.with_rivals(one, traits, held)
            self._traits[one] = {numbers[trait.proposal]: trait for trait in every}
            self._twins[one] = chooser.twins(every)

    def keep(self, kept: KeptFeature) -> None:
        uses = self._counter.uses(kept.pattern, self._counter.tally.words)
        self._chosen[len(self.features)] = chosen = [
            *at_places(self._case, uses.starts, kept.examples).values()
        ]
        lost = len(kept.examples) - len(chosen)
        self._add(Proposal("kept", "", kept.pattern, WORDS), uses, kept, lost)
        most = sorted(self._case.candidates, key=lambda one: -uses.of(one)[0])[:COMPARED]
        quoted = map(uses.example, chosen or [n for one in most for n in uses.spread(one, 1)])
        self.features[-1].examples.extend(one for one in quoted if one.line is None)

    def _add(
        self, proposal: Proposal, uses: Uses, kept: KeptFeature | None = None, lost: int = 0
    ) -> None:
        case, population = self._case, None
        if case.reference:
            totals = uses.totals[-len(case.reference) :, :2]
            population = Count(*totals.sum(axis=0).tolist(), *(totals > 0).sum(axis=0).tolist())
        known = {one.name: Count(*uses.of(one)) for one in case.candidates}
        kind, wording, pattern, out_of = proposal
        self.features.append(
            Feature(
                kind, wording, pattern, out_of == WORDS, known, population, [], [], [], kept, lost
            )
        )
        self._uses.append(uses)
        self._choices.append(out_of > SENTENCES)

    def standings(self) -> dict[TextSet, dict[str, Standing]]:
        """A feature counts for or against where the text's uses fit one rate far better."""
        disputed = self._case.disputed
        found: dict[TextSet, dict[str, Standing]] = {text: {} for text in disputed}
        totals = np.array([uses.totals[: len(disputed), :2] for uses in self._uses])
        edged = np.array([uses.only_at_edges()[: len(disputed)] for uses in self._uses], np.bool_)
        for one in self._case.candidates:
            traits, numbers = self._traits[one].values(), np.array(list(self._traits[one]), np.intp)
            uses, occasions = totals[numbers].reshape(-1, len(disputed), 2).T
            choices = np.array(self._choices, np.bool_)[numbers]
            fits = _fits(list(traits), choices, uses, occasions)
            for first, second in self._twins[one]:
                twice = np.flatnonzero(fits[:, first] * fits[:, second] > 0)
                weaker = np.where(abs(fits[twice, first]) < abs(fits[twice, second]), first, second)
                fits[twice, weaker] = 0
            at_edges = edged[numbers].reshape(-1, len(disputed)).T
            for text, row, aside in zip(disputed, fits, at_edges, strict=True):
                order = np.argsort(-abs(row), kind="stable")
                sides = (row > 0) & ~aside, (row < 0) & ~aside, (row != 0) & aside
                found[text][one.name] = Standing(
                    *(numbers[order[side[order]]].tolist() for side in sides)
                )
        return found

    def examined(self, text: TextSet, standings: dict[str, Standing], shown: bool) -> Examined:
        compared = [one.name for one in self.candidates]
        if len(compared) > COMPARED:
            compared = sorted(standings, key=lambda name: -standings[name].net)[:COMPARED]
        if not shown:
            return Examined(text.name, text.whole.words, standings, compared, {}, None)
        bearing = in_turn(list(standings.values()))
        tabled = [
            n for n, one in enumerate(self.features) if {*one.holders, *one.lackers} & {*compared}
        ]
        wanted = sorted({*bearing, *tabled, *self._chosen})
        found = {number: self._found(number, text) for number in wanted}
        rows = dict.fromkeys(
            [*self._chosen, *in_turn([standings[name] for name in compared]), *tabled]
        )
        messages = self._messages(text, [number for number in rows if found[number].uses])
        return Examined(text.name, text.whole.words, standings, compared, found, messages)

    def _lines(self, number: int, text: TextSet) -> list[tuple[int, int]]:
        """Return the line of each use, with the use, in the order of the lines."""
        uses = self._uses[number]
        own = uses.by(text).tolist()
        return sorted((line_number(self._case, uses.starts[use]) or 0, use) for use in own)

    def _found(self, number: int, text: TextSet) -> Found:
        uses = self._uses[number]
        count, out_of, _, _ = uses.of(text)
        if not count:
            return Found(0, out_of, [], [])
        lines = self._lines(number, text)
        chosen = [use for _, use in lines if use in self._chosen.get(number, ())]
        first = dict(reversed(lines))  # use on each line
        quoted = chosen or [first[line] for line in sorted(first)[:_EXAMPLES]]
        return Found(count, out_of, sorted(first), list(map(uses.example, quoted)))

    def _messages(self, text: TextSet, numbers: list[int]) -> Messages | None:
        if len(text.texts) < 2 or not numbers:
            return None
        lines = numbered_lines(text.texts)
        firsts = [line.number for line in lines if line.opens_text]
        edges = [*firsts[:: -(-len(firsts) // _MOST_COLUMNS)], len(lines) + 1]
        uses = [
            (n, np.histogram([line for line, _ in self._lines(n, text)], edges)[0].tolist())
            for n in sorted(numbers[:_MOST_ROWS])
        ]
        return Messages(len(firsts), [(a, b - 1) for a, b in pairwise(edges)], uses)


def _fits(traits: list[Trait], choices: Flags, uses: Counts, occasions: Counts) -> Floats:
    """Return texts by traits: the log odds for the candidate's rate, or 0 where they are slight."""
    rates = np.array([(trait.rate, trait.others_rate) for trait in traits]).reshape(-1, 2)
    own, others = np.minimum(rates, _SUREST).T
    fits = uses * np.log(own / others) + (occasions - uses) * np.log((1 - own) / (1 - others))
    by_use = (fits > 0) == (own > others)
    clear = abs(fits) >= np.log(np.where(by_use | choices, FEATURE_USE_ODDS, FEATURE_LACK_ODDS))
    # To lack what one rival does is no likeness, since nearly everyone lacks it.
    clear &= by_use | np.array([one.does or one.contrast != "nobody" for one in traits], np.bool_)
    return rounded(fits * clear)
