"""Grant's table: features down, and writers and disputed texts across."""

from collections.abc import Iterator
from typing import Literal

from analyst_portal.wording import listed, plural
from attribution.engine.examinations.common.display import out_of
from attribution.engine.examinations.common.owners import Owner
from attribution.engine.examinations.common.selection import Place, place_among
from attribution.engine.examinations.features import wording
from attribution.engine.examinations.features.figures import (
    Examined,
    Example,
    Feature,
    Figures,
    Standing,
    in_turn,
)
from attribution.engine.examinations.features.measuring import COMPARED
from attribution.engine.features.tally import per_thousand
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Grid,
    Linked,
    Lookup,
    Paragraph,
    Result,
    Section,
    Table,
)

_MOST_ACROSS = 8  # disputed texts in the table of the whole case
_MOST_LINES = 4
_CELLS = (
    "A count is followed by its rate a thousand words, or is out of the occasions for it. A dash "
    "means that there was no occasion."
)
_LIKE = (
    "A text is like a candidate where it does as they do and others differ. It is unlike them "
    "where it does what they rarely do, or falls well short of what they regularly do."
)
_DOCUMENTS = "A thread or a day of messages is one document."
_TONES: dict[str, Literal["good", "caution", "bad"]] = {"like": "good", "unlike": "caution"}


def describe(figures: Figures) -> Result:
    tables, place = _Tables(figures), place_among(len(figures.texts))
    sections = [*tables.overview()]
    for text in figures.texts:
        sections += tables.one_text(text, place)
    sections += [*tables.known(), *map(tables.kept, figures.kept)]
    return Result(_summary(figures), sections)


def _summary(figures: Figures) -> str:
    found = sum(bool(one.holders or one.lackers) for one in figures.features)
    said = []
    if any(one.tested for one in figures.candidates):
        number = plural(found, "feature") if found else "no feature"
        said.append(f"The known writing shows {number} in which a candidate differs from others.")
    elif figures.candidates:
        form = "recurring informal or irregular form"
        said.append(f"The known writing shows {plural(found, form) if found else f'no {form}'}.")
    if figures.kept:
        said.append(f"The analyst kept {plural(len(figures.kept), 'feature')}.")
    return " ".join(said)


