"""What a jury can see for itself: features with their counts, and examples that cite lines."""

from collections.abc import Iterable, Iterator

from attribution.engine.examinations.features import wording
from attribution.engine.examinations.features.figures import Example
from attribution.engine.examinations.features.points import Point, Points, points
from attribution.engine.finding import Bullets, Cell, Column, Paragraph, Table
from attribution.engine.question import Analysed
from attribution.engine.questions.suspect import Comparison
from attribution.rendering.naming import brief
from attribution.rendering.pdf import findings, ratio_wording, written_parts
from attribution.rendering.pdf.document import Content, Examples, Instance, Part
from attribution.rendering.pdf.snapshot import MOST_DETAILED, Snapshot

_MOST_TEXTS = 3  # of more, the first is an example
_MOST_PEOPLE = 3
_MOST_EACH_WAY = 4
_MOST_COUNTED = 12  # texts, and people, in a kept feature's table
_PLAINEST = "The plainest features follow. The technical annex has them all."
_RATES = "A count is followed, in brackets, by its rate for each thousand words."
_CHOICES = "“3 of 4” means that there were four chances to choose, and it was chosen on three."
_NOT_COUNTED = f"“Not counted” means that the text has it {wording.AT_EDGES}."
_WRITERS = "The last column also says how many reference writers have it, of those with a chance."


