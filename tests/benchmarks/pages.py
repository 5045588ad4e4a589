"""Time each question in Chromium, from upload to bundle, on its demo and on a large case.

    python -m tests.benchmarks.pages [--rows which takeover exports ...] [--sizes small large]

A step's figures are the CPU seconds of the server with its workers, and of the browser, and then
the seconds that it took. They are read from /proc, so this needs Linux.
"""

import argparse
import os
import shutil
import tempfile
import time
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import sync_playwright

from attribution.engine import asking
from tests.benchmarks import intake
from tests.benchmarks.portal import cpu_of
from tests.benchmarks.screenshots import press
from tests.browsing import PLACES, downloaded, tab
from tests.installation import Installation, descendants_of
from tests.shared import benchmark_case, blog_posts, shared

FOLDERS = {"disputed": "disputed", "known": "candidates", "reference": "reference"}


def book(name):
    return shared(f"data/gutenberg/{name}.txt").read_text("latin-1")


def files_of(case, *roles):
    return {
        f"{FOLDERS[text.role]}/{text.owner * (text.role != 'disputed')}/{text.name}": text.body
        for text in benchmark_case(case)[0]
        if text.role in roles
    }


def which():
    """137 disputed stories and nine candidates."""
    return files_of("pan19-2", "disputed", "known")


def suspect():
    """A book of 70,000 words in dispute, with 50 reference writers."""
    known = files_of("blogs-usual", "known")
    own = {
        name: body for name, body in known.items() if Path(name).parent == Path(min(known)).parent
    }
    return (
        own | files_of("blogs-usual", "reference") | {"disputed/book.txt": book("chesterton-brown")}
    )


def takeover():
    """A chat of 30,000 messages, and 300 more in dispute."""
    known = (text for text in benchmark_case("sms")[0] if text.role != "disputed")
    said = islice(cycle(line for text in known for line in text.body.splitlines() if line), 30_300)
    lines = [
        f"{datetime(2020, 1, 13) + timedelta(minutes=47 * n):%d/%m/%Y, %H:%M} - Jo: {words}\n"
        for n, words in enumerate(said)
    ]
    return {
        "candidates/Jo/chat.txt": "".join(lines[:-300]),
        "disputed/last.txt": "".join(lines[-300:]),
    }


def linked():
    """100 posts."""
    return {f"disputed/{n}.txt": row["text"][:3000] for n, row in enumerate(blog_posts()[:100])}


def copied():
    """60 essays, of which every other has a page from a novel."""
    novel, essays = book("austen-emma"), blog_posts()[100:160]
    return {"sources/novel.txt": novel} | {
        f"disputed/{n}.txt": row["text"][:6000] + f"\n\n{novel[n * 9000 :][:2000]}" * (n % 2)
        for n, row in enumerate(essays)
    }


def profile():
    """A novel of 210,000 words."""
    return {"disputed/novel.txt": book("melville-moby_dick")}


LARGE = {make.__name__: make for make in (which, suspect, takeover, linked, copied, profile)}


