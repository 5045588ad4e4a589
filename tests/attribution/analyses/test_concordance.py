import threading
import weakref

import pytest
from django.urls import reverse
from lxml import html

from attribution.analyses import indexes
from attribution.analyses.views import concordance
from attribution.engine.plan import Plan
from tests.cases import add_texts, make_case
from tests.installation import wait_for


@pytest.fixture
def search(signed_in, case):
    def get(pattern, of=case, headers=None, **query):
        url = reverse("concordance", args=[of.pk])
        response = signed_in.get(url, {"pattern": pattern, **query}, headers=headers)
        assert response.status_code == 200
        return html.fromstring(response.text)

    return get


def owners(page):
    return [one.text_content() for one in page.find_class("line-owner")]


def test_lines_keep_to_their_scope_and_rates_cover_the_case(search):
    assert owners(search("whilst")) == ["Line 1, note.txt", "Ann", "Ann"]
    panel = search("whilst", candidate="Ann", headers={"HX-Request": "true"})
    assert owners(panel) == ["Ann", "Ann"]
    # By hand: 1 in the note's 13 words, 2 in Ann's 14, and none in Bob's.
    rates = [one.text_content() for one in panel.find_class("num")]
    assert rates == ["76.92 (1)", "142.86 (2)", "0.00 (0)"]


def test_the_text_being_read_keeps_its_rate_among_many(search, case, analyst):
    add_texts(case, analyst, disputed={f"{n}.txt": f"Whilst {n}" for n in range(9)})
    assert "note.txt" not in search("whilst").find_class("rates")[0].text_content()
    assert "note.txt" in search("whilst", text="note.txt").find_class("rates")[0].text_content()


def test_an_analysis_is_searched_as_it_was_and_the_case_as_it_is(search, case, analyst, analysed):
    key = analysed().pk
    assert len(owners(search("whilst"))) == 3
    add_texts(case, analyst, known={"Bob": ["Whilst is a word that I use too."]})
    assert len(owners(search("whilst"))) == 4
    assert len(owners(search("whilst", analysis=key))) == 3


def test_a_second_search_does_not_load_the_texts_again(search, monkeypatch):
    search("whilst")
    monkeypatch.delattr(indexes, "PreparedCase")
    assert owners(search("while")) == ["Bob", "Bob"]


def test_a_slow_search_is_given_up_and_its_indexing_is_not_wasted(search, monkeypatch):
    gate, material, loads = threading.Event(), indexes.PreparedCase, []

    def slow(*arguments):
        loads.append(gate.wait(60))
        return material(*arguments)

    monkeypatch.setattr(indexes, "PreparedCase", slow)
    monkeypatch.setattr(indexes, "MOST_SECONDS", 0.05)
    assert "no answer within" in search("whilst").get_element_by_id("refusal").text
    gate.set()
    monkeypatch.setattr(indexes, "MOST_SECONDS", 60)
    assert owners(search("while")) == ["Bob", "Bob"]
    assert loads == [True]


def test_texts_that_nobody_searches_leave_memory(search, case, monkeypatch):
    search("whilst")
    monkeypatch.setattr(indexes, "IDLE_SECONDS", 0.05)
    held = weakref.ref(indexes.index_of(case, None))
    assert wait_for(lambda: held() is None)


def test_it_follows_the_adjectives_that_the_last_plan_moved(search, case, analyst, analysed):
    add_texts(case, analyst, known={"Bob": ["We saw a red door."]})
    assert owners(search("[adjective:colour]")) == ["Bob"]
    moved = {"adjectives": {"recategorised": "red: opinion"}}
    analysed(plan=Plan(examinations=("adverbs",), settings=moved))
    assert owners(search("[adjective:colour]")) == []


def test_two_patterns_are_compared_and_either_is_listed(search, signed_in):
    page = search("whilst", against="while", second=1)
    assert owners(page) == ["Bob", "Bob"]
    table = signed_in.get(page.xpath("//*[@id='rates']//a[text()='CSV']/@href")[-1]).text
    assert "Ann,Candidate,14,2,0," in table


def test_lines_are_paged_and_exported_whole(search, case, analyst, signed_in, monkeypatch):
    add_texts(case, analyst, known={"Bob": ["=again " * 45]})
    assert len(owners(search("again", page=2))) == 45 - concordance.LINES_A_PAGE
    url = reverse("concordance_csv", args=[case.pk]) + "?pattern=again"
    lines = signed_in.get(url).text.splitlines()
    assert len(lines) == 46 and ",'=," in lines[1]
    assert case.custody.last().action == "exported"
    monkeypatch.setattr(concordance, "MOST_LINES_EXPORTED", 44)
    assert "Narrow the pattern" in signed_in.get(url).text


@pytest.mark.parametrize(
    "query",
    [
        {"pattern": "[nonsense]"},
        {"pattern": "a", "against": "<XX"},
        {"pattern": "a " * 3000},
        {"pattern": "a", "candidate": "Nobody"},
    ],
)
def test_a_search_that_cannot_be_made_says_why(search, query):
    assert search(**query).get_element_by_id("refusal").text


def test_an_empty_case_says_what_to_do(search, analyst):
    assert "Add texts" in search("a", of=make_case(analyst)).get_element_by_id("refusal").text


def test_a_french_case_is_searched_by_its_own_words_and_not_by_tags(search, analyst):
    french = make_case(analyst)
    body = "L’homme dont je vous parle n'a toujours pas payé ce qu'il doit à notre famille."
    add_texts(french, analyst, disputed={"lettre.txt": body})
    assert owners(search("l'homme dont", french)) == ["Line 1, lettre.txt"]
    assert "the texts are in French" in search("<NN>", french).text_content()
