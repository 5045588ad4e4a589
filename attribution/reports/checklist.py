"""What each form of report needs, and what a draft still lacks.

The lists are an aid to the expert. They are not legal advice, and ticking them certifies nothing.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from attribution.rendering.pdf.court_forms import FORMS
from attribution.rendering.pdf.written_parts import says_none
from attribution.reports import declaration
from attribution.reports.draft import Draft
from attribution.reports.models import possible_experts
from corpora_app import custody
from corpora_app.models import Action

# What every form requires, beside what its own rules ask for.
_ALWAYS = (
    "correction",
    "qualifications",
    "instructions",
    "candidates",
    "known_authorship",
    "opinion",
)
_ADVISED = (
    "experience",
    "instructing_party",
    "assumed_facts",
    "context",
    "range_of_opinion",
    "limitations",
    "laboratory",
    "declaration",
)
_PROFILE = {
    "qualifications": "Qualifications",
    "experience": "Experience",
    "accreditation": "Accreditation",
    "publications": "Publications of ten years",
    "testimony": "Testimony of four years",
    "compensation": "Compensation",
}
_WEIGHING = re.compile(
    r"likelihood\s+ratio|ratio\s+of\s+(about\s+)?\d|(?-i:\bLR\b)"
    r"|times\s+(more|as)\s+(probable|likely)|(weak|moderate|strong)\s+support",
    re.I,
)


@dataclass(frozen=True)
class Item:
    label: str
    done: bool
    required: bool  # for issue
    url: str = ""  # where it is put right
    rule: str = ""


def checklist(draft: Draft) -> list[Item]:
    rules = dict.fromkeys(_ALWAYS, "") | dict(FORMS[draft.report.form].rules)
    contents = [
        Item(label, done, key in rules, url, rules.get(key, ""))
        for key, label, done, url in _contents(draft)
        if key in rules or key in _ADVISED
    ]
    return [*_problems(draft), *_of_declaration(draft), *contents]


def missing(draft: Draft) -> list[Item]:
    return [item for item in checklist(draft) if item.required and not item.done]


def _contents(draft: Draft) -> Iterator[tuple[str, str, bool, str]]:
    report = draft.report
    editor = reverse("report_edit", args=[report.case_id, report.pk])
    for key, part in draft.parts.items():
        done = bool(draft.wording[key].strip())
        if key == "known_authorship" and _every_candidate_has_grounds(draft):
            done = True
        if key != "declaration":
            yield part.instead_of or key, part.title, done, f"{editor}#id_{key}"
    for key, label in _PROFILE.items():
        done = bool(getattr(draft.expert, key).strip())
        yield key, f"{label}, in the expert's profile", done, reverse("profile")
    lab = reverse("administration_lab") if report.author.is_administrator else ""
    yield "laboratory", "The lab's name, under Administration", bool(draft.lab.name), lab
    label = "A declaration: the lab's for this form, or your own"
    whole = bool(draft.declaration) and not declaration.blanks(draft.declaration)
    yield "declaration", label, whole, lab or f"{editor}#id_declaration"
    choices = reverse("report_choices", args=[report.case_id, report.pk])
    yield "side", "Whether the prosecution instructed you", report.prosecution is not None, choices


def _of_declaration(draft: Draft) -> Iterator[Item]:
    """Yield whatever would make the declaration unfinished, or untrue of this case."""
    report, text = draft.report, draft.declaration
    url = f"{reverse('report_edit', args=[report.case_id, report.pk])}#id_declaration"
    if blanks := declaration.blanks(text):
        yield Item(f"The declaration still has brackets: {' '.join(blanks)}", False, True, url)
    for what, (words, rule) in FORMS[report.form].declares.items():
        # Only a warning, since a lab may say the same in other words.
        if text and not re.search(words, text, re.I):
            yield Item(f"The declaration does not seem to mention {what}", False, False, url, rule)
    if not text or "side" not in FORMS[report.form].rules:
        return
    departures = draft.wording["departures"].strip()
    if departures and not says_none(departures) and not declaration.admits_departures(text):
        yield Item("The declaration does not mention your departures", False, True, url)
    if report.prosecution not in (None, declaration.has_prosecution_paragraph(text)):
        fault = "lacks the" if report.prosecution else "still has the"
        yield Item(f"The declaration {fault} paragraph for prosecution experts", False, True, url)


def _every_candidate_has_grounds(draft: Draft) -> bool:
    material = draft.of_analysis.material
    grounded = [one for one in material.candidates if one.grounds] if material else []
    return len(grounded) == len(draft.report.analysis.candidates)


def _problems(draft: Draft) -> Iterator[Item]:
    """Yield what is wrong just now. Unlike the contents, these are not listed once put right."""
    report, case = draft.report, draft.case
    if case.blind:
        url = reverse("case_settings", args=[case.pk])
        yield Item("Unblind the case, so that the report can name names", False, True, url)
    for wording in draft.displaced:
        url = f"{reverse('report_edit', args=[case.pk, report.pk])}#id_{wording.part}"
        label = f"Confirm the wording of “{draft.parts[wording.part].title}”"
        yield Item(label, False, True, url)
    for key, text in draft.wording.items():
        if report.findings_only and (weighed := _WEIGHING.search(text)):
            url = f"{reverse('report_edit', args=[case.pk, report.pk])}#id_{key}"
            label = f"“{draft.parts[key].title}” says “{weighed[0]}”, in a findings-only report"
            yield Item(label, False, False, url)
    if not possible_experts(case).filter(pk=report.author_id).exists():
        label = f"{report.author} can no longer issue a report in this case: choose the expert"
        yield Item(label, False, True, reverse("report_choices", args=[case.pk, report.pk]))
    if (checked := custody.last_check(case)) and checked.true_action == Action.FAILED:
        label = "The last check of custody failed: restore the files, or issue will be refused"
        yield Item(label, False, False, case.url("custody"))
    if draft.of_analysis.changed_since:
        label = "The analysis is out of date: run it again, or page 1 says so"
        yield Item(label, False, False, reverse("analyses", args=[case.pk]))