class _Tables:
    def __init__(self, figures: Figures) -> None:
        self.figures, self.features = figures, figures.features
        self.names = [one.name for one in figures.candidates]
        self.many = len(self.names) > COMPARED
        self.population = [Column("Population")] * bool(figures.reference_writers)
        self.key = _CELLS + " The population's cell also says how many writers have it." * bool(
            self.population
        )

    def overview(self) -> Iterator[Section]:
        if not self.names:
            return
        headings = ["Most like", "Next"] if self.many else self.names
        rows: list[list[Cell]] = [
            [text.name, text.words, *self._tallies(text)]
            for text in self.figures.texts
            if text.standings
        ]
        columns = [Column("Disputed text"), Column("Words", ","), *map(Column, headings)]
        note = f"{_LIKE} {wording.how_found(self.figures, self.names)}"
        blocks: list[Block] = [Table("Features for and against", columns, rows, note)]
        marked = {name for one in self.features for name in (*one.holders, *one.lackers)}
        if bare := [name for name in self.names if name not in marked]:
            said = f"No feature was found to set apart the known writing of {listed(bare, 5)}."
            blocks.append(Paragraph(said, "caution"))
        blocks += self.figures.omitted.cautions()
        yield Section("The disputed texts beside the candidates", blocks, on_authorship=True)

    def _tallies(self, text: Examined) -> list[str]:
        if not self.many:
            return [_tally(text.standings[name]) for name in self.names]
        first, second, third = (text.standings[name].net for name in text.compared)
        if first <= max(second, 0):
            return ["no one clearly", "–"]
        best, following = (f"{name}: {_tally(text.standings[name])}" for name in text.compared[:2])
        return [best, following if second > third else f"several: like less unlike is {second}"]

    def one_text(self, text: Examined, place: Place) -> Iterator[Section]:
        if not (text.found and text.compared):
            return
        standings = [text.standings[name] for name in text.compared]
        rows: list[list[Cell]] = []
        tones: dict[str, Literal["good", "caution", "bad"]] = {}
        for alike in [*self._rows(text, standings), *([n] for n in self.figures.kept)]:
            number = max(alike, key=lambda one: text.found[one].uses > 0)
            counts = list(self._counts(number, text.compared))
            for column, standing in enumerate(standings):
                if (verdict := _verdict(standing, alike)) and isinstance(
                    cell := counts[column], Linked
                ):
                    said = f"{cell.value} ({verdict})".replace(") (", ", ")
                    counts[column], tones[said] = Linked(said, cell.lookup), _TONES[verdict]
            lines = wording.lines(text.found[number].lines, _MOST_LINES) or None
            edged = any(number in one.at_edges for one in standings)
            name = self._name(number) + f" (not counted: {wording.AT_EDGES})" * edged
            rows.append([name, self._in_text(text, number), lines, *counts])
        columns = [*map(Column, ["Feature", "This text", "Lines"])]
        columns += [*(Column(name, tones=tones) for name in text.compared), *self.population]
        note = f"{_LIKE} {self.key} {wording.how_found(self.figures, text.compared)}"
        note += (
            f" Of {len(self.names):,} candidates, the {COMPARED} most like it are shown."
            * self.many
        )
        note += " The analyst's were chosen after seeing the texts." * bool(self.figures.kept)
        blocks: list[Block] = [Table(f"The features of {text.name}", columns, rows, note)]
        if not rows:
            blocks = [Paragraph("None of the features that were found bears on this text.")]
        title = f"Features for and against in {text.name}"
        yield Section(title, blocks + self._messages(text), text.name, place, True)

    def _rows(self, text: Examined, standings: list[Standing]) -> list[list[int]]:
        """Two candidates' features share a row where they have the same counts, or mirror ones."""
        rows: list[list[int]] = []
        seen: dict[tuple[object, ...], list[int]] = {}
        sides = [{*one.supporting, *one.contrary} for one in standings]
        for number in in_turn(standings):
            feature, found = self.features[number], text.found[number]
            counts = [
                (found.uses, found.out_of),
                *((k.uses, k.out_of) for k in feature.known.values()),
            ]
            keys: list[tuple[object, ...]] = [(tuple(found.lines), *(n for n, _ in counts))]
            if not feature.by_words:
                keys.append(tuple(min(counts, [(of - uses, of) for uses, of in counts])))
            row = next((seen[key] for key in keys if key in seen), None)
            if row is None or any(number in own and own & {*row} for own in sides):
                rows.append(row := [])
            row.append(number)
            seen |= dict.fromkeys(keys, row)
        return rows

    def _messages(self, text: Examined) -> list[Block]:
        if not (messages := text.messages):
            return []
        note = "Each column is named by its lines."
        if len(messages.lines) < messages.count:
            note += f" Of the {messages.count:,} messages, neighbours share a column."
        grid = Grid(
            [self._name(number) for number, _ in messages.uses],
            [str(a) if a == b else f"{a}–{b}" for a, b in messages.lines],
            [[count or None for count in counts] for _, counts in messages.uses],
            caption="Uses of each feature, message by message",
            x_title="Lines",
            note=note,
        )
        return [grid]

    def known(self) -> Iterator[Section]:
        """Every feature that was found, whether or not any disputed text has it."""
        few = len(self.figures.texts) <= _MOST_ACROSS and not self.many
        texts = [text for text in self.figures.texts if few and text.found and text.standings]
        groups = [[name] for name in self.names] if self.many else [self.names]
        blocks: list[Block] = []
        for names in groups:
            rows: list[list[Cell]] = [
                [
                    self._name(number),
                    whose,
                    *self._counts(number, names),
                    *(self._in_text(text, number) for text in texts),
                ]
                for number, feature in enumerate(self.features)
                if (whose := _whose(feature, names))
            ]
            columns = [*map(Column, ["Feature", "Whose", *names]), *self.population]
            columns += [Column(Owner(text.name, disputed=True).label) for text in texts]
            caption = f"The features of {listed(names)}"
            blocks += [Table(caption, columns, rows, f"{self.key} {_DOCUMENTS}")] * bool(rows)
        if blocks:
            yield Section("Every feature that was found", blocks, place="detail")

    def kept(self, number: int) -> Section:
        feature = self.features[number]
        assert feature.kept
        texts = [(text, text.found[number]) for text in self.figures.texts if text.found]
        rows: list[list[Cell]] = [
            [
                *_counted(Owner(t.name, True), feature, f.uses, f.out_of),
                None,
                wording.lines(f.lines),
            ]
            for t, f in texts
        ]
        for name in self.names:
            count = feature.known[name]
            counted = _counted(Owner(name, disputed=False), feature, count.uses, count.out_of)
            rows.append([*counted, f"{out_of(count.having, count.among)} documents", ""])
        if others := feature.population:
            uses = Linked(others.uses, Lookup(feature.pattern, reference=""))
            rate = float(per_thousand(others.uses, others.out_of))
            writers = f"{out_of(others.having, others.among)} writers"
            rows.append(["Population", uses, others.out_of, rate, writers, ""])
        columns = [Column("Whose"), Column("Uses", ","), Column("Words", ",")]
        columns += [Column("A thousand words", ".2f"), Column("Found in"), Column("Lines")]
        note = f"Counted as the pattern: {feature.pattern}"
        blocks: list[Block] = [Paragraph(wording.provenance(feature.kept), "aside")]
        blocks += [Paragraph(feature.kept.comment)] * bool(feature.kept.comment)
        blocks.append(Table(f"Counts of {feature.kept.name}", columns, rows, note))
        examples = [one for _, found in texts for one in found.examples] + feature.examples
        blocks += [_examples(feature.kept.name, examples)] * bool(examples)
        if lost := feature.examples_lost:
            said = f"Not found in these texts: {plural(lost, 'example')} that the analyst chose."
            blocks.append(Paragraph(said, "caution"))
        # The analyst's own words may say whom a feature points to.
        title = f"The analyst's feature: {feature.kept.name}"
        return Section(title, blocks, on_authorship=bool(feature.kept.comment))

    def _name(self, number: int) -> str:
        feature = self.features[number]
        return wording.name(feature) + " (the analyst's)" * bool(feature.kept)

    def _in_text(self, text: Examined, number: int) -> Cell:
        feature, found = self.features[number], text.found[number]
        cell = wording.cell(feature, found.uses, found.out_of)
        return cell and Owner(text.name, disputed=True).linked(cell, feature.pattern)

    def _counts(self, number: int, names: list[str]) -> Iterator[Cell]:
        feature = self.features[number]
        for name in names:
            cell = wording.cell(feature, feature.known[name].uses, feature.known[name].out_of)
            yield cell and Owner(name, disputed=False).linked(cell, feature.pattern)
        if self.population:
            cell = wording.population_cell(feature)
            yield cell and Linked(cell, Lookup(feature.pattern, reference=""))


