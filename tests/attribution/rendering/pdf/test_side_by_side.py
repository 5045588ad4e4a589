from attribution.engine.analysis import analyse
from attribution.engine.finding import Extract, SideBySide
from attribution.engine.plan import Plan
from attribution.rendering.pdf import side_by_side
from attribution.rendering.pdf.render import findings_pdf
from tests.attribution.engine.examinations.test_shared_wording import (
    ACCOUNT,
    FIRST,
    LAST,
    STATEMENTS,
)
from tests.attribution.engine.preparation.test_alignment import filler
from tests.attribution.engine.texts import disputed, known, source
from tests.pdfs import pages_of


def printed(texts, question):
    plan = Plan(examinations=("shared_wording",), questions=(question,))
    return pages_of(findings_pdf(texts, plan, analyse(texts, plan), title="Test").main)


def test_two_disputed_texts_are_set_side_by_side_once():
    text = " ".join(printed(STATEMENTS, "copied"))
    assert text.count("first beside second") + text.count("second beside first") == 1
    assert f"Lines {FIRST}–{LAST}" in text and "Lines 1–7" in text


def test_page_one_names_the_source_under_another_question():
    essay = disputed("essay", f"{filler(1, 188)}\n\n{ACCOUNT}")
    texts = [essay, source("article", ACCOUNT), known("Student", filler(2))]
    first = printed(texts, "suspect")[0]
    assert "33% of its words (94 of 282) in a passage shared with the source “article”" in first


def test_a_long_passage_is_cut_and_says_so():
    body = filler(1, 4000)
    text = " ".join(printed([disputed("essay", body), source("book", body)], "copied"))
    assert "This is the beginning." in text


def test_each_speaker_of_an_interview_keeps_a_line():
    said = Extract("You took\nthe lever.\nDS Marlow: Did you?\nOakes: No.", [])
    fields, _ = side_by_side.printed(SideBySide("", ("a", "b"), [(said, said)]))
    [(wording, _)] = fields["rows"][0][0]["runs"]
    assert wording == "You took the lever.\nDS Marlow: Did you?\nOakes: No."
