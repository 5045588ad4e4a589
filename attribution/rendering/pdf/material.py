"""What was examined: the texts, what was set aside, and the exhibits with their hashes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from textwrap import shorten

from analyst_portal.wording import listed, natural, numbered, plural, spans
from attribution.engine.examinations.suitability.figures import Figures
from attribution.engine.finding import Bullets, Cell, Column, Paragraph, Table
from attribution.engine.material import Role, Text
from attribution.rendering.material_record import Corpus, Exhibit, MaterialRecord, Owner, Rule
from attribution.rendering.naming import brief, day, in_order
from attribution.rendering.pdf import written_parts
from attribution.rendering.pdf.document import Content, Facts, Part
from attribution.rendering.pdf.findings import SUITABILITY
from attribution.rendering.pdf.snapshot import Snapshot

_MOST_ROWS_IN_BODY = 8  # of texts in one role; more are counted together
_MOST_IN_APPENDIX = 20  # exhibits; more go to the annex
_MOST_LISTED = 1_000
_MOST_REFERENCE_LISTED = 100
_MOST_IN_FIRST_PAGE_KEY = 9
_MOST_WEAKNESSES = 6
_LONGEST_WEAKNESS = 200  # characters
_DISPUTED, _REFERENCE = "Disputed", "Reference"
_GROUNDS_IN_ANNEX = "The technical annex has the grounds that were recorded for each candidate."
_HASHES = (
    "Each file is identified by its SHA-256, a code that changes if a single character of the file "
    "does. It can show that a file is as it was received, but not who wrote it."
)
_ROLES: dict[Role, str] = {
    "disputed": "A disputed text is one that is in question.",
    "known": "Known texts are taken to be by the person named, who is called a candidate.",
    "source": "A source is a document from which wording may have been copied.",
    "reference": "Reference texts are by other writers, and show what is usual.",
}
_TOGETHER = {"disputed": "disputed text", "known": "candidate", "source": "source"}


def material(snapshot: Snapshot) -> Part:
    record = snapshot.material
    grounds = written_parts.written(snapshot, "known_authorship")
    if record and (recorded := _grounds(snapshot, record.candidates)):
        few = len(recorded) <= _MOST_ROWS_IN_BODY
        grounds.append(Facts(recorded) if few else Paragraph(_GROUNDS_IN_ANNEX))
    return Part(
        "Material examined",
        [
            *_made_late(record),
            *_texts(snapshot),
            Part(written_parts.PARTS["known_authorship"].title, grounds),
            Part("Weaknesses of the material", _weaknesses(snapshot)),
        ],
    )


def _weaknesses(snapshot: Snapshot) -> list[Content]:
    """Return the checks of suitability that the material did not pass."""
    results = [one.result for one in snapshot.reported if one.examination == SUITABILITY]
    checks = [one.sections[0].blocks[0] for one in results if one and one.sections]
    found = [
        f"{subject}. {shorten(str(what), _LONGEST_WEAKNESS, placeholder=' […]')}"
        for table in checks
        if isinstance(table, Table)
        for subject, state, what in table.rows
        # The ratio's own chapter says why there is none, what it assumes and what caps it.
        if state != "Good" and not str(subject).startswith(("A ratio", "Grounds", "Strength"))
    ]
    more = found[_MOST_WEAKNESSES:]
    rest = [f"There are {len(more):,} more. The technical annex has them."] if more[1:] else more
    return [Bullets("", found[:_MOST_WEAKNESSES] + rest)] if found else []


def first_page_notes(snapshot: Snapshot) -> Iterator[Paragraph]:
    """Yield what nobody should read a result without knowing."""
    if key := snapshot.key:
        pairs = "; ".join(f"{code} is {brief(key[code], 50)}" for code in in_order(key))
        where = "The key to the codes is in the appendix “Exhibits”."
        said = f"{pairs}." if len(key) <= _MOST_IN_FIRST_PAGE_KEY else where
        yield Paragraph(f"{_run_blind(snapshot)} {said}")
    if snapshot.changed_since:
        yield Paragraph(
            "The analysis is out of date. Changed in the case since it was run: "
            f"{listed(snapshot.changed_since)}. This report describes the material as it was.",
            "caution",
        )
    files = {one.sha256 for one, _ in _exhibits(snapshot) if one.transcribed}
    disputed = (text for text in snapshot.texts if text.role == "disputed")
    if names := in_order({text.owner for text in disputed if text.exhibit in files}):
        yield Paragraph(
            f"For {listed(map(brief, names), 3)}, a transcription was analysed in place of all "
            "or part of the original. See “Material examined”."
        )


def _run_blind(snapshot: Snapshot) -> str:
    said = "The analysis was run blind, with names replaced by codes"
    if before := snapshot.named_before:
        which = "analysis" if len(before) == 1 else "analyses"
        said += f", but only after {which} {spans(before)} had been run under the real names"
    return f"{said}."


def exhibits_appendix(snapshot: Snapshot) -> Part:
    exhibits, listing = _exhibits(snapshot), _listing(snapshot)
    if len(exhibits) > _MOST_IN_APPENDIX:
        but = ", but for those of reference texts" * _too_many_references(exhibits)
        said = f"There are {len(exhibits):,} files. The technical annex lists them{but}."
        listing = [Paragraph(f"{said} {_HASHES}")]
        disputed = [(one, use) for one, use in exhibits if use.startswith(_DISPUTED)]
        if len(disputed) <= _MOST_IN_APPENDIX:
            listing.append(_exhibit_table("The files that hold the disputed texts", disputed))
            listing += _provenance([one for one, _ in disputed])
    record = snapshot.material
    for corpus in record.corpora if record else ():
        listing += _corpus(corpus)
    if key := snapshot.key:
        rows: list[list[Cell]] = [[code, key[code]] for code in in_order(key)]
        listing.append(_table("The key to the codes", ["Code", "Name"], rows))
    return Part("Exhibits", [*listing, *_set_aside(record)])


def in_annex(snapshot: Snapshot) -> Part:
    """Return in full whatever the report has to count or leave out."""
    record, content = snapshot.material, list[Content]()
    if (rows := _text_rows(snapshot, _MOST_LISTED)) != _text_rows(snapshot, _MOST_ROWS_IN_BODY):
        content.append(_texts_table(rows))
    if record and len(grounds := _grounds(snapshot, record.candidates)) > _MOST_ROWS_IN_BODY:
        content.append(Part(written_parts.PARTS["known_authorship"].title, [Facts(grounds)]))
    if len(_exhibits(snapshot)) > _MOST_IN_APPENDIX:
        content.append(Part("Exhibits", [*_made_late(record), *_listing(snapshot)]))
    return Part("The material in full", content)


def _made_late(record: MaterialRecord | None) -> Iterator[Paragraph]:
    if record and record.made_late:
        yield Paragraph(
            "This analysis was run by an earlier version of Whilst, which froze the texts but not "
            "what was recorded of them. Provenance, grounds, any key to codes, the count of what "
            "was set aside and the description of any reference corpus are as the case had them on "
            f"{day(record.made_late)}. They may have been different when the analysis was run.",
            "caution",
        )


def _grounds(snapshot: Snapshot, owners: list[Owner]) -> list[tuple[str, str]]:
    return sorted(
        (f"{one.code} ({one.name})" if snapshot.blind else one.name, one.grounds)
        for one in owners
        if one.grounds
    )


def _uses(texts: Sequence[Text]) -> dict[str, str]:
    """Say, for each exhibit's hash, what its texts served as."""
    found: dict[str, set[str]] = defaultdict(set)
    for text in texts:
        uses = {"disputed": _DISPUTED, "known": f"Known: {text.owner}", "source": "Source"}
        found[text.exhibit].add(uses.get(text.role, _REFERENCE))
    return {sha256: _use(roles) for sha256, roles in found.items()}


