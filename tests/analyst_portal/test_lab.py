"""Casework from end to end in a lab: real pages and workers, on PostgreSQL and Redis."""

import hashlib
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest
from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.urls import reverse

from analyst_portal.accounts.models import User
from analyst_portal.jobs.models import Job, Worker
from attribution.analyses import runs
from attribution.engine.analysis import analyse
from attribution.engine.plan import Plan
from attribution.reports import drafting, issuing
from attribution.reports.draft import Draft
from corpora_app import custody
from corpora_app.demo import load_demo
from corpora_app.models import Destruction
from corpora_app.operations import lifecycle
from corpora_app.operations.destruction import destroy
from tests.analyst_portal.casework import drafted, open_for_work, settle, upload
from tests.analyst_portal.jobs.chaos import reached, worker_of
from tests.cases import add_member, chat, make_case
from tests.corpora_app.readers.files import zipped
from tests.installation import wait_for
from tests.pdfs import text_of
from tests.routes import start_issue


def rows(query, *parameters):
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return cursor.fetchall()


def tables_holding(word):
    holding = "SELECT 1 FROM {} AS row WHERE row::text ILIKE %s"
    tables = connection.introspection.table_names()
    return {table for table in tables if rows(holding.format(table), f"%{word}%")}


def test_two_people_hand_in_the_same_untidy_zip_at_once(install, lab):
    whilst = install(**lab, WHILST_QUICK_WORKERS="2")
    user, _, visitor = open_for_work(whilst)
    case = make_case(user)
    archive = zipped(
        {
            "Zoë/1.txt": "Café at noon.",
            f"Zoë/{'long ' * 80}.txt": "A long name.",
            "Émile/1.txt": "Saved by Notepad.".encode("utf-16"),
            "Émile/2.eml": "From: Émile <e@example.org>\nSubject: =?utf-8?q?a=00b?=\n\nA nought.",
            "Émile/3.docx": b"PK\3\4 cut short",
        }
    )

    def send(_):
        file = ContentFile(archive, name="known.zip")
        return visitor.post(case.url("uploads"), capacity="known", files=file).status

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(send, range(2))) == [302, 302]
    settle()
    assert list(case.batches.values_list("job__status", flat=True)) == ["done", "done"]
    assert list(case.exhibits.values_list("number", flat=True)) == [1, 2, 3, 4, 5, 6]
    assert case.exhibits.get(status="refused").name.endswith("3.docx")
    authors = case.texts.in_use().values_list("author__name", flat=True)
    assert sorted(authors) == ["Zoë", "Zoë", "Émile", "Émile"]
    assert "1.txt" in visitor.get(case.url("text_list") + "?q=CAF%C3%89").text
    assert custody.verify(case).problems == []


def test_a_worker_stopped_amid_20000_messages_is_replaced_and_each_is_stored_once(install, lab):
    whilst = install(**lab)
    _, case, visitor = open_for_work(whilst)
    times = (datetime(2024, 3, 13) + timedelta(minutes=n) for n in range(20_000))
    messages = [
        (f"{at:%d/%m/%Y}", f"{at:%H:%M}", ("Jo", "Sam")[n % 2], f"Message {n}.")
        for n, at in enumerate(times)
    ]
    upload(visitor, case, chat(*messages))
    batch = case.batches.latest("pk")
    worker, lease = worker_of(whilst, batch.job), batch.job.lease
    texts = case.texts.filter(exhibit__batch=batch)
    wait_for(texts.exists)

    def stopped_while_writing():
        os.kill(worker, signal.SIGSTOP)
        writing = "backend_xid IS NOT NULL AND state = 'idle in transaction'"
        query = f"SELECT 1 FROM pg_stat_activity WHERE application_name LIKE %s AND {writing}"
        return rows(query, f"% {lease}") or os.kill(worker, signal.SIGCONT)

    wait_for(stopped_while_writing)
    assert upload(visitor, case, "A letter that does not wait for ever.").status == 302
    job = reached(batch.job, "done", "failed")
    assert (job.status, job.interruptions, texts.count()) == ("done", 1, 20_000)
    settle()
    assert custody.verify(case).problems == []


