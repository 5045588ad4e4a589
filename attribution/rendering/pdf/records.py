"""The appendices of record: every analysis, the custody log, and how to replicate."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from analyst_portal.wording import listed, natural, plural, quoted, spans
from attribution.bundle.contents import ANNEX_LABEL, FINGERPRINT_LABEL
from attribution.engine import asking, catalogue, thorough
from attribution.engine.analysis import ENGINE_VERSION
from attribution.engine.finding import Cell, Column, Paragraph, Table
from attribution.engine.plan import Plan
from attribution.rendering.naming import alternative, brief, day, moment
from attribution.rendering.pdf import ratio_wording
from attribution.rendering.pdf.document import Content, Facts, Part
from attribution.rendering.pdf.snapshot import AnalysisRecord, Custody, LogEntry, Printing, Snapshot

_LONGEST_RUN = 4  # like entries of the log; more in a row are printed as one
_MOST_RESULTS = 3  # of an earlier analysis, in the body
_ROUTINE = ("received", "read", "viewed")
_BY_BUNDLE = (
    "The laboratory can export the analysis as a replication bundle: one file with the texts as "
    "analysed, the plan and every result. The command “whilst verify BUNDLE” runs it again on "
    "another machine and says whether the figures agree. “whilst verify REPORT.pdf BUNDLE” also "
    "says whether this document belongs to that bundle."
)
_BY_FOLDER = (
    "The analysis was made from a folder of files by the command “whilst analyse”. The same "
    "command, on the same files and with the same software, repeats every figure."
)


def analyses(snapshot: Snapshot, runs: Sequence[AnalysisRecord]) -> Part:
    """Disclose every run in the body, so that none can have been quietly dropped."""
    title = "Every analysis run on the case"
    if len(runs) == 1:
        run = runs[0]
        said = (
            f"This report rests on analysis {run.number}, which {run.by} started on "
            f"{day(run.started)}. No other had been started on this case when the report was made."
        )
        return Part(title, [Paragraph(said)])
    opening = Paragraph(
        f"{plural(len(runs), 'analysis', 'analyses')} had been started on this case when this "
        "report was made. Each is listed, whether it finished or not, and none can be altered or "
        f"removed. This report rests on analysis {snapshot.analysis}. The technical annex has the "
        "plan of each."
    )
    rows: list[list[Cell]] = [
        [
            run.number,
            f"{day(run.started)}, by {run.by}",
            brief(run.reason, 300) or None,
            _outcome(snapshot, run),
        ]
        for run in runs
    ]
    columns = [Column(heading) for heading in ("No.", "Started", "Why it was run", "Outcome")]
    return Part(title, [opening, Table("The analyses", columns, rows)])


def _outcome(snapshot: Snapshot, run: AnalysisRecord) -> str:
    if run.number == snapshot.analysis:
        return "Reported here."
    found = [] if snapshot.findings_only else _results(run)
    more = f" The annex has {len(found) - _MOST_RESULTS:,} more." * (len(found) > _MOST_RESULTS)
    answers = () if snapshot.findings_only else run.answers
    return " ".join([brief(run.outcome, 300), *answers, *found[:_MOST_RESULTS]]) + more


def _results(run: AnalysisRecord) -> list[str]:
    """Say what each text's highest ratio was, or why it had none: that its test failed, perhaps."""
    texts: dict[str, list[str]] = {}
    for conclusion in sorted(run.conclusions, key=lambda one: natural(one.disputed)):
        for one in (ratio_wording.of(own, {}) for own in (conclusion, *conclusion.further)):
            said = " ".join(["no ratio.", *one.causes()[:1]])
            if one.given:
                best = one.given[0]
                said = f"{ratio_wording.in_brief(best)} (the alternative: {best.alternative})."
            texts.setdefault(said, []).append(brief(one.text, 50))
    ordered = sorted(texts.items(), key=lambda pair: not pair[0].startswith("no ratio"))
    return [f"For {listed(dict.fromkeys(names), 3)}: {said}" for said, names in ordered]


def plans(snapshot: Snapshot, runs: Sequence[AnalysisRecord]) -> Part:
    return Part("The plan of every analysis", [_run(snapshot, run) for run in runs])


def _run(snapshot: Snapshot, run: AnalysisRecord) -> Part:
    own = run.number == snapshot.analysis
    facts = [
        ("Started", f"{moment(run.started)} UTC, by {run.by}"),
        ("Outcome", run.outcome),
        ("Reason for running it", run.reason),
        ("Run blind", listed((f"{code} is {brief(name)}" for code, name in run.key.items()), 50)),
        *(_plan(run.plan) if run.plan else [("Plan", "Hidden while the case is blind.")]),
    ]
    if not own and not snapshot.findings_only:
        facts.append(("Highest ratios", "\n".join(_results(run))))
    return Part(f"Analysis {run.number}" + " (reported here)" * own, [Facts(facts)])


