"""Validation trials and fitted scorers, kept between runs. No disputed text affects them."""

import hashlib
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from attribution.engine.caches import Caches
from attribution.engine.evidence.ensemble import System
from attribution.engine.evidence.trials import Trials
from attribution.engine.material import Sample
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.scorers import Arrays, Author
from corpora_app.annotation import cache as files

_Key = TypeVar("_Key", bound=Hashable)
_ENGINE = Path(__file__).parents[1]


class StoredTrials:
    """They are known by the writers that they rest on, so another case with those finds them."""

    def __init__(
        self, caches: Caches, case: PreparedCase, system: System, writers: Sequence[Author]
    ) -> None:
        numbers, positions = case.tokens.text_numbers, _positions(writers)
        used = np.zeros(len(case.texts), np.bool_)
        used[numbers[positions]] = True
        texts = [case.texts[number] for number in np.flatnonzero(used)]
        # Tokens are counted through these texts alone, since a case's others lie among them.
        places = np.cumsum(used[numbers])[positions]
        wording = [(text.role, files.key(text.body)) for text in texts]
        digest = _digest(system, wording, _lengths(writers), places.data)
        # Words that were chosen from the whole case tell of its own texts too.
        folder = caches.case if system.options.style_words else caches.folder(*texts)
        self._file = folder / f"trials-{digest.hex()[:32]}.cache"

    def load(self, keys: Collection[_Key]) -> dict[_Key, Trials]:
        entries = files.read(self._file)
        found = {key: entries.get(repr(key).encode()) for key in keys}
        return {key: Trials(*_unpacked(data)) for key, data in found.items() if data}

    def save(self, trials: Mapping[_Key, Trials]) -> None:
        entries = {repr(key).encode(): _packed(astuple(found)) for key, found in trials.items()}
        files.write(self._file, files.read(self._file) | entries)


class StoredFits:
    """They have learnt from the candidates, and so are always kept with the case."""

    def __init__(self, caches: Caches, case: PreparedCase, system: System) -> None:
        wording = [files.key(text.body) for text in case.texts if text.role != "disputed"]
        self._folder, self._system, self._wording = caches.case, system, b"".join(wording)

    def remember(self, name: str, authors: Sequence[Author], learn: Callable[[], Arrays]) -> Arrays:
        """Keep a scorer's latest fit alone, since each takes many megabytes."""
        key = _digest(self._system, self._wording, _lengths(authors), _positions(authors).data)
        file = self._folder / f"fit-{name}.cache"
        if data := files.read(file).get(key):
            return _unpacked(data)
        arrays = learn()
        files.write(file, {key: _packed(arrays)})
        return arrays


def _positions(authors: Sequence[Author]) -> NDArray[np.intp]:
    return Sample.join([sample for author in authors for sample in author]).positions


def _lengths(authors: Sequence[Author]) -> list[list[int]]:
    return [[len(sample.positions) for sample in author] for author in authors]


def _packed(arrays: Arrays) -> bytes:
    return msgspec.msgpack.encode([(a.dtype.str, a.shape, a.ravel().data) for a in arrays])


def _unpacked(data: bytes) -> Arrays:
    found = msgspec.msgpack.decode(data, type=list[tuple[str, list[int], memoryview]])
    return [np.frombuffer(content, kind).reshape(shape).copy() for kind, shape, content in found]


def _digest(system: System, *material: object) -> bytes:
    """Cover all that a result depends on: the material, the system and the engine's code."""
    whole = [_engine(), repr(system), sorted(system.options.style_words or ()), material]
    return hashlib.sha256(msgspec.msgpack.encode(whole)).digest()


@cache
def _engine() -> bytes:
    paths = (path for kind in ("py", "txt", "toml") for path in _ENGINE.rglob(f"*.{kind}"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(paths)))).digest()
