import gc
import weakref

from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.masking import common_words, views
from corpora_app.annotation import annotate
from tests.attribution.engine.texts import known


def shown(text, kept=None, language="English"):
    tokens = annotate([text], language=language)
    masked = views(tokens, kept).masked
    return " ".join("#" if m else tokens.forms[i] for i, m in zip(tokens.ids, masked, strict=True))


def spelt(text):
    tokens = annotate([text])
    view = views(tokens).spaced
    return "".join(view.spellings[number] for number in view.types)


def test_subject_matter_goes_and_small_words_stay():
    assert shown("However, Marian quietly sold 12 rusty engines whilst I was away.") == (
        "However , # quietly # # # # whilst I was away ."
    )


def test_non_standard_spellings_stay():
    assert shown("cu at the station 2moro, lost me fone and hurt meself") == (
        "cu at the # 2moro , # me fone and # meself"
    )


def test_gender_number_and_tense_are_subject_matter():
    assert spelt("She is painting her fences.") == spelt("He was painting his fence.")


def test_capitals_and_spacing_count_but_a_run_of_spaces_does_not():
    assert spelt("Yes, I know.") == spelt("Yes,   I know.")
    assert len({spelt("Yes, I know."), spelt("Yes , I know."), spelt("Yes, i know.")}) == 3


def test_a_language_without_a_list_keeps_the_words_that_its_documents_share():
    bodies = ["paka na panya wa Ali", "treni na basi la Juma", "bahari na anga la Mungu"]
    kept = common_words(PreparedCase([known("A", body) for body in bodies]).candidates[0].samples)
    assert shown("farasi na gari la Ali !", kept, "Swahili") == "# na # la # !"


def test_views_do_not_keep_a_case_in_memory():
    tokens = annotate(["Nothing here lasts."])
    views(tokens).ngrams("spaced", range(1, 3))
    alive = weakref.ref(tokens)
    del tokens
    gc.collect()
    assert alive() is None
