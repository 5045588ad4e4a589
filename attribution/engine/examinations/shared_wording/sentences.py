"""The figures in sentences, for the finding, the answer and a report's first page."""

from collections.abc import Callable

from analyst_portal.wording import listed, numbered, opening, plural, quoted
from attribution.engine.examinations.shared_wording.figures import (
    Baseline,
    Compared,
    Figures,
    Match,
    Other,
    Side,
    Stock,
)
from attribution.engine.examinations.shared_wording.matches import MOST_QUOTED
from attribution.engine.thresholds import PASSAGE, SEED_RUN

_MOST_NAMED, _MOST_LISTED = 3, 10
_ONE_EVENT = " Texts about one event, or written to one form, share more than unrelated texts do."
_STOCK_WORDS = 10  # that a sentence quotes


def percent(part: float, whole: float = 1) -> str:
    """Never round a part to all or to nothing."""
    share = part / max(whole, 1)
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def named(other: Other) -> str:
    return {
        "source": f"the source {quoted(other.name)}",
        "disputed": f"the disputed text {quoted(other.name)}",
        "known": f"{quoted(other.name)}, a known text of {other.owner}",
        "reference": f"the reference text {quoted(other.name)}",
    }[other.role]


def lines(side: Side) -> str:
    return numbered("line", range(side.lines[0], side.lines[1] + 1)) if side.lines else ""


def searched(figures: Figures, joined: str = "and") -> str:
    """Say what any one disputed text was compared with."""
    counts = figures.searched
    found = [
        (counts["source"], "source"),
        (counts["disputed"] - 1, "other disputed text"),
        (counts["known"], "known text"),
        (counts["reference"], "reference text"),
    ]
    named = (f"the {noun if n == 1 else plural(n, noun)}" for n, noun in found if n)
    return listed(named).replace(" and ", f" {joined} ")


def writers(figures: Figures) -> str:
    """Return "known", "reference" or "known or reference", as the case has them."""
    counts = figures.searched
    return " or ".join(
        ["known"] * bool(counts["known"]) + ["reference"] * bool(counts["reference"])
    )


def amount(text: Compared) -> str:
    """Say how much of a text is shared, and with what."""
    first = text.matches[0]
    passages = "a passage" if len(first.passages) == 1 else "passages"
    said = (
        f"{quoted(text.name)} has {percent(first.words, text.words)} of its words "
        f"({first.words:,} of {text.words:,}) in {passages} shared with {named(first.other)}"
    )
    if text.shared - first.words >= PASSAGE:
        more = f"{text.others - 1:,} other texts are" if text.others > 2 else "one other text is"
        said += f", and {percent(text.shared, text.words)} if {more} counted too"
    return f"{said}."


def closeness(match: Match) -> str:
    if not match.identical:
        return f"No {SEED_RUN} words in a row are the same in both."
    same = f"Of those {match.words:,} words, {match.identical:,}"
    if match.identical == match.words:
        same = f"All {match.words:,} words"
    runs = f"runs of up to {match.longest:,}" if match.longest < match.identical else "one run"
    said = f"{same} match word for word, in {runs}."
    if match.quoted >= PASSAGE:
        said += f" Quotation marks enclose {match.quoted:,} of the {match.words:,}."
    if match.other.role != "source" and match.in_sources >= PASSAGE:
        said += f" A source has {match.in_sources:,} of them too, so both texts may draw on it."
    return said


def longest_run(match: Match) -> str:
    if not (run := match.run):
        return ""
    whole = match.longest <= MOST_QUOTED
    wording = quoted(" ".join(run.wording.split()) + " …" * (not whole))
    which = "The longest" if match.longest < match.identical else "It"
    return f"{which} {'is' if whole else 'begins'} {wording} ({lines(run)})."


def spellings(match: Match) -> str:
    found = [quoted(one.word) for one in match.oddities if one.kind == "spelling"]
    if not found:
        return ""
    return f"Both have the same non-standard spelling{'s' * (len(found) > 1)}: {listed(found, 5)}."


def leading(figures: Figures) -> list[Compared]:
    """Return the substantial texts, less those that only mirror one before them."""
    found: dict[frozenset[str], Compared] = {}
    for text in figures.substantial:
        other = text.matches[0].other
        mirrored = other.role == "disputed" and text.others == 1
        found.setdefault(frozenset([text.name, other.name] if mirrored else [text.name]), text)
    return list(found.values())


def in_brief(text: Compared) -> str:
    first = text.matches[0]
    return " ".join([amount(text), closeness(first), longest_run(first), spellings(first)]).strip()


