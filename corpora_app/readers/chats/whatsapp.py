"""WhatsApp's exports, and other transcripts that begin each message with a date and a name."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import PurePosixPath

from corpora_app.readers.builder import NOTICE, set_aside_all, set_aside_more
from corpora_app.readers.chats.notices import MARK, find_notices, is_english
from corpora_app.readers.dates import Dates, read_dates
from corpora_app.readers.patterns import deferred
from corpora_app.readers.reading import Choices, Reading, ReadText, SetAside

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_UNMARK = dict.fromkeys(map(ord, _MARKS)) | {0xA0: " ", 0x202F: " "}
_DATE = (
    r"(?:\d{1,4}\u200f?[-/.] ?\d\d?\u200f?[-/.] ?\d{1,4}\.?(?: ?г\.)?"
    r"|\d\d? [^\W\d]{3,9}\.? \d{4}|[^\W\d]{3,9}\.? \d\d?, \d{4})"
)
_TIME = (
    r"(?:[^\W\d][^\s\d]{0,9}+(?:[^\S\n][^\s\d]{1,6}+)?[^\S\n]?)?"  # such as "klo" or "下午"
    r"\d\d?(?:[:.]|\s?h\s?)\d\d(?:[:.]\d\d|\smin\s\d\d\ss)?"
    r"(?:\s?[^\W\d][^\d\n\]:–-]{0,20}?)?\u200f?"
)
_PLAIN_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[APap][Mm])?"
_STAMP = rf"(?P<stamp>{_DATE}\u200f?[,،]?\s{_TIME}|{_TIME},?\s{_DATE})"
_LEAD = rf"^(?P<lead>[{_MARKS} \t]{{0,8}})"
_NAME_FOLLOWS = r"(?=[^\n:]{1,40}: )"
# Messages copied out of a chat keep a shorter stamp, often with no year.
_COPIED = rf"\[(?P<stamp>(?:[\d/.-]{{3,10}},? )?{_TIME}(?:, [\d/.-]{{3,10}})?)\] {_NAME_FOLLOWS}"
# Only these two have no brackets.
_ANDROID = rf"{_LEAD}{_STAMP}[^\S\n][-–][^\S\n]"
_OLD_IOS = rf"{_LEAD}(?P<stamp>{_DATE},? {_PLAIN_TIME})(?:: |[ \t]{_NAME_FOLLOWS})"
_STYLES = (
    rf"{_LEAD}\[{_STAMP}\][^\S\n]",  # iOS
    _ANDROID,
    rf"{_LEAD}{_COPIED}",
    _OLD_IOS,
    rf"{_LEAD}(?P<sender>[^\n\[]{{1,60}}), \[{_STAMP}\]:?\n",  # copied out of Telegram
)
_STAMP_LIKE = deferred(r"\n[^\n]{0,80}?\d(?:[:.]|\s?h\s?)\d\d")
_SENDER = deferred(r"([^\n]{1,80}?):(?:[ \xa0]|$)", re.M)
# A notice that quotes a group's name may hold a colon, which is then inside the quotation.
_NOTICE = deferred(
    r'^[^"]*"(?:[^"]*"[^"]*")*[^"]*$|[“„«][^”“»]*$| (?:changed|created) (?:the|this|group) '
    r"|(?:\S+ ){4}\S+[.。] "  # a whole sentence is no name
)
_ENCRYPTION = deferred(
    r"Ende-zu-Ende-verschl|chiffrés de bout en bout|cifrados de extremo a extremo"
    r"|crittografati end-to-end|criptografia de ponta a ponta|end-to-end versleuteld"
)
_SHORT_DATE = deferred(r"\d\d[-/]\d\d[-/]\d\d\b")
_RIGHT_TO_LEFT = deferred("[\u0590-\u08ff]")
_EDIT_MARK = deferred(r"\S <([^<>\n]{5,60})>$", re.M)
_OPENING = 3000


def chat_style(text: str) -> re.Pattern[str] | None:
    """Tell a transcript from prose that quotes one, and from a diary with dated entries."""
    if not _STAMP_LIKE.search(f"\n{text[:_OPENING]}"):
        return None
    possible = _STYLES if "[" in text[:_OPENING] else (_ANDROID, _OLD_IOS)
    styles = (re.compile(style, re.M) for style in possible)  # compiled only if there is need
    firsts = [match for style in styles if (match := style.search(text, 0, _OPENING))]
    if not firsts:
        return None
    first = min(firsts, key=lambda match: match.start())
    stamps = list(first.re.finditer(text, 0, 20 * _OPENING))
    named = sum(_split(stamp, stamp.end() + 100)[0] is not None for stamp in stamps)
    preamble = len(text[: first.start()].split())
    if preamble and (named < 2 or preamble > 15 * named):
        return None
    return first.re if 4 * named > len(stamps) or "end-to-end" in text[:_OPENING] else None


def read_chat(text: str, style: re.Pattern[str], name: str, choices: Choices) -> Reading:
    stamps = list(style.finditer(text))
    dates = _dates([stamp["stamp"].translate(_UNMARK) for stamp in stamps], choices)
    chat = PurePosixPath(name).stem
    edit_marks = [
        mark.rstrip(".").split()
        for mark, _ in Counter(_EDIT_MARK.findall(text)).most_common(5)
        if find_notices(f"<{mark}>") and not is_english(mark)
    ]
    texts = []
    if preamble := text[: stamps[0].start()].strip():
        texts.append(ReadText(preamble, set_aside_all(preamble, "Before the first message")))
    ends = [stamp.start() for _, stamp in pairwise(stamps)] + [len(text)]
    for stamp, end, date, day in zip(stamps, ends, dates.values, dates.days, strict=True):
        sender, content = _split(stamp, end)
        opening_notice = len(texts) < 2 and _ENCRYPTION.search(content)
        if sender is None or opening_notice or _is_deletion(content, edit_marks):
            passages = set_aside_all(content, NOTICE)
        else:
            passages = find_notices(content) or _marked(content, MARK in stamp["lead"])
        message = ReadText(
            content, passages, sender, date, thread=f"{chat}, {day}" if day else chat
        )
        texts.append(set_aside_more(message, _pasted) if "[" in content else message)
    return Reading("chat", texts, genre="chat", date_order_unknown=dates.order_unknown)


def _is_deletion(content: str, edit_marks: list[list[str]]) -> bool:
    """In any language, "This message was deleted" is "This message was edited" but for a word."""
    words = content.strip().rstrip(".").split() if edit_marks and len(content) < 60 else []
    return any(
        len(words) == len(mark) > 2 and sum(map(str.__ne__, words, mark)) == 1
        for mark in edit_marks
    )


def _dates(stamps: list[str], choices: Choices) -> Dates:
    """A few locales put a year of two digits first, which shows as time running backwards."""
    dates = read_dates(stamps, choices.date_order)
    days = [stamp[:8] for stamp in stamps]
    backwards = not dates.order_unknown and dates.days != sorted(dates.days)
    if backwards and days == sorted(days) and all(map(_SHORT_DATE.match, stamps)):
        year_first = read_dates([f"20{stamp}" for stamp in stamps], None)
        return year_first if all(year_first.values) else dates
    return dates


def _split(stamp: re.Match[str], end: int) -> tuple[str | None, str]:
    """Return the sender, who is None for a notice, and the message that follows a stamp."""
    entry = stamp.string[stamp.end() : end].rstrip("\n")
    if "sender" in stamp.re.groupindex:
        return stamp["sender"], entry
    match = _SENDER.match(entry)
    if match is None or _NOTICE.search(match[1]):
        return None, entry
    # A tilde marks a name that the sender chose, and not one from the address book.
    sender = match[1].translate(_UNMARK).strip().removeprefix("~ ")
    return sender or "Unnamed", entry[match.end() :]


def _marked(content: str, has_attachment: bool) -> tuple[SetAside, ...]:
    """Find the app's words by their mark, which holds in any language."""
    start = content.rfind(MARK) if has_attachment and not content.startswith(MARK) else 0
    if start < 0 or not content.startswith(MARK, start):
        return ()
    if not has_attachment and _RIGHT_TO_LEFT.search(content):
        return ()  # there the keyboard may have put the mark
    end = content.find("\n", start)
    return (SetAside(start, len(content) if end < 0 else end, NOTICE),)


def _pasted(content: str) -> list[SetAside]:
    match = re.search(f"^[{_MARKS}]?{_COPIED}", content, re.M)
    return [SetAside(match.start(), len(content), "Messages pasted from a chat")] if match else []
