"""Other people's words inside a message: quotations, forwards, and what mail programs add."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby, takewhile

from corpora_app.readers.builder import FORWARDED
from corpora_app.readers.mail.headers import ADDRESS, CLOCK, YEAR, HeaderBlock, header_block
from corpora_app.readers.patterns import deferred
from corpora_app.readers.reading import SetAside

QUOTED = "Quoted message"
SIGNATURE = "Signature block"
ADDED = "Added by the mail program"

_QUOTE = deferred(r"[ \t]{0,4}>(?![_.:;=]\S{0,2}(?:\s|$))")  # and not a face such as >_< or >:(
_PLAIN_QUOTE = deferred(r">+ +[^\W\d]")
_VERBS = (
    "wrote|writes|schrieb|a écrit|escribió|ha scritto|schreef|geschreven|escreveu|skrev|napisał"
    "|napsal|kirjoitti|написал|пишет|yazdı|írta|a scris|έγραψε|пише|כתב|كتب|đã viết|menulis|写道"
)
_VERB = deferred(rf"\b(?:{_VERBS})|^Quoting |写道|寫道|작성|書きました|のメール|เขียนว่า")
_OPENER = deferred(r"\W{0,12}(?:On|Am|Le|El|Il|Op|Em|Den|W dniu|Dne|At|In a message dated) ")
_ADDRESS_LAST = deferred(rf"[>)] ?(?:{_VERBS})?[ \xa0]?[:：]$")
_YEAR_OR_DATE = deferred(r"\d{4}|\d[/.]\d")
_ORIGINAL = (
    "original message|reply message|ursprüngliche nachricht|original-nachricht|originalnachricht"
    "|message d['’]origine|message original|mensaje original|messaggio originale|mensagem original"
    "|oorspronkelijk bericht|ursprungligt meddelande|oprindelig meddelelse|opprinnelig melding"
    "|исходное сообщение|(?:please )?(?:reply|type your reply) above this line"
)
_FORWARD = (
    "forwarded message|forwarded by|weitergeleitete[nr]? nachricht|message transféré"
    "|message réexpédié|mensaje reenviado|messaggio inoltrato|mensagem encaminhada"
    "|doorgestuurd bericht|vidarebefordrat meddelande|пересылаемое сообщение"
)
_RULED = tuple("-_=*#")  # how a marker with no colon begins
_MARKER = deferred(
    rf"(?:[{''.join(_RULED)}]{{2,40}} ?(?:{_ORIGINAL}|(?P<ruled>{_FORWARD}))\b.{{0,120}}"
    rf"|(?:begin|anfang der|début du|inicio del|inizio|início da) (?P<begun>{_FORWARD})\s?:)",
    re.I,
)
_NAMES_A_MESSAGE = deferred(  # Apple's "Begin forwarded message:" in further languages
    r".{0,30}(?:meld|medd|besked|viest|zpráv|wiadom|üzenet|ileti|bericht|mesaj|сообщ|повідом|μήνυμ"
    r"|μηνύμ|メッセージ|메시지|邮件|郵件).{0,20}[:：]",
    re.I,
)
_LEAD_IN = deferred(r"(?:[:：]|wrote -{2,5})$")
_DASHED = deferred(r"-{2,20} ?[^\s-]{2,20}(?:[ -][^\s-]{1,20}){0,3} ?-{2,20}")
_RULE = deferred(r"[-_=]{8,}")
_WHOLE_ADDRESS = deferred(r"<\s?[^<>\s]{1,100}@[^<>\s]{1,200}(?:<mailto:\S{1,200}>)?\s?>")
# Programs for right-to-left languages fence names and addresses with these invisible marks.
_DIRECTION_MARKS = deferred("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_WRAP = 66  # no program wraps a line sooner
_NOTES_STAMP = deferred(r"\d\d/\d\d/\d{2,4} \d\d:\d\d(?::\d\d)? [AP]M$")
_DEVICE = deferred(
    r"(?:(?:sent (?:from|via|with|using)|get outlook for|envoyé de|enviado d[eo]|inviato da"
    r"|verzonden (?:vanaf|met)|verstuurd vanaf|skickat från|sendt fra|lähetetty|wysłane z"
    r"|odesláno z|отправлено (?:с|из)|надіслано з|trimis de pe|στάλθηκε από) .{0,25}"
    r"\b(?:i(?:phone|pad|os)|android|samsung|galaxy|blackberry|outlook|yahoo|windows|huawei|xperia"
    r"|proton|aol)(?:\b|sta).{0,45}|von meinem .{1,30} gesendet\.?"
    r"|(?:发自我的|從我的|נשלח מה-|나의 ) ?i(?:phone|pad).{0,8}"
    r"|i(?:phone|pad)(?:から送信|에서 보냄|.umdan gönderildi))(?:<http\S{1,200}>)?",
    re.I,
)
# Where a link or a picture stood in the formatted copy of the message.
_LINK = deferred(
    r"(?<=\S) ?<(?:mailto:|tel:|https?://)[^<>\s]{1,2000}>|\[(?:cid:|image: )[^\[\]\n]{1,200}\]"
)
_LONGEST_LINE = 400  # of those that a program writes
_LONGEST_SIGNATURE = 10


def find_quoted(text: str, *, mail: bool, subject: str = "") -> list[SetAside]:
    """Find what is not the sender's. A text not known to be `mail` must show that it is."""
    lines = text.split("\n")
    unmarked = lines if text.isascii() else _DIRECTION_MARKS.sub("", text).split("\n")
    reasons = _Lines(unmarked, mail, subject).classify()
    if not (mail or any(reasons)):
        return []
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    passages: list[SetAside] = []
    first = 0
    for reason, run in groupby(reasons):
        last = first + len(list(run))
        start, end = starts[first], min(starts[last], len(text))
        if reason and start < end:
            passages.append(SetAside(start, end, reason))
        elif "<" in text[start:end] or "[" in text[start:end]:
            passages += (SetAside(*link.span(), ADDED) for link in _LINK.finditer(text, start, end))
        first = last
    return passages


