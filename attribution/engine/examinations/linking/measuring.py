"""Compare every disputed text with every other, group them, and keep the figures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from attribution.engine import thresholds
from attribution.engine.evidence import system
from attribution.engine.evidence.pairs import PairDesign
from attribution.engine.evidence.preconditions import Preconditions
from attribution.engine.evidence.reasons import Reason, reason
from attribution.engine.evidence.validator import Validator
from attribution.engine.examination import CannotExamine, Inquiry
from attribution.engine.examinations.common.rounding import rounded
from attribution.engine.examinations.common.selection import foreign
from attribution.engine.examinations.likelihood_ratio import validations
from attribution.engine.examinations.linking import grouping
from attribution.engine.examinations.linking.binding import binding
from attribution.engine.examinations.linking.common_wording import CommonWording
from attribution.engine.examinations.linking.figures import Drawing, Figures, TextFigures, Unplaced
from attribution.engine.examinations.linking.grouping import Square, between
from attribution.engine.examinations.linking.likeness import lead
from attribution.engine.examinations.linking.ratios import PairRatio, PairRatios
from attribution.engine.material import Sample, TextSet
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.threads import one_thread

MOST_TEXTS = 1_000  # the pairs grow with their square
MOST_DRAWN = 40
_COPY = 0.9  # of a text's words, found in one other


def measure(inquiry: Inquiry) -> Figures:
    if not 2 <= len(inquiry.case.disputed) <= MOST_TEXTS:
        raise CannotExamine(
            f"This examination compares from 2 to {MOST_TEXTS:,} disputed texts with each other, "
            f"and the case has {len(inquiry.case.disputed):,}. Group only the texts that are "
            "known to have one writer, and add each of the others by itself."
        )
    with one_thread():
        return _measure(inquiry)


def _measure(inquiry: Inquiry) -> Figures:
    case, plan = inquiry.case, inquiry.plan
    # The work is done in an order that the wording decides, so that no tie hangs on a name.
    texts = sorted(case.disputed, key=lambda text: text.numbers[0])
    common = CommonWording(case, texts)
    samples, unplaced = _own_words(case, texts, common)
    placed = [number for number in range(len(texts)) if number not in unplaced]
    if len(placed) < 2:
        raise CannotExamine(
            f"This examination needs two disputed texts in one language, each with "
            f"{thresholds.SHORTEST_DISPUTED} words that no other text has. Collect more, or group "
            "short messages that are known to have one writer."
        )
    compared = [samples[number] for number in placed]
    pre, design = Preconditions.of(case, plan, "population"), PairDesign.of(case)
    chosen = system.choose_for_pairs(case, plan)
    ratios: dict[tuple[int, int], PairRatio] = {}
    links, all_one = None, False
    if design.can_validate:
        validator = Validator(case, chosen, inquiry.progress)
        ratios, unbounded = PairRatios(pre, design, texts, common).weigh(validator, compared)
        if _reliable([ratios[pair] for pair in combinations(placed, 2)]):
            links = _links(unbounded, len(design.writers))
    by_ratios = links is not None
    if links is None:
        links, all_one = lead(case, compared, plan.vocabulary == "open")

    by_name = {text: number for number, text in enumerate(case.disputed)}
    named = np.array([by_name[text] for text in texts])
    members = [list(range(len(placed)))] if all_one else grouping.groups(links)
    members.sort(key=lambda group: (-len(group), named[placed][group].min()))
    groups = [sorted(named[placed][group].tolist()) for group in members]
    lacking = PairRatio(withheld=reason("few paired" if case.reference else "no population"))
    order = np.argsort(named).tolist()
    pairs = [ratios.get((min(two), max(two)), lacking) for two in combinations(order, 2)]
    reasons, withheld = _numbered([pair.withheld for pair in pairs])
    used = Counter(pair.validation for pair in pairs if pair.validation)
    own = {int(named[number]): samples[number] for number in placed}
    return Figures(
        texts=[
            TextFigures(texts[n].name, texts[n].whole.words, samples[n].words, unplaced.get(n))
            for n in order
        ],
        groups=groups,
        by_ratios=by_ratios,
        scores=_scores(links, named[placed].tolist(), len(texts)),
        ratios=[pair.log10_lr for pair in pairs],
        at_bound=[pair.at_bound for pair in pairs],
        withheld=withheld,
        reasons=reasons,
        features=binding(case, own, groups, len(texts)),
        drawing=_drawing(links, members, named[placed].tolist()),
        validations=validations.of_those_used(used),
        scorers=chosen.uses,
        writers=len(design.writers),
        population=plan.population,
        genres_alike_because=plan.genres_alike_because,
        open_vocabulary=plan.vocabulary == "open",
    )


def _own_words(
    case: PreparedCase, texts: Sequence[TextSet], common: CommonWording
) -> tuple[list[Sample], dict[int, Unplaced]]:
    """Return what no other text has of each, and why some texts cannot be placed."""

    def less(number: int, others: set[int]) -> Sample:
        return common.without(number, common.between(number, others))

    unplaced = {
        number: Unplaced("language", language)
        for number, text in enumerate(texts)
        if (language := foreign(case).get(text))
    }
    # Of several copies the longest stands for all, or none of them would have a word left.
    originals: set[int] = set()
    for number in sorted(range(len(texts)), key=lambda n: -less(n, set()).words):
        spare = (1 - _COPY) * less(number, set()).words
        partners = sorted(common.partners(number) & originals)
        if copied := [other for other in partners if less(number, {other}).words <= spare]:
            unplaced[number] = Unplaced("copy", texts[copied[0]].name)
        else:
            originals.add(number)
    samples = [less(number, originals - {number}) for number in range(len(texts))]
    for number, sample in enumerate(samples):
        if sample.words < thresholds.SHORTEST_DISPUTED:
            unplaced.setdefault(number, Unplaced("short"))
    return samples, unplaced


def _reliable(ratios: list[PairRatio]) -> bool:
    """Whether most pairs have a ratio that was free to point either way."""
    return 2 * sum(ratio.room >= thresholds.FEWEST_TO_GROUP for ratio in ratios) > len(ratios)


def _links(ratios: Square, writers: int) -> Square:
    """Return each pair's log10 ratio in the light of all the others. Above 0, it is a link."""
    pairs, limit = between(ratios), np.log10(writers)
    odds = grouping.prior_odds(pairs.clip(-limit, limit))
    informed = pairs.mean() + pairs.std() * grouping.in_company(ratios)
    return np.asarray(informed + thresholds.LINK_PRIOR * odds)


