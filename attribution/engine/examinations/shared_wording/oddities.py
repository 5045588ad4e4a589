"""Misspellings and rare words that two texts share."""

from functools import cached_property
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from attribution.engine.examinations.shared_wording.figures import Oddity
from attribution.engine.features.spellings import mended
from attribution.engine.preparation.alignment import Numbers, distinct
from attribution.engine.preparation.sharing import Sharing
from corpora_app.annotation.spelling import is_standard

_SHORTEST_SPELLING, _SHORTEST_RARE = 4, 8  # letters; shorter ones are initials, or everyday
_LONGEST = 30
_MOST = 12  # of each kind


def _is_slip(word: str) -> bool:
    """Whether one letter added, dropped, changed or moved within it gives a standard word."""
    guesses = []
    for at in range(1, len(word) if len(word) <= _LONGEST else 0):
        before, after = word[:at], word[at:]
        guesses += [before + letter + after for letter in ascii_lowercase]
        if after[1:]:
            guesses += [before + letter + after[1:] for letter in ["", *ascii_lowercase]]
            guesses.append(before + after[1] + after[0] + after[2:])
    return bool(is_standard(guesses).any())


class Oddities:
    def __init__(self, sharing: Sharing, english: bool) -> None:
        self._sharing, self._words, self._english = sharing, sharing.words, english
        plain = [form.isalpha() * len(form) for form in self._words.forms]
        self._letters = np.array(plain) * self._words.is_content

    @cached_property
    def _unlisted(self) -> NDArray[np.bool_]:
        """Only English has a dictionary."""
        return np.asarray(~is_standard(self._words.forms) & self._english)

    @cached_property
    def _spread(self) -> tuple[Numbers, Numbers]:
        """How many of the case's texts have each form; and how many known or reference ones."""
        words, forms = self._words, len(self._words.forms)
        at = np.flatnonzero((self._letters >= _SHORTEST_SPELLING)[words.ids])
        at = at[at < words.bounds[len(self._sharing.texts)]]
        keys = words.texts[at].astype(np.intp) * forms + words.ids[at]
        text, form = np.divmod(distinct(keys), forms)
        by_writers = np.isin(text, self._sharing.in_roles("known", "reference"))
        return np.bincount(form, minlength=forms), np.bincount(form[by_writers], minlength=forms)

    def shared(self, ours: Numbers, theirs: Numbers, aligned: Numbers) -> list[Oddity]:
        """Return two texts' misspellings, then the rare words among our `aligned` ones."""
        words = self._words
        sides = [np.unique(words.ids[at], True, return_counts=True) for at in (ours, theirs)]
        forms, *places = np.intersect1d(sides[0][0], sides[1][0], True, return_indices=True)
        once = (sides[0][2][places[0]] == 1) & (sides[1][2][places[1]] == 1)
        everywhere, by_writers = self._spread
        in_theirs = self._sharing.texts[words.texts[theirs[0]]].role in ("known", "reference")
        unlisted = self._unlisted[forms] & (self._letters[forms] >= _SHORTEST_SPELLING)
        # Length alone makes no word rare, so other writers' texts must be there to lack it.
        background = len(self._sharing.in_roles("known", "reference")) > in_theirs
        long = once & (self._letters[forms] >= _SHORTEST_RARE) & background
        rare = (long | unlisted) & (by_writers[forms] == in_theirs)
        rare &= np.isin(forms, words.ids[aligned])
        found = []
        for n in np.flatnonzero(rare | unlisted).tolist():
            form, first = forms[n], ours[sides[0][1][places[0][n]]]
            word, written = words.forms[form], words.wording(first, first + 1)
            # A capital more likely marks a name, unless the word is a commonplace slip.
            capitals = words.opens_sentence(first) or written.isupper()
            if written != word and not (unlisted[n] and capitals and mended(word)):
                continue
            pair = {
                text for at in (ours, theirs) for text in words.texts[at[words.ids[at] == form]]
            }
            if (slip := unlisted[n] and _is_slip(word)) or rare[n]:
                elsewhere = int(everywhere[form]) - len(pair)
                found.append(Oddity(word, "spelling" if slip else "rare", elsewhere))
        found.sort(key=lambda one: (one.elsewhere, -len(one.word), one.word))
        kinds = ([one for one in found if one.kind == kind] for kind in ("spelling", "rare"))
        return [one for kind in kinds for one in kind[:_MOST]]