def _particulars(words: str) -> int:
    return sum(bool(part.search(words)) for part in (_WHOLE_ADDRESS, YEAR, CLOCK))


def _is_wrapped(line: str, below: str) -> bool:
    line = line.rstrip()
    full = len(line) + len(below.partition(" ")[0]) >= _WRAP and not line.endswith((".", "?", "!"))
    return full or line.endswith("<") or below.startswith("<")


def _is_stamp(words: str) -> bool:
    """In any language, an attribution is a time and a sender, and very little else."""
    address = _WHOLE_ADDRESS.search(words)
    if not address or _particulars(words) < 3:
        return False
    before, after = words[: address.start()], words[address.end() :]
    if YEAR.search(before):
        return len(after.split()) <= 2 and re.match(r"\D{0,20}\d", before) is not None
    return len(before.split()) <= 4 and not re.search(r"\b(?:by|before|until|the|and)\b", after)


class _Lines:
    def __init__(self, lines: list[str], mail: bool, subject: str) -> None:
        self.lines = lines
        self.subject = subject
        self.mail = mail
        self.first_header_end: int | None = None
        self.reasons = [""] * len(lines)

    def classify(self) -> list[str]:
        """Return, for each line, why it is set aside."""
        for number, line in enumerate(self.lines):
            if self.reasons[number] or not line or _QUOTE.match(line):
                continue
            if found := self._introduction(number):
                first, end, reason = found
                # Under quotation marks, answers may be interleaved. Without them, none can be told.
                self._mark(first, end if self._quote_follows(end) else len(self.lines), reason)
        if self.mail or any(self.reasons) or self._has_block_of_quotes():
            self._mark_quotes()
            self._mark_signatures()
        return self.reasons

    def _introduction(self, number: int) -> tuple[int, int, str] | None:
        """Find the lines that announce another message here: the first, the end and the reason."""
        line = self.lines[number].strip()
        has_colon = ":" in line or "：" in line
        if len(line) > _LONGEST_LINE or not (has_colon or line.startswith(_RULED)):
            return None
        if reason := self._marker(number, line):
            following = self._next_filled(number + 1)
            block = header_block(self.lines, following) if following < len(self.lines) else None
            if block and reason == FORWARDED:
                return number, len(self.lines), reason  # any answers in it are someone else's
            return number, block.end if block else number + 1, reason
        if not has_colon:
            return None
        block = header_block(self.lines, number, self.subject)
        if block and self._is_quoted_header(number, block):
            above = self._last_filled(number)
            top = self.lines[above].strip() if above >= 0 else ""
            ruled = _RULE.fullmatch(top) or _DASHED.fullmatch(top)
            return above if ruled else number, block.end, QUOTED
        if _NOTES_STAMP.search(line) and self._recipients_follow(number):
            above = self._last_filled(number)
            return above if line[0].isdigit() and above >= 0 else number, number + 1, QUOTED
        first = self._attribution(number) if _LEAD_IN.search(line[-12:]) else None
        return None if first is None else (first, number + 1, QUOTED)

    def _marker(self, number: int, line: str) -> str:
        if marker := _MARKER.fullmatch(line):
            return FORWARDED if marker["ruled"] or marker["begun"] else QUOTED
        named = line.endswith((":", "：")) and _NAMES_A_MESSAGE.fullmatch(line)
        if named and self._quoted_header_follows(number):
            return FORWARDED
        # In any other language, it is a few words between dashes, over a labelled address.
        below = "".join(self.lines[number + 1 : number + 2])[:_LONGEST_LINE]
        labelled = _DASHED.fullmatch(line) and re.match(r"[^:：@]{1,25}[:：]", below)
        return QUOTED if labelled and line.startswith("-----") and ADDRESS.search(below) else ""

    def _quoted_header_follows(self, number: int) -> bool:
        first = self._next_filled(number + 1)
        quoted = takewhile(_QUOTE.match, self.lines[first : first + 8])
        lines = [line.lstrip("> ") for line in quoted]
        return bool(lines and header_block(lines, 0))

    def _is_quoted_header(self, number: int, block: HeaderBlock) -> bool:
        # Whatever the first header was, a second one begins another person's message.
        second = self.first_header_end is not None and number >= self.first_header_end
        self.first_header_end = self.first_header_end or block.end
        return block.is_mail or ("subject" in block.fields and (self.mail or second))

    def _attribution(self, last: int) -> int | None:
        """Find where "On Monday, Ann wrote:" begins. It may be wrapped over three lines."""
        first = self._opening_line(last)
        words = " ".join(self.lines[first : last + 1])
        verb, dated = _VERB.search(words), _YEAR_OR_DATE.search(words)
        if ADDRESS.search(words) and (_ADDRESS_LAST.search(words[-40:]) or (verb and dated)):
            return first if verb or dated else None
        if _is_stamp(words):
            return first
        if self._quote_follows(last + 1):
            named = verb and len(words.split()) <= 5 and not re.search(r"\b(?:[yY]ou|I)\b", words)
            stamped = dated and CLOCK.search(words)
            return first if named or stamped or (verb and _OPENER.match(words)) else None
        # With no time of day, "On 4 July 1776, Jefferson wrote:" is the author's own sentence.
        return first if verb and dated and _OPENER.match(words) and CLOCK.search(words) else None

    def _opening_line(self, last: int) -> int:
        """Go up to a known opening, or over wrapped lines that add the sender or the time."""
        first, wrapped = last, True
        for number in range(last, max(last - 3, -1), -1):
            line = self.lines[number]
            if not line.strip() or self.reasons[number] or len(line) > _LONGEST_LINE:
                break
            if _OPENER.match(line) and _YEAR_OR_DATE.search(line):
                return number
            wrapped = wrapped and (number == last or _is_wrapped(line, self.lines[number + 1]))
            longer, shorter = (" ".join(self.lines[n : last + 1]) for n in (number, first))
            if wrapped and _particulars(longer) > _particulars(shorter):
                first = number
        return first

    def _recipients_follow(self, number: int) -> bool:
        """Lotus Notes heads a quoted message with a name and a time, and then "To:"."""
        following = " ".join(line[:40].strip() for line in self.lines[number + 1 : number + 8])
        return "To:" in following and "cc:" in following

    def _has_block_of_quotes(self) -> bool:
        quotes = any(map(_PLAIN_QUOTE.match, self.lines))
        return quotes and not all(map(_QUOTE.match, filter(str.strip, self.lines)))

    def _mark_quotes(self) -> None:
        for number, line in enumerate(self.lines):
            if self.reasons[number]:
                continue
            if _QUOTE.match(line) or self._is_wrapped_quote(number):
                forwarded = number and self.reasons[number - 1] == FORWARDED
                self.reasons[number] = FORWARDED if forwarded else QUOTED
            elif not line.strip() and number:
                self.reasons[number] = self.reasons[number - 1]
            elif len(line) < _LONGEST_LINE and _DEVICE.fullmatch(line.strip()):
                self.reasons[number] = ADDED

    def _is_wrapped_quote(self, number: int) -> bool:
        """Some programs wrap a quoted line again and leave its last words without the mark."""
        if not 0 < number < len(self.lines) - 1:
            return False
        above, line, below = self.lines[number - 1 : number + 2]
        full = 60 <= len(above) <= 80 and above.rstrip()[-1:] not in ".?!:"
        between = _QUOTE.match(above) and _QUOTE.match(below)
        return bool(full and between and 0 < len(line.split()) <= 3 and len(above + line) >= 70)

    def _mark_signatures(self) -> None:
        """Two hyphens and a space are the standard line before a stored signature."""
        for first, end in self._own_runs():
            filled = [number for number in range(first, end) if self.lines[number].strip()]
            for number in filled[-_LONGEST_SIGNATURE - 1 :]:
                if self.lines[number] == "-- ":
                    self._mark(number, end, SIGNATURE)
                    break

    def _own_runs(self) -> Iterator[tuple[int, int]]:
        first = 0
        for reason, run in groupby(self.reasons.copy()):
            end = first + len(list(run))
            if not reason:
                yield first, end
            first = end

    def _mark(self, first: int, end: int, reason: str) -> None:
        self.reasons[first:end] = [reason] * (end - first)

    def _next_filled(self, number: int) -> int:
        while number < len(self.lines) and not self.lines[number].strip():
            number += 1
        return number

    def _last_filled(self, number: int) -> int:
        return next((n for n in range(number - 1, -1, -1) if self.lines[n].strip()), -1)

    def _quote_follows(self, number: int) -> bool:
        number = self._next_filled(number)
        return number < len(self.lines) and _QUOTE.match(self.lines[number]) is not None
