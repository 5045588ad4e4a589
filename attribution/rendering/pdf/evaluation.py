"""The likelihood ratios, the verbal scale, and the limits of what the findings can show."""

from collections.abc import Iterator

from analyst_portal.wording import listed, plural
from attribution.engine.evidence.validation import INTERVAL
from attribution.engine.examinations.likelihood_ratio.figures import Figures
from attribution.engine.finding import Bullets, Cell, Column, Paragraph, Table
from attribution.rendering import scale
from attribution.rendering.naming import brief
from attribution.rendering.pdf import ratio_wording, testing, written_parts
from attribution.rendering.pdf.document import Content, Part
from attribution.rendering.pdf.findings import SUITABILITY
from attribution.rendering.pdf.ratio_wording import RankedRatios
from attribution.rendering.pdf.snapshot import Snapshot
from attribution.rendering.ratios import without_rival

_MOST_ROWS = 5  # of one text; each of many texts has fewer
_MOST_NOTES = 6
_OF_STYLE = [
    "Writing style is not a fingerprint. A writer varies with the kind of text, the subject, the "
    "reader, the device and time, and different writers can be alike.",
    "A writer can disguise their style or imitate another's. A text may have been written by "
    "several people, dictated, edited, or produced with software such as an AI assistant. The "
    "methods used here cannot rule any of these out.",
]
_OF_SEVERAL = (
    "The examinations draw on the same words, so agreement between them is not independent "
    "confirmation."
)
_OF_CANDIDATES = (
    "The author may be someone who was not compared. The known texts are assumed to be by the "
    "people named, and nothing in the analysis proves it."
)
_MASKED = (
    "Words that carry the subject were hidden, so that a shared topic would not pass for a shared "
    "writer. What counts is many small choices, such as of common words and punctuation."
)
_OPEN = "Every word counted, so texts on the same subject can look alike for that reason alone."
_CAPPED = "A capped figure is the most that the testing can support."
_RANGE = (
    f"The likely range holds {INTERVAL:.0%} of the figures that were found when the test's "
    "material was drawn again at random."
)
_UNRANKED = "So two capped figures do not rank the people concerned."


def ratios(snapshot: Snapshot) -> Part:
    every = [
        ratio_wording.for_each_alternative(snapshot.analysed, one.disputed)
        for one in snapshot.conclusions
    ]
    if not every:
        return Part("", [])
    by_alternative = [list(weighed) for weighed in zip(*every, strict=True)]
    said = (
        "The strength of evidence is measured by a likelihood ratio: how many times more probable "
        "the findings are under one explanation than under another."
    )
    content: list[Content] = []
    if any(map(ratio_wording.any_given, by_alternative)):
        how = _MASKED if snapshot.plan.vocabulary == "masked" else _OPEN
        said += f" The findings here are a computer's measure of likeness in style. {how}"
        content += map(Paragraph, filter(None, [said, " ".join(_safeguards(snapshot))]))
    else:
        content.append(Paragraph(f"{said} It could not be measured here."))
    for weighed in by_alternative:
        content += _against(weighed, first=weighed is by_alternative[0])
    if alleged := " ".join(_allegations(snapshot)):
        content.append(Paragraph(alleged))
    return Part("The strength of the evidence", content)


def _safeguards(snapshot: Snapshot) -> Iterator[str]:
    """Release 0.1.0 had neither, and kept no figures."""
    if not (figures := snapshot.analysed.figures(ratio_wording.RATIO, Figures)):
        return
    if words := sum(text.words_at_edges for text in figures.alternatives[0].texts):
        yield (
            "Anyone can supply a greeting, a sign-off or a footer, so whatever looked like one was "
            f"not scored: {plural(words, 'word')} of the disputed writing."
        )
    if any("bare" in uses for uses in figures.scorers.values()):
        yield (
            "The comparison was made again without capitals, punctuation or odd spellings, which "
            "a device or a forger can impose, and no figure may go far beyond what that supports."
        )


def _against(weighed: list[RankedRatios], *, first: bool) -> Iterator[Content]:
    every = [ratio for one in weighed for ratio in without_rival(one.conclusion)]
    alternatives = list(dict.fromkeys(ratio.alternative for ratio in every))
    other = alternatives[0] if len(alternatives) == 1 else "the other candidate wrote it"
    people = {ratio.candidate for ratio in every}
    given = ratio_wording.any_given(weighed)
    were = "were" if given else "would have been"
    whom = f"that {every[0].proposition}" if len(people) == 1 else "that the person wrote the text"
    opening = "For each person in turn, the" if len(people) > 1 else "The"
    yield Paragraph(
        f"{opening} two explanations {were} {whom} and that {other}."
        if first
        else f"Another explanation was also {'weighed' if given else 'considered'}: that {other}."
    )
    if given:
        yield _table(weighed, other)
    yield from _notes(weighed, first)


