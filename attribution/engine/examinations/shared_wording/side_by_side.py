"""A match as rows of aligned wording."""

from itertools import pairwise

from attribution.engine.examinations.shared_wording import sentences
from attribution.engine.examinations.shared_wording.figures import Aligned, Compared, Match, Side
from attribution.engine.finding import Extract, Mark, SideBySide

_NOTE = "Unmarked wording differs between the two, or matches in fewer than three words running."


def side_by_side(text: Compared, match: Match) -> SideBySide:
    names = text.name, match.other.name
    rows = [row for passage in match.passages for row in _rows(passage, names)]
    return SideBySide(f"{names[0]} beside {names[1]}", names, rows, _NOTE)


def _rows(passage: Aligned, names: tuple[str, str]) -> list[tuple[Extract, Extract]]:
    ours = _extracts(passage.ours, names[0], [here for here, _ in passage.breaks])
    theirs = _extracts(passage.theirs, names[1], [there for _, there in passage.breaks])
    return list(zip(ours, theirs, strict=True))


def _extracts(side: Side, name: str, breaks: list[int]) -> list[Extract]:
    place = "Words {:,}–{:,}".format(*side.words) + f" of {side.file}" * (side.file != name)
    place = sentences.lines(side).capitalize() or place
    marks = _marks(side)
    extracts = []
    for start, end in pairwise([0, *breaks, len(side.wording)]):
        wording = side.wording[start:end].rstrip()
        own = [
            Mark(max(mark.start - start, 0), min(mark.end - start, len(wording)), mark.weight)
            for mark in marks
            if mark.start < start + len(wording) and mark.end > start
        ]
        extracts.append(Extract(wording, own, "" if start else place))
    return extracts


def _marks(side: Side) -> list[Mark]:
    """Marks may not overlap, so a notable word interrupts the run that it is in."""
    marks = [Mark(start, end, Extract.NOTABLE) for start, end in side.notable]
    for start, end in side.identical:
        inner = [edge for span in side.notable if start <= span[0] < end for edge in span]
        edges = [start, *inner, end]
        pieces = zip(edges[::2], edges[1::2], strict=True)
        marks += [Mark(first, last, Extract.IDENTICAL) for first, last in pieces if first < last]
    return sorted(marks, key=lambda mark: mark.start)
