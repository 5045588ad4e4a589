"""Processors differ in a float's last digits. No order, tie or sign may hang on those."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_DECIMALS = 9


def rounded(values: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.asarray(values, np.float64).round(_DECIMALS) + 0.0)  # never -0.0


def ascending(values: ArrayLike) -> list[int]:
    """Return the values' numbers, the lowest value's first. Ties keep their order."""
    order: list[int] = rounded(values).argsort(kind="stable").tolist()
    return order
