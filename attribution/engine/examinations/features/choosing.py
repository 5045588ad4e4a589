"""The few traits of each candidate that are shown, of which no two rest on the same words."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import combinations, groupby, product

import numpy as np

from attribution.engine.examinations.features.counting import Counter, Uses
from attribution.engine.examinations.features.discovery import Trait
from attribution.engine.examinations.features.proposals import SENTENCES, Proposal, Proposals
from attribution.engine.material import TextSet
from attribution.engine.thresholds import FEATURE_RARELY

MOST_TRAITS = 12  # of each sort, for one candidate
_MOST_READ = 60  # of each sort, in search of those
_FEWEST_EXPECTED = 3  # uses at a rival's rate, for a candidate's want of them to be more than luck
# Of two that rest on the same words, the plainer is shown unless the other is far surer.
_PLAINNESS = dict.fromkeys(("listed", "misspelling", "mark"), 1e-3)
_PLAINNESS |= dict.fromkeys(("word", "form", "face"), 1e-2)


class Chooser:
    def __init__(self, proposals: Proposals, counter: Counter) -> None:
        self._proposals, self._counter = proposals, counter
        self._known: dict[int, tuple[Proposal, Uses]] = {}
        self._overlaps: dict[tuple[int, int], bool] = {}

    def __getitem__(self, number: int) -> tuple[Proposal, Uses]:
        if number not in self._known:
            proposal = self._proposals[number]
            occasions = self._proposals.occasions[:, proposal.out_of]
            self._known[number] = proposal, self._counter.uses(proposal.pattern, occasions)
        return self._known[number]

    def distinct(self, traits: list[Trait]) -> list[Trait]:
        """`traits` has what the candidate does and then what they do not, each the surest first."""
        kept: list[Trait] = []
        for does, sort in groupby(traits, lambda trait: trait.does):
            every = list(sort)
            # Forms that a writer never takes are shown only where a text takes them.
            capped = does or every[0].contrast != "nobody"
            if capped and len(every) > _MOST_READ:
                every = [trait for trait in every if trait.chance <= every[_MOST_READ].chance]
            added = self._added(kept, sorted(every, key=self._rank))
            kept += added[:MOST_TRAITS] if capped else added
        return kept

    def _rank(self, trait: Trait) -> tuple[float, str]:
        proposal = self[trait.proposal][0]
        return trait.chance * _PLAINNESS.get(proposal.kind, 1), proposal.pattern

    def with_rivals(self, candidate: TextSet, own: list[Trait], rivals: list[Trait]) -> list[Trait]:
        """Add the other candidates' features that this one rarely has."""
        lacked = []
        for theirs in sorted(rivals, key=self._rank):
            uses, occasions, _, _ = self[theirs.proposal][1].of(candidate)
            expected = theirs.rate * occasions
            if expected >= _FEWEST_EXPECTED and uses <= FEATURE_RARELY * expected:
                rate = (uses + 0.5) / (occasions + 1)
                lacked.append(Trait(theirs.proposal, False, "nobody", rate, theirs.rate, 1))
        return own + self._added(own, lacked)

    def _added(self, kept: list[Trait], more: Iterable[Trait]) -> list[Trait]:
        added = []
        # Only traits with a word or a choice in common can be the same, and rivals' are thousands.
        having: defaultdict[Hashable, list[Trait]] = defaultdict(list)
        for number, trait in enumerate([*kept, *more]):
            proposal, uses = self[trait.proposal]
            shared: list[Hashable] = [*uses.vocabulary]
            if proposal.out_of > SENTENCES:
                shared.append(("choice", proposal.out_of))
            if number >= len(kept):
                if any(self._same(trait, other) for key in shared for other in having[key]):
                    continue
                added.append(trait)
            for key in shared:
                having[key].append(trait)
        return added

    def _same(self, one: Trait, other: Trait) -> bool:
        pair = min(one.proposal, other.proposal), max(one.proposal, other.proposal)
        first, second = self[pair[0]][0], self[pair[1]][0]
        if first.out_of == second.out_of > SENTENCES:  # forms of one choice
            return one.does or other.does or pair[0] == pair[1]
        return self._overlapping(*pair)

    def twins(self, traits: list[Trait]) -> list[tuple[int, int]]:
        """Return the pairs that may be one fact, as to write "whilst" and to lack "while" are."""
        forms = [self._proposals.with_rival_forms(trait.proposal) for trait in traits]
        return [
            (one, other)
            for one, other in combinations(range(len(traits)), 2)
            if traits[one].does != traits[other].does
            and any(self._overlapping(*pair) for pair in product(forms[one], forms[other]))
        ]

    def _overlapping(self, first: int, second: int) -> bool:
        if (first, second) not in self._overlaps:
            self._overlaps[first, second] = _overlap(self[first][1], self[second][1])
        return self._overlaps[first, second]


def _overlap(one: Uses, other: Uses) -> bool:
    """Whether most undisputed uses of the rarer touch a use of the other."""
    if one.vocabulary.isdisjoint(other.vocabulary):
        return False
    (starts, stops), (their_starts, their_stops) = sorted(
        [one.undisputed, other.undisputed], key=lambda matches: len(matches[0])
    )
    before = np.searchsorted(their_starts, stops) - 1
    return bool(2 * np.sum((before >= 0) & (their_stops[before] > starts)) > len(starts))
