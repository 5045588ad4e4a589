import hashlib
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attribution.engine.language_model import models
from attribution.engine.language_model.activations import LAYERS
from tests.attribution.engine.invented import writing

pytestmark = pytest.mark.usefixtures("language_models")

ENGLISH = "I <mask> to the <mask> yesterday, but it wasn't <mask> at all... so we just <mask>."
FRENCH = "Je <mask> à la <mask> hier, mais ce n'était pas <mask> du tout... alors nous <mask>."
# By layer, the most active of the kept units and their sums, from transformers 5.27.1 in floats.
PEER = {
    ENGLISH: {
        4: {312: 40.95, 686: 11.66, 1414: 11.28, 1241: 11.15, 321: 10.76},
        5: {968: 53.59, 987: 15.65, 752: 13.97, 359: 12.08, 1444: 11.7},
        6: {276: 8.45, 528: 8.42, 1224: 8.39, 1265: 8.02, 331: 7.92},
    },
    FRENCH: {
        4: {635: 18.41, 1074: 15.77, 54: 11.34, 659: 10.55, 464: 9.11},
        5: {704: 14.18, 72: 11.51, 1185: 10.59, 1295: 10.28, 1156: 9.7},
        6: {335: 14.97, 131: 12.91, 187: 11.75, 847: 11.54, 326: 11.28},
    },
}


def reader_of(model):
    from attribution.engine.language_model.reader import Reader

    return Reader(model)


@pytest.fixture(scope="module")
def reader(language_models):
    return reader_of(models.ENGLISH)


@pytest.mark.parametrize(
    ("model", "text"), [(models.ENGLISH, ENGLISH), (models.MULTILINGUAL, FRENCH)], ids=["en", "fr"]
)
def test_whole_numbers_give_nearly_what_the_published_model_does(model, text):
    [[codes, _]] = reader_of(model).read([(text,)])
    sums = (codes / 2) ** 2 / 32
    for layer, expected in PEER[text].items():
        found = sums[LAYERS.index(layer), list(expected)]
        assert np.abs(found / list(expected.values()) - 1).mean() < 0.15


def test_every_processor_gives_the_same_bytes(reader):
    """Recorded with AVX-512, and the same under emulated AVX2, which has no VNNI."""
    codes = reader.read([(ENGLISH, f" {ENGLISH.upper()}"), ("lol u r gr8 :) 😀\n",)])
    assert hashlib.sha256(codes.tobytes()).hexdigest()[:16] == "8d9ec9a397c447d6"


def test_half_of_a_surrogate_pair_can_be_read(reader):
    assert reader.read([("a \ud83d b",)]).any()


def test_a_window_s_activations_do_not_depend_on_its_batch(reader):
    words = writing("Ann", "batch").split()
    windows = [(" ".join(words[n : n + 6]), " " + words[n + 6]) for n in range(40)]
    together = dict(zip(windows, reader.read(windows), strict=True))
    for window in random.Random(0).sample(windows, 8):
        assert np.array_equal(reader.read([window])[0], together[window])


@settings(max_examples=25)
@given(st.lists(st.text(min_size=1, max_size=300), min_size=1, max_size=2))
def test_any_wording_can_be_read_and_an_absent_part_stays_silent(reader, parts):
    [codes] = reader.read([tuple(parts)])
    assert not codes[len(parts) :].any()
    assert codes[0].any() or not parts[0].strip()
