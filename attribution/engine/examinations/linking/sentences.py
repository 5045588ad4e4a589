"""The sentences that both the finding and the answer to the question use."""

from collections import Counter
from itertools import groupby

from analyst_portal.wording import listed, plural
from attribution.engine.evidence import verbal
from attribution.engine.evidence.reasons import Reason
from attribution.engine.examinations.common.display import cited
from attribution.engine.examinations.linking.figures import Feature, Figures, Pair, Unplaced
from attribution.engine.thresholds import SHORTEST_DISPUTED

PIECES = "of like length, each by a different reference writer"


def writers(figures: Figures) -> str:
    """Say how many writers there seem to be, and on what footing."""
    placed, count = figures.placed, len(figures.groups)
    if len(figures.texts) == 2:
        return _of_two(figures)
    texts = f"{len(placed):,} texts" + " that could be compared" * bool(unplaced(figures))
    points = "The comparisons point to" if figures.by_ratios else "As a lead only, style suggests"
    if count == 1:
        return f"{points} one writer for {'the' if len(placed) == 2 else 'all'} {texts}."
    if count == len(placed):
        return f"{points} a different writer for each of the {texts}."
    sizes = [len(group) for group in figures.joined]
    parts = [f"a group of {sizes[0]:,}"]
    if len(sizes) > 6 and len(set(sizes)) > 1:
        parts = [f"{len(sizes):,} groups of up to {sizes[0]:,}"]
    elif len(sizes) > 1 and len(set(sizes)) == 1:
        parts = [f"{len(sizes)} groups of {sizes[0]:,}"]
    elif len(sizes) > 1:
        parts = [f"groups of {listed(f'{size:,}' for size in sizes)}"]
    if alone := len(figures.alone):
        parts.append(f"{plural(alone, 'text')} linked to no other")
    return f"{points} about {count:,} writers for the {texts}: {', and '.join(parts)}."


def _of_two(figures: Figures) -> str:
    names, pair = listed(figures.names([0, 1])), figures.pair(0, 1)
    if pair.log10_lr is None:
        who = "one writer" if len(figures.groups) == 1 else "two writers"
        return f"As a lead only, style suggests {who} for {names}."
    said = verbal.statement(pair.log10_lr, f"one person wrote both {names}", "two people did")
    if pair.log10_lr < 0 and verbal.strength(pair.log10_lr):
        said = verbal.statement(pair.log10_lr, "one person wrote both", f"two people wrote {names}")
    return f"{said[:-1]}: {support(pair)}."


def side(pair: Pair) -> int | None:
    """Return 1 if its ratio supports one writer, -1 two, 0 neither; None if it has none."""
    if pair.log10_lr is None:
        return None
    return 0 if verbal.strength(pair.log10_lr) is None else 1 if pair.log10_lr > 0 else -1


def support(pair: Pair) -> str:
    if pair.log10_lr is None:
        return "no ratio"
    if not (word := verbal.strength(pair.log10_lr)):
        return "no real support for either"
    return f"{word} support for {'one writer' if pair.log10_lr > 0 else 'two writers'}"


def ratio(pair: Pair) -> str:
    if pair.log10_lr is None:
        return "none"
    return verbal.printed(pair.log10_lr) + " (at the bound)" * pair.at_bound


def range_within(figures: Figures, group: list[int]) -> str:
    given = [pair.log10_lr for pair in figures.pairs(group) if pair.log10_lr is not None]
    ends = dict.fromkeys(map(verbal.printed, (min(given), max(given)))) if given else []
    return " to ".join(ends)


def agreement(figures: Figures) -> list[str]:
    """Say how far the pairs' own ratios bear the groups out."""
    group_of = {text: number for number, group in enumerate(figures.groups) for text in group}
    counts: dict[bool, Counter[int | None]] = {True: Counter(), False: Counter()}
    for pair in figures.pairs(figures.placed):
        counts[group_of[pair.first] == group_of[pair.second]][side(pair)] += 1
    where = {True: "Within the groups", False: "Between texts that are not grouped together"}
    labels = {1: "one writer", -1: "two writers", 0: "neither"}
    said = []
    for within, sides in counts.items():
        order = (1, -1, 0) if within else (-1, 1, 0)
        if found := [
            f"{labels[way]} for {plural(sides[way], 'pair')}" for way in order if sides[way]
        ]:
            opening = f"{where[within]}, the" if counts[not within] else "The"
            rest = f"; there is no ratio for {sides[None]:,}" * bool(sides[None])
            said.append(f"{opening} likelihood ratios support {listed(found)}{rest}.")
    return said


def doubt(figures: Figures) -> list[str]:
    said = (
        "The groups do not rest on the ratios, since most pairs have none or lie at the edge of "
        "the reference corpus. If it is of another kind of text, the ratios are too high."
    )
    return [said] * (figures.has_ratios and not figures.by_ratios)


