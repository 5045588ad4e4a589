from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone
from lxml import html
from msgspec.structs import replace

from analyst_portal.jobs import runner
from analyst_portal.jobs.models import Job, Worker
from analyst_portal.refusal import Refusal
from attribution.analyses import handlers, plans, runs, store
from attribution.analyses.case_contents import CaseContents
from attribution.analyses.models import Analysis, SuitabilityCheck
from attribution.engine import catalogue
from attribution.engine.analysis import ENGINE_VERSION, analyse
from attribution.engine.finding import Bars, Section, Series
from attribution.engine.plan import Plan
from corpora_app import custody
from corpora_app.demo import load_demo
from corpora_app.intake import Incoming, receive
from corpora_app.jobs import start_reading
from corpora_app.models import Case, TextVersion
from corpora_app.operations import blinding, destruction, library
from tests.attribution.analyses.findings import finding
from tests.cases import add_texts, make_case, make_corpus

ADVERBS = Plan(examinations=("adverbs",))


def log(case):
    return list(case.custody.filter(action="ran").values_list("actor", "detail"))


def test_the_texts_are_frozen_when_it_is_started_not_when_it_runs(case, analyst, run_jobs):
    started = runs.start(case, analyst, ADVERBS)
    add_texts(case, analyst, disputed={"later.txt": "This came in afterwards."})
    run_jobs()
    analysis = Analysis.objects.get(pk=started.pk)
    assert analysis.stale
    assert list(analysis.findings()[0].result.figures) == analysis.disputed == ["note.txt"]
    bodies = [
        TextVersion.objects.get(pk=key).body
        for key in store.read_texts(analysis.texts_file).versions
    ]
    assert bodies == [text.body for text in analysis.texts()]


def test_it_stores_what_the_engine_found_and_logs_both_files(analysed, case):
    analysis = analysed(plan=Plan(examinations=("delta", "adjectives", "habits")))
    assert analysis.findings() == analyse(analysis.texts(), analysis.plan)
    assert (analysis.stale, analysis.engine_version) == (False, ENGINE_VERSION)
    logged = {sha256 for entry in case.custody.all() for sha256 in entry.files.values()}
    assert {analysis.hashes["frozen texts"], analysis.hashes["findings"]} <= logged
    assert analysis.hashes["plan"] in log(case)[0][1]
    assert custody.verify(case).ok


@pytest.mark.parametrize(("file", "read"), [("texts_file", "texts"), ("findings_file", "findings")])
def test_an_altered_file_is_refused_and_fails_the_custody_check(analysed, case, file, read):
    analysis = analysed()
    path = Path(default_storage.path(getattr(analysis, file)))
    path.write_bytes(path.read_bytes() + b" ")
    with pytest.raises(Refusal, match="altered"):
        getattr(analysis, read)()
    assert not custody.verify(case).ok


def test_it_is_never_edited_or_deleted_on_its_own(analysed):
    analysis = analysed()
    for change in (analysis.save, analysis.delete):
        with pytest.raises(TypeError, match="never"):
            change()


def test_it_goes_with_its_case_even_while_it_runs(case, analyst, run_jobs, monkeypatch):
    def destroyed_meanwhile(texts, plan, *, caches, **options):
        Case.objects.update(status="closed")
        destruction.destroy(Case.objects.get(), analyst, "Over.")
        run_jobs()
        caches.case.mkdir(parents=True)
        return [finding()]

    monkeypatch.setattr(handlers, "analyse", destroyed_meanwhile)
    runner.perform(runner.claim(runs.start(case, analyst, ADVERBS).job_id, "test"))
    assert not Analysis.objects.exists()
    assert not case.cache_folder.exists()
    assert not default_storage.exists(case.storage_folder)


def test_a_changed_plan_needs_a_reason_and_the_same_plan_does_not(analysed, case, analyst):
    analysed()
    with pytest.raises(Refusal, match="differs from that of analysis 1"):
        runs.start(case, analyst, Plan(examinations=("adverbs",), seed=2), "  ")
    spelt_out = Plan(examinations=("adverbs",), settings={"delta": {"words": 150}})
    assert runs.start(case, analyst, spelt_out).number == 2