def _use(roles: set[str]) -> str:
    """Keep the disputed texts apart, or the candidate named next would pass for their author."""
    others = listed(sorted(roles - {_DISPUTED}), 4)
    if _DISPUTED not in roles:
        return others
    return f"{_DISPUTED} texts.\nOthers are {others}" if others else _DISPUTED


def _text_rows(snapshot: Snapshot, most: int) -> list[list[Cell]]:
    """A row for each disputed text, candidate, reference corpus and source, up to `most` a role."""
    owners = Counter(role for role, _ in {(text.role, text.owner) for text in snapshot.texts})
    groups: dict[tuple[str, str], list[Text]] = defaultdict(list)
    for text in snapshot.texts:
        name = text.owner
        if text.role == "reference":
            name = text.labels.get("corpus", "")
        elif owners[text.role] > most:
            name = plural(owners[text.role], _TOGETHER[text.role])
        groups[text.role, name].append(text)
    counted = _words(snapshot)
    rows: list[list[Cell]] = []
    for role in ("disputed", "known", "reference", "source"):
        for name in in_order(name for kind, name in groups if kind == role):
            texts = groups[role, name]
            counts = [counted.get((role, one)) for one in {text.owner for text in texts}]
            words = None if None in counts else sum(filter(None, counts))
            if role == "reference":
                whole = sum(kind == role for kind, _ in groups) == 1
                words = counted.get((role, "")) if whole else None
                writers = plural(len({text.owner for text in texts}), "writer")
                name = f"{name} ({writers})" if name else writers
            genres = listed(sorted({text.genre for text in texts} - {""}), 3)
            rows.append(
                [role.capitalize(), name, len(texts), words, genres or None, _period(texts)]
            )
    return rows