def found(snapshot: Snapshot) -> Part:
    finding = next((f for f in snapshot.reported if f.examination == findings.FEATURES), None)
    if not (finding and finding.result):
        return Part("", [])
    analysed = snapshot.analysed
    texts = _few(snapshot.in_detail)
    pairs = [(text, name) for text in texts for name in _people(analysed, text)]
    most = max(_MOST_EACH_WAY // max(len(pairs), 1), 3 if len(pairs) == len(texts) else 2)
    shown = [(*pair, own) for pair in pairs if (own := points(analysed, *pair, most)) and own.note]
    if not shown:
        said = f"{finding.result.summary} The technical annex lists the features."
        return Part("Features of the writing", [Paragraph(said)] * bool(analysed.candidates))
    content: list[Content] = [Paragraph(note) for note in dict.fromkeys(o.note for *_, o in shown)]
    if len(texts) < len(snapshot.in_detail):
        said = "The first text by name serves as an example. The technical annex has the others."
        content.append(Paragraph(said))
    for text in texts:
        people = {name: own for which, name, own in shown if which == text}
        if not people:
            continue
        (name, own), *others = people.items()
        tallies = [_tally(Comparison(analysed, text, who), its) for who, its in people.items()]
        if others or snapshot.findings_only:
            tallies = [] if snapshot.findings_only else tallies
            title, compared = brief(text), list(_of_everyone(text, people, tallies))
        else:
            title = f"{brief(text)} and {brief(name)}"
            compared = list(_compared(text, name, own, tallies[0]))
        content += [Part(title, compared)] if analysed.disputed[1:] else compared
    return Part("Features of the writing", content)


def best(analysed: Analysed, most: int) -> list[Bullets]:
    """Return the plainest features on the side to which the ratio points, and the best against."""
    texts = _few(analysed.disputed) if len(analysed.disputed) <= MOST_DETAILED else []
    lists = []
    for text in texts:
        name, *others = _people(analysed, text) or [""]
        if others or not (own := points(analysed, text, name, most)):
            continue
        sides = [("like", own.supporting), ("unlike", own.contrary)]
        way = _ways(analysed, text).get(name)
        (likeness, leading), (opposite, other) = sides[::-1] if way == "away" else sides
        whose = f"the known writing of {brief(name)}"
        if leading:
            lists.append(Bullets(f"How {brief(text)} is {likeness} {whose}:", _said(leading)))
        if other and leading:
            shown = other[:1] if way in ("towards", "away") else other
            lists.append(Bullets("Pointing the other way:", _said(shown)))
        elif other:
            lists.append(Bullets(f"How {brief(text)} is {opposite} {whose}:", _said(other)))
    return lists


def _said(shown: list[Point]) -> list[str]:
    return [one.sentence for one in shown]


def analysts_own(snapshot: Snapshot) -> Part:
    by_text = {
        text: own.kept
        for text in snapshot.analysed.disputed
        if (own := points(snapshot.analysed, text, None))
    }
    kept = [
        _kept(snapshot, dict(zip(by_text, feature, strict=True)))
        for feature in zip(*by_text.values(), strict=True)
    ]
    title = written_parts.PARTS["analysis"].title if snapshot.report else "The analyst's features"
    return Part(title, [*written_parts.written(snapshot, "analysis"), *kept])


def _few(texts: list[str]) -> list[str]:
    return texts if len(texts) <= _MOST_TEXTS else texts[:1]


def _ways(analysed: Analysed, text: str) -> dict[str, str]:
    """Return which way the findings point for each of the foremost. A named rival may be one."""
    weighed = ratio_wording.for_each_alternative(analysed, text)[:1]
    ways = {r.candidate: ratio_wording.direction(r) for one in weighed for r in one.foremost}
    plan = analysed.plan
    if plan.alternative == "rival" and plan.rival and set(ways.values()) == {"away"}:
        return {plan.rival: "towards"}
    return ways


def _people(analysed: Analysed, text: str) -> list[str]:
    """Return whom to set beside a text. Without a ratio's support, nobody is put forward."""
    if supported := [name for name, way in _ways(analysed, text).items() if way == "towards"]:
        return supported
    return analysed.candidates if len(analysed.candidates) <= _MOST_PEOPLE else []


def _tally(comparison: Comparison, own: Points) -> str:
    name, broken = comparison.name, comparison.broken
    wider = (
        f" A wider check, of {name}'s habits whether unusual or not, finds that the text breaks "
        f"{comparison.named(broken)}."
    ) * (len(broken) > own.all_contrary)
    if not (own.all_supporting or own.all_contrary):
        return f"No feature that counts makes the text like {name}'s writing, or unlike it.{wider}"
    return (
        f"The text is like the known writing of {name} in {own.all_supporting or 'none'} of the "
        f"features that were found, and unlike it in {own.all_contrary or 'none'}.{wider}"
    )


def _compared(text: str, name: str, own: Points, tally: str) -> Iterator[Content]:
    counted = [*own.supporting, *own.contrary]
    some = len(counted) < own.all_supporting + own.all_contrary
    yield Paragraph(tally + f" {_PLAINEST}" * some)
    if shown := counted + own.at_edges:
        yield _table(text, name, own)
    yield from _examples(shown, name)


def _of_everyone(text: str, every: dict[str, Points], tallies: list[str]) -> Iterator[Content]:
    """Set out everyone's counts in one table, in an order that favours nobody."""
    by_name = {one.name: one for own in every.values() for one in (*own.supporting, *own.contrary)}
    if not (shown := [by_name[name] for name in sorted(by_name)]):
        yield Paragraph(f"None of the features that were found bears on {brief(text)}.")
        return
    yield Paragraph(" ".join([*tallies, _PLAINEST]))
    names, population = sorted(every), any(point.population for point in shown)
    rows: list[list[Cell]] = [
        [one.name, one.here, *map(one.counts.get, names), *[one.population] * population]
        for one in shown
    ]
    headings = ["Feature", "Disputed text", *(brief(name, 40) for name in names)]
    yield _captioned(text, headings + ["Reference writers"] * population, rows, shown)
    yield from _examples(shown, "")


def _examples(shown: list[Point], name: str) -> Iterator[Content]:
    if instances := [one for point in shown for one in _instances(point, name)]:
        yield Paragraph("Here are examples. A line number is that of the disputed text.")
        yield Examples(instances)


def _table(text: str, name: str, own: Points) -> Table:
    ways = [
        *(("Like" if point.lines else "Like, in lacking it", point) for point in own.supporting),
        *(("Unlike" if point.lines else "Unlike, in lacking it", point) for point in own.contrary),
        *(("Not counted", point) for point in own.at_edges),
    ]
    shown = [point for _, point in ways]
    others = [one for one in shown[0].counts if one != name]
    counted = len(others) >= _MOST_PEOPLE
    population = any(point.population for point in shown)
    rows: list[list[Cell]] = []
    for way, point in ways:
        theirs = [point.counts[one] for one in others]
        if counted:
            having = sum(cell[0] in "123456789" for cell in theirs)
            theirs = [f"{having} of the {len(others)}"]
        counts = [point.here, point.counts[name], *theirs, *[point.population] * population]
        rows.append([way, point.name, *counts])
    headings = ["Which way", "Feature", "Disputed text", brief(name, 40)]
    headings += ["Other candidates who have it"] if counted else [brief(n, 40) for n in others]
    headings += ["Reference writers"] * population
    return _captioned(text, headings, rows, shown, [_NOT_COUNTED] * bool(own.at_edges))


def _captioned(
    text: str,
    headings: list[str],
    rows: list[list[Cell]],
    shown: list[Point],
    more: Iterable[str] = (),
) -> Table:
    caption = f"How often each feature occurs in {brief(text)} and in the known writing"
    cells = "".join(cell for point in shown for cell in (point.here, *point.counts.values()))
    population = "".join(point.population for point in shown)
    notes = [_RATES] * ("(" in cells or ";" in population) + [_CHOICES] * (" of " in cells)
    notes += [_WRITERS] * bool(population)
    return Table(caption, list(map(Column, headings)), rows, " ".join([*notes, *more]))


def _instances(point: Point, name: str) -> Iterator[Instance]:
    """Yield one example from each side, where it has any."""
    known = [one for one in point.known_examples if one.owner == name] or point.known_examples
    for number, example in enumerate([*point.examples[:1], *known[:1]]):
        yield _instance("" if number else point.name, example)


def _instance(feature: str, example: Example, several: bool = False) -> Instance:
    source = f"{brief(example.owner, 30)}, {brief(example.text.rpartition('/')[2], 40)}"
    if example.line is not None:
        source = f"{brief(example.owner, 30)}, line" if several else "Line"
        source += f" {example.line}"
    return Instance(feature, source, example.before, example.match, example.after)


def _kept(snapshot: Snapshot, by_text: dict[str, Point]) -> Part:
    first, several = next(iter(by_text.values())), len(by_text) > 1
    texts = [text for text, point in by_text.items() if point.lines][:_MOST_TEXTS]
    content: list[Content] = [_counts(by_text)]
    # A comment may say who wrote the text.
    content += [] if snapshot.findings_only else written_parts.prose(first.comment)
    examples = [*(one for text in texts for one in by_text[text].examples), *first.known_examples]
    if examples:
        content.append(Examples([_instance("", one, several) for one in examples]))
    return Part(brief(first.name, 160), [*content, Paragraph(first.provenance, "aside")])


def _counts(by_text: dict[str, Point]) -> Table:
    """Of many texts or people, those who have the feature come first."""
    first = next(iter(by_text.values()))
    disputed: list[list[Cell]] = [
        [brief(text), point.here, wording.lines(point.lines) if point.lines else None]
        for text, point in by_text.items()
    ]
    known: list[list[Cell]] = [
        [f"Known writing of {brief(name, 40)}", cell, None] for name, cell in first.counts.items()
    ]
    rows, note = [], _RATES
    for own, noun in ((disputed, "disputed texts"), (known, "candidates")):
        if len(own) > _MOST_COUNTED:
            having = [row for row in own if row[1] != "0"]
            note += f" It is in {len(having):,} of the {len(own):,} {noun}."
            own = having[:_MOST_COUNTED]
        rows += own
    if first.population:
        rows.append(["Reference writers", first.population, None])
    columns = [Column(heading) for heading in ("Writing", "Count", "Lines")]
    return Table(f"How often it occurs: {brief(first.name)}", columns, rows, note)