def _plan(plan: Plan) -> list[tuple[str, str]]:
    known = catalogue.available()

    def title(name: str) -> str:
        return known[name].method.title if name in known else name

    settings = [
        f"{title(name)}, {setting}: {brief(str(value), 200)}"
        for name, chosen in sorted(plan.settings.items())
        for setting, value in sorted(chosen.items())
    ]
    return [
        ("Asked", " ".join(one.words for one in asking.asked(plan.questions).values())),
        ("Examinations", "; ".join(map(title, plan.to_run))),
        ("Alternative", alternative(plan)),
        ("Grounds that the author is listed", plan.closed_list_because),
        ("Population", plan.population),
        ("Holder of the phone or account", plan.holder or ""),
        ("Imitation alleged of", listed(plan.imitated, 50)),
        ("Co-writing alleged in", listed(plan.co_written, 50)),
        ("A chatbot alleged in", listed(plan.chatbot, 50)),
        ("Genres treated as alike", plan.genres_alike_because),
        ("Periods treated as alike", plan.periods_alike_because),
        ("Vocabulary and seed", f"{plan.vocabulary}; {plan.seed}"),
        ("Thorough mode", "Yes" * plan.thorough),
        ("Settings chosen", "\n".join(settings)),
    ]


def custody(log: Custody) -> Part:
    if not log.entries:
        return Part("", [])
    return Part(
        "Custody",
        [
            Paragraph(
                "The technical annex prints the case's custody log. Each entry includes a hash of "
                "the one before, so that an entry cannot be altered, removed or inserted without "
                "changing the last hash, the chain's head."
            ),
            *_checks(log),
            Facts([(f"Head, at entry {log.entries[-1].number:,}", log.head)]),
            Paragraph(
                "The chain cannot show what happened to a file before it was received, who wrote "
                "it, or that the server's clock was right. Someone in control of the server could "
                "rewrite the whole chain, but it would then no longer pass through the head that "
                "is printed here."
            ),
        ],
    )


def custody_log(snapshot: Snapshot, log: Custody) -> Part:
    entries = [_uncaptioned(one) for one in log.entries] if snapshot.findings_only else log.entries
    table = Table(
        "The custody log",
        [Column(heading) for heading in ("Entry", "Time (UTC)", "Who", "Action", "What")],
        list(_log_rows(entries)),
        "Long runs of routine entries by one person are printed as one row, and long entries are "
        "shortened. The case file has every entry in full.",
    )
    return Part("Custody log", [table] if entries else [])


def _checks(log: Custody) -> Iterator[Paragraph]:
    if check := log.check:
        corpora = listed(map(quoted, check.corpora), 50)
        also = f", as were the log and files of {corpora}" if corpora else ""
        yield Paragraph(
            "Just before this report was issued, the whole chain, "
            f"{plural(check.files, 'stored file')} and {plural(check.versions, 'text version')} "
            f"were checked{also}. No fault was found."
        )
        if check.destroyed:
            yield Paragraph(
                f"The original files of {listed(map(quoted, check.destroyed), 50)} have been "
                "destroyed, so they could not be checked. The analysis has a copy of the texts.",
                "caution",
            )
    else:
        yield Paragraph("The chain and the stored files are checked when the report is issued.")
    if failed := [one.number for one in log.entries if one.failed_check]:
        entries = "entry" if len(failed) == 1 else "entries"
        yield Paragraph(f"An earlier check failed: see {entries} {spans(failed)}.", "caution")


def _uncaptioned(entry: LogEntry) -> LogEntry:
    """The caption of a table that was exported can give a ratio, or say who leads."""
    if entry.action != "exported":
        return entry
    return replace(entry, detail=re.sub("“.*”", "a part of the findings", entry.detail, flags=re.S))


def _log_rows(entries: Sequence[LogEntry]) -> Iterator[list[Cell]]:
    for (actor, action), group in groupby(entries, key=lambda entry: (entry.actor, entry.action)):
        alike = list(group)
        if action in _ROUTINE and len(alike) > _LONGEST_RUN:
            first, last = alike[0], alike[-1]
            what = f"{len(alike):,} entries, the last at {moment(last.time)}."
            yield [f"{first.number}–{last.number}", moment(first.time), actor, action, what]
        else:
            for one in alike:
                yield [str(one.number), moment(one.time), actor, action, brief(one.detail, 400)]


def _earlier_engine(snapshot: Snapshot) -> Iterator[Paragraph]:
    if snapshot.engine != ENGINE_VERSION:
        yield Paragraph(
            "The engine has changed since this analysis was run. An examination that has changed "
            "can be run again only with the software that is listed below."
        )


def replication(snapshot: Snapshot, printing: Printing) -> Part:
    software = "; ".join(f"{name} {version}" for name, version in sorted(snapshot.versions.items()))
    how = _BY_BUNDLE if printing.bundled else _BY_FOLDER
    content: list[Content] = [
        Paragraph(f"The technical annex is a file of its own, made from the same analysis. {how}"),
        *_earlier_engine(snapshot),
        Facts(
            [
                (ANNEX_LABEL, printing.annex_sha256),
                (FINGERPRINT_LABEL, snapshot.fingerprint),
                ("Software", software),
                *thorough.used(snapshot.findings).items(),
                ("Typeset by", snapshot.typeset_by and f"Whilst {snapshot.typeset_by}"),
            ]
        ),
    ]
    return Part("Replication", content)
