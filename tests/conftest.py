import os
import shutil

import pytest
from django.test import Client
from hypothesis import settings as hypothesis_settings

from analyst_portal.accounts.models import User
from analyst_portal.jobs import runner
from analyst_portal.jobs.models import Job
from tests.installation import Installation
from tests.language_models import models_for_tests

hypothesis_settings.register_profile("whilst", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("whilst")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
            *item.fixturenames
        }:
            item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


def _fail_if_skipped_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI runs every test. {report.longrepr[-1]}"
    return report


@pytest.fixture
def make_user(db, settings, tmp_path_factory):
    """Make users by name. A test with users also gets an empty file store."""
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("files")

    def make(username, **fields):
        return User.objects.create(username=username, **{"full_name": username.title(), **fields})

    return make


@pytest.fixture
def analyst(make_user):
    return make_user("analyst")


@pytest.fixture
def colleague(make_user):
    return make_user("colleague")


@pytest.fixture
def administrator(make_user):
    return make_user("administrator", is_administrator=True)


@pytest.fixture
def client_for(db, monkeypatch):
    """Make a client that is signed in as the given user."""
    # Only its first request renews the session, so that counts of queries do not vary with time.
    monkeypatch.setattr("analyst_portal.middleware.SECONDS_BETWEEN_RENEWALS", 10**6)

    def make(user):
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return make


@pytest.fixture
def signed_in(client_for, analyst):
    return client_for(analyst)


@pytest.fixture
def run_jobs(db):
    """Run every waiting job here and now, with the parts and joins that follow from it."""

    def run():
        waiting = Job.objects.filter(status=Job.Status.QUEUED).order_by("created_at", "position")
        while job := waiting.first():
            runner.perform(runner.claim(job.pk, "test"))

    return run


@pytest.fixture(scope="session")
def language_models():
    """Put the models of thorough mode in the tests' data folder, and return where they are."""
    return models_for_tests()


@pytest.fixture
def server(tmp_path):
    """A real `serve`, with its workers, on an empty data folder."""
    with Installation(tmp_path / "server") as installation:
        installation.serve()
        yield installation


@pytest.fixture
def browser():
    # Not kept for the session: Django refuses queries while Playwright's event loop is open.
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(server, browser):
    """A page signed in to `server`. A script error or a breach of the CSP fails the test."""
    page = browser.new_page(base_url=server.url, viewport={"width": 1280, "height": 720})
    page.set_default_timeout(120_000)
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    server.create_first_account(page)
    yield page
    assert errors == []
