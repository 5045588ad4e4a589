"""Words and sentences outside English. The texts are model-written, and divided by hand."""

import unicodedata
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora_app.annotation import Gap, annotate
from corpora_app.annotation.typography import as_typed

PIECES = [*"lÉa1 .,'’-—«»¿?!\n\u00a0\u202f\u0301", "qu'", "Sra.", "aujourd'hui"]


def forms(text, language):
    tokens = annotate([text], language=language)
    return [tokens.forms[form] for form in tokens.ids]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("French", "L’homme qu'elle n'a pas vu", "L' homme qu' elle n' a pas vu"),
        ("French", "Aujourd'hui, jusqu’à l'été", "Aujourd'hui , jusqu' à l' été"),
        ("French", "ce dont il est.", "ce dont il est ."),
        ("French", "Dis-le-moi, a-t-il dit", "Dis - le - moi , a - t - il dit"),
        ("French", "«\u00a0Quoi\u202f?\u00a0»", "« Quoi ? »"),
        ("Italian", "Un po' dell'acqua, un'altra gonna", "Un po ' dell' acqua , un' altra gonna"),
        ("Spanish", "—¿Qué? ¡Sra. Díaz!", "-- ¿ Qué ? ¡ Sra. Díaz !"),
        ("Polish", "To sen. Np. Harry’ego", "To sen . Np. Harry'ego"),
        ("German", "im Haus gibt's", "im Haus gibt's"),
        ("English", "im in d'Arcy's", "i m in d'Arcy 's"),
    ],
)
def test_words(language, text, expected):
    assert forms(text, language) == expected.split()
    assert forms(unicodedata.normalize("NFD", text), language) == expected.split()


def test_a_no_break_space_is_a_space():
    gaps = annotate(["Quoi\u202f? Oui\u00a0: non !"], language="French").gaps
    assert set(gaps[1:]) == {Gap.SPACE}


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("French", ["« Je pars. »", "Il est.", "« Viens ! » dit-il.", "M. Roy attend…", "Rien."]),
        ("French", ["— Tu viens ? demanda-t-elle.", "Non."]),
        ("French", ["tu viens ?", "oui j'arrive"]),
        ("Italian", ["- Vieni? - chiese il dott. Neri.", "- Sì. -"]),
        ("Polish", ["— Idziesz? — spytał.", "— To był sen.", "Tak."]),
        ("Spanish", ["—¿Vienes? —dijo el Sr. Gil.", "No sé...", "¿Y tú?", "¡Ya!"]),
        ("German", ["Er ging.", "»Komm, z.B. morgen.«", "Sie blieb."]),
    ],
)
def test_sentences(language, sentences):
    tokens = annotate([" ".join(sentences)], language=language)
    bounds = [*np.flatnonzero(tokens.sentence_starts), len(tokens.ids)]
    assert [tokens.wording(*span) for span in pairwise(bounds)] == sentences


def test_kept_tags_are_not_given_to_another_languages_tokens(tmp_path):
    assert len(annotate(["l'eau"], [tmp_path]).tags) == 1
    assert len(annotate(["l'eau"], [tmp_path], "French").tags) == 2


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), min_size=1, max_size=3),
    st.sampled_from(["French", "Polish"]),
)
def test_a_text_keeps_its_characters_and_is_divided_alike_in_any_company(texts, language):
    def visible(characters):
        return sorted(unicodedata.normalize("NFD", as_typed("".join(characters.split()))))

    together = annotate(texts, language=language)
    for text, (start, stop) in zip(texts, pairwise(together.bounds), strict=True):
        assert visible("".join(forms(text, language))) == visible(text)
        alone = annotate([text], language=language)
        assert together.sentence_starts[start:stop].tolist() == alone.sentence_starts.tolist()
