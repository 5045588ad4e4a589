"""What a report says is true of the analysis in hand, and it says nothing twice."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

import pytest
from msgspec import structs

from attribution.commands.case_folder import CaseFolder
from attribution.engine import asking
from attribution.engine.analysis import analyse
from attribution.engine.examinations.features.points import points
from attribution.engine.plan import Plan
from attribution.engine.questions.suspect import Comparison
from attribution.rendering.pdf import gist
from attribution.rendering.pdf.composition import compose
from attribution.rendering.pdf.numbering import numbered
from attribution.rendering.pdf.render import render
from attribution.rendering.pdf.snapshot import Printing, Snapshot
from corpora_app.demo.loading import DEMOS
from tests.pdfs import pages_of

TODAY = Printing(datetime(2027, 1, 2, tzinfo=UTC))


def snapshot_of(texts, plan):
    return Snapshot(title="", texts=texts, plan=plan, findings=analyse(texts, plan))


@cache
def demo(question):
    plan = Plan(questions=(question,), examinations=asking.default_examinations([question]))
    return snapshot_of(CaseFolder(DEMOS[question].folder).read(), plan)


def test_a_footer_is_no_reason_to_think_that_anyone_wrote_a_text():
    footer = "\n\nHarlow & Finch Ltd | Accounts\nTel: 0161 496 0000"
    texts = [
        structs.replace(one, body=one.body + footer)
        if one.owner in ("Marian Pryce", "the-river-bridge.eml")
        else one
        for one in CaseFolder(DEMOS["which"].folder).read()
        if one.owner != "the-carriage-fund.eml"
    ]
    snapshot = snapshot_of(texts, Plan(examinations=("features", "rare_phrases")))
    assert "Harlow" not in repr(snapshot.findings[-1].figures["longest"])
    own = points(snapshot.analysed, "the-river-bridge.eml", "Marian Pryce")
    assert own.at_edges and not any(one.lines[0] > 14 for one in own.supporting if one.lines)


@pytest.mark.parametrize("question", DEMOS)
def test_no_annex_or_bundle_is_mentioned_that_was_not_made(question):
    alone = replace(TODAY, annexed=False, bundled=False)
    document = compose(demo(question), alone)
    assert not re.findall(r".{40}(?:annex|bundle)", repr(numbered(document)))
    assert "technical annex" in repr(compose(demo(question), TODAY))


def test_each_of_two_texts_has_its_three_best_reasons_within_two_pages():
    (said,) = gist.gists(demo("which").analysed)
    assert [(one.caption, len(one.items)) for one in said.seen] == [
        ("How the-carriage-fund.eml is like the known writing of Marian Pryce:", 3),
        ("Pointing the other way:", 1),
        ("How the-river-bridge.eml is like the known writing of Callum Reeve:", 3),
    ]
    opening = " ".join(pages_of(render(demo("which"), TODAY))[:2])
    assert opening.count("The text has it") == 7


def test_a_named_rival_whom_the_ratio_favours_has_the_reasons_and_one_table():
    texts = [
        one
        for one in demo("which").texts
        if one.owner in ("Marian Pryce", "Callum Reeve", "the-river-bridge.eml")
    ]
    examinations = ("likelihood_ratio", "features")
    for plan in ({"alternative": "rival", "rival": "Callum Reeve"}, {"alternative": "candidates"}):
        said = repr(compose(snapshot_of(texts, Plan(examinations=examinations, **plan)), TODAY))
        assert "How the-river-bridge.eml is like the known writing of Callum Reeve:" in said
        assert said.count("How often each feature occurs") == 1
        # Between two people, one ratio is the other turned round.
        assert said.count("'towards'") + said.count("'away'") == 1


def test_a_ratio_and_a_text_outside_the_suspect_s_range_are_reconciled():
    comparison = Comparison(demo("suspect").analysed, "the-treasurer.eml", "Dennis Orrell")
    assert "ratio" not in comparison.reasons()[-1]
    comparison.side = -1
    assert "Other people's texts can be within that range too" in comparison.reasons()[-1]
    comparison.side, comparison.as_far = 1, 0
    assert "points the other way from the ratio, but both can be true" in comparison.reasons()[-1]


def test_with_no_ratio_its_method_is_not_cited_and_thin_charts_are_not_printed():
    said = repr(compose(demo("suspect"), TODAY))
    assert "It could not be measured here." in said
    assert "Morrison" not in said and "say very little" not in said


def test_findings_only_has_everyone_s_counts_and_no_verdict():
    said = repr(compose(replace(demo("which"), findings_only=True), TODAY))
    assert "['“upon” rather than “on”', '2 of 2', '0 of 24', '14 of 25', '0 of 11']" in said
    assert not re.findall(r"'(?:Like|Unlike)\b|is (?:un)?like the known", said)


@pytest.mark.parametrize(
    ("interval", "spread", "unsure"),
    [((-0.2, 0.7), "1.5 away to 5 towards", True), ((0.1, 0.7), "1.2 to 5 towards", False)],
)
def test_an_interval_that_crosses_one_is_on_the_first_page(make_snapshot, interval, spread, unsure):
    snapshot = make_snapshot({"note": {"Ann": 0.4}})
    ratios = snapshot.findings[0].result.conclusions[0].ratios
    ratios[0] = structs.replace(ratios[0], interval=interval)
    document = compose(snapshot, TODAY)
    assert spread in repr(document.body)
    assert ("leaves even the direction in doubt" in repr(document.summary)) == unsure


def test_with_nobody_put_forward_the_candidates_share_one_table():
    texts = [one for one in demo("which").texts if one.owner != "the-carriage-fund.eml"]
    said = repr(compose(snapshot_of(texts, Plan(examinations=("features",))), TODAY))
    assert said.count("How often each feature occurs") == 1
    assert said.count("The text is like the known writing of") == 3


def test_a_chart_of_one_disputed_text_is_printed_for_each():
    said = repr(compose(demo("which"), TODAY).appendices)
    assert all(f"Distance from {name}" in said for name in demo("which").owners("disputed"))


def test_a_closed_list_s_headline_has_its_assumption_and_its_grounds_are_not_denied(make_snapshot):
    plan = Plan(alternative="candidates", closed_list_because="Only they had a key.")
    said = repr(compose(make_snapshot({"note": {"Ann": 1.5, "Bob": -1.5}}, plan=plan), TODAY))
    assert "as the writer of note. That assumes that the writer is one of those named." in said
    assert "were chosen is not recorded" not in said


def test_a_report_on_copying_counts_its_source_and_says_nothing_of_style():
    said = repr(compose(demo("copied"), TODAY))
    assert "examines 4 disputed texts and 1 possible source." in said
    assert "not a fingerprint" not in said and "agreement between them" not in said


def test_only_what_was_carried_out_is_cited():
    said = repr(compose(demo("profile"), TODAY))
    assert "Shuy" in said and "Schler" not in said


def test_the_first_page_s_table_is_not_printed_again():
    assert repr(compose(demo("linked"), TODAY)).count("Which texts go together") == 1


def test_an_earlier_run_is_disclosed_with_its_answer():
    (said,) = gist.without_ratios(demo("linked").analysed)
    assert "3 groups of 3" in said


def test_figures_of_another_release_give_way_to_the_stored_words():
    old = {"texts": 9, "validations": [{"cost": 1}]}
    findings = [structs.replace(one, figures=old) for one in demo("linked").findings]
    said = repr(compose(replace(demo("linked"), findings=findings), TODAY).summary)
    assert "3 groups of 3" in said and "not compared" not in said


def test_what_is_left_out_is_not_said_to_be_undone():
    said = repr(compose(replace(demo("linked"), left_out=["linking"]), TODAY).summary)
    assert "was run, but is not reported here" in said and "not compared" not in said
