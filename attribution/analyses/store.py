"""The files behind an analysis: its frozen texts, the record of their origin, and its findings.

Each is named by its SHA-256, which the custody log holds, so a check of the log covers them.
The findings file is one line of JSON, the contents, followed by compressed JSON pieces. A page
reads the contents and then only the pieces that it shows, however large the analysis is.
"""

import gzip
import hashlib
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from typing import IO, Any, TypeVar

import msgspec
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from msgspec import UNSET, Struct
from msgspec.structs import replace

from attribution.engine.conclusion import Conclusion
from attribution.engine.finding import Block, Finding, Section
from attribution.engine.material import Text
from attribution.rendering.material_record import MaterialRecord
from corpora_app.custody import Damaged
from corpora_app.models import Case

FORMAT = 1

T = TypeVar("T")
Span = tuple[int, int]  # a piece's first byte, counted from the end of the contents, and its size


class Frozen(Struct):
    format: int
    texts: list[Text]
    versions: list[int]  # the TextVersion that each text came from


class Heading(Struct, array_like=True):
    section: Section  # without its blocks
    blocks: Span


class Outline(Struct):
    finding: Finding  # its result holds the summary alone
    headings: list[Heading]
    conclusions: dict[str, Span]
    figures: Span  # the result's
    typed_figures: Span | None = None  # the finding's, which 0.1.0 did not have


class Contents(Struct):
    format: int
    outlines: list[Outline]


def save(case: Case, content: bytes, folder: str = "analyses") -> tuple[str, str]:
    """Keep a file in the case's folder. Return its name there and its SHA-256."""
    sha256 = hashlib.sha256(content).hexdigest()
    name = f"{case.storage_folder}/{folder}/{sha256}"
    if not default_storage.exists(name):
        name = default_storage.save(name, ContentFile(content))
    return name, sha256


def pack(value: Frozen | MaterialRecord) -> bytes:
    # With no time in the header, runs on the same material share one file.
    return gzip.compress(msgspec.json.encode(value), 1, mtime=0)


def read_record(name: str) -> MaterialRecord:
    return msgspec.json.decode(gzip.decompress(_verified(name)), type=MaterialRecord)


def read_texts(name: str) -> Frozen:
    return msgspec.json.decode(gzip.decompress(_verified(name)), type=Frozen)


def pack_findings(findings: Sequence[Finding]) -> bytes:
    pieces = bytearray()

    def put(value: object, kind: Any = None) -> Span:
        encoded = msgspec.json.encode(value)
        if kind:
            # Reading it back fails the run on a NaN, where otherwise its page would never open.
            msgspec.json.decode(encoded, type=kind)
        piece = zlib.compress(encoded, 1)
        pieces.extend(piece)
        return len(pieces) - len(piece), len(piece)

    outlines = []
    for finding in findings:
        result = finding.result
        bare = result and replace(result, sections=[], figures={}, conclusions=[])
        headings = [
            Heading(replace(section, blocks=[]), put(section.blocks, list[Block]))
            for section in (result.sections if result else [])
        ]
        conclusions = {
            conclusion.disputed: put(conclusion, Conclusion)
            for conclusion in (result.conclusions if result else [])
        }
        figures = put(result.figures if result else {})
        typed = None if finding.figures is UNSET else put(finding.figures)
        outline = replace(finding, result=bare, figures=UNSET)
        outlines.append(Outline(outline, headings, conclusions, figures, typed))
    return _file(outlines, pieces)


def join_findings(files: Sequence[bytes], order: Sequence[str]) -> bytes:
    """Return what packing all their findings in that order would, without unpacking any."""
    found = {}
    for file in files:
        end = file.index(b"\n")
        for outline in msgspec.json.decode(file[:end], type=Contents).outlines:
            found[outline.finding.examination] = outline, memoryview(file)[end + 1 :]
    pieces = bytearray()

    def move(span: Span, source: memoryview) -> Span:
        start, size = span
        pieces.extend(source[start : start + size])
        return len(pieces) - size, size

    outlines = [
        Outline(
            old.finding,
            [Heading(one.section, move(one.blocks, source)) for one in old.headings],
            {name: move(span, source) for name, span in old.conclusions.items()},
            move(old.figures, source),
            old.typed_figures and move(old.typed_figures, source),
        )
        for old, source in (found[name] for name in order if name in found)
    ]
    return _file(outlines, pieces)


def _file(outlines: list[Outline], pieces: bytearray) -> bytes:
    return b"\n".join([msgspec.json.encode(Contents(FORMAT, outlines)), pieces])


class StoredFindings:
    def __init__(self, name: str) -> None:
        self.name = name
        with _reading(name) as file:
            _verify_once(name, default_storage.get_modified_time(name))
            line = file.readline()
            contents = msgspec.json.decode(line, type=Contents)
        self._pieces_start = len(line)
        # By examination, in the order of a report.
        self.outlines = {outline.finding.examination: outline for outline in contents.outlines}

    def blocks(self, heading: Heading) -> list[Block]:
        return self._piece(heading.blocks, list[Block])

    def conclusion(self, span: Span) -> Conclusion:
        return self._piece(span, Conclusion)

    def entries(self, examination: str) -> dict[str, dict[str, Any]]:
        """Return what an examination adds to each disputed text's entry in `analyse --json`."""
        return self._piece(self.outlines[examination].figures, dict[str, dict[str, Any]])

    @property
    def bare(self) -> dict[str, Finding]:
        return {name: outline.finding for name, outline in self.outlines.items()}

    def typed_figures(self, examination: str) -> object:
        span = self.outlines[examination].typed_figures
        return self._piece(span, object) if span else UNSET

    def figures_as(self, examination: str, kind: type[T]) -> T:
        """Read only as much of an examination's typed figures as `kind` has fields for."""
        span = self.outlines[examination].typed_figures
        assert span
        return self._piece(span, kind)

    def conclusions(self, examination: str) -> list[Conclusion]:
        return [self.conclusion(span) for span in self.outlines[examination].conclusions.values()]

    def whole(self) -> list[Finding]:
        _verified(self.name)
        return [self._finding(outline) for outline in self.outlines.values()]

    def _finding(self, outline: Outline) -> Finding:
        name = outline.finding.examination
        typed = self.typed_figures(name)
        if outline.finding.result is None:
            return replace(outline.finding, figures=typed)
        result = replace(
            outline.finding.result,
            sections=[replace(one.section, blocks=self.blocks(one)) for one in outline.headings],
            figures=self.entries(name),
            conclusions=self.conclusions(name),
        )
        return replace(outline.finding, result=result, figures=typed)

    def _piece(self, span: Span, kind: type[T]) -> T:
        start, size = span
        with _reading(self.name) as file:
            file.seek(self._pieces_start + start)
            return msgspec.json.decode(zlib.decompress(file.read(size)), type=kind)


@contextmanager
def _reading(name: str) -> Iterator[IO[bytes]]:
    try:
        with default_storage.open(name) as file:
            yield file
    except (FileNotFoundError, zlib.error, msgspec.DecodeError) as error:
        raise Damaged(name, "an analysis") from error


@lru_cache(maxsize=256)
def _verify_once(name: str, modified: datetime) -> None:
    """A page reads only a few pieces, so the whole is hashed again only if it has been written."""
    _verified(name)


def _verified(name: str) -> bytes:
    with _reading(name) as file:
        content = file.read()
    if hashlib.sha256(content).hexdigest() not in name:
        raise Damaged(name, "an analysis")
    return content
