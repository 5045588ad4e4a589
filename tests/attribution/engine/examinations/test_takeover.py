import math
import random
from datetime import date, timedelta

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from analyst_portal.wording import spans
from attribution.engine import asking
from attribution.engine.analysis import analyse
from attribution.engine.examinations.takeover.figures import Figures
from attribution.engine.examinations.takeover.forms import Forms
from attribution.engine.examinations.takeover.sentences import label, of_words
from attribution.engine.finding import Finding, Linked
from attribution.engine.line_numbers import numbered_lines
from attribution.engine.material import Text
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.question import Analysed
from attribution.engine.search.concordance import Concordance
from tests.attribution.engine.findings import cells, run, table

NOUNS = """garden kettle window ladder pencil jacket basket candle ticket carpet bottle mirror
    pillow hammer bucket saucer carrot button wallet rabbit engine tunnel bridge forest island
    meadow harbour market castle church cellar chimney curtain blanket lantern barrel""".split()
FORMS = {
    "Ann": ("u", "cos", "tmrw", "pls", ""),
    "Bob": ("you", "because", "tomorrow", "please", "."),
}


def message(hand, draw):
    """Twelve words, in which the two hands differ in five choices."""
    *own, stop = FORMS[hand]
    first, last, *nouns = draw.sample(NOUNS, 6)
    middle = [*own, *nouns, "bring", draw.choice(["in", "on", "at", "by", "near"])]
    return " ".join([first, *draw.sample(middle, len(middle)), last]) + stop


def day(number, hands, role="known", owner="Ann"):
    draw, sent = random.Random(f"{number}{owner}"), date(2024, 1, 1) + timedelta(number)
    return [
        Text(name="m", role=role, owner=owner, body=message(hand, draw), date=f"{sent}T09:{n:02}")
        for n, hand in enumerate(hands)
    ]


def known(days=25, each=5, hand="Ann"):
    return [text for number in range(days) for text in day(number, [hand] * each, owner=hand)]


def disputed(hands, number=25):
    return day(number, hands, "disputed", "phone")


def found(texts, **plan):
    [finding] = analyse(texts, Plan(examinations=("takeover",), **plan))
    assert finding.result, finding.not_run_because
    return msgspec.convert(finding.figures, Figures).tested[0]


def answer(texts, **plan):
    plan = Plan(examinations=("takeover",), questions=("takeover",), **plan)
    analysed = Analysed.of(texts, plan, analyse(texts, plan))
    return asking.answer(asking.available()["takeover"], analysed)


def test_another_hand_is_unlike_and_the_change_is_marked_where_it_begins():
    tested = found(known() + disputed(["Ann"] * 2 + ["Bob"] * 3))
    assert (tested.unlike, tested.basis.runs, tested.basis.length) == (True, 22, 45)
    assert tested.timeline.change[0].number == 3
    assert tested.timeline.listed[0].number < 1
    assert ("u", "you") in [(label(a.pattern), label(b.pattern)) for a, b in tested.choices]


def test_the_holders_own_messages_are_not_unlike_and_that_clears_nobody():
    texts = known() + disputed(["Ann"] * 5)
    assert found(texts).timeline.change is None
    assert answer(texts).sentence == (
        "The disputed messages are not shown to be unlike Ann's earlier ones. That does not show "
        "that Ann wrote them."
    )


@pytest.mark.parametrize(
    "alter",
    [
        str.upper,
        str.capitalize,
        lambda body: " ".join(f"{w}s" if w in NOUNS else w for w in body.split()),
        lambda body: f"{body}\nSent from my iPhone",
        lambda body: f"{body} - you are what you do, so do it all with all of your heart!",
    ],
    ids=["capitals", "a first capital", "subject", "device", "a new footer on the same line"],
)
def test_what_a_device_or_a_subject_adds_makes_no_difference(alter):
    own = disputed(["Ann"] * 5)
    plain, altered = (
        found(known() + own),
        found(known() + [replace(t, body=alter(t.body)) for t in own]),
    )
    assert not (altered.unlike or altered.ends_unlike)
    assert altered.difference == pytest.approx(plain.difference, abs=0.5)


@pytest.mark.parametrize(("days", "runs"), [(12, 9), (22, 19)])
def test_the_error_rate_is_bounded_by_the_number_of_days(days, runs):
    basis = found(known(days, each=10) + disputed(["Bob"] * 4)).basis
    assert (basis.runs, basis.one_in) == (runs, runs + 1)
    # By hand: all n runs lie below a level that a share p exceeds with probability (1 - p) ** n.
    assert basis.at_worst_one_in == int(1 / (1 - 0.05 ** (1 / runs)))


def test_many_chats_on_a_few_days_are_refused_with_what_to_collect():
    chats = [replace(text, thread=text.date) for text in known(days=6, each=30)]
    refusal = run("takeover", chats + disputed(["Bob"] * 4)).not_run_because
    assert "from 6 days or threads, give 3" in refusal
    assert "each of at least 12 days, and better 22" in refusal


def test_too_few_disputed_words_are_refused():
    assert "phone has 24" in run("takeover", known() + disputed(["Bob"] * 2)).not_run_because


def test_later_messages_and_other_genres_do_not_stand_for_the_holder():
    chat = [replace(text, genre="chat") for text in known() + disputed(["Bob"] * 4)]
    later = day(40, ["Bob"] * 30)
    letters = [replace(text, genre="letter") for text in day(-1, ["Bob"] * 30)]
    tested = found(chat + later + letters)
    assert (tested.basis.not_earlier, tested.basis.other_genre) == (30, 30)
    assert tested.pieces == found(chat).pieces


