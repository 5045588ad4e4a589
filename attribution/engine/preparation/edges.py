"""What stands at the edges of texts: greetings, sign-offs, footers and a device's lines.

An employer, a phone or a forger supplies these as easily as the writer does. What recurs is learnt
from the known and reference texts alone, so no disputed text affects another. A large corpus's
edges are learnt from it alone, so that its validation serves every case that draws on it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from attribution.engine import word_lists
from attribution.engine.material import Text
from attribution.engine.preparation.languages import word_list
from attribution.engine.preparation.ngrams import spans
from attribution.engine.thresholds import DISTINCT_LINE, HABITUAL_EDGE, SHORT_LINE
from corpora_app.annotation import Gap, Tokens
from corpora_app.annotation.tagset import tagged

_FIRST_LINES, _LAST_LINES = 3, 10  # how far in an edge may reach
_LONGEST_FORMULA = 12  # words
_REFERENCE, _KNOWN = -2, -1  # beside the disputed groups, which are numbered from 0


@cache
def _patterns(english: bool) -> dict[str, re.Pattern[str]]:
    """They match tokens in lower case, with a space after each."""
    listed = word_lists.toml("edges")["english" if english else "other"]
    found = {name: f"(?:{words})".replace("\n", "") for name, words in listed.items()}
    return {
        "greeting": re.compile(rf"{found['greetings']} (\S+ ){{0,5}}?([,!.:;–—-]+ |$)"),
        "sign-off": re.compile(
            rf"[-–—~_]+ (\S+ ){{0,3}}$|{found['closings']} (\w+ ){{0,2}}(\W+ (\S+ ){{0,3}})?$"
        ),
        "device": re.compile(rf"(?<!\S){found['devices']} (\S+ ){{0,7}}$"),
        "contact": re.compile(rf"{found['contacts']} [.:] |.*(\d{{3}}\W*\d{{3}}|www\.|\w@\w|http)"),
    }


def _capitalised(tokens: Tokens) -> NDArray[np.bool_]:
    """Return what may be names, in a language that the tagger does not know."""
    listed = word_list(tokens.language) or ()
    forms = [form.istitle() and form.lower() not in listed for form in tokens.forms]
    return np.array(forms, np.bool_)[tokens.ids]


class _Edges:
    def __init__(self, texts: Sequence[Text], tokens: Tokens, corpus_apart: bool) -> None:
        self._tokens = tokens
        self._disputed = np.array([text.role == "disputed" for text in texts])
        self._reference = np.array([corpus_apart and text.role == "reference" for text in texts])
        owners: dict[tuple[str, str], int] = {}
        self._owners = np.array([owners.setdefault((t.role, t.owner), len(owners)) for t in texts])
        # A stretch is known by the sum of its words' hashes. Dates, numbers and marks may vary.
        hashes = [crc32(f.encode("utf-8", "replace")) * f[0].isalpha() for f in tokens.lower_forms]
        self._sums = np.cumsum(np.append(0, np.array(hashes, np.int64)[tokens.lower_ids]))
        self._words = np.cumsum(np.append(0, tokens.is_word))
        self._lines = np.append(np.flatnonzero(tokens.gaps == Gap.LINE), len(tokens.ids))
        self._english = tokens.language == "English"
        self._patterns = _patterns(self._english)
        names = tagged(tokens.tags, "NNP*") if self._english else _capitalised(tokens)
        self._names = names | ~tokens.is_word

    def find(self, borrowed: NDArray[np.bool_]) -> NDArray[np.bool_]:
        bounds, lines = self._tokens.bounds, self._lines
        first_lines = np.searchsorted(lines, bounds)
        recurs = self._recurring_lines(first_lines)
        bodies = np.array(
            [
                self._body(lines[first : last + 1].tolist(), recurs[first:last].tolist())
                for first, last in pairwise(first_lines.tolist())
            ]
        )
        quoted = borrowed & self._disputed[self._tokens.text_numbers] & self._inside(*bodies.T)
        # A quotation at either end must not hide the writer's own greeting or sign-off.
        for text in np.unique(self._tokens.text_numbers[quoted]).tolist():
            start, stop = bounds[text : text + 2]
            own = start + np.flatnonzero(~borrowed[start:stop])
            if len(own) and own[-1] - own[0] < stop - start - 1:
                first, last = np.searchsorted(lines, own[[0, -1]], "right") - 1
                cut = [own[0], *lines[first + 1 : last + 1], own[-1] + 1]
                bodies[text] = self._body(cut, recurs[first : last + 1].tolist())
        found = ~(quoted | self._inside(*self._without_habitual_words(*bodies.T)))
        # Messages that were saved as one file have their footers in its middle.
        anywhere = recurs & (np.diff(self._words[lines]) >= DISTINCT_LINE)
        return np.asarray(found | np.repeat(anywhere, np.diff(lines)))

    def _inside(self, starts: NDArray[np.intp], stops: NDArray[np.intp]) -> NDArray[np.bool_]:
        found = np.zeros(len(self._tokens.ids), np.bool_)
        found[spans(starts, np.maximum(stops - starts, 0))] = True
        return found

    def _recurring_lines(self, first_lines: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Return which lines stand at the edge of some other text."""
        counts = np.diff(first_lines)
        text = np.repeat(np.arange(len(counts)), counts)
        place = np.arange(len(text)) - first_lines[text]
        keys, several = np.diff(self._sums[self._lines]), counts[text] > 1
        outer = several & ((place < _FIRST_LINES) | (place >= counts[text] - _LAST_LINES))
        # A disputed text is compared with the others of its own group, but not with other groups.
        scope = np.select([self._disputed, self._reference], [self._owners, _REFERENCE], _KNOWN)
        lines = list(zip(keys.tolist(), scope[text].tolist(), text.tolist(), strict=True))
        edges = {lines[line] for line in np.flatnonzero(outer & (keys > 0)).tolist()}
        holders = Counter(line[:2] for line in edges)
        others = [
            holders[key, _REFERENCE]
            + (group >= _KNOWN and holders[key, _KNOWN])
            + (group >= 0 and holders[key, group])
            - ((key, group, own) in edges)
            for key, group, own in lines
        ]
        return np.asarray(several & (np.array(others) > 0))

    def _body(self, lines: list[int], recurs: list[bool]) -> tuple[int, int]:
        """Return the tokens that lie between one text's edges. `lines` are its lines' bounds."""
        first, last = 0, len(recurs)
        # A signature block runs from a sign-off or a rule to the end, in short lines.
        for line in reversed(range(max(1, last - _LAST_LINES), last)):
            start, stop = lines[line : line + 2]
            words = self._length(start, stop)
            # A French letter ends in a whole sentence of courtesy.
            if words > _LONGEST_FORMULA and not (
                recurs[line] or (not self._english and self._matches("sign-off", start, stop))
            ):
                break
            outermost = line == last - 1 and (
                recurs[line]
                or not words
                or (words <= SHORT_LINE and last == len(recurs))
                or self._matches("contact", start, stop)
                or (words <= SHORT_LINE and bool(self._names[start:stop].all()))
            )
            if outermost or self._matches("sign-off", start, stop):
                last = line
        while first < min(last - 1, _FIRST_LINES) and (
            recurs[first] or (first == 0 and self._length(*lines[:2]) <= SHORT_LINE)
        ):
            first += 1
        start = self._after_greeting(lines[first], lines[first + 1]) if last else lines[0]
        return start, self._before_sign_off(max(start, lines[last - 1]), lines[last])

    def _after_greeting(self, start: int, stop: int) -> int:
        opening = self._wording(start, min(stop, start + _LONGEST_FORMULA))
        if found := self._patterns["greeting"].match(opening):
            return start + found[0].count(" ")
        addressed = re.match(r"\w+ [,:–—-]+ ", opening) and self._names[start]
        return start + 2 if addressed else start

    def _before_sign_off(self, start: int, stop: int) -> int:
        """Find one that shares its line with the text."""
        near = max(start, stop - _LONGEST_FORMULA)
        if found := self._patterns["device"].search(self._wording(near, stop)):
            stop -= found[0].count(" ")
        for at in (np.flatnonzero(self._tokens.sentence_starts[near:stop]) + near).tolist():
            signed = self._length(at, stop) <= 2 and self._names[at:stop].all()
            if at > start and (signed or self._matches("sign-off", at, stop)):
                return int(at)
        return stop

    def _without_habitual_words(
        self, starts: NDArray[np.intp], stops: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Cut the words with which many of one writer's texts open or close, on whatever line."""
        words = np.append(np.flatnonzero(self._tokens.is_word), len(self._tokens.ids))
        first, last = self._words[starts], self._words[stops]
        for length in range(1, _LONGEST_FORMULA + 1):
            longer = np.flatnonzero(last - first > length)
            opens, closes = words[first[longer] + length], words[last[longer] - length]
            keys = self._sums[words[last[longer]]] - self._sums[closes]
            closing = self._habitual(longer, keys, length >= DISTINCT_LINE)
            stops[longer[closing]] = closes[closing]
            if length > 1:  # "I" opens many texts
                keys = self._sums[opens] - self._sums[words[first[longer]]]
                opening = self._habitual(longer, keys, length > DISTINCT_LINE)
                starts[longer[opening]] = opens[opening]
        return starts, stops

    def _habitual(
        self, texts: NDArray[np.intp], keys: NDArray[np.int64], distinct: bool
    ) -> NDArray[np.bool_]:
        counted = ~self._disputed[texts] & (keys > 0)
        pairs = np.array([self._owners[texts], keys])[:, counted]
        (owners, found), counts = np.unique(pairs, axis=1, return_counts=True)
        usual = np.maximum(3, HABITUAL_EDGE * np.bincount(self._owners)[owners])
        habitual = counts >= (2 if distinct else usual)
        of_corpus = habitual & np.isin(owners, self._owners[self._reference])
        by_corpus, by_anyone = np.isin(keys, found[of_corpus]), np.isin(keys, found[habitual])
        return np.where(self._reference[texts], by_corpus, by_anyone)

    def _length(self, start: int, stop: int) -> int:
        return int(self._words[stop] - self._words[start])

    def _wording(self, start: int, stop: int) -> str:
        forms = self._tokens.lower_forms
        return "".join(f"{forms[form]} " for form in self._tokens.lower_ids[start:stop].tolist())

    def _matches(self, pattern: str, start: int, stop: int) -> bool:
        return self._patterns[pattern].match(self._wording(start, stop)) is not None


def edges(
    texts: Sequence[Text], tokens: Tokens, borrowed: NDArray[np.bool_], corpus_apart: bool
) -> NDArray[np.bool_]:
    """Return which tokens are at an edge. `borrowed` marks those that another text supplied."""
    return _Edges(texts, tokens, corpus_apart).find(borrowed)
