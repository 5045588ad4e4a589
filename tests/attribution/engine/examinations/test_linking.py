import json
import math
import re
import textwrap
from functools import cache

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from attribution.commands.figures import as_json
from attribution.engine.analysis import analyse
from attribution.engine.evidence import pairs, system, verbal
from attribution.engine.examinations.linking import grouping, ratios
from attribution.engine.examinations.linking.figures import Figures
from attribution.engine.line_numbers import numbered_lines
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.question import Analysed
from attribution.engine.questions.linked import answer
from attribution.rendering.pdf.render import findings_pdf
from tests.attribution.engine import pins
from tests.attribution.engine.findings import table
from tests.attribution.engine.invented import FARM, FRENCH, letter, writing
from tests.attribution.engine.unsigned import NOUNS, body, letters, neighbours
from tests.pdfs import pages_of

FOOTER = (
    "\n\nThis message (and any file with it) is meant only for you; if it has reached you in "
    "error, please do not read it - delete it, and tell us at once!!"
)
PASSAGE = (
    " Whilst I hardly wish to trouble the committee, it seems (to me, and to numerous residents) "
    "that nothing whatever has been done about the drains behind the chapel; nor, I suppose, shall "
    "anything be done before winter floods the cottages again. "
)


neighbourhood = cache(neighbours)


def examine(texts, **plan):
    return analyse(texts, Plan(examinations=("linking",), **plan))[0]


def link(texts, **plan):
    return msgspec.convert(examine(texts, **plan).figures, Figures)


def said(texts, **plan):
    return answer(Analysed.of(texts, Plan(), [examine(texts, **plan)]))


def writers_of(figures):
    """Each group, as the writers of its texts."""
    groups = map(figures.names, figures.groups)
    return sorted(" ".join(name.split()[0] for name in group) for group in groups)


def ratios_of(figures):
    return {tuple(figures.names([p.first, p.second])): p.log10_lr for p in figures.pairs()}


MIXED = "Ann Bob Cy Ann Bob Cy Ann Bob Cy"
BY_WRITER = ["Ann Ann Ann", "Bob Bob Bob", "Cy Cy Cy"]
either_footing = pytest.mark.parametrize(
    "others", [list, neighbourhood], ids=["lead", "population"]
)


@either_footing
def test_it_can_say_all_one(others):
    found = said([*letters("Ann " * 6), *others()])
    assert found.sentence.endswith("one writer for all 6 texts.")
    assert found.sentence.startswith("As a lead only") == (not others())


@either_footing
def test_it_can_say_all_different(others):
    found = said([*letters("Ann Bob Cy Di Ed", 40), *others()])
    assert found.sentence.endswith("a different writer for each of the 5 texts.")
    assert found.table is None


@either_footing
def test_texts_go_by_writer_and_not_by_subject(others):
    texts = [
        letter(writer, f"{writer} {n}", writing(writer, n, 24, NOUNS[n % 2 :: 2]))
        for n, writer in enumerate(MIXED.split())
    ]
    assert writers_of(link([*texts, *others()])) == BY_WRITER


@pytest.mark.parametrize(
    "alter",
    [
        lambda text, n: text + FOOTER,
        lambda text, n: f"Listen (you lot)!! {text} Zorg rules; okay??",
        lambda text, n: text.replace(" the ", f"{PASSAGE} the ", 1),
        lambda text, n: text.replace(" the ", f"{PASSAGE} the ".replace(", ", f", {FARM[n]} "), 1),
        lambda text, n: text.lower(),
        lambda text, n: text.upper(),
        lambda text, n: textwrap.fill(text, 50),
    ],
    ids=["footer", "greeting", "passage", "reworded", "lower case", "capitals", "wrapped"],
)
def test_what_anyone_can_add_links_nothing(alter):
    texts = letters(MIXED, 16)
    altered = [replace(text, body=alter(text.body, n)) for n, text in enumerate(texts[:3])]
    assert writers_of(link([*altered, *texts[3:]])) == BY_WRITER


def test_a_shared_footer_or_lower_case_carries_no_ratio():
    texts = letters("Ann Bob", 12)
    (plain,) = link([*texts, *neighbourhood()]).ratios
    (altered,) = link(
        [*(replace(text, body=text.body.lower() + FOOTER) for text in texts), *neighbourhood()]
    ).ratios
    assert plain < 0
    assert (altered or 0) <= 0