def _words(snapshot: Snapshot) -> dict[tuple[str, str], int]:
    """Return the engine's own counts, so that the table agrees with the findings."""
    if not (figures := snapshot.analysed.figures(SUITABILITY, Figures)):
        return {}
    amounts = {"disputed": figures.disputed, "known": figures.candidates}
    amounts["reference"] = [figures.reference] if figures.reference else []
    return {(role, one.name): one.words for role, own in amounts.items() for one in own}


def _left_out(snapshot: Snapshot) -> str:
    """Say why the findings count fewer texts or writers than were given."""
    figures = snapshot.analysed.figures(SUITABILITY, Figures)
    if not (figures and figures.left_out):
        return ""
    texts = plural(len(figures.left_out), "text")
    said = f"Left out of the analysis, and of the counts of words: {texts}."
    fewer = figures.reference_authors < len(snapshot.owners("reference"))
    return said + f" That leaves {plural(figures.reference_authors, 'reference writer')}." * fewer


def _texts_table(rows: list[list[Cell]], note: str = "") -> Table:
    headings = ["Role", "Name", "Texts", "Words", "Kind", "Dates"]
    return _table("The texts given to the analysis", headings, rows, note)


def _texts(snapshot: Snapshot) -> Iterator[Content]:
    record = snapshot.material
    said = [words for role, words in _ROLES.items() if snapshot.owners(role)]
    if snapshot.owners("reference") and (population := snapshot.plan.population.rstrip(". ")):
        said.append(f"They are described as: {population}.")
    if record and record.set_aside:
        words = plural(sum(one.words for one in record.set_aside), "word")
        said.append(f"Matter such as quoted mail was set aside: {words} in all.")
    yield Paragraph(" ".join([*said, "The appendix “Exhibits” identifies the files."]))
    yield _texts_table(_text_rows(snapshot, _MOST_ROWS_IN_BODY), _left_out(snapshot))
    if record and (groupings := _grounds(snapshot, record.disputed)):
        yield Bullets(
            "Several texts were treated as one disputed text, for these reasons:",
            [f"{name}: {reason}" for name, reason in groupings],
        )
    if record and record.rules:
        yield Bullets("Messages were put in dispute by rule:", list(map(_rule, record.rules)))
    yield from _transcriptions(snapshot)
    if snapshot.blind and not snapshot.key:
        yield Paragraph(_run_blind(snapshot))


def _rule(rule: Rule) -> str:
    unused = (
        f" It left {plural(rule.unused, 'other message')} unused, as neither disputed nor known, "
        "for doubt about the writer."
    )
    return f"{brief(rule.disputed)}: those {rule.words}." + unused * bool(rule.unused)


def _corpus(corpus: Corpus) -> Iterator[Content]:
    yield Paragraph(f"Reference texts were drawn from “{corpus.title}”.")
    facts = {
        "Population": corpus.population[:1].upper() + corpus.population[1:],
        "Part taken": corpus.part,
        "Period": corpus.period,
        "Limits": corpus.limits,
        "Licence": corpus.licence,
        "Source": corpus.source,
    }
    if said := [(label, value) for label, value in facts.items() if value]:
        yield Facts(said)


def _transcriptions(snapshot: Snapshot) -> Iterator[Paragraph]:
    ways: dict[str, list[Exhibit]] = defaultdict(list)
    for exhibit, use in _exhibits(snapshot):
        if use and exhibit.transcribed:
            ways[exhibit.transcribed].append(exhibit)
    for how, exhibits in ways.items():
        numbers = [one.number for one in exhibits if one.number]
        which = [numbered("exhibit", numbers)] if numbers else []
        if others := len(exhibits) - len(numbers):
            which.append(f"{plural(others, 'file')} of reference texts")
        yield Paragraph(
            f"The words of {listed(which)} were transcribed: {how}. Any slip in transcribing "
            "their spelling or punctuation was counted as the writer's.",
            "caution",
        )


