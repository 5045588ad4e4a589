import pytest
from django.urls import reverse
from django.utils import timezone

from analyst_portal.accounts.models import Lab
from analyst_portal.refusal import Refusal
from attribution.rendering import scale
from attribution.rendering.pdf.render import render
from attribution.reports import checklist, declaration, drafting, printing
from attribution.reports.draft import Draft
from tests.pdfs import text_of

# Shortened, with the brackets of the Criminal Practice Directions' paragraphs 13 and 14.
MODEL = """12. I have read Part 19.
13. I complied with the code, namely [identify the code], in all respects save as identified in
[schedule][annexe][x] to this report. That [schedule][annexe] gives details of the action taken.
14. [For Experts instructed by the Prosecution only] I have read the
CPS Guidance for Experts. I confirm that:

(a) I have complied with my duties to record, retain and reveal material.
(b) I have compiled an
Index of all material.

This report is true."""
CRIMINAL = dict.fromkeys(
    "literature assumed_facts first_hand others personal_knowledge".split(), "As stated."
) | {"range_of_opinion": "Some differ.", "limitations": "Short.", "code": "the Linguists' Code"}


def printed(report):
    draft = Draft(report)
    text = text_of(render(draft.snapshot, printing.of_report(draft, timezone.now())))
    return " ".join(text.split())


def lacking(report):
    return [item.label for item in checklist.missing(Draft(report))]


@pytest.fixture
def criminal(report, analyst, write):
    analyst.experience = analyst.accreditation = "Some."
    analyst.save()
    Lab(pk=1, declaration_england_wales=MODEL).save()
    report.form, report.prosecution = "england_wales", False
    report.save()
    write(report, analyst, **CRIMINAL, departures="None.")
    return report


@pytest.mark.parametrize(
    ("form", "rules"),
    [
        ("general", set()),
        ("england_wales", {*(f"19.4({one})" for one in "abcdefg"), "19.4(j), (k)", "CrimPD 7.2.1"}),
        ("england_wales_civil", {*(f"3.2({one})" for one in "234568"), "3.2(9), 3.3"}),
        ("us_federal", {f"26(a)(2)(B)({one})" for one in ("i", "ii", "iv", "v", "vi")}),
        ("us_federal_criminal", {"16(a)(1)(G), (b)(1)(C)"}),
    ],
)
def test_each_form_has_its_own_checklist(report, form, rules):
    report.form = form
    assert {item.rule for item in checklist.missing(Draft(report))} == rules


def test_rule_16_prints_publications_and_testimony_but_no_fee(report):
    expert = report.author
    expert.publications, expert.testimony, expert.compensation = "A book.", "A trial.", "A fee."
    report.form = "us_federal_criminal"
    text = printed(report)
    assert [one in text for one in ("A book.", "A trial.", "A fee.")] == [True, True, False]
    assert "For criminal proceedings in a United States" in text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_defence_expert_with_no_departures_declares_neither(newline):
    assert declaration.fill(MODEL.replace("\n", newline), r"Code \1.", "none", False) == (
        "12. I have read Part 19.\n"
        "13. I complied with the code, namely Code \\1, in all respects.\n"
        "This report is true."
    )


def test_a_prosecution_expert_with_departures_declares_both():
    text = declaration.fill(MODEL, "the Code", "None of my tools is accredited.", True)
    assert "Schedule 1 to this report. That schedule gives" in text
    assert "14. I have read the" in text
    assert declaration.blanks(text) == []


def test_nothing_is_affirmed_until_the_expert_has_said_it():
    assert declaration.fill(MODEL, "", " ", None) == MODEL


def test_a_bracket_left_in_any_form_stops_issue(report, analyst, write, issue):
    Lab(pk=1, declaration_general="I, [your\nname], have read R v A [2014] EWCA Crim 1.").save()
    assert lacking(report) == ["The declaration still has brackets: [your name]"]
    with pytest.raises(Refusal):
        issue(report)
    write(report, analyst, declaration="I, Ann, have read R v A [2014] EWCA Crim 1.")
    assert lacking(report) == []
    assert "your name" not in printed(report)


def test_departures_are_the_schedule_that_the_declaration_names(criminal, analyst, write):
    assert lacking(criminal) == []
    assert "Schedule 1" not in printed(criminal)
    write(criminal, analyst, departures="The lab is not accredited.")
    text = printed(criminal)
    assert text.count("Schedule 1") >= 2
    assert "The lab is not accredited." in text
    assert "Personal knowledge of others" in text


def test_a_civil_declaration_without_the_sentence_on_contempt_is_pointed_out(
    report, analyst, write
):
    report.form = "england_wales_civil"
    report.save()
    write(report, analyst, declaration="I know my duty, Part 35 and the Guidance. This is true.")
    (item,) = (one for one in checklist.checklist(Draft(report)) if "seem" in one.label)
    assert ("contempt of court" in item.label, item.rule, item.required) == (True, "3.3", False)


def test_a_declaration_must_be_true_of_the_case(criminal, analyst, write):
    write(criminal, analyst, departures="One.", declaration="I complied in all respects.")
    criminal.prosecution = True
    assert lacking(criminal) == [
        "The declaration does not mention your departures",
        "The declaration lacks the paragraph for prosecution experts",
    ]
    write(criminal, analyst, departures="None", declaration="I have read the CPS Guidance.")
    assert lacking(criminal) == ["The declaration still has the paragraph for prosecution experts"]


@pytest.mark.parametrize(("sent", "kept"), [("True", True), ("False", False), ("", None)])
def test_the_side_is_chosen_with_the_form(criminal, signed_in, analyst, sent, kept):
    url = reverse("report_choices", args=[criminal.case_id, criminal.pk])
    choices = {"form": "england_wales", "paper": "a4", "author": analyst.pk}
    signed_in.post(url, choices | {"analysis": criminal.analysis_id, "prosecution": sent})
    criminal.refresh_from_db()
    assert criminal.prosecution is kept
    assert f'<option value="{sent}" selected>' in signed_in.get(url).text


def test_findings_only_still_has_conclusions_and_a_range_of_opinion(criminal, analyst, write):
    criminal.findings_only = True
    criminal.save()
    assert [item.rule for item in checklist.missing(Draft(criminal))] == ["19.4(i)", "19.4(f)"]
    write(criminal, analyst, conclusions="They share a spelling.", range_on_findings="Few differ.")
    text = printed(criminal)
    assert "They share a spelling." in text
    assert "Few differ." in text
    assert "Some differ." not in text
    write(criminal, analyst, limitations="The ratio of 22 is fragile.")
    assert "ratio of 2" in checklist.checklist(Draft(criminal))[0].label


def test_remarks_are_printed_only_where_they_are_safe(report, analyst, reviewer, write):
    def review(verdict, remarks):
        drafting.review(report, reviewer, verdict, remarks, Draft(report).digest)

    review("changes", "Too bold.")
    write(report, analyst, opinion="Milder.")
    review("approved", "22 is right.")
    text = printed(report)
    assert ("Too bold." in text, "22 is right." in text) == (False, True)
    assert "asked for changes. Their remarks are kept with the case" in text
    report.earlier_remarks = True
    assert "Too bold." in printed(report)
    report.findings_only = True
    report.save()
    review("approved", "22 is still right.")
    assert "22 is" not in printed(report)


def test_the_threshold_of_two_is_credited_to_whilst():
    assert "under 2 as no real support is Whilst's own" in scale.TABLE.note
