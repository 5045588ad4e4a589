"""What the commands print: a fault in the arguments, progress, and a summary at the end."""

import argparse
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from analyst_portal.refusal import Refusal
from analyst_portal.wording import plural, time_left
from attribution.engine import asking
from attribution.engine.analysis import Progress
from attribution.engine.conclusion import Conclusion
from attribution.engine.finding import Bullets, Finding, Result
from attribution.engine.question import Analysed

MOST_TEXTS = 20
MOST_CANDIDATES = 5
_BAR = 24


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Yield a callback that redraws one line of standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda stage, done: None
        return
    shown, started = "", time.monotonic()

    def draw(stage: str, done: float) -> None:
        nonlocal shown
        said = ", ".join(filter(None, [time_left(time.monotonic() - started, done), stage]))
        line = f"[{'#' * round(done * _BAR):<{_BAR}}] {done:4.0%} {said}"
        if line != shown:
            shown = line
            print(f"\r\x1b[K{line[: _width()]}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def show(analysed: Analysed, findings: Sequence[Finding]) -> None:
    # The files are written by now, so neither an odd name nor `| head` may fail the command.
    encoding = sys.stdout.encoding or "utf-8"
    try:
        said = "\n".join([*_answers(analysed), _summary(findings)])
        print(said.encode(encoding, "replace").decode(encoding), flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _answers(analysed: Analysed) -> Iterator[str]:
    for question in asking.asked(analysed.plan.questions).values():
        answer = asking.answer(question, analysed)
        yield from (question.words, _wrap(answer.sentence))
        yield from (_wrap(f"- {reason}", 4) for reason in answer.reasons)
        yield from map(_wrap, filter(None, [answer.limitation]))
        yield ""
    for warning in asking.warnings(analysed.plan.questions, analysed):
        yield from (_wrap(warning), "")


def _summary(findings: Sequence[Finding]) -> str:
    lines = []
    for finding in findings:
        lines.append(finding.method.title)
        if finding.result is None:
            lines += [_wrap(f"Not run. {finding.not_run_because}"), ""]
            continue
        lines.append(_wrap(finding.result.summary))
        if finding.examination == "suitability":
            lines += _advice(finding.result)
        conclusions = finding.result.conclusions
        for conclusion in conclusions[:MOST_TEXTS]:
            lines += ["", _wrap(f"{conclusion.disputed} ({plural(conclusion.words, 'word')})")]
            lines += [
                line for one in (conclusion, *conclusion.further) for line in _conclusion(one)
            ]
        if more := conclusions[MOST_TEXTS:]:
            lines += ["", _wrap(f"--json and --pdf give the other {plural(len(more), 'text')}.")]
        lines.append("")
    return "\n".join(lines).rstrip()


def _advice(result: Result) -> list[str]:
    lists = [block for block in result.sections[0].blocks if isinstance(block, Bullets)]
    return [_wrap(f"- {item}", 4) for bullets in lists for item in bullets.items]


def _conclusion(conclusion: Conclusion) -> Iterator[str]:
    given = [ratio for ratio in conclusion.ratios if ratio.log10_lr is not None]
    for ratio in given[:MOST_CANDIDATES]:
        propositions = f"“{ratio.proposition}” against “{ratio.alternative}”"
        yield _wrap(f"LR {ratio.printed}, {propositions}: {ratio.verbal}.", 4)
    if more := given[MOST_CANDIDATES:]:
        yield _wrap(f"{plural(len(more), 'more candidate')} ranked lower.", 4)
    reasons = dict.fromkeys(ratio.withheld_because for ratio in conclusion.ratios)
    for reason in [*filter(None, reasons)][:MOST_CANDIDATES]:
        yield _wrap(f"No LR: {reason}", 4)
    if conclusion.fit == "poor":
        yield _wrap(conclusion.fit_statement, 4)
    if given:
        yield _wrap(conclusion.limitation, 4)


def _wrap(text: str, indent: int = 2) -> str:
    return textwrap.fill(
        text,
        _width(),
        initial_indent=" " * indent,
        subsequent_indent=" " * (2 * indent - 2),
        break_on_hyphens=False,
    )


def _width() -> int:
    return max(min(shutil.get_terminal_size().columns - 1, 100), 20)
