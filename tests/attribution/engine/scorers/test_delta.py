import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from attribution.engine.features.frequencies import Scale
from attribution.engine.material import Text
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.scorers import Options
from attribution.engine.scorers.delta import MEASURES, SCORERS, Delta, documents
from attribution.engine.scorers.viewing import options_for
from tests.shared import shared


def stylo(name):
    with shared(f"data/stylo/{name}.csv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    return np.array([row[0] for row in rows]), np.array([row[1:] for row in rows], dtype=float)


def material(disputed, **known):
    texts = [Text(name="q", role="disputed", owner="q", body=disputed)]
    for owner, bodies in known.items():
        texts += [Text(name=owner, role="known", owner=owner, body=body) for body in bodies]
    return PreparedCase(texts)


@pytest.mark.parametrize(
    ("measure", "name"),
    [("burrows", "delta"), ("cosine", "wurzburg"), ("eder", "eder"), ("argamon", "argamon")],
)
def test_distances_match_stylo(measure, name):
    _, table = stylo("federalist.freq")
    z_scores = Scale.fit(table).z_scores(table)
    found = MEASURES[measure].distances(z_scores, z_scores)
    np.testing.assert_allclose(found, stylo(f"federalist.dist.{name}")[1], rtol=0, atol=1e-9)


def test_scaling_by_known_texts_alone_matches_stylo():
    names, table = stylo("federalist.freq")
    known = ~np.char.startswith(names, "disputed")
    z_scores = Scale.fit(table[known]).z_scores(table)
    found = MEASURES["burrows"].distances(z_scores[~known], z_scores[known])
    expected = stylo("federalist.perform.delta_known_zscores")[1]
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize("measure", MEASURES)
def test_galbraith_is_nearest_to_rowling(measure):
    names, table = stylo("galbraith")
    authors = np.array([name.split("_")[0] for name in names])
    z_scores = Scale.fit(table[authors != "galbraith", :150]).z_scores(table[:, :150])
    candidates = ["coben", "lewis", "rowling", "tolkien"]
    profiles = np.array([z_scores[authors == one].mean(axis=0) for one in candidates])
    distances = MEASURES[measure].distances(profiles, z_scores[authors == "galbraith"])
    assert candidates[distances.argmin()] == "rowling"


def test_burrows_delta_by_hand():
    # Shares of "a": Ann .8 and .6, Bob .4 and .2. Their deviation is sqrt(.2 / 3); "b" mirrors it.
    def body(share):
        return "a " * share + "b " * (100 - share)

    case = material(body(60), Ann=[body(80), body(60)], Bob=[body(40), body(20)])
    delta = Delta()
    delta.fit([one.units for one in sorted(case.candidates, key=lambda one: one.name)])
    text = case.disputed[0].whole
    assert delta.distances([text])[:, 0] == pytest.approx(np.array([0.1, 0.3]) / (0.2 / 3) ** 0.5)
    assert delta.pulls(text, 0, 1).sum() == pytest.approx(0.2 / (0.2 / 3) ** 0.5)


def test_short_texts_are_joined_so_that_none_swamps_a_profile():
    (author,) = material("q", Ann=["a " * 3, "b " * 120, "c " * 100, "d " * 3]).candidates
    assert [document.words for document in documents(author.units)] == [123, 103]


@pytest.mark.parametrize(("vocabulary", "counted"), [("masked", False), ("open", True)])
def test_the_scorer_leaves_subject_matter_out_when_masked(vocabulary, counted):
    case = material("the yacht", Ann=["the yacht of ours"], Bob=["a mill of the town"])
    scorer = SCORERS["cosine_delta"].make(Options(vocabulary=vocabulary))
    scorer.fit([one.units for one in case.candidates], [])
    assert ("yacht" in {case.tokens.lower_forms[word] for word in scorer.words}) == counted


@pytest.mark.parametrize("language", ["French", "Breton"])
def test_another_language_is_masked_by_its_list_or_the_words_that_its_writers_share(language):
    case = material("le yacht", Ann=["le yacht de Paul"], Bob=["le moulin de Marie"])
    case.detected_language = language
    scorer = SCORERS["cosine_delta"].make(options_for(case, Plan()))
    scorer.fit([one.units for one in case.candidates], [])
    assert {case.tokens.lower_forms[word] for word in scorer.words} == {"le", "de"}


@given(st.sampled_from(list(MEASURES)), arrays(float, (70, 9), elements=st.floats(-9, 9, width=16)))
def test_a_distance_is_symmetric_and_owes_nothing_to_other_texts(measure, z_scores):
    distances = MEASURES[measure].distances
    together = distances(z_scores[:3], z_scores)
    assert (together > -1e-12).all()
    assert together[:, :3] == pytest.approx(together[:, :3].T)
    assert (together[:, 65:66] == distances(z_scores[:3], z_scores[65:66])).all()
