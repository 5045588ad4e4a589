"""What a finding says must be true of the case, and be said once."""

import math
import re

import pytest
from msgspec import convert
from msgspec.structs import replace

from attribution.engine.analysis import analyse
from attribution.engine.evidence import verbal
from attribution.engine.evidence.reasons import reason
from attribution.engine.examinations import stability
from attribution.engine.examinations.common.change import Change
from attribution.engine.examinations.common.selection import Omitted
from attribution.engine.examinations.likelihood_ratio.examination import describe
from attribution.engine.examinations.likelihood_ratio.figures import Figures, RatioFigures
from attribution.engine.finding import Bullets, Paragraph, Passage, Points
from attribution.engine.plan import Plan
from tests.attribution.engine.findings import blocks, ratios_finding, run, table
from tests.attribution.engine.invented import FRENCH, candidates, letter, writing
from tests.attribution.engine.texts import disputed, known

THREE = candidates("Ann", "Bob", "Cy")
LONG = letter("", "long", writing("Ann", "long", 30))
FIVE = [
    LONG,
    letter("", "lettre", writing("Ann", "lettre", choices=FRENCH)),
    *(letter("", f"note {n}", "Pay up" + " now" * n) for n in (1, 2, 3)),
]


@pytest.mark.parametrize(
    "name",
    "delta own_variation toccata style four_tests rare_phrases rolling profiling text_map".split(),
)
def test_one_text_of_five_is_not_passed_off_as_all(name):
    summary = run(name, [*THREE, *FIVE]).result.summary
    assert re.search("Of the 5 disputed texts, 4 could not be (examined|tested)", summary)
    assert "the disputed text." not in summary


def test_a_text_that_has_a_section_but_no_test_is_not_called_unexamined():
    examined = Omitted("English", short=["note"]).leaving(["post"], untested=1)
    assert examined.rest == " Of the 3 disputed texts, 2 could not be tested."


def test_a_rate_is_not_taken_from_three_words_and_placements_are_in_plain_words():
    finding = run("adverbs", [*THREE, *FIVE])
    assert "in each thousand words of long," in finding.result.summary
    assert "verbal" not in finding.result.summary + repr(table(finding, "Numbers of adverbs"))


def test_a_rate_is_said_to_differ_only_where_it_is_beyond_chance():
    def said(words):
        texts = [disputed("note", words * 30), known("Ann", "We eat bread very slowly. " * 60)]
        return run("adverbs", texts).result.summary

    assert "Chance alone could explain any difference." in said("They drank milk very quickly. ")
    assert "The difference is beyond chance, but the subject" in said("The dog ate the bone. ")


def test_suitability_names_the_text_that_each_reason_is_about():
    finding = run("suitability", [*THREE, *FIVE])
    [language] = (row for row in table(finding, "Checks") if row["Check"] == "Language")
    assert "unlike lettre (French)" in language["What was found"]
    short, french = blocks(finding, Bullets)[0].items
    assert short.startswith("For each of note 1, note 2 and note 3: A ratio needs 20 words")
    assert french.startswith("For lettre: It is in French")


@pytest.mark.parametrize(
    ("as_strong", "verdict", "reckoning"),
    [(2, "ordinary", "3 in 51, which is more than"), (1, "unusual", "2 in 51, which is no more")],
)
def test_a_change_is_reckoned_as_its_rule_says(as_strong, verdict, reckoning):
    change = Change(100, 1.0, 50, as_strong)
    assert change.verdict == verdict
    assert reckoning in change.reckoning


def test_stability_leads_with_the_rankings_that_changed():
    wins = {text: [("Ann", 1), ("Bob", 1)] for text in "abcd"} | {"e": [("Ann", 2)]}
    figures = stability.Figures([(0, 50), (0, 100)], 2, wins, {}, Omitted("English"))
    assert stability.describe(figures).summary == (
        "The nearest candidate changes with the settings for 4 of the 5 disputed texts. "
        "Under all 2 settings, the nearest candidate is Ann for e."
    )


def test_each_disputed_text_has_its_own_mark_on_the_map():
    [finding] = analyse([*THREE, LONG, letter("Bob")], Plan(examinations=("text_map",)))
    series = blocks(finding, Points)[0].series
    assert {one.name for one in series if one.disputed} == {"long", "letter"}


@pytest.mark.parametrize(("inverse", "printed"), [(1.2, "0.84"), (2, "0.5"), (9.9, "0.11")])
def test_a_ratio_just_below_one_is_a_decimal_rounded_towards_one(inverse, printed):
    assert verbal.printed(-math.log10(inverse)) == printed


@pytest.fixture(scope="module")
def against_bob():
    case = [*THREE, letter("Bob"), letter("Bob", "second", writing("Bob", "second", 12))]
    return ratios_finding(case, figures_only=False, alternative="rival", rival="Bob")


def test_the_row_names_the_rival_whom_the_findings_favour(against_bob):
    for row in table(against_bob, "The highest-placed"):
        assert row["Proposition"] == "Bob wrote it"
        assert float(row["Likelihood ratio"]) > 1


def test_the_ratio_is_stated_once_and_the_text_comes_next(against_bob):
    sections = [one for one in against_bob.result.sections if one.disputed == "letter"]
    first, second, *rest = (b for one in sections if one.place == "main" for b in one.blocks)
    assert "times more probable if Bob wrote it" in first.text
    assert isinstance(second, Passage)
    assert not any("probable" in one.text for one in rest if isinstance(one, Paragraph))


def summary_with(finding, *ratios):
    figures = convert(finding.figures, Figures)
    [alternative] = figures.alternatives
    texts = [replace(text, ratios=list(ratios)) for text in alternative.texts]
    alternatives = [replace(alternative, alternative="candidates", texts=texts)]
    return describe(replace(figures, alternatives=alternatives, in_full=False)).summary


def test_a_ratio_withheld_for_imitation_is_not_called_weak(against_bob):
    withheld = RatioFigures("Ann", reason("imitated", name="Ann"))
    summary = summary_with(against_bob, withheld, RatioFigures("Cy", log10_lr=-0.1))
    assert "no ratio is given for Ann, who is placed first. Imitation of Ann" in summary
    assert "real support" not in summary


def test_findings_against_a_lone_suspect_are_not_called_neutral(against_bob):
    summary = summary_with(against_bob, RatioFigures("Ann", log10_lr=-1.5))
    assert summary == "For letter and second the findings count against Ann."
