"""Every route, with every method, as every kind of visitor.

Routes are found, not listed. A new one is held to the strictest rule until it is named below.
"""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from attribution.analyses import runs
from attribution.engine.plan import Plan
from tests.cases import add_member, add_texts
from tests.routes import ROUTES, Furnished, draft_report, try_out

SECRET = "Quixotry"
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
ROLES = ("read-only", "reviewer", "analyst", "owner")

PUBLIC = {"login", "first_account", "choose_password", "health"}
FOR_ANYONE_SIGNED_IN = PUBLIC | {
    *("logout", "session", "profile", "change_password", "two_step", "recovery_codes"),
    *("cases", "case_new", "case_demo", "corpora", "corpus_new", "bundle_import"),
    *("ready_corpus", "ready_corpus_file", "ready_corpus_progress"),
}
FOR_ADMINISTRATORS = {
    *("administration", "administration_history", "administration_lab", "administration_jobs"),
    *("change_account", "account_link", "case_grants", "case_grant"),
}
OF_A_COLLECTION = {name for name in ROUTES if {"case_id", "corpus_id"} & {*ROUTES[name]}}

# The least role that may use a route, where it is not any member to GET and an analyst to POST.
LEAST_TO_GET = {
    **dict.fromkeys(("case_paste", "corpus_paste", "case_questions", "plan", "bundle"), "analyst"),
    **dict.fromkeys(("report_edit", "report_choices", "report_history"), "analyst"),
    **dict.fromkeys(("case_destroy", "corpus_destroy"), "owner"),
}
LEAST_TO_POST = {
    # These check the log, or export what the member can read anyway.
    **dict.fromkeys(("case_custody", "corpus_custody", "report_preview"), "read-only"),
    **dict.fromkeys(("concordance_block", "finding_block", "findings_pdf"), "read-only"),
    "finding_section": "read-only",  # it shades a text that they can read
    "report_review": "reviewer",
    **dict.fromkeys(("case_members", "case_status", "case_destroy"), "owner"),
    **dict.fromkeys(("corpus_members", "corpus_status", "corpus_destroy"), "owner"),
    "corpus_end_use": "owner",
}
# These need a scan, which the furnished case lacks.
NOTHING_TO_SHOW = {
    f"{kind}_{page}"
    for kind in ("case", "corpus")
    for page in ("picture", "transcription", "draft_progress")
}


@pytest.fixture
def secret(analyst, run_jobs):
    return Furnished(analyst, SECRET, run_jobs)


def walk(client, furnished, names, methods=METHODS, **instead):
    for name in sorted(names):
        url = furnished.url(name, **{key: instead[key] for key in instead if key in ROUTES[name]})
        for method in methods:
            yield name, method, try_out(client, method, url)


def reveals(response):
    body = b"".join(response) + response.serialize_headers()
    if response.wsgi_request.resolver_match.url_name in ("case_grants", "case_grant"):
        # An administrator picks a case by its reference, but a corpus has only its title.
        body = body.replace(f"{SECRET} corpus".encode(), b"")
    return SECRET.lower().encode() in body.lower()


def test_outsiders_are_kept_out_and_learn_nothing(secret, colleague, administrator, client_for):
    wrong = []
    for name, method, response in walk(Client(), secret, ROUTES):
        sent_to_sign_in = response.get("Location", "").startswith(reverse("login"))
        if reveals(response) or not (sent_to_sign_in or name in PUBLIC):
            wrong.append(("anonymous", name, method, response.status_code))
    for user, open_to_them in (
        (colleague, FOR_ANYONE_SIGNED_IN),
        (administrator, FOR_ANYONE_SIGNED_IN | FOR_ADMINISTRATORS),
    ):
        for name, method, response in walk(client_for(user), secret, ROUTES.keys() - {"logout"}):
            # A 403 would confirm that the case exists.
            refusals = (403, 405) if name in FOR_ADMINISTRATORS else (404, 405)
            if reveals(response) or not (name in open_to_them or response.status_code in refusals):
                wrong.append((user.username, name, method, response.status_code))
    assert not wrong, "\n".join(map(str, wrong))


