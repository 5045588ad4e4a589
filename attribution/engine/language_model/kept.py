"""Activations on disk. Each file is written once, so that workers never contend for one."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from uuid import uuid4

from attribution.engine.language_model.models import Model
from attribution.engine.language_model.windows import Window
from corpora_app.annotation import cache as files


def key(model: Model, window: Window) -> bytes:
    return files.key(ascii((model.name, window)))


def read(folder: Path) -> Iterator[tuple[bytes, bytes]]:
    """Yield every entry, and remove the files that are damaged or that other code wrote."""
    for file in list((folder / "activations").glob("*.cache")):
        entries = files.read(file) if file.name.startswith(_code()) else {}
        if not entries:
            file.unlink(missing_ok=True)
        yield from entries.items()


def write(folder: Path, entries: dict[bytes, bytes]) -> None:
    files.write(folder / "activations" / f"{_code()}-{uuid4().hex}.cache", entries)


@cache
def _code() -> str:
    """Return a digest of all that turns a window into activations, the models' hashes included."""
    names = ("activations", "encoder", "models", "reader")
    sources = (Path(__file__).with_name(f"{name}.py").read_text("utf-8") for name in names)
    return files.key("".join(sources)).hex()[:16]
