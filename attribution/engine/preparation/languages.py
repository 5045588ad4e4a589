"""What masking knows of a language other than English: which words stay, and how words end."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from attribution.engine import word_lists

OWN_LISTS = ("French", "Italian", "Polish", "Spanish")
_UNACCENTED = {**dict.fromkeys(range(0x300, 0x370)), ord("ł"): "l", ord("œ"): "oe"}


@dataclass(frozen=True)
class WordList:
    """Words that say little about a subject, in lower case."""

    heads: Mapping[str, str]  # each form, and the one that stands for it in any gender or tense
    invariable: frozenset[str]  # those that are no name, even with a capital
    persons: Mapping[str, str] = field(default_factory=dict)  # "je" and the like, with their heads
    adverbs: tuple[str, ...] = ()  # endings; every word that has one is kept

    @classmethod
    def of(cls, words: Iterable[str]) -> "WordList":
        heads = {word: word for word in words}
        return cls(heads, frozenset(heads))

    def __contains__(self, form: str) -> bool:
        return form in self.heads or form.endswith(self.adverbs)


def stripped(word: str) -> str:
    """Return it without accents or an elision's apostrophe, as many people type it."""
    return unicodedata.normalize("NFD", word).translate(_UNACCENTED).removesuffix("'")


@cache
def word_list(language: str) -> WordList | None:
    if language in OWN_LISTS:
        return _own_list(word_lists.toml(f"topic-free/{language}"))
    if not (listed := word_lists.toml("languages")["stop_words"].get(language)):
        return None
    from stopwordsiso import stopwords

    words = set(stopwords(listed["code"])) - set(listed.get("except", "").split())
    # The lists have an elided word without its apostrophe, and some have numbers and marks.
    return WordList.of(word + end for word in sorted(words) if word.isalpha() for end in ("", "'"))


def _own_list(listed: dict[str, Any]) -> WordList:
    heads: dict[str, str] = {}
    for kind in ("verbs", "nouns", "adjectives"):
        for word in listed[kind]["words"].split():
            heads |= dict.fromkeys(_forms(word, listed[kind]["endings"]), word)
    heads |= _grouped(listed["same"])
    invariable = listed["words"].split()
    heads |= {word: word for word in invariable}
    persons = _grouped(listed["persons"])
    # A stripped form that is a word in its own right stays so: "el" is not "él".
    persons |= {stripped(f): head for f, head in persons.items() if stripped(f) not in heads}
    heads = {stripped(form): head for form, head in heads.items()} | heads
    for form in listed["except"].split():
        del heads[form]
    return WordList(heads, frozenset(invariable), persons, tuple(listed["adverbs"].split()))


def _grouped(lines: str) -> dict[str, str]:
    return {form: forms[0] for forms in map(str.split, lines.splitlines()) for form in forms}


def _forms(word: str, endings: Mapping[str, str]) -> Iterator[str]:
    yield word
    if fitting := [ending for ending in endings if word.endswith(ending)]:
        own = max(fitting, key=len)
        yield from (word.removesuffix(own) + other for other in endings[own].split())


def stemmer_for(language: str) -> str | None:
    name: str | None = word_lists.toml("languages")["stemmers"].get(language)
    return name


def endings(forms: Sequence[str], language: str) -> list[str]:
    """Return what follows each form's stem: nothing, in a language that has no stemmer."""
    if not (name := stemmer_for(language)):
        return [""] * len(forms)
    from Stemmer import Stemmer

    stems = Stemmer(name, 0).stemWords([form if form.isalpha() else "" for form in forms])
    return [form[len(stem) :] if stem else "" for form, stem in zip(forms, stems, strict=True)]
