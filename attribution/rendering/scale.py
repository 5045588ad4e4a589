"""The verbal scale, as the summary page and the PDF set it out."""

from itertools import pairwise

from attribution.engine.evidence import verbal
from attribution.engine.finding import Column, Table

_EDGES = [1, *(least for least, _ in verbal.SCALE)]
_SPANS = [f"{low:,} to under {high:,}" for low, high in pairwise(_EDGES)]
_WORDS = [verbal.support(0), *(f"{word} support" for _, word in verbal.SCALE)]

TABLE = Table(
    f"The words follow {verbal.SCALE_NAME}",
    [Column("Likelihood ratio"), Column("In words")],
    [list(band) for band in zip([*_SPANS, f"{_EDGES[-1]:,} or more"], _WORDS, strict=True)],
    "ENFSI is the European Network of Forensic Science Institutes. "
    "The words only label the number, and other scales use other words for it. To treat a ratio "
    "under 2 as no real support is Whilst's own choice. The words are the same whichever "
    "way the findings point. A ratio below 1 supports the second of the two "
    "explanations. Every ratio is rounded towards 1.",
)
