"""A case's texts, cut into the short windows that the model reads one at a time."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attribution.engine.language_model.activations import PARTS
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.masking import PLACEHOLDER
from attribution.engine.preparation.ngrams import View

_PART = 24  # tokens, which is about the shortest text that gets a ratio
_MOST_LETTERS = 60  # of a token, so that no input makes a window costly

Window = tuple[str, ...]  # the wording of each part


class Windows(NamedTuple):
    wording: list[Window]
    texts: list[int]  # the number of each one's text
    # Each token's part, numbered PARTS to a window, or -1 if it is not read.
    parts: NDArray[np.intp]


def windows(case: PreparedCase, view: View) -> Windows:
    """No window crosses two texts, and words that are not scored are not even context."""
    spellings = [one[:_MOST_LETTERS].replace(PLACEHOLDER, "<mask>") for one in view.spellings]
    found = Windows([], [], np.full(len(view.types), -1))
    for text, (start, stop) in enumerate(pairwise(case.tokens.bounds.tolist())):
        for window in _evenly(start + np.flatnonzero(~case.unscored[start:stop]), PARTS * _PART):
            parts = _evenly(window, _PART)
            for number, part in enumerate(parts, PARTS * len(found.wording)):
                found.parts[part] = number
            first, *rest = ("".join(spellings[n] for n in view.types[p].tolist()) for p in parts)
            found.wording.append((first.lstrip(" "), *rest))
            found.texts.append(text)
    return found


def _evenly(positions: NDArray[np.intp], most: int) -> list[NDArray[np.intp]]:
    return np.array_split(positions, math.ceil(len(positions) / most)) if len(positions) else []
