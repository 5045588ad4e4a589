"""A likelihood ratio as the report prints it, and in words."""

import math
from functools import lru_cache

from attribution.engine.conclusion import Conclusion, Ratio

SCALE_NAME = "Whilst's scale, adapted from an example in ENFSI's reporting guideline (2015)"

AGAINST = {
    "population": "against someone else",
    "candidates": "between the candidates",
    "rival": "against the named rival",
}

# The least ratio of each band, and its words. A ratio below 1 is inverted first.
SCALE = (
    (2, "weak"),
    (10, "moderate"),
    (100, "moderately strong"),
    (1_000, "strong"),
    (10_000, "very strong"),
    (1_000_000, "extremely strong"),
)

# Most ratios are at a bound or already rounded, so a large case repeats each thousands of times.
_remembered = lru_cache(4096)


@_remembered
def rounded(log10_lr: float) -> float:
    """Round towards 1, to two significant figures of the ratio or of its inverse."""
    size = abs(log10_lr) + 1e-12  # so that an exact 80 is not taken for 79.999
    unit = 10 ** (math.floor(size) - 1)
    kept = round(math.log10(math.floor(10**size / unit) * unit), 12)
    return math.copysign(kept, log10_lr) if kept else 0.0


@_remembered
def times(log10_lr: float) -> str:
    """Return how many times more probable, whichever way the ratio points."""
    factor = 10 ** abs(rounded(log10_lr))
    return f"{factor:,.0f}" if factor >= 9.95 else f"{factor:.2g}"


@_remembered
def printed(log10_lr: float) -> str:
    """Return "30", "1/30" or "0.84": a fraction such as 1/1.2 cannot be read."""
    kept = rounded(log10_lr)
    if kept >= 0:
        return times(log10_lr)
    if kept <= -1:
        return f"1/{times(log10_lr)}"
    return f"{math.ceil(round(100 * 10**kept, 6)) / 100:g}"


@_remembered
def strength(log10_lr: float) -> str | None:
    """Return the scale's word, or None for a ratio too near 1 to support either side."""
    factor = round(10 ** abs(rounded(log10_lr)), 3)
    return next((word for least, word in reversed(SCALE) if factor >= least), None)


def support(log10_lr: float) -> str:
    word = strength(log10_lr)
    if word is None:
        return "no real support for either"
    return f"{word} support for the {'proposition' if log10_lr > 0 else 'alternative'}"


def statement(log10_lr: float, proposition: str, alternative: str) -> str:
    """Say how probable the findings are given each side, and never the reverse."""
    if strength(log10_lr) is None:
        return f"The findings are about as probable if {proposition} as if {alternative}."
    first, second = (proposition, alternative) if log10_lr > 0 else (alternative, proposition)
    return (
        f"The findings are about {times(log10_lr)} times more probable if {first} than if {second}."
    )


def leading(conclusion: Conclusion) -> Ratio:
    """Return the ratio to put first. Where it favours a named rival, it is stated for the rival."""
    rivals = [one for one in conclusion.ratios if one.alternative == one.proposition]
    first = next((one for one in conclusion.ratios if one not in rivals), conclusion.ratios[0])
    if not rivals or first.log10_lr is None or first.log10_lr >= 0:
        return first
    return Ratio(
        candidate=rivals[0].candidate,
        proposition=first.alternative,
        alternative=first.proposition,
        log10_lr=-first.log10_lr,
        printed=printed(-first.log10_lr),
        verbal=support(-first.log10_lr),
        statement=first.statement,
        at_bound=first.at_bound,
        interval=(-first.interval[1], -first.interval[0]) if first.interval else None,
    )