def _table(weighed: list[RankedRatios], other: str) -> Table:
    most = max(2, _MOST_ROWS // len(weighed))
    rows: list[list[Cell]] = []
    capped = []
    for one in weighed:
        given = one.given[:1] if one.of_two else one.given
        shown = given if len(given) <= most + 1 else given[:most]
        capped.append(sum(r.at_bound and ratio_wording.support(r) != "none" for r in shown))
        own: list[list[Cell]] = [
            [
                brief(r.candidate, 50),
                ratio_wording.direction(r),
                ratio_wording.size(r),
                ratio_wording.support(r),
                ratio_wording.spread(r) or None,
            ]
            for r in shown
        ]
        if rest := given[len(shown) :]:
            ways = " or ".join(dict.fromkeys(map(ratio_wording.direction, rest)))
            own.append([plural(len(rest), "other"), ways, None, None, None])
        own = own or [[None, "no figure", None, None, None]]
        for place, row in enumerate(own):
            rows.append([*(["" if place else brief(one.text, 50)] * (len(weighed) > 1)), *row])
    headings = ["Disputed text"] * (len(weighed) > 1)
    headings += ["Person", "The findings point", "By about", "Strength"]
    note = (
        "“Towards” means that the findings are so many times more probable if the person wrote "
        "the text than under that explanation; “away” is the reverse."
    )
    note += f" {_CAPPED}" * any(capped) + f" {_UNRANKED}" * (max(capped) > 1)
    if any(row[-1] for row in rows):
        headings.append("Likely range")
        note += f" {_RANGE}"
    return Table(
        f"The findings, weighed against the explanation that {brief(other, 160)}",
        list(map(Column, headings)),
        [row[: len(headings)] for row in rows],
        note,
    )


def _notes(weighed: list[RankedRatios], first: bool) -> Iterator[Content]:
    """Yield why a ratio is withheld and what qualifies one, each once, with its texts."""
    texts: dict[str, list[str]] = {}
    every = ratio_wording.limitations(weighed)
    on_first_page = set(every[0]).intersection(*every) if first else set()
    for one, limits in zip(weighed, every, strict=True):
        said = [*one.why_none(), *one.misfit(), *(s for s in limits if s not in on_first_page)]
        for words in said:
            texts.setdefault(words, []).append(brief(one.text, 50))
    notes = sorted(texts.items(), key=lambda pair: -len(pair[1]))
    for words, names in notes[:_MOST_NOTES]:
        yield Paragraph(f"For {listed(names, 4)}: " * (len(names) < len(weighed)) + words)
    if notes[_MOST_NOTES:]:
        yield Paragraph(
            "The ratios of other texts have further qualifications. The technical annex has them."
        )


def _allegations(snapshot: Snapshot) -> Iterator[str]:
    plan = snapshot.plan
    if plan.imitated:
        yield f"It is alleged that the style of {listed(plan.imitated, 50)} was imitated."
    if plan.co_written:
        yield f"More than one writer is alleged for {listed(plan.co_written, 50)}."
    if plan.chatbot:
        yield f"A chatbot is alleged to have written or reworded {listed(plan.chatbot, 50)}."


def verbal_scale(snapshot: Snapshot) -> Part:
    of_pairs = any(testing.among(one.figures) for one in snapshot.reported)
    used = snapshot.gives_ratios or (of_pairs and not snapshot.findings_only)
    return Part("The verbal scale", [scale.TABLE] if used else [])


def limitations(snapshot: Snapshot) -> Part:
    ran = {one.examination for one in snapshot.reported if one.result} - {SUITABILITY}
    limits = _OF_STYLE * (ran != {"shared_wording"}) + [_OF_SEVERAL] * (len(ran) > 1)
    limits += [_OF_CANDIDATES] * bool(snapshot.owners("known"))
    if snapshot.gives_ratios:
        limits.append("If the explanations or the facts assumed change, all must be weighed again.")
    own = written_parts.written(snapshot, "limitations")
    return Part(
        "Limitations",
        [*own, *[Bullets("Of any such analysis:" * bool(own), limits)] * bool(limits)],
    )
