"""Split a chunk, which is a run of characters between spaces, as the English Web Treebank does.

A chunk's tokens never depend on its neighbours, so each distinct chunk is split only once.
Another language is spared the English contractions and abbreviations.
"""

import re
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from corpora_app.annotation import typography
from corpora_app.annotation.abbreviations import ABBREVIATIONS, OTHER_ABBREVIATIONS

# EWT splits at a hyphen, except after these.
_PREFIXES = (
    "anti|arch|bi|co|counter|cross|de|e|ex|inter|intra|macro|micro|mid|mini|mis|multi|neo|non|"
    "over|post|pre|pro|pseudo|psycho|quasi|re|semi|socio|sub|super|tri|ultra|un|uni|vice"
)
_ENDINGS = (
    "com|org|net|edu|gov|info|biz|io|uk|au|ca|nz|sg|docx?|xlsx?|pptx?|pdf|txt|html?|jpe?g|png|gif"
)
_ALNUM = r"[^\W_]"
_END = rf"(?!{_ALNUM})"
_CLITIC = rf"(?i:n['`]t|['`](?:s|m|d|ll|re|ve)){_END}"
_EMOTICON = rf"""
    (?: >?[:;=]['^-]?(?:\)+|\(+|[\]\[/\\|*]|[DPpOoSs]) | (?<!{_ALNUM})(?:</?3+|[xX]D+|[oO]_[oO]|T_T)
      | \^[_.-]{{0,3}}\^ | -[_.]{{1,3}}- | >[_.]< | \(-?:$ ){_END}
"""
# What the publishers of a corpus put in place of private details, and an example of each.
_CODES = {
    "<#>": "12",
    "<DECIMAL>": "1.30",
    "<TIME>": "1:30",
    "<DATE>": "1/3/2011",
    "<EMAIL>": "a@example.org",
    "<URL>": "www.example.org",
}
CODE = "|".join(map(re.escape, _CODES))
# n't, 's and '90s; then any word, as far as a clitic
_ENGLISH_WORDS = rf"""
      (?<={_ALNUM}){_CLITIC} | ^{_CLITIC} | ^'\d\ds?{_END}
    | (?i:(?:{_PREFIXES})-(?={_ALNUM}))?
      {_ALNUM}(?:[^\W_nN]+|(?!{_CLITIC})(?:[nN]|['_](?={_ALNUM})))*
"""
_WHOLE_WORDS = rf"{_ALNUM}+(?:['_]{_ALNUM}+)*"
# In these languages an apostrophe ends a word of its own: l', qu', dell'.
_ELIDING = ("Catalan", "French", "Italian", "Occitan")
_ELIDED_WORDS = rf"(?i:aujourd'hui){_END} | {_ALNUM}+'(?!s{_END})(?={_ALNUM}) | {_WHOLE_WORDS}"


def _pattern(words: str, abbreviations: frozenset[str], possessive: str = "") -> re.Pattern[str]:
    # Repeats that may come to nothing are bounded, so that time is linear in a chunk's length.
    pattern = rf"""
      [A-Za-z]{{3,}}(?={possessive}[,"?!);]|$) | "  # the commonest, spared the trial of the rest
    # Web addresses, e-mail addresses, and the names of sites and files
    | (?i:https?://|ftp://|www\.|mailto:)[^<>"]*[\w/=#]
    | {_ALNUM}[\w.+%-]{{0,63}}+@{_ALNUM}+(?:[.-]{_ALNUM}+)*
    | {_ALNUM}[\w-]{{0,63}}+(?:\.[\w-]{{1,63}}){{0,4}}\.(?:{_ENDINGS}){_END}(?:/[^<>"]*[\w/])?
    | {CODE} | {_EMOTICON}
    | (?<!{_ALNUM})[@\#][^\W\d_]\w*
    # U.S., e.g, Mr., J., AT&T and w/o
    | (?:[A-Za-z]\.){{2,}}(?!\.|{_ALNUM}) | [A-Za-z](?:\.[A-Za-z])+{_END}
    | (?=[A-Za-z]{{1,6}}+\.)(?i:{"|".join(map(re.escape, sorted(abbreviations)))})\.(?!\.)
    | (?<![\w'])[A-HJ-Z]\.(?!\.)
    | [A-Z]{{1,2}}&[A-Z]{{1,2}}{_END} | (?i:w/o|b/c|n/a|c/o){_END}
    # Telephone numbers, dates, times, amounts, and a number before its unit
    | (?:\d{{1,4}}-){{2,}}\d+{_END} | \d{{3}}-\d{{4}}{_END}
    | \d+(?:[.,:/]\d+)+ | \d+(?=(?i:[ap]m|k|km|kg|mm|cm|ft|lbs?|hrs?|mins?){_END})
    | {words}
    # Runs of punctuation, and any other character
    | \.{{2,}}(?![.!?]) | [.!?]+ | (?P<mark>[-*_=+~<>\#$,/\\^|'`])(?P=mark)* | .
    """
    return re.compile(pattern, re.VERBOSE)