def test_a_pairs_ratio_depends_on_no_third_text_name_order_or_seed():
    first, second, third = letters("Ann Ann Bob")
    first = replace(first, body=first.body + PASSAGE)
    alone = link([first, second, *neighbourhood()]).ratios
    assert alone[0] > 0
    others = [replace(third, body=PASSAGE + third.body), letter("Cy", "Cy", body("Cy", 0, 5))]
    renamed = [replace(first, name="z", owner="z"), replace(second, name="y", owner="y")]
    among = link([*reversed(neighbourhood()), *others, *renamed], seed=5)
    assert ratios_of(among)["y", "z"] == alone[0]


def test_ratios_are_rounded_and_held_to_the_number_of_writers():
    figures = link([*letters(MIXED, 40), *neighbours(12)])
    given = [ratio for ratio in figures.ratios if ratio is not None]
    assert any(figures.at_bound)
    assert max(map(abs, given)) <= math.log10(12)
    assert given == [verbal.rounded(ratio) for ratio in given]


def test_each_pair_is_validated_at_its_own_lengths():
    texts = [letter("Ann", "short", body("Ann", 9, 6)), *letters("Ann Bob")]
    figures = link([*texts, *neighbourhood()])
    assert [text.compared for text in figures.texts] == pytest.approx([256, 256, 64], rel=0.15)
    lengths = [(one.conditions.disputed, one.conditions.known) for one in figures.validations]
    assert lengths == [(64, 256), (256, 256)]


def test_the_scorers_learn_nothing_of_the_writers_whom_they_are_tried_on(monkeypatch):
    case = PreparedCase([*letters("Ann Bob"), *neighbours(10)])
    cohort, tried = pairs.Cohort, []

    def owners(authors):
        starts = [sample.positions[0] for author in authors for sample in author]
        return {case.texts[number].owner for number in case.tokens.text_numbers[starts]}

    def watched(writers, models, scaled):
        tried.extend(held := owners(model for _, model in models))
        assert held.isdisjoint(owners(writers.values()))
        return cohort(writers, models, scaled)

    monkeypatch.setattr(pairs, "Cohort", watched)
    chosen = system.choose_for_pairs(case, Plan())
    pairs.PairDesign(case).trials(chosen, [pairs.Lengths(64, 64)], lambda done: None)
    assert set(tried) == {author.name for author in case.reference}


def test_texts_of_another_kind_than_the_population_are_not_taken_for_one_writer():
    figures = link([*pins.village(), *neighbourhood()])
    assert not figures.by_ratios
    assert all((ratio or 0) < 1 for ratio in figures.ratios)
    assert len(figures.groups) == 3


@pytest.mark.parametrize(
    ("first", "second", "plan", "code"),
    [
        ({"genre": "letter"}, {"genre": "text message"}, {}, "pair genre"),
        ({"date": "2001-01-01"}, {"date": "2009-01-01"}, {}, "pair period"),
        ({}, {}, {"co_written": ("Ann 0",)}, "co-written"),
    ],
)
def test_a_ratio_is_withheld_with_its_reason(first, second, plan, code):
    one, other = letters("Ann Ann")
    figures = link([replace(one, **first), replace(other, **second), *neighbours(10)], **plan)
    assert figures.ratios == [None]
    assert figures.pair(0, 1).withheld.code == code


def test_too_few_reference_authors_give_only_a_lead():
    found = said([*letters(MIXED), *neighbours(9)])
    assert found.sentence.startswith("As a lead only")
    assert "Testing the method needs 10 reference authors" in found.reasons[-1]
    assert "not evidence" in found.limitation


def test_past_the_limit_a_pair_with_a_passage_gets_no_ratio(monkeypatch):
    monkeypatch.setattr(ratios, "MOST_RESCORED", 0)
    texts = [replace(text, body=text.body + PASSAGE) for text in letters("Ann Bob")]
    figures = link([*texts, letter("Cy", "Cy", body("Cy", 0)), *neighbours(10)])
    assert figures.pair(0, 2).withheld.code == "pair passages"


def test_copies_scraps_and_other_languages_are_not_placed():
    texts = letters(MIXED)
    odd = [
        letter("", "copy", texts[0].body[: texts[0].body.rindex(" ", 0, -60)]),
        letter("", "french", writing("Luc", 0, choices=FRENCH)),
        letter("", "scrap", "Pay up or else."),
    ]
    finding = examine([*texts, *odd])
    assert writers_of(msgspec.convert(finding.figures, Figures)) == BY_WRITER
    assert [row["Group"] for row in table(finding, "Each text's") if " " not in row["Text"]] == [
        "Not placed: a copy of Ann 0",
        "Not placed: in French",
        "Not placed: fewer than 20 words of its own",
    ]


