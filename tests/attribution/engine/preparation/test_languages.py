"""Masking outside English. The texts are model-written, and masked by hand."""

import subprocess
import sys

import pytest

from analyst_portal.refusal import Refusal
from attribution.engine import word_lists
from attribution.engine.analysis import analyse
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.languages import OWN_LISTS, endings, word_list
from attribution.engine.preparation.masking import views
from attribution.engine.scorers.viewing import options_for, views_for
from attribution.engine.search.matching import Matcher
from attribution.engine.search.patterns import as_written
from corpora_app.annotation import annotate
from corpora_app.annotation.language import _names
from tests.attribution.engine.findings import table
from tests.attribution.engine.texts import disputed, known

LISTED = word_lists.toml("languages")
BODY = "Le loyer de Marc est en retard, et nous ne savons toujours pas pourquoi il refuse de payer."


def spelt(text, language, view):
    tokens = annotate([text], language=language)
    found = getattr(views(tokens), view)
    spellings = (found.spellings[kind].strip() for kind in found.types)
    shown = ("#" + one[1:] if "\ue000" <= one <= "\uf8ff" else one for one in spellings if one)
    return " ".join(shown)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("French", "Paul n'a pas trouvé l'argent récemment", "# n' a pas trouvé l' # récemment"),
        ("French", "le gouvernement ferme la porte", "le # # la #"),
        ("Italian", "Cercavano davvero i soldi dell'affitto", "Cercavano davvero i # dell' #"),
        ("Spanish", "¿Dejaste la pistola en casa de Tom?", "¿ Dejaste la # en # de # ?"),
        ("Polish", "Wtedy Sam oddał dług sam, proszę Pana", "Wtedy # oddał # sam , proszę Pana"),
        ("German", "Haben Sie das Geld im Auto", "Haben Sie das # im #"),
        ("Russian", "где же деньги и машина", "где же # и #"),
    ],
)  # fmt: skip
def test_names_and_subject_words_are_masked(language, text, expected):
    assert spelt(text, language, "plain") == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("French", "ils cambriolaient les banques de Nantes", "ils #aient les #es de #"),
        ("Italian", "stava rubando le biciclette a Matteo", "stava #ando le #e a #"),
        ("Spanish", "nos amenazaron con cuchillos", "nos #aron con #os"),
        ("Polish", "z nożami w samochodach", "z #ami w #ach"),
    ],
)
def test_a_masked_word_keeps_its_ending_unless_it_is_a_name(language, text, expected):
    assert spelt(text, language, "inflected") == expected


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("French", "« Elle cherchait une clé »", '"Je cherche un marteau"'),
        ("Italian", "Lei era pronta", "Lui è pronto"),
        ("Spanish", "—Ella pensaba en la huida", "-Yo pienso en el robo"),
        ("Polish", "Ona zapytała o niego", "Ja zapytam o niego"),
    ],
)
def test_grammar_shows_neither_person_nor_tense_nor_the_kind_of_quotation_mark(
    language, one, other
):
    assert spelt(one, language, "grammar") == spelt(other, language, "grammar")
    assert spelt(one, language, "plain") != spelt(other, language, "plain")


@pytest.mark.parametrize("view", ["bare_words", "bare_grammar"])
@pytest.mark.parametrize(
    ("language", "written", "typed"),
    [
        ("French", "J'étais déjà là, près de Zoé.", "j etais deja la pres de zoe"),
        ("Polish", "Właśnie był tu, więc też idź.", "WLASNIE BYL TU WIEC TEZ IDZ"),
    ],
)
def test_bare_words_have_no_accents(language, written, typed, view):
    assert spelt(written, language, view) == spelt(typed, language, view)


def test_bare_grammar_shows_neither_person_nor_tense():
    one, other = "j'étais près de l'eau", "elle est près de la mer"
    assert spelt(one, "French", "bare_grammar") == spelt(other, "French", "bare_grammar")


def test_a_word_without_its_accents_stays_as_typed():
    assert spelt("tres bientot apres", "French", "plain") == "tres bientot apres"


