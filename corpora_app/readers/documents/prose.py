"""Running text from any container, which may turn out to be a pasted chat or e-mail."""

import re
from collections.abc import Collection
from functools import partial

from msgspec.structs import replace

from corpora_app.readers.builder import FORWARDED, set_aside_all, set_aside_more
from corpora_app.readers.chats.transcripts import read_transcript
from corpora_app.readers.chats.whatsapp import chat_style, read_chat
from corpora_app.readers.dates import read_dates
from corpora_app.readers.mail.additions import find_attachments, find_banners, find_footers
from corpora_app.readers.mail.boilerplate import find_disclaimers
from corpora_app.readers.mail.headers import HeaderBlock, header_block, topic
from corpora_app.readers.mail.quoting import QUOTED, find_quoted
from corpora_app.readers.reading import Choices, Reading, ReadText

# Most prose has no line that could begin a quotation, and is spared the search.
_CUE = re.compile(r"\n[ \t]{0,20}+(?:>|[-_=*#]{2}|\*{0,2}[^\W\d]{1,11}+\s?\*{0,2}[:：])")
_MINUTES = re.compile(r":\d\d")
_TITLE = re.compile(r"(?:\w+ )?(?:memo|memorandum)|exhibit .{1,30}|\d{1,3} messages?", re.I)
_THREAD_NOTE = (
    "It reads as an e-mail thread, so quoted and forwarded passages were set aside. "
    "Check that none of them is the author's."
)
_TOP_NOTE = (
    "Only the first message of this thread counts. The messages under it were set aside, even any "
    "by the same sender. To use one, paste it as a text of its own."
)


def read_prose(reading: Reading, name: str, choices: Choices) -> Reading:
    """Look inside a reading that holds one document."""
    [text] = reading.texts
    words = text.text
    has_colon = ":" in words
    if has_colon and (style := chat_style(words)):
        return replace(read_chat(words, style, name, choices), notes=reading.notes)
    if (has_colon and _MINUTES.search(words)) or "@" in words or _CUE.search(f"\n{words}"):
        if (has_colon or "：" in words) and (block := _own_header(words)):
            return _pasted_mail(reading, block, choices)
        if (trimmed := without_quoted(text, mail=False)) is not text:
            reading = replace(reading, texts=[trimmed], notes=(*reading.notes, _THREAD_NOTE))
    return read_transcript(reading, name, choices)


def without_quoted(
    text: ReadText, *, mail: bool, subject: str = "", lists: Collection[str] = ()
) -> ReadText:
    """`lists` holds the addresses of any mailing list that the message came through."""
    trimmed = text
    if mail:
        # These lie outermost, having been added last.
        for find in (find_attachments, partial(find_footers, lists=lists), find_banners):
            trimmed = set_aside_more(trimmed, find)
    trimmed = set_aside_more(trimmed, partial(find_quoted, mail=mail, subject=subject))
    if not mail and trimmed is text:
        return text
    return set_aside_more(trimmed, find_disclaimers)


def _own_header(words: str) -> HeaderBlock | None:
    """A printed or pasted message opens with its own header, perhaps under a title."""
    lines = words.split("\n", 40)[:40]
    above = ""
    filled = [number for number, line in enumerate(lines) if re.search(r"[^\W_]", line)]
    for place, start in enumerate(filled[:6]):
        if block := header_block(lines, start):
            titled = _TITLE.fullmatch(above) or (place == 1 and _names_a_party(above, block))
            return block if block.is_mail and (place == 0 or titled) else None
        above = lines[start].strip()
    return None


def _names_a_party(line: str, block: HeaderBlock) -> bool:
    """Outlook prints the name of the mailbox's owner above the message."""
    names = set(re.findall(r"\w+", line))
    parties = re.findall(r"\w+", f"{block.fields['from']} {block.fields.get('to', '')}")
    return len(names) > 1 and names <= set(parties)


def _pasted_mail(reading: Reading, block: HeaderBlock, choices: Choices) -> Reading:
    def header(words: str) -> str:
        indent = words[: len(words) - len(words.lstrip())]
        return indent + "\n".join(words.lstrip().split("\n", block.end)[: block.end])

    text = set_aside_more(
        reading.texts[0], lambda words: set_aside_all(header(words), "Mail header")
    )
    dates = read_dates([block.date], choices.date_order)
    subject = block.fields.get("subject", "")
    text = replace(
        without_quoted(text, mail=True, subject=subject),
        sender=re.sub(r"\[mailto:(\S+)\]$", r"<\1>", block.fields["from"][:200]) or None,
        date=dates.values[0],
        thread=topic(subject),
        title=subject,
    )
    is_thread = any(passage.reason in (QUOTED, FORWARDED) for passage in text.set_aside)
    return replace(
        reading,
        texts=[text],
        genre="e-mail",
        notes=reading.notes + (_TOP_NOTE,) * is_thread,
        date_order_unknown=dates.order_unknown,
    )
