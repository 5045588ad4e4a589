"""Each question's demo in Chromium, from its files to the first page of its PDF."""

import pytest
from playwright.sync_api import expect

from attribution.engine import asking
from corpora_app.demo import DEMOS
from tests.browsing import PLACES, accessible, downloaded, tab
from tests.pdfs import pages_of

# Words of each demo's answer, which its writer built the texts to give.
ANSWERS = {
    "which": "for Marian Pryce as the writer of the-carriage-fund.eml",
    "suspect": "its style is within the range of Dennis Orrell's own writing",
    "takeover": "are unlike Carys Lowe's earlier ones",
    "linked": "about 3 writers for the 9 texts: 3 groups of 3",
    "copied": "3 of the 4 disputed texts share substantial wording",
    "profile": "may be pretending to spell badly",
}
PATIENCE = {"timeout": 120_000}  # it only stops a hang


def upload(page, demo):
    for folder in sorted(path for path in demo.folder.iterdir() if path.is_dir()):
        where, what = PLACES[folder.name]
        tab(page, where)
        page.get_by_label(f"Choose a folder: {what}").set_input_files(folder)
        files = sum(file.is_relative_to(folder) for file in demo.files())
        expect(page.get_by_text(f"{files} file{'s' * (files != 1)} read")).to_be_visible(**PATIENCE)


@pytest.mark.parametrize("name", ANSWERS)
def test_from_upload_to_pdf(page, name):
    question = asking.available()[name]
    page.get_by_role("link", name="New case").click()
    page.get_by_label("Title").fill("From upload to PDF")
    page.get_by_role("checkbox", name=question.words).check()
    accessible(page)
    page.get_by_role("button", name="Open the case").click()
    upload(page, DEMOS[name])

    tab(page, "Overview")
    expect(page.get_by_role("heading", name=question.words)).to_be_visible()
    accessible(page)
    page.get_by_role("button", name="Analyse with the default plan").click()
    answer = page.locator(".answer-sentence")
    expect(answer).to_contain_text(ANSWERS[name], **PATIENCE)
    expect(page.locator(".analysis-body .evidence").first).to_be_in_viewport()
    accessible(page)
    sentence = answer.inner_text()

    page.get_by_role("button", name="Findings as PDF").click()
    page.get_by_role("link", name="Download the PDF").wait_for(**PATIENCE)
    first = pages_of(downloaded(page, "Download the PDF").read_bytes())[0]
    # A line of the PDF may break anywhere, with a hyphen.
    asked = "Did Dennis Orrell write" if name == "suspect" else question.words
    assert letters(asked) in letters(first)
    assert letters(sentence) in letters(first)


def letters(text):
    return "".join(filter(str.isalnum, text))
