"""What messaging apps write into a conversation: known by its shape, or else by its wording."""

import re

from corpora_app.readers.builder import NOTICE, set_aside_all
from corpora_app.readers.chats import notice_wordings as wordings
from corpora_app.readers.chats.messages import REACTION
from corpora_app.readers.patterns import deferred
from corpora_app.readers.reading import SetAside

MARK = "\u200e"  # WhatsApp for iOS puts a left-to-right mark before its own words

_MARKS = f"{MARK}\u200f"
_OMITTED = rf"(?:{wordings.MEDIA}) (?:{wordings.OMITTED})"
_WHOLE_MESSAGE = deferred(
    rf"null|(?:{wordings.DELETED}|{wordings.EVENTS}"
    r"|[^\n:]{2,30} ?: ?https://(?:maps\.google\.com/\?q=|foursquare\.com/v/)\S{1,200}"
    r"|(?:location|standort|ubicación|localisation|posizione): https?://\S{1,200}"
    rf"|(?:.{{1,200}}\.\w{{2,5}} (?:• .{{1,20}} )?)?{MARK}?{_OMITTED})[.。।]?",
    re.I,
)
_LINE_END = rf"(?=[ {_MARKS}]{{0,9}}$)"
_IN_BRACKETS = r"[^\W\d][^()<>\n]{1,50}"
_IN_A_LINE = deferred(
    r"^.{1,200}\.\w{2,5} • .{1,20}<[^<>\n]{1,300}>"
    # An attachment: under a name that the app gave it, or any name and a phrase in brackets.
    rf"|^[{_MARKS}]{{0,3}}[A-Z]{{3}}-\d{{8}}-WA\d{{4}}\S{{0,8}}"
    rf" ?[(（]{_IN_BRACKETS}[)）]{_LINE_END}"
    r"(?:\n.{1,200}\.(?:pdf|docx?|xlsx?)$)?"
    rf"|^.{{1,200}}\.\w{{2,5}} \((?:{wordings.FILE_ATTACHED}|(?P<file>{_IN_BRACKETS}))\){_LINE_END}"
    r"(?:\n.{1,200}\.(?:pdf|docx?|xlsx?)$)?"
    rf"| ?{MARK}?< ?(?:(?:{wordings.ATTACHED}) ?: |[^<>\n]{{0,40}}?\d{{8}}-)[^<>\n]{{1,300}}>"
    rf"| ?{MARK}?<[^<>\n]{{0,40}}(?:omitted|edited|bearbeitet|modifi[éc]|edit[óa]|bewerkt)"
    rf"[^<>\n]{{0,20}}>{_LINE_END}"
    rf"|^<(?:medi|médi|multim|mídia|arquivo de mídia|без медиа)[^<>\n]{{0,30}}>{_LINE_END}"
    rf"| {MARK}{_OMITTED}{_LINE_END}|\ufffc"
    # In any language, missing media and an edit are a phrase in angle brackets, at the very end.
    rf"|(?:\A| )[{_MARKS}]{{0,3}}<(?P<angled>[^\W\d][^\d<>/=@:\n]{{2,60}})>[ {_MARKS}]{{0,9}}\Z",
    re.I | re.M,
)
_VOTES = rf" \([{_MARKS}]?(?:\d{{1,5}} ?[^\d()\n]{{1,15}}|[^\d()\n]{{1,15}} \d{{1,5}})\)$"
_POLL = deferred(
    rf"(?P<poll>[^\n:a-z]{{2,20}}:\n)(?:.+\n){{1,9}}?(?P<option>[^\n:a-z]{{2,20}}: ).+{_VOTES}",
    re.M,
)
# Between makes of phone, a reaction arrives as a text that quotes the other person.
_REACTION = deferred(
    rf"(?:{wordings.REACTED}) (?:[“„«\"].*[”“»\"]|an image|a movie|an attachment)"
    r"|\u200a?\u200b\S{1,12}\u200b .{1,12} [“„«\"].*",  # Google's, whose marks hold in any language
    re.S,
)


def find_notices(message: str) -> tuple[SetAside, ...]:
    if _WHOLE_MESSAGE.fullmatch(message.strip().strip(_MARKS)):
        return set_aside_all(message, NOTICE)
    if poll := _POLL.match(message):
        labels = rf"\A{re.escape(poll['poll'])}|^{re.escape(poll['option'])}|{_VOTES}"
        return tuple(
            SetAside(*label.span(), NOTICE) for label in re.finditer(labels, message, re.M)
        )
    found = _IN_A_LINE.finditer(message) if re.search(f"[<(（\ufffc{MARK}]", message) else ()
    notices = tuple(SetAside(*match.span(), NOTICE) for match in found if _is_the_apps(match))
    return notices or find_reaction(message)


def _is_the_apps(match: re.Match[str]) -> bool:
    """People type "<Big hug>" and "plan.pdf (the new one)". The app's English is all listed."""
    phrase = match["angled"] or match["file"]
    if phrase is None:
        return True
    is_phrase = " " in phrase or (not phrase.isascii() and phrase.lower() == phrase.upper())
    return (
        is_phrase and not (match["angled"] and "a" <= phrase[0] <= "z") and not is_english(phrase)
    )


def is_english(phrase: str) -> bool:
    """Tell whether most of the words are. Names, and words of two letters, show nothing."""
    from corpora_app.annotation.spelling import is_standard

    first, *others = re.findall(r"[^\W\d_]+", phrase) or [""]
    words = [word.lower() for word in (first, *filter(str.islower, others))]
    telling = [word for word in words if len(word) > 2 or not word.isascii()] or words
    return bool(3 * is_standard(telling).sum() >= 2 * len(telling))


def find_reaction(message: str) -> tuple[SetAside, ...]:
    return set_aside_all(message, REACTION) if _REACTION.fullmatch(message) else ()
