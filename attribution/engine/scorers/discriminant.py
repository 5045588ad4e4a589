"""A ridge discriminant over n-grams: likeness in what varies between writers, not within them.

Texts are tf-idf vectors. A candidate's mean is whitened by the background's within-author
covariance, with a ridge, and a text is projected on the result. With far more n-grams than texts,
that comes in closed form from one Gram matrix (Hatch, Kajarekar and Stolcke 2006).
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from attribution.engine.features.frequencies import Matrix
from attribution.engine.material import Sample
from attribution.engine.preparation.ngrams import BITS
from attribution.engine.preparation.pieces import even_pieces, piece_length, spread
from attribution.engine.scorers import TINY, Author, Offer, Options, Scores
from attribution.engine.scorers.viewing import views_for
from attribution.engine.thresholds import RIDGE

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_MOST_WHITENED = 20_000  # rarer n-grams still count, but too few texts have them to covary
_MOST_PIECES = 3_000  # of the background, whose Gram matrix grows with their square


class _Model(NamedTuple):
    """Plain arrays, so that a cache can keep them."""

    weights: Matrix  # of each column
    common: NDArray[np.intp]  # the columns that are whitened, commonest first
    directions: Matrix  # those columns by authors
    usual: Matrix  # each author's score for the background's mean
    rare_values: Matrix  # the authors' other columns, as a compressed sparse matrix
    rare_columns: NDArray[np.int32]
    rare_edges: NDArray[np.int32]


class Discriminant:
    def __init__(
        self, view: str, orders: range, options: Options, characters: bool = False
    ) -> None:
        self._features = view, orders, characters
        self._options = options

    def fit(self, known: Sequence[Author], reference: Sequence[Author]) -> None:
        from scipy.sparse import csc_array

        view, orders, characters = self._features
        viewed = views_for(self._options, known)
        self._ngrams = viewed.ngrams(view, orders, characters=characters)
        name = f"{view}-{orders.start}-{orders.stop}-{characters}"
        learn = partial(self._learn, known, reference)
        self._model = model = _Model(*self._options.remember(name, [*known, *reference], learn))
        rare = model.rare_values, model.rare_columns, model.rare_edges
        self._rare = csc_array(rare, (2**BITS, len(known))).tocsr()

    def _learn(self, known: Sequence[Author], reference: Sequence[Author]) -> _Model:
        length = piece_length(reference or known)
        profiles = [even_pieces(author, length) for author in known]
        authors = [even_pieces(author, length) for author in reference] or profiles
        if sum(map(len, authors)) > _MOST_PIECES:
            authors = [spread(author, max(2, _MOST_PIECES // len(authors))) for author in authors]

        counts, by_author = self._counted(authors)
        weights, common = _weigh_features(counts, by_author)
        background = _vectors(counts, weights)[:, common]
        centre = background.mean(axis=0)
        own, by_profile = self._counted(profiles)
        means = by_profile @ _vectors(own, weights)
        centred = (means[:, common].toarray() - centre).T
        # Against strangers, only a writer's own variation is noise. Where the rivals are the
        # other candidates, so is whatever a candidate shares with them.
        whitened = _whiten(
            centred, background, by_author if reference else _averaging([counts.shape[0]])
        )

        is_rare = np.ones(2**BITS, np.bool_)
        is_rare[common] = False
        means.data *= is_rare[means.indices]
        means.eliminate_zeros()
        profile = np.repeat(np.arange(len(profiles)), np.diff(means.indptr))
        rare_size = np.bincount(profile, means.data**2, len(profiles))
        size = np.sqrt((whitened * centred).sum(axis=0) + rare_size + TINY)
        directions, rare = np.ascontiguousarray(whitened / size), means.data / size[profile]
        return _Model(
            weights, common, directions, centre @ directions, rare, means.indices, means.indptr
        )

    def _counted(self, authors: Sequence[Author]) -> tuple["csr_array", "csr_array"]:
        """Return the pieces' counts, and the matrix that averages them by author."""
        pieces = [piece for author in authors for piece in author]
        return self._ngrams.counts(pieces, remember=True), _averaging(list(map(len, authors)))

    def _project(self, vectors: "csr_array") -> Scores:
        rare = (vectors @ self._rare).toarray()
        return np.asarray(vectors[:, self._model.common] @ self._model.directions + rare).T

    def score(self, texts: Sequence[Sample]) -> Scores:
        vectors = _vectors(self._ngrams.counts(texts), self._model.weights)
        return self._project(vectors) - self._model.usual[:, None]

    def explain(self, text: Sample) -> Scores:
        vector = _vectors(self._ngrams.counts([text]), self._model.weights)
        shares = self._project(self._ngrams.over_tokens(text, vector.data))
        return np.asarray(shares - self._model.usual[:, None] / len(text.positions))