def test_a_long_run_is_tested_in_pieces_and_its_ending_is_searched():
    tested = found(known() + disputed(["Ann"] * 55 + ["Bob"] * 2))
    assert (tested.basis.length, len(tested.pieces)) == (45, 16)
    assert tested.ends_unlike
    assert tested.timeline.change[0].number == 56


def test_a_dispute_that_begins_too_late_is_pointed_out():
    said = answer(known() + day(25, ["Bob"] * 3) + disputed(["Bob"] * 5, 26))
    assert any("the dispute may begin too late" in reason for reason in said.reasons)


def test_a_long_silence_and_missing_dates_are_pointed_out():
    texts = known() + disputed(["Bob"] * 5, 124)
    assert any("begin 100 days after" in reason for reason in answer(texts).reasons)
    undated = [replace(text, date="", thread=text.date[:10]) for text in texts]
    said = answer(undated)
    assert said.sentence.startswith("Taken together, the disputed messages are unlike Ann's known")
    assert any("Dates are missing" in reason for reason in said.reasons)


def test_of_several_candidates_the_holder_is_named_or_is_not_the_rival():
    texts = known() + known(hand="Bob") + disputed(["Bob"] * 5)
    assert "--holder" in run("takeover", texts).not_run_because
    assert found(texts, holder="Ann").unlike
    assert not found(texts, holder="Bob").unlike
    assert found(texts, alternative="rival", rival="Bob").basis.holder == "Ann"


def test_each_of_several_texts_has_the_result_that_it_has_alone():
    first, second = disputed(["Bob"] * 5), day(26, ["Ann"] * 5, "disputed", "tablet")
    short = day(27, ["Ann"], "disputed", "watch")
    texts = known() + first + second + short
    assert found(texts[::-1]) == found(known() + first)
    assert "1 is unlike, 1 is not shown to be unlike and 1 is not tested" in answer(texts).sentence


def test_each_count_is_the_number_of_its_lines():
    texts = known() + disputed(["Bob"] * 5)
    finding, concordance = run("takeover", texts), Concordance(PreparedCase(texts), Plan())
    assert table(finding, "Choices that change")
    for cell in (cell for cell in cells(finding) if isinstance(cell, Linked)):
        assert concordance.search(cell.lookup).total == int(str(cell.value).split(" of ")[0])
    assert msgspec.json.decode(msgspec.json.encode(finding), type=Finding) == finding
    assert all(section.on_authorship for section in finding.result.sections)


def test_the_answer_counts_each_change_and_cites_its_lines():
    said = answer(known() + disputed(["Ann"] * 2 + ["Bob"] * 3))
    # Each message has the choice once. Some are too long for one line.
    lines = numbered_lines(disputed(["Ann"] * 2 + ["Bob"] * 3))
    cited = spans([line.number for line in lines if "because" in line.wording])
    assert (
        f"“because” rather than “cos” or “coz”: on 3 of 5 occasions in the disputed messages "
        f"(lines {cited}), and on none of 125 in the known ones."
    ) in said.reasons
    assert "can miss" not in said.limitation
    assert answer(known() + disputed(["Ann"] * 5)).limitation.startswith("The test can miss")


def test_a_message_is_cited_by_its_line_where_the_numbers_differ():
    first, *rest = disputed(["Ann"] * 2 + ["Bob"] * 3)
    texts = [replace(first, body=first.body.replace(" ", "\n", 1)), *rest]
    line = next(one.number for one in numbered_lines(texts) if one.text is texts[2])
    assert f"disputed message 3 (line {line}; 26 Jan 2024" in answer(known() + texts).sentence


def test_a_quoted_message_keeps_its_spaces():
    texts = disputed(["Ann"] * 2 + ["Bob"] * 3)
    texts[2] = replace(texts[2], body=texts[2].body.replace(" ", "  ", 1))
    quoted = " ".join(texts[2].body.split(" ")[:9])
    assert any(f"“{quoted} …”" in reason for reason in answer(known() + texts).reasons)


def test_of_several_texts_those_that_differ_have_their_reasons_in_the_body():
    own = [text for n in (26, 27) for text in day(n, ["Ann"] * 5, "disputed", f"day {n}")]
    texts = known() + own + disputed(["Bob"] * 5)
    assert answer(texts).reasons[0].startswith("In phone, “")
    sections = run("takeover", texts).result.sections
    assert {one.disputed for one in sections if one.place == "main"} == {None, "phone"}


def test_words_that_the_test_passes_over_are_accounted_for():
    signed = [replace(t, body=f"{t.body}\nSent from my iPhone") for t in disputed(["Bob"] * 5)]
    assert of_words(found(known() + signed)) == (
        "The test uses 60 of the 80 disputed words, and 1,476 of the 1,500 known words, from 25 "
        "days or threads. It passes over any greeting, sign-off, footer or copied wording."
    )


def test_a_choices_terms_sum_to_the_log_likelihood_statistic():
    forms = Forms(PreparedCase(disputed(["Ann"])), Plan())
    earlier, later = np.zeros((2, len(forms.choice_of)), np.intp)
    labels = [label(pattern) for pattern in forms.patterns[: forms.listed]]
    earlier[labels.index("u")], later[labels.index("you")] = 30, 10
    # By hand, for the table [[30, 0], [0, 10]].
    expected = 2 * (30 * math.log(40 / 30) + 10 * math.log(40 / 10))
    assert forms.terms(earlier, later).sum() == pytest.approx(expected)


def test_no_count_depends_on_capitals():
    def counts(body):
        case = PreparedCase([Text(name="m", role="disputed", owner="m", body=body)])
        return Forms(case, Plan()).count([case.disputed[0].whole.positions]).tolist()

    typed = "Hi Jo. I think I'm late, but u can come on Monday! Ok? See you x"
    assert counts(typed) == counts(typed.lower()) == counts(typed.upper())
