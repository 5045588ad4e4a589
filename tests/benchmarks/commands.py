"""Time the commands as whole processes, on small and large inputs.

python -m tests.benchmarks.commands [extract|questions|reports ...]
"""

import argparse
import csv
import io
import json
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from tests.benchmarks.peers import ROOT, SHARED, measure, unpack

DEMOS = ROOT / "corpora_app/demo"
QUESTIONS = {  # each one's demo, and a larger case
    "which": ("case", "federalist"),
    "suspect": ("suspect", None),
    "takeover": ("takeover", None),
    "linked": ("linked", "sms"),
    "copied": ("copied", "blogs-large"),
    "profile": ("profile", "blogs-large"),
}


def whilst(job, *arguments):
    run = measure([sys.executable, ROOT / "manage.py", *arguments], None)
    print(f"| {job} | {run} |", flush=True)


def write_exports(folder, count):
    from tests.benchmarks.readers import chat, mailbox

    sent = [1_700_000_000 + 61 * number for number in range(count)]
    rows = [
        (f"Sender {at % 7}", datetime.fromtimestamp(at, UTC).isoformat(), f"see you at {at}, ok?")
        for at in sent
    ]
    table = io.StringIO()
    csv.writer(table).writerows([("sender", "date", "text"), *rows])
    cells = ("<tr><td>{}<td>{}<td>{}".format(*row) for row in [("From", "Date", "Message"), *rows])
    timed = [(who, at * 1000, text) for at, (who, _, text) in zip(sent, rows, strict=True)]
    meta = [{"sender_name": who, "timestamp_ms": at, "content": text} for who, at, text in timed]
    sms = (f'<sms address="{who}" date="{at}" type="1" body="{text}"/>' for who, at, text in timed)
    for name, content in {
        "whatsapp.txt": chat(count),
        "messenger.json": json.dumps({"messages": meta}).encode(),
        "sms.xml": f"<smses>{''.join(sms)}</smses>".encode(),
        "table.csv": table.getvalue().encode(),
        "report.html": f"<html><table>{''.join(cells)}</table></html>".encode(),
        "a-tenth-as-many.mbox": mailbox(count // 10),
    }.items():
        (folder / name).write_bytes(content)


def write_bundle(case, file):
    from attribution.analyses.versions import software_versions
    from attribution.bundle import archive
    from attribution.bundle.contents import Bundle, Manifest
    from attribution.commands.case_folder import CaseFolder
    from attribution.engine import asking
    from attribution.engine.analysis import analyse
    from attribution.engine.plan import Plan

    texts = CaseFolder(case).read()
    plan = Plan(examinations=asking.default_examinations(["which"]))
    manifest = Manifest(title=case.name, versions=software_versions())
    file.write_bytes(archive.write(Bundle(manifest, texts, plan, analyse(texts, plan))))


def apart(function, *arguments):
    """Call it in another process, since a child's peak memory counts this one's too."""
    code = f"from pathlib import *; from {__spec__.name} import *; {function.__name__}{arguments!r}"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)


def extract(scratch):
    for count in (50, 50_000):
        (folder := scratch / str(count)).mkdir()
        apart(write_exports, folder, count)
        for file in sorted(folder.iterdir()):
            whilst(f"`extract {file.name}`, {count:,} messages", "extract", file)


def questions(scratch):
    for question, (demo, larger) in QUESTIONS.items():
        for case in filter(None, [DEMOS / demo, larger and unpack(larger, scratch)]):
            options = "--question", question, "--json", scratch / "figures.json"
            whilst(f"`--question {question}`, `{case.name}`", "analyse", case, *options)


def reports(scratch):
    pdf, annex = ("--pdf", scratch / "main.pdf"), ("--annex", scratch / "annex.pdf")
    for case in (DEMOS / "case", unpack("federalist", scratch)):
        whilst(f"`--pdf`, `{case.name}`", "analyse", case, *pdf)
        whilst(f"`--pdf --annex`, `{case.name}`", "analyse", case, *pdf, *annex)
        apart(write_bundle, case, scratch / "bundle.zip")
        whilst(f"`verify`, `{case.name}`", "verify", scratch / "bundle.zip")


def main():
    groups = {group.__name__: group for group in (extract, questions, reports)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=list(groups), help=", ".join(groups))
    options = parser.parse_args()
    if not (SHARED / "cases").is_dir():
        sys.exit("The benchmark cases are not in ../shared/cases.")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.groups:
            groups[name](Path(scratch))


if __name__ == "__main__":
    main()
