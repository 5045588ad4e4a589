"""Wording that each disputed text shares with every other text and with sources."""

from collections.abc import Iterator

from analyst_portal.wording import listed, plural, quoted
from attribution.engine.examination import CannotExamine, Examination, Inquiry, Minimum
from attribution.engine.examinations.common.citations import COULTHARD
from attribution.engine.examinations.common.selection import Place
from attribution.engine.examinations.shared_wording import sentences
from attribution.engine.examinations.shared_wording.figures import (
    Baseline,
    Compared,
    Figures,
    Match,
    Stock,
    is_much,
)
from attribution.engine.examinations.shared_wording.measuring import compare
from attribution.engine.examinations.shared_wording.side_by_side import side_by_side
from attribution.engine.finding import (
    Bars,
    Block,
    Cell,
    Column,
    Method,
    Paragraph,
    Result,
    Section,
    Series,
    Table,
)
from attribution.engine.thresholds import (
    PASSAGE,
    STOCK_TEXTS,
    STOCK_UNITS,
    SUBSTANTIAL_FEWEST,
    SUBSTANTIAL_IDENTICAL,
    SUBSTANTIAL_SHARE,
    SUBSTANTIAL_WORDS,
)

_MOST_IN_BODY = 3
_MUCH = "Substantial"
_ROLES = {"source": "Source", "disputed": "Disputed", "reference": "Reference"}
_PASSAGE = (
    f"A shared passage needs {PASSAGE} identical words in a row, or about ten matching words of "
    "substance that lie close together in both texts."
)
_COUNTING = (
    "A passage counts whole, with any words in it that were changed. Sharing is always "
    "substantial if it covers over half of a text. A smaller amount must pass three tests. (1) It "
    f"is at least {SUBSTANTIAL_FEWEST} words and {SUBSTANTIAL_SHARE:.0%} of the text, or else at "
    f"least {SUBSTANTIAL_WORDS} words. (2) At least {SUBSTANTIAL_IDENTICAL} of its words match "
    "exactly. (3) Independent texts in the case, if it has enough, seldom share as much."
)
_STOCK = (
    f"Wording is stock if it is a prescribed formula, if {STOCK_UNITS} further independent known "
    f"or reference documents have it, or if {STOCK_TEXTS} of those texts do."
)


def measure(inquiry: Inquiry) -> Figures:
    case = inquiry.case
    if not case.sources and len(case.disputed) == 1 and not (case.candidates or case.reference):
        raise CannotExamine(
            "There is nothing to compare the text with. Add a source from which it may have been "
            "copied, or a second disputed text."
        )
    return compare(inquiry, inquiry.shown)


def describe(figures: Figures) -> Result:
    which = "Each disputed text" if figures.texts[1:] else "The disputed text"
    opening: list[Block] = [
        Paragraph(f"{which} was compared with {sentences.searched(figures)}. {_PASSAGE}")
    ]
    if any(text.shared for text in figures.texts):
        opening.append(overview(figures))
    summary = sentences.overall(figures)
    notes = sentences.of_stock(figures.stock), sentences.too_short(figures)
    opening += [Paragraph(one) for one in notes if one and one != summary]
    sections = [Section("What is shared", opening)]
    shown = set(figures.shown)
    first = foremost(figures)
    for text in _most_shared_first(figures):
        if text.name in shown and text.shared:
            sections += _detail(figures, text, "main" if text.name in first else "detail")
    if any(text.shared for text in figures.texts):
        said = sentences.usual(figures)
        usual: list[Block] = [Paragraph(said, "caution")]
        if figures.baseline:
            usual = [Paragraph(said), _runs(figures.baseline)]
        sections.append(
            Section("What other texts share", usual, place="main" if first else "detail")
        )
    if figures.stock:
        sections.append(Section("Stock wording", [_stock(figures.stock)], place="detail"))
    entries = {text.name: {"shared_wording": _passages(text)} for text in figures.texts}
    return Result(summary, sections, entries)


def foremost(figures: Figures) -> list[str]:
    return [text.name for text in sentences.leading(figures)[:_MOST_IN_BODY]]


def _most_shared_first(figures: Figures) -> list[Compared]:
    return sorted(figures.texts, key=lambda one: -one.shared / max(one.words, 1))


def _passages(text: Compared) -> list[dict[str, str]]:
    return [
        {
            "with": one.theirs.file,
            "role": match.other.role,
            "text": one.ours.wording,
            "their_text": one.theirs.wording,
        }
        for match in text.matches
        for one in match.passages
    ]


def overview(figures: Figures) -> Table:
    much = {text.name for text in figures.substantial}
    rows: list[list[Cell]] = []
    for text in _most_shared_first(figures):
        first = text.matches[0] if text.matches else None
        verdict = "Not substantial" if not is_much(text) else "Usual for the kind"
        verdict = _MUCH if text.name in much else verdict if first else "None"
        chief: list[Cell] = [first.other.name, first.longest] if first else [None, None]
        rows.append([text.name, verdict, text.words, text.shared / max(text.words, 1), *chief])
    columns = [Column("Disputed text"), Column("Sharing", tones={_MUCH: "caution"})]
    columns += [Column("Words", ","), Column("Shared", ".0%"), Column("Chiefly with")]
    columns.append(Column("Longest run", ","))
    return Table("Wording shared with other texts", columns, rows, _COUNTING)


