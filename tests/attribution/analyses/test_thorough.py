import pytest
from django.urls import reverse

from analyst_portal.jobs import runner
from analyst_portal.jobs.models import Job, Worker
from attribution.analyses import handlers, runs
from attribution.engine.language_model import models
from attribution.engine.plan import Plan
from corpora_app.demo.loading import load_demo

PLAN = Plan(examinations=("likelihood_ratio", "adverbs"), thorough=True)


def test_workers_share_the_reading_and_the_bar_never_falls(
    language_models, analysed, analyst, signed_in, monkeypatch
):
    demo = load_demo(analyst)
    monkeypatch.setattr(handlers, "WINDOWS_IN_A_PART", 80)
    Worker.report("here", "long", slots=2)
    shared, seen, parts = runs.start(demo, analyst, PLAN), [], 0
    waiting = Job.objects.filter(status=Job.Status.QUEUED).order_by("created_at", "position")
    while job := waiting.first():
        runner.perform(runner.claim(job.pk, "test"))
        parts += job.parent_id == shared.job_id
        seen.append(Job.objects.get(pk=shared.job_id).shown.percent)
    assert parts > 1 and seen == sorted(seen) and seen[-1] == 100 > seen[-2] > 80

    shared.refresh_from_db()
    Worker.objects.all().delete()
    assert analysed(plan=PLAN, of=demo).hashes == shared.hashes
    record = signed_in.get(reverse("analysis_record", args=[demo.pk, shared.pk])).text
    assert models.ENGLISH.hashes["model.safetensors"] in record


def test_the_plan_says_what_to_install(case, signed_in, tmp_path, monkeypatch):
    pytest.importorskip("tokenizers")
    monkeypatch.setenv("WHILST_DATA", str(tmp_path))
    address = reverse("plan", args=[case.pk])
    form = signed_in.get(address).context["form"]
    typed = {one.name: one.value() for one in form if one.value() not in (None, False)}
    errors = signed_in.post(address, typed | {"thorough": "on"}).context["form"].errors
    assert list(errors) == ["thorough"] and "whilst download_model" in errors["thorough"][0]
    assert not case.analyses.exists()
