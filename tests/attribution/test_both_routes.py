"""One untidy case gives the same figures through the portal and through `analyse`."""

import json
from email.message import EmailMessage

import pytest
from msgspec.structs import replace

from attribution.analyses import runs
from attribution.bundle.comparison import compare
from attribution.commands import analyse as command
from attribution.commands.case_folder import CaseFolder
from attribution.commands.figures import as_json
from attribution.engine import catalogue
from attribution.engine.analysis import analyse
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from corpora_app.intake import Incoming, take_in
from tests.attribution.engine.invented import writing
from tests.cases import chat, make_case

GENRES = {"known": "letter", "disputed": "letter", "reference": "letter"}


def mail(writer, day):
    message = EmailMessage()
    message["From"], message["Subject"] = f"{writer} <{writer}@example.org>", f"Day {day}"
    message["Date"] = f"{day} Feb 2024 10:00:00 +0000"
    message.set_content(writing(writer, f"mail {day}"))
    return message.as_string()


def messages(writer, days):
    return chat(*((f"{day}/03/2024", "09:00", writer, writing(writer, day, 3)) for day in days))


FILES = {
    **{
        f"candidates/{writer}/{writer}-{n}.txt": writing(writer, f"letter {n}", 20)
        for writer in ("Ann", "Bob", "Cy")
        for n in range(8)
    },
    **{
        f"reference/farmer {writer}/{writer}-{n}.txt": writing(f"farmer {writer}", n, 30)
        for writer in range(20)
        for n in range(4)
    },
    "disputed/letter.txt": writing("Ann", "disputed", 70),
    "disputed/phone.txt": messages("Ann", range(25, 29)),
    # One chat exported twice. The later export runs on into the disputed messages.
    "candidates/Ann/chat.txt": messages("Ann", range(13, 20)),
    "candidates/Ann/chat-again.txt": messages("Ann", range(16, 26)),
    "candidates/Bob/draft.txt": writing("Bob", "letter 0", 18),
    "candidates/Bob/copy.txt": writing("Bob", "letter 1", 20),  # the same file twice
    # The format makes these e-mails, although their role's genre is letters.
    **{f"candidates/Cy/{day}.eml": mail("Cy", day) for day in (1, 2)},
    # Cy is in the reference corpus under another name.
    "reference/C. Y./found.txt": writing("Cy", "letter 3", 20),
    "reference/C. Y./other.txt": writing("Cy", "elsewhere", 20),
}


@pytest.fixture
def folder(tmp_path):
    for name, content in FILES.items():
        (path := tmp_path / "case" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    return tmp_path / "case"


def test_the_portal_and_the_command_line_give_the_same_figures(folder, analyst, run_jobs, tmp_path):
    case = make_case(analyst, **{f"{role}_genre": genre for role, genre in GENRES.items()})
    take_in(case, analyst, [Incoming(name, content.encode()) for name, content in FILES.items()])
    plan = Plan(examinations=tuple(catalogue.names()))
    analysis = runs.start(case, analyst, plan)
    run_jobs()
    analysis.refresh_from_db()
    in_portal = analysis.findings()
    # The command line names a text by its folder too.
    texts = [replace(t, name=t.name.split("/")[-1]) for t in CaseFolder(folder, GENRES).read()]

    left_out = {one.text.name.partition(" #")[0] for one in PreparedCase(texts).left_out}
    assert {"chat-again.txt", "other.txt"} <= left_out
    assert {text.genre for text in texts if text.owner == "Cy"} == {"letter", "e-mail"}
    # These need labelled writers, a larger vocabulary, and more days of messages.
    refused = {one.examination for one in in_portal if not one.result}
    assert refused <= {"attributes", "stability", "takeover"}
    assert compare(in_portal, analyse(texts, plan)).figures == []

    options = [f"--{role}-genre={genre}" for role, genre in GENRES.items()]
    command.main([str(folder), "--json", str(tmp_path / "figures.json"), *options])
    default = [one for one in in_portal if one.examination in Plan().examinations]
    written = json.loads((tmp_path / "figures.json").read_text())
    assert (
        written["disputed"]
        == json.loads(as_json(texts, plan, default, [], PreparedCase(texts)))["disputed"]
    )
