"""Leads from the wording: regional spellings and words, and signs of disguised spelling."""

from collections import Counter
from functools import cache

import numpy as np
from msgspec import Struct

from analyst_portal.wording import listed, quoted, spans
from attribution.engine import thresholds, word_lists
from attribution.engine.examination import Examination, Inquiry, Minimum
from attribution.engine.examinations.common.display import in_reference
from attribution.engine.examinations.common.owners import Owner
from attribution.engine.examinations.common.selection import (
    Omitted,
    Place,
    place_among,
    select,
    shown_or_lone,
)
from attribution.engine.features import spellings
from attribution.engine.features.intervals import share
from attribution.engine.features.tally import per_thousand
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Method,
    Paragraph,
    Result,
    Section,
    Table,
)
from attribution.engine.material import TextSet
from attribution.engine.search.concordance import Concordance, line_number
from attribution.engine.search.token_classes import LONG_WORD

FEWEST_WORDS = 10
_MOST_QUOTED = 12
LISTS = (
    "The lists of regional words are short. They were drawn up by a language model, and have not "
    "been checked against a dialect dictionary."
)
_SIGN = (
    "Easy words that are misspelt amid standard punctuation are taken as a sign of disguise. "
    "Most disguise leaves no such sign, so its absence shows nothing."
)

SPELLINGS = {"[spelling:british]": "British spelling", "[spelling:american]": "American spelling"}
_BY_SOUND = "[spelling:by-sound]"
_NONSTANDARD = "[spelling:nonstandard]"
_LONG = "[spelling:long]"
_KEPT = "[start:sentence][case:title|upper] || n't|'m|'ve|'re|'ll || =I"
_BROKEN = (
    "[start:sentence][case:lower] || nt[gap:none] || =i || ,|.[gap:space] || , [word][gap:none]"
)
_MEASURES = {
    _BY_SOUND: "Everyday words respelt by their sound",
    _NONSTANDARD: "Words that Whilst's dictionary lacks, such as slips, slang and dialect",
    _LONG: f"Words of {LONG_WORD} letters or more, rightly spelt",
    _KEPT: "Capitals and apostrophes where the standard has them",
    _BROKEN: "Capitals, apostrophes and spaces missing or misplaced",
}


@cache
def regions() -> dict[str, str]:
    """Return the pattern of each regional spelling or word, with what it suggests."""
    return SPELLINGS | {
        pattern.strip(): region
        for region, patterns in word_lists.toml("regions").items()
        for pattern in patterns.split(";")
    }


class Profile(Owner, frozen=True):
    words: int
    counts: dict[str, int]  # by pattern, of those that occur
    disguised: bool  # easy words are misspelt in writing that is otherwise standard

    @property
    def regional(self) -> list[str]:
        return [pattern for pattern in regions() if pattern in self.counts]

    @property
    def regional_words(self) -> Counter[str]:
        """Their number, by region."""
        words = Counter[str]()
        for pattern in self.regional:
            if pattern not in SPELLINGS:
                words[regions()[pattern]] += self.counts[pattern]
        return words

    @property
    def standard(self) -> str:
        """Say how standard its capitals and apostrophes are, where that suggests disguise."""
        return f"capitals and apostrophes are {'mostly ' * (_BROKEN in self.counts)}standard"

    def count(self, pattern: str) -> Cell:
        return self.linked(self.counts.get(pattern, 0), pattern)


class Quotations(Struct, frozen=True):
    wordings: dict[str, list[str]]  # by pattern, in lower case and commonest first
    lines: dict[str, list[int]]  # by wording, of the regional and the respelt
    respelt: list[tuple[str, str]]  # as written, and the word that it stands for


class Figures(Struct, frozen=True):
    texts: list[Profile]
    quotations: dict[str, Quotations]  # from each text that is shown
    reference_writers: int
    reference_uses: dict[str, tuple[int, int]]  # by pattern: uses, and the writers who have it
    reference_rates: dict[str, float]  # by pattern: the median writer's, a thousand words
    omitted: Omitted