def test_one_case_is_no_way_into_another(secret, colleague, client_for, run_jobs):
    own, client = Furnished(colleague, "Ordinary", run_jobs), client_for(colleague)
    own_keys = {"case_id": own.case.pk, "corpus_id": own.corpus.pk}
    wrong = [
        (name, method, response.status_code)
        for name, method, response in walk(client, secret, OF_A_COLLECTION, METHODS[:3], **own_keys)
        if reveals(response)
        or (
            any(key.endswith("_id") and key not in own_keys for key in ROUTES[name])
            and response.status_code not in (404, 405)
        )
    ]
    assert not wrong, "\n".join(map(str, wrong))


def statuses_for(role, name, method):
    if method in ("GET", "HEAD"):
        least = LEAST_TO_GET.get(name, "read-only")
        allowed = {404} if name in NOTHING_TO_SHOW else {200, 302}
    elif method == "POST":
        # The form is empty, so it may well be found wanting.
        least, allowed = LEAST_TO_POST.get(name, "analyst"), {200, 204, 302, 400, 404}
    else:
        return {405}
    return {405} | (allowed if ROLES.index(role) >= ROLES.index(least) else {403})


def test_each_role_can_do_what_it_should_and_no_more(secret, make_user, client_for):
    wrong = []
    for role in ROLES:
        user = make_user(f"as-{role}")
        add_member(secret.case, user, role), add_member(secret.corpus, user, role)
        for name, method, response in walk(client_for(user), secret, OF_A_COLLECTION):
            if response.status_code not in statuses_for(role, name, method):
                wrong.append((role, name, method, response.status_code))
    assert not wrong, "\n".join(map(str, wrong))


def test_no_change_is_taken_without_the_csrf_token(secret, analyst):
    client = Client(enforce_csrf_checks=True)
    client.force_login(analyst, backend="django.contrib.auth.backends.ModelBackend")
    assert {response.status_code for *_, response in walk(client, secret, ROUTES, ["POST"])} == {
        403
    }


def test_whatever_is_not_a_page_or_a_picture_of_ours_is_an_attachment(secret, signed_in):
    attachments = set()
    for name, _, response in walk(signed_in, secret, OF_A_COLLECTION, ["GET"]):
        assert response["X-Content-Type-Options"] == "nosniff"
        if response.get("Content-Disposition", "").startswith("attachment"):
            attachments.add(name)
        else:
            assert response["Content-Type"].startswith(("text/html", "image/png")), name
    assert {"case_original", "corpus_original", "report_download"} <= attachments


def test_no_page_makes_more_queries_as_the_case_grows(
    secret, analyst, make_user, signed_in, run_jobs
):
    def queries(name):
        url = secret.url(name)
        signed_in.get(url)  # the first viewing is logged
        with CaptureQueriesContext(connection) as captured:
            signed_in.get(url)
        return len(captured)

    def grow(numbers):
        for number in numbers:
            texts = {f"Writer {number}": [f"Text {number}, part {part}." for part in range(3)]}
            add_texts(
                secret.case, analyst, known=texts, disputed={f"{number}.txt": f"No {number}."}
            )
            for collection in (secret.case, secret.corpus):
                words = {f"Other {number}": [f"Words of {number} in {collection.kind}."]}
                add_texts(collection, analyst, reference=words)
                add_member(collection, make_user(f"{collection.kind}{number}"), "reviewer")
            runs.start(secret.case, analyst, Plan(examinations=("adjectives",)))
            run_jobs()
            draft_report(secret.analysis, analyst)
        return {name: queries(name) for name in ROUTES}

    analyst.is_administrator = True
    small, large = grow(range(1)), grow(range(1, 4))
    assert {
        name: (small[name], count) for name, count in large.items() if count > small[name]
    } == {}
