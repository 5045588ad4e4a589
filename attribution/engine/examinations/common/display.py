"""How examinations order candidates, and fit many of them into a chart or a sentence."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from analyst_portal.wording import listed, natural, quoted
from attribution.engine.finding import Linked, Lookup
from attribution.engine.material import TextSet

MOST_CHARTED = 6  # candidates that one chart can show as series of their own
_MOST_NAMED = 2  # texts, in a summary
_ENDINGS = frozenset(("nt", "n't", "s", "ll", "ve", "re", "d", "m"))
# A mark is easily missed between quotation marks.
_MARKS = {
    ".": "the single full stop",
    ",": "the comma",
    ";": "the semicolon",
    ":": "the colon",
    "!": "the single exclamation mark",
    "?": "the single question mark",
    "-": "the hyphen outside a word",
    "--": "the dash",
    "(": "the bracket",
    ")": "the closing bracket",
    '"': "the double quotation mark",
    "'": "the single quotation mark",
}


def by_name(text_set: Iterable[TextSet]) -> list[TextSet]:
    return sorted(text_set, key=lambda one: natural(one.name))


def nearest_few(candidates: Sequence[TextSet], distances: ArrayLike) -> list[int]:
    """Return the numbers of as many of the nearest as a chart can show, in order of name."""
    nearest: list[int] = np.argsort(distances, kind="stable")[:MOST_CHARTED].tolist()
    return sorted(nearest, key=lambda number: candidates[number].name.casefold())


def nearest_few_note(candidates: int) -> str:
    note = f" Of the {candidates:,} candidates, the {MOST_CHARTED} nearest are drawn."
    return note if candidates > MOST_CHARTED else ""


def span(values: ArrayLike, number_format: str = ",") -> str:
    """Return "3 to 12" for the lowest and highest values, or "3" if they print alike."""
    ends = np.min(values), np.max(values)
    return " to ".join(dict.fromkeys(format(end, number_format) for end in ends))


def between(low: float, high: float) -> str:
    return f"{low:.1f} to {high:.1f}"


def out_of(count: int, total: int) -> str:
    return f"{count:,} of {total:,}"


def cited(wording: str) -> str:
    """Quote a word, or name a mark."""
    return _MARKS.get(wording) or quoted(wording)


def in_reference(pattern: str, uses: int, some: int, writers: int) -> Linked:
    return Linked(f"{uses:,} ({some:,} of {writers:,})", Lookup(pattern, reference=""))


def contractions_note(words: Iterable[str]) -> str:
    """Explain the halves of contractions, where a sentence quotes one as a word."""
    if not _ENDINGS.intersection(word.lstrip("'’") for word in words):
        return ""
    return " The end of a contraction, as in “dont” or “it's”, counts as a word of its own."


@dataclass(frozen=True)
class Examined:
    """The disputed texts that a summary speaks of. It must not seem to speak of the others."""

    names: Collection[str]
    others: int = 0
    untested: bool = False  # some of the others were examined, but could not be tested

    def some(self, which: Collection[str]) -> str:
        """Return such as "the disputed text", "a.txt and b.txt" or "3 of the 5 texts examined"."""
        examined = len(self.names)
        if examined + self.others == 1:
            return "the disputed text"
        if len(which) <= _MOST_NAMED:
            return listed(which)
        count = "all" if len(which) == examined else f"{len(which):,} of the"
        return f"{count} {examined:,} {self._noun}"

    @property
    def any(self) -> str:
        """For a sentence that says what was not found."""
        if len(self.names) == 1:
            return self.some(self.names)
        if len(self.names) == 2:
            return " or ".join(self.names)
        return f"any of the {len(self.names):,} {self._noun}"

    def tally(self, named: Mapping[str, str]) -> str:
        """Return such as "Ann for 10 and Bob for 2 of the 12 disputed texts", from text -> name."""
        counts = Counter(sorted(named.values())).most_common()
        if len(counts) == 1:
            return f"{counts[0][0]} for {self.some(named)}"
        if len(named) <= _MOST_NAMED:
            return ", and ".join(f"{name} for {text}" for text, name in named.items())
        each = listed((f"{name} for {count:,}" for name, count in counts[:4]), 4)
        rest = sum(count for _, count in counts[4:])
        return f"{each} of the {len(self.names):,} {self._noun}" + (
            f", and others for {rest:,}" * bool(rest)
        )

    @property
    def rest(self) -> str:
        """A sentence to end the summary with."""
        if not self.others:
            return ""
        total = len(self.names) + self.others
        lacking = "tested" if self.untested else "examined"
        return f" Of the {total:,} disputed texts, {self.others:,} could not be {lacking}."

    @property
    def _noun(self) -> str:
        return "texts examined" if self.others else "disputed texts"