def why_no_ratio(figures: Figures, most: int) -> list[str]:
    """Give the commonest reasons, for pairs of the texts that are placed."""
    pairs = list(figures.pairs(figures.placed))
    by_code = {pair.withheld.code: pair.withheld for pair in reversed(pairs) if pair.withheld}
    counts = Counter(pair.withheld.code for pair in pairs if pair.withheld)
    said = []
    for code, count in counts.most_common(most):
        which = (
            "No pair has a" if count == len(pairs) else f"For {plural(count, 'pair')} there is no"
        )
        said.append(f"{which} likelihood ratio. {why_withheld(by_code[code])}")
    return said


def why_withheld(reason: Reason) -> str:
    text = reason.about.get("disputed")
    return f"In the case of {text}: " * bool(text) + reason.words()


def why_unplaced(unplaced: Unplaced) -> str:
    return {
        "short": f"fewer than {SHORTEST_DISPUTED} words of its own",
        "language": f"in {unplaced.detail}",
        "copy": f"a copy of {unplaced.detail}",
    }[unplaced.why]


def unplaced(figures: Figures) -> list[str]:
    named = [f"{t.name} ({why_unplaced(t.unplaced)})" for t in figures.texts if t.unplaced]
    return [f"Not placed with or apart from any other: {listed(named, 4)}."] * bool(named)


def features_of(figures: Figures, group: int) -> list[Feature]:
    return [feature for feature in figures.features if feature.group == group]


def in_common(figures: Figures, number: int, most: int) -> str:
    """Say what a group's texts have, and how many of the others have it too."""
    group, found = figures.groups[number], features_of(figures, number)[:most]
    several = len(figures.groups) > 1
    if not found:
        return ""

    def counts(feature: Feature) -> tuple[int, int, int]:
        return sum(feature.uses[text] > 0 for text in group), *feature.others

    said = []
    for (has, elsewhere, others), alike in groupby(found, counts):
        named = [cited(feature.wording) for feature in alike]
        every = "both" if len(group) == 2 else f"all {has:,}"
        inside = every if has == len(group) else f"{has:,} of the {len(group):,}"
        outside = f", and in {elsewhere or 'none'} of the {others:,} others"
        if not several:
            outside = f", and in {elsewhere or 'none'} of {plural(others, 'piece')} {PIECES}"
        elif others == 1:
            outside = f", and {'also' if elsewhere else 'not'} in the other"
        verb = "are each" if named[1:] else "is"
        said.append(f"{listed(named)} {verb} in {inside} texts{outside * bool(others)}")
    return f"{f'In group {number + 1}' if several else 'Here'}, {'; '.join(said)}."


def strongest(figures: Figures) -> str:
    given = [pair for pair in figures.pairs(figures.placed) if pair.log10_lr is not None]
    best = max(given, key=lambda pair: pair.log10_lr or 0, default=None)
    if best is None or best.log10_lr is None:
        return ""
    if side(best) != 1:
        return "No pair's likelihood ratio gives real support for one writer."
    names = listed(figures.names([best.first, best.second]))
    said = verbal.statement(best.log10_lr, "one person wrote both", "two people did")
    return (
        f"Of the {plural(len(given), 'pair')} with a likelihood ratio, none has a higher one than "
        f"{names}. {said[:-1]}: {support(best)}."
    )


def errors(figures: Figures) -> str:
    """Give the error rates of the test on which most ratios rest."""
    if not figures.has_ratios:
        return ""
    test = max(figures.validations, key=lambda one: one.ratios)
    return (
        f"In {'the main test' if figures.validations[1:] else 'a test'} on reference texts, two "
        f"writers were taken for one in {test.misleading[0]:.0%} of {test.different_trials:,} "
        f"pairs, and one for two in {test.misleading[2]:.0%} of {test.same_trials:,}."
    )


def limitation(figures: Figures) -> str:
    subject = " Subject words were counted, so texts may go together by what they are about."
    if len(figures.texts) == 2 and figures.has_ratios:
        said = (
            "The figure is not the chance that one person wrote both. It assumes that two writers "
            "would differ as the reference writers do, and that nobody disguised or imitated a "
            "style."
        )
    elif figures.by_ratios:
        said = (
            "The number of writers is an estimate, and texts that are not linked may still share "
            "one, above all if they are short or disguised. The ratios of pairs were tested, but "
            "the groups were not, and ratios must not be multiplied."
        )
    else:
        said = (
            "This grouping is a lead, and not evidence: it has not been tested on this case. One "
            "writer's texts often fall into several groups, and similar writers into one."
        )
    return said + subject * figures.open_vocabulary
