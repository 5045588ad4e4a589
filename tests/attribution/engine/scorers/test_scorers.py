"""What every scorer of the validated system must do."""

import numpy as np
import pytest

from attribution.engine import scorers
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.scorers import Explains, Options, lambdag
from tests.attribution.engine.invented import OFFICE, candidates, letter, population, writing
from tests.attribution.engine.texts import disputed, known

MASKED = ["characters", "tokens", "grammar", "lambdag", "lambdag_typed", "impostors", "tracing"]
WRITERS = ["Ann", "Bob", "Cy"]


def fitted(name, material, with_reference=True):
    scorer = scorers.available()[name].make(Options())
    reference = [author.units for author in material.reference if with_reference]
    scorer.fit([author.units for author in material.candidates], reference)
    return scorer


@pytest.fixture(scope="module")
def material():
    letters = [letter(writer, writer, writing(writer, "letter", 40)) for writer in WRITERS]
    return PreparedCase(candidates(*WRITERS) + population(8) + letters)


@pytest.mark.parametrize("with_reference", [True, False])
@pytest.mark.parametrize("name", [*MASKED, "open_characters", "open_words"])
def test_the_author_scores_highest_whatever_else_is_scored(name, with_reference, material):
    scorer, texts = fitted(name, material, with_reference), [t.whole for t in material.disputed]
    scores = scorer.score(texts)
    assert [material.candidates[best].name for best in scores.argmax(axis=0)] == WRITERS
    assert scorer.score(texts[1:2])[:, 0] == pytest.approx(scores[:, 1], abs=1e-12)


@pytest.mark.parametrize("name", [name for name in MASKED if name != "impostors"])
def test_an_explanation_sums_to_the_score(name, material):
    scorer, text = fitted(name, material), material.disputed[0].whole
    assert isinstance(scorer, Explains)
    assert scorer.explain(text).sum(axis=1) == pytest.approx(scorer.score([text])[:, 0], abs=1e-9)


@pytest.mark.parametrize(("name", "moves"), [*((n, False) for n in MASKED), ("open_words", True)])
def test_only_an_unmasked_scorer_sees_the_subject(name, moves):
    farm = "I saw the horse near the barn, and she wanted a wagon."
    # The plain view keeps pronouns. The others take whom a text is about for its subject.
    who = "she" if name in ("characters", "plain") else "he"
    office = f"I saw the memo near the desks, and {who} wanted a pen."
    others = [known("Bob", writing("Bob", n, nouns=OFFICE)) for n in range(4)]
    material = PreparedCase(
        [*candidates("Ann"), *others, disputed("a", farm), disputed("b", office)]
    )
    first, second = fitted(name, material).score([text.whole for text in material.disputed]).T
    assert np.allclose(first, second) != moves


def test_tracing_is_the_share_of_ngrams_found():
    # By hand: "of to in" has 3 words, 2 pairs and 1 triple. A has all 3 words and the pair "of to".
    material = PreparedCase(
        [known("A", "in of to"), known("B", "by at on"), disputed("q", "of to in")]
    )
    scores = fitted("tracing", material).score([material.disputed[0].whole])[:, 0]
    assert dict(zip((c.name for c in material.candidates), scores, strict=True)) == pytest.approx(
        {"A": 4 / 6, "B": 0}
    )


def test_lambdag_gives_the_same_when_its_models_are_fitted_a_few_at_a_time(material, monkeypatch):
    texts = [text.whole for text in material.disputed]
    together = fitted("lambdag_typed", material).score(texts)
    monkeypatch.setattr(lambdag, "_SYMBOLS_AT_ONCE", 3_000)
    assert fitted("lambdag_typed", material).score(texts) == pytest.approx(together, abs=1e-12)
