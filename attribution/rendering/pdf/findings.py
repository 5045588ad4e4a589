"""The examinations in a report: a question's own leads the body, and each other has a line."""

from collections.abc import Iterator

from msgspec.structs import replace

from analyst_portal.wording import listed
from attribution.engine import asking
from attribution.engine.finding import (
    Block,
    Chart,
    Extract,
    Finding,
    Paragraph,
    Section,
    SideBySide,
    Table,
)
from attribution.rendering.naming import brief
from attribution.rendering.pdf import glossary, room, testing
from attribution.rendering.pdf.document import Content, Facts, Part
from attribution.rendering.pdf.plain_words import for_court, for_jury, has_jargon, without_advice
from attribution.rendering.pdf.snapshot import Snapshot

SUITABILITY, FEATURES = "suitability", "features"
_WITH_CHAPTERS = (SUITABILITY, FEATURES)
_MOST_ROWS = 12
_SHORTEST_EXTRACT = 150  # characters
_GAP = "[…]"
# Room, in lines.
_BODY = 4.6 * room.PAGE  # the summary, and the space that pages leave unfilled, make it six
_HEADINGS = 8
_LEAST_LEADING = 1.1 * room.PAGE
_FOR_EACH_FURTHER_TEXT = room.PAGE
_MOST_LEADING = 6 * room.PAGE
_CHARTS = 2.4 * room.PAGE
_MOST_WITH_RESULTS = 9  # examinations; of more, the body has only the names
_CHARTS_TITLE = "Charts from the other examinations"
_LEAD = "What follows is an investigative lead, not evidence."


def leading(snapshot: Snapshot, first: Part, taken: float) -> list[Part]:
    """Return a chapter for each examination on which an answer chiefly rests.

    They repeat no paragraph or table of the `first` page, and have the room that is not `taken`.
    """
    further = max(len(snapshot.in_detail) - 1, 0) * _FOR_EACH_FURTHER_TEXT
    found = leading_findings(snapshot)
    left = max(min(_BODY + further - taken, _MOST_LEADING), _LEAST_LEADING)
    return [
        Part(one.method.title, list(_chapter(snapshot, one, first, left / len(found))))
        for one in found
    ]


def leading_findings(snapshot: Snapshot) -> list[Finding]:
    names = asking.leading(snapshot.plan.questions)
    return [one for one in _without_chapters(snapshot) if one.result and one.examination in names]


def others(snapshot: Snapshot) -> Part:
    found = _others(snapshot)
    content: list[Content] = []
    if ran := [one for one in found if one.result]:
        drawn = f" The appendix “{_CHARTS_TITLE}” has some of their charts." * bool(
            charts(snapshot)
        )
        content.append(
            Paragraph(
                "These describe the texts, and do not measure the strength of any evidence."
                f"{drawn} The technical annex has their results in full."
            )
        )
    lines = [(one.method.title, _line(snapshot, one)) for one in found]
    if len(found) > _MOST_WITH_RESULTS:
        idle = [one.method.title for one in found if not one.result]
        lines = [("Carried out", "; ".join(one.method.title for one in ran))]
        lines.append(("Too little to go on", "; ".join(idle)))
    if found:
        content.append(Facts(lines))
    if unreported := [one for one in snapshot.findings if one not in snapshot.reported]:
        titles = listed((finding.method.title for finding in unreported), most=100)
        content.append(Paragraph(f"Also run in this analysis, but not reported here: {titles}."))
    return Part("Other examinations", content)


def charts(snapshot: Snapshot) -> Part:
    """Return the first chart of each other examination, as far as there is room.

    Where that is of one disputed text, every text's is printed or none is, to favour none.
    """
    content: list[Content] = []
    left = _CHARTS
    for finding in _others(snapshot):
        firsts: dict[str | None, Chart] = {}
        for section in (one for one in sections(snapshot, finding) if one.place == "main"):
            for block in section.blocks:
                if isinstance(block, Chart) and not has_jargon(block) and room.lines(block) <= left:
                    firsts.setdefault(section.disputed, block)
        if next(iter(firsts), "") is None:
            drawn = [firsts[None]]
        else:
            drawn = [firsts[text] for text in snapshot.in_detail if text in firsts]
            drawn *= len(drawn) == len(snapshot.in_detail)
        if drawn and room.total(drawn) <= left:
            left -= room.total(drawn) + 3
            lead = [Paragraph(_LEAD, "caution")] * (finding.method.kind == "lead")
            content.append(Part(finding.method.title, [*lead, *drawn]))
    return Part(_CHARTS_TITLE, content)


