"""From a window's wording to the activations that are kept of it. This needs the extra."""

from collections.abc import Sequence
from itertools import chain, groupby

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from analyst_portal.chunking import chunks
from attribution.engine.language_model.activations import LAYERS, PARTS, UNITS
from attribution.engine.language_model.encoder import LONGEST, Encoder
from attribution.engine.language_model.models import TOKENISER, WEIGHTS, Model
from attribution.engine.language_model.windows import Window

_OPENING, _CLOSING = 0, 2  # RoBERTa's <s> and </s>
_BATCH = 192  # tokens; more overflow the processor's cache, and are slower


class Reader:
    def __init__(self, model: Model) -> None:
        self._tokeniser = Tokenizer.from_file(str(model.checked(TOKENISER))).compile()
        self._encoder = Encoder(model.checked(WEIGHTS), max(LAYERS))

    def read(self, windows: Sequence[Window]) -> NDArray[np.uint8]:
        """Return windows by parts by layers by units: twice the square root of each sum."""
        encoded = [list(map(self._encode, window)) for window in windows]
        lengths = [sum(map(len, parts)) + 2 for parts in encoded]
        found = np.zeros((len(windows), PARTS, len(LAYERS), UNITS), np.uint8)
        # Windows of one length go together, so that none needs padding.
        by_length = sorted(range(len(windows)), key=lengths.__getitem__)
        for length, alike in groupby(by_length, lengths.__getitem__):
            for batch in chunks(list(alike), max(1, _BATCH // length)):
                found[batch] = self._read([encoded[number] for number in batch])
        return found

    def _encode(self, part: str) -> list[int]:
        ids = self._tokeniser.encode(
            part.encode(errors="replace").decode(), add_special_tokens=False
        ).ids
        return list(ids)[: (LONGEST - 2) // PARTS]

    def _read(self, windows: list[list[list[int]]]) -> NDArray[np.float32]:
        ids = np.array([[_OPENING, *chain(*parts), _CLOSING] for parts in windows])
        part_of = [[-1, *(n for n, part in enumerate(own) for _ in part), -1] for own in windows]
        members = np.array(part_of)[:, None] == np.arange(PARTS)[:, None]
        sums = self._encoder.sums(ids, members.astype(np.float32))
        kept = sums[:, :, [layer - 1 for layer in LAYERS], :: sums.shape[3] // UNITS]
        return np.asarray(np.minimum(np.rint(2 * np.sqrt(kept)), 255))
