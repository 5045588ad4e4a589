"""A case's questions, from the new-case form to the plan and the summary."""

import pytest
from django.urls import reverse
from lxml import html

from attribution.analyses import plans, runs
from attribution.analyses.case_contents import CaseContents
from attribution.analyses.models import SuitabilityCheck
from attribution.analyses.readiness import readiness
from attribution.engine import catalogue
from attribution.engine.plan import Plan
from corpora_app.demo import DEMOS, load_demo
from corpora_app.models import Case
from tests.cases import make_case, small_case
from tests.tabs import Tab


def words(client, url):
    return " ".join(html.fromstring(client.get(url).text).text_content().split())


def finished(case, user, run_jobs, plan=None):
    analysis = runs.start(case, user, plan or plans.next_plan(case))
    run_jobs()
    analysis.refresh_from_db()
    return analysis


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ({"questions": ["profile", "which"]}, ["which", "profile"]),
        ({"candidates": "Ann"}, ["suspect"]),
        ({}, ["which"]),
    ],
)
def test_a_new_case_asks_what_was_ticked_or_else_what_is_usual(signed_in, typed, asked):
    signed_in.post(reverse("case_new"), {"title": "T", **typed})
    assert Case.objects.get().questions == asked


def test_the_overview_asks_only_for_what_the_question_needs(signed_in, analyst):
    asked = {
        name: words(signed_in, make_case(analyst, questions=[name]).get_absolute_url())
        for name in ("suspect", "profile")
    }
    assert "Name the suspect" in asked["suspect"]
    assert "Known writing" not in asked["profile"]


def test_a_changed_question_changes_the_next_plan_and_not_the_last(signed_in, analyst, run_jobs):
    case = small_case(analyst)
    runs.check_suitability(case, analyst)
    first = finished(case, analyst, run_jobs, Plan(examinations=("adverbs", "concordance")))
    stale = Tab(signed_in, reverse("plan", args=[case.pk]), "seed")
    Tab(signed_in, reverse("case_questions", args=[case.pk]), "Save").send(questions=["profile"])

    assert case.custody.last().detail == "The case now asks: What kind of writer?"
    assert not SuitabilityCheck.objects.exists()
    assert "question has changed" in words(signed_in, case.get_absolute_url())
    assert "Which of these people wrote it?" in words(signed_in, first.get_absolute_url())
    assert stale.send().status_code == 409

    assert "who did?" not in words(signed_in, reverse("plan", args=[case.pk]))
    form = Tab(signed_in, reverse("plan", args=[case.pk]), "seed")
    assert "Say why this differs" in form.send().text
    form.send(reason="A new instruction.", chatbot=["note.txt"])
    plan = case.analyses.last().plan
    assert (plan.questions, plan.chatbot) == (("profile",), ("note.txt",))
    assert {"profiling", "concordance"} <= set(plan.examinations)
    assert "adverbs" not in plan.examinations


def test_each_question_of_an_analysis_has_its_page(signed_in, analyst, run_jobs):
    case = small_case(analyst, questions=["which", "suspect", "profile"])
    url = finished(case, analyst, run_jobs).get_absolute_url()
    for name, begins in [("suspect", "The findings do not say"), ("profile", "The wording of")]:
        page = html.fromstring(signed_in.get(url, {"question": name}).text)
        assert page.find_class("answer-sentence")[0].text.startswith(begins)
        assert "Leave the key" in page.find_class("disputed-text")[0].text_content()


@pytest.mark.parametrize("name", DEMOS)
def test_the_plan_says_truly_whether_each_examination_can_run(name, signed_in, analyst, run_jobs):
    signed_in.post(reverse("case_demo"), {"question": name})
    case = load_demo(analyst, name)
    assert Case.objects.get().questions == [name]
    analysis = finished(case, analyst, run_jobs, Plan(examinations=tuple(catalogue.names())))
    for key, examination in catalogue.available().items():
        said = readiness(examination, CaseContents(case))
        if not (said.can_run and examination.minimum.provided):
            assert analysis.analysed.ran(key) == said.can_run, key


def test_the_summary_numbers_the_lines_as_a_report_does(signed_in, analyst, run_jobs):
    analysis = finished(load_demo(analyst, "suspect"), analyst, run_jobs)
    page = html.fromstring(signed_in.get(analysis.get_absolute_url()).content)
    starts = page.find_class("line-start")
    assert [one.get("data-number") for one in starts] == list("1234567")
    assert starts[-1].tail.startswith("he would have my plot")
