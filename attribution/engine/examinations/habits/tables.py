"""The tables and the grid that set out habits."""

from collections.abc import Iterator
from typing import Literal

from analyst_portal.wording import listed, plural
from attribution.engine.examinations.common.display import in_reference, out_of
from attribution.engine.examinations.common.owners import Owner
from attribution.engine.examinations.common.selection import Place, place_among
from attribution.engine.examinations.habits import timeline
from attribution.engine.examinations.habits.choices import labelled
from attribution.engine.examinations.habits.figures import (
    COMPARED,
    Agreement,
    Detail,
    Figures,
    Standing,
    Uses,
)
from attribution.engine.finding import Block, Cell, Column, Grid, Paragraph, Result, Section, Table
from attribution.engine.thresholds import CLEAR_LEAD

_UNKNOWN = "distinctiveness unknown"
_VERDICTS: dict[str, Literal["good", "caution", "bad"]] = {
    "broken": "caution",
    "mostly broken": "caution",
}
_IN_REFERENCE = (
    " The last column has the uses in the reference corpus and, in brackets, how many of its "
    "writers mostly take the form, out of those with occasion to."
)


def describe(figures: Figures) -> Result:
    tables = _Tables(figures)
    sections = [tables.overview(), *tables.own(), *tables.grid()]
    place = place_among(len(figures.texts))
    for detail in figures.details:
        sections += tables.detail(detail, place)
        sections += timeline.describe(detail.timeline, tables.labels, place)
    sections += [*timeline.describe(figures.timeline, tables.labels, "main"), *tables.known()]
    looked = f"{plural(len(figures.choices), 'choice')} of word, spelling and punctuation"
    if not figures.candidates:
        return Result(f"The disputed writing was searched for {looked}.", sections)
    if not figures.told_apart:
        habits = sum(one.habits for one in figures.candidates)
        found = plural(habits, "habit") if habits else "no habit"
        unknown = " How many other people share them cannot be told." * bool(habits)
        return Result(f"In {looked}, the known writing shows {found}.{unknown}", sections)
    return Result(
        f"The known writing was checked for {looked}. In {figures.telling or 'none'} of them, a "
        f"candidate has a habit that is unusual among the other writers.{_of_one_text(figures)}",
        sections,
    )


def _of_one_text(figures: Figures) -> str:
    if len(figures.texts) != 1 or len(figures.candidates) > COMPARED or not figures.telling:
        return ""
    return "".join(
        f" The text has {len(one.shared) or 'none'} of the unusual habits of {one.candidate}, and "
        f"goes against {len(one.contrary) or 'none'} of their habits."
        for one in figures.texts[0].standings
    )


def followed_and_broken(candidate: str) -> str:
    """Return the caption of the table of every habit for which a text has occasion."""
    return f"The habits of {candidate}, followed and broken"


