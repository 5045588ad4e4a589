"""Grant's table, on model-written messages whose habits were planted."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from scipy.stats import false_discovery_control, nchypergeom_fisher

from attribution.engine.analysis import analyse
from attribution.engine.examinations.features import wording
from attribution.engine.examinations.features.chance import discoveries, tail
from attribution.engine.examinations.features.figures import Figures
from attribution.engine.examinations.features.points import points
from attribution.engine.finding import Grid, Lookup
from attribution.engine.plan import KeptFeature, Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.question import Analysed
from attribution.engine.search.concordance import Concordance
from tests.attribution.engine.findings import blocks, table
from tests.attribution.engine.texts import disputed, known, reference
from tests.shared import benchmark_case

WORDS = "we can see it on the bus at my house in a while if that is all right with them".split()


def messages(seed, count, *habits):
    draw = random.Random(seed)
    parts = [[*draw.sample(WORDS, 14), *habits] for _ in range(count)]
    return [
        " ".join(["so", *draw.sample(one, len(one)), str(n), "then"]) for n, one in enumerate(parts)
    ]


ANN = [known("Ann", body) for body in messages(1, 12, "wiv", "😊", "the horse")]
BOB = [known("Bob", body) for body in messages(2, 12, "innit", "the engine")]
OTHERS = [reference(f"R{n}", body) for n in range(6) for body in messages(f"R{n}", 5, "rather")]
NOTE = disputed("note", "come wiv me\n\nthe horse is here innit\nwiv a cart 😊")


def analysed(texts, kept=(), examinations=("features",)):
    plan = Plan(examinations=examinations, kept=kept)
    return Analysed.of(texts, plan, analyse(texts, plan))


def held(texts, name):
    features = analysed(texts).figures("features", Figures).features
    return {wording.name(one) for one in features if name in one.holders}


def finding(texts, **plan):
    return analysed(texts, **plan).findings.bare["features"]


@given(st.lists(st.integers(0, 12), min_size=4, max_size=4), st.floats(1, 20))
def test_the_chance_is_scipy_s(cells, odds):
    having, units, theirs, others = cells[0], cells[0] + cells[1] + 1, cells[2], sum(cells[2:]) + 1
    expected = nchypergeom_fisher.sf(having - 1, units + others, units, having + theirs, odds)
    arrays = (np.array([one]) for one in (having, units, theirs, others, odds))
    assert tail(*arrays)[0] == pytest.approx(expected, abs=1e-7)


def test_the_allowance_for_what_was_tried_is_scipy_s():
    chances = np.random.default_rng(1).random(40) ** 6
    expected = false_discovery_control(np.append(chances, np.ones(160)))[:40] <= 0.1
    assert 0 < expected.sum() < 40 and (discoveries(chances, 200, 0.1) == expected).all()


def test_habits_are_found_and_subject_matter_is_not():
    assert held([NOTE, *ANN, *BOB], "Ann") >= {"the face or emoji “😊”"}
    found = " ".join(held([NOTE, *ANN, *BOB], "Ann") | held([NOTE, *ANN, *BOB], "Bob"))
    assert "“wiv”" in found and "“innit”" in found
    assert "horse" not in found and "engine" not in found


def test_contrary_features_stand_beside_the_supporting_ones():
    note = disputed("note", NOTE.body.replace(" me\n", " me to it now\n"))
    rows = {
        row["Feature"]: row for row in table(finding([note, *ANN, *BOB]), "The features of note")
    }
    assert list(rows["the form “innit”"].values())[1:] == [
        "1 (71.4)",
        "2",
        "0 (unlike)",
        "12 (50.0, like)",
    ]
    assert rows["the form “wiv”"]["Lines"] == "1, 3"


def test_what_is_only_in_a_sign_off_is_shown_but_not_counted():
    note = disputed("note", "we can see it on the bus at my house innit\nwiv love")
    found = finding([note, *ANN, *BOB])
    names = [row["Feature"] for row in table(found, "The features of note")]
    why = "not counted: only in what may be a greeting, sign-off or footer"
    assert f"the form “wiv” ({why})" in names and "the form “innit”" in names
    (row,) = table(found, "Features for and against")
    assert row["Ann"] == f"0 like, 1 unlike (1 {why})"


def test_an_example_does_not_run_two_messages_together():
    note = disputed(
        "note",
        "Is that all right with them?\nOk come wiv me to the bus!\nWe can see it on the way.",
    )
    (like,) = points(analysed([note, *ANN, *BOB]), "note", "Ann").supporting
    (example,) = like.examples
    assert example.before + example.match + example.after == "Ok come wiv me to the bus!"


def test_one_fact_is_counted_once():
    texts = [disputed("note", "come whilst I wait, whilst you can")]
    for name, word in (("Ann", "whilst"), ("Bob", "while")):
        texts += [
            known(name, one.replace("while", "") + f" {word} so") for one in messages(name, 14)
        ]
    found = finding(texts)
    assert len(table(found, "The features of note")) == 1
    (row,) = table(found, "Features for and against")
    assert (row["Ann"], row["Bob"]) == ("1 like, 0 unlike", "0 like, 1 unlike")


def test_many_uses_in_one_conversation_count_once():
    one_day = [replace(text, date="2024-05-01T10:00") for text in ANN]
    other_days = [known("Ann", body) for body in messages(3, 11)]
    assert held([NOTE, *one_day, *other_days, *BOB], "Ann") == set()


def test_nothing_is_invented_when_the_labels_are_dealt_at_random():
    dealt = random.Random(4).sample([*ANN, *BOB], 24)
    texts = [replace(text, owner="AB"[n % 2]) for n, text in enumerate(dealt)]
    assert analysed([NOTE, *texts]).figures("features", Figures).features == []


def test_the_disputed_text_has_no_say_in_what_is_found():
    other = disputed("note", "zzz lol zzz lol zzz lol zzz lol !!!")
    assert held([other, *ANN, *BOB], "Ann") == held([NOTE, *ANN, *BOB], "Ann")


def test_a_lone_candidate_is_set_against_the_population():
    found = points(analysed([disputed("note", "rather wiv me"), *ANN, *OTHERS]), "note", "Ann")
    (like,), (unlike,) = found.supporting, found.contrary
    assert like.sentence == (
        "The form “wiv”. The text has it once in 3 words (line 1). In known writing, Ann has it "
        "12 times in 240 words. None of 6 reference writers has it."
    )
    assert (unlike.name, unlike.population) == ("the word “rather”", "30 (55.6; 6 of 6 writers)")
    assert like.examples[0].before + like.examples[0].match == "rather wiv"


def test_a_lone_candidate_without_a_population_is_said_to_be_untested():
    found = points(analysed([disputed("note", "wiv u"), *ANN]), "note", "Ann")
    assert any("“wiv”" in one.name for one in found.supporting)
    assert "many people may share them" in found.note and "were tried" not in found.note


def test_each_message_has_a_column():
    bodies = {"1": "wiv wiv", "2": "no\nnone", "3": "wiv innit"}
    run = [replace(disputed(name, body), owner="run") for name, body in bodies.items()]
    (grid,) = blocks(finding([*run, *ANN, *BOB]), Grid)
    assert grid.columns == ["1", "2–3", "4"]
    assert grid.values[grid.rows.index("the form “wiv”")] == [2, None, 1]


def test_a_kept_feature_is_counted_for_everyone_whatever_the_plan():
    texts = [NOTE, *ANN, *BOB, *OTHERS]
    line = Concordance(PreparedCase(texts), Plan()).search(Lookup("a cart")).lines(0, 1)[0]
    kept = KeptFeature("Carts", "a cart", "Odd.", "2027-01-02T15:04:05", (line.place, "gone:1"))
    done = analysed(texts, (kept,), ("delta",))
    rows = table(done.findings.bare["features"], "Counts of Carts")
    assert [(row["Whose"], row["Uses"]) for row in rows] == [
        ("note (disputed)", 1), ("Ann", 0), ("Bob", 0), ("Population", 0),
    ]  # fmt: skip
    (point,) = points(done, "note", None).kept
    assert "analyst after seeing the texts, on 2027-01-02 at 15:04 UTC" in point.provenance
    assert [one.line for one in point.examples] == [3]
    assert "1 example that the analyst chose" in repr(done.findings.bare["features"].result)


def test_a_kept_feature_moves_no_ratio_and_no_tally():
    kept = (KeptFeature("Carts", "cart", "", "2027-01-02T15:04:05"),)
    texts, both = [NOTE, *ANN, *BOB, *OTHERS], ("likelihood_ratio", "features")
    plain, more = (analysed(texts, features, both) for features in ((), kept))
    assert plain.findings.bare[both[0]] == more.findings.bare[both[0]]
    assert (
        len({repr(one.figures("features", Figures).texts[0].standings) for one in (plain, more)})
        == 1
    )


def test_two_real_texters_are_told_apart_by_what_a_reader_sees():
    texts = [t for t in benchmark_case("sms")[0] if t.owner[:8] in ("110", "5947942e")]
    (him,) = {text.owner for text in texts} - {"110"}
    assert held([NOTE, *texts], "110") >= {"the form “ü”", "the mark “...”"}
    assert held([NOTE, *texts], him) >= {"the form “lols”", "the form “le”"}
