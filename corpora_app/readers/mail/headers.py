"""The blocks of "From:", "Sent:" and "Subject:" lines that mail programs write into a text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpora_app.readers.patterns import deferred

_LABELS = {
    "from": "from von de da van från fra od от lähettäjä kimden 发件人 寄件者 差出人 "
    "보낸_사람 보낸사람 від από feladó de_la מאת من จาก từ dari",
    "sent": "sent gesendet envoyé enviado enviada enviado_el enviada_em inviato verzonden skickat "
    "sendt wysłano odesláno отправлено lähetetty gönderildi 发送时间 送信日時 寄件日期 "
    "보낸_날짜 надіслано στάλθηκε elküldve trimis נשלח تاريخ_الإرسال đã_gửi dikirim",
    "date": "date datum fecha data dato дата tarih 日期",
    "to": "to an à a para aan till til do komu pour кому vastaanottaja kime 收件人 宛先 "
    "收件者 받는_사람 받는사람 προς címzett către אל إلى đến kepada",
    "subject": "subject betreff objet asunto assunto oggetto onderwerp ämne emne temat předmět "
    "sujet тема aihe konu 主题 件名 主旨 제목 θέμα tárgy subiect נושא الموضوع chủ_đề",
    "other": "cc bcc kopie копия 抄送 참조 reply-to importance attachments wichtigkeit priority",
}
_FIELDS = {
    label.replace("_", " "): field for field, labels in _LABELS.items() for label in labels.split()
}
_LINE = deferred(r"[ \t]{0,20}\*{0,2}([^\W\d][\w -]{0,12}?)\s?\*{0,2}[:：]\*{0,2}(.*)")
_WEBMAIL = deferred(r"([^<>]{0,80}<[^<>]{3,100}>)\s{1,9}(\S.{9,60})")
_ANY_LINE = deferred(
    r"[ \t]{0,20}\*{0,2}([^\s\d:：*>][^\d:：*@<]{0,24}?)\s?\*{0,2}[:：]\*{0,2}(.*)"
)
_ABOVE_HEADER = deferred(r"_{16,}|-{5}[^\s-][^-]{2,40}-{5}")  # as Outlook rules one off
_NOTICE_LABEL = deferred(r"when|where|what|who|time|place|venue|location|name|phone", re.I)
_NAMED_ADDRESS = deferred(r"(?:<|\[mailto:)[^<>\s]{1,100}@")
_REPLY_PREFIXES = deferred(
    r"(?:(?:re|fwd?|aw|wg|r|i|rv|res|enc|tr|sv|vs|vl|vb|antw|odp|pd|ynt|ilt|vá|απ|σχετ|отв|回复|回覆"
    r"|答复|转发|轉寄|회신|전달|返信|転送|השב|رد) ?[:：] ?|\[[^\[\]]{1,40}\] ?)*",  # or a [tag]
    re.I,
)
_MOST_LINES = 24

ADDRESS = deferred(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
CLOCK = deferred(r"\d:\d\d|\d ?h ?\d\d|(?<![\d.])\d\d?\.\d\d(?!\.?\d|\.\s?\d)|\d[時时시] ?\d")
YEAR = deferred(r"\d{4}|\d[/.-]\d\d?[/.-]\d")


class HeaderBlock(NamedTuple):
    end: int  # the first line after it
    fields: dict[str, str]

    @property
    def date(self) -> str:
        return self.fields.get("sent") or self.fields.get("date", "")

    @property
    def is_mail(self) -> bool:
        """A memo or an itinerary has some of the labels, but no address and no time of sending."""
        people = f"{self.fields['from']} {self.fields.get('to', '')}"
        timed = "subject" in self.fields and CLOCK.search(self.date)
        return "sent" in self.fields or bool(timed or ADDRESS.search(people))


def header_block(lines: Sequence[str], start: int, subject: str = "") -> HeaderBlock | None:
    """`subject` is that of the message which the lines are in, if it is known."""
    known = _labelled_header(lines, start) if _field(lines[start]) else None
    shaped = _header_by_shape(lines, start, subject)
    if known and not (shaped and shaped.end > known.end):
        return known
    return shaped or _webmail_header(lines, start)


def _labelled_header(lines: Sequence[str], start: int) -> HeaderBlock | None:
    fields: dict[str, str] = {}
    end = start
    for number in range(start, min(start + _MOST_LINES, len(lines))):
        line = lines[number]
        if (found := _field(line)) and (found[0] == "other" or found[0] not in fields):
            fields[found[0]] = found[1]
            end = number + 1
        elif line.strip() and not (number == end and _continues(lines, number, fields)):
            break
        elif line.strip():
            end += 1
    if "from" not in fields or len(fields) < (2 if ADDRESS.search(fields["from"]) else 3):
        return None
    return HeaderBlock(end, fields)


def _header_by_shape(lines: Sequence[str], start: int, subject: str) -> HeaderBlock | None:
    """In any language, a header is a few labelled lines: people, one time, and a subject."""
    ruled = any(_ABOVE_HEADER.fullmatch(line.strip()) for line in lines[max(0, start - 2) : start])
    if not (subject or ruled or "@" in "".join(lines[start : start + _MOST_LINES])):
        return None  # nothing could vouch for it, and a list may have a colon on every line
    values, end = _labelled_lines(lines, start)
    people = [value for value in values if ADDRESS.search(value)]
    two_parties = sum(map(_is_named, people)) > 1
    dates = [value for value in values[:5] if value not in people and YEAR.search(value)]
    times = [date for date in dates if CLOCK.search(date)] or dates * (
        two_parties and len(values) > 3
    )
    if len(values) < 3 or not times:
        return None
    same_subject = bool(topic(subject)) and topic(subject) in map(topic, values)
    # Within one organisation, Outlook gives names without addresses.
    vouched_for = same_subject or ruled or _NAMED_ADDRESS.search(values[0])
    if not ((vouched_for and len(values) > 3) or two_parties):
        return None
    # Thunderbird begins with the subject, and the others end with it.
    subject_first = values[-1] in people and values[0] not in people
    sender, title = (people[0], values[0]) if subject_first else (values[0], values[-1])
    fields = {"from": sender, "sent": times[0]}
    return HeaderBlock(end, fields if title in (*people, *times) else fields | {"subject": title})


def _is_named(value: str) -> bool:
    return bool(_NAMED_ADDRESS.search(value) or ADDRESS.fullmatch(value))


def _labelled_lines(lines: Sequence[str], start: int) -> tuple[list[str], int]:
    """Return the values in a run of "Label: value" lines, and where it ends."""
    values: dict[str, str] = {}
    end, spaced = start, False
    for number in range(start, min(start + _MOST_LINES, len(lines))):
        line = lines[number][:1000]
        if match := _ANY_LINE.match(line):
            label = match[1]
            if label in values or label.count(" ") > 2 or _NOTICE_LABEL.fullmatch(label):
                break
            values[label], end = match[2].strip(), number + 1
        elif not values:
            break
        elif not line.strip():
            # A word processor may make a paragraph of every line.
            spaced = spaced or len(values) == 1
            if not spaced:
                break
        elif number == end and "@" in line and "@" in lines[number - 1]:
            end += 1  # a long list of recipients wraps
        else:
            break
    return list(values.values()), end


def _webmail_header(lines: Sequence[str], start: int) -> HeaderBlock | None:
    """Gmail prints the sender and the time on one line, with no labels, and then "To:"."""
    match = _WEBMAIL.fullmatch(lines[start][:300].strip())
    if not (match and ADDRESS.search(match[1]) and CLOCK.search(match[2])):
        return None
    fields, end = {"from": match[1], "date": match[2]}, start + 1
    for number, line in enumerate(lines[end : end + 6], end):
        if (found := _field(line)) and found[0] in ("to", "other"):
            fields[found[0]], end = found[1], number + 1
        elif line.strip():
            break
    return HeaderBlock(end, fields) if "to" in fields else None


def is_label(word: str) -> bool:
    """Tell "From" or "Subject" from a person's name. The shortest, such as "A", could be either."""
    return word.lower() in ("to", "cc") or (len(word) > 3 and word.lower() in _FIELDS)


def _field(line: str) -> tuple[str, str] | None:
    match = _LINE.match(line)
    field = _FIELDS.get(match[1].lower()) if match else None
    return (field, match[2].strip()[:1000]) if match and field else None


def _continues(lines: Sequence[str], number: int, fields: dict[str, str]) -> bool:
    """A long list of recipients wraps, and then the labels go on."""
    labels = [found for line in lines[number + 1 : number + 4] if (found := _field(line))]
    return bool(labels) and labels[0][0] not in {*fields, "from"}


def topic(subject: str) -> str:
    """Return what the subjects of a message and of its replies have in common."""
    subject = " ".join(subject.split())
    return _REPLY_PREFIXES.sub("", subject, count=1).casefold()
