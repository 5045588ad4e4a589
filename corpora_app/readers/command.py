"""`extract FILE`: print the words that count as each sender's own."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from analyst_portal.refusal import Refusal
from corpora_app.readers import limits
from corpora_app.readers.mail.boilerplate import set_aside_each_senders_repeats
from corpora_app.readers.reading import Choices, Reading, ReadText
from corpora_app.readers.registry import read
from corpora_app.readers.tables.columns import CORRECTABLE
from corpora_app.readers.unpacking import is_archive, walk

_ASK_ORDER = (
    "The dates could be day-first or month-first, so they are left out. "
    "Give --date-order DMY or --date-order MDY."
)


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    result = extract(load(options.file), options.file.name, chosen(options), options.set_aside)
    # Always UTF-8, whatever the terminal claims, since JSON is.
    printed = json.dumps(result, ensure_ascii=False, indent=2)
    sys.stdout.buffer.write(f"{printed}\n".encode(errors="replace"))


def extract(
    data: bytes, name: str, choices: Choices, with_set_aside: bool
) -> dict[str, list[object]]:
    readings, refused = _read_all(data, name, choices)
    if not readings:
        raise Refusal(refused[0])
    batch = is_archive(data)
    mail = [text for _, reading in readings if reading.genre == "e-mail" for text in reading.texts]
    trimmed = iter(set_aside_each_senders_repeats(mail))
    rows: list[object] = []
    notes: list[object] = []
    for path, reading in readings:
        texts = [next(trimmed) if reading.genre == "e-mail" else text for text in reading.texts]
        source = {"file": path} if batch else {}
        rows += (_row(t, with_set_aside) | source for t in texts if with_set_aside or t.text)
        asked = [_ASK_ORDER] * reading.date_order_unknown
        notes += (f"{path}: {note}" if batch else note for note in [*reading.notes, *asked])
    return {"texts": rows, "notes": notes} | ({"refused": [*refused]} if batch else {})


def _read_all(
    data: bytes, name: str, choices: Choices
) -> tuple[list[tuple[str, Reading]], list[str]]:
    readings, refused = [], []
    for member in walk(data, name):
        if member.refusal:
            refused.append(member.refusal)
            continue
        try:
            readings.append(
                (member.path, read(member.data, member.path, choices, member.neighbours))
            )
        except Refusal as refusal:
            refused.append(str(refusal))
    return readings, refused


def _row(text: ReadText, with_set_aside: bool) -> dict[str, object]:
    row: dict[str, object] = {"sender": text.sender, "date": text.date, "text": text.text}
    if with_set_aside:
        row["set_aside"] = [
            {"reason": passage.reason, "text": text.content[passage.start : passage.end]}
            for passage in text.set_aside
        ]
    return row


def load(path: Path | str) -> bytes:
    """Return a file's bytes, having checked its size first."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            limits.check_size(os.fstat(file.fileno()).st_size)
            return file.readall()
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}. Give the path of one file or archive.") from error
    except Refusal as refusal:
        raise Refusal(f"{Path(path).name}: {refusal}") from None


def add_choices(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--date-order", choices=("DMY", "MDY"), help="for a file whose dates could be either"
    )
    for role in CORRECTABLE:
        parser.add_argument(f"--{role}-column", metavar="HEADING", help=f"a table's {role} column")


def chosen(options: Namespace) -> Choices:
    columns = {role: getattr(options, f"{role}_column") for role in CORRECTABLE}
    return Choices(options.date_order, {r: c for r, c in columns.items() if c is not None})


def _parser() -> ArgumentParser:
    parser = ArgumentParser("whilst extract", description="Print each sender's own words as JSON.")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--set-aside", action="store_true", help="also print what does not count")
    add_choices(parser)
    return parser
