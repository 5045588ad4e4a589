"""A large analysis shades a text when it is opened. Here, one of more than two texts is large."""

import io

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from lxml import html

from analyst_portal.jobs.models import Job
from attribution.analyses import sections, shading
from attribution.analyses.models import Analysis, ShadedBatch
from attribution.bundle import archive
from attribution.bundle.comparison import pairs, replicate
from attribution.engine.evidence import ensemble
from attribution.engine.examinations.likelihood_ratio import passages
from attribution.engine.finding import Passage
from attribution.engine.plan import Plan
from attribution.reports import exports
from corpora_app import custody
from corpora_app.models import Case
from corpora_app.operations import destruction
from tests.attribution.engine.invented import candidates, letter
from tests.cases import add_member, add_texts, make_case

NAMES = "Ann", "Bob", "Cy"


def known():
    return {name: [text.body for text in candidates(name)] for name in NAMES}


def plan(**settings):
    return Plan(
        examinations=("likelihood_ratio",),
        alternative="candidates",
        closed_list_because="Only they had the key.",
        settings={"likelihood_ratio": settings},
    )


@pytest.fixture
def case(analyst, monkeypatch):
    monkeypatch.setattr(passages, "MOST_SHADED", 2)
    monkeypatch.setattr(shading, "TEXTS_AT_ONCE", 2)
    return make_case(analyst, known=known(), disputed={f"{n}.txt": letter(n).body for n in NAMES})


@pytest.fixture
def analysis(analysed):
    return analysed(plan=plan())


def section(analysis, text="Ann.txt"):
    every = sections.sections_of(Analysis.objects.get(pk=analysis.pk), "likelihood_ratio")
    return next((one for one in every if one.section.title == f"What weighs in {text}"), None)


def page(client, analysis, text="Ann.txt"):
    url = reverse("finding", args=[analysis.case_id, analysis.pk, "likelihood_ratio"])
    return html.fromstring(client.get(url, {"text": text}).text)


def test_a_text_is_shaded_on_opening_as_the_analysis_would_have_shaded_it(
    analysis, analysed, case, analyst, colleague, client_for, run_jobs
):
    whole = analysed(plan=plan(shade=True))
    add_texts(case, analyst, known={"Ann": ["This came in afterwards, and counts for nothing."]})
    reader = client_for(add_member(case, colleague, "read-only"))
    [url] = page(reader, analysis).xpath("//*[@class='deferred']//@hx-post")
    assert not ShadedBatch.objects.exists()
    assert "Waiting for a worker" in reader.post(url).text
    reader.post(section(analysis, "Bob.txt").url)
    assert Job.objects.filter(handler__endswith="ShadeTexts").count() == 1
    run_jobs()

    for text in ("Ann.txt", "Bob.txt"):
        assert page(reader, analysis, text).find_class("shade")
        later, at_once = ([d.block for d in section(a, text).drawings()] for a in (analysis, whole))
        assert isinstance(later[0], Passage) and len(later[0].shadings) == 3
        assert [pair for pair in pairs(later, at_once, text) if not pair.agrees] == []
    assert not page(reader, analysis, "Cy.txt").find_class("shade")
    assert "Shaded for" in reader.get(f"{url}0/?shading=1").text


def test_the_analysis_and_its_bundle_are_the_same_afterwards(analysis, signed_in, run_jobs):
    before = exports.bundle_of(analysis)
    signed_in.post(section(analysis).url)
    run_jobs()
    after = exports.bundle_of(Analysis.objects.get())
    assert ShadedBatch.objects.get().file and after == before
    replicated = replicate(archive.read(io.BytesIO(archive.write(after))), lambda *_: None)
    assert (replicated.figures, replicated.wording) == ([], [])
    assert custody.verify(analysis.case).ok


def test_another_engine_s_analysis_is_never_shaded(analysis, signed_in, run_jobs):
    signed_in.post(section(analysis).url)
    Analysis.objects.update(versions={"engine": "0"})  # as if upgraded while the job waited
    run_jobs()
    signed_in.post(section(analysis, "Cy.txt").url)
    assert list(ShadedBatch.objects.values_list("job__status", "file")) == [("failed", "")]
    for text in ("Ann.txt", "Cy.txt"):
        shown = page(signed_in, analysis, text).find_class("deferred")[0]
        assert "another version of the engine" in shown.text_content()
        assert not shown.xpath(".//@hx-post")


def test_a_shading_of_other_ratios_is_refused_and_can_be_tried_again(
    analysis, signed_in, run_jobs, monkeypatch
):
    url, score = section(analysis).url, ensemble.Ensemble.score
    with monkeypatch.context() as patch:
        patch.setattr(ensemble.Ensemble, "score", lambda *given: 1.01 * score(*given))
        signed_in.post(url)
        run_jobs()
    assert "do not get the ratios that the analysis stored" in signed_in.get(url).text
    signed_in.post(url)
    run_jobs()
    assert "Shaded for" in signed_in.get(url).text


def test_a_lost_shading_is_made_again_and_goes_with_its_case(
    analysis, case, analyst, signed_in, run_jobs
):
    url = section(analysis).url
    for _ in range(2):
        assert "Shading the text…" in signed_in.get(url).text
        signed_in.post(url)
        run_jobs()
        default_storage.delete(ShadedBatch.objects.get().file)
    Case.objects.update(status="closed")
    assert "Waiting for a worker" in signed_in.post(url).text
    run_jobs()
    destruction.destroy(Case.objects.get(), analyst, "Over.")
    run_jobs()
    assert not ShadedBatch.objects.exists()
    assert not default_storage.exists(case.storage_folder)


def test_nothing_is_offered_where_the_scorer_cannot_shade(analysed, monkeypatch):
    monkeypatch.setattr(ensemble.System, "explains", False)
    analysis = analysed(plan=plan())
    assert analysis.stored.conclusions("likelihood_ratio")[0].ratios[0].log10_lr is not None
    assert section(analysis) is None
