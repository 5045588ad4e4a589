"""Telling formats apart. The content decides, since a file's name may be wrong."""

import re
from io import BytesIO

from analyst_portal.refusal import Refusal
from corpora_app.readers.archive import open_zip, package_format
from corpora_app.readers.reading import NeedsTranscription
from corpora_app.readers.refusals import PASSWORD, PICTURE, UNKNOWN_DATA, refusing_damage
from corpora_app.readers.safe_json import ASSIGNMENT
from corpora_app.readers.tables.headings import name_messages
from corpora_app.readers.unpacking import archive_format

_SIGNATURES = re.compile(
    rb"(?P<zip>PK(?:\x03\x04|\x05\x06))|(?P<compound>\xd0\xcf\x11\xe0)"
    rb"|(?:\xef\xbb\xbf)?\s{0,20}(?:(?P<pdf>%PDF-\d)|(?P<rtf>\{\\rtf))"
    rb"|(?P<picture>\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0\0\0\0|RIFF.{4}WEBP"
    rb"|.{4}ftyp(?:hei[cx]|mif1|avif))"
    rb"|(?P<packed>7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd)|(?P<tnef>\x78\x9f\x3e\x22)"
    rb"|(?P<load_file>(?:\xef\xbb\xbf)?(?:\xc3\xbe|\xfe)[\w #./-]{1,80}(?:\xc3\xbe|\xfe)"
    rb"(?:\x14|\xc2?\xb6)|\xff\xfe\xfe\0(?:[\w #./-]\0){1,80}\xfe\0[\x14\xb6]\0"
    rb"|(?:\xef\xbb\xbf)?(?:\^[\w #./-]{1,80}\^\|\^|(?:[\w #./-]{1,80}\x14){2}))"
    rb"|(?P<pst>!BDN)|(?P<database>SQLite format 3\0)"
    rb"|(?P<recording>.{4}ftyp|OggS\0|ID3[\2-\4]|RIFF.{4}(?:WAVE|AVI )|#!AMR)",
    re.S,
)
_ENVELOPE = re.compile(rb"From (?:\S+(?: \w\w \S+)? +[A-Z][a-z]{2},? .{5,40}\d{4}.{0,20})?\r?\n")
_HEADER = re.compile(rb"(?:\d{1,10} *\n)?[\w-]{1,60}:")  # Apple Mail puts the length first
_SHOWN = re.compile(rb"^(?:From|To|Subject|Date):", re.I | re.M)
_TRANSPORT = re.compile(
    rb"^(?:Received|Message-ID|MIME-Version|Content-Type|Return-Path|Delivered-To):", re.I | re.M
)
_ROOT = re.compile(
    r"\s*(?><\?[^<>]{0,300}>\s*|<!--.{0,1000}?-->\s*){0,9}<(!doctype +)?(\w+)", re.I | re.S
)
_JSON = re.compile(
    rf'(?:{ASSIGNMENT})?(?:[\[\s]{{0,99}}\{{\s*"[^"\n]{{0,200}}"\s*:|\[\s*"[^"\n]*"\s*,\s*"'
    r'|[\[\s]{0,99}\[(?:\s*(?:"[^"\n]{0,2000}"|[\d.-]{1,30}|null)\s*,){1,99}\s*["{\[])'
)
_PROSE_AFTER = re.compile(r'\{[^\n{}]{0,200}["\d]\} [^\W\d]+ ')  # a sentence that quotes some
# What programs write for one another: cards, calendars, SQL, YAML, Python's objects, bare XML.
_DATA = re.compile(
    r"BEGIN:V[A-Z]{3,9}\n"
    r"|(?:--.*\n|\n)*+(?:PRAGMA \w+ ?=|BEGIN TRANSACTION;|CREATE TABLE |INSERT INTO )"
    r"|(?:---\n)?(?:[a-z_]+:\n)? *- [a-z_]+: .*\n +[a-z_]+: "
    r"|%YAML |\[?\s*\{\s*'\w+': |<(\w+)(?: [^<>]{0,500})?>\s*<(\w+)(?:>| \w+=)"
)
_BETWEEN_CELLS = re.compile(r"[,;\t|]")
_TURN = re.compile(r".{1,80}:\t")  # of a transcript that is set out with tabs
_DATA_ENDINGS = {".yaml", ".yml", ".sql", ".plist", ".ini", ".toml", ".css", ".opt", ".lfp", ".py"}
_PAGE_TAGS = {"div", "p", "table", "section", "article", "span", "main", "ul", "meta", "style"}
_SEVERAL = "This is an archive of several files. Upload it as a batch, or unpack it."
_UNREAD = {
    "slides": "Presentations are not read. Export it as a PDF and upload that.",
    "packed": "Only zip and tar archives are opened. Unpack this one, and upload the files.",
    "database": "Databases are not read. Export the messages as a CSV table.",
    "recording": "This is a sound or video recording. Only writing can be analysed.",
    "zip": _SEVERAL,
    "tar": _SEVERAL,
    "calls": "This is a call log, which holds no messages. Upload the backup of messages.",
    "data": UNKNOWN_DATA,
    "xml": "This kind of XML is not read. Save it as .docx, .txt or a CSV table.",
    "compound": "This Office file is of a kind that is not read. Save it as .docx or .xlsx.",
}
# Names that promise a container, with the formats that each may rightly turn out to be.
_PROMISES = {
    ".docx": "docx", ".doc": "doc", ".odt": "odt", ".rtf": "rtf", ".pdf": "pdf", ".msg": "msg",
    ".xlsx": "xlsx", ".xls": "xlsx", ".ods": "xlsx", ".zip": "whatsapp zip maildir export",
    ".txt": "txt csv eml mbox load_file", ".jpg": "", ".jpeg": "", ".png": "",
}  # fmt: skip