def test_a_destroyed_case_leaves_its_record_and_not_one_word(install, lab, redis):
    whilst = install(**lab)
    user, other, visitor = open_for_work(whilst)
    before = {path for path in whilst.data.glob("files/**/*") if path.is_file()}
    case = make_case(
        user,
        title="Quixotry",
        known={f"Quixotry {name}": [f"{name} had a small quixotry."] for name in ("Ann", "Bo")},
    )
    upload(visitor, case, "Leave the big quixotry under the old mat.")
    settle()
    report = drafted(case, user)
    start_issue(report)
    assert reached(report.issue_job, "done", "failed").status == "done"
    assert len(tables_holding("quixotry")) > 4
    lifecycle.close(case, user)
    case.refresh_from_db()

    destroy(case, user, "Retention ended")
    wait_for(Destruction.objects.filter(finished=True).exists)
    assert tables_holding("quixotry") == set()
    record = Destruction._meta.db_table
    assert tables_holding(case.pk) <= {record, f"{record}_members", Job._meta.db_table}
    assert Job.objects.get() == Destruction.objects.get().job
    assert {path for path in whilst.data.glob("files/**/*") if path.is_file()} == before
    assert [path for path in whilst.data.rglob("*") if str(case.pk) in str(path)] == []
    assert redis.client.llen("quick") == redis.client.llen("long") == 0
    assert "quixotry" not in whilst.log.lower()
    assert visitor.get(case.url("texts")).status == 404
    assert custody.verify(other).problems == []


@pytest.fixture
def approved(install, lab):
    whilst = install(**lab, WHILST_QUICK_WORKERS="2")
    user, case, visitor = open_for_work(whilst)
    report = drafted(case, user)
    reviewer = User.objects.create(username="reviewer", full_name="Second Reader")
    drafting.request_review(report, user)
    digest = Draft(report).digest
    drafting.review(report, add_member(case, reviewer, "reviewer"), "approved", "", digest)
    return whilst, report, digest, visitor


def test_an_approved_report_is_refused_while_an_exhibit_is_altered_and_then_issued_once(approved):
    whilst, report, digest, visitor = approved
    case = report.case

    def issue():
        issuing.start(report, report.author, digest, unreviewed=False)
        return reached(report.issue_job, "done", "failed").status

    stored = whilst.data / "files" / case.exhibits.first().storage_name
    original = stored.read_bytes()
    stored.write_bytes(b"Other words.")
    assert issue() == "failed"
    assert case.custody.last().action == "failed"
    stored.write_bytes(original)
    assert issue() == "done"

    report.refresh_from_db()
    pdf = visitor.get(reverse("report_download", args=[case.pk, report.pk])).content
    (entry,) = case.custody.filter(action="issued")
    assert entry.files[report.file] == hashlib.sha256(pdf).hexdigest()
    assert len(entry.files) == 2  # with the annex
    assert report.digest == digest
    assert "Second Reader" in text_of(pdf)
    assert custody.verify(case).problems == []


def test_an_analysis_split_between_two_hosts_finds_what_one_process_does(install, lab):
    whilst = install(**lab, WHILST_LONG_WORKERS="1")
    whilst.run("migrate")
    for service in ("sweep", "worker", "worker"):
        whilst.start(service)
    user = User.objects.create(username="analyst")
    case = load_demo(user)
    wait_for(lambda: Worker.alive().filter(role="long").count() == 2)
    with transaction.atomic():
        analysis = runs.start(case, user, Plan(examinations=("delta", "likelihood_ratio")))
        shared = "tests.analyst_portal.jobs.sharing.SharedAnalysis"
        Job.objects.filter(pk=analysis.job_id).update(handler=shared)
    reached(analysis.job, "split")
    assert reached(analysis.job, "done", "failed").status == "done"
    analysis = case.analyses.get()
    assert analysis.findings() == analyse(analysis.texts(), analysis.plan)
    assert not analysis.job.parts.exists()
    assert case.custody.filter(detail="Analysis 1 finished.").count() == 1
    assert custody.verify(case).problems == []
