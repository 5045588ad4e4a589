"""Time an analysis in the portal's real workers, beside `analyse --json` on the same texts.

    python -m tests.benchmarks.portal [--rows usual second c50]

The portal's CPU is that of freezing the texts and of every worker process. Its memory is the peak
of the largest. Both are read from /proc, so this needs Linux. The quickest of three runs counts on
each side, but c50 is run once.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.lab import installed
from tests.installation import ROOT, wait_for
from tests.shared import SHARED, benchmark_case

LONGEST = 3600  # seconds


class Cost(NamedTuple):
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.cpu:,.1f} s, {self.megabytes:,.0f} MB"


def cpu_of(processes):
    """A process that has ended is counted in its parent's, once that has noticed."""
    ticks = 0
    for pid in processes:
        with suppress(OSError):
            ticks += sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:17]))
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_of(processes):
    peaks = [0]
    for pid in processes:
        with suppress(OSError, IndexError):
            peaks.append(int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]))
    return max(peaks) / 1024


def on_the_command_line(name):
    with tempfile.TemporaryDirectory() as scratch:
        case, unpack = f"{scratch}/case", [SHARED / "bench/score.py", "--unpack"]
        subprocess.run(
            [sys.executable, *unpack, case, SHARED / f"cases/{name}.jsonl.gz"], check=True
        )
        command = [sys.executable, ROOT / "manage.py", "analyse", case, "--json", f"{scratch}/out"]
        process, peak = (
            subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL),
            0,
        )
        # The peak that `wait4` gives would count this process's memory too.
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, peak_of([process.pid]))
            time.sleep(0.05)
    _, process.returncode, use = ended
    assert not process.returncode
    return Cost(use.ru_utime + use.ru_stime, peak)


def in_workers(whilst, submit):
    """Return the cost of the job that `submit` returns, in workers that have done nothing yet."""
    from analyst_portal.jobs.models import Job, Worker

    Worker.objects.all().delete()
    supervisor = whilst.start("worker")
    wait_for(lambda: Worker.alive().count() == 2)
    processes, peak = {supervisor.pid, *whilst.descendants()}, 0
    before = cpu_of(processes) + time.process_time()
    job = Job.objects.filter(pk=submit().pk)
    cpu = time.process_time() - before

    def ended():
        nonlocal peak
        if time.monotonic() % 1 < 0.2:  # a worker that retires is replaced
            processes.update(whilst.descendants())
        peak = max(peak, peak_of(processes))
        return job.exclude(status__in=Job.ACTIVE).first()

    assert wait_for(ended, LONGEST).status == "done", job.get().error
    cpu += cpu_of(processes | whilst.descendants())
    supervisor.terminate()
    supervisor.wait()
    return Cost(cpu, peak)


def analysed(whilst, case, user):
    from attribution.analyses import plans, runs

    return in_workers(whilst, lambda: runs.start(case, user, plans.next_plan(case)).job)


def material(name):
    found = {"disputed": {}, "known": defaultdict(list), "reference": defaultdict(list)}
    for text in benchmark_case(name)[0]:
        if text.role == "disputed":
            found["disputed"][text.name] = text.body
        else:
            found[text.role][text.owner].append(text.body)
    return found


def default_analysis(whilst, user, name):
    from tests.cases import make_case

    cost = analysed(whilst, make_case(user, **material(name)), user)
    return f"The default analysis of `{name}`", cost, "`analyse --json`", on_the_command_line(name)


def usual(whilst, user):
    yield default_analysis(whilst, user, "blogs-usual")


def second(whilst, user):
    """The corpus is that of blogs-usual. The second case has other candidates and texts."""
    from corpora_app.models import CorpusUse
    from tests.cases import make_case, make_corpus

    first, large = material("blogs-usual"), material("blogs-large")
    seen = {body for role in ("known", "reference") for own in first[role].values() for body in own}
    unseen = [one for one in large["known"].items() if seen.isdisjoint(one[1])]
    texts = [one for one in large["disputed"].items() if one[1] not in first["disputed"].values()]
    corpus, costs = make_corpus(user, first.pop("reference")), []
    for own in (first, {"known": dict(unseen[:5]), "disputed": dict(texts[:5])}):
        case = make_case(user, **own)
        CorpusUse.objects.create(case=case, corpus=corpus)
        costs.append(analysed(whilst, case, user))
    yield "A second case on a library corpus", costs[1], "the first case", costs[0]


def c50(whilst, user):
    from attribution.analyses import shading
    from attribution.analyses.models import Analysis

    yield (whole := default_analysis(whilst, user, "c50"))
    analysis = Analysis.objects.get()

    def open_a_text():
        shading.start(analysis, analysis.disputed[0], user)
        return analysis.shaded_batches.get().job

    job = f"Shading {shading.TEXTS_AT_ONCE} of its texts, on opening one"
    yield job, in_workers(whilst, open_a_text), "that analysis", whole[1]


ROWS = {"usual": usual, "second": second, "c50": c50}


def afresh(name):
    from analyst_portal.accounts.models import User

    with installed("sqlite") as whilst:
        whilst.run("migrate")
        return list(ROWS[name](whilst, User.objects.create(username="analyst")))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    rows = parser.parse_args().rows
    print("| Job | In the portal | Beside | Its cost | Ratio of CPU |\n|---|---|---|---|--:|")
    for name in rows:
        for runs in zip(*(afresh(name) for _ in range(1 if name == "c50" else 3)), strict=True):
            (job, *_), costs, (beside, *_), theirs = zip(*runs, strict=True)
            cost, other = min(costs), min(theirs)
            print(f"| {job} | {cost} | {beside} | {other} | {cost.cpu / other.cpu:.2f} |")


if __name__ == "__main__":
    main()
