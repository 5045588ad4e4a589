"""Bytes to text."""

import re
from contextlib import suppress

from analyst_portal.refusal import Refusal

# A chat that was copied from a terminal keeps the codes that coloured it.
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,40}[mK]")
# English in Windows-1252 has little else beyond ASCII, and the detector takes these for letters.
_PLAIN_WINDOWS = bytes(range(1, 128)) + "‘’“”–—…•€£©®™°½¼\xa0".encode("cp1252")
# A few words cannot tell these from Windows-1252, which is far likelier.
_FEW_BYTES = 50
_RARE_ENCODINGS = """
    mac-latin2 mac-iceland mac-turkish mac-greek cp437 cp720 cp737 cp775 cp856 cp857 cp860 cp861
    cp862 cp863 cp865 hp-roman8
"""


def decode(data: bytes) -> str:
    """Return the text in any usual encoding, with every line ending in a line feed."""
    text = _characters(data)
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    return even_line_ends(text.removeprefix("\ufeff"))


def even_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _characters(data: bytes) -> str:
    # Most files are UTF-8, and loading the detector takes longer than reading thousands of them.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode()
    if not data.translate(None, _PLAIN_WINDOWS):
        return data.decode("cp1252")
    import chardet

    unlikely = _RARE_ENCODINGS.split() if len(data) < _FEW_BYTES else None
    encoding = chardet.detect(
        data, max_bytes=len(data), prefer_superset=True, exclude_encodings=unlikely
    )["encoding"]
    if encoding is None:
        raise Refusal(
            "This is not text, nor a document in a format that Whilst reads. "
            "Open it in the program that made it and save it as .docx, .pdf or .txt."
        )
    return data.decode(encoding, errors="replace")


def decode_as(data: bytes, declared: str | None) -> str:
    """Decode in the encoding that a format declares; detect it if that is missing or false."""
    # Programs that say Latin-1 mean its Windows superset, which has the curly quotes.
    encoding = "cp1252" if declared in ("iso-8859-1", "latin1") else declared
    with suppress(LookupError, ValueError):
        return pair_surrogates(data.decode(encoding or "utf-8"))
    try:
        return _characters(data)
    except Refusal:
        return data.decode("cp1252", errors="replace")


def pair_surrogates(text: str) -> str:
    """Join the UTF-16 halves in which some formats store emoji. A lone half becomes U+FFFD."""
    if text.isascii():
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
