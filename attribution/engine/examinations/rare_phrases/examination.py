"""Phrases that a disputed text shares with one candidate, and with no other writer."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from analyst_portal.wording import plural
from attribution.engine.examination import Examination, Inquiry, Minimum, Setting
from attribution.engine.examinations.common.citations import COULTHARD
from attribution.engine.examinations.common.display import MOST_CHARTED, out_of
from attribution.engine.examinations.common.selection import (
    Omitted,
    place_among,
    select,
    shown_or_lone,
)
from attribution.engine.examinations.rare_phrases.phrases import Phrase, unshared_phrases
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Linked,
    Lookup,
    Method,
    Paragraph,
    Result,
    Section,
    Table,
)
from attribution.engine.material import TextSet
from attribution.engine.search import patterns
from attribution.engine.search.concordance import Concordance
from attribution.engine.thresholds import RARITY_WORDS, RARITY_WRITERS, WELL_ABOVE_CHANCE

_FEWEST_DISPUTED = 10  # words
_MOST_LISTED = 25
_COUNTS = (Column("Phrases"), Column("By chance", ".1f"))
_CHANCE = (
    "Any two writers share some phrases that nobody else in a corpus has. “By chance” is the "
    "number that the text shares in this way with reference writers, scaled to the amount of the "
    "candidate's known writing."
)


class Listed(Struct, frozen=True):
    wording: str
    words: int
    candidate: str
    pattern: str | None = None  # None where the phrase is too long to be searched for
    here: int = 0
    theirs: int = 0
    their_units: tuple[int, int] = (0, 0)  # those that have it, and all


class Sharing(Struct, frozen=True):
    name: str
    words: int
    rare: int
    standing: list[tuple[str, int, float | None]]  # candidate, phrases, chance; most above it first
    well_above_chance: bool  # the first of them


class InCommon(NamedTuple):
    number: int
    by_chance: float | None
    longest: list[Listed]
    well_above_chance: bool


class Figures(Struct, frozen=True):
    reference_words: int
    other_writers: bool  # than one candidate
    rarity_known: bool
    texts: list[Sharing]
    longest: dict[str, list[Listed]]  # of each text that is shown
    omitted: Omitted

    def in_common(self, text: str, candidate: str) -> InCommon | None:
        longest = [one for one in self.longest.get(text, []) if one.candidate == candidate]
        found = (
            InCommon(number, chance, longest, own.well_above_chance and not place)
            for own in self.texts
            if own.name == text
            for place, (name, number, chance) in enumerate(own.standing)
            if name == candidate
        )
        return next(found, None)


def measure(inquiry: Inquiry) -> Figures:
    case = inquiry.case
    words, writers = sum(writer.whole.words for writer in case.reference), len(case.reference)
    rarity_known = words >= RARITY_WORDS and writers >= RARITY_WRITERS
    texts, candidates, omitted = select(inquiry, _FEWEST_DISPUTED)
    # Everyone who writes from one office or phone has its footer.
    found = {
        name: [one for one in own if not case.edges[one.start : one.stop].all()]
        for name, own in unshared_phrases(case, inquiry.number("shortest")).items()
    }
    concordance, longest = Concordance(case, inquiry.plan), {}
    for _, text in shown_or_lone(inquiry, texts):
        rare = [phrase for phrase in found[text.name] if phrase.writer < len(candidates)]
        rare.sort(key=lambda phrase: -phrase.words)
        longest[text.name] = [_listed(concordance, text, phrase) for phrase in rare[:_MOST_LISTED]]
    against = words if rarity_known else None
    sharing = [_sharing(text, found[text.name], candidates, against) for text in texts]
    return Figures(words, writers + len(candidates) > 1, rarity_known, sharing, longest, omitted)


def _sharing(
    text: TextSet, phrases: list[Phrase], candidates: list[TextSet], reference_words: int | None
) -> Sharing:
    from scipy.special import gammainc

    writers = np.array([phrase.writer for phrase in phrases], np.intp)
    counts = np.bincount(writers, minlength=len(candidates))[: len(candidates)]
    rare = int(counts.sum())
    standing: list[tuple[str, int, float | None]]
    if reference_words is None:
        most = np.argsort(-counts, kind="stable")[:MOST_CHARTED]
        standing = [(candidates[one].name, int(counts[one]), None) for one in most]
        return Sharing(text.name, text.whole.words, rare, standing, well_above_chance=False)
    # One is added so that a short text which shares nothing does not make chance nil.
    known_words = np.array([one.whole.words for one in candidates])
    chance = (len(phrases) - rare + 1) * known_words / reference_words
    tail = np.where(counts > 0, gammainc(np.maximum(counts, 1), chance), 1)  # Poisson's
    order = np.argsort(tail, kind="stable")[:MOST_CHARTED]
    standing = [(candidates[one].name, int(counts[one]), float(chance[one])) for one in order]
    above = bool(tail.min() * len(candidates) < WELL_ABOVE_CHANCE)
    return Sharing(text.name, text.whole.words, rare, standing, above)


def _listed(concordance: Concordance, text: TextSet, phrase: Phrase) -> Listed:
    case, tally = concordance.case, concordance.tally
    candidate = case.candidates[phrase.writer]
    named = case.tokens.wording(phrase.start, phrase.stop), phrase.words, candidate.name
    if len(pattern := patterns.phrase(phrase.forms)) > patterns.LONGEST:
        return Listed(*named)
    counts = tally.count(concordance.matcher.find(pattern)[0])
    here, theirs = counts[tally.rows(text)], counts[tally.rows(candidate)]
    units = int(np.count_nonzero(theirs)), len(theirs)
    return Listed(*named, pattern, int(here.sum()), int(theirs.sum()), units)


def describe(figures: Figures) -> Result:
    overview = _against_chance if figures.rarity_known else _rarity_unknown
    summary, blocks = overview(figures)
    blocks += figures.omitted.cautions()
    sections = [Section("Phrases in common", blocks, on_authorship=figures.rarity_known)]
    for text in figures.texts:
        if text.name in figures.longest:
            sections += _detail(figures, text)
    return Result(summary + figures.omitted.leaving(t.name for t in figures.texts).rest, sections)


def _against_chance(figures: Figures) -> tuple[str, list[Block]]:
    rows: list[list[Cell]] = []
    for text in figures.texts:
        leader = text.standing[0] if text.well_above_chance else ("no one", None, None)
        rows.append([text.name, text.words, text.rare, *leader])
    columns = [Column("Disputed text"), Column("Words", ","), Column("Rare phrases")]
    columns += [Column("Well above chance"), *_COUNTS]
    table = Table("Rare phrases shared with one candidate", columns, rows, _CHANCE)
    examined = figures.omitted.leaving(text.name for text in figures.texts)
    if above := [text.name for text in figures.texts if text.well_above_chance]:
        first, *others = {text.standing[0][0] for text in figures.texts if text.well_above_chance}
        who, texts = "One candidate" if others else first, examined.some(above)
    else:
        who, texts = "No candidate", examined.any
    return f"{who} shares far more rare phrases with {texts} than chance would give.", [table]


def _rarity_unknown(figures: Figures) -> tuple[str, list[Block]]:
    rows: list[list[Cell]] = [[text.name, text.words, text.rare] for text in figures.texts]
    columns = [Column("Disputed text"), Column("Words", ","), Column("Phrases in common")]
    caution = (
        "Their rarity is unknown, and any two writers share some phrases. To tell takes a "
        f"reference corpus of {RARITY_WORDS:,} words by {RARITY_WRITERS} or more other writers."
    )
    number = sum(text.rare for text in figures.texts)
    summary = (
        f"The disputed writing shares {plural(number, 'phrase')} with known writing."
        + " How rare such wording is cannot be told from this material." * bool(number)
    )
    table = Table("Phrases shared with one candidate", columns, rows)
    return summary, [table, Paragraph(caution, "caution")]


def _detail(figures: Figures, text: Sharing) -> Iterator[Section]:
    title, place = f"Phrases in {text.name}", place_among(len(figures.texts), figures.omitted)
    if not text.rare:
        nothing = Paragraph("This text shares no phrase with any one candidate alone.")
        yield Section(title, [nothing], text.name, place)
        return
    rows = [_row(text.name, phrase) for phrase in figures.longest[text.name]]
    headings = ["Phrase", "Words", "Candidate", "In this text", "In theirs", "Their documents"]
    note = "A long one may be a quotation, or copied."
    if figures.rarity_known:
        note = (
            f"None occurs in the {figures.reference_words:,} words of the reference corpus, or in "
            f"another candidate's texts. {note}"
        )
    if len(rows) < text.rare:
        note += f" The {len(rows)} longest of {text.rare:,} are listed."
    phrases = Table("The phrases", [Column(heading) for heading in headings], rows, note)
    yield Section(title, [phrases], text.name, place)
    if figures.rarity_known:
        columns = [Column("Candidate"), *_COUNTS]
        table = Table("Phrases by candidate", columns, [list(row) for row in text.standing])
        title = f"Who shares most with {text.name}"
        yield Section(title, [table], text.name, place, on_authorship=True)


def _row(text: str, phrase: Listed) -> list[Cell]:
    named: list[Cell] = [phrase.wording, phrase.words, phrase.candidate]
    if not phrase.pattern:
        return [*named, None, None, None]
    return [
        *named,
        Linked(phrase.here, Lookup(phrase.pattern, disputed=text)),
        Linked(phrase.theirs, Lookup(phrase.pattern, phrase.candidate)),
        out_of(*phrase.their_units),
    ]


EXAMINATION = Examination(
    method=Method(
        title="Phrases in common",
        question="Which phrases does the text share with one candidate and with no other writer?",
        description=(
            "Every run of words within a sentence of the disputed text is looked for in the known "
            "and reference texts, without regard to capitals. It is listed if one candidate has "
            "it and nobody else does. Of overlapping phrases, the longest is kept."
        ),
        limits=(
            "Rare means absent from the reference corpus, a tiny part of the language. Subject "
            "matter is not masked, so people who write about the same thing, or quote the same "
            "source or each other, share phrases. An imitator can copy one."
        ),
        sources=(COULTHARD,),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=230,
    settings=(Setting("shortest", "Fewest words in a phrase", 3, limits=(2, 10)),),
    fewest_candidates=1,
    minimum=Minimum(disputed_words=_FEWEST_DISPUTED),
)
