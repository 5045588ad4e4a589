"""All that a PDF is made from. The command line fills in a little of it, the portal the rest.

An approval is of the whole `Snapshot`. Only what must come after it belongs in `Printing`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from msgspec.structs import replace

from attribution.bundle import contents
from attribution.engine import asking
from attribution.engine.analysis import ENGINE_VERSION
from attribution.engine.conclusion import Conclusion
from attribution.engine.finding import Finding
from attribution.engine.material import Role, Text
from attribution.engine.plan import Plan
from attribution.engine.question import Analysed
from attribution.rendering.material_record import MaterialRecord
from attribution.rendering.naming import in_order

# Past this many disputed texts, the detail of each is printed only if it is asked for,
# or an answer rests on it.
MOST_DETAILED = 12


def usual_detail(analysed: Analysed) -> list[str]:
    few = len(analysed.disputed) <= MOST_DETAILED
    return analysed.disputed if few else in_order(asking.foremost(analysed))


@dataclass(frozen=True)
class AnalysisRecord:
    """One of the analyses run on a case."""

    number: int
    started: datetime
    by: str
    outcome: str
    plan: Plan | None = None  # withheld where it could name a candidate of a blind case
    reason: str = ""
    conclusions: Sequence[Conclusion] = ()
    key: Mapping[str, str] = field(default_factory=dict)  # if it was blind: codes -> names
    answers: Sequence[str] = ()  # to the questions that no candidate's ratio answers


@dataclass(frozen=True)
class LogEntry:
    number: int
    time: datetime
    actor: str
    action: str
    detail: str
    failed_check: bool = False


@dataclass(frozen=True)
class Check:
    """What the check before issue covered."""

    entries: int
    files: int
    versions: int
    corpora: Sequence[str] = ()
    destroyed: Sequence[str] = ()  # corpora that could not be checked


@dataclass(frozen=True)
class Custody:
    entries: Sequence[LogEntry] = ()
    head: str = ""
    check: Check | None = None  # a draft has had none


@dataclass(frozen=True)
class Expert:
    name: str
    position: str = ""
    qualifications: str = ""
    experience: str = ""
    accreditation: str = ""
    publications: str = ""
    testimony: str = ""
    compensation: str = ""


@dataclass(frozen=True)
class Review:
    by: str
    time: datetime
    approved: bool
    remarks: str
    current: bool  # whether it was of this snapshot
    stands: bool  # an approval that counts, or an objection that its maker has not withdrawn
    ran_analysis: bool = False


@dataclass(frozen=True)
class Printing:
    """The occasion on which a snapshot is printed."""

    date: datetime
    issued: bool = False
    reviews: Sequence[Review] = ()
    custody: Custody = Custody()
    annex_sha256: str = ""  # of the technical annex, which is typeset first
    annexed: bool = True  # whether an annex goes with it
    bundled: bool = True  # whether a replication bundle can be had


@dataclass(frozen=True, kw_only=True)
class ExpertReport:
    """What makes findings an expert's report."""

    identifier: str
    form: str  # a key of `court_forms.FORMS`
    expert: Expert
    wording: Mapping[str, str]  # the expert's own, by the keys of `written_parts.PARTS`
    analyses: Sequence[AnalysisRecord]
    declaration: str = ""  # as it was filled in for this case
    earlier_remarks: bool = False  # whether to print what reviewers said of earlier drafts
    number: int = 1
    version: int = 1
    supersedes: str = ""  # the earlier version, in words


def _only_attributes(finding: Finding) -> bool:
    """Whether nothing of substance would be left of a finding once its rankings were taken out."""
    if finding.examination == "features":  # a report sets out their counts without the tallies
        return False
    main = [one for one in finding.result.sections if one.place == "main"] if finding.result else []
    return finding.method.kind == "evaluative" or {one.on_authorship for one in main} == {True}


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    title: str
    texts: Sequence[Text]
    plan: Plan
    findings: Sequence[Finding]  # all of the analysis's, reported or not
    reference: str = ""
    analysis: int | None = None  # its number in the case
    engine: str = ENGINE_VERSION
    versions: Mapping[str, str] = field(default_factory=dict)  # of the software, as it was run
    paper: str = "a4"
    typeset_by: str = ""  # the release of Whilst, whose sentences these are
    earlier_candidates: Sequence[Sequence[str]] = ()  # who keep the colours that they had
    laboratory: str = ""
    letterhead: str = ""
    material: MaterialRecord | None = None  # a folder of files has none
    changed_since: Sequence[str] = ()  # what the case now has differently
    blind: bool = False  # whether the analysis was run under codes
    named_before: Sequence[int] = ()  # if so, the earlier analyses that were run under names
    names_hidden: bool = False  # whether the case is still blind
    findings_only: bool = False
    left_out: Sequence[str] = ()  # examinations that the expert chose not to report
    detailed: Sequence[str] | None = None  # disputed texts whose own sections are printed
    report: ExpertReport | None = None

    def owners(self, role: Role) -> list[str]:
        return in_order({text.owner for text in self.texts if text.role == role})

    @property
    def key(self) -> dict[str, str]:
        """The names behind a blind analysis's codes, once they may be shown."""
        return self.material.key if self.material and self.blind else {}

    def wording(self, part: str) -> str:
        return self.report.wording.get(part, "").strip() if self.report else ""

    @cached_property
    def reported(self) -> list[Finding]:
        return [
            finding
            for finding in self.findings
            if finding.examination not in self.left_out
            and not (self.findings_only and _only_attributes(finding))
        ]

    @cached_property
    def analysed(self) -> Analysed:
        """What is reported. Release 0.1.0 could leave the alternative open, and this names it."""
        used, *_ = self.plan.alternatives_used(bool(self.owners("reference")))
        plan = replace(self.plan, alternative=used)
        return Analysed.of(self.texts, plan, self.reported, self.left_out)

    @cached_property
    def conclusions(self) -> list[Conclusion]:
        found = {
            conclusion.disputed: conclusion
            for finding in self.reported
            if finding.result
            for conclusion in finding.result.conclusions
        }
        return [found[name] for name in in_order(found)]

    @property
    def gives_ratios(self) -> bool:
        weighed = (own for one in self.conclusions for own in (one, *one.further))
        return any(ratio.log10_lr is not None for own in weighed for ratio in own.ratios)

    @cached_property
    def in_detail(self) -> list[str]:
        disputed = self.owners("disputed")
        if self.detailed is not None:
            return [name for name in disputed if name in self.detailed]
        return usual_detail(self.analysed)

    @cached_property
    def fingerprint(self) -> str:
        files = contents.files(self.texts, self.plan, list(self.findings))
        return contents.fingerprint(contents.hashes(files))