def test_the_demo_is_parted_as_it_was_written_and_its_features_are_counted():
    figures = link(pins.village())
    assert figures.groups == [[0, 4, 8], [1, 5, 6], [2, 3, 7]]
    uses = {feature.wording: (feature.group, feature.uses) for feature in figures.features}
    # By hand.
    assert uses["??"] == (1, [0, 2, 0, 0, 0, 1, 2, 0, 0])
    assert uses["anyway"] == (2, [0, 0, 2, 2, 0, 0, 0, 2, 0])


def test_the_demos_answer_gives_what_each_group_has_and_its_examples_cite_their_lines():
    texts = pins.village()
    assert said(texts).reasons[0] == (
        "In group 1, the semicolon, the bracket and “upon” are each in all 3 texts, and in none of "
        "the 6 others."
    )
    lines = {text.owner: numbered_lines([text]) for text in texts}
    figures = link(texts)
    for feature in figures.features:
        text, line, wording = feature.example
        assert feature.wording.lower() in wording.lower()
        assert feature.tokens[0] in lines[figures.texts[text].name][line - 1].wording.lower()
        assert not re.search(r"\bi\b", feature.wording) or feature.group == 1


@pytest.mark.parametrize("scraps", [False, True])
def test_the_json_has_every_text_in_one_group_and_a_score_for_every_pair(scraps):
    texts = [letter("", name, "Too short.") for name in ["a", "b", "c"][: 3 if scraps else 1]]
    texts += [] if scraps else letters("Ann Ann")
    plan = Plan(examinations=("linking",))
    links = json.loads(as_json(texts, plan, analyse(texts, plan), [], PreparedCase(texts)))["links"]
    assert sorted(name for group in links["groups"] for name in group) == sorted(
        text.name for text in texts
    )
    assert "a" in links["not_placed"]
    assert len(links["pairs"]) == 3
    assert all(math.isfinite(p["score"]) and p["log10_lr"] is None for p in links["pairs"])


def test_groups_are_held_together_by_a_mean_link_above_nought():
    # By hand: 0 and 1 join at 2. Text 2 then has a mean link of -0.25 to them, and 0.1 to text 3.
    links = np.array([[0, 2, 1, -2], [2, 0, -1.5, -2], [1, -1.5, 0, 0.1], [-2, -2, 0.1, 0]])
    assert grouping.groups(links) == [[0, 1], [2, 3]]
    assert grouping.joined_at(links)[0, 3] == pytest.approx(-4.5 / 4)


def test_a_report_explains_the_words_for_its_ratios_and_calls_no_text_known():
    texts, plan = [*letters("Ann Ann Bob"), *neighbourhood()], Plan(questions=("linked",))
    pages = pages_of(findings_pdf(texts, plan, [examine(texts)], title="Test").main)
    printed = " ".join(" ".join(pages).split())
    assert "The verbal scale" in printed
    assert "Pairs of texts of" in printed and "known words" not in printed


def test_one_pair_has_no_charts_and_claims_only_the_reference_pieces_that_were_searched():
    texts = [*letters("Ann Ann"), *neighbourhood()]
    finding = examine(texts)
    assert not {"Every pair", "Tree"} & {one.title for one in finding.result.sections}
    reasons = answer(Analysed.of(texts, Plan(), [finding])).reasons
    assert "pieces of like length, each by a different reference writer" in reasons[-1]


def test_the_odds_of_one_writer_follow_the_share_of_sure_pairs():
    # By hand: 9 pairs for and 99 against, with one more of each, are odds of 1 to 10.
    assert grouping.prior_odds(np.repeat([6.0, -6.0], [9, 99])) == pytest.approx(-1)


def test_the_answer_counts_the_pairs_that_bear_the_groups_out():
    texts = [*letters("Ann Ann Ann Bob Bob"), *neighbourhood()]
    found = said(texts)
    assert (
        found.sentence
        == "The comparisons point to about 2 writers for the 5 texts: groups of 3 and 2."
    )
    strongest, agreement, errors, *_ = found.reasons
    assert strongest.startswith(
        "Of the 10 pairs with a likelihood ratio, none has a higher one than"
    )
    assert "times more probable if one person wrote both than if two people did" in strongest
    assert agreement.startswith("Within the groups, the likelihood ratios support one writer")
    assert "on reference texts, two writers were taken for one in" in errors
    assert [row[1] for row in found.table.rows] == ["Ann 0, Ann 1 and Ann 2", "Bob 3 and Bob 4"]
