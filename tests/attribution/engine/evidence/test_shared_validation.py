"""A corpus that can bear the validation alone is validated once, for every case."""

import pytest
from msgspec.structs import replace

from attribution.engine.analysis import analyse
from attribution.engine.caches import Caches
from attribution.engine.evidence.population import PopulationDesign, Rounds
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from tests.attribution.engine.invented import candidates, letter, population, texts, writing

CORPUS = [replace(text, exhibit="corpus") for text in population(45)]
FIRST = [*candidates("Ann", number=4), letter("Ann", body=writing("Ann", "letter", 12))]
BOBS = writing("Bob", "letter", 12)


def ratios(own, caches=None, corpus=CORPUS):
    plan = Plan(examinations=("likelihood_ratio",))
    [finding] = analyse([*own, *corpus], plan, caches=caches, figures_only=True)
    found = [r for text in finding.figures["alternatives"][0]["texts"] for r in text["ratios"]]
    return [ratio[figure] for ratio in found for figure in ("log10_lr", "expected_cllr")]


def library(folder, case):
    return Caches(folder / case, {"corpus": folder / "corpus"})


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def validated(monkeypatch):
    """The lengths of each validation that is run."""
    found, trials = [], Rounds.trials

    def watched(self, system, wanted, progress):
        found.append(wanted)
        return trials(self, system, wanted, progress)

    monkeypatch.setattr(Rounds, "trials", watched)
    return found


def test_a_second_case_validates_only_new_lengths_and_gets_what_it_would_have(tmp_path, validated):
    ratios(FIRST, library(tmp_path, "first"))
    second = [*candidates("Bob", "Cy", number=4), letter("Bob", body=BOBS)]
    note = letter("Cy", "note", writing("Cy", "note", 4))
    warm = ratios([*second, note], library(tmp_path, "second"))
    [usual], [new] = validated
    assert new.disputed < usual.disputed
    assert max(warm[::2]) > 0.5
    assert warm == pytest.approx(ratios([*second, note]), abs=1e-9)


def test_what_a_corpus_keeps_is_the_same_whichever_case_left_it(tmp_path):
    # Bob closes his texts with the last words of one in the corpus, which stay scored there.
    closing = " ".join(CORPUS[0].body.split()[-5:])
    bob = [replace(t, body=f"{t.body} {closing}") for t in candidates("Bob", number=4)]
    for name, own in {"a": FIRST, "b": [*bob, letter("Bob", body=BOBS)]}.items():
        ratios(own, library(tmp_path / name, "case"))
    kept = contents(tmp_path / "a/corpus")
    assert sorted(name[:4] for name in kept) == ["tags", "tria"]
    assert contents(tmp_path / "b/corpus") == kept


@pytest.mark.parametrize("corpus", [CORPUS[:60], [*CORPUS, *texts("reference", "a neighbour")]])
def test_trials_that_any_of_a_cases_own_texts_are_in_stay_with_the_case(corpus, tmp_path):
    ratios(FIRST, library(tmp_path, "case"), corpus)
    assert list(contents(tmp_path / "corpus")) == ["tags.cache"]
    assert list((tmp_path / "case").glob("trials-*"))


@pytest.mark.parametrize(
    ("suspects", "corpus", "alone"),
    [
        (19, CORPUS, True),  # 45 of 64 writers
        (20, CORPUS, False),  # 45 of 65, which is under seven tenths
        (1, CORPUS[6:], False),  # 44
        (1, CORPUS[::6], False),  # with one text each, nobody can play a candidate
    ],
)
def test_the_candidates_take_part_where_the_corpus_needs_them(suspects, corpus, alone):
    known = candidates(*map(str, range(suspects)), number=6)
    assert PopulationDesign(PreparedCase([*known, *corpus])).corpus_alone == alone