def measure(inquiry: Inquiry) -> Figures:
    texts, _, omitted = select(inquiry, FEWEST_WORDS)
    case, concordance = inquiry.case, Concordance(inquiry.case, inquiry.plan)
    tally = concordance.tally
    found = {pattern: concordance.matcher.find(pattern) for pattern in (*_MEASURES, *regions())}
    by_unit = np.column_stack([tally.count(starts) for starts, _ in found.values()])

    def uses_of(text: TextSet, pattern: str) -> list[tuple[str, int]]:
        """Return each one's wording and first token."""
        (starts, stops), rows = found[pattern], tally.rows(text)
        units = tally.unit_of[starts]
        own = (units >= rows.start) & (units < rows.stop)
        places = zip(starts[own].tolist(), stops[own].tolist(), strict=True)
        return [(case.tokens.wording(start, stop).lower(), start) for start, stop in places]

    def wordings(text: TextSet, pattern: str) -> list[str]:
        matched = Counter(wording for wording, _ in uses_of(text, pattern))
        return [wording for wording, _ in matched.most_common()]

    def lines(text: TextSet, patterns: list[str]) -> dict[str, list[int]]:
        numbers: dict[str, set[int]] = {}
        for wording, start in (use for pattern in patterns for use in uses_of(text, pattern)):
            numbers.setdefault(wording, set()).add(line_number(case, start) or 0)
        return {wording: sorted(own) for wording, own in numbers.items()}

    def profile(text: TextSet, row: list[int]) -> Profile:
        counts = Counter({pattern: n for pattern, n in zip(found, row, strict=True) if n})
        disguised = (
            per_thousand(counts[_BY_SOUND], text.whole.words) >= thresholds.RESPELT_RATE
            and counts[_KEPT] >= thresholds.STANDARD_MARKS
            and share(counts[_KEPT], counts[_KEPT] + counts[_BROKEN]) >= thresholds.STANDARD_SHARE
            and len(wordings(text, _BY_SOUND)) >= thresholds.RESPELT_WORDS
        )
        return Profile(text.name, True, text.whole.words, dict(counts), bool(disguised))

    profiles = list(map(profile, texts, tally.totals(by_unit, texts).tolist()))
    quotations = {
        text.name: Quotations(
            {pattern: wordings(text, pattern) for pattern in (_LONG, *profiles[n].regional)},
            lines(text, [_BY_SOUND, *profiles[n].regional]),
            [(word, spellings.sounded_out().get(word, word)) for word in wordings(text, _BY_SOUND)],
        )
        for n, text in shown_or_lone(inquiry, texts)
    }
    uses = dict(zip(found, tally.totals(by_unit, case.reference).T, strict=True))
    words = tally.totals(tally.words, case.reference)
    regional = dict.fromkeys(pattern for one in profiles for pattern in one.regional)
    return Figures(
        profiles,
        quotations,
        len(words),
        {p: (int(uses[p].sum()), int(np.count_nonzero(uses[p]))) for p in regional},
        {p: float(np.median(per_thousand(uses[p], words))) for p in _MEASURES if len(words)},
        omitted,
    )


def describe(figures: Figures) -> Result:
    texts = figures.texts
    columns = [Column("Disputed text"), Column("Words", ","), Column("British spellings")]
    columns += map(Column, ("American spellings", "Regional words", "Spelt by sound"))
    rows = [_row(text) for text in texts]
    table = Table("Leads, not evidence", [*columns, Column("Sign of disguise")], rows, _SIGN)
    cautions = figures.omitted.cautions()
    # A lone text's own section has all that its row has.
    where: Place = "main" if texts[1:] or cautions else "detail"
    sections = [Section("Region and disguise", [table, *cautions], place=where)]
    place = place_among(len(texts), figures.omitted)
    for text in texts:
        if quotations := figures.quotations.get(text.name):
            blocks = [_regional(figures, text), *_disguise(text, quotations), _rates(figures, text)]
            sections.append(Section(f"Leads in {text.name}", blocks, text.name, place))
    examined = figures.omitted.leaving(text.name for text in texts)
    regional = f"No listed regional spelling or word occurs in {examined.any}."
    if names := [text.name for text in texts if text.regional]:
        regional = f"Regional spellings or words occur in {examined.some(names)}."
    disguise = "No sign of disguised spelling was seen."
    if names := [text.name for text in texts if text.disguised]:
        disguise = f"There is a sign of disguised spelling in {examined.some(names)}."
    return Result(f"{regional} {disguise}{examined.rest} These are leads, not evidence.", sections)


