"""A ridge discriminant over n-grams: likeness in what varies between writers, not within them.

Texts are tf-idf vectors. A candidate's mean is whitened by the background's within-author
covariance, with a ridge, and a text is projected on the result. With far more n-grams than texts,
that comes in closed form from one Gram matrix (Hatch, Kajarekar and Stolcke 2006).
"""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from attribution.engine.features.frequencies import Matrix
from attribution.engine.material import Sample
from attribution.engine.preparation.ngrams import BITS
from attribution.engine.preparation.pieces import in_pieces, spread
from attribution.engine.scorers import TINY, Author, Offer, Options, Scores
from attribution.engine.scorers.viewing import views_for
from attribution.engine.thresholds import RIDGE

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Columns = NDArray[np.int32]

_MOST_WHITENED = 20_000  # rarer n-grams still count, but too few texts have them to covary
_MOST_PIECES = 3_000  # of the background, whose Gram matrix grows with their square
_DENSE = 1 / 12  # of the pieces; the n-grams that more of them have multiply faster dense


class _Model(NamedTuple):
    """Plain arrays, so that a cache can keep them."""

    # Each n-gram's column: the commonest come first, and the last takes all that were not seen.
    places: Columns
    weights: Matrix  # of each column
    directions: Matrix  # the first columns, which are whitened, by authors
    usual: Matrix  # each author's score for the background's mean
    rare_values: Matrix  # the other columns by authors, as a compressed sparse matrix
    rare_authors: Columns
    rare_edges: Columns


