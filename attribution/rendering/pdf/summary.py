"""The first page: the question, the opinion, the strength of the evidence and the main limit."""

from collections.abc import Iterator

from analyst_portal.wording import listed, plural
from attribution.engine import asking
from attribution.engine.finding import Bullets, Paragraph
from attribution.rendering.naming import brief
from attribution.rendering.pdf import gist, material, written_parts
from attribution.rendering.pdf.document import Content, Part
from attribution.rendering.pdf.gist import Gist
from attribution.rendering.pdf.snapshot import Snapshot

_MOST_ROWS_ON_THE_PAGE = 6
_MOST_PEOPLE_NAMED = 6
_THE_ANALYSIS = "The analysis, made with the computer program Whilst,"
_UNEXPLAINED = "How these people were chosen is not recorded here."
_FINDINGS_ONLY = (
    "This report describes features of the texts. It gives no opinion on who wrote any of them, "
    "and it does not rank the people compared."
)
_UNWEIGHED = (
    "Different writers can share a habit, and one writer's habits vary with the occasion. No "
    "likeness or difference described here has been weighed as evidence of authorship."
)


def summary(snapshot: Snapshot) -> Part:
    gists = gist.gists(snapshot.analysed, findings_only=snapshot.findings_only)
    content: list[Content] = []
    if snapshot.report and snapshot.report.supersedes:
        replaced = f"This version replaces {snapshot.report.supersedes}."
        content.append(Paragraph(f"{replaced} {snapshot.wording('correction')}", "caution"))
    content += [question(snapshot, gists), *material.first_page_notes(snapshot)]
    if snapshot.findings_only:
        content.append(Paragraph(_FINDINGS_ONLY, "key"))
    content += [opinion(snapshot), *findings(snapshot, gists)]
    # A table that runs over the page must not take the limitation with it.
    long = [one.table for one in gists if one.table and not _is_short(one)]
    return Part("Summary", [*content, Part("Text by text", list(long))])


def question(snapshot: Snapshot, gists: list[Gist]) -> Paragraph:
    asked = " ".join(one.question for one in gists)
    lead = "The questions" if gists[1:] else "The question" if gists else "What was compared"
    return Paragraph(f"{lead}: {asked} {_compared(snapshot)}".replace(":  The", ": the", 1))


def opinion(snapshot: Snapshot) -> Part:
    key = "conclusions" if snapshot.findings_only else "opinion"
    rest = f"That is only the opening. It is to be read with the whole, under “{key.title()}”."
    return Part(f"My {key}", written_parts.opening(snapshot, key, rest))


def findings(snapshot: Snapshot, gists: list[Gist]) -> Iterator[Part]:
    for one in gists:
        yield Part(one.question if gists[1:] else "What the findings show", list(_shown(one)))
    warnings = gist.warnings(snapshot.analysed, findings_only=snapshot.findings_only)
    limits = [*(one.limitation for one in gists), _UNWEIGHED * snapshot.findings_only]
    yield Part(
        "The main limitation",
        [
            *(Paragraph(said, "caution") for said in warnings),
            *(Paragraph(said) for said in dict.fromkeys(limits) if said),
        ],
    )
    # They come last, since only they may run on to the second page.
    points = [block for one in gists for block in _points(one, one.question * bool(gists[1:]))]
    yield Part("The main points", points)


def _points(one: Gist, caption: str) -> Iterator[Content]:
    if one.basis:
        yield Paragraph(one.basis)
    yield from one.seen
    if one.reasons:
        yield Bullets(caption or "From the other examinations:" * bool(one.seen), one.reasons)


def _shown(one: Gist) -> Iterator[Content]:
    yield Paragraph(one.answer, "key")
    yield from map(Paragraph, one.strength)
    if one.table and _is_short(one):
        yield one.table
    if one.meaning:
        yield Paragraph(one.meaning)


def _is_short(one: Gist) -> bool:
    return bool(one.table and len(one.table.rows) <= _MOST_ROWS_ON_THE_PAGE)


def _compared(snapshot: Snapshot) -> str:
    disputed, candidates = snapshot.owners("disputed"), snapshot.owners("known")
    texts = brief(disputed[0]) if len(disputed) == 1 else plural(len(disputed), "disputed text")
    sources = plural(len(snapshot.owners("source")), "possible source") * bool(
        snapshot.owners("source")
    )
    if not (candidates and asking.alternatives(snapshot.plan.questions)):
        return f"{_THE_ANALYSIS} examines {listed(filter(None, [texts, sources]))}."
    people = plural(len(candidates), "person", "people")
    if len(candidates) <= _MOST_PEOPLE_NAMED:
        people = listed(map(brief, candidates))
    people += f", and with {sources}" * bool(sources)
    people += ", and with texts by other people (the reference writers)" * bool(
        snapshot.owners("reference")
    )
    unexplained = len(candidates) > 1 and not snapshot.plan.closed_list_because
    chosen = snapshot.wording("candidates") or _UNEXPLAINED * unexplained
    return f"{_THE_ANALYSIS} compares {texts} with the known writing of {people}. {chosen}".strip()
