"""The checks on the material, each with what it found and what to collect."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from analyst_portal.wording import listed, plural
from attribution.engine.evidence.verbal import AGAINST
from attribution.engine.examinations.suitability.figures import Figures, Outlook, Span
from attribution.engine.preparation import languages
from attribution.engine.thresholds import (
    FEW_UNITS,
    FEW_WRITERS,
    LITTLE_KNOWN,
    SHORT_DISPUTED,
    UNEQUAL_AMOUNTS,
)


class Check(NamedTuple):
    subject: str
    state: Literal["good", "weakens", "prevents"]
    found: str
    collect: str = ""


def checks_on(figures: Figures) -> list[Check]:
    kinds = [_language]
    if figures.weighs_candidates:
        kinds = [_ratios, _lengths, _independence, _duplicates, _language, _records]
    elif figures.candidates or figures.reference or figures.left_out or figures.shared:
        kinds = [_duplicates, _language]
    return [check for kind in kinds for check in kind(figures)]


def _ratios(figures: Figures) -> Iterator[Check]:
    if not figures.candidates:
        yield Check(
            "Candidates",
            "prevents",
            "There is no candidate author, so the texts can only be described.",
            "Name a candidate author and collect their known texts.",
        )
    for outlook in figures.outlooks:
        yield from _comparison(outlook, len(figures.disputed))
        yield from _reach(outlook, figures)
    if figures.imitated:
        names = listed(figures.imitated, 5)
        yield Check("Imitation", "prevents", f"It is alleged, so no ratio can favour {names}.")


def _comparison(outlook: Outlook, texts: int) -> Iterator[Check]:
    subject = f"A ratio {AGAINST[outlook.alternative]}"
    barred = sorted({str(why.about["name"]) for why in outlook.reasons if why.about.get("name")})
    if outlook.blocked:
        which = "" if len(outlook.blocked) == texts else f" for {listed(outlook.blocked, 5)}"
        yield Check(subject, "prevents", f"None can be given{which}.")
    if barred and len(outlook.blocked) < texts:
        yield Check(subject, "prevents", f"Some or all are ruled out for {listed(barred, 5)}.")
    if outlook.none_in_favour:
        yield Check(
            subject,
            "prevents",
            f"None can favour {listed(outlook.none_in_favour, 5)}, whose known texts are by "
            "measurement unlike the other writers'. One against them can be given.",
            "Collect a reference corpus of the same genre as the known texts.",
        )
    if outlook.none_against:
        yield Check(
            subject,
            "prevents",
            f"None can count against a candidate for {listed(outlook.none_against, 5)}. By "
            "measurement such a text is unlike the other writers', and may score low with anyone.",
            "Collect known and reference texts of the same genre as the disputed ones.",
        )
    if not (outlook.reasons or outlook.none_in_favour or outlook.none_against):
        yield Check(subject, "good", "Nothing found before scoring prevents one.")


def _between(span: Span) -> str:
    return " to ".join(f"{end:,}" for end in dict.fromkeys(span))


def _reach(outlook: Outlook, figures: Figures) -> Iterator[Check]:
    if not outlook.disputed_words:
        return
    known = ""
    if outlook.known_words:
        known = f", each set against {_between(outlook.known_words)} words of known writing"
    found = f"The method is tested on texts of {_between(outlook.disputed_words)} words{known}."
    subject = f"Validation {AGAINST[outlook.alternative]}"
    if outlook.cut_short:
        yield Check(
            subject,
            "weakens",
            f"{found} That is under half the length of {listed(outlook.cut_short, 5)}, so the "
            "ratio will be weaker than the text could bear.",
            "Collect more writing by each writer, so that longer texts can be held out.",
        )
    else:
        yield Check(subject, "good", found)
    if outlook.most:
        population = outlook.alternative == "population"
        behind = "other writers who are comparable" if population else "texts by the others"
        found = f"No ratio can be greater than the number of {behind}: {_between(outlook.most)}."
        few = outlook.most[1] < FEW_WRITERS
        advice = _more_writers(figures) if few and population else ""
        subject = f"Strength {AGAINST[outlook.alternative]}"
        yield Check(subject, "weakens" if few else "good", found, advice)
    if outlook.alternative != "population" and not figures.closed_list_because.strip():
        yield Check(
            "Grounds",
            "weakens",
            f"A ratio {AGAINST[outlook.alternative]} assumes that the author is listed, and no "
            "grounds for that are recorded.",
            "Record the grounds for assuming that the author is listed.",
        )


def _more_writers(figures: Figures) -> str:
    if not figures.reference_authors:
        return f"Collect a reference corpus of {FEW_WRITERS} or more similar writers."
    has = f"the reference corpus has {plural(figures.reference_authors, 'writer')}"
    if figures.reference_authors < FEW_WRITERS:
        return f"Collect texts by more similar writers, to make {FEW_WRITERS} or more: {has}."
    return (
        f"Collect reference texts that are more like the known ones in kind and amount: {has}, "
        "but few of them are comparable."
    )


def _lengths(figures: Figures) -> Iterator[Check]:
    if short := [text.name for text in figures.disputed if text.words < SHORT_DISPUTED]:
        found = f"Under {SHORT_DISPUTED} words, which seldom gives strong evidence"
        yield Check("Disputed length", "weakens", f"{found}: {listed(short, 5)}.")
    else:
        found = f"Each disputed text has at least {SHORT_DISPUTED} words."
        yield Check("Disputed length", "good", found)
    words = {one.name: one.words for one in figures.candidates}
    if little := [name for name in words if words[name] < LITTLE_KNOWN]:
        yield Check(
            "Known length",
            "weakens",
            f"Under {LITTLE_KNOWN:,} known words: {listed(little, 5)}.",
            f"Collect more known writing by {listed(little, 5)}: a few thousand words if possible.",
        )
    elif words:
        found = f"Each candidate has at least {LITTLE_KNOWN:,} known words."
        yield Check("Known length", "good", found)
    if words and max(words.values()) > UNEQUAL_AMOUNTS * min(words.values()):
        least, most = min(words, key=words.__getitem__), max(words, key=words.__getitem__)
        yield Check(
            "Unequal amounts",
            "weakens",
            f"{most} has {words[most]:,} known words and {least} has {words[least]:,}. Less text "
            "gives a less exact picture of a writer.",
        )


def _independence(figures: Figures) -> Iterator[Check]:
    subject = "Separate occasions"
    if single := listed((one.name for one in figures.candidates if one.units == 1), 5):
        found = f"All the known writing comes from one document, thread or day: {single}."
        yield Check(
            subject, "weakens", found, f"Collect texts that {single} wrote on other occasions."
        )
    if few := listed((one.name for one in figures.candidates if 1 < one.units < FEW_UNITS), 5):
        found = f"Fewer than {FEW_UNITS} documents, threads or days: {few}."
        yield Check(subject, "weakens", found, f"Collect more separate texts by {few}.")
    if figures.candidates and not single and not few:
        found = f"Each candidate has at least {FEW_UNITS} documents, threads or days."
        yield Check(subject, "good", found)


def _duplicates(figures: Figures) -> Iterator[Check]:
    if aliases := sorted({one.owner for one in figures.left_out if one.reason == "candidate"}):
        yield Check(
            "Candidate in the corpus",
            "weakens",
            "Left out of the reference corpus, for sharing a name or a text with a candidate: "
            f"{listed(aliases, 5)}.",
        )
    if names := [one.name for one in figures.left_out if one.reason != "candidate"]:
        yield Check("Duplicates", "weakens", f"Left out of every examination: {listed(names, 5)}.")
    if pairs := [" with ".join(f"{n} ({who})" for n, who in pair) for pair in figures.contested]:
        found = "Left out of the ratio, as much the same wording under two authors"
        yield Check("Near-duplicates", "weakens", f"{found}: {listed(pairs, 3)}.")
    if figures.related:
        found = "Texts by one author that share passages are held out together"
        yield Check("Drafts", "good", f"{found}: {plural(figures.related, 'pair')}.")
    shared = [f"{text} with {other}" for text, other in figures.shared]
    # Where it is all that was asked, it is the answer and no weakness.
    if shared and list(figures.questions) != ["copied"]:
        found = "Substantial wording is shared, and may not be the writer's own"
        yield Check("Shared wording", "weakens", f"{found}: {listed(shared, 3)}.")
    if not (figures.left_out or pairs or figures.related or shared):
        found = "No known or reference text repeats another, and no disputed text shares much"
        yield Check("Duplicates", "good", f"{found} wording with another text.")


def _language(figures: Figures) -> Iterator[Check]:
    others = figures.foreign | {
        f"the known texts of {why.about['name']}": str(why.about["found"])
        for outlook in figures.outlooks
        for why in outlook.reasons
        if why.code == "known language"
    }
    if others:
        named = listed((f"{name} ({language})" for name, language in others.items()), 5)
        found = f"The other texts are in {figures.language or 'English'}, unlike {named}."
        # Where no ratio is sought, the other texts are still examined.
        yield Check("Language", "prevents" if figures.weighs_candidates else "weakens", found)
    elif language := figures.language:
        yield _in_language(language)
    else:
        yield Check("Language", "weakens", "No one language was detected. English is assumed.")


def _in_language(language: str) -> Check:
    if language == "English":
        return Check("Language", "good", "The texts are in English.")
    measured = language in languages.OWN_LISTS
    if measured:
        kept = f"Whilst's list of {language} grammatical words, adverbs and general words"
    elif languages.word_list(language):
        kept = f"a published list of common {language} words"
    else:
        kept = "the words that most of this case's documents use, some of them perhaps topical"
    endings = ", and the endings of other words" * bool(languages.stemmer_for(language))
    found = (
        f"The texts are in {language}. Masking keeps {kept}"
        f"{endings}. Adjectives, adverbs, region and disguise are examined only in English."
    )
    untested = f" Whilst's accuracy in {language} has not been measured outside this case."
    return Check("Language", "good" if measured else "weakens", found + untested * (not measured))


def _records(figures: Figures) -> Iterator[Check]:
    if unrecorded := [role for role, genre in figures.genres.items() if not genre]:
        yield Check(
            "Genre",
            "weakens",
            f"No genre is recorded for the {listed(unrecorded)} texts, so none can be compared.",
            "Record the genre of each kind of text.",
        )
    else:
        genres = "; ".join(
            f"{genre} for the {role} texts" for role, genre in figures.genres.items()
        )
        yield Check("Genre", "good", f"It is recorded as {genres}.")
    if figures.undated:
        found = f"The {listed(figures.undated)} texts have no dates"
        yield Check("Dates", "weakens", f"{found}, so a gap in time cannot be checked.")
