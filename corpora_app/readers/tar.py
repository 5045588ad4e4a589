"""Tar archives and compressed files, unpacked in memory and never past the limits."""

import bz2
import gzip
import lzma
import re
import tarfile
from collections.abc import Iterator
from io import BufferedIOBase, BytesIO

from analyst_portal.refusal import Refusal
from corpora_app.readers import limits
from corpora_app.readers.refusals import DAMAGED, refusing_damage

_COMPRESSED = re.compile(rb"(?P<gz>\x1f\x8b\x08)|(?P<xz>\xfd7zXZ\0)|(?P<bz2>BZh\d1AY)")
_ENDING = re.compile(r"\.(?:gz|xz|bz2)$", re.I)
_MAGIC = re.compile(rb".{257}ustar(?:\0|  \0)", re.S)
_LONGEST_HEADER = limits.MEGABYTE


def _opened(data: bytes) -> BufferedIOBase:
    signature = _COMPRESSED.match(data)
    match signature and signature.lastgroup:
        case "gz":
            return gzip.GzipFile(fileobj=BytesIO(data))
        case "xz":
            return lzma.LZMAFile(BytesIO(data))
        case "bz2":
            return bz2.BZ2File(BytesIO(data))
    return BytesIO(data)


def is_tar(data: bytes) -> bool:
    if not _COMPRESSED.match(data):
        return _MAGIC.match(data) is not None
    try:
        with refusing_damage():
            return _MAGIC.match(_opened(data).read(tarfile.BLOCKSIZE)) is not None
    except Refusal:
        return False


def decompressed(data: bytes, name: str) -> tuple[bytes, str]:
    """Return what a lone .gz, .xz or .bz2 file holds and its name, or else the file itself."""
    if not _COMPRESSED.match(data) or is_tar(data):
        return data, name
    with refusing_damage():
        # Seeking measures the file without holding it.
        size = _opened(data).seek(limits.MAX_FILE_BYTES + 1)
        if size > limits.MAX_FILE_BYTES:
            megabytes = limits.MAX_FILE_BYTES // limits.MEGABYTE
            raise Refusal(f"It unpacks to over {megabytes:,} MB. Split it into smaller files.")
        return _opened(data).read(), _ENDING.sub("", name)


class CheckedEntry(tarfile.TarInfo):
    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> "CheckedEntry":
        entry = super().frombuf(buf, encoding, errors)
        # A long name is stored as an entry of its own, which the library reads whole.
        if entry.size < 0 or (not entry.isreg() and entry.size > _LONGEST_HEADER):
            raise Refusal(DAMAGED)
        return entry


class Tar:
    def __init__(self, data: bytes) -> None:
        self._stream = _opened(data)
        with refusing_damage():
            self._archive = tarfile.TarFile(
                fileobj=self._stream, errors="replace", tarinfo=CheckedEntry
            )

    def entries(self) -> Iterator[tarfile.TarInfo]:
        """Yield all but the folders, each before its content is passed over."""
        with refusing_damage():
            for number, entry in enumerate(self._archive):
                limits.check_upload(number // 3, entry.offset_data)  # folders are entries too
                if not entry.isdir():
                    yield entry
            # The library takes a broken header for the end, which is a block of zeros.
            self._stream.seek(self._archive.offset)
            if self._stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                raise Refusal(DAMAGED)
            self._stream.read(limits.MEGABYTE)  # a checksum is tested on reaching the end

    def unpack(self, entry: tarfile.TarInfo) -> bytes:
        limits.check_size(entry.size)
        with refusing_damage():
            if entry.isreg() and (member := self._archive.extractfile(entry)):
                return member.read()
        raise Refusal("It is only a link to another file. Upload that file itself.")
