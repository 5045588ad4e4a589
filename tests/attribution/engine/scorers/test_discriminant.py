"""The discriminant against its definition, worked out with plain dense matrices."""

import numpy as np
import pytest

from attribution.engine import scorers
from attribution.engine.preparation import pieces
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.scorers import Options, discriminant
from attribution.engine.thresholds import RIDGE
from tests.attribution.engine.invented import candidates, letter, population


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def less_means(rows, groups):
    return rows - np.array([rows[groups == group].mean(axis=0) for group in groups])


def by_definition(ngrams, known, reference, texts, most):
    background = reference or known
    used = np.unique(ngrams.counts([*texts, *(s for a in known + reference for s in a)]).indices)

    def damped(samples):
        counts = ngrams.counts(samples)[:, used].toarray()
        return (counts > 0) + np.log(counts.clip(1))

    pieces = damped([piece for author in background for piece in author])
    authors = np.repeat(np.arange(len(background)), [len(author) for author in background])
    found_in = (pieces > 0).sum(axis=0)
    common = np.argsort(-found_in, kind="stable")[: min(most, (found_in > 1).sum())]
    plain = unit(pieces)[:, common]
    floor = np.median((plain**2).mean(axis=0)) / 4
    weights = 1 + np.log((1 + len(pieces)) / (1 + found_in))
    weights[common] *= (plain.var(0) + floor) / (less_means(plain, authors).var(0) + floor)

    vectors = np.zeros(pieces.shape)
    vectors[:, common] = unit(pieces * weights)[:, common]
    centre, noise = vectors.mean(axis=0), less_means(vectors, authors * bool(reference))
    means = np.array([unit(damped(author) * weights).mean(axis=0) for author in known]) - centre
    whitened = np.linalg.solve(noise.T @ noise / RIDGE + np.eye(len(used)), means.T).T
    sizes = np.sqrt((whitened * means).sum(axis=1, keepdims=True))
    return whitened / sizes @ (unit(damped(texts) * weights) - centre).T


@pytest.mark.parametrize("most", [200, 20_000])
@pytest.mark.parametrize("with_reference", [True, False])
def test_scores_are_projections_on_the_whitened_means(with_reference, most, monkeypatch):
    monkeypatch.setattr(discriminant, "_MOST_WHITENED", most)
    monkeypatch.setattr(pieces, "even_pieces", lambda documents, length: documents)
    case = PreparedCase([*candidates("Ann", "Bob"), *population(5), letter("Ann")])
    ann, bob = (author.units for author in case.candidates)
    # Ann is wholly in the background, and Bob in part.
    reference = [ann, bob[:3], *(one.units for one in case.reference)] * with_reference
    scorer, texts = scorers.available()["plain"].make(Options()), [case.disputed[0].whole]
    scorer.fit([ann, bob], reference)
    ngrams = case.views.ngrams("plain", range(1, 3))
    expected = by_definition(ngrams, [ann, bob], reference, texts, most)
    assert scorer.score(texts) == pytest.approx(expected, abs=1e-9)
