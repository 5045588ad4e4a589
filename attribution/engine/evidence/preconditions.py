"""All that is decided about a ratio before anything is scored: its lengths, limits and refusals.

Suitability shows these, and the likelihood ratio obeys them.
"""

from functools import cache, cached_property

from attribution.engine import thresholds
from attribution.engine.evidence.closed_set import ClosedSetDesign
from attribution.engine.evidence.population import PopulationDesign, Sizes
from attribution.engine.evidence.reasons import Reason, reason
from attribution.engine.evidence.typicality import Typicality
from attribution.engine.evidence.validation import Limits
from attribution.engine.material import TextSet
from attribution.engine.plan import Alternative, Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.metadata import Metadata, other_language
from attribution.engine.preparation.pieces import nearest_length


def _years_apart(ours: Metadata, role: str, theirs: Metadata) -> int:
    """Return 0 where the texts of that role are near enough."""
    years = ours.years_from(theirs)
    return round(years) if years > thresholds.YEARS_APART[role] else 0


class Preconditions:
    """Candidates are given by their numbers in the case."""

    def __init__(self, case: PreparedCase, plan: Plan, alternative: Alternative) -> None:
        self.case, self.plan, self.alternative = case, plan, alternative
        self.names = [candidate.name for candidate in case.candidates]
        self.withheld = cache(self._withheld)
        self.length = cache(self._length)
        self.limits = cache(self._limits)

    @classmethod
    def of(cls, case: PreparedCase, plan: Plan, alternative: Alternative) -> "Preconditions":
        return case.once((cls, repr(plan), alternative), lambda: cls(case, plan, alternative))

    @cached_property
    def population(self) -> PopulationDesign:
        return self.case.once(PopulationDesign, lambda: PopulationDesign(self.case))

    @cached_property
    def closed_set(self) -> ClosedSetDesign:
        return self.case.once(ClosedSetDesign, lambda: ClosedSetDesign(self.case))

    @cached_property
    def typicality(self) -> Typicality:
        return Typicality(self.case, self.population.everyone.writers)

    @cached_property
    def against_population(self) -> bool:
        return self.alternative == "population" and self.population.validating.can_validate

    @cached_property
    def rivals(self) -> list[int]:
        """The candidates who make up the alternative, where it is not the population."""
        named = self.plan.rival if self.alternative == "rival" else None
        return [number for number, name in enumerate(self.names) if named in (None, name)]

    def _length(self, disputed: TextSet) -> int:
        return nearest_length(self.case.scored_text(disputed).words)

    def sizes(self, disputed: TextSet, candidate: int) -> Sizes:
        return self.population.sizes_for(candidate, self.length(disputed))

    def validated_lengths(self, disputed: TextSet, candidate: int) -> Sizes:
        """Between candidates the known texts are not cut, and their length is given as 0."""
        if self.against_population:
            return self.sizes(disputed, candidate)
        return Sizes(0, self.closed_set.length_for(self.length(disputed)) or 0)

    def _limits(self, disputed: TextSet, candidate: int) -> Limits:
        if not self.against_population:
            # Only a candidate's own texts can show a low ratio to mislead, and others' a high one.
            units = self.closed_set.writers
            others = sum(len(units[rival]) for rival in self.rivals if rival != candidate)
            return Limits(len(units[candidate]), others)
        sizes = self.sizes(disputed, candidate)
        against, in_favour = self.population.vouching(candidate, sizes)
        as_unusual = self.typicality.most_against(disputed, sizes.disputed)
        # A disguised text may also land near an innocent by chance.
        usual = min(self.typicality.most_in_favour(candidate), thresholds.PEER_SUPPORT * as_unusual)
        return Limits(int(min(against, as_unusual)), int(min(in_favour, usual)))

    @cached_property
    def of_case(self) -> Reason | None:
        """Why no ratio at all can be given against this alternative."""
        if self.against_population:
            return None
        writers = len(self.names) + len(self.case.reference) * (self.alternative == "population")
        if writers < 2 or (writers == 2 and len(self.names) == 1):
            return reason("lone candidate")
        if self.alternative == "population":
            return reason("two writers" if writers == 2 else "thin writers")
        return None if self.closed_set.can_validate else reason("few units")

    def _withheld(self, disputed: TextSet) -> list[Reason | None]:
        """Return, for each candidate, why this text can have no ratio."""
        if general := self.of_case or self.of_text(disputed, self.against_population):
            return [general] * len(self.names)
        own = Metadata(disputed.texts)
        found = [
            given or self._mismatch(known, "known", own, "disputed", name)
            for name, known, given in zip(self.names, self._known, self.of_candidates, strict=True)
        ]
        if not self.against_population:
            return self._between_candidates(disputed, found)
        return [
            given or (reason("unlike") if max(self.limits(disputed, n)) < 2 else None)
            for n, given in enumerate(found)
        ]

    def of_text(self, disputed: TextSet, against_population: bool) -> Reason | None:
        case = self.case
        if disputed.name in self.plan.co_written:
            return reason("co-written")
        if disputed.name in self.plan.chatbot:
            return reason("chatbot")
        if (copied := case.sharing.origin(disputed.numbers)) and copied[0] >= thresholds.LARGELY:
            share, text = copied
            if text.role == "source":
                return reason("from a source", share=share, text=text.name)
            return reason("copied", share=share, role=text.role, text=text.name, author=text.owner)
        if (words := case.scored(disputed.whole).words) < thresholds.SHORTEST_DISPUTED:
            return reason("short text", words=words)
        if found := other_language(disputed.texts, case.language):
            return reason("text language", found=found, language=case.language)
        if not against_population:
            return None
        return self._unlike_reference(Metadata(disputed.texts), "disputed")

    @cached_property
    def of_candidates(self) -> list[Reason | None]:
        """Why a candidate can have no ratio for any text."""
        return list(map(self._of_candidate, range(len(self.names))))

    def _of_candidate(self, number: int) -> Reason | None:
        case, name = self.case, self.names[number]
        if found := other_language(case.candidates[number].texts, case.language):
            return reason("known language", name=name, found=found, language=case.language)
        words = case.scored(case.candidates[number].whole).words
        if not words:
            return reason("nothing own", name=name)
        if not self.against_population:
            return None
        if words < thresholds.SHORTEST_KNOWN:
            return reason("little known", name=name)
        return self._unlike_reference(self._known[number], "known", name)

    @cached_property
    def _known(self) -> list[Metadata]:
        return [Metadata(candidate.texts) for candidate in self.case.candidates]

    @cached_property
    def _reference(self) -> Metadata:
        return Metadata([text for author in self.case.reference for text in author.texts])

    def _unlike_reference(self, texts: Metadata, role: str, name: str = "") -> Reason | None:
        return self._mismatch(self._reference, "reference", texts, role, name)

    def _mismatch(
        self, ours: Metadata, these: str, theirs: Metadata, those: str, name: str
    ) -> Reason | None:
        """Say how the texts of one role cannot stand for those of another."""
        about = {"these": these, "those": those, "name": name}
        if ours.other_genre(theirs) and not self.plan.genres_alike_because.strip():
            return reason("genre", ours=ours.genre, theirs=theirs.genre, **about)
        if (years := _years_apart(ours, these, theirs)) and not self._periods_accepted:
            return reason("period", years=years, **about)
        return None

    @property
    def _periods_accepted(self) -> bool:
        return bool(self.plan.periods_alike_because.strip())

    def years_accepted(self, disputed: TextSet) -> dict[str, int]:
        """The widest gaps that the plan's grounds let pass, by the role that is out of period."""
        if not self._periods_accepted:
            return {}
        own = Metadata(disputed.texts)
        known = [
            of for of, why in zip(self._known, self.withheld(disputed), strict=True) if not why
        ]
        gaps = {"known": max((_years_apart(of, "known", own) for of in known), default=0)}
        if self.against_population:
            others = (own, *known)
            gaps["reference"] = max(_years_apart(self._reference, "reference", of) for of in others)
        return {role: years for role, years in gaps.items() if years}

    def _between_candidates(
        self, disputed: TextSet, found: list[Reason | None]
    ) -> list[Reason | None]:
        """Whoever is poorly represented is at a disadvantage, so a rival's reason is shared."""
        length = self.closed_set.length_for(self.length(disputed))
        independent = self.closed_set.independent(length) if length else [0] * len(self.names)
        few = [
            reason("few held out", name=name) if number < thresholds.FEWEST_UNITS else None
            for name, number in zip(self.names, independent, strict=True)
        ]
        shared = next(filter(None, (found[rival] for rival in self.rivals)), None)
        untested = list(filter(None, (few[rival] for rival in self.rivals)))
        if len(untested) > thresholds.UNTESTED_RIVALS * len(self.rivals):
            shared = shared or untested[0]
        reasons = [own or lacking or shared for own, lacking in zip(found, few, strict=True)]
        if self.alternative == "rival":
            reasons[self.rivals[0]] = reasons[self.rivals[0]] or reason("rival")
        return reasons
