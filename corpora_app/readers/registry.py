"""Reading one file: its format is recognised, and the reader of that format is called."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from msgspec.structs import replace

from analyst_portal.refusal import Refusal
from analyst_portal.wording import listed, plural
from corpora_app.readers import formats, limits
from corpora_app.readers.archive import transcript
from corpora_app.readers.decoding import decode
from corpora_app.readers.documents.prose import read_prose
from corpora_app.readers.joining import join_readings
from corpora_app.readers.neighbours import ALONE, Neighbours, Place
from corpora_app.readers.reading import Choices, NoMessages, Reading, ReadText
from corpora_app.readers.refusals import NO_TEXT
from corpora_app.readers.tar import decompressed
from corpora_app.readers.unpacking import archive_format, files_of

# Imported when first needed, because their libraries are slow to load.
_READERS = {
    "csv": "tables.delimited.read_csv",
    "doc": "documents.doc.read_doc",
    "docx": "documents.docx.read_docx",
    "eml": "mail.eml.read_eml",
    "html": "structured.read_page",
    "json": "structured.read_json",
    "load_file": "tables.delimited.read_load_file",
    "maildir": "mail.eml.read_maildir",
    "mbox": "mail.eml.read_mbox",
    "msg": "mail.outlook.read_msg",
    "odt": "documents.odt.read_odt",
    "pdf": "documents.pdf.read_pdf",
    "pst": "mail.outlook.read_pst",
    "rtf": "documents.rtf.read_rtf",
    "sms": "chats.sms.read_sms",
    "tnef": "mail.outlook.read_tnef",
    "txt": "structured.read_text",
    "whatsapp": "structured.read_text",
    "xlsx": "tables.workbook.read_workbook",
}
# These also take the file's place and the analyst's choices.
_PLACED = {"csv", "html", "json", "load_file", "txt", "whatsapp", "xlsx"}
_DOCUMENTS = {"txt", "doc", "docx", "odt", "rtf", "pdf", "html"}
_ALL_SET_ASIDE = "Nothing in it counts as the author's own words: everything was set aside."
_EXTRA = (
    "It came with an export, as an attachment or a list of members or settings, so its words do "
    "not count. The sender of an attachment may not have written it."
)
_MOST_REFUSALS = 10
_NO_CHOICES = Choices()


def read(
    data: bytes, name: str, choices: Choices = _NO_CHOICES, neighbours: Neighbours = ALONE
) -> Reading:
    """Read one file, or raise a `Refusal` that begins with its name.

    `neighbours` are the files that arrived with it, among which it goes by `name`.
    """
    try:
        if name in neighbours.extras:
            raise NoMessages(_EXTRA)
        return _read(data, name, choices, neighbours)
    except Refusal as refusal:
        refusal.args = (f"{name}: {refusal}",)
        raise


def _read(data: bytes, name: str, choices: Choices, neighbours: Neighbours) -> Reading:
    limits.check_size(len(data))
    data, name = decompressed(data, name)
    source: bytes | str = data
    kind = formats.container_format(data, name)
    if kind is None or kind == "whatsapp":
        text = decode(transcript(data) if kind else data)
        if not text.strip():
            raise Refusal(NO_TEXT)
        if choices.is_source and not kind and formats.suffix(name) == ".txt":
            return Reading("txt", [_without_nul(ReadText(text))])
        source, kind = text, kind or formats.text_format(text, name)
    if kind == "export":
        return _read_export(files_of(data, name), choices)
    if kind in _PLACED:
        reading = _reader(kind)(source, Place(name, neighbours), choices)
    else:
        reading = _reader(kind)(source)
    if reading.format in _DOCUMENTS:
        reading = replace(read_prose(reading, name, choices), scanned_pages=reading.scanned_pages)
    if not any(text.content.strip() for text in reading.texts):
        raise Refusal(NO_TEXT)
    notes = (*formats.mislabelling(name, kind), *reading.notes)
    if not any(text.text for text in reading.texts):
        notes += (_ALL_SET_ASIDE,)
    return replace(reading, texts=list(map(_without_nul, reading.texts)), notes=notes)


def _read_export(files: Neighbours, choices: Choices) -> Reading:
    """Read an archive that holds one export, as a single exhibit."""
    readings, refusals = [], []
    for path in files.parts:
        try:
            data = files.files[path]()
            # No export nests, and one that did would have the limits afresh.
            if archive_format(data):
                raise Refusal("It is an archive.")
            readings.append(_read(data, path, choices, files))
        except NoMessages:
            continue
        except Refusal as refusal:
            refusals.append(f"“{path.rpartition('/')[2]}” could not be read. {refusal}")
    if not readings:
        raise Refusal(refusals[0]) if refusals else NoMessages()
    notes = refusals[:_MOST_REFUSALS]
    if more := len(refusals) - len(notes):
        notes.append(f"{plural(more, 'more file')} could not be read.")
    if files.extras:
        names = listed([path.rpartition("/")[2] for path in files.extras], 3)
        notes.append(
            f"Attachments and other files that came with the messages do not count: {names}."
        )
    counted = [replace(r, notes=tuple(n for n in r.notes if n != _ALL_SET_ASIDE)) for r in readings]
    # Its parts may have different columns, so there are none to choose.
    largest = replace(max(readings, key=lambda r: len(r.texts)), headings=(), columns={})
    return join_readings(largest, counted, notes)


def _without_nul(text: ReadText) -> ReadText:
    """Exports pad with NUL, which nobody typed and PostgreSQL cannot store."""
    fields = (text.content, text.sender or "", text.thread, text.title, *text.labels.values())
    if "\0" not in "".join(fields):
        return text
    content, sender, thread, title, *values = (field.replace("\0", " ") for field in fields)
    labels = dict(zip(text.labels, values, strict=True))
    return ReadText(
        content, text.set_aside, sender.strip() or None, text.date, thread, title, labels
    )


@cache
def _reader(kind: str) -> Callable[..., Reading]:
    module, function = _READERS[kind].rsplit(".", 1)
    reader: Callable[..., Reading] = getattr(import_module(f"{__package__}.{module}"), function)
    return reader
