import gzip
import json

import pytest

from corpora_app.annotation import language as detector
from corpora_app.annotation.language import main_language
from corpora_app.annotation.spelling import is_standard
from tests.shared import benchmark_case, shared

FRENCH = "Je vous écris parce que je ne peux plus me taire sur ce qui se passe dans notre bureau."
ENGLISH = "I am writing because I can no longer keep quiet about what is going on in our office."


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        ([ENGLISH + " \x00 \ufffe \x85 \ud800"], "English"),
        (["La direction refuse de changer les conditions, et la situation est grave."], "French"),
        ([FRENCH] * 30 + [ENGLISH] * 5, "French"),
        (["Я пишу вам, потому что больше не могу молчать о том, что у нас происходит."], "Russian"),
        ([FRENCH.upper()], "French"),
        (["我写这封信是因为我不能再对办公室里发生的事情保持沉默了 the office。" * 3], "Chinese"),
        (["cu l8r m8"], None),
        (["12345 :)"], None),
        ([], None),
    ],
)
def test_main_language(texts, language):
    assert main_language(texts) == language


def test_no_writer_of_singapore_text_messages_is_taken_for_foreign():
    texts, _ = benchmark_case("sms")
    by_owner = {}
    for text in texts:
        by_owner.setdefault(text.owner, []).append(text.body)
    assert {main_language(bodies) for bodies in by_owner.values()} <= {"English", None}


@pytest.mark.parametrize("language", ["French", "Italian", "Polish", "Spanish"])
def test_fan_fiction_is_given_its_language_text_by_text(language):
    with gzip.open(shared(f"problems/fiction-{language.lower()}.jsonl.gz")) as lines:
        texts = [row["text"] for row in map(json.loads, lines)]
    assert main_language(texts) == language
    assert {main_language([text[:500]]) for text in texts[:40]} == {language}


def test_an_english_case_does_not_wait_for_the_model(monkeypatch):
    monkeypatch.delattr(detector, "_model")
    assert main_language([FRENCH] * 5 + [ENGLISH] * 30) == "English"


def test_every_language_that_the_model_knows_has_a_name():
    assert set(detector._model().labels) - set(detector._names()) == {"zxx"}  # "no language"


def test_standard_spellings():
    assert is_standard(["colour", "color", "phones", "london", "i", "we"]).all()
    assert not is_standard(["cu", "fone", "meself", "u", "ur", "alot", "recieve"]).any()
