import pytest

from attribution.engine.analysis import analyse
from attribution.engine.finding import Paragraph
from attribution.engine.plan import Plan
from attribution.engine.question import Analysed
from attribution.engine.questions import profile
from tests.attribution.engine.findings import blocks, run, table
from tests.attribution.engine.texts import disputed

# As Shuy (2001) quotes it.
RANSOM = (
    "Put it in the green trash kan on the devil strip at corner 18th and Carlson. "
    "Don’t bring anybody along. No kops!!"
)


def leads(body):
    return table(run("profiling", [disputed("note", body)]), "Leads")[0]


def answer(*bodies):
    texts = [disputed(f"note {n}", body) for n, body in enumerate(bodies, 1)]
    plan = Plan(examinations=("profiling",), questions=("profile",))
    return profile.answer(Analysed.of(texts, plan, analyse(texts, plan)))


def test_the_ransom_note_gives_shuys_two_leads():
    finding = run("profiling", [disputed("note", RANSOM)])
    row = leads(RANSOM)
    assert (row["Regional words"], row["Sign of disguise"]) == ("Akron, Ohio (1)", "present")
    assert "“kan” for “can” and “kops” for “cops”" in blocks(finding, Paragraph)[0].text
    assert finding.method.kind == "lead"


@pytest.mark.parametrize(
    "body",
    [
        "put it in the green trash kan ,dont bring anybody along. no kops i mean it",
        "Put it in the green trash can at the corner. Don't bring anybody along. No kops!",
        "Send the pics tonite, lol. I'll wait til then. Don't forget them, bro.",
    ],
)
def test_careless_writing_one_slip_or_slang_is_not_disguise(body):
    assert leads(body)["Sign of disguise"] == "not seen"


def test_each_lead_cites_its_line_and_the_lists_are_owned_up_to():
    said = answer(RANSOM)
    assert said.reasons == [
        "Pointing to Akron, Ohio: “devil strip” (line 1).",
        "Easy words are spelt by their sound: “kan” (line 1) and “kops” (line 2). Yet capitals and "
        "apostrophes are standard.",
    ]
    assert "drawn up by a language model" in said.limitation


def test_one_word_is_called_one_word_and_no_lead_is_not_called_a_lead():
    one = answer("It was my favourite of all the ones that we had seen that day.")
    assert one.sentence.endswith("uses British spelling. That rests on one word.")
    assert one.limitation.endswith("not age, schooling or first language.")
    assert "leads for" not in answer("It was the best of all that we had seen that day.").limitation
    assert answer("Pay up.").limitation == ""


def test_of_two_leads_that_are_as_common_neither_is_put_first():
    bodies = (
        f"It was my {word} of all the ones that we had seen." for word in ("favourite", "favorite")
    )
    assert answer(*bodies).sentence == "There are leads in each of the 2 texts examined."


def test_ize_is_not_counted_as_american_because_oxford_has_it_too():
    row = leads("I realize that my neighbour organised the colours at the center of town.")
    assert (row["British spellings"], row["American spellings"]) == (3, 1)