def sections(snapshot: Snapshot, finding: Finding) -> list[Section]:
    """Return those that may be printed."""
    return [
        one
        for one in (finding.result.sections if finding.result else [])
        if not (snapshot.findings_only and (one.on_authorship or one.place == "technical"))
        and (one.disputed is None or one.disputed in snapshot.in_detail)
    ]


def title(section: Section) -> str:
    named = section.disputed is None or section.disputed in section.title
    return brief(section.title if named else f"{section.disputed}: {section.title}", 160)


def outcome(snapshot: Snapshot, finding: Finding) -> str:
    if not (result := finding.result):
        return f"Not carried out. {without_advice(finding.not_run_because or '')}"
    if snapshot.findings_only and any(section.on_authorship for section in result.sections):
        return "Results that rank or attribute are left out of this report."
    return without_advice(result.summary)


def abridged(block: Block, most: int, where: str) -> Block:
    if not isinstance(block, Table) or len(block.rows) <= most:
        return block
    note = f"These are the first {most:,} of {len(block.rows):,} rows. The {where} has the rest."
    return replace(block, rows=block.rows[:most], note=f"{note} {block.note}".strip())


def _without_chapters(snapshot: Snapshot) -> list[Finding]:
    weighs = [one for one in snapshot.reported if one.result and one.result.conclusions]
    return [
        one
        for one in snapshot.reported
        if one not in weighs and not (one.result and one.examination in _WITH_CHAPTERS)
    ]


def _others(snapshot: Snapshot) -> list[Finding]:
    led = leading_findings(snapshot)
    return [one for one in _without_chapters(snapshot) if one not in led]


def _line(snapshot: Snapshot, finding: Finding) -> str:
    said = for_jury(Paragraph(outcome(snapshot, finding))).text
    return (
        "Carried out. The technical annex has its results." if has_jargon(Paragraph(said)) else said
    )


def _chapter(snapshot: Snapshot, finding: Finding, first: Part, left: float) -> Iterator[Content]:
    said, line = " ".join(glossary.wording([first])), _line(snapshot, finding)
    shown = [block for part in first.content if isinstance(part, Part) for block in part.content]
    if finding.method.kind == "lead" and "not evidence" not in line:
        yield Paragraph(_LEAD, "caution")
    yield Paragraph(f"{finding.method.question} {line}")
    # How often it errs must be read with it, so that has the first claim on the room.
    tests = [] if snapshot.findings_only else testing.of_examination(finding)
    left -= room.total(tests) + room.lines(Paragraph(finding.method.limits)) + _HEADINGS
    main = (one for one in sections(snapshot, finding) if one.place == "main")
    for number, section in enumerate(main):
        blocks: list[Content] = []
        for block in _plain(section):
            if block in shown or (isinstance(block, Paragraph) and block.text in said):
                continue
            block = _shortened(block, left)
            if room.lines(block) > left:
                break
            left -= room.lines(block)
            blocks.append(block)
        left -= 2 * bool(blocks)
        yield from (
            blocks if not number and section.disputed is None else [Part(title(section), blocks)]
        )
    yield Part(testing.TITLE, list(tests))
    yield Part(
        "Its limits",
        [Paragraph(f"{finding.method.limits} The technical annex has the results in full.")],
    )


def _plain(section: Section) -> list[Block]:
    blocks = (abridged(for_court(one), _MOST_ROWS, "technical annex") for one in section.blocks)
    return [for_jury(block) for block in blocks if not has_jargon(block)]


def _shortened(block: Block, left: float) -> Block:
    """Wording side by side is the finding itself, so as much of it is kept as there is room for."""
    if not isinstance(block, SideBySide) or room.lines(block) <= left:
        return block
    note = f"This is the beginning. The technical annex has more. {block.note}".strip()
    short = replace(block, note=note, rows=[])
    for first, second in block.rows:
        most = room.characters_beside(left - room.lines(short))
        if most < _SHORTEST_EXTRACT:
            break
        short.rows.append((_cut(first, most), _cut(second, most)))
    return short if short.rows else block


def _cut(extract: Extract, most: int) -> Extract:
    if len(extract.text) <= most:
        return extract
    end = extract.text.rfind(" ", 0, most - len(_GAP)) + 1 or most - len(_GAP)
    marks = [replace(one, end=min(one.end, end)) for one in extract.marks if one.start < end]
    return replace(extract, text=extract.text[:end] + _GAP, marks=marks)