def _scores(links: Square, placed: list[int], texts: int) -> list[float]:
    """A pair also scores by where its branches join. One with an unplaced text comes last."""
    scores = (links + grouping.joined_at(links)) / 2
    square = np.full((texts, texts), between(scores).min())
    square[np.ix_(placed, placed)] = scores
    found: list[float] = rounded(between(square).round(4)).tolist()
    return found


def _numbered(withheld: list[Reason | None]) -> tuple[list[Reason], list[int | None]]:
    """Keep each reason once, since many pairs have the same."""
    by_object = {id(why): why for why in withheld if why}
    distinct = {repr(why): why for why in by_object.values()}
    places = {key: number for number, key in enumerate(distinct)}
    numbers: Mapping[int, int] = {key: places[repr(why)] for key, why in by_object.items()}
    return list(distinct.values()), [numbers.get(id(why)) for why in withheld]


def _drawing(links: Square, groups: list[list[int]], names: list[int]) -> Drawing:
    """Of too many texts, draw as many from each of the largest groups as there is room for."""
    from scipy.cluster.hierarchy import leaves_list

    share = max(4, MOST_DRAWN // len(groups)) if len(links) > MOST_DRAWN else MOST_DRAWN
    drawn = [text for group in groups for text in group[:share]][:MOST_DRAWN]
    own = links[np.ix_(drawn, drawn)]
    tree = grouping.tree(own)
    order = leaves_list(tree).tolist()
    leaf = {old: new for new, old in enumerate(order)}
    merges = [
        (leaf.get(int(left), int(left)), leaf.get(int(right), int(right)), round(height, 4))
        for left, right, height, _ in tree.tolist()
    ]
    cut = round(float(between(own).max()), 4) if 1 < len(groups) < len(links) else None
    return Drawing([names[drawn[text]] for text in order], merges, cut)
