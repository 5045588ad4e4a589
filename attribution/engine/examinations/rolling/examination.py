"""A window rolled along the disputed text, to see whether its parts resemble different writers."""

from attribution.engine.examination import Examination, Minimum, Setting
from attribution.engine.examinations.common.change import RULE
from attribution.engine.examinations.common.citations import STYLO
from attribution.engine.examinations.common.display import nearest_few_note
from attribution.engine.examinations.common.selection import place_among
from attribution.engine.examinations.common.settings import scorer_setting
from attribution.engine.examinations.rolling.figures import (
    FEWEST_DISPUTED,
    FEWEST_KNOWN,
    SMALLEST_WINDOW,
    Detail,
    Disputed,
    Figures,
    measure,
)
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Guide,
    Lines,
    Method,
    Paragraph,
    Result,
    Section,
    Series,
    Table,
)
from attribution.engine.thresholds import CHANGE_ONE_IN

_TOO_FEW = "The known texts are too few or too short"


def describe(figures: Figures) -> Result:
    texts, where = figures.texts, place_among(len(figures.texts), figures.omitted)
    overview = [_overview(texts), *figures.omitted.cautions()]
    sections = [Section("Changes of likeness", overview, on_authorship=True)]
    for text in texts:
        if text.detail:
            title, blocks = f"Along {text.name}", _detail(text, text.detail, figures.candidates)
            sections.append(Section(title, blocks, text.name, where, on_authorship=True))
    return Result(_summary(figures), sections)


def _summary(figures: Figures) -> str:
    checked = [text for text in figures.texts if text.change.checked]
    if not checked:
        rest = figures.omitted.leaving(text.name for text in figures.texts).rest
        return f"{_TOO_FEW} to say whether any change is unusual.{rest}"
    unchecked = len(figures.texts) - len(checked)
    examined = figures.omitted.leaving((text.name for text in checked), unchecked)
    change = "unusually strong change, from resembling one candidate to resembling another,"
    if unusual := [text.name for text in checked if text.change.unusual]:
        chance = f"One person's text shows such a change about 1 time in {CHANGE_ONE_IN}."
        return f"An {change} was found in {examined.some(unusual)}. {chance}{examined.rest}"
    return f"No {change} was found in {examined.any}.{examined.rest}"


def _overview(texts: list[Disputed]) -> Table:
    rows: list[list[Cell]] = []
    for text in texts:
        change = text.change
        found: list[Cell] = [f"{text.before}, then {text.after}", change.word]
        if not change.strength or change.verdict == "ordinary":
            found = [text.throughout, None]
        strength = [change.verdict, change.tally] if change.strength else ["none", None]
        rows.append([text.name, text.words, *strength, *found])
    columns = [Column("Disputed text"), Column("Words", ","), Column("Change")]
    columns += [Column("As strong in one writer"), Column("Most like"), Column("After word", ",")]
    note = (
        f"{RULE} The stretches are known writing that the scorer had not seen. Where the change is "
        "ordinary, the candidate "
        "most like the whole text is named: somebody always is, whoever wrote it. Only a candidate "
        "with two or more separate texts can have any held out."
    )
    return Table("The best division of each text", columns, rows, note)


def _detail(text: Disputed, detail: Detail, candidates: int) -> list[Block]:
    change = text.change
    chart = Lines(
        [Series(name, line, detail.middles) for name, line in detail.lines.items()],
        [Guide("x", change.word, "change")] if change.strength and change.unusual else [],
        caption=f"Likeness to each candidate, in windows of {detail.window:,} words",
        x_title="Word at the middle of the window",
        y_title="Score, less the candidates' mean",
        note="The highest line is the candidate whom that part of the text most resembles. "
        f"Lines also cross in one person's writing.{nearest_few_note(candidates)}",
    )
    return [Paragraph(_statement(text, detail), "key"), chart]


def _statement(text: Disputed, detail: Detail) -> str:
    change = text.change
    if not change.strength:
        return "No division of this text between two candidates fits better than one alone."
    if change.verdict == "ordinary":
        return (
            "No change stands out. Dividing this text between two candidates gains no more "
            f"than it does in {change.tally} stretches of known writing by one person. "
            f"{change.reckoning}"
        )
    found = (
        f"The text is most like {text.before} up to {change.place(detail.opening)}, and most like "
        f"{text.after} from there on."
    )
    if not change.checked:
        return f"{found} {_TOO_FEW} to say whether that is unusual."
    arose = f"A change as strong arose in {change.tally} stretches by one known writer."
    return f"{found} {arose} {change.reckoning}"


EXAMINATION = Examination(
    method=Method(
        title="Rolling window",
        question="Do different parts of the disputed text resemble different candidates?",
        description=(
            "A window moves along the text, a fifth of its length at a time, and each window is "
            "scored against every candidate. The place is then found at which giving the earlier "
            "windows to one candidate and the later to another gains most over giving them all "
            "to one. The same is done to held-out known writing, to see how large a gain arises "
            "where there is only one writer."
        ),
        limits=(
            "It seeks one change: read the chart for an inserted passage. It cannot see a passage "
            "much shorter than the window, or light editing throughout. A quotation or a new "
            "subject can look like a new writer, and a writer who is not a candidate is shown as "
            "whichever candidate is most alike. A text of another kind or period than the known "
            "ones is called unusual more often than 1 time in 20."
        ),
        sources=(STYLO,),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=240,
    settings=(
        Setting(
            "window",
            "Words in a window",
            500,
            "It is halved for a text that is under three times as long.",
            limits=(SMALLEST_WINDOW, 10_000),
        ),
        scorer_setting("Scorer", "tokens"),
    ),
    fewest_candidates=2,
    minimum=Minimum(disputed_words=FEWEST_DISPUTED, known_words=FEWEST_KNOWN),
)