def _tally(standing: Standing) -> str:
    if not in_turn([standing]):
        return "no feature arises"
    edged = f" ({len(standing.at_edges)} not counted: {wording.AT_EDGES})" * bool(standing.at_edges)
    return f"{len(standing.supporting)} like, {len(standing.contrary)} unlike{edged}"


def _verdict(standing: Standing, numbers: list[int]) -> str | None:
    if {*numbers} & {*standing.contrary}:
        return "unlike"
    return "like" if {*numbers} & {*standing.supporting} else None


def _whose(feature: Feature, names: list[str]) -> str:
    said = [
        f"{name}, in {out_of(feature.known[name].having, feature.known[name].among)} documents"
        for name in names
        if name in feature.holders
    ]
    if not said and (lackers := [name for name in names if name in feature.lackers]):
        return f"others, and rarely {listed(lackers)}"
    return "; ".join(said)


def _counted(owner: Owner, feature: Feature, uses: int, words: int) -> list[Cell]:
    return [
        owner.label,
        owner.linked(uses, feature.pattern),
        words,
        float(per_thousand(uses, words)),
    ]


def _examples(name: str, examples: list[Example]) -> Table:
    rows: list[list[Cell]] = [
        [
            one.owner,
            f"line {one.line}" if one.line else one.text,
            f"{one.before}[{one.match}]{one.after}",
        ]
        for one in examples
    ]
    return Table(
        f"Examples of {name}",
        list(map(Column, ("Whose", "Where", "Wording, with the feature in brackets"))),
        rows,
    )
