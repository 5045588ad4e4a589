"""What the settings take from the environment and the data folder."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from analyst_portal.refusal import Refusal


def number(name: str, default: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal() or int(value) == 0:
        raise Refusal(f"{name} must be a whole number above zero, not {value!r}.")
    return int(value)


def url(name: str, *schemes: str) -> str:
    value = os.environ.get(name, "")
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        # The value is not repeated, since it may hold a password.
        raise Refusal(f"{name} must begin with {schemes[0]}://")
    return value


def data_path() -> Path:
    return Path(os.environ.get("WHILST_DATA") or user_data_path("whilst")).expanduser().resolve()


def data_folder() -> Path:
    """Return the data folder, ready for use. Whatever is made from here on is private."""
    os.umask(0o077)
    folder = data_path()
    try:
        for name in ("files", "queue", "tmp"):
            (folder / name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(
            f"The data folder {folder} cannot be used: {error.strerror}. "
            "Set WHILST_DATA to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """Return this installation's key, which the first process to ask generates."""
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        if not path.exists() or not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
