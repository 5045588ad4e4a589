"""Have the model read a case, but for the windows that an earlier run has kept."""

import os
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from analyst_portal.chunking import chunks
from attribution.engine.language_model import kept, models
from attribution.engine.language_model.activations import LAYERS, PARTS, UNITS, Activations
from attribution.engine.language_model.windows import windows
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.threads import one_thread

_IN_A_FILE = 128  # windows: two seconds of work, which is all that a kill can lose
_MOST_THREADS = 4  # more would wait for the interpreter
_SHAPE = PARTS, len(LAYERS), UNITS


class Reading:
    """One view of a case's texts, as the model reads them."""

    def __init__(self, case: PreparedCase, view: str) -> None:
        self._model = models.model_for(case.english)
        models.require(self._model)
        self._windows = found = windows(case, getattr(case.views, view))
        self.windows = len(found.wording)
        self._codes = np.zeros((self.windows, *_SHAPE), np.uint8)
        # The windows that have each key, by the folder in which they are to be kept.
        self._unread: dict[Path | None, dict[bytes, list[int]]] = defaultdict(dict)
        self._disputed = np.array([case.texts[n].role == "disputed" for n in found.texts], np.bool_)
        folders = case.tokens.cache_folders
        if case.caches and case.common_words is not None:
            # The case's own texts chose what is masked, and a library corpus must not show that.
            folders = [case.caches.case] * len(case.texts)
        for number, (text, window) in enumerate(zip(found.texts, found.wording, strict=True)):
            key = kept.key(self._model, window)
            self._unread[folders[text] if folders else None].setdefault(key, []).append(number)
        for folder, own in self._unread.items():
            for key, content in kept.read(folder) if folder else ():
                if key in own:
                    self._codes[own.pop(key)] = np.frombuffer(content, np.uint8).reshape(_SHAPE)

    @classmethod
    def of(cls, case: PreparedCase, view: str) -> "Reading":
        return case.once((cls, view), lambda: cls(case, view))

    def unread(self, share: int = 0, shares: int = 1) -> dict[Path | None, list[bytes]]:
        """Return the keys of the windows that are unread, in one of so many shares."""
        return {
            folder: [key for key, numbers in own.items() if numbers[0] % shares == share]
            for folder, own in self._unread.items()
        }

    def read(self, report: Callable[[int], None], share: int = 0, shares: int = 1) -> None:
        """Read what is unread, or one of so many shares of it. Report each batch's size."""
        batches = [
            (folder, keys)
            for folder, own in self.unread(share, shares).items()
            for keys in chunks(own, _IN_A_FILE)
        ]
        if not batches:
            return
        from attribution.engine.language_model.reader import Reader

        reader = Reader(self._model)

        def read(batch: tuple[Path | None, list[bytes]]) -> int:
            folder, keys = batch
            own = self._unread[folder]
            found = reader.read([self._windows.wording[own[key][0]] for key in keys])
            for key, codes in zip(keys, found, strict=True):
                self._codes[own.pop(key)] = codes
            if folder:
                kept.write(folder, dict(zip(keys, map(np.ndarray.tobytes, found), strict=True)))
            return len(keys)

        # A share is one worker's, and the other cores are the other workers'.
        threads = ThreadPoolExecutor(1 if shares > 1 else min(os.cpu_count() or 1, _MOST_THREADS))
        with one_thread():
            try:
                report(0)
                for size in threads.map(read, batches):
                    report(size)
            finally:
                threads.shutdown(cancel_futures=True)

    def activations(self, *, for_pairs: bool) -> Activations:
        """Linking takes from two texts the wording that they share, which must then not count."""
        self.read(lambda size: None)
        codes = self._codes.reshape(-1, *_SHAPE[1:])
        return Activations(codes, self._windows.parts, self._disputed & for_pairs)
