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


MANY_TEXTS = """
from analyst_portal.accounts.models import User
from attribution.analyses import runs
from tests.attribution.analyses.test_shading import known, plan
from tests.attribution.engine.invented import writing
from tests.cases import make_case

user = User.objects.get()
letters = {f"letter {n}.txt": writing("Ann", f"letter {n}", 6) for n in range(1, 52)}
print(runs.start(make_case(user, known=known(), disputed=letters), user, plan()).get_absolute_url())
"""


def test_a_text_of_a_large_analysis_is_shaded_when_it_is_opened(page, server):
    page.goto(server.run("shell", "-c", MANY_TEXTS).stdout.split()[-1])
    page.locator(".analysis-nav").get_by_role("link", name="Likelihood ratio").click()
    page.locator(".deferred progress").wait_for()
    expect(page.locator(".deferred .shade").first).to_be_visible(**PATIENCE)
    accessible(page)
    page.get_by_role("combobox", name="Shaded for").select_option(index=1)
    expect(page.locator(".deferred option[selected]")).not_to_have_text("Ann")

    page.get_by_label("Disputed text", exact=True).select_option("letter 51.txt")
    expect(page.get_by_label("letter 51.txt, shaded for and against")).to_be_visible(**PATIENCE)
    page.get_by_role("link", name="Plan an analysis that shades every text").click()
    expect(page.get_by_label("Shading stored past 50 texts")).to_be_checked()
