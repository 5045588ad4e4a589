"""The few features of one disputed text that a report sets out, for and against a candidate."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from analyst_portal.wording import plural
from attribution.engine.examinations.features import wording
from attribution.engine.examinations.features.figures import (
    Example,
    Feature,
    Figures,
    Found,
    Standing,
)

_MOST_NAMED = 3  # candidates in one sentence
_MOST_LINES = 5
_NO_OCCASION = "no occasion"


@dataclass(frozen=True)
class Point:
    name: str
    sentence: str
    # Table cells: a count and its rate a thousand words, or a count out of its occasions.
    here: str
    counts: dict[str, str]  # by candidate
    population: str
    lines: list[int]
    examples: list[Example]
    known_examples: list[Example]
    # Only a feature that the analyst kept has these.
    comment: str
    provenance: str


@dataclass(frozen=True)
class Points:
    supporting: list[Point]
    contrary: list[Point]
    at_edges: list[Point]
    kept: list[Point]
    all_supporting: int
    all_contrary: int
    note: str


class _Analysed(Protocol):
    def figures(self, examination: str, kind: type[Figures]) -> Figures | None: ...


def points(analysed: _Analysed, text: str, candidate: str | None, most: int = 3) -> Points | None:
    figures = analysed.figures("features", Figures)
    examined = figures and figures.text(text)
    if not (figures and examined):
        return None
    standing = examined.standings.get(candidate or "", Standing([], []))

    def made(numbers: list[int]) -> list[Point]:
        found = (n for n in numbers if n in examined.found)
        return [_point(figures.features[n], examined.found[n], candidate) for n in found]

    def distinct(numbers: list[int]) -> list[int]:
        clearest: dict[str, int] = {}
        for number in numbers:
            clearest.setdefault(wording.habit(figures.features[number]), number)
        return list(clearest.values())

    # A likeness that is on a line of the text is easier to see than one in what it lacks.
    supporting = sorted(made(distinct(standing.supporting)), key=lambda one: not one.lines)
    return Points(
        supporting[:most],
        made(distinct(standing.contrary)[:most]),
        made(standing.at_edges[:1]),
        made(figures.kept),
        len(standing.supporting),
        len(standing.contrary),
        wording.how_found(figures, [candidate]) if candidate in examined.standings else "",
    )


def _point(feature: Feature, found: Found, candidate: str | None) -> Point:
    own = [one for one in feature.examples if one.owner == candidate and not feature.kept]
    return Point(
        wording.name(feature),
        _sentence(feature, found, candidate),
        wording.cell(feature, found.uses, found.out_of) or _NO_OCCASION,
        {
            name: wording.cell(feature, count.uses, count.out_of) or _NO_OCCASION
            for name, count in sorted(feature.known.items())
        },
        wording.population_cell(feature) or _NO_OCCASION * bool(feature.population),
        found.lines,
        found.examples,
        own or feature.examples,
        feature.kept.comment if feature.kept else "",
        wording.provenance(feature.kept) if feature.kept else "",
    )


def _sentence(feature: Feature, found: Found, candidate: str | None) -> str:
    here = _has_it(feature, "The text", found.uses, found.out_of)
    if found.lines:
        here += f" (line{'s' * (len(found.lines) > 1)} {wording.lines(found.lines, _MOST_LINES)})"
    if found.out_of and not found.uses:
        room = plural(found.out_of, "word" if feature.by_words else "chance")
        here = f"This is absent from the text, which has {room}" + " for it" * (
            not feature.by_words
        )
    said = [wording.capitalised(wording.name(feature)), here, *_in_known(feature, candidate)]
    if (count := feature.population) and count.among:
        often = wording.how_often(feature, count.uses, count.out_of)
        said.append(
            f"Of {count.among:,} reference writers, {count.having:,} "
            f"{'has' if count.having == 1 else 'have'} it: {often} in all"
            if count.uses
            else f"None of {count.among:,} reference writers has it"
        )
    return ". ".join(said) + "."


def _has_it(feature: Feature, who: str, uses: int, occasions: int) -> str:
    if not occasions:
        return f"{who} has no occasion for it"
    often = wording.how_often(feature, uses, occasions)
    return (
        f"{who} {'has' if uses else 'does not have' if occasions == 1 else 'never has'} it {often}"
    )


def _in_known(feature: Feature, candidate: str | None) -> Iterator[str]:
    """Of many other candidates, the one who has it most is named, so that none is passed over."""
    known = feature.known
    rivals = sorted(
        (name for name in known if name != candidate),
        key=lambda name: (-known[name].uses / max(known[name].out_of, 1), name),
    )
    many = len(known) > _MOST_NAMED
    named = [name for name in (candidate, *rivals * (not many)) if name in known]
    if said := [_has_it(feature, name, known[name].uses, known[name].out_of) for name in named]:
        yield f"In known writing, {'; '.join(said)}"
    if many and (most := known[rivals[0]]).uses:
        often = wording.how_often(feature, most.uses, most.out_of)
        yield f"Of the other {len(rivals):,} candidates, {rivals[0]} has it most: {often}"
    elif many:
        yield f"None of the other {len(rivals):,} candidates has it"
