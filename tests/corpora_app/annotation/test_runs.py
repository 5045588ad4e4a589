from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora_app.annotation import runs, tokeniser

SPACES = [chr(code) for code in range(0x110000) if chr(code).isspace()]
PARTS = ["a", "b", "\0", "é", "😀", "\ud800", "abcdefg", "abcdefghijklmn", " ", " ", *SPACES]
MARKS = [*"aI1.,\"'()-:$/<>’é\0", "dont", "etc", "'s", "www.", "abcdefg", "n't", "a.com/"]


def assert_as_split(texts):
    distinct, ids, bounds = runs.number_runs(texts)
    expected = [run for text in texts for run in text.split()]
    assert distinct == list(dict.fromkeys(expected))
    assert [distinct[number] for number in ids] == expected
    assert bounds.tolist() == [0, *accumulate(len(text.split()) for text in texts)]


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=40).map("".join), max_size=8))
def test_runs_are_those_of_str_split(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "_BATCH", 30)
        patch.setattr(runs, "_STEP", 2)
        assert_as_split(texts * 2)


def test_runs_that_begin_alike_are_told_apart():
    alike = [f"{'x' * length}{end}" for length in range(20) for end in ("a", "b", "a\0")]
    assert_as_split([" ".join(alike * 500)])


@given(
    st.lists(st.lists(st.sampled_from(MARKS), min_size=1, max_size=5).map("".join), max_size=8),
    st.sampled_from(["English", "French", "Polish"]),
)
def test_a_chunk_is_split_among_others_as_it_is_alone(chunks, language):
    alone = [form for one in chunks for form in (*tokeniser.split(one, language), tokeniser.BREAK)]
    assert tokeniser.split_all(chunks, language) == alone
