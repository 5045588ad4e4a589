"""A phone's one export, disputed from a time, with the other sender as a second candidate."""

from django.urls import reverse
from playwright.sync_api import expect

from attribution.analyses import plans
from attribution.engine import asking
from corpora_app.demo import DEMOS, load_demo
from tests.attribution.questions.test_in_browser import PATIENCE, letters
from tests.attribution.questions.test_portal import finished, words
from tests.browsing import accessible, downloaded, tab
from tests.cases import add_texts, chat
from tests.pdfs import pages_of
from tests.tabs import Tab


def test_from_one_export_to_the_pdf(page, tmp_path):
    export = tmp_path / "WhatsApp Chat with Bethan.txt"
    hers = "".join(file.read_text() for file in DEMOS["takeover"].files())
    export.write_text(hers + chat(("16/03/2024", "12:20", "Bethan", "Please ring me, Carys")))
    page.get_by_role("link", name="New case").click()
    page.get_by_label("Title").fill("A phone")
    page.get_by_label("Candidate").fill("Carys Lowe\nBethan")
    page.get_by_role("checkbox", name=asking.available()["takeover"].words).check()
    page.get_by_role("button", name="Open the case").click()
    tab(page, "Texts")
    page.get_by_label("Choose files: known texts").set_input_files(export)
    page.get_by_role("link", name="Map senders").first.click(**PATIENCE)
    page.get_by_label("Sent as").select_option(label="Carys Lowe")
    page.get_by_label("From", exact=True).fill("2024-03-15")
    page.get_by_label("Why they are grouped").fill("She was last seen that morning.")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/texts/")

    tab(page, "Overview")
    page.get_by_role("button", name="Analyse with the default plan").click()
    answer = page.locator(".answer-sentence")
    # The demo's writer changed hands at this message.
    expect(answer).to_contain_text("disputed message 5 (15 Mar 2024, 23:08)", **PATIENCE)
    expect(page.locator(".message-order .change + .message")).to_contain_text("I'm going away")
    accessible(page)
    sentence = answer.inner_text()
    forms = page.locator(".finding-section:not(.features)")
    forms.get_by_role("row", name="because").get_by_role("link").first.click()
    expect(page.get_by_text("2 lines in Disputed messages")).to_be_visible()
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Findings as PDF").click()
    page.get_by_role("link", name="Download the PDF").wait_for(**PATIENCE)
    first = letters(pages_of(downloaded(page, "Download the PDF").read_bytes())[0])
    assert letters(sentence) in first
    assert letters("about 1 time in 20") in first


def test_a_second_candidate_makes_the_plan_ask_for_the_holder(signed_in, analyst, run_jobs):
    case = load_demo(analyst, "takeover")
    url = reverse("plan", args=[case.pk])
    assert "Whose phone or account is it?" not in words(signed_in, url)
    add_texts(case, analyst, known={"Rob": ["I told you that I would pay it back on Friday."]})
    assert plans.next_plan(case).holder is None

    unnamed = finished(case, analyst, run_jobs)
    assert "Choose its holder in the plan" in words(signed_in, unnamed.get_absolute_url())
    assert "Choose whose phone or account it is." in Tab(signed_in, url, "seed").send().text
    Tab(signed_in, url, "seed").send(holder="Carys Lowe", reason="It is her phone.")
    run_jobs()
    said = words(signed_in, case.analyses.last().get_absolute_url())
    assert "are unlike Carys Lowe's earlier ones" in said
    assert plans.next_plan(case).holder == "Carys Lowe"