class _Tables:
    def __init__(self, figures: Figures) -> None:
        self.figures, self.candidates = figures, figures.candidates
        self.many = len(self.candidates) > COMPARED
        choices = labelled(figures.choices)
        self.forms = [form for choice in choices for form in choice.forms]
        self.labels = [", ".join(form.spellings) for form in self.forms]
        self.rivals = [
            [rival.label for rival in choice.forms if rival is not form]
            for choice in choices
            for form in choice.forms
        ]

    def overview(self) -> Section:
        headings = [one.candidate for one in self.figures.texts[0].standings]
        kind = "distinctive habits" if self.figures.told_apart else "habits"
        note = (
            f"“Shared” counts the candidate's {kind} that the text mostly follows. “Contrary” "
            "counts any of the candidate's habits that it mostly breaks. Neither is a weight of "
            "evidence."
        ) * bool(self.candidates)
        if self.many:
            headings = ["Agrees best with", "Best", "Next best"]
            note += f" A candidate is named if ahead by {CLEAR_LEAD} in shared less contrary."
        columns = [Column("Disputed text"), Column("Words", ","), Column("Choices that arise")]
        columns += map(Column, headings)
        rows = [self._agreement(text) for text in self.figures.texts]
        blocks = [Table("Habits in the disputed texts", columns, rows, note), *self._cautions()]
        return Section("Habits shared and broken", blocks, on_authorship=bool(self.candidates))

    def _agreement(self, text: Agreement) -> list[Cell]:
        cells = [self._counts(standing) for standing in text.standings]
        if self.many:
            cells = [
                text.standings[0].candidate if text.clear_lead else "no one clearly",
                *cells[:2],
            ]
        return [text.name, text.words, text.choices_made, *cells]

    def _counts(self, standing: Standing) -> str:
        """A count that could not have been other than zero is not shown."""
        if not standing.tested:
            return "no habit arises"
        shared, contrary = f"{len(standing.shared)} shared", f"{len(standing.contrary)} contrary"
        if not self.figures.told_apart:
            return f"{shared} ({_UNKNOWN}), {contrary}"
        arises = any(one.distinctive for one in standing.tested)
        return f"{shared if arises else 'no distinctive habit arises'}, {contrary}"

    def _distinctive(self, distinctive: bool) -> str:
        return ("yes" if distinctive else "no") if self.figures.told_apart else "unknown"

    def _cautions(self) -> list[Block]:
        cautions = []
        if bare := sorted(one.name for one in self.candidates if not one.habits):
            cautions.append(
                f"The known texts of {listed(bare, 5)} are too short to show any habit. Collect "
                "more, of the same kind as the disputed text."
            )
        if single := sorted(one.name for one in self.candidates if one.units == 1):
            cautions.append(
                f"There is one known document each by {listed(single, 5)}, which cannot show that "
                "a habit holds from one occasion to the next. Collect more."
            )
        if not self.figures.reference:
            cautions.append(
                "There is no reference corpus, so nothing here says how common a habit is among "
                "other writers."
            )
        return [Paragraph(caution, "caution") for caution in cautions]

    def own(self) -> list[Section]:
        tables: list[Block] = []
        first = 0
        for choice in (one for one in self.figures.choices if one.origin == "analyst"):
            forms = range(first, first := first + len(choice.forms))
            rows: list[list[Cell]] = [
                [owner.label, *(self._uses(owner, form, uses[form]) for form in forms)]
                for owner, uses in self.figures.own
            ]
            if self.figures.reference:
                rows.append(["Reference", *(self._in_reference(form)[0] for form in forms)])
            labels = [self.labels[form] for form in forms]
            note = "Each count is out of all occasions for the choice; a dash means none."
            note += _IN_REFERENCE.replace("column", "row") * bool(self.figures.reference)
            tables.append(
                Table(" / ".join(labels), list(map(Column, ["Whose", *labels])), rows, note)
            )
        return [Section("The analyst's own choices", tables)] * bool(tables)

    def grid(self) -> list[Section]:
        rows, drawn = self.figures.grid, self.figures.in_grid
        note = "An empty cell means that the choice never arises in that candidate's texts."
        if len(drawn) < len(self.candidates):
            note += f" The {len(drawn)} candidates with the most distinctive habits are drawn."
        grid = Grid(
            [self.labels[form] for form, _ in rows],
            drawn,
            [[100 * uses / of if of else None for uses, of in row] for _, row in rows],
            caption="How often each candidate takes a form (% of the occasions for it)",
            note=note,
        )
        return [Section("Where the candidates differ", [grid])] * bool(rows)

    def known(self) -> list[Section]:
        several = len(self.candidates) > 1
        headings = ["Candidate", "Habit", "Rather than", "Uses", "Documents", "Distinctive"]
        headings += ["Others with it", "Others against"] * several
        rows = [
            [
                habit.candidate,
                *self._named(habit.form),
                self._uses(Owner(habit.candidate, disputed=False), habit.form, habit.uses),
                out_of(*habit.units),
                self._distinctive(habit.distinctive),
                *habit.others * several,
                *self._in_reference(habit.form),
            ]
            for habit in self.figures.habits
        ]
        note = (
            "Uses are out of all occasions for the choice; documents are those that mostly have "
            "the form, out of those where the choice arises. Others against are the candidates "
            "with a habit of another form."
        ) + _IN_REFERENCE * bool(self.figures.reference)
        if unlisted := sum(one.habits for one in self.candidates) - len(rows):
            note += f" Not listed: {plural(unlisted, 'habit')} that set nobody apart."
        table = Table("Consistent habits", self._columns(headings), rows, note)
        return [Section("The candidates' habits", [table], place="detail")] * bool(rows)

    def detail(self, detail: Detail, place: Place) -> Iterator[Section]:
        """The counts stand apart from the verdicts, so that a findings-only report keeps them."""
        text = self.figures.texts[detail.text]
        rows: list[list[Cell]] = [
            [one.candidate, self._joined(one.shared), self._joined(one.contrary)]
            for one in text.standings
            if one.tested
        ]
        if rows and not self.many:
            each = [self._tested(text.name, one) for one in text.standings if one.tested]
            where: Place = place if len(self.candidates) == 1 else "detail"
            yield Section(f"Every habit in {text.name}", each, text.name, where, on_authorship=True)
        if rows and len(self.candidates) > 1:
            headings = ("Candidate", "Shared with their habits", "Contrary to their habits")
            table = Table("What the text does", [Column(heading) for heading in headings], rows)
            yield Section(f"Habits in {text.name}", [table], text.name, place, on_authorship=True)
        choices = self._choices(text, detail)
        where = "detail" if len(self.candidates) == 1 and rows else place
        yield Section(f"Choices in {text.name}", [choices], text.name, where, self.many)

    def _tested(self, text: str, standing: Standing) -> Block:
        here, theirs = Owner(text, disputed=True), Owner(standing.candidate, disputed=False)
        rows: list[list[Cell]] = [
            [
                *self._named(one.form),
                self._uses(theirs, one.form, one.theirs),
                self._uses(here, one.form, one.here),
                "mostly " * (one.verdict != "mixed" and 0 < one.here[0] < one.here[1])
                + one.verdict,
                self._distinctive(one.distinctive),
                *self._in_reference(one.form),
            ]
            for one in standing.tested
        ]
        columns = [Column(one) for one in ("Habit", "Rather than", "Their texts", "This text")]
        columns += [Column("The habit is", tones=_VERDICTS), *self._columns(["Distinctive"])]
        note = "Each count is the uses of the habit, out of all occasions for it."
        if not self.figures.told_apart:
            note += " Distinctiveness unknown: most people may do the same."
        note += _IN_REFERENCE * bool(self.figures.reference)
        return Table(followed_and_broken(standing.candidate), columns, rows, note)

    def _choices(self, text: Agreement, detail: Detail) -> Block:
        if not detail.made:
            return Paragraph("This text makes no choice that tells writers apart.")
        names = [one.candidate for one in text.standings]
        everyone = [Owner(text.name, disputed=True), *(Owner(n, disputed=False) for n in names)]
        rows = [
            [
                *self._named(form),
                *(
                    self._uses(o, form, uses)
                    for o, uses in zip(everyone, [here, *theirs], strict=True)
                ),
                *self._in_reference(form),
            ]
            for form, here, theirs in detail.made
        ]
        note = "Each count is the uses of the form, out of all occasions for the choice."
        note += f" The {COMPARED} candidates who agree best are shown." * self.many
        note += _IN_REFERENCE * bool(self.figures.reference)
        columns = self._columns(["Form", "Rather than", "This text", *names])
        return Table(f"The choices made in {text.name}", columns, rows, note)

    def _columns(self, headings: list[str]) -> list[Column]:
        return [Column(one) for one in headings + ["Reference"] * bool(self.figures.reference)]

    def _joined(self, forms: list[int]) -> str:
        return " · ".join(self.labels[form] for form in forms) or "none"

    def _named(self, form: int) -> list[Cell]:
        rivals = self.rivals[form]
        return [self.labels[form], " / ".join(rivals[:2] + ["…"] * (len(rivals) > 2))]

    def _uses(self, owner: Owner, form: int, uses: Uses) -> Cell:
        return owner.linked(out_of(*uses), self.forms[form].pattern) if uses[1] else None

    def _in_reference(self, form: int) -> list[Cell]:
        reference = self.figures.reference
        return [in_reference(self.forms[form].pattern, *reference[form])] if reference else []
