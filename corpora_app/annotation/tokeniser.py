"""Split a chunk, which is a run of characters between spaces, as the English Web Treebank does.

A chunk's tokens never depend on its neighbours, so each distinct chunk is split only once.
Another language is spared the English contractions and abbreviations.
"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, compress, count, groupby, pairwise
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
_RUNNING = "-*_=+~<>#$,/\\^|'`"  # marks of which a run is one token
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
    # It is given a chunk a line. Repeats that may come to nothing are bounded, so that time is
    # linear in a chunk's length.
    pattern = rf"""
    # The commonest, spared the trial of all the rest
      \n | [A-Za-z]{{3,}}+(?={possessive}[,"?!);]|$) | [A-Za-z]{{7,}}+(?=\."?$)
    | [")] | ,(?!,) | \.$ | \((?![-:]) | -(?=[A-Za-z\d]) | \d++(?:[.,]\d++)*+(?=[,.)]?$)
    # Web addresses, e-mail addresses, and the names of sites and files
    | (?i:https?://|ftp://|www\.|mailto:)[^<>"\n]*[\w/=#]
    | {_ALNUM}[\w.+%-]{{0,63}}+@{_ALNUM}+(?:[.-]{_ALNUM}+)*
    | {_ALNUM}[\w-]{{0,63}}+(?:\.[\w-]{{1,63}}){{0,4}}\.(?:{_ENDINGS}){_END}(?:/[^<>"\n]*[\w/])?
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
    | \.{{2,}}(?![.!?]) | [.!?]+ | {"|".join(re.escape(mark) + "+" for mark in _RUNNING)} | .
    """
    return re.compile(pattern, re.VERBOSE | re.MULTILINE)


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

BREAK = "\n"  # follows the forms of each chunk
Span = tuple[int, int]


class _Rules(NamedTuple):
    token: re.Pattern[str]
    fused: dict[str, int]


@cache
def _rules(language: str) -> _Rules:
    if language == "English":
        return _Rules(_pattern(_ENGLISH_WORDS, ABBREVIATIONS, "'s$|"), _FUSED)
    words = _ELIDED_WORDS if language in _ELIDING else _WHOLE_WORDS
    return _Rules(_pattern(words, OTHER_ABBREVIATIONS), {})


def is_plain(chunk: str) -> bool:
    """Return whether a chunk's tokens, end to end, are sure to spell it exactly."""
    return chunk.isascii() and chunk.isprintable()


def split(chunk: str, language: str = "English") -> list[str]:
    """Return the forms of a chunk's tokens."""
    rules = _rules(language)
    typed = typography.as_typed(chunk)
    if typed.isascii():
        return _split_plain(typed, rules)
    return [form for form, _ in _split_any(chunk, rules)]


def split_all(chunks: Iterable[str], language: str) -> list[str]:
    """Return each chunk's forms and then BREAK. One search of many chunks is the quicker."""
    forms: list[str] = []
    for _, group in groupby(chunks, str.isascii):
        run = list(group)
        if is_plain("".join(run)):
            forms += _split_plain(BREAK.join([*run, ""]), _rules(language))
        else:
            forms += (form for chunk in run for form in (*split(chunk, language), BREAK))
    return forms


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


def _split_plain(lines: str, rules: _Rules) -> list[str]:
    found: list[str] = rules.token.findall(lines)
    forms: list[str] = []
    start = 0
    for at in compress(count(), map(rules.fused.__contains__, map(str.lower, found))):
        cut = rules.fused[found[at].lower()]
        forms += [*found[start:at], found[at][:cut], found[at][cut:]]
        start = at + 1
    return forms + found[start:] if start else found


def _split_any(chunk: str, rules: _Rules) -> list[tuple[str, Span]]:
    characters = typography.characters(chunk)
    stand_ins = _split_plain("".join(character.stand_in for character in characters), rules)
    tokens = []
    for first, last in pairwise(accumulate(map(len, stand_ins), initial=0)):
        own = characters[first:last]
        tokens.append(("".join(character.form for character in own), (own[0].start, own[-1].end)))
    return tokens
