"""Fetch the language models of thorough mode, and keep them in the data folder."""

import argparse
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from analyst_portal.refusal import Refusal
from attribution.commands import terminal
from attribution.engine.language_model import models
from attribution.engine.language_model.models import Model


def main(arguments: Sequence[str]) -> None:
    options = _parser().parse_args(arguments)
    models.require_libraries()
    wanted = [models.ENGLISH] if options.english else list(models.MODELS)
    if options.folder:
        wanted = [model for model in wanted if (options.folder / model.short_name).is_dir()]
        if not wanted:
            raise Refusal(f"{options.folder} has no folder named {models.ENGLISH.short_name}.")
    os.umask(0o077)  # this may be the first use of the data folder
    for model in wanted:
        try:
            for name in model.hashes:
                _install(model, name, options.folder)
        except OSError as error:
            raise Refusal(f"{model.name} could not be installed: {error}") from error
        print(f"{model.name} is in {model.folder}")
        print(f"  SHA-256 of its weights: {model.hashes[models.WEIGHTS]}")


def _parser() -> argparse.ArgumentParser:
    parser = terminal.Parser(prog="whilst download_model", description=__doc__)
    add = parser.add_argument
    add("--english", action="store_true", help="0.5 GB, without the 1.1 GB for other languages")
    add("--from", dest="folder", type=Path, metavar="DIR", help="copy them, and download nothing")
    return parser


def _install(model: Model, name: str, source: Path | None) -> None:
    target = model.folder / name
    if target.is_file() and model.is_published(target):
        return
    model.folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=model.folder) as folder:
        draft = Path(folder, name)
        if source:
            shutil.copyfile(source / model.short_name / name, draft)
        else:
            _download(model, draft)
        if not model.is_published(draft):
            raise Refusal(f"{name} is not the published file of {model.name}: its hash differs.")
        draft.replace(target)


def _download(model: Model, file: Path) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(model.name, file.name, revision=model.revision, local_dir=file.parent)
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        raise Refusal(
            f"{model.name} could not be downloaded from the Hugging Face hub. On a machine with no "
            f"network, copy it from another with --from. The cause: {error}"
        ) from error