class Discriminant:
    def __init__(
        self, view: str, orders: range, options: Options, characters: bool = False
    ) -> None:
        self._features = view, orders, characters
        self._options = options

    def fit(self, known: Sequence[Author], reference: Sequence[Author]) -> None:
        from scipy.sparse import csr_array

        view, orders, characters = self._features
        viewed = views_for(self._options, known)
        self._ngrams = viewed.ngrams(view, orders, characters=characters)
        name = f"{view}-{orders.start}-{orders.stop}-{characters}"
        learn = partial(self._learn, known, reference)
        self._model = model = _Model(*self._options.remember(name, [*known, *reference], learn))
        rare = model.rare_values, model.rare_authors, model.rare_edges
        self._rare = csr_array(rare, (len(model.rare_edges) - 1, len(known)))

    def _learn(self, known: Sequence[Author], reference: Sequence[Author]) -> _Model:
        from scipy.sparse import csr_array

        profiles, authors = in_pieces(known, reference)
        if sum(map(len, authors)) > _MOST_PIECES:
            authors = [spread(author, max(2, _MOST_PIECES // len(authors))) for author in authors]
        background = [piece for author in authors for piece in author]
        rows = {piece: row for row, piece in enumerate(background)}
        others = [piece for profile in profiles for piece in profile if piece not in rows]
        rows |= {piece: row for row, piece in enumerate(others, len(background))}
        counts = self._ngrams.counts(background + others, remember=True)
        places, found_in = _commonest_first(counts, len(background))
        common = min(int((found_in > 1).sum()), _MOST_WHITENED)
        damped = _damped(counts, places, len(found_in))
        by_author = _averaging(list(map(len, authors)))
        weights: Matrix = 1 + np.log((1 + len(background)) / (1 + found_in))
        if common:
            weights[:common] *= _between_authors(
                _rows(damped, 0, len(background)), by_author, common
            )

        own = [rows[piece] for profile in profiles for piece in profile]
        by_profile = _averaging(list(map(len, profiles)), own, counts.shape[0])
        basis, shares = _basis(_normalised(damped, weights), by_profile, len(background))
        # Against strangers, only a writer's own variation is noise. Where the rivals are the
        # other candidates, so is whatever a candidate shares with them.
        groups = by_author if reference else _averaging([len(background)])
        edge = min(int((found_in > _DENSE * len(background)).sum()), common)
        dense, sparse = _rows(basis, 0, edge).toarray(), _rows(basis, edge, common, blank=edge)
        gram = dense.T @ dense
        gram += (sparse.T @ sparse).toarray()
        centred = shares.copy()
        centred[: len(background)] -= 1 / len(background)
        whitened = _whiten(centred, gram, groups)

        rare = _rows(basis, common, len(found_in)) @ csr_array(shares)
        rare_size = np.bincount(rare.indices, rare.data**2, len(profiles))
        products = gram @ whitened
        size = np.sqrt((products * centred).sum(axis=0) + rare_size + TINY)
        whitened /= size
        directions = sparse @ whitened
        np.matmul(dense, whitened, out=directions[:edge])
        usual = products[: len(background)].mean(axis=0) / size
        rare.data /= size.take(rare.indices)
        return _Model(places, weights, directions, usual, rare.data, rare.indices, rare.indptr)

    def _vectors(self, texts: Sequence[Sample]) -> "csr_array":
        weights = self._model.weights
        return _normalised(
            _damped(self._ngrams.counts(texts), self._model.places, len(weights)), weights
        )

    def _project(self, vectors: "csr_array") -> Scores:
        common = len(self._model.directions)
        rare = (vectors[:, common:] @ self._rare).toarray()
        return np.asarray(vectors[:, :common] @ self._model.directions + rare).T

    def score(self, texts: Sequence[Sample]) -> Scores:
        return self._project(self._vectors(texts)) - self._model.usual[:, None]

    def explain(self, text: Sample) -> Scores:
        spread_out = self._ngrams.over_tokens(text, self._vectors([text]).data)
        shares = self._project(
            _moved(spread_out, spread_out.data, self._model.places, len(self._model.weights))
        )
        return np.asarray(shares - self._model.usual[:, None] / len(text.positions))


def _commonest_first(counts: "csr_array", pieces: int) -> tuple[Columns, NDArray[np.intp]]:
    """Return the model's places, and for each column how many of the first pieces have it."""
    held, beyond = np.split(counts.indices, [counts.indptr[pieces]])
    # Small integers are counted and sorted several times as fast.
    one = np.min_scalar_type(pieces).type(1)
    found_in = np.zeros(2**BITS, one.dtype)
    np.add.at(found_in, held, one)
    seen = found_in > 0
    seen[beyond] = True
    hashed = np.flatnonzero(seen)
    hashed = hashed.take(np.argsort(pieces - found_in.take(hashed), kind="stable"))
    places = np.full(2**BITS, len(hashed), np.int32)
    places[hashed] = np.arange(len(hashed), dtype=np.int32)
    return places, np.append(found_in.take(hashed).astype(np.intp), 0)


def _moved(matrix: "csr_array", values: Matrix, places: Columns, width: int) -> "csr_array":
    """Return a matrix of the same entries, with these values and in the model's columns."""
    from scipy.sparse import csr_array

    return csr_array((values, places.take(matrix.indices), matrix.indptr), (matrix.shape[0], width))


def _damped(counts: "csr_array", places: Columns, width: int) -> "csr_array":
    """Return 1 + log of each count. A table is quicker than a logarithm each."""
    table = 1 + np.log(np.arange(counts.data.max(initial=0) + 1).clip(1))
    return _moved(counts, table.take(counts.data), places, width)


def _normalised(rows: "csr_array", weights: Matrix) -> "csr_array":
    """Weigh the columns and give each row a length of 1, in place."""
    rows.data *= weights.take(rows.indices)
    rows.data /= np.repeat(np.sqrt(_squared(rows) @ np.ones(len(weights))), np.diff(rows.indptr))
    return rows


def _squared(rows: "csr_array") -> "csr_array":
    from scipy.sparse import csr_array

    return csr_array((np.square(rows.data), rows.indices, rows.indptr), rows.shape)


def _rows(matrix: "csr_array", start: int, stop: int, blank: int = 0) -> "csr_array":
    """Return `matrix[start:stop]` below so many blank rows. SciPy would pass over it twice."""
    from scipy.sparse import csr_array

    edges = np.pad(matrix.indptr[start : stop + 1], (blank, 0), "edge")
    own = slice(edges[0], edges[-1])
    shape = len(edges) - 1, matrix.shape[1]
    return csr_array((matrix.data[own], matrix.indices[own], edges - edges[0]), shape)


def _between_authors(pieces: "csr_array", by_author: "csr_array", common: int) -> Matrix:
    """Return each common n-gram's whole variance over its variance within authors."""
    squared = _squared(pieces)
    scale = 1 / np.maximum(squared @ np.ones(pieces.shape[1]), TINY)
    squares = (scale @ squared)[:common] / len(scale)
    mean, of_means = np.zeros((2, common))
    for start, stop in pairwise(by_author.indptr.tolist()):
        own = slice(pieces.indptr[start], pieces.indptr[stop])
        sizes = np.repeat(np.sqrt(scale[start:stop]), np.diff(pieces.indptr[start : stop + 1]))
        columns = np.minimum(pieces.indices[own], common, dtype=np.intp)
        total = np.bincount(columns, pieces.data[own] * sizes, common)[:common]
        mean += total / len(scale)
        of_means += total**2 / ((stop - start) * len(scale))
    floor = np.median(squares) / 4  # so that chance alone cannot give a large ratio
    return np.asarray((squares - mean**2 + floor) / (squares - of_means + floor))


def _averaging(sizes: list[int], rows: Sequence[int] = (), width: int = 0) -> "csr_array":
    """Return the matrix that turns runs of rows, of these sizes, into their means."""
    from scipy.sparse import csr_array

    edges = np.cumsum([0, *sizes], dtype=np.int32)
    taken = np.array(rows or range(edges[-1]), np.int32)
    return csr_array((1 / np.repeat(sizes, sizes), taken, edges), (len(sizes), width or len(taken)))


def _basis(
    vectors: "csr_array", by_profile: "csr_array", background: int
) -> tuple["csr_array", Matrix]:
    """Return n-grams by a few vectors, and those by profiles: the product is the profiles' means.

    They are the background's pieces, and then one for whatever else each profile has.
    """
    from scipy.sparse import vstack

    beyond = by_profile[:, background:]
    some = np.flatnonzero(np.diff(beyond.indptr))
    rest = beyond[some] @ _rows(vectors, background, vectors.shape[0])
    shares = np.vstack(
        [by_profile[:, :background].toarray().T, some[:, None] == np.arange(beyond.shape[0])]
    )
    return vstack([_rows(vectors, 0, background), rest]).T.tocsr(), shares


def _whiten(means: Matrix, gram: Matrix, groups: "csr_array") -> Matrix:
    """Return the means less what variation within the groups could explain, in the same basis."""
    from scipy.linalg import cho_factor, cho_solve

    group = np.repeat(np.arange(groups.shape[0]), np.diff(groups.indptr))
    background = slice(len(group))

    def within(rows: Matrix) -> Matrix:
        return np.asarray(rows - (groups @ rows)[group])

    ridged = within(within(gram[background, background]).T)
    ridged[np.diag_indices_from(ridged)] += RIDGE
    factor = cho_factor(ridged.T, lower=True, overwrite_a=True, check_finite=False)
    dual = cho_solve(factor, within(gram[background] @ means), check_finite=False)
    whitened = means.copy()
    whitened[background] -= within(dual)
    return whitened


SCORERS = {
    "characters": Offer(
        "Masked character 1- to 4-grams",
        partial(Discriminant, "inflected", range(1, 5), characters=True),
    ),
    "tokens": Offer(
        "Masked token 1- to 3-grams, as typed", partial(Discriminant, "sized", range(1, 4))
    ),
    "grammar": Offer("Masked grammar 1- to 3-grams", partial(Discriminant, "grammar", range(1, 4))),
    "plain": Offer("Small words and pairs, as typed", partial(Discriminant, "plain", range(1, 3))),
    "small_words": Offer(
        "Bare small words, one at a time", partial(Discriminant, "bare_grammar", range(1, 2))
    ),
    "bare_grammar": Offer(
        "Bare grammar 1- to 3-grams",
        partial(Discriminant, "bare_grammar", range(1, 4)),
        internal=True,
    ),
    "bare_words": Offer(
        "Bare small words and pairs",
        partial(Discriminant, "bare_words", range(1, 3)),
        internal=True,
    ),
    "open_characters": Offer(
        "Unmasked character 1- to 4-grams",
        partial(Discriminant, "written", range(1, 5), characters=True),
        unmasked=True,
    ),
    "open_words": Offer(
        "Unmasked words and pairs", partial(Discriminant, "words", range(1, 3)), unmasked=True
    ),
}
