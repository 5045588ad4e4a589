"""Features and their counts in plain words."""

import re
from functools import cache

from analyst_portal.wording import listed, plural, quoted, spans
from attribution.engine.examinations.common.display import out_of
from attribution.engine.examinations.features.figures import Feature, Figures
from attribution.engine.examinations.habits.choices import Form, usual_choices
from attribution.engine.features.tally import per_thousand
from attribution.engine.plan import KeptFeature

_NAMES = {
    "misspelling": "the spelling {}",
    "word": "the word {}",
    "form": "the form {}",
    "mark": "the mark {}",
    "face": "the face or emoji {}",
    "phrase": "the phrase {}",
    "opening": "{} to open a message or paragraph",
    "closing": "{} to close a message or paragraph",
    "sentence": "{} to open a sentence",
    "space before": "a space before {}",
    "no space before": "no space before {}",
    "space after": "a space after {}",
    "no space after": "no space after {}",
}
# Labels in the list of choices that describe a form, where the others quote it.
_DESCRIBES = re.compile(
    r"(an?|no|one|two|three|four|repeated|lower|capital|typed|Mr\.?)[ -](?!lot$|one$)|emoji"
)
_REWORDED = {
    "as in ": "spellings such as {}",
    "opens with ": "{} as a greeting",
    "signs off ": "{} as a sign-off",
    "ends with ": "{} at the end",
}
# A reader who counts by hand must be told what was left out, since it may be another word.
_NOT_COUNTING = {
    "an apostrophe (don't, I'm)": "it's, I'll or others that spell a common word without it",
    "no apostrophe (dont, im)": "its, ill or others that are common words",
    "capital I (I, I'm)": "ill or id",
    "lower-case i (i, im)": "ill or id",
}
_LIKELY_CONTRACTIONS = frozenset(("its", "ill", "id", "lets"))
_MARKS = {
    ".": "the full stop",
    ",": "the comma",
    ";": "the semicolon",
    ":": "the colon",
    "!": "the exclamation mark",
    "?": "the question mark",
}
_COUNTED = "They are counted, not weighed, and several may come from one habit."
AT_EDGES = "only in what may be a greeting, sign-off or footer"


@cache
def _listed_names() -> dict[str, str]:
    names = {}
    for choice in usual_choices(english=True):
        for form in choice.forms:
            rivals = choice.forms[1:] if form is choice.forms[0] else choice.forms[:1]
            names[form.pattern] = listed_name(form, rivals)
    return names


def listed_name(form: Form, rivals: tuple[Form, ...]) -> str:
    label = form.label
    for opening, name in _REWORDED.items():
        if label.startswith(opening):
            return name.format(quoted(label.removeprefix(opening)))
    if label in _NOT_COUNTING:
        return f"{label.removesuffix(')')}; not counting {_NOT_COUNTING[label]})"
    if _DESCRIBES.match(label):
        return label
    words = form.spellings, rivals[0].spellings if len(rivals) == 1 else [r.label for r in rivals]
    every, others = ([re.sub(r" \(.*", "", word) for word in own] for own in words)
    few = len(others) < 4 or len(rivals) == 1
    return f"{_either(every)} rather than {_either(others) if few else 'other forms'}"


def _either(words: list[str]) -> str:
    *most, last = map(quoted, words)
    return f"{', '.join(most)} or {last}" if most else last


def name(feature: Feature) -> str:
    if feature.kept:
        return feature.kept.name
    if feature.kind == "listed":
        return _listed_names().get(feature.pattern, quoted(feature.pattern))
    if feature.kind == "mark" and feature.wording in _MARKS:
        return _MARKS[feature.wording]
    return _NAMES[feature.kind].format(quoted(re.sub(r"\bi\b", "I", feature.wording)))


def habit(feature: Feature) -> str:
    """Return what features have in common if a reader would take them for one, as dont and its."""
    bare = not _LIKELY_CONTRACTIONS.isdisjoint(feature.wording.split())
    choice = feature.kind == "listed" and " apostrophe (" in name(feature)
    return "apostrophes" if bare or choice else feature.pattern


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def cell(feature: Feature, uses: int, occasions: int) -> str | None:
    """Return such as "15 (25.0)", a count and its rate a thousand words, or "40 of 42"."""
    if not feature.by_words:
        return out_of(uses, occasions) if occasions else None
    return f"{uses:,} ({per_thousand(uses, occasions):.1f})" if uses else "0"


def population_cell(feature: Feature) -> str | None:
    count = feature.population
    if not (count and count.out_of):
        return None
    writers = f"{out_of(count.having, count.among)} writers"
    if feature.by_words:
        return f"{count.uses:,} ({per_thousand(count.uses, count.out_of):.1f}; {writers})"
    return f"{out_of(count.uses, count.out_of)} ({writers})"


def how_often(feature: Feature, uses: int, occasions: int) -> str:
    """Return such as "3 times in 60 words", or "3 times in 4 chances"."""
    if occasions == 1 and not feature.by_words:
        return "at the only chance"
    among = f"in {plural(occasions, 'word' if feature.by_words else 'chance')}"
    return f"{({1: 'once', 2: 'twice'}).get(uses, f'{uses:,} times')} {among}" if uses else among


def lines(numbers: list[int], most: int = 8) -> str:
    """`most` are named, unless all can be as briefly."""
    some = f"{spans(numbers[:most])} and {len(numbers) - most:,} more"
    return min(spans(numbers), some, key=len) if numbers[most:] else spans(numbers)


def provenance(kept: KeptFeature) -> str:
    when = f"on {kept.made[:10]} at {kept.made[11:16]} UTC"
    when += f", and revised on {kept.revised[:10]}" * bool(kept.revised)
    return (
        f"Chosen by the analyst after seeing the texts, {when}. "
        "It has not been tested against chance, and is no part of any likelihood ratio."
    )


def how_found(figures: Figures, names: list[str]) -> str:
    """Say how these candidates' features were found, and what they cannot show."""
    untested = [one.name for one in figures.candidates if one.name in names and not one.tested]
    said = "The features were found in the known writing, without regard to the disputed text."
    if len(untested) < len(names):
        said += (
            f" About {float(f'{figures.tried:.2g}'):,.0f} possible features were tried. Only those "
            "that passed a test against chance were kept, and of those, on average, up to one in "
            "ten may still be due to chance."
        )
    if untested and len(figures.candidates) == 1 and not figures.reference_writers:
        said += (
            " With no other writer to compare, they are only the informal or irregular forms, and "
            "many people may share them."
        )
    elif untested:
        said += (
            f" For {listed(untested, 5)} there are too few documents or other writers to rule out "
            "chance, so only informal or irregular forms are shown, untested."
        )
    return f"{said} {_COUNTED}"
