"""Topic masking: a text with its subject matter replaced by placeholders.

English follows POSNoise (Halvani and Graner 2021), with this project's own list of words.
Another language keeps the words on its own list or, if it has none, those that most of the case's
documents use.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from weakref import WeakKeyDictionary, proxy

import numpy as np
from numpy.typing import NDArray

from attribution.engine import word_lists
from attribution.engine.material import Sample
from attribution.engine.preparation.bare import BareWords
from attribution.engine.preparation.languages import WordList, endings, stripped, word_list
from attribution.engine.preparation.ngrams import Ngrams, View
from corpora_app.annotation import Gap, Tokens
from corpora_app.annotation.chunks import number
from corpora_app.annotation.spelling import is_standard
from corpora_app.annotation.tagset import TAGS, tagged
from corpora_app.annotation.tokeniser import stand_in

# The open word classes. Adverbs are not among them: they say more of a writer than of a subject.
_CONTENT = ("NN*", "VB*", "JJ*", "CD", "FW", "ADD", "AFX", "GW", "LS")
# Whom a text is about, how many and when are subject matter too, so gender, number and tense go.
_SAME_CLASS = {"NNS": "NN", "NNPS": "NNP", "VBZ": "VBD", "VBP": "VBD"}
_SAME_WORD = {
    "she": "he", "her": "his", "hers": "his", "him": "his", "herself": "himself",
    "is": "was", "are": "were", "has": "had", "have": "had", "does": "did", "do": "did",
    "says": "said", "asks": "asked",
}  # fmt: skip
_SAME_PERSON = {
    "i": "he", "me": "his", "my": "his", "myself": "himself", "am": "was",
    "we": "they", "us": "them", "our": "their",
}  # fmt: skip
# Outside English, one writer sets off speech with different marks from one text to the next.
_SAME_MARK = {"«": '"', "»": '"', "--": "-", "─": "-"}
CASES, _SIZES = 3, 4  # lower, title and upper; and lengths, three letters to a class
_COARSE = {"VBD": "VB", "VBG": "VB", "VBN": "VB", "JJR": "JJ", "JJS": "JJ"}
_PLACEHOLDER = 0xE000  # private-use characters, so that each placeholder is one character long
PLACEHOLDER = chr(_PLACEHOLDER)  # the only one of the plain views
_SPACINGS = (("", ""), (" ", ""), ("", "\n"), (" ", "\n"))  # before a token, and after it
_COMMON_WORDS = 300


@cache
def topic_free_words() -> frozenset[str]:
    lines = word_lists.read("topic-free.txt").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def common_words(documents: Sequence[Sample]) -> frozenset[str]:
    """Return the words that occur in the most documents, which in any language say least."""
    tokens = documents[0].tokens
    present = [np.unique(tokens.lower_ids[document.word_positions]) for document in documents]
    spread = np.bincount(np.concatenate(present))
    # A word of a few documents is topic, however short the list would be without it.
    widespread = np.flatnonzero(spread >= max(2, len(documents) / 20))
    ranked = sorted((-spread[word], tokens.lower_forms[word]) for word in widespread)
    return frozenset(word for _, word in ranked[:_COMMON_WORDS])


def _is_number(form: str) -> bool:
    return stand_in(form)[0].isdigit()


def _retagged(tags: NDArray[np.integer], changes: dict[str, str]) -> NDArray[np.intp]:
    return np.take([TAGS.index(changes.get(tag, tag)) for tag in TAGS], tags)


class Views:
    """The ways of writing out a case's tokens. `kept` serves a language that has no list."""

    def __init__(self, tokens: Tokens, kept: frozenset[str] | None) -> None:
        self._tokens: Tokens = proxy(tokens)  # or the registry below would keep a case alive
        # None for English, which is masked by its tags too.
        self._list = None
        if tokens.language != "English":
            self._list = word_list(tokens.language) or WordList.of(kept or ())
        self._ngrams: dict[tuple[str, range, bool], Ngrams] = {}

    def ngrams(self, view: str, orders: range, *, characters: bool = False) -> Ngrams:
        key = (view, orders, characters)
        if key not in self._ngrams:
            self._ngrams[key] = Ngrams(getattr(self, view), orders, characters=characters)
        return self._ngrams[key]

    @cached_property
    def masked(self) -> NDArray[np.bool_]:
        tokens = self._tokens
        if self._list:
            # "Sam" is a name, though Polish has the word "sam".
            inside = np.roll(tokens.is_word, 1) & ~tokens.sentence_starts
            names = inside & (self.cases == 1)[tokens.ids]
            names &= ~self._where(self._list.invariable.__contains__)
            return np.asarray(tokens.is_word & (names | ~self._where(self._list.__contains__)))
        unlisted = tokens.is_word & ~self._where(topic_free_words().__contains__)
        content = tagged(tokens.tags, *_CONTENT) | self._where(_is_number)
        return unlisted & content & ~self.non_standard

    def _where(self, test: Callable[[str], bool]) -> NDArray[np.bool_]:
        return np.array([test(form) for form in self._tokens.lower_forms], np.bool_)[
            self._tokens.lower_ids
        ]

    @cached_property
    def non_standard(self) -> NDArray[np.bool_]:
        """Spellings such as "fone" and "2moro" are habits. A capital suggests a name instead."""
        tokens = self._tokens
        if self._list:
            return np.zeros(len(tokens.ids), np.bool_)
        plain = np.array([form.isalnum() and form.islower() for form in tokens.forms], np.bool_)
        return plain[tokens.ids] & ~is_standard(tokens.lower_forms)[tokens.lower_ids]

    @cached_property
    def _classes(self) -> NDArray[np.integer]:
        """Each token's word class. Another language has only words and numbers."""
        if not self._list:
            return _retagged(self._tokens.tags, _SAME_CLASS)
        return np.where(self._where(_is_number), TAGS.index("CD"), TAGS.index("NN"))

    @cached_property
    def _same_word(self) -> dict[str, str]:
        same = self._list.heads if self._list else _SAME_WORD
        cases = str.upper, str.title, str.lower
        return {case(word): case(other) for case in cases for word, other in same.items()}

    @property
    def _same_grammar(self) -> Mapping[str, str]:
        if not self._list:
            return _SAME_WORD | _SAME_PERSON
        return {**self._list.heads, **self._list.persons, **_SAME_MARK}

    @cached_property
    def persons_and_tenses(self) -> frozenset[str]:
        """The unmasked words that show whom a text is about, and when."""
        merged = [pair for pair in self._same_grammar.items() if len(set(map(stripped, pair))) > 1]
        return frozenset(word for pair in merged for word in pair if word[0].isalpha())

    @cached_property
    def words(self) -> View:
        """Unmasked, in lower case."""
        return View(self._tokens.lower_ids, self._tokens.lower_forms)

    @cached_property
    def written(self) -> View:
        """Unmasked, with capitals and spacing."""
        return self._spaced(View(self._tokens.ids, self._tokens.forms))

    @cached_property
    def grammar(self) -> View:
        """Masked by broad word class, in lower case, and with the persons merged."""
        return self._mask(self.words, _retagged(self._classes, _COARSE), self._same_grammar)

    @cached_property
    def spaced(self) -> View:
        """Masked by finer classes, with capitals and spacing."""
        return self._typed(0)

    @cached_property
    def sized(self) -> View:
        """The same, and a masked word shows roughly how long it was."""
        return self._typed(self._sizes)

    @cached_property
    def _sizes(self) -> NDArray[np.intp]:
        lengths = np.array([0 if _is_number(form) else len(form) for form in self._tokens.forms])
        return np.asarray(np.minimum(lengths // 3, _SIZES - 1))

    @cached_property
    def plain(self) -> View:
        """Masked by one placeholder, so that pronouns, tense and capitals stand as written."""
        return self._spaced(self._unclassed)

    @property
    def _unclassed(self) -> View:
        tokens = self._tokens
        return self._mask(View(tokens.ids, tokens.forms), np.zeros_like(tokens.ids), {})

    @cached_property
    def endings(self) -> View:
        """The ending that a masked word keeps outside English. A name keeps none."""
        tokens = self._tokens
        spellings, numbers = number(["", *endings(tokens.lower_forms, tokens.language)])
        inflected = self.masked & (self.cases == 0)[tokens.ids]
        return View(numbers[1:][tokens.lower_ids] * inflected, spellings)

    @cached_property
    def inflected(self) -> View:
        """As `plain`, with the endings."""
        if not self._list:
            return self.plain
        view = self._unclassed
        ended = [chr(_PLACEHOLDER) + ending for ending in self.endings.spellings]
        types = np.where(self.masked, self.endings.types + len(view.spellings), view.types)
        return self._spaced(View(types, [*view.spellings, *ended]))

    @cached_property
    def _bare(self) -> BareWords:
        return BareWords(self._tokens, self._list or topic_free_words())

    @cached_property
    def bare_grammar(self) -> View:
        """As `grammar`, of the bare words."""
        bare = self._bare
        classes = _retagged(_retagged(bare.tags(), _SAME_CLASS), _COARSE | {"NNP": "NN"})
        return self._mask(View(bare.ids, bare.forms), classes, self._same_grammar, bare.masked)

    @cached_property
    def bare_words(self) -> View:
        """As `plain`, of the bare words."""
        bare = self._bare
        return self._mask(View(bare.ids, bare.forms), np.zeros_like(bare.ids), {}, bare.masked)

    @cached_property
    def uncased(self) -> View:
        """Masked by word class. This and the next four keep spacing, but no capitals or lines."""
        return self._uncased(0)

    @cached_property
    def uncased_sized(self) -> View:
        return self._uncased(self._sizes[self._tokens.ids])

    @cached_property
    def uncased_plain(self) -> View:
        return self._flowing(self._mask(self.words, np.zeros(len(self._tokens.ids), np.intp), {}))

    @cached_property
    def uncased_open(self) -> View:
        return self._flowing(self.words)

    @cached_property
    def marks(self) -> View:
        """Every word is one placeholder, so that only punctuation is left."""
        tokens = self._tokens
        types = np.where(tokens.is_word, 0, tokens.lower_ids + 1)
        return self._flowing(View(types, [PLACEHOLDER, *tokens.lower_forms]))

    def _uncased(self, size: NDArray[np.integer] | int) -> View:
        classes = _retagged(self._classes, {"NNP": "NN"}) + len(TAGS) * size
        return self._flowing(self._mask(self.words, classes, self._same_word))

    def _flowing(self, view: View) -> View:
        spellings = [gap + spelling for spelling in view.spellings for gap in ("", " ")]
        return View(2 * view.types + (self._tokens.gaps != Gap.NONE), spellings)

    @cached_property
    def cases(self) -> NDArray[np.intp]:
        """Whether each form is in lower case, has a capital, or is all capitals: 0, 1 or 2."""
        forms = map(stand_in, self._tokens.forms)
        return np.array([f[0].isupper() + (f.isupper() and len(f) > 1) for f in forms])

    def _typed(self, size: NDArray[np.integer] | int) -> View:
        forms, ids = self._tokens.forms, self._tokens.ids
        classes = self._classes + len(TAGS) * (self.cases + CASES * size)[ids]
        return self._spaced(self._mask(View(ids, forms), classes, self._same_word))

    def _mask(
        self,
        view: View,
        classes: NDArray[np.integer],
        same: Mapping[str, str],
        masked: NDArray[np.bool_] | None = None,
    ) -> View:
        placeholders = [chr(_PLACEHOLDER + n) for n in range(len(TAGS) * CASES * _SIZES)]
        spellings, numbers = number(same.get(form, form) for form in view.spellings)
        masked = self.masked if masked is None else masked
        types = np.where(masked, classes, numbers[view.types] + len(placeholders))
        return View(types.astype(np.int32), [*placeholders, *spellings])

    def _spaced(self, view: View) -> View:
        # How a text was saved or prepared must not matter. PDF and HTML lose runs of spaces, and
        # corpora lose or add breaks between sentences. A break in place of a stop is the writer's.
        tokens, kinds = self._tokens, len(_SPACINGS)
        pairs = view.types * kinds + (tokens.gaps != Gap.NONE) + 2 * tokens.open_ends
        used = np.bincount(pairs) > 0
        spellings = [
            view.spellings[pair // kinds].join(_SPACINGS[pair % kinds])
            for pair in np.flatnonzero(used).tolist()
        ]
        return View((np.cumsum(used, dtype=np.int32) - 1)[pairs], spellings)


_views: WeakKeyDictionary[Tokens, dict[frozenset[str] | None, Views]] = WeakKeyDictionary()


def views(tokens: Tokens, kept: frozenset[str] | None = None) -> Views:
    """Return the views of these tokens, made once and shared by every scorer."""
    made = _views.setdefault(tokens, {})
    if kept not in made:
        made[kept] = Views(tokens, kept)
    return made[kept]