def _row(text: Profile) -> list[Cell]:
    words = text.regional_words
    return [
        text.name,
        text.words,
        *map(text.count, SPELLINGS),
        "; ".join(f"{region} ({count})" for region, count in words.most_common()) or "none",
        text.count(_BY_SOUND),
        "present" if text.disguised else "not seen",
    ]


def _regional(figures: Figures, text: Profile) -> Block:
    writers, quotations = figures.reference_writers, figures.quotations[text.name]
    rows: list[list[Cell]] = [
        [
            regions()[pattern],
            ", ".join(wordings := quotations.wordings[pattern][:_MOST_QUOTED]),
            text.count(pattern),
            spans(
                sorted({line for one in wordings for line in quotations.lines[one]})[:_MOST_QUOTED]
            ),
            *[in_reference(pattern, *figures.reference_uses[pattern], writers)] * bool(writers),
        ]
        for pattern in text.regional
    ]
    if not rows:
        return Paragraph("None of the listed regional spellings or words occurs.")
    headings = ["Suggests", "Wording", "Count", "Lines", *["Reference"] * bool(writers)]
    note = "Any of them may be a name, a quotation or a spelling checker's doing."
    note += (
        " The last column has the uses by the reference writers and, in brackets, how many of them "
        "have any. For spelling, every word of that kind is counted."
    ) * bool(writers)
    return Table("Regional spellings and words", list(map(Column, headings)), rows, note)


def _rates(figures: Figures, text: Profile) -> Block:
    rows: list[list[Cell]] = []
    for pattern, label in _MEASURES.items():
        rate = float(per_thousand(text.counts.get(pattern, 0), text.words))
        rows.append([label, text.count(pattern), rate])
        if figures.reference_writers:
            rows[-1].append(figures.reference_rates[pattern])
    columns = [Column("Feature"), Column("Count"), Column("For each 1,000 words", ".1f")]
    columns += [Column("The same, for a typical reference writer", ".1f")] * bool(
        figures.reference_writers
    )
    return Table("Spelling set against punctuation and hard words", columns, rows, _SIGN)


def _disguise(text: Profile, quotations: Quotations) -> list[Block]:
    respelt = [f"{quoted(written)} for {quoted(meant)}" for written, meant in quotations.respelt]
    if not respelt:
        return []
    found = f"Spelt by sound: {listed(respelt, _MOST_QUOTED)}."
    if not text.disguised:
        return [Paragraph(found)]
    hard = listed(map(quoted, quotations.wordings[_LONG]), 4)
    standard = f"Yet {text.standard}"
    standard += f", and harder words are rightly spelt: {hard}." if hard else "."
    reading = (
        "A writer who is pretending to spell badly can leave this pattern. So can dyslexia, "
        "a joke, or a keyboard that supplies the punctuation."
    )
    return [Paragraph(f"{found} {standard} {reading}")]


EXAMINATION = Examination(
    method=Method(
        title="Profile: region and disguise",
        question="Does the wording suggest the writer's region, or a feigned lack of schooling?",
        kind="lead",
        description=(
            "The text is searched for British and American spellings and for a list of regional "
            "words. Everyday words that are misspelt as they sound are set against the text's "
            "punctuation and hard words, as Shuy did with a ransom note that had “kan” and "
            "“kops” but was otherwise standard."
        ),
        limits=(
            f"A profile can shorten a list of suspects; it identifies nobody. {LISTS} People move, "
            "borrow words and use spelling checkers, so one regional word says little."
        ),
        sources=(
            "Shuy, R. W. (2001). DARE's role in linguistic profiling. DARE Newsletter, 4(3).",
        ),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=260,
    english_only=True,
    minimum=Minimum(disputed_words=FEWEST_WORDS),
)
