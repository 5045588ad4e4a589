import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from attribution.engine.preparation.case import PreparedCase
from tests.attribution.engine.texts import disputed, known

BODY = "The boiler was cold again this morning and nobody had been told about it."
OTHERS = [
    "We moved the coal before the rain came in over the top field.",
    "Nothing much has been done about the points at the loop so far.",
    "A new lad starts on the platform next week if the forms come back.",
]


def scored(body, others=()):
    case = PreparedCase([disputed("q", body), *(known("Ann", other) for other in others)])
    positions = case.scored(case.disputed[0].whole).positions
    assert (np.diff(positions) == 1).all()
    return case.tokens.wording(positions[0], positions[-1] + 1)


@pytest.mark.parametrize(
    "body",
    [
        BODY,
        f"Hey Tom!\n\n{BODY}\n\n- Priya",
        f"Dear Mr Ashworth, {BODY} Kind regards, Priya",
        f"To whom it may concern:\n{BODY}\nYours faithfully,\nP. Shah\nHead of Payroll Dept",
        f"Tom,\n{BODY}\n\nSent from my phone",
        f"{BODY} Sent from my Samsung Galaxy smartphone.",
        f"{BODY}\n--\nHarlow & Finch Ltd | Accounts and payroll office\nTel: 0161 496 0000",
        f"Szia Anna\n{BODY}\nÜdv",
    ],
)
def test_greetings_sign_offs_and_footers_are_not_scored(body):
    assert scored(body) == BODY


@pytest.mark.parametrize("joint", ["\n\n", " "])
def test_any_wording_that_recurs_at_an_edge_is_not_scored(joint):
    motto = joint + "every day is a school day for some"
    assert scored(BODY[:-1] + motto, [other + motto for other in OTHERS]) == BODY[:-1]


def test_a_recurring_line_may_vary_in_its_numbers():
    line = "\nWritten on platform {} of the station at {} in the evening"
    assert scored(BODY + line.format(1, 7), [OTHERS[0] + line.format(2, 9)]) == BODY


def test_a_message_of_one_line_is_its_writers_own():
    assert scored("ok see you", ["ok see you"] * 2) == "ok see you"


def test_one_disputed_text_makes_no_edge_for_another():
    texts = [disputed(name, f"{name}\n{BODY}\nthat is all that I have to say") for name in "ab"]
    together, alone = PreparedCase(texts), PreparedCase(texts[:1])
    assert (
        together.scored(together.disputed[0].whole).words
        == alone.scored(alone.disputed[0].whole).words
    )


@given(st.lists(st.text("Hi thanks,-.x1\n😀", min_size=1, max_size=30), min_size=1, max_size=5))
def test_any_text_has_edges_within_itself(bodies):
    case = PreparedCase([*(known("Ann", body) for body in bodies), disputed("q", BODY)])
    assert case.edges.shape == case.tokens.ids.shape
    assert not case.edges[case.disputed[0].whole.positions].any()


@pytest.mark.parametrize(
    "imposed",
    [
        "I DON'T THINK THAT YOU SAW THE DOG, BECAUSE IT'S REALLY GONE.",
        "i dont think that you saw the dog because its really gone",
        "I don't thnik dat u saw teh dog... becuase it's realy gone!!",
    ],
)
@pytest.mark.parametrize("view", ["bare_words", "bare_grammar"])
def test_the_bare_words_are_the_same_whatever_is_imposed(imposed, view):
    def bare(body):
        case = PreparedCase([disputed("q", body)])
        found = getattr(case.views, view)
        return [word for kind in found.types if (word := found.spellings[kind])]

    assert bare(imposed) == bare("I don't think that you saw the dog, because it's really gone.")


def test_a_disputed_message_is_no_known_text_even_with_a_passage_set_aside():
    sent = {"date": "2025-03-01T09:30:00"}
    copy = known("Ann", f"{BODY} {OTHERS[0]}", **sent)
    same_minute = replace(copy, name="another", body=OTHERS[1])
    case = PreparedCase([copy, same_minute, disputed("q", BODY, **sent)])
    assert [(one.text, one.reason) for one in case.left_out] == [(copy, "disputed")]


@pytest.mark.parametrize(
    "body",
    [
        f"Hey Tom!\n\n{BODY}\n\nCheers, Priya\n\n{OTHERS[0]}",
        f"{OTHERS[0]}\nHey Tom!\n{BODY}",
        f"{OTHERS[0]} Dear Tom, {BODY} Kind regards, Priya. {OTHERS[1]}",
    ],
)
def test_a_quotation_does_not_hide_the_edge_beside_it(body):
    assert scored(body, OTHERS) == BODY