def _detail(figures: Figures, text: Compared, place: Place) -> Iterator[Section]:
    """Texts that draw on one source are set beside it before they are set beside each other."""
    chief: list[Block] = []
    further: list[Block] = [_matches(text)] * (text.others > 1)
    for match in (one for one in text.matches if one.side_by_side):
        apart = match is not text.matches[0] and match.by_way_of_a_source
        (further if apart else chief).extend(_beside(figures, text, match))
    yield Section(f"Wording in {text.name}", chief, text.name, place)
    if further:
        yield Section(f"What else {text.name} shares wording with", further, text.name, "detail")


def _beside(figures: Figures, text: Compared, match: Match) -> Iterator[Block]:
    some = f"Of its {text.words:,} words, {match.words:,}"
    yield Paragraph(
        f"{'All its words' if match.words == text.words else some} are in "
        f"{plural(len(match.passages), 'passage')} shared with {sentences.named(match.other)}. "
        f"{sentences.closeness(match)}"
    )
    yield side_by_side(text, match)
    yield from _oddities(figures, match)


def _stock(found: list[Stock]) -> Table:
    rows: list[list[Cell]] = [
        [
            *(one.wording, one.words, listed(one.disputed, 3)),
            f"In {plural(one.texts, 'other text')}" if one.texts else "A set formula",
        ]
        for one in found
    ]
    columns = [Column("Wording"), Column("Words", ","), Column("Disputed texts"), Column("Why")]
    return Table("The longest stock wording, which is not counted", columns, rows, _STOCK)


def _matches(text: Compared) -> Table:
    rows: list[list[Cell]] = [
        [
            *(one.other.name, _ROLES.get(one.other.role, f"Known: {one.other.owner}")),
            *(one.words, one.words / text.words, one.identical, one.longest),
        ]
        for one in text.matches
    ]
    columns = [Column("Other text"), Column("Role"), Column("Words shared", ",")]
    columns += [Column("Share", ".0%"), Column("Word for word", ","), Column("Longest run", ",")]
    note = "The same words may be shared with several texts."
    if text.others > len(rows):
        note += f" These are the first {len(rows)} of {text.others:,}."
    if (in_full := sum(one.side_by_side for one in text.matches)) < len(rows):
        note += f" The first {in_full} are set side by side."
    return Table(f"The texts with which {text.name} shares passages", columns, rows, note)


def _oddities(figures: Figures, match: Match) -> Iterator[Paragraph]:
    spelt = [
        f"{quoted(one.word)} (which is in {one.elsewhere or 'none'} of the case's other texts)"
        for one in match.oddities
        if one.kind == "spelling"
    ]
    if spelt:
        yield Paragraph(
            f"Both have {listed(spelt, 12)}. Whilst's dictionary lacks "
            f"{'them' if spelt[1:] else 'it'}, but has a word that differs by one letter. A "
            "shared mistake counts for less if it is a common one, slang or a term of the trade."
        )
    counts, among = figures.searched, match.other.role in ("known", "reference")
    background = counts["known"] + counts["reference"] > among
    if rare := [quoted(one.word) for one in match.oddities if one.kind == "rare"]:
        lacking = (
            f"no {'other ' * among}{sentences.writers(figures)} text has"
            if background
            else "Whilst's dictionary lacks"
        )
        yield Paragraph(
            f"The shared wording has {'words' if rare[1:] else 'a word'} that {lacking}: "
            f"{listed(rare, 12)}. Two writers on one subject might both need such words."
        )


def _runs(found: Baseline) -> Bars:
    whose = "by different writers" if found.independent else "in dispute"
    return Bars(
        caption=f"The longest run that two texts {whose} have in common",
        x_title="Identical words in a row",
        y_title="Pairs",
        categories=[sentences.run_length(place) for place in range(len(found.runs))],
        series=[Series("Pairs", list(map(float, found.runs)))],
        note=f"The pairs are made from {found.texts} texts, typically of {found.words:,} words"
        + ", chosen to be near the disputed texts in length" * found.independent
        + ".",
    )


EXAMINATION = Examination(
    method=Method(
        title="Shared wording",
        question="Does a disputed text share passages with a source, or with any other text?",
        description=(
            "Each disputed text is compared with every other text in the case, without regard to "
            "capitals or punctuation. Runs of identical words, and neighbouring words with the "
            "same stems, are joined into a passage where they lie close together in both texts. "
            "Stock wording is listed apart."
        ),
        limits=(
            "Shared wording does not show who copied whom, or that anyone acted improperly: both "
            "texts may follow a third, a template or the same spoken words. Only the texts in the "
            "case are searched. Thorough paraphrase and translation are missed."
        ),
        sources=(
            COULTHARD,
            "Sanchez-Perez, M. A., Sidorov, G. and Gelbukh, A. (2014). A winning approach to text "
            "alignment for text reuse detection at PAN 2014. CLEF 2014 Working Notes, 1004–1011.",
        ),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=15,
    minimum=Minimum(provided="it has a second text or a source"),
)
