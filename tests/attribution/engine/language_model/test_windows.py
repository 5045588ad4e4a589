import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from attribution.engine.language_model.activations import Activations
from attribution.engine.language_model.windows import windows
from attribution.engine.material import Sample
from attribution.engine.preparation.case import PreparedCase
from tests.attribution.engine.invented import candidates, letter, writing


def wording_of(body, *others, view="plain"):
    case = PreparedCase([letter("", body=body), *others])
    found = windows(case, getattr(case.views, view))
    [number] = case.disputed[0].numbers
    return [
        window for window, text in zip(found.wording, found.texts, strict=True) if text == number
    ]


def test_subject_words_are_masked_unless_the_vocabulary_is_open():
    body = "We painted the barn on Monday, and it wasn't very dry at all."
    masked = "We <mask> the <mask> on <mask>, and it wasn't very <mask> at all."
    assert wording_of(body) == [(masked,)]
    assert wording_of(body, view="written") == [(body,)]


def test_a_text_s_windows_do_not_depend_on_the_other_texts():
    body = " ".join(f"My sister sold {n} lambs before it grew dark." for n in range(9))
    assert len(wording_of(body)) == 2
    assert wording_of(body) == wording_of(body, *candidates("Ann", "Bob"))


def test_a_device_s_line_is_not_even_context():
    body = writing("Ann", "letter")
    assert wording_of(f"{body}\n\nSent from my iPhone") == wording_of(body)


@given(st.lists(st.integers(1, 20), min_size=1, max_size=4))
def test_every_scored_token_is_in_one_part_and_no_part_crosses_two_texts(sentences):
    case = PreparedCase([letter("", str(n), writing("Ann", n, k)) for n, k in enumerate(sentences)])
    found = windows(case, case.views.plain)
    read = found.parts >= 0
    assert np.array_equal(read, ~case.unscored)
    assert np.bincount(found.parts[read]).max() <= 24
    assert np.array_equal(
        np.take(found.texts, found.parts[read] // 2), case.tokens.text_numbers[read]
    )


def test_a_sample_has_the_parts_of_which_it_holds_most():
    tokens = PreparedCase([letter("", body="a b c d e f g")]).tokens
    codes = np.array([[[6, 0]], [[0, 3]]], np.uint8)

    def roots(start, stop, indivisible=False):
        activations = Activations(codes, np.array([0, 0, 0, 0, 1, 1, 1]), np.array([indivisible]))
        return activations.roots(Sample(tokens, np.arange(start, stop)))[0] ** 2

    assert np.allclose(roots(0, 5), [36 / 4, 0])
    assert np.allclose(roots(1, 6), [36 / 7, 9 / 7])
    assert np.allclose(roots(6, 7), [0, 9 / 3])
    assert not roots(1, 7, indivisible=True).any()
    assert np.allclose(roots(0, 7, indivisible=True), [36 / 7, 9 / 7])
