"""Every writer's distance from every disputed text, and the words behind it."""

import numpy as np
from msgspec import Struct

from analyst_portal.wording import listed
from attribution.engine.examination import CannotExamine, Inquiry
from attribution.engine.examinations.common.rounding import ascending, rounded
from attribution.engine.examinations.common.selection import foreign, shown
from attribution.engine.features import frequencies
from attribution.engine.material import Sample, TextSet
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.scorers.delta import Delta, documents
from attribution.engine.thresholds import DELTA_FEWEST_WORDS

_MOST_DRIVERS = 20


class Word(Struct, frozen=True, array_like=True):
    form: str
    content: bool | None  # None where the language has no list of style words
    mean: float  # a thousand words, between documents
    deviation: float


class Driver(Struct, frozen=True, array_like=True):
    """A word that puts a text nearer to one of two writers."""

    word: int
    rates: list[float]  # a thousand words: the text's, the first writer's and the second's
    share: float  # positive if for the first


class Disputed(Struct, frozen=True, omit_defaults=True):
    name: str
    words: int
    distances: list[float]  # from each writer
    language: str | None = None  # if it is not the case's

    @property
    def ranked(self) -> bool:
        return not self.language and self.words >= DELTA_FEWEST_WORDS

    @property
    def order(self) -> list[int]:
        return ascending(self.distances)

    def compared(self, lone: bool) -> list[int]:
        """Return the nearest two writers, or a lone candidate and the nearest other."""
        return [0, next(filter(None, self.order))] if lone else self.order[:2]


class Figures(Struct, frozen=True, omit_defaults=True):
    measure: str
    language: str
    writers: list[str]  # the candidates; or a lone candidate, then the reference authors
    lone: bool
    texts: list[Disputed]
    one_document: list[str]  # candidates
    also_known: list[str]  # disputed texts
    # These two are empty when no text is shown.
    words: list[Word]
    drivers: dict[str, list[Driver]]
    of_listed: bool = False  # rates are of the listed words' uses, and not of all words


def measure(inquiry: Inquiry) -> Figures:
    case, lone = inquiry.case, len(inquiry.case.candidates) == 1
    writers = case.candidates + (case.reference if lone else [])
    delta = _fit(inquiry, writers)
    distances = delta.distances([text.whole for text in case.disputed]).T.tolist()
    texts = [
        Disputed(text.name, text.whole.words, own, foreign(case).get(text))
        for text, own in zip(case.disputed, distances, strict=True)
    ]
    known = {text.body for writer in writers for text in writer.texts}
    return Figures(
        inquiry.text("measure"),
        case.language,
        [writer.name for writer in writers],
        lone,
        texts,
        [one.name for one in case.candidates if len(documents(one.units)) == 1],
        [one.name for one in case.disputed if all(text.body in known for text in one.texts)],
        _words(case, delta, writers) if inquiry.shown else [],
        {
            text.name: _drivers(delta, text.whole, texts[n].compared(lone))
            if texts[n].ranked
            else []
            for n, text in shown(inquiry, case.disputed)
        },
        delta.of_listed,
    )


def _fit(inquiry: Inquiry, writers: list[TextSet]) -> Delta:
    if len(writers) == 1:
        raise CannotExamine(
            f"Delta ranks writers, and {writers[0].name} is the only one, so would come first "
            "whoever wrote the text. Collect known texts by another candidate, or a reference "
            "corpus."
        )
    candidates = inquiry.case.candidates
    if wordless := [one.name for one in candidates if not any(s.words for s in one.samples)]:
        raise CannotExamine(f"The known texts of {listed(wordless)} hold no words. Collect some.")
    of_listed = inquiry.text("divisor") == "listed"
    delta = Delta(inquiry.text("measure"), inquiry.number("words"), of_listed=of_listed)
    delta.fit([writer.units for writer in writers])
    if not delta.scale.deviation.any():
        raise CannotExamine("The known texts all use the same words. Collect more, by each writer.")
    return delta


def _words(case: PreparedCase, delta: Delta, writers: list[TextSet]) -> list[Word]:
    """A content word is one that topic masking hides in most of its known uses."""
    content: list[bool | None] = [None] * len(delta.words)
    if case.common_words is None:
        known = Sample.join([writer.whole for writer in writers])
        hidden = Sample(case.tokens, known.positions[case.views.masked[known.positions]])
        uses, masked = frequencies.counts([known, hidden], delta.words)
        content = (2 * masked > uses).tolist()
    forms = [case.tokens.lower_forms[word] for word in delta.words]
    means, deviations = (1000 * np.array([delta.scale.mean, delta.scale.deviation])).tolist()
    return list(map(Word, forms, content, means, deviations))


def _drivers(delta: Delta, text: Sample, compared: list[int]) -> list[Driver]:
    pulls = rounded(delta.pulls(text, *compared))
    shares = pulls / (np.abs(pulls).sum() or 1)
    rates = 1000 * np.vstack([delta.shares([text]), delta.rates[compared]])
    return [
        Driver(word, rates[:, word].tolist(), float(shares[word]))
        for word in ascending(-np.abs(pulls))[:_MOST_DRIVERS]
        if pulls[word]
    ]