def test_the_smallest_case_is_masked_by_its_language_alone():
    # Every document has "loyer" and "Marc", which a list made from the case would keep.
    others = [known("Ann", BODY), known("Ann", "Marc doit le loyer depuis le mois de janvier.")]
    case = PreparedCase([disputed("q", "Le loyer de Marc, sinon rien."), *others])
    positions = case.disputed[0].whole.positions
    hidden = case.tokens.lower_ids[positions[case.views.masked[positions]]]
    assert [case.tokens.lower_forms[word] for word in hidden] == ["loyer", "marc"]
    options = options_for(case, Plan())
    assert (options.language, options.style_words) == ("French", None)
    assert views_for(options, [case.candidates[0].units]) is case.views


@pytest.mark.parametrize(
    "body",
    [
        f"Madame, Monsieur,\n{BODY}\nJe vous prie d'agréer, Madame, Monsieur, l'expression de mes "
        "sentiments les plus distingués.\nLéa Morel",
        f"Bonsoir Paul, {BODY} Bien à vous, Léa",
        f"{BODY} Envoyé de mon iPhone",
        f"Paul, {BODY}",
    ],
)
def test_french_greetings_and_sign_offs_are_not_scored(body):
    case = PreparedCase([disputed("q", body)])
    positions = case.scored(case.disputed[0].whole).positions
    assert case.tokens.wording(positions[0], positions[-1] + 1) == BODY


@pytest.mark.parametrize(
    "body",
    [
        "Yo no sé nada, pero el dinero tiene que estar en la cuenta antes del viernes que viene.",
        f"Alors, {BODY.lower()} Ta mère attend.",
    ],
)
def test_ordinary_words_are_not_taken_for_english_formulas_or_names(body):
    assert not PreparedCase([disputed("q", body)]).edges.any()


def test_a_search_divides_its_words_as_the_texts_were_and_refuses_english_tags():
    text = "L’homme dont il est, et l'eau."
    matcher = Matcher(annotate([text], language="French"), Plan())
    patterns = ["l'homme", "l'", "dont", as_written("dont il est,", "French")]
    assert [len(matcher.find(pattern)[0]) for pattern in patterns] == [1, 2, 1, 1]
    for pattern in ("l' <NN>", "il || [adverb]", "[spelling:nonstandard]"):
        with pytest.raises(Refusal, match="the texts are in French"):
            matcher.find(pattern)


@pytest.mark.parametrize(
    ("language", "state", "said"),
    [
        ("French", "Good", "Whilst's list of French grammatical words"),
        ("German", "Weakens", "a published list of common German words, and the endings"),
        ("Swahili", "Weakens", "most of this case's documents use, some of them perhaps topical."),
    ],
)
def test_suitability_says_what_masking_keeps(language, state, said, monkeypatch):
    monkeypatch.setattr("attribution.engine.preparation.case.main_language", lambda _: language)
    [finding] = analyse([disputed("q", BODY)], Plan(examinations=("suitability",)))
    [row] = (row for row in table(finding, "Checks") if row["Check"] == "Language")
    assert row["Result"].startswith(state) and said in row["What was found"]


@pytest.mark.parametrize("language", [*OWN_LISTS, *LISTED["stop_words"]])
def test_every_list_loads_under_a_name_that_the_detector_gives(language):
    assert language in _names().values()
    assert len(word_list(language).heads) > 150


@pytest.mark.parametrize("language", LISTED["stemmers"])
def test_every_stemmer_loads_and_gives_no_ending_to_a_number_or_an_address(language):
    assert language in _names().values()
    assert endings(["12es", "a@example.es", "!"], language) == ["", "", ""]


def test_english_loads_neither_library():
    code = """
import sys
from attribution.engine.material import Text
from attribution.engine.preparation.case import PreparedCase
case = PreparedCase([Text(name="q", role="disputed", owner="q", body="Pay up by Friday.")])
assert case.views.inflected is case.views.plain
assert not {"Stemmer", "stopwordsiso"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
