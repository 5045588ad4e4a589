"""The concordance's pattern language. It has no regular expressions, so no search can run away."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from analyst_portal.refusal import Refusal
from corpora_app.annotation import tokeniser

LONGEST = 2000  # characters
MOST_TERMS = 60
MOST_CLASSES = 30
MOST_WILDCARDS = 30  # each is tried against the whole vocabulary
WHOLE = "[whole]"  # opens a pattern whose words must not be parts of longer ones

# Example and meaning, for a page's help.
SYNTAX = (
    ("I then", "these words in a row, with or without capitals"),
    ("wh*", "* stands for any letters; alone, for any one word or mark"),
    ("while|whilst", "either word"),
    ("a lot || alot", "either phrase"),
    ("=i", "with exactly these capitals"),
    (f"{WHOLE} got", "whole words only, so not the “got” of “gotta”"),
    ("<JJ>", "a part of speech, by its Penn Treebank tag; <VB*> is any verb"),
    ("light<JJ>", "a word as that part of speech"),
    ("[emoji]", "any token of a class; [!emoji] is any other"),
    ("?[gap:space]", "a token that is also of a class: here, a question mark after a space"),
    (r"\*", "the character itself, for any of * | = < > [ ] \\"),
)

_PIECE = re.compile(r"(?:\\.|[^\s\\])+|\\", re.DOTALL)
_DIVIDER = re.compile(r"(?<=\s)/(?=\s)")
_WORD = r"(?:\\.|[^\\|<>\[\]])+"
_TERM = re.compile(
    rf"(?P<exact>=(?=.))?(?P<words>{_WORD}(?:\|{_WORD})*)?"
    r"(?:<(?P<tags>[^<>]+)>)?(?P<classes>(?:\[[^\[\]]+\])*)",
    re.DOTALL,
)


@dataclass(frozen=True)
class Word:
    parts: tuple[str, ...]  # what lies between its wildcards
    # As typed, "don't" also stands for the two tokens that it becomes. An escape forbids that.
    divisible: bool


@dataclass(frozen=True)
class Condition:
    """Membership of a class of tokens, such as [adjective:size|age]."""

    name: str
    values: tuple[str, ...]
    negated: bool


@dataclass(frozen=True)
class Term:
    """One token: any of the words, any of the tags, and all of the conditions that it gives."""

    words: tuple[Word, ...]
    exact: bool
    tags: tuple[str, ...]
    conditions: tuple[Condition, ...]
    whole: bool  # whether a match that begins or ends with it must do so at the edge of a word


Phrase = tuple[Term, ...]


def literal(form: str) -> str:
    """Return the term that matches this one token, with or without capitals."""
    # Only the context says whether a full stop belongs to the word before it.
    return re.sub(r"[\\*|=<>\[\]\s]|(?<=\w)\.", r"\\\g<0>", form)


def phrase(forms: Iterable[str]) -> str:
    return " ".join(map(literal, forms))


def as_written(wording: str, language: str = "English") -> str:
    """Return the pattern for words and marks as they stand, with the spacing round each mark."""
    terms: list[str] = []
    after_mark = False
    for found in re.finditer(r"(\s*)(\S+)", wording):
        space, chunk = found.groups()
        forms = tokeniser.split(chunk, language)
        own = [literal(form) + "[gap:none]" * bool(n) for n, form in enumerate(forms)]
        if not forms:
            continue
        mark = not tokeniser.is_word(forms[0])
        if space and (mark or after_mark):
            own[0] += "[gap:space|spaces]"
        elif literal(chunk) == chunk:
            own = [chunk]
        terms += own
        after_mark = not tokeniser.is_word(forms[-1])
    return " ".join(terms)


class Hint(NamedTuple):
    """What a pattern that is read literally was more probably meant to be."""

    says: str
    pattern: str
    against: str = ""


def hint(pattern: str) -> Hint | None:
    if inside := re.fullmatch(r"""["“„‘']\s*([^"“”„]*\w[^"“”„]*?)\s*["”’']""", pattern):
        says = "Quotation marks are searched for like any other mark. A phrase needs none."
        return Hint(says, inside[1])
    first, *others = (part.strip() for part in _DIVIDER.split(pattern))
    if len(others) == 1:
        return Hint(
            "A / is searched for like any other mark. Two forms take two boxes.", first, *others
        )
    if others:
        says = "A / is searched for like any other mark. For any of several forms, write ||."
        return Hint(says, " || ".join([first, *others]))
    return None


def whole_words(pattern: str) -> str:
    return pattern if pattern.startswith(WHOLE) else f"{WHOLE} {pattern}"


def parse(pattern: str) -> tuple[Phrase, ...]:
    """Return a pattern's alternative phrases."""
    if len(pattern) > LONGEST:
        raise Refusal(f"A pattern can have at most {LONGEST:,} characters. Shorten this one.")
    phrases: list[list[Term]] = [[]]
    whole = pattern.startswith(WHOLE)
    for piece in _PIECE.findall(pattern.removeprefix(WHOLE)):
        if piece == "||":
            phrases.append([])
        else:
            phrases[-1].append(_term(piece, whole))
    if not all(phrases):
        where = " on each side of ||" if len(phrases) > 1 else ""
        raise Refusal(f"Type a word or a phrase to search for{where}.")
    terms = [term for terms in phrases for term in terms]
    if len(terms) > MOST_TERMS:
        raise Refusal(f"A pattern can have at most {MOST_TERMS} words. Shorten this one.")
    if sum(len(c.values) for term in terms for c in term.conditions) > MOST_CLASSES:
        raise Refusal(f"A pattern can name at most {MOST_CLASSES} classes. Shorten this one.")
    if sum(len(word.parts) > 1 for term in terms for word in term.words) > MOST_WILDCARDS:
        raise Refusal(f"A pattern can have at most {MOST_WILDCARDS} words with * in them.")
    return tuple(map(tuple, phrases))


def entries(typed: str, most: int) -> list[list[str]]:
    """Read a setting that has an entry a line, in which " / " divides patterns to be compared."""
    lines = [line.strip() for line in typed.splitlines() if line.strip()]
    if len(lines) > most:
        raise Refusal(f"There can be at most {most} lines of patterns; there are {len(lines):,}.")
    return [[part.strip() for part in _DIVIDER.split(line)] for line in lines]


def _term(piece: str, whole: bool) -> Term:
    match = _TERM.fullmatch(piece.replace(">|<", "|"))
    if not match:
        raise Refusal(
            f"“{piece}” cannot be read as a pattern. Write a word, then any <TAG>, then any "
            "[class], with no space round |. To find one of * | = < > [ ] \\ itself, put \\ "
            "before it."
        )
    words = re.findall(_WORD, match["words"] or "", re.DOTALL)
    return Term(
        words=() if "*" in words else tuple(map(_word, words)),
        exact=bool(match["exact"]),
        tags=tuple(match["tags"].upper().split("|")) if match["tags"] else (),
        conditions=tuple(map(_condition, re.findall(r"\[(.+?)\]", match["classes"]))),
        whole=whole and bool(words),
    )


def _word(typed: str) -> Word:
    parts = [""]
    for character in re.findall(r"\\.|.", typed, re.DOTALL):
        if character == "*":
            parts.append("")
        else:
            parts[-1] += character[-1]
    return Word(tuple(parts), divisible="\\" not in typed)


def _condition(typed: str) -> Condition:
    name, _, values = typed.lower().removeprefix("!").partition(":")
    return Condition(name, tuple(dict.fromkeys(values.split("|"))), typed.startswith("!"))