def _period(texts: list[Text]) -> str | None:
    days = sorted(text.date[:10] for text in texts if text.date)
    return " to ".join(dict.fromkeys([days[0], days[-1]])) if days else None


def _set_aside(record: MaterialRecord | None) -> Iterator[Content]:
    rule = (
        "Matter such as quoted mail, signature blocks and page headers is set aside where it is "
        "recognised, and some may remain. The exhibit itself is never changed."
    )
    if record is None:
        yield Paragraph(rule)
    elif not record.set_aside:
        yield Paragraph(f"{rule} Nothing was set aside from these texts.")
    else:
        yield Paragraph(rule)
        rows: list[list[Cell]] = [
            [one.role.capitalize(), one.reason, one.passages, one.words] for one in record.set_aside
        ]
        yield _table("Passages set aside", ["Texts", "Reason", "Passages", "Words"], rows)


def _exhibits(snapshot: Snapshot) -> list[tuple[Exhibit, str]]:
    """Return each exhibit with its use, such as "Known: Madison", or "" if it had none."""
    uses = _uses(snapshot.texts)
    if snapshot.material:
        return [(one, uses.get(one.sha256, "")) for one in snapshot.material.exhibits]
    # The messages of one file are named after it, and numbered.
    names = {t.exhibit: re.sub(r" #\d+$", "", t.name) for t in snapshot.texts[::-1] if t.exhibit}
    found = [(Exhibit(name, sha256), uses[sha256]) for sha256, name in names.items()]
    return sorted(found, key=lambda pair: (pair[1], natural(pair[0].name)))


def _too_many_references(exhibits: list[tuple[Exhibit, str]]) -> bool:
    return sum(use == _REFERENCE for _, use in exhibits) > _MOST_REFERENCE_LISTED


def _listing(snapshot: Snapshot) -> list[Content]:
    exhibits = _exhibits(snapshot)
    if not exhibits:
        return [Paragraph("The texts came with no record of the files that they were read from.")]
    used = [(one, use) for one, use in exhibits if use]
    reference = [one for one, use in used if use == _REFERENCE]
    content: list[Content] = [Paragraph(_HASHES)]
    if _too_many_references(exhibits):
        used = [(one, use) for one, use in used if use != _REFERENCE]
        content.append(
            Paragraph(
                f"The {len(reference):,} files of reference texts are not listed here. The "
                "replication bundle gives their hashes."
            )
        )
    used.sort(key=lambda pair: not pair[1].startswith(_DISPUTED))
    unused = [pair for pair in exhibits if not pair[1]]
    content.append(_exhibit_table("Exhibits used in the analysis", used))
    if unused:
        content.append(_exhibit_table("Exhibits received, but not themselves analysed", unused))
    return content + _provenance([one for one, _ in used + unused])


def _exhibit_table(caption: str, exhibits: list[tuple[Exhibit, str]]) -> Table:
    rows: list[list[Cell]] = [
        [one.number, f"{one.name}\n{one.sha256}", use or None]
        for one, use in exhibits[:_MOST_LISTED]
    ]
    more = len(exhibits) - len(rows)
    note = f"The case file lists {more:,} more." if more else ""
    return _table(caption, ["No.", "File and its SHA-256", "Use"], rows, note)


def _provenance(exhibits: list[Exhibit]) -> list[Content]:
    alike: dict[str, list[int]] = defaultdict(list)
    for exhibit in exhibits:
        if exhibit.received and exhibit.number:
            source = f" Source: {exhibit.source.rstrip('.')}." if exhibit.source else ""
            taken = exhibit.taken or "How it was taken is not recorded"
            said = f"Received on {day(exhibit.received)}.{source} {taken}. {exhibit.notes}"
            alike[said.strip()].append(exhibit.number)
    rows: list[list[Cell]] = [[spans(numbers), words] for words, numbers in alike.items()]
    return (
        [_table("Where the exhibits came from", ["Exhibits", "Provenance"], rows)] if rows else []
    )


def _table(caption: str, headings: list[str], rows: list[list[Cell]], note: str = "") -> Table:
    """Return a table without those columns in which nothing is recorded."""
    kept = [n for n in range(len(headings)) if any(row[n] is not None for row in rows)]
    columns = [Column(headings[n]) for n in kept]
    return Table(caption, columns, [[row[n] for n in kept] for row in rows], note)
