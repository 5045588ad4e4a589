"""The entry point behind `manage.py` and `whilst`."""

import gc
import os
import sys
from importlib import import_module

from analyst_portal import __version__
from analyst_portal.refusal import Refusal

# These need no database, so they skip Django's start-up. Each module has `main(arguments)`.
STANDALONE = {
    "analyse": "attribution.commands.analyse",
    "download_model": "attribution.commands.download_model",
    "extract": "corpora_app.readers.command",
    "train_tagger": "corpora_app.annotation.training",
    "verify": "attribution.commands.verify",
}

USAGE = """\
usage: whilst COMMAND [--help]

The portal
  serve          run everything on this machine
  federalist     build the Federalist Papers case
  ready_corpus   add a published reference corpus to the library
  check_custody  check the custody logs and the stored files
  backup         save the database and the files in one zip
  restore        load a backup into a new installation
  account_link   print a link that creates the first account, or resets one

Without a database
  analyse        analyse a folder of texts
  extract        print the words that count in a file
  verify         check a replication bundle and run it again
  download_model fetch the language models of thorough mode
  train_tagger   train the tagger and the sentence splitter on a treebank

A lab's separate services
  migrate, web, worker, sweep, health"""


def main() -> None:
    # The engine runs its own threads. OpenBLAS would start more, which only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    name, *arguments = sys.argv[1:] or ["help"]
    try:
        if name in ("help", "--help", "-h") and not arguments:
            print(USAGE)
        elif name in ("version", "--version"):
            print(f"Whilst {__version__}")
        elif name in STANDALONE:
            _run_alone(name, arguments)
        else:
            _run_in_django()
    except Refusal as refusal:
        sys.exit(str(refusal))


def _run_alone(name: str, arguments: list[str]) -> None:
    # These make many objects and few cycles, and searching for cycles took a sixth of their time.
    gc.set_threshold(1_000_000)
    import_module(STANDALONE[name]).main(arguments)
    gc.freeze()  # spares the last search, as the process ends


def _run_in_django() -> None:
    if os.name != "posix":
        raise Refusal(
            "On Windows, run the portal under WSL, or with "
            "`docker compose -f docker-compose.single.yml up --build`."
        )
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "analyst_portal.settings")
    try:
        execute_from_command_line()
    except OperationalError as error:
        raise Refusal(f"The database cannot be used: {error}") from error
