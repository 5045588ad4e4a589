"""The letter of advice: two pages that tell the instructing party where the case stands."""

import re
from dataclasses import replace
from datetime import datetime

from attribution.engine.finding import Bullets, Paragraph
from attribution.rendering.naming import day
from attribution.rendering.pdf import findings, gist, glossary, material, summary, written_parts
from attribution.rendering.pdf.composition import sheet
from attribution.rendering.pdf.document import Content, Document, Facts, Part, Signature
from attribution.rendering.pdf.plain_words import sentences
from attribution.rendering.pdf.snapshot import Snapshot

_MOST_ADVICE = 5
_STANDING = (
    "This letter is advice, and is not an expert's report. It has not been through review, it "
    "carries no declaration, and it should not be put in evidence. It may have to be disclosed."
)
_LINE = re.compile(r"\blines? \d")
_LINES = " Its line numbers are those that the report gives to the disputed writing."
_CORPUS = (
    "A reference corpus is writing of the same kind by many other people. It shows how common a "
    "way of writing is."
)


def letter(snapshot: Snapshot, advice: str, date: datetime) -> Document:
    """`advice` is the expert's own. The report does not print it, so it is not in the snapshot."""
    assert snapshot.report
    expert = snapshot.report.expert
    gists = gist.gists(snapshot.analysed, findings_only=snapshot.findings_only)
    if len(gists) > 1:  # so that it stays within two pages
        gists = [replace(one, reasons=[], table=None, seen=[], basis="") for one in gists]
    elif len(snapshot.owners("disputed")) > 1:
        gists = [replace(one, seen=list(map(_first_only, one.seen))) for one in gists]
    content: list[Content] = [
        summary.question(snapshot, gists),
        *material.first_page_notes(snapshot),
        Part(
            "My opinion so far", written_parts.opening(snapshot, "opinion", "The report has more.")
        ),
        *summary.findings(snapshot, gists),
        Part("What would strengthen the evidence", _to_collect(snapshot)),
        Part("My advice", written_parts.prose(advice)),
    ]
    cites = any(map(_LINE.search, glossary.wording(content)))
    standing = Paragraph(_STANDING + _LINES * cites)
    content.append(Part("The standing of this letter", [standing, Signature(expert.name)]))
    return replace(
        sheet(snapshot, date),
        title="Letter of advice",
        edition=f"Letter of advice, {day(date)}",
        particulars=Facts(
            [
                ("To", snapshot.wording("instructing_party")),
                ("From", ", ".join(filter(None, [expert.name, expert.position]))),
                ("Reference", snapshot.reference),
                ("Date", f"{day(date)}, on analysis {snapshot.analysis}"),
            ]
        ),
        summary=Part("Where the evidence stands", content),
    )


def _first_only(features: Bullets) -> Bullets:
    return Bullets(features.caption, features.items[:1])


def _to_collect(snapshot: Snapshot) -> list[Content]:
    """Of Whilst's advice, only what to collect is for the instructing party to act on."""
    said = []
    for finding in snapshot.reported:
        if finding.examination == findings.SUITABILITY and finding.result:
            blocks = (block for one in finding.result.sections for block in one.blocks)
            said += [item for block in blocks if isinstance(block, Bullets) for item in block.items]
    said += [ratio.withheld_because or "" for one in snapshot.conclusions for ratio in one.ratios]
    wanted = dict.fromkeys(s for one in said for s in sentences(one) if s.startswith("Collect "))
    items = list(wanted)[:_MOST_ADVICE]
    explained = [Paragraph(_CORPUS)] * any("reference corpus" in one for one in items)
    return [Bullets("", items), *explained] if items else []
