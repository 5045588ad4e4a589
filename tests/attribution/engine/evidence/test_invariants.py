"""What a result may claim, on cases drawn at random."""

import math
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from attribution.engine.evidence.closed_set import ClosedSetDesign
from attribution.engine.evidence.population import Rounds
from attribution.engine.scorers.discriminant import Discriminant
from tests.attribution.engine.findings import ratios_finding, strengths
from tests.attribution.engine.invented import candidates, letter, population, writing

slow = settings(max_examples=3, deadline=None)
seeds = st.integers(0, 10_000)
either = pytest.mark.parametrize("authors", [0, 12])


def case(seed, authors):
    writers = [f"{name} {seed}" for name in ("Ann", "Bob", "Cy")]
    undisputed = [*candidates(*writers, number=5), *population(authors)]
    # Everyone has sent the same short message, so that wording alone cannot order the authors.
    greetings = {text.owner: replace(text, body="Ah ok") for text in undisputed}
    return [*undisputed, *greetings.values(), letter(writers[0])]


def numbers(texts, **options):
    conclusions = ratios_finding(texts, **options).result.conclusions
    found = next(one for one in conclusions if one.disputed.endswith("letter"))
    return found.fit, [(ratio.candidate, ratio.log10_lr) for ratio in found.ratios]


@either
@slow
@given(seeds)
def test_a_result_depends_on_no_other_disputed_text_name_or_order(authors, seed):
    texts = case(seed, authors)
    others = [letter("Dee", f"other {n}", writing("Dee", seed, n)) for n in (3, 14, 60)]
    draw = random.Random(seed)
    names = {text.owner: f"{draw.random()} {text.owner}" for text in texts}
    renamed = [replace(text, name=str(draw.random()), owner=names[text.owner]) for text in texts]
    changed = draw.sample(renamed + others, len(texts) + len(others))
    found = strengths(changed)
    for (text, candidate), strength in strengths(texts).items():
        assert found[names[text], names[candidate]] == pytest.approx(strength, abs=1e-6)
    (fit, ratios), (expected_fit, expected) = numbers(changed), numbers(texts)
    assert (fit, ratios) == (expected_fit, [(names[name], ratio) for name, ratio in expected])


@either
@slow
@given(seeds)
def test_ratios_follow_the_ranking_within_the_number_of_other_writers(authors, seed):
    conclusion = ratios_finding(case(seed, authors), figures_only=False).result.conclusions[0]
    given_ = [ratio for ratio in conclusion.ratios if ratio.log10_lr is not None]
    found = [ratio.log10_lr for ratio in given_]
    assume(found)
    assert found == sorted(found, reverse=True)
    for ratio in given_:
        assert abs(ratio.log10_lr) <= math.log10(authors + 2) + 1e-9
        assert ratio.interval[0] <= ratio.log10_lr <= ratio.interval[1]


@either
def test_showing_the_other_scorers_moves_no_number(authors):
    plain = numbers(case(1, authors))
    assert plain[1][0][1] > 0
    assert numbers(case(1, authors), figures_only=False) == plain


@either
def test_a_cached_rerun_validates_nothing_again_and_agrees(authors, tmp_path, monkeypatch):
    texts = case(2, authors)
    cold = numbers(texts, cache=tmp_path)
    assert cold[1][0][1] > 0
    with monkeypatch.context() as patched:
        for design in (ClosedSetDesign, Rounds):
            patched.setattr(design, "trials", None)
        patched.setattr(Discriminant, "_learn", lambda *_: pytest.fail("It was fitted again."))
        assert numbers([*texts, letter("Bob 2", "second")], cache=tmp_path) == cold
        with pytest.raises(TypeError):
            numbers(texts[1:], cache=tmp_path)
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes()[:-9])
    assert numbers(texts, cache=tmp_path) == cold