def test_pressing_the_button_twice_starts_one_analysis(case, analyst):
    assert runs.start(case, analyst, ADVERBS) == runs.start(case, analyst, ADVERBS)


def test_a_case_with_no_disputed_text_is_refused_and_nothing_is_recorded(analyst):
    case = make_case(analyst, known={"Ann": ["Some words."]})
    with pytest.raises(Refusal, match="no disputed text"):
        runs.start(case, analyst, ADVERBS)
    assert not Analysis.objects.exists() and not log(case)


def test_it_is_refused_while_an_upload_is_being_read(case, analyst):
    case.batches.update(job=Job.objects.create(handler="reading", queue="quick"))
    with pytest.raises(Refusal, match="still being read"):
        runs.start(case, analyst, ADVERBS)


def test_it_waits_for_a_library_corpus_to_arrive_and_be_read(case, analyst, run_jobs):
    corpus, unrelated = make_corpus(analyst), make_corpus(analyst, title="Another")
    library.draw_on(case, analyst, corpus.pk)
    files = [Incoming("1.txt", b"A writer's words.", "reference", "Cy")]

    def refused():
        with pytest.raises(Refusal, match="The corpus “Test corpus” is still being read"):
            runs.start(case, analyst, ADVERBS)

    batch = receive(corpus, analyst, files)
    refused()  # between the parts of an upload
    start_reading(batch, analyst)
    refused()
    run_jobs()
    start_reading(receive(unrelated, analyst, files), analyst)
    assert runs.owners(runs.start(case, analyst, ADVERBS).texts(), "reference") == ["Cy"]


def test_an_abandoned_upload_to_its_corpus_is_mentioned_but_stops_nothing(case, analyst):
    corpus = make_corpus(analyst)
    library.draw_on(case, analyst, corpus.pk)
    receive(corpus, analyst, [Incoming("1.txt", b"A writer's words.", "reference", "Cy")])
    corpus.exhibits.update(received=timezone.now() - timedelta(hours=1))
    (question,) = CaseContents(case).questions
    assert question.text.startswith("An upload to the corpus “Test corpus” was interrupted")
    assert runs.start(case, analyst, ADVERBS).number == 1


def test_a_cancelled_run_is_kept(case, analyst, run_jobs):
    runs.cancel(runs.start(case, analyst, ADVERBS), analyst)
    run_jobs()
    analysis = case.analyses.get()
    assert (analysis.job.status, analysis.findings()) == ("cancelled", [])
    assert log(case)[-1] == ("Analyst (analyst)", "Cancelled analysis 1.")


def test_a_number_that_is_not_finite_fails_the_run_and_is_never_stored(analysed, case):
    chart = Bars(["a"], [Series("Rate", [float("nan")])], caption="")
    analysis = analysed(finding(sections=[Section("Bad", [chart])]))
    assert (analysis.job.status, analysis.done) == ("failed", False)
    assert log(case)[-1][1].startswith("Analysis 1 failed.")


def test_parts_on_several_workers_give_the_same_bytes_as_one(analysed, analyst, monkeypatch):
    demo, plan = load_demo(analyst), Plan(examinations=tuple(catalogue.names()))
    whole = analysed(plan=plan, of=demo)
    parts, run_part = [], handlers.RunAnalysis.run_part
    monkeypatch.setattr(handlers, "FAN_OUT_FROM", 0)
    monkeypatch.setattr(
        handlers.RunAnalysis, "run_part", lambda *args: parts.append(args[1]) or run_part(*args)
    )
    Worker.report("here", "long", slots=2)  # only now, since it lapses in half a minute
    shared = analysed(plan=plan, of=demo)
    assert sorted(name for part in parts for name in part) == sorted(plan.examinations)
    assert ["likelihood_ratio", "suitability"] in parts
    assert len(parts) < len(plan.examinations) / 4
    assert whole.done and shared.hashes == whole.hashes


