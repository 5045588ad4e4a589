"""Transcripts that are typed up, or copied from a chat window: a name begins each turn."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import PurePosixPath

from msgspec.structs import replace

from corpora_app.readers.builder import NOTICE, set_aside_all, set_aside_more
from corpora_app.readers.chats import section_labels
from corpora_app.readers.chats.messages import without
from corpora_app.readers.chats.notices import find_notices
from corpora_app.readers.dates import read_dates
from corpora_app.readers.mail.headers import is_label
from corpora_app.readers.patterns import deferred
from corpora_app.readers.reading import Choices, Reading, ReadText, SetAside

_USUAL_TURN = 60  # words, on average; longer ones are sections under headings
_PLAIN_NAME = (
    r"(?!(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b)[^\W\d][\w.'’#-]{0,24}+"
    r"(?: [^\s\d:,;!?\"“”()<>\[—][^\s:,;!?\"“”()<>]{0,23}+){0,3}?|\+?\d[\d ()-]{6,18}\d"
)
_NAME = rf"(?P<name>{_PLAIN_NAME})"
_DAY = r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|[A-Z][a-z]{2,8} \d\d?, \d{4}|\d\d? [A-Z][a-z]{2,8} \d{4})"
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[ \u202f]?[AaPp][Mm])?"
_RECENT_DAY = r"Today|Yesterday|\d\d?[/.]\d\d?\.?"
_WHEN = rf"(?:(?:{_DAY}|{_RECENT_DAY}),? {{1,2}}(?:at )?)?{_CLOCK}"
# Where a stamp marks the line out, a name may be as a directory has it: "Holt, Bea (Sales)".
_LISTED_NAME = (
    rf"(?P<name>(?:(?:{_PLAIN_NAME})(?:, [^\W\da-z][^\s,:]{{0,24}}+(?: [^\s,:(]{{1,24}}+)?)?"
    r"(?: \([^()\n]{1,40}\))?|[\w.+-]{1,64}@[\w.-]{3,80}))"
)
_STAMP = rf"(?P<stamp>{_WHEN})"
_TEAMS_STAMP = rf"(?P<stamp>(?:[^\W\d]{{3,12}} )?{_WHEN})"  # with a weekday in any language
_COLON = r":(?:[ \t\xa0]++|[ \t]*+\n++)(?=\S)"
_MARKS = ((":", 3), ("> ", 3), ("] ", 2))  # a transcript has so many of one of these
_MINUTES = re.compile(r":\d\d")
# These two need no time of day.
_NAMED = rf"(?:[\[(]?{_STAMP}[\])]? (?:- )?)?{_NAME}(?: [\[(]{_WHEN}[\])])?{_COLON}"  # Ann: …
_IRC = rf"(?:\[?{_STAMP}\]? )?<[@+]?{_NAME}> "
_LAYOUTS = (
    _NAMED,
    rf"\[{_TEAMS_STAMP}\] {_LISTED_NAME} ?\n",  # Teams, and Discord's exports
    rf"{_LISTED_NAME}(?: [—–-] |\s{{2,4}}| ?\[){_STAMP}\]?\n",  # Slack and Discord
    rf"{_STAMP}(?: \(.{{1,80}}\))?\n{_NAME}\n",  # iMessage's exports
    _IRC,
    rf"{_STAMP}\s{{1,3}}From {{1,2}}{_NAME} {{1,2}}to .{{1,60}}?:\s++",  # Zoom
    rf"(?<![^\n]\n){_NAME}\n(?=(?:.++\n){{1,20}}?{_STAMP}$)",  # Messenger, with the time last
    # Slack, and newer Teams, which first repeats the message's opening words for screen readers
    rf"(?:.{{1,100}} by .{{1,60}}\n{{1,2}})?(?![a-z]){_LISTED_NAME}(?<![.?!])\n{{1,2}} {{0,2}}"
    rf"{_TEAMS_STAMP}(?: Edited)?\n(?=\n?.)",
)
# What a chat's window shows under a message: reactions, replies and edits.
_UNDER_A_MESSAGE = deferred(
    r"(?<!\n)(?:\n++[ \t]*+(?:(?:(?:like|heart|laugh|surprised|sad|angry) \d{1,3} ?)+"
    r"|Edited|\(edited\)"
    r"|(?:[^\w\n]{1,12}\n++){0,9}+\d{1,3} [\w ]{1,40} reactions?\.?(?:\n++\d{1,3})?"
    r"|:[\w+:-]{1,60}:\n++\d{1,3}|\d{1,3} repl(?:y|ies)(?:\n*+Last reply .{1,60})?"
    r"|has context menu"
    r"|\(\d{1,3} liked\)|(?:[^\w\x00-\u25ff]{1,7} ?\d{1,3} ?){1,9})$){1,20}\Z| \(edited\)$",
    re.M,
)
_FULL_HEADING = deferred(r"\s*\[.+\] [^\W\da-z]\S* [^\W\da-z].*\n")
_SENTENCE = deferred(r" [a-z]+ \w+[.?!](?:\s|$)")  # its end; a mere heading has few
_SPLIT = (
    "It reads as a transcript, so it was split by the name that begins each turn. If one person "
    "wrote it all, as with a play, give every name to that person."
)
_QUOTED = (
    "It quotes a conversation, whose lines were set aside. Restore any that are the author's own."
)
_QUESTIONS = (
    "It is set out as questions and answers, and only the answers count. Restore the questions if "
    "the author wrote them too."
)


def read_transcript(reading: Reading, name: str, choices: Choices) -> Reading:
    """Split a document that is a transcript, or set aside what others say in it."""
    [text] = reading.texts
    words = text.text
    turns = _turns(words)
    if all(section_labels.is_question_or_answer(turn["name"]) for turn in turns):
        asks = "Q" in words
        answers = _without(reading, section_labels.find_questions, _QUESTIONS) if asks else reading
        if answers is not reading or not turns:
            return answers
    if not _is_transcript(words, turns):
        return _without(reading, _quoted_lines, _QUOTED)
    return _split(reading, turns, name, choices)


def _without(reading: Reading, find: Callable[[str], list[SetAside]], note: str) -> Reading:
    [text] = reading.texts
    trimmed = set_aside_more(text, find)
    if trimmed is text:
        return reading
    return replace(reading, texts=[trimmed], notes=(*reading.notes, note))


def _split(reading: Reading, turns: list[re.Match[str]], name: str, choices: Choices) -> Reading:
    words, texts = reading.texts[0].text, []
    if heading := words[: turns[0].start()].strip():
        texts.append(ReadText(heading, set_aside_all(heading, "Before the first turn")))
    stem = PurePosixPath(name).stem
    dates = read_dates([turn["stamp"] or "" for turn in turns], choices.date_order)
    for turn, said, date, day in zip(
        turns, _said(words, turns), dates.values, dates.days, strict=True
    ):
        thread = f"{stem}, {day}" if day else stem
        message = ReadText(said, find_notices(said), turn["name"], date, thread)
        if turn["stamp"]:
            message = without(set_aside_more(message, _closing_stamp), _UNDER_A_MESSAGE)
        texts.append(message)
    notes = (*reading.notes, _SPLIT)
    return replace(reading, texts=texts, notes=notes, date_order_unknown=dates.order_unknown)


def _closing_stamp(said: str) -> list[SetAside]:
    stamp = re.search(rf"\n{_DAY},? {_CLOCK}$", said)
    return [SetAside(*stamp.span(), NOTICE)] if stamp else []


def _turns(words: str) -> list[re.Match[str]]:
    if not any(mark[0] in words and words.count(mark) >= fewest for mark, fewest in _MARKS):
        return []
    possible = _LAYOUTS if _MINUTES.search(words) else (_NAMED, _IRC)
    layouts = (re.compile(rf"^[ \t]{{0,8}}+{layout}", re.M) for layout in possible)
    return max((_taken_in_turn(layout.finditer(words)) for layout in layouts), key=len)


def _taken_in_turn(matches: Iterable[re.Match[str]]) -> list[re.Match[str]]:
    """Keep them if people take turns: the labels of a form do not come round again."""
    found = [turn for turn in matches if not is_label(turn["name"])]
    counts = Counter(turn["name"] for turn in found)
    # "Here is the thing:" is a sentence, unless it comes round again.
    turns = [
        turn
        for turn in found
        if counts[turn["name"]] > 1 or turn["stamp"] or _is_name(turn["name"])
    ]
    names = [turn["name"] for turn in turns]
    changes = sum(one != other for one, other in pairwise(names))
    recurring = [name for name in names if counts[name] > 1]
    alternate = changes >= 2 and 2 * len(recurring) > len(names)
    # "[10:02] Holt, Bea" on a line of its own is a turn, though its speaker has only one.
    headed = changes and all(_FULL_HEADING.fullmatch(turn[0]) for turn in turns)
    return (
        turns
        if (alternate or headed) and not section_labels.are_section_labels(recurring or names)
        else []
    )


def _is_name(label: str) -> bool:
    first, *others = label.split()
    return not others or not any(word.islower() for word in (first, *others))


def _said(words: str, turns: list[re.Match[str]]) -> list[str]:
    ends = [turn.start() for turn in turns[1:]] + [len(words)]
    return [words[turn.end() : end].rstrip() for turn, end in zip(turns, ends, strict=True)]


def _is_transcript(words: str, turns: list[re.Match[str]]) -> bool:
    """Tell whether little stands outside the turns. A turn may wrap, but seldom has paragraphs."""
    length, heading = len(words.split()), words[: turns[0].start()]
    if all(turn["stamp"] for turn in turns) and len(heading.split()) <= length / 2:
        return True
    if length > _USUAL_TURN * len(turns) or len(_SENTENCE.findall(heading)) > 2:
        return False
    later = sum(len(said.partition("\n\n")[2].split()) for said in _said(words, turns))
    return len(heading.split()) + later <= max(length / 5, 3 * len(turns))


def _quoted_lines(words: str) -> list[SetAside]:
    """Find runs of one-line turns among a few regular speakers, which mere headings never form."""
    turns, ended = _turns(words), f"{words}\n"
    counts = Counter(turn["name"] for turn in turns)
    runs: list[list[re.Match[str]]] = [[]]
    for turn, said in zip(turns, _said(words, turns), strict=True):
        if counts[turn["name"]] > 2:
            runs[-1].append(turn)
        if counts[turn["name"]] <= 2 or "\n" in said:
            runs.append([])
    return [
        SetAside(run[0].start(), ended.index("\n", run[-1].end()), "Quoted conversation")
        for run in runs
        if len(run) > 3 and len({turn["name"] for turn in run}) > 1
    ]
