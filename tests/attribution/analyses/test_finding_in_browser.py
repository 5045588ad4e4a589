from lxml import etree
from playwright.sync_api import expect

from corpora_app.demo import DEMOS
from tests.attribution.questions.test_in_browser import PATIENCE, upload
from tests.browsing import accessible, downloaded, open_case, tab


def test_the_ratio_is_said_once_above_the_text_and_a_saved_chart_stands_alone(page):
    open_case(page, "Said once")
    upload(page, DEMOS["which"])
    tab(page, "Overview")
    page.get_by_role("button", name="Analyse with the default plan").click()
    expect(page.locator(".answer-sentence")).to_be_visible(**PATIENCE)

    findings = page.locator(".analysis-nav")
    findings.get_by_role("link", name="Likelihood ratio").click()
    expect(page.get_by_text("times more probable if")).to_have_count(1)
    expect(page.locator(".passage .shade").first).to_be_in_viewport()
    accessible(page)

    findings.get_by_role("link", name="Adverbs").click()
    saved = " ".join(etree.fromstring(downloaded(page, "SVG", "button").read_bytes()).itertext())
    assert "Adverbs by placement" in saved
    assert "analysis 1. Disputed: the-carriage-fund.eml" in saved