_IS_EMOTICON = re.compile(_EMOTICON, re.VERBOSE).fullmatch

# Two words that are written as one, and the length of the first.
_FUSED = {
    pair.replace("+", ""): pair.index("+")
    for pair in """
        can+not gon+na wan+na got+ta out+ta i+m i+ve you+re you+ve they+re they+ve that+s what+s
        there+s he+s she+s ai+nt are+nt ca+nt could+nt did+nt does+nt do+nt had+nt has+nt have+nt
        is+nt should+nt was+nt were+nt wo+nt would+nt
    """.split()
}

Span = tuple[int, int]


class _Rules(NamedTuple):
    token: re.Pattern[str]
    abbreviations: frozenset[str]
    fused: dict[str, int]


@cache
def _rules(language: str) -> _Rules:
    if language == "English":
        return _Rules(_pattern(_ENGLISH_WORDS, ABBREVIATIONS, "'s$|"), ABBREVIATIONS, _FUSED)
    words = _ELIDED_WORDS if language in _ELIDING else _WHOLE_WORDS
    return _Rules(_pattern(words, OTHER_ABBREVIATIONS), OTHER_ABBREVIATIONS, {})


def is_plain(chunk: str) -> bool:
    """Return whether a chunk's tokens, end to end, are sure to spell it exactly."""
    return chunk.isascii() and chunk.isprintable()


def split(chunk: str, language: str = "English") -> list[str]:
    """Return the forms of a chunk's tokens."""
    if chunk.isascii() and chunk.isalpha() and chunk.lower() not in _FUSED:
        return [chunk]  # half of all distinct chunks, so worth sparing three calls
    rules = _rules(language)
    if is_plain(chunk):
        return _split_plain(chunk, rules)
    typed = typography.as_typed(chunk)
    if typed.isascii():
        return _split_plain(typed, rules)
    return [form for form, _ in _split_any(chunk, rules)]


def spans(chunk: str, language: str = "English") -> list[Span]:
    """Return where each token begins and ends in the chunk as it was given."""
    return [span for _, span in _split_any(chunk, _rules(language))]


def is_word(form: str) -> bool:
    """Return whether a token holds a letter or a digit, and is no emoticon."""
    if form.isalpha() and form[-1] != "D":
        return True
    return any(map(str.isalnum, stand_in(form))) and not is_face(form)


def stand_in(form: str) -> str:
    """Return the form, or for a code such as <#>, something like what it replaced."""
    return _CODES.get(form.upper(), form) if form[0] == "<" else form


def is_face(form: str) -> bool:
    """Return whether a token is an emoticon or an emoji."""
    return (
        "\u2600" <= form[0] <= "\u27bf"
        or "\U0001f000" <= form[0] <= "\U0001faff"
        or bool(_IS_EMOTICON(form))
    )


def _split_plain(chunk: str, rules: _Rules) -> list[str]:
    # Nearly every chunk is a word, with at most a comma or a full stop after it.
    if chunk.isalpha():
        return _unfuse(chunk, rules)
    word, last = chunk[:-1], chunk[-1:]
    if word.isalpha() and (last == "," or (last == "." and not _keeps_stop(word, rules))):
        return [*_unfuse(word, rules), last]
    forms = [match[0] for match in rules.token.finditer(chunk)]
    if rules.fused.keys().isdisjoint(map(str.lower, forms)):
        return forms
    return [part for form in forms for part in _unfuse(form, rules)]


def _keeps_stop(word: str, rules: _Rules) -> bool:
    return len(word) == 1 or word.lower() in rules.abbreviations


def _unfuse(word: str, rules: _Rules) -> list[str]:
    cut = rules.fused.get(word.lower())
    return [word[:cut], word[cut:]] if cut else [word]


def _split_any(chunk: str, rules: _Rules) -> list[tuple[str, Span]]:
    characters = typography.characters(chunk)
    stand_ins = _split_plain("".join(character.stand_in for character in characters), rules)
    tokens = []
    for first, last in pairwise(accumulate(map(len, stand_ins), initial=0)):
        own = characters[first:last]
        tokens.append(("".join(character.form for character in own), (own[0].start, own[-1].end)))
    return tokens