def _weigh_features(counts: "csr_array", by_author: "csr_array") -> tuple[Matrix, NDArray[np.intp]]:
    """Weigh each n-gram by its rarity, and by how much of its variance lies between authors."""
    pieces = counts.shape[0]
    found_in = np.bincount(counts.indices, minlength=2**BITS)
    shared = np.flatnonzero(found_in > 1)
    common = shared[np.argsort(-found_in[shared], kind="stable")[:_MOST_WHITENED]]
    weights = (1 + np.log((1 + pieces) / np.arange(1, pieces + 2)))[found_in]
    if len(common):
        plain = _vectors(counts, np.broadcast_to(1.0, 2**BITS))[:, common]
        squares = np.bincount(plain.indices, plain.data**2) / pieces
        share = np.diff(by_author.indptr) / pieces
        total = squares - plain.mean(axis=0) ** 2
        within = squares - share @ np.square((by_author @ plain).toarray())
        floor = np.median(squares) / 4  # so that chance alone cannot give a large ratio
        weights[common] *= (total + floor) / (within + floor)
    return weights, common


def _vectors(counts: "csr_array", weights: Matrix) -> "csr_array":
    from scipy.sparse import csr_array

    values = _damped(counts.data) * weights[counts.indices]
    # The 0 serves a last row that is empty, as a text of marks alone is in a view of bare words.
    sizes = np.sqrt(np.add.reduceat(np.append(values * values, 0), counts.indptr[:-1]))
    values /= np.repeat(sizes, np.diff(counts.indptr))
    return csr_array((values, counts.indices, counts.indptr), counts.shape)


def _damped(counts: NDArray[np.int32]) -> Matrix:
    """Return 1 + log of each count. A table is quicker than a logarithm each."""
    return np.asarray((1 + np.log(np.arange(1, counts.max(initial=0) + 1)))[counts - 1])


def _averaging(sizes: list[int]) -> "csr_array":
    """Return the matrix that turns runs of rows, of these sizes, into their means."""
    from scipy.sparse import csr_array

    edges = np.cumsum([0, *sizes], dtype=np.int32)
    return csr_array((1 / np.repeat(sizes, sizes), np.arange(edges[-1], dtype=np.int32), edges))


def _whiten(means: Matrix, background: "csr_array", groups: "csr_array") -> Matrix:
    """Return `means`, n-grams by authors, less what variation within the groups could explain."""
    from scipy.linalg import solve

    group = np.repeat(np.arange(groups.shape[0]), np.diff(groups.indptr))

    def within(rows: Matrix) -> Matrix:
        return np.asarray(rows - (groups @ rows)[group])

    ridged = within(within(_gram(background)).T) + RIDGE * np.eye(len(group))
    dual = solve(ridged, within(background @ means), assume_a="pos")
    return np.asarray(means - background.T @ within(dual))


def _gram(rows: "csr_array") -> Matrix:
    """The commonest columns come first. They multiply faster dense, and the rest sparse."""
    found_in = np.bincount(rows.indices, minlength=rows.shape[1])
    edge = int((found_in > rows.shape[0] / 25).sum())
    dense, sparse = rows[:, :edge].toarray(), rows[:, edge:]
    return np.asarray(dense @ dense.T + (sparse @ sparse.T).toarray())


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
