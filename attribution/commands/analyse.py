"""Analyse a case that is laid out in folders. It needs no database, account or worker."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from analyst_portal.refusal import Refusal
from attribution.commands import outputs, terminal
from attribution.commands.case_folder import FOLDERS, CaseFolder, recorded_grounds
from attribution.commands.figures import as_json
from attribution.engine import asking, catalogue
from attribution.engine.analysis import examine, prepare
from attribution.engine.caches import Caches
from attribution.engine.material import Role, Text
from attribution.engine.plan import (
    Alternative,
    Plan,
    Value,
    Vocabulary,
    default_alternatives,
)
from attribution.engine.question import Analysed
from corpora_app.readers.command import add_choices, chosen

_WITH_GENRES: list[Role] = [role for role in FOLDERS if role != "source"]
_SWITCH = {"yes": True, "true": True, "no": False, "false": False}


def main(arguments: Sequence[str]) -> None:
    options = _parser().parse_args(arguments)
    _plan(options, options.question or ["which"])  # to refuse a slip before the files are read
    if options.annex and not options.pdf:
        raise Refusal("--annex goes with --pdf. Name a file for each.")
    written = [*filter(None, [options.json, options.pdf, options.annex])]
    outputs.check(options.case, written, options.cache)
    genres = {role: getattr(options, f"{role}_genre") for role in _WITH_GENRES}
    folder = CaseFolder(options.case, genres, chosen(options), options.alias)
    with terminal.progress_line() as progress:
        texts = folder.read(progress)
        plan = _plan(options, _questions(options.question, texts))
        caches = Caches(options.cache) if options.cache else None
        case = prepare(texts, plan, progress, caches)
        findings = examine(case, plan, progress, figures_only=not options.pdf)
        if not any(finding.result for finding in findings):
            raise Refusal("\n".join(dict.fromkeys(f.not_run_because or "" for f in findings)))
        if options.json:
            outputs.write(options.json, as_json(texts, plan, findings, folder.notes, case))
        del case  # setting a PDF needs the memory
        if options.pdf:
            from attribution.rendering.pdf.render import findings_pdf

            progress("Setting the PDF", 1)
            title = options.case.resolve().name
            made = findings_pdf(texts, plan, findings, title=title, annex=bool(options.annex))
            outputs.write(options.pdf, made.main)
            if options.annex:
                outputs.write(options.annex, made.annex)
    for note in folder.notes:
        print(note, file=sys.stderr)
    terminal.show(Analysed.of(texts, plan, findings), findings)


def _parser() -> argparse.ArgumentParser:
    parser = terminal.Parser(prog="whilst analyse", description=__doc__)
    add = parser.add_argument
    add("case", type=Path, metavar="CASE_DIR", help="holds disputed/, candidates/ and reference/")
    add("--question", action="append", default=[], choices=asking.NAMES, help="what is asked")
    add("--json", type=Path, metavar="FILE", help="write each disputed text's figures")
    add("--pdf", type=Path, metavar="FILE", help="write the findings, in a few pages")
    add("--annex", type=Path, metavar="FILE", help="with --pdf: write every table and chart too")
    add("--cache", type=Path, metavar="DIR", help="keep work here that a later run can reuse")
    add(
        "--alias",
        nargs=2,
        action="append",
        default=[],
        metavar=("FOLDER", "SENDER"),
        help="a sender of mail or messages who is the person whom a folder names",
    )

    add = parser.add_argument_group("examinations").add_argument
    names = ", ".join(catalogue.names())
    add("--only", nargs="+", action="extend", metavar="NAME", help=f"any of: {names}")
    add("--words", type=int, metavar="N", help="Delta's number of frequent words (default: 150)")
    add("--set", action="append", default=[], metavar="EXAMINATION.SETTING=VALUE")
    add("--vocabulary", choices=get_args(Vocabulary), default="masked", help="open counts topic")
    add("--thorough", action="store_true", help="add a language model to the scorers; slower")
    add("--seed", type=int, default=Plan().seed, metavar="N")

    add = parser.add_argument_group("propositions").add_argument
    add(
        "--alternative",
        action="append",
        default=[],
        choices=get_args(Alternative),
        help="who else may have written it; repeat it for several",
    )
    add(
        "--closed-list-because",
        default="",
        metavar="TEXT",
        help="grounds that nobody else could have",
    )
    add("--holder", metavar="CANDIDATE", help="whose phone or account may have been taken over")
    add("--rival", metavar="CANDIDATE", help="the one other writer who is proposed")
    add("--population", default="", metavar="TEXT", help="whom the reference corpus represents")
    add("--imitated", action="append", default=[], metavar="CANDIDATE", help="as is alleged")
    add("--co-written", action="append", default=[], metavar="DISPUTED", help="as is alleged")
    add("--chatbot", action="append", default=[], metavar="DISPUTED", help="as is alleged")

    add = parser.add_argument_group("genres").add_argument
    for role in _WITH_GENRES:
        add(
            f"--{role}-genre", default="", metavar="GENRE", help=f"of the texts in {FOLDERS[role]}/"
        )
    add("--genres-alike-because", default="", metavar="TEXT", help="grounds for comparing them")
    add("--periods-alike-because", default="", metavar="TEXT", help="the same, for their dates")
    add_choices(parser)
    return parser


def _questions(given: list[str], texts: list[Text]) -> list[str]:
    """Refuse a question that was asked for and cannot be answered."""
    analysed = Analysed.of(texts, Plan(), [])
    for name, question in asking.asked(given).items():
        if lacking := asking.lacking(question, analysed):
            raise Refusal(f"--question {name} cannot be answered without {lacking}.")
    return given or [asking.usual_question(len(analysed.candidates))]


def _plan(options: argparse.Namespace, questions: list[str]) -> Plan:
    names = (
        " ".join(options.only or asking.default_examinations(questions)).replace(",", " ").split()
    )
    for name in names:
        catalogue.load(name)  # so that a misspelt name is refused before the files are read
    settings: dict[str, dict[str, Value]] = {}
    words = [] if options.words is None else [f"delta.words={options.words}"]
    for assignment in options.set + words:
        examination, name, value = _setting(assignment)
        if options.only and examination not in names:
            raise Refusal(f"{examination} has a setting but is not being run. Add it to --only.")
        names.append(examination)
        settings.setdefault(examination, {})[name] = value
    if options.rival and options.alternative and "rival" not in options.alternative:
        raise Refusal(
            f"--rival contradicts --alternative {options.alternative[0]}. Drop one, or add "
            "--alternative rival to have both."
        )
    grounds = " ".join((options.closed_list_because or recorded_grounds(options.case)).split())
    first, *further = options.alternative or (
        ["rival"] if options.rival else default_alternatives(grounds)
    )
    if options.seed < 0:
        raise Refusal("--seed cannot be negative.")
    return Plan(
        examinations=tuple(dict.fromkeys(names)),
        alternative=first,
        further_alternatives=tuple(further),
        closed_list_because=grounds,
        rival=options.rival,
        holder=options.holder,
        population=options.population,
        vocabulary=options.vocabulary,
        imitated=tuple(options.imitated),
        co_written=tuple(options.co_written),
        chatbot=tuple(options.chatbot),
        questions=tuple(asking.asked(questions)),
        genres_alike_because=options.genres_alike_because,
        periods_alike_because=options.periods_alike_because,
        settings=settings,
        seed=options.seed,
        thorough=options.thorough,
    )


def _setting(assignment: str) -> tuple[str, str, Value]:
    target, equals, typed = assignment.partition("=")
    examination, dot, name = target.partition(".")
    if not (equals and dot):
        raise Refusal(f"--set {assignment} is incomplete. Write it like delta.measure=cosine.")
    setting = catalogue.setting(examination, name)
    value: Value = typed
    if isinstance(setting.default, bool):
        value = _SWITCH.get(typed.lower(), typed)
    elif isinstance(setting.default, int) and typed.removeprefix("-").isdecimal():
        value = int(typed)
    return examination, name, setting.validate(value)
