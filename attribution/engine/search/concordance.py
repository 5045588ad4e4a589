"""Count a pattern in every part of a case, and show it in the original wording."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from analyst_portal.refusal import Refusal
from attribution.engine.features.tally import Counts, Tally, per_thousand
from attribution.engine.finding import Lookup
from attribution.engine.line_numbers import LineFinder
from attribution.engine.material import Role, Text
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.search.matching import Matcher, Matches, Positions, check

__all__ = ["Concordance", "Line", "Rate", "Search", "check", "scoped"]

CONTEXT = 70  # characters on each side of a match
UNNAMED_CORPUS = "Reference corpus"
_BREAK = re.compile(r"[ \t]*[\n\r\v\f\x85\u2028\u2029]\s*")


@dataclass(frozen=True)
class Line:
    text: Text
    start: int  # the match is text.body[start:end]
    end: int
    before: str
    match: str
    after: str
    number: int | None  # in a disputed text

    @property
    def place(self) -> str:
        return f"{text_key(self.text)}:{self.start}"

    @property
    def quotation(self) -> list[str]:
        """Before, match and after on one line. Spaces are evidence, so every one is kept."""
        parts = self.before.lstrip(), self.match, self.after.rstrip()
        return [_BREAK.sub(" ", part) for part in parts]


@dataclass(frozen=True, eq=False)
class Rate:
    """How often a disputed text, a candidate or a reference corpus has a pattern."""

    name: str
    role: Role
    lookup: Lookup
    # For each document, or each thread or day of messages.
    counts: Counts
    lengths: Counts

    @property
    def count(self) -> int:
        return int(self.counts.sum())

    @property
    def words(self) -> int:
        return int(self.lengths.sum())

    @property
    def per_thousand(self) -> float:
        return float(per_thousand(self.count, self.words))

    @property
    def documents(self) -> int:
        return len(self.counts)

    @property
    def spread(self) -> tuple[float, float, float]:
        """The lowest, the median and the highest of the documents' rates."""
        rates = np.sort(per_thousand(self.counts, self.lengths))
        middle = (rates[len(rates) // 2] + rates[(len(rates) - 1) // 2]) / 2
        return float(rates[0]), float(middle), float(rates[-1])

    @property
    def usual(self) -> tuple[float, float]:
        """The ends of the middle 80% of the documents' rates."""
        low, high = np.percentile(per_thousand(self.counts, self.lengths), (10, 90)).tolist()
        return low, high


class Concordance:
    def __init__(self, case: PreparedCase, plan: Plan) -> None:
        self.case = case
        self.matcher = Matcher(case.tokens, plan)
        self.tally = Tally(case)

    def search(self, lookup: Lookup) -> "Search":
        return Search(self, lookup, self.matcher.find(lookup.pattern))

    @cached_property
    def parts(self) -> dict[tuple[Role, str], NDArray[np.intp]]:
        """Which texts make up each disputed text, candidate and reference corpus."""
        numbers: dict[tuple[Role, str], list[int]] = {}
        for number, text in enumerate(self.case.texts):
            corpus = text.labels.get("corpus") or UNNAMED_CORPUS
            name = corpus if text.role == "reference" else text.owner
            numbers.setdefault((text.role, name), []).append(number)
        return {part: np.array(numbers[part]) for part in sorted(numbers)}

    @cached_property
    def documents(self) -> list[tuple[NDArray[np.intp], Counts]]:
        """For each part: which of its documents each of its texts is in, and their lengths."""
        tokens = self.case.tokens
        words = self.by_text(np.flatnonzero(tokens.is_word))
        unit = np.append(self.tally.unit_of, -1)[tokens.bounds[:-1]]
        unit[np.diff(tokens.bounds) == 0] = -1
        found = []
        for texts in self.parts.values():
            document = np.unique(unit[texts], return_inverse=True)[1]
            found.append((document, np.bincount(document, words[texts]).astype(np.intp)))
        return found

    def by_text(self, positions: Positions) -> Counts:
        return np.diff(np.searchsorted(positions, self.case.tokens.bounds))


class Search:
    """One pattern's matches. Lines keep to the lookup's scope; rates cover the whole case."""

    def __init__(self, concordance: Concordance, lookup: Lookup, matches: Matches) -> None:
        self.lookup = lookup
        self._concordance = concordance
        self._starts, self._stops = matches

    def within(self, lookup: Lookup) -> "Search":
        """Return the same matches under another scope."""
        return Search(self._concordance, lookup, (self._starts, self._stops))

    @property
    def total(self) -> int:
        return len(self._in_scope)

    @cached_property
    def rates(self) -> list[Rate]:
        concordance = self._concordance
        counts = concordance.by_text(self._starts)
        rates = []
        for ((role, name), texts), (document, lengths) in zip(
            concordance.parts.items(), concordance.documents, strict=True
        ):
            found = np.bincount(document, counts[texts]).astype(np.intp)
            rates.append(Rate(name, role, scoped(self.lookup.pattern, role, name), found, lengths))
        return rates

    @property
    def reference_writers(self) -> tuple[int, int]:
        """How many of them have it, and how many there are."""
        counts, writers = self._concordance.by_text(self._starts), self._concordance.case.reference
        return sum(bool(counts[one.numbers].any()) for one in writers), len(writers)

    def lines(self, start: int, stop: int) -> list[Line]:
        """Return some of the lines: disputed texts first, then known, then reference."""
        return [self._line(number) for number in self._in_scope[start:stop]]

    def lines_at(self, places: Sequence[str]) -> dict[str, Line]:
        """Return the lines that have these places, in whatever scope."""
        found = at_places(self._concordance.case, self._starts, places)
        return {place: self._line(number) for place, number in found.items()}

    @cached_property
    def _in_scope(self) -> NDArray[np.intp]:
        case = self._concordance.case
        texts = np.concatenate([np.empty(0, np.intp), *self._scope()])
        place = np.full(len(case.texts), -1)
        place[texts] = np.arange(len(texts))
        places = place[case.tokens.text_numbers[self._starts]]
        kept = np.flatnonzero(places >= 0)
        return kept[np.argsort(places[kept], kind="stable")]

    def _scope(self) -> list[NDArray[np.intp]]:
        parts = self._concordance.parts
        named = {role: getattr(self.lookup, field) for role, field in _SCOPES.items()}
        wanted = {(role, name) for role, name in named.items() if name is not None}
        for role, name in wanted - parts.keys() - {("reference", "")}:
            raise Refusal(f"There are no {role} texts under the name “{name}”.")
        return [
            texts
            for (role, name), texts in parts.items()
            if not wanted or wanted & {(role, name), (role, "")}
        ]

    def _line(self, number: int) -> Line:
        return line_at(self._concordance.case, self._starts[number], self._stops[number])


def line_at(case: PreparedCase, first: int, stop: int, context: int = CONTEXT) -> Line:
    """Return tokens `first:stop` with the wording on each side."""
    tokens = case.tokens
    text = case.texts[tokens.text_numbers[first]]
    start, end = int(tokens.starts[first]), int(tokens.ends[stop - 1])
    before, after = text.body[max(start - context, 0) : start], text.body[end : end + context]
    # Half a word at either edge could be misread as a spelling.
    if start > context:
        before = "…" + re.sub(r"^\S+(?=\s)", "", before)
    if end + context < len(text.body):
        after = re.sub(r"(?<=\s)\S+$", "", after) + "…"
    return Line(text, start, end, before, text.body[start:end], after, line_number(case, first))


def line_number(case: PreparedCase, token: int) -> int | None:
    """Only a disputed text has numbered lines."""
    text = case.texts[case.tokens.text_numbers[token]]
    if text.role != "disputed":
        return None
    return line_finder(case, text.owner).number(text, int(case.tokens.starts[token]))


def line_finder(case: PreparedCase, disputed: str) -> LineFinder:
    groups = case.once(line_finder, lambda: {one.name: one for one in case.disputed})
    return case.once((LineFinder, disputed), lambda: LineFinder(groups[disputed].texts))


def at_places(case: PreparedCase, starts: Positions, places: Sequence[str]) -> dict[str, int]:
    """Return which match is at each place, for those that are still in the texts."""
    if not places:
        return {}
    texts, characters = case.tokens.text_numbers[starts].tolist(), case.tokens.starts[starts]
    keys = {number: text_key(case.texts[number]) for number in set(texts)}
    found = {f"{keys[text]}:{characters[n]}": n for n, text in enumerate(texts)}
    return {place: found[place] for place in places if place in found}


def text_key(text: Text) -> str:
    """Tell a text from the others without its names, which blind mode changes."""
    fields = "\n".join([text.role, text.exhibit, text.date, text.body])
    return sha256(fields.encode("utf-8", "surrogatepass")).hexdigest()[:16]


_SCOPES: dict[Role, str] = {"disputed": "disputed", "known": "candidate", "reference": "reference"}


def scoped(pattern: str, role: Role, name: str) -> Lookup:
    return Lookup(pattern, **{_SCOPES[role]: name})