def test_a_kept_feature_is_counted_once_in_an_analysis_in_parts(
    analysed, case, analyst, monkeypatch
):
    case.features.create(number=1, pattern="whilst", name="Whilst", made_by=analyst)
    plan = Plan(examinations=("likelihood_ratio", "adverbs"))
    whole = analysed(plan=plan)
    monkeypatch.setattr(handlers, "FAN_OUT_FROM", 0)
    Worker.report("here", "long", slots=2)
    assert "features" in whole.stored.outlines and analysed(plan=plan).hashes == whole.hashes


def test_the_other_scorers_run_when_the_page_s_link_asks_for_them(analysed, analyst, signed_in):
    def agreement(analysis):
        sections = analysis.findings()[0].result.sections
        table = next(one for one in sections if "scorers agree" in one.title).blocks[1]
        url = reverse("finding", args=[demo.pk, analysis.pk, "likelihood_ratio"])
        links = html.fromstring(signed_in.get(url).text).xpath("//a[contains(@href, 'with=')]")
        return [row[1] for row in table.rows].count("for comparison"), links

    demo = load_demo(analyst)
    usual = analysed(plan=Plan(examinations=("likelihood_ratio",)), of=demo)
    compared, [link] = agreement(usual)
    assert compared == 0
    asked = analysed(plan=signed_in.get(link.get("href")).context["form"].start, of=demo)
    assert agreement(asked) == (3, [])
    assert asked.findings()[0].result.conclusions == usual.findings()[0].result.conclusions


@pytest.mark.parametrize(("stored", "ran"), [({}, True), ({"compare": False}, False)])
def test_a_plan_of_0_1_0_ran_the_other_scorers_unless_it_says_not(analysed, case, stored, ran):
    plan = Plan(examinations=("likelihood_ratio",), settings={"likelihood_ratio": stored})
    analysed(finding(), plan=plan)
    Analysis.objects.update(versions={"engine": "1"})
    old = Analysis.objects.get()
    assert old.plan == plan
    assert old.plan_as_run.settings == {"likelihood_ratio": {"compare": ran}}
    assert plans.differs(replace(plan, settings={}), old) is ran


def test_allegations_follow_a_candidate_into_blind_mode_and_out(analysed, case, analyst):
    alleged = Plan(examinations=("adverbs",), imitated=("Ann",), co_written=("note.txt",))
    analysed(plan=alleged)
    blinding.set_blind(case, analyst, True)
    coded = plans.next_plan(case)
    assert coded.imitated == (case.authors.get(name="Ann").code,)
    assert coded.co_written == (case.disputed_texts.get().code,)
    runs.start(case, analyst, coded)  # the same plan, so no reason is needed
    blinding.set_blind(case, analyst, False, "Finished.")
    assert plans.next_plan(case) == alleged


def test_a_check_of_suitability_is_kept_until_the_texts_change(case, analyst, run_jobs):
    def check():
        runs.check_suitability(case, analyst)
        run_jobs()
        return SuitabilityCheck.objects.get()

    first = check()
    assert first.done and check() == first
    add_texts(case, analyst, known={"Cat": ["A third writer has come to light."]})
    assert check().candidates == ["Ann", "Bob", "Cat"]
    assert not default_storage.exists(first.findings_file)
    assert not Job.objects.filter(pk=first.job_id).exists()
    assert custody.verify(case).ok and not case.analyses.exists()


def test_a_candidate_keeps_their_colour_when_another_joins(analysed, case, analyst):
    first = analysed()
    add_texts(case, analyst, known={"Abe": ["A name that comes before the others."]})
    second = analysed()
    assert second.palette.colour("Ann") == first.palette.colour("Ann")
    assert CaseContents(case).coloured_candidates[-1][2] == first.palette.colour("Bob")
    assert len({second.palette.colour(name) for name in ("Abe", "Ann", "Bob")}) == 3