def amounts(figures: Figures, word: Callable[[Compared], str] = amount) -> list[str]:
    found = leading(figures)
    said = [word(text) for text in found[:_MOST_NAMED]]
    if rest := [quoted(text.name) for text in found[_MOST_NAMED:]]:
        said.append(f"Substantial wording is also shared by {listed(rest, _MOST_LISTED)}.")
    return said


def overall(figures: Figures) -> str:
    texts, much = figures.texts, figures.substantial
    if len(leading(figures)) == 1:
        return amount(much[0])
    if much:
        every = "Both" if len(texts) == 2 else f"All {len(texts):,}"
        which = every if len(much) == len(texts) else f"{len(much):,} of the {len(texts):,}"
        return f"{which} disputed texts share substantial wording{_with_what(figures)}."
    if all(map(_is_too_short, texts)):
        return too_short(figures)
    some = any(text.shared for text in texts)
    what = "substantial wording" if some else "passage"
    others = searched(figures, "or")
    stock = max(text.stock_words for text in texts)
    apart = ", stock wording aside" * bool(stock)
    if len(texts) == 1:
        apart = f", apart from stock wording ({stock:,} of its {texts[0].words:,} words)" * bool(
            stock
        )
        return f"{quoted(texts[0].name)} shares no {what} with {others}{apart}."
    shares = "any substantial wording" if some else "a passage"
    return f"No disputed text shares {shares} with {others}{apart}."


def _with_what(figures: Figures) -> str:
    found = leading(figures)
    first, *rest = (text.matches[0].other for text in found)
    if all(other == first for other in rest) and first.role != "disputed":
        return f", {'each' if found[2:] else 'both'} chiefly with {named(first)}"
    if found[_MOST_NAMED:]:
        return " with other texts"
    return ". The main pairs are " + "; and ".join(map(_pair, found))


def _pair(text: Compared) -> str:
    other = text.matches[0].other
    partner = quoted(other.name) if other.role == "disputed" else named(other)
    return f"{quoted(text.name)} with {partner}"


def the_rest(figures: Figures) -> str:
    """Where some texts are picked out, the others must not be left under suspicion."""
    much = {text.name for text in figures.substantial}
    if not (rest := [text for text in figures.texts if text.name not in much]):
        return ""
    what = "No substantial wording" if any(text.shared for text in rest) else "No passage"
    aside = ", stock wording aside" * any(text.stock_words for text in rest)
    names = listed((quoted(text.name) for text in rest), _MOST_LISTED)
    return f"{what} was found to be shared by {names}{aside}."


def _is_too_short(text: Compared) -> bool:
    return text.words < PASSAGE and not text.shared


def too_short(figures: Figures) -> str:
    names = [quoted(text.name) for text in figures.texts if _is_too_short(text)]
    return (
        f"A shared passage needs about {PASSAGE} words, so none could have been found in "
        f"{listed(names, 5)}." * bool(names)
    )


def of_stock(found: list[Stock]) -> str:
    if not found:
        return ""
    one = found[0]
    wording = opening(one.wording, _STOCK_WORDS)
    why = f"is also in {plural(one.texts, 'other text')}" if one.texts else "is a set formula"
    return (
        f"Stock wording is not counted. {'The longest piece' if found[1:] else 'Here that'} is "
        f"{wording} ({one.words:,} words), in {listed(one.disputed, 3)}. It {why}."
    )


def run_length(place: int) -> str:
    """Name a place in a baseline's `runs`."""
    words = SEED_RUN - 1 + place
    return f"under {SEED_RUN}" if not place else f"{words}{' or more' * (words == PASSAGE)}"


def _median_run(found: Baseline) -> str:
    totals = (sum(found.runs[: place + 1]) for place in range(len(found.runs)))
    return run_length(next(n for n, total in enumerate(totals) if 2 * total >= found.pairs))


def usual(figures: Figures) -> str:
    """Say how much independent texts share."""
    found = figures.baseline
    if not found:
        return (
            "The case has too few texts of a like length by other writers to measure how much "
            "independent texts of this kind share. Add some as reference texts."
        )
    which = (
        f"{found.pairs:,} pairs of texts by different {writers(figures)} writers"
        if found.independent
        else f"{found.pairs:,} pairs of the disputed texts, which may not be independent,"
    )
    sharing = "None shares a passage"
    if shares := found.shares:
        sharing = f"Of those, {len(shares):,} {'share' if shares[1:] else 'shares'} a passage"
        sharing += f", which covers at most {percent(shares[0])} of a text" * (shares[0] < 1)
    aside = ", stock wording aside" * bool(figures.stock)
    return (
        f"For comparison, {which} were searched. {sharing}{aside}. In a typical pair, the "
        f"longest run in common is {_median_run(found)} words."
    ) + _ONE_EVENT * found.independent
