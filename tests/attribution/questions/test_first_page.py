"""What a report's first page says of the demos, against counts made by hand."""

from functools import cache

from attribution.commands.case_folder import CaseFolder
from attribution.engine import asking
from attribution.engine.analysis import analyse
from attribution.engine.examinations.features.points import points
from attribution.engine.plan import Plan
from attribution.engine.question import Analysed
from tests.installation import ROOT


@cache
def demo(folder, *examinations):
    texts = CaseFolder(ROOT / "corpora_app" / "demo" / folder).read()
    plan = Plan(examinations=examinations)
    return Analysed.of(texts, plan, analyse(texts, plan))


def answer(question, *examinations):
    return asking.answer(asking.available()[question], demo(question, *examinations))


def test_apostrophes_are_counted_as_a_reader_counts_them_and_are_one_reason():
    # Of 18 that are missing, three are in "its".
    shown = points(demo("case", "features"), "the-river-bridge.eml", "Callum Reeve").supporting
    first, *others = shown
    assert first.here == "15 of 15" and "not counting its" in first.name
    assert len(others) == 2
    assert not any(word in one.name for one in others for word in ("“its", "theres", "“hes"))


def test_the_phone_s_three_changes():
    said = answer("takeover", "takeover", "features")
    apostrophes, _, capitals = said.reasons[1:4]
    # Missing in dont, hes and wont, and in ill twice.
    assert "not counting it's, I'll" in apostrophes and "on 8 of 11 occasions" in apostrophes
    assert capitals.startswith("Lower-case i") and "none of 9" in capitals
    assert said.sentence.startswith("Taken together")
    assert all("in 20" in one and "1 in 7" in one for one in (said.sentence, said.reasons[0]))


def test_one_suspect_s_reasons_admit_exceptions_and_leave_out_chance_phrases():
    habits, variation = answer("suspect", "habits", "rare_phrases", "own_variation").reasons
    # Line 7 has "Don't".
    assert "“no apostrophe (dont, im)”, used on 3 of 4 occasions" in habits
    assert "Of 10 pieces of that writing, 1 is more typical of Dennis Orrell" in variation


def test_what_a_text_lacks_is_said_with_one_negative():
    analysed = demo("takeover", "takeover", "features")
    lacked = points(analysed, "last-messages.txt", "Carys Lowe").contrary[0]
    assert "This is absent from the text, which has 9 chances for it." in lacked.sentence
