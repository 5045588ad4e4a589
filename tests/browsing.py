"""Steps and checks that the tests in a browser share."""

from axe_playwright_python.sync_playwright import Axe

# A demo's folder -> the page and the place at which it is handed in.
PLACES = {
    "disputed": ("Texts", "disputed texts"),
    "candidates": ("Texts", "known texts"),
    "sources": ("Texts", "sources"),
    "reference": ("Reference", "reference texts"),
}


def accessible(page):
    """Fail on any breach that axe finds, or if the page is wider than the window."""
    results = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]})
    assert not results.violations_count, results.generate_report()[:3000]
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def open_case(page, title, candidates=""):
    page.get_by_role("link", name="New case").click()
    page.get_by_label("Title").fill(title)
    page.get_by_label("Candidate authors").fill(candidates)
    page.get_by_role("button", name="Open the case").click()
    page.wait_for_url("**/texts/")


def tab(page, name):
    page.get_by_role("navigation", name="Case").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def downloaded(page, name, role="link", within=None):
    """Press the first control of that name, and return the path of the file that comes."""
    with page.expect_download() as download:
        (within or page).get_by_role(role, name=name).first.click()
    return download.value.path()
