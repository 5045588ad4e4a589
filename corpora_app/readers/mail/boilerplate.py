"""Disclaimers and signature blocks, which give themselves away by repeating."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from corpora_app.readers.builder import set_aside_more
from corpora_app.readers.mail.additions import PARAGRAPH
from corpora_app.readers.mail.headers import ADDRESS
from corpora_app.readers.mail.quoting import SIGNATURE
from corpora_app.readers.patterns import deferred
from corpora_app.readers.reading import ReadText, SetAside

DISCLAIMER = "Disclaimer"

_LINE = deferred(r"\S.*")
_FORMULA = deferred(
    r"intended (?:recipient|addressee|solely|only for)|received this \S+ in error"
    r"|(?:is|are|be|contains?) (?:strictly |private and )?(?:confidential|privileged)"
    r"|notify the sender|strictly prohibited|unauthori[sz]ed (?:use|review|disclosure|copying)"
    r"|registered (?:office|in england)|accepts? no liability|not necessarily (?:those|represent)"
    r"|originated (?:from )?outside|do not click links|consider the environment|for viruses"
    r"|to unsubscribe|you are subscribed|vertrauliche|irrtümlich erhalten|confidentiel"
    r"|par erreur|confidencial|por error|informazioni riservate|per errore"
)
_SELF_REFERENCE = deferred(
    r"\b(?:this (?:e-?mail|message|communication|transmission)|disclaimer|confidentiality)", re.I
)
_CONTACT = deferred(
    r"\d[\d ().-]{7,18}\d{2}|www\.|https?://|\S \| \S|\b(?:Ltd|LLC|LLP|Inc|GmbH|plc|PLC|Limited"
    r"|University|Department|Manager|Director|Officer|Engineer|Solicitor|Partner|Assistant"
    r"|Consultant|President|Professor|CEO|Head of)\b"
)
_SIGN_OFF = deferred(
    r"(?:(?:with |my )?(?:kind(?:est)?|best|warm(?:est)?|many|all the(?: very)?|yours|lots of) )?"
    r"(?:regards|wishes|best|thanks|thank you|cheers|sincerely|faithfully|truly|yours|love|ta"
    r"|take care|rgds|br|(?:mit freundlichen|viele|liebe) grü(?:ß|ss)en?|cordialement|saludos"
    r"|cordiali saluti|met vriendelijke groet)\b[,.!]? ?(?P<name>\S+(?: \S+)?)?",
    re.I,
)
_NAME_WORDS = 3

Line = re.Match[str]


def set_aside_repeats(texts: Sequence[ReadText]) -> list[ReadText]:
    """Return one sender's messages, in order, with their repeated boilerplate set aside."""
    # A message that was sent twice is one message: its last lines are no signature.
    messages = {tuple(map(_key, _LINE.finditer(text.text))) for text in texts}
    counts = Counter(line for message in messages for line in set(message))
    return [set_aside_more(text, partial(_find_repeats, counts=counts)) for text in texts]


def set_aside_each_senders_repeats(texts: Sequence[ReadText]) -> list[ReadText]:
    by_sender = defaultdict(list)
    for text in texts:
        by_sender[text.sender].append(text)
    trimmed = {sender: iter(set_aside_repeats(own)) for sender, own in by_sender.items()}
    return [next(trimmed[text.sender]) for text in texts]


def find_disclaimers(words: str) -> Iterator[SetAside]:
    """Find paragraphs so thick with legal formulas that they need no second sighting."""
    opening = len(words) - len(words.lstrip())
    for paragraph in PARAGRAPH.finditer(words):
        if len(paragraph[0]) > 80 and len(_formulas(paragraph[0])) >= 3:
            # It may follow the message with no empty line between.
            lines = _LINE.finditer(words, *paragraph.span())
            first = next((line for line in lines if _SELF_REFERENCE.search(line[0])), None)
            if first and first.start() > opening:
                yield SetAside(first.start(), paragraph.end(), DISCLAIMER)


def _key(line: Line) -> str:
    return " ".join(line[0].split())


def _formulas(text: str) -> set[str]:
    return set(_FORMULA.findall(" ".join(text.lower().split())))


def _find_repeats(words: str, counts: Counter[str]) -> Iterator[SetAside]:
    lines = list(_LINE.finditer(words))
    for repeated, group in groupby(lines, key=lambda line: counts[_key(line)] > 1):
        if not repeated:
            continue
        run = list(group)
        closing = run[-1] is lines[-1]
        block = _boilerplate(run, words, closing=closing and run[0] is not lines[0])
        if block:
            start, end = block[0].start(), block[-1].end()
            yield SetAside(start, end, DISCLAIMER if _formulas(words[start:end]) else SIGNATURE)


def _boilerplate(run: list[Line], words: str, closing: bool) -> list[Line]:
    """Return the part of a run of repeated lines that the author did not type each time."""
    paragraphs = _paragraphs(run, words)
    stock = [paragraph for paragraph in paragraphs if _is_stock(paragraph, closing)]
    after_sign_off = _after_sign_off(run)
    if not stock:
        # Under the name, anything but a postscript or kisses is a stored signature.
        rest = run[after_sign_off:] if closing and after_sign_off else []
        typed = not rest or re.fullmatch(r"p\.? ?s\b.*|[xo\W]+", rest[0][0], re.I)
        return [] if typed else rest
    first = run.index(stock[0][0])
    if not _formulas(run[first][0]):
        # A bare first name is a sign-off too.
        after_name = next(
            (n for n, line in enumerate(run[: first + 1], 1) if line[0].strip().isalpha()), 0
        )
        first = after_sign_off or after_name or first
    return run[first:] if closing else run[first : run.index(stock[-1][-1]) + 1]


def _paragraphs(run: list[Line], words: str) -> list[list[Line]]:
    paragraphs = [[run[0]]]
    for line in run[1:]:
        if words.count("\n", paragraphs[-1][-1].end(), line.start()) > 1:
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _is_stock(paragraph: list[Line], closing: bool) -> bool:
    text = "\n".join(line[0] for line in paragraph)
    if len(_formulas(text)) >= (1 if closing else 2):
        return True
    if _CONTACT.search(text) or ("@" in text and ADDRESS.search(text)):
        return closing or len(paragraph) >= 3
    return False


def _after_sign_off(run: list[Line]) -> int:
    """Count the lines up to the end of "Cheers," and the name under it; 0 if there are none."""
    for number, line in enumerate(run):
        if sign_off := _SIGN_OFF.fullmatch(line[0].strip()):
            below = run[number + 1][0] if number + 1 < len(run) else ""
            is_name = 0 < len(below.split()) <= _NAME_WORDS and not _CONTACT.search(below)
            return number + 1 + (is_name and not sign_off["name"])
    return 0
