"""Which texts and candidates an examination can take, and where each text's section goes."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, TypeVar

import numpy as np
from msgspec import Struct

from analyst_portal.wording import listed, plural
from attribution.engine.examination import CannotExamine, Inquiry
from attribution.engine.examinations.common.display import Examined
from attribution.engine.finding import Block, Paragraph
from attribution.engine.material import Sample, TextSet
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.metadata import other_language

Place = Literal["main", "detail"]
_Item = TypeVar("_Item")

# A text with this share of its tokens among the known ones is spared the language detector.
_FAMILIAR = 0.85


def foreign(case: PreparedCase) -> dict[TextSet, str]:
    """Return the disputed texts that are not in the case's language, each with its own."""
    return case.once(foreign, lambda: _find_foreign(case))


def _find_foreign(case: PreparedCase) -> dict[TextSet, str]:
    tokens = case.tokens
    undisputed = np.array([text.role != "disputed" for text in case.texts])
    familiar = np.zeros(len(tokens.forms), np.bool_)
    familiar[tokens.ids[np.repeat(undisputed, np.diff(tokens.bounds))]] = True

    def is_familiar(sample: Sample) -> bool:
        found = familiar.take(tokens.ids.take(sample.positions))
        return bool(np.count_nonzero(found) / len(found) >= _FAMILIAR)

    return {
        text: language
        for text in case.disputed
        if not is_familiar(text.whole) and (language := other_language(text.texts, case.language))
    }


class Omitted(Struct, frozen=True, omit_defaults=True):
    """The disputed texts and candidates that an examination could not take, and why."""

    language: str  # the case's
    foreign: dict[str, str] = {}  # disputed text -> its own language
    words: int = 0  # that a disputed text needs
    short: list[str] = []
    known_words: int = 0  # that a candidate needs
    little_known: list[str] = []

    def leaving(self, names: Iterable[str], untested: int = 0) -> Examined:
        """`untested` counts the texts that were taken, but about which nothing could be said."""
        return Examined(list(names), len(self.foreign) + len(self.short) + untested, untested > 0)

    def cautions(self) -> list[Block]:
        cautions = [f"Not examined. {self.foreign_caution()}"] if self.foreign else []
        if self.short:
            named = listed(self.short, 5)
            cautions.append(f"Not examined, having fewer than {self.words:,} words: {named}.")
        if self.little_known:
            cautions.append(
                f"Left out, having fewer than {self.known_words:,} known words: "
                f"{listed(self.little_known, 5)}. Nothing here counts for or against them."
            )
        return [Paragraph(caution, "caution") for caution in cautions]

    def foreign_caution(self) -> str:
        named = listed((f"{name} ({language})" for name, language in self.foreign.items()), 5)
        return (
            f"The other texts are in {self.language}, unlike {named}. Collect "
            "the texts of each language in a case of their own."
        )


def select(
    inquiry: Inquiry, words: int = 0, known_words: int = 0, fewest_candidates: int = 2
) -> tuple[list[TextSet], list[TextSet], Omitted]:
    """Return the disputed texts and the candidates that have so many words, and who is omitted.

    A disputed text must also be in the case's language. Raises CannotExamine if none is left, or
    if `known_words` is given and fewer than `fewest_candidates` have as many.
    """
    case, others = inquiry.case, foreign(inquiry.case)
    native = [text for text in case.disputed if text not in others]
    texts = [text for text in native if text.whole.words >= words]
    candidates = [one for one in case.candidates if one.whole.words >= known_words]
    omitted = Omitted(
        case.language,
        {text.name: language for text, language in others.items()},
        words,
        [text.name for text in native if text.whole.words < words],
        known_words,
        sorted(one.name for one in case.candidates if one.whole.words < known_words),
    )
    if not native:
        raise CannotExamine(omitted.foreign_caution())
    if not texts:
        found = f"no disputed text{f' in {case.language}' * bool(others)} has as many"
        if len(case.disputed) == 1:
            found = f"the disputed text has {native[0].whole.words:,}"
        raise CannotExamine(
            f"This examination needs {words:,} words, and {found}. Collect "
            "more of the disputed writing, or group texts that have the same writer."
        )
    if known_words and len(candidates) < fewest_candidates:
        raise CannotExamine(
            f"This examination needs {known_words:,} known words from each of "
            f"{plural(fewest_candidates, 'candidate')}. Collect more by "
            f"{listed(omitted.little_known, 5) or 'another candidate'}."
        )
    return texts, candidates, omitted


def stepping(inquiry: Inquiry, items: Collection[_Item]) -> Iterator[_Item]:
    """Yield the items, reporting progress before each, so that the work can be cancelled."""
    for done, item in enumerate(items):
        inquiry.progress(done / len(items))
        yield item


def shown(inquiry: Inquiry, examined: Iterable[TextSet]) -> Iterator[tuple[int, TextSet]]:
    """Yield the examined texts that get a section, each with its number among the examined."""
    numbers = {text: number for number, text in enumerate(examined)}
    for text in stepping(inquiry, inquiry.shown):
        if text in numbers:
            yield numbers[text], text


def shown_or_lone(inquiry: Inquiry, examined: list[TextSet]) -> Iterator[tuple[int, TextSet]]:
    """As `shown`, for figures that an answer quotes where there is one disputed text."""
    return enumerate(examined) if len(inquiry.case.disputed) == 1 else shown(inquiry, examined)


def place_among(texts: int, omitted: Omitted | None = None) -> Place:
    """Return where the section on one of so many examined texts belongs."""
    others = len(omitted.foreign) + len(omitted.short) if omitted else 0
    return "main" if texts + others <= 2 else "detail"
