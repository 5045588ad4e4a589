"""Nothing that is held out may also be learnt from."""

import pytest
from msgspec.structs import replace

from attribution.engine import scorers
from attribution.engine.material import Sample
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.copies import why_left_out
from attribution.engine.scorers.tracing import Tracing
from tests.attribution.engine.findings import conclude
from tests.attribution.engine.invented import candidates, letter, population, texts
from tests.attribution.engine.texts import known


def prepared(texts):
    return PreparedCase([*texts, letter("Ann")])


def units(texts):
    case = prepared(texts)
    return list(map(case.scored_units, case.candidates))


def aliases(case):
    return sorted({one.text.owner for one in case.left_out if one.reason == "candidate"})


def test_a_thread_and_a_redraft_are_each_one_unit():
    ann = texts("known", "Ann", 6)
    ann[:2] = [replace(text, thread="Re: the fence") for text in ann[:2]]
    ann.append(replace(ann[2], name="redraft", body=ann[2].body + " That is all."))
    assert len(prepared(ann).candidates[0].units) == 5


def test_a_text_claimed_by_two_authors_is_left_out_even_if_retouched():
    case = candidates("Ann", "Bob", number=4)
    exact, retouched = replace(case[0], owner="Bob"), known("Bob", "Dear all. " + case[1].body)
    assert [why_left_out(*one[1:]) for one in PreparedCase([*case, exact]).left_out] == 2 * [
        "It is claimed by Ann and Bob."
    ]
    assert sorted(map(len, units([*case, exact, retouched]))) == [2, 4]


def test_a_candidate_is_taken_out_of_the_reference_corpus_under_any_name():
    ann = texts("known", "Ann")
    alias = [replace(t, role="reference", owner="A. N.") for t in texts("known", "Ann", 12)[7:]]
    namesake = [replace(text, owner="ann") for text in texts("reference", "another", 3)]
    found = prepared(ann + alias + namesake + population(3))
    assert (aliases(found), len(found.reference)) == (["A. N.", "ann"], 3)


def test_a_candidate_keeps_texts_that_the_corpus_holds_under_another_name():
    ann = texts("known", "Ann")
    found = prepared(ann + [replace(text, role="reference", owner="A. N.") for text in ann])
    assert (aliases(found), len(found.candidates[0].units)) == (["A. N."], 8)


@pytest.mark.parametrize("copies", [5, 80])
def test_form_letters_are_one_unit_however_many(copies):
    body = texts("known", "Ann")[0].body
    [[unit]] = units([known("Ann", f"Ref. {n}. {body}") for n in range(copies)])
    assert unit.words < len(body.split()) + 20 + 2 * copies


def test_a_days_short_messages_are_one_unit():
    messages = [
        known("Ann", f"call me at {n}", date=f"2020-01-0{1 + n % 2}T{n}:00") for n in range(10, 20)
    ]
    assert len(prepared(messages).candidates[0].units) == 2


def watched(monkeypatch, case, **plan):
    """Return, for each fitted panel, what it learnt from, its background and what it scored."""
    panels = []

    def numbers(samples):
        return {n for s in samples for n in s.tokens.text_numbers[s.positions].tolist()}

    class Watched(Tracing):
        def fit(self, known, reference):
            background = numbers(s for author in reference for s in author)
            self.scored = set()
            panels.append((numbers(map(Sample.join, known)) | background, background, self.scored))
            super().fit(known, reference)

        def score(self, texts):
            self.scored.update(numbers(texts))
            return super().score(texts)

    monkeypatch.setitem(scorers.available(), "tracing", scorers.Offer("Watched", Watched))
    conclude(case, **plan)
    return PreparedCase(case).texts, panels


def test_between_candidates_no_text_is_scored_by_a_panel_that_learnt_from_it(monkeypatch):
    _, panels = watched(
        monkeypatch, [*candidates("Ann", "Bob"), letter("Ann")], alternative="candidates"
    )
    assert len(panels) == 6
    assert all(scored and not learnt & scored for learnt, _, scored in panels)


def test_against_a_population_whole_authors_are_held_out(monkeypatch):
    found, panels = watched(monkeypatch, [*candidates("Ann"), *population(15), letter("Ann")])
    assert len(panels) == 6
    strangers = []
    for learnt, _, scored in panels[:-1]:
        assert not learnt & scored
        strangers += {found[n].owner for n in scored} - {found[n].owner for n in learnt}
    assert sorted(strangers) == sorted({text.owner for text in found if text.role != "disputed"})
    assert all(found[n].role != "disputed" for learnt, _, _ in panels for n in learnt)
