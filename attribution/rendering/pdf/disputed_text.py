"""The disputed texts as they were analysed, in the numbered lines that examples cite."""

from collections import defaultdict
from collections.abc import Iterator

from analyst_portal.wording import plural
from attribution.engine.finding import Paragraph
from attribution.engine.line_numbers import NumberedLine, numbered_lines
from attribution.engine.material import Text
from attribution.rendering.naming import brief
from attribution.rendering.pdf.document import Content, Line, NumberedText, Part
from attribution.rendering.pdf.snapshot import Snapshot

# Lines in all, which the texts share.
_IN_BODY = 44
_FOR_EACH_FURTHER_TEXT = 15
_MOST_IN_BODY = 90
_IN_APPENDIX = 150
_IN_ANNEX = 3_000
_MOST_CUT = 2  # texts; the openings of more are not worth printing
_APPENDIX = "The disputed writing in full"


def in_body(snapshot: Snapshot) -> Part:
    texts, disputed = _lines(snapshot), snapshot.owners("disputed")
    said = (
        "These are the words that were analysed, once any headers and quoted matter had been set "
        "aside. The numbers are added so that lines can be cited."
    )
    content: list[Content] = []
    room = _in_body(texts)
    if texts and (_total(texts) <= room or len(texts) <= _MOST_CUT):
        most = room if _total(texts) <= room else room // len(texts)
        content = [_block(name, lines, most, _where(texts)) for name, lines in texts.items()]
    elif texts:
        said = f"The wording is too long to print here. The {_where(texts)} has it in full."
    if len(texts) < len(disputed):
        every = plural(len(disputed), "disputed text")
        said = f"{said} Wording is printed for {len(texts):,} of the {every}."
        if not texts:
            said = f"The wording of the {every} is not printed here."
        said += " The replication bundle holds them all."
    title = "The disputed text" + "s" * (len(disputed) > 1)
    return Part(title, [Paragraph(said.strip()), *content])


def in_appendix(snapshot: Snapshot) -> Part:
    texts = _lines(snapshot)
    here = _in_body(texts) < _total(texts) <= _IN_APPENDIX
    return Part(_APPENDIX, list(_whole(texts)) if here else [])


def in_annex(snapshot: Snapshot) -> Part:
    texts = _lines(snapshot)
    return Part(_APPENDIX, list(_whole(texts)) if _total(texts) > _IN_APPENDIX else [])


def _lines(snapshot: Snapshot) -> dict[str, list[Line]]:
    groups: dict[str, list[Text]] = defaultdict(list)
    for text in snapshot.texts:
        if text.role == "disputed":
            groups[text.owner].append(text)
    return {
        name: [_line(one, len(groups[name]) > 1) for one in numbered_lines(groups[name])]
        for name in snapshot.in_detail
    }


def _line(line: NumberedLine, grouped: bool) -> Line:
    opens = grouped and line.opens_text
    label = (line.text.date[:16].replace("T", " ") or brief(line.text.name, 24)) if opens else ""
    return Line(line.number, line.wording, label, apart=opens or line.after_blank)


def _total(texts: dict[str, list[Line]]) -> int:
    return sum(map(len, texts.values()))


def _in_body(texts: dict[str, list[Line]]) -> int:
    return min(_IN_BODY + _FOR_EACH_FURTHER_TEXT * max(len(texts) - 1, 0), _MOST_IN_BODY)


def _where(texts: dict[str, list[Line]]) -> str:
    return f"appendix “{_APPENDIX}”" if _total(texts) <= _IN_APPENDIX else "technical annex"


def _whole(texts: dict[str, list[Line]]) -> Iterator[Content]:
    for name, lines in texts.items():
        yield _block(name, lines, max(_IN_ANNEX // len(texts), _IN_APPENDIX), "replication bundle")


def _block(name: str, lines: list[Line], most: int, where: str) -> NumberedText:
    rest = f"These are the first {most:,} of its {len(lines):,} lines. The {where} has them all."
    return NumberedText(brief(name, 160), lines[:most], rest * (len(lines) > most))