def suffix(name: str) -> str:
    _, dot, ending = name.rpartition(".")
    return f".{ending.lower()}" if dot else ""


def container_format(data: bytes, name: str) -> str | None:
    """Name a format that is read from bytes, or return None for one that is read as text."""
    if bundle := archive_format(data):
        return _readable(bundle)
    if signature := _SIGNATURES.match(data):
        kind = signature.lastgroup or ""
        if kind == "zip":
            kind = package_format(open_zip(data))
        elif kind == "compound":
            kind = _compound_format(data)
        elif kind == "picture":
            raise NeedsTranscription(PICTURE)
        return _readable(kind)
    opening = data[:100_000].removeprefix(b"\xef\xbb\xbf").lstrip()
    ending = suffix(name)
    if b"\n" not in opening[:2000]:
        opening = opening.replace(b"\r", b"\n")
    if _ENVELOPE.match(opening) or (ending == ".mbox" and _SHOWN.search(opening)):
        return "mbox"
    if _HEADER.match(opening):
        headers = re.split(rb"\n\r?\n", opening, maxsplit=1)[0]
        transport, shown = len(_TRANSPORT.findall(headers)), len(_SHOWN.findall(headers))
        if (ending == ".eml" and transport + shown) or (transport and transport + shown > 1):
            return "eml"
    return "pdf" if ending == ".pdf" and b"%PDF-" in data[:1024] else None


def text_format(text: str, name: str) -> str:
    ending, opening = suffix(name), text[:5000].lstrip()
    if root := _ROOT.match(opening):
        tag = root[2].lower()
        if tag in ("smses", "calls"):
            return _readable("sms" if tag == "smses" else tag)
        if tag in ("html", "head", "body"):
            return "html"
        if ending == ".xml" or opening.startswith("<?xml"):
            return _readable("xml")
    if ending in (".html", ".htm", ".xhtml"):
        return "html"
    if ending in (".json", ".jsonl", ".ndjson", ".js") or (
        _JSON.match(opening) and not _PROSE_AFTER.match(opening)
    ):
        return "json" if re.match(rf"(?:{ASSIGNMENT})?[\[{{]", opening) else _readable("data")
    if data := _DATA.match(opening):
        if (data[1] or "").lower() in _PAGE_TAGS:
            return "html"
        # Prose that was copied from a web page may begin with a stray tag or two.
        if not data[1] or text.rstrip().endswith(">"):
            return _readable("data")
    if ending not in (".csv", ".tsv") and _is_mostly_json(opening):
        return _readable("data")
    if ending in (".csv", ".tsv") or _is_table(opening):
        return "csv"
    return _readable("data") if ending in _DATA_ENDINGS else "txt"


def mislabelling(name: str, kind: str) -> tuple[str, ...]:
    """Return a note if a file is not what its name says."""
    if kind in _PROMISES.get(suffix(name), kind).split():
        return ()
    return (
        f"It is named as a {suffix(name)} file but its content is {kind}, and it was read as "
        "such. Check that it is the file that you meant.",
    )


def _readable(kind: str) -> str:
    if kind in _UNREAD:
        raise Refusal(_UNREAD[kind])
    return kind


def _is_mostly_json(opening: str) -> bool:
    """Find it under a title or in a log, where it cannot be parsed."""
    if ":" not in opening or '":' not in opening:  # one character is found much the sooner
        return False
    members = re.findall(r'[{,]\s*"\w{1,40}" ?:', opening)
    return len(members) > max(3, len(opening) / 100)


def _is_table(opening: str) -> bool:
    """Spreadsheets and databases save tables under the name .txt."""
    lines = opening.split("\n", 20)[:20]
    if _are_brief(_BETWEEN_CELLS.split(lines[0], maxsplit=1)[:1]):  # few lines of prose begin so
        cells = _BETWEEN_CELLS.split(lines[0], maxsplit=200)
        if len(cells) > 1 and _are_brief(cells) and name_messages(cells):
            return True
    # Whatever its headings, every line has as many cells. Indenting with tabs makes none.
    first = next(filter(None, map(str.strip, lines)), "")
    for separator in ("\t", "|", '","', '";"'):
        if separator in first and (count := first.count(separator)) > 1:
            counts = [line.strip().count(separator) for line in lines[:-1] if line.strip()]
            if len(counts) > 2 and set(counts) == {count} and not _TURN.match(first):
                return True
    return False


def _are_brief(headings: list[str]) -> bool:
    return all(key.count(" ") <= 3 or "UTC" in key for key in headings)


def _compound_format(data: bytes) -> str:
    """Old Office files, Outlook messages and all encrypted Office files share one container."""
    from olefile import OleFileIO

    with refusing_damage(), OleFileIO(BytesIO(data)) as container:
        if container.exists("EncryptedPackage"):
            raise Refusal(PASSWORD)
        if container.exists("WordDocument"):
            if container.openstream("WordDocument").read(12)[11] & 1:  # the header's fEncrypted
                raise Refusal(PASSWORD)
            return "doc"
        if container.exists("__properties_version1.0"):
            return "msg"
        return "xlsx" if container.exists("Workbook") or container.exists("Book") else "compound"
