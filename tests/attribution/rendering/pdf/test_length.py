"""For one disputed text, a report is short and a juror can read it, whatever was run."""

import copy
import re
import shutil
from dataclasses import replace
from datetime import UTC, datetime

import msgspec
import pytest

from attribution.commands import analyse as command
from attribution.engine import asking, catalogue
from attribution.engine.analysis import analyse
from attribution.engine.line_numbers import numbered_lines
from attribution.engine.material import Text
from attribution.engine.plan import Plan
from attribution.rendering.pdf import disputed_text, features
from attribution.rendering.pdf.composition import compose
from attribution.rendering.pdf.letter import letter
from attribution.rendering.pdf.render import as_pdf, render
from attribution.rendering.pdf.snapshot import (
    AnalysisRecord,
    Expert,
    ExpertReport,
    Printing,
    Snapshot,
)
from attribution.rendering.pdf.written_parts import PARTS
from corpora_app.demo.loading import DEMOS
from tests.pdfs import pages_of, text_of
from tests.shared import benchmark_case

TODAY = Printing(datetime(2027, 1, 2, tzinfo=UTC))
NOT_FOR_A_COURT = re.compile(r"log10|Cllr|nterverbal|\b1/\d|Collect |in the plan")


def check(pdf):
    pages = pages_of(pdf)
    body = next(number for number, page in enumerate(pages) if "Appendix A:" in page)
    assert body <= 6 and len(pages) <= 14
    assert not NOT_FOR_A_COURT.findall(" ".join(pages))
    assert "The main limitation" in pages[0]
    return pages


@pytest.mark.parametrize("question", [name for name in DEMOS if name != "linked"])
def test_the_command_line_s_pdf(question, tmp_path):
    case = shutil.copytree(DEMOS[question].folder, tmp_path / "case")
    *others, kept = sorted((case / "disputed").iterdir())
    for path in others:
        path.unlink()
    pdf, annex = tmp_path / "findings.pdf", tmp_path / "annex.pdf"
    command.main([str(case), "--question", question, "--pdf", str(pdf), "--annex", str(annex)])
    first, second, *_ = check(pdf.read_bytes())
    named = {
        "suspect": "Did Dennis Orrell write the-treasurer.eml?",
        "takeover": "Did someone else take over from Carys Lowe?",
        "profile": "What kind of writer wrote the text?",
    }
    assert named.get(question, asking.available()[question].words) in first
    assert f"Text 1 {kept.name} 1 " in second
    assert "Technical annex" in text_of(annex.read_bytes())


@pytest.fixture(scope="module")
def crowded():
    """A long text, many candidates, a population, two alternatives and every examination."""
    texts, truth = benchmark_case("sms")
    author = next(iter(truth.values()))
    own = [one for one in texts if truth.get(one.name) == author]
    moved = [one for one in texts if one.owner == author][:4]
    body = "\n".join(one.body for one in own + moved)
    writers = sorted({one.owner for one in texts if one.role == "reference"})[:12]
    texts = [one for one in texts if one.role == "known" or one.owner in writers]
    texts = [one for one in texts if one not in moved]
    texts.append(Text(name="phone", role="disputed", owner="phone", body=body))
    plan = Plan(examinations=tuple(catalogue.names()), further_alternatives=("candidates",))
    return Snapshot(title="Phone", texts=texts, plan=plan, findings=analyse(texts, plan))


def reported(snapshot, **wording):
    runs = [AnalysisRecord(1, TODAY.date, "An Expert", "Finished")]
    expert = Expert("An Expert")
    report = ExpertReport(
        identifier="one", form="general", expert=expert, wording=wording, analyses=runs
    )
    return replace(snapshot, analysis=1, report=report)


def test_the_findings_and_the_report_of_a_crowded_case(crowded):
    for snapshot in (crowded, reported(crowded)):
        assert "How often the method misled" in " ".join(check(render(snapshot, TODAY))[:6])


def test_a_question_s_own_chapter_gives_way_to_the_rest(crowded):
    source = Text(name="other phone", role="source", owner="other", body=crowded.texts[-1].body)
    plan = Plan(questions=("which", "copied"), examinations=("shared_wording",))
    (shared,) = analyse([source, *crowded.texts], plan)
    findings = [
        shared if one.examination == shared.examination else one for one in crowded.findings
    ]
    both = msgspec.structs.replace(crowded.plan, questions=plan.questions)
    pages = pages_of(render(replace(crowded, plan=both, findings=findings), TODAY))
    assert "Comparison 1" in " ".join(pages[:6])
    assert any("Appendix A:" in page for page in pages[:7])


def test_an_example_is_on_the_line_that_it_cites(crowded):
    lines = {one.number: one.wording for one in numbered_lines(crowded.texts[-1:])}
    (text,) = disputed_text.in_body(crowded).content[1:]
    assert [(one.number, one.words) for one in text.lines] == list(lines.items())[:44]
    *_, examples = features.found(crowded).content
    cited = [one for one in examples.instances if one.source.startswith("Line ")]
    assert cited and all(one.match in lines[int(one.source[5:])] for one in cited)


def test_a_failed_test_is_in_the_body(crowded):
    findings = copy.deepcopy(crowded.findings)
    (ratio,) = (one for one in findings if one.examination == "likelihood_ratio")
    ratio.figures["alternatives"][1]["validations"][0]["cllr"] = 1.2
    said = repr(compose(replace(crowded, findings=findings), TODAY).body)
    assert "tests failed, and no ratio rests on a failed test" in said and "'Failed'" in said


def test_the_letter_is_two_pages_however_much_the_expert_writes(crowded):
    longest = {key: ("Words and more words. " * 999)[: part.longest] for key, part in PARTS.items()}
    pages = pages_of(as_pdf(letter(reported(crowded, **longest), longest["advice"], TODAY.date)))
    assert len(pages) == 2
    assert "Collect " in " ".join(pages) and "in the plan" not in " ".join(pages)