class Session:
    def __init__(self, whilst, page):
        self.whilst, self.page, self.case = whilst, page, ""
        self._server = {one.pid for one in whilst.processes}

    def _spent(self):
        self._server |= self.whilst.descendants()
        browser = descendants_of({os.getpid()}) - self._server
        return cpu_of(self._server), cpu_of(browser), time.monotonic()

    @contextmanager
    def step(self, name):
        before = self._spent()
        yield self.page
        self.page.wait_for_load_state()
        spent = (f"{now - then:.1f}" for then, now in zip(before, self._spent(), strict=True))
        print("", self.case, name, *spent, "", sep=" | ", flush=True)

    def open_case(self, title, question="which"):
        self.case, page = title, self.page
        page.goto("/cases/new/")
        page.get_by_label("Title").fill(title)
        page.get_by_role("checkbox", name=asking.available()[question].words).check()
        press(page, "Open the case")

    def upload(self, folder):
        with self.step("Upload") as page:
            for part in sorted(path for path in folder.iterdir() if path.is_dir()):
                where, what = PLACES[part.name]
                tab(page, where)
                page.get_by_label(f"Choose a folder: {what}").set_input_files(part)
                page.get_by_role("link", name="See the list").wait_for()

    def analyse(self):
        tab(self.page, "Overview")
        with self.step("Analyse") as page:
            press(page, "Analyse with the default plan")
            page.locator(".answer-sentence").wait_for()
        with self.step("Summary"):
            page.reload()
        summary = page.url
        links = page.locator(".analysis-nav a").all()
        for name, url in [(one.inner_text(), one.get_attribute("href")) for one in links[1:]]:
            with self.step(name):
                page.goto(url)
            if page.locator(".deferred").count():
                with self.step("Shading on opening"):
                    page.locator(".shade").first.wait_for()
        return summary

    def search(self):
        with self.step("Workbench") as page:
            tab(page, "Workbench")
        with self.step("A selection"):
            page.get_by_label("Word or phrase").fill("the")
            with page.expect_response(lambda response: "wording=" in response.url):
                page.keyboard.press("Enter")
            page.get_by_label("Counts for everyone").wait_for()
        tab(page, "Concordance")
        with self.step("Concordance"):
            page.get_by_label("Word or pattern").fill("the <JJ> *")
            press(page, "Search")
            page.locator("#lines").wait_for()

    def report(self, summary):
        self.page.goto(summary)
        with self.step("Findings as PDF") as page:
            press(page, "Findings as PDF")
            page.get_by_role("link", name="Download the PDF").wait_for()
        page.goto(summary)
        with self.step("Editor"):
            press(page, "Write a report")
            page.get_by_label("Opinion", exact=True).wait_for()
        with self.step("Autosave"), page.expect_response("**/autosave/"):
            page.get_by_label("Opinion", exact=True).fill("The findings are set out above.")
        with self.step("Draft report"):
            press(page, "Preview and review")
            page.get_by_role("link", name="Download the draft").wait_for()
        with self.step("Word copy"):
            press(page, "Word copy")
            downloaded(page, "Download the Word file")
        page.goto(summary)
        with self.step("Bundle"):
            page.get_by_role("link", name="Replication bundle").click()
            page.get_by_label("I have read what it discloses").check()
            press(page, "Make the bundle")
            downloaded(page, "Download the bundle")

    def question(self, name, size):
        from corpora_app.demo import DEMOS

        folder = DEMOS[name].folder
        if size == "large":
            folder = self.whilst.folder / name
            for path, body in LARGE[name]().items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_text(body, encoding="utf-8")
        self.open_case(f"{name}, {size}", name)
        self.upload(folder)
        summary = self.analyse()
        self.search()
        self.report(summary)

    def exports(self, size):
        for make, most in ((intake.chat, 100_000), (intake.mbox, 10_000)):
            count = most if size == "large" else most // 100
            name, content = make(count)
            (self.whilst.folder / name).write_bytes(content)
            self.open_case(f"{name} of {count:,}")
            with self.step("Upload") as page:
                chooser = page.get_by_label("Choose files: known texts")
                chooser.set_input_files(self.whilst.folder / name)
                page.get_by_text("1 file read").wait_for()
            with self.step("Senders"):
                page.get_by_role("link", name="Map senders").first.click()
            with self.step("Overview"):
                tab(page, "Overview")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    rows, sizes = [*LARGE, "exports"], ["small", "large"]
    parser.add_argument("--rows", nargs="+", choices=rows, default=rows)
    parser.add_argument("--sizes", nargs="+", choices=sizes, default=sizes)
    parser.add_argument("--keep", type=Path, metavar="NEW_FOLDER", help="the installation")
    options = parser.parse_args()
    print("| Case | Step | Server | Browser | Wait |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        whilst = Installation(options.keep or Path(scratch))
        try:
            whilst.serve()
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            session = Session(whilst, browser.new_page(base_url=whilst.url))
            session.page.set_default_timeout(600_000)
            whilst.create_first_account(session.page)
            for size in options.sizes:
                for row in options.rows:
                    session.exports(size) if row == "exports" else session.question(row, size)
        finally:
            whilst.kill()


if __name__ == "__main__":
    main()
