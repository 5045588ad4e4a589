"""Files of work that is kept between runs, and that any change to the annotator invalidates."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec


def key(text: str) -> bytes:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()


def read(file: Path) -> dict[bytes, bytes]:
    """Return the entries: none if the file is damaged or out of date."""
    try:
        content = file.read_bytes()
    except OSError:
        return {}
    seal, body = content[:32], memoryview(content)[32:]
    return msgspec.msgpack.decode(body, type=dict[bytes, bytes]) if seal == _seal(body) else {}


def write(file: Path, entries: dict[bytes, bytes]) -> None:
    """Replace the file in one step, so that another process reads either the old or the new."""
    body = msgspec.msgpack.encode(entries)
    # A full disk must not fail an analysis whose result does not need the cache.
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            try:
                draft.writelines([_seal(body), body])
                draft.flush()
                Path(draft.name).replace(file)
            finally:
                Path(draft.name).unlink(missing_ok=True)


def _seal(body: bytes | memoryview) -> bytes:
    return hashlib.sha256(_annotator() + hashlib.sha256(body).digest()).digest()


@cache
def _annotator() -> bytes:
    """Return a digest of this package's code and models, any change to which may move a tag."""
    package = Path(__file__).parent
    files = sorted([*package.glob("*.py"), *package.glob("data/*")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()
