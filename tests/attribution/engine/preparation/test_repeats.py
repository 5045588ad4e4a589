from hypothesis import given
from hypothesis import strategies as st

from attribution.engine.preparation.repeats import Repeat, Repeats
from attribution.engine.thresholds import PASSAGE
from corpora_app.annotation import annotate

WORDS = [f"w{number}" for number in range(2 * PASSAGE)]


def repeats(*texts):
    return Repeats(annotate(texts), len(texts))


@given(st.lists(st.sampled_from(["", "!", "a", "a b c d e"]), max_size=4))
def test_a_copy_is_found_among_texts_too_short_for_a_run(short):
    passage = " ".join(WORDS[:PASSAGE])
    found = repeats(*short, passage, *short, passage.upper(), *short)
    assert found.pairs == [Repeat(len(short), 2 * len(short) + 1, 1.0)]
    assert found.repeated.sum() == PASSAGE


def test_a_passage_never_runs_on_into_the_next_text():
    halves = " ".join(WORDS[: PASSAGE - 1]), " ".join(WORDS[PASSAGE - 1 : 2 * PASSAGE - 2])
    assert not repeats(*halves, *halves).pairs
    assert not repeats(*halves, *halves).repeated.any()
