import pytest

from analyst_portal.refusal import Refusal
from attribution.engine.examinations.habits.choices import Habits, usual_choices
from attribution.engine.finding import Grid, Lines
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.search.matching import check
from tests.attribution.engine.findings import blocks, run, table
from tests.attribution.engine.texts import disputed, known, reference
from tests.shared import federalist

JEN = "I have got my phone and I am by myself, are you there? number {}"
DAVE = "I have got me phone and I am by meself, are u there ? number {}"
KNOWN = [
    known(name, habit.format(n)) for name, habit in (("Jen", JEN), ("Dave", DAVE)) for n in range(4)
]
SPELLERS = (("Al", "occured"), ("Bo", "occurred"))
MESSAGE = disputed("message", "I have lost me phone, I am by meself, are you in")


def habits_of(finding, candidate):
    rows = table(finding, "Consistent habits")
    return {row["Habit"]: row for row in rows if row["Candidate"] == candidate}


def test_every_listed_form_is_a_pattern():
    assert all(check(form.pattern) for choice in usual_choices(True) for form in choice.forms)


def test_habits_that_point_the_other_way_are_counted_too():
    # By hand: "me phone" and "meself" are Dave's, and "you" is Jen's.
    finding = run("habits", [MESSAGE, *KNOWN])
    (row,) = table(finding, "Habits in the disputed")
    assert (row["Dave"], row["Jen"]) == ("2 shared, 1 contrary", "1 shared, 2 contrary")
    forms = {row["Form"]: row for row in table(finding, "The choices made")}
    assert (forms["you"]["Dave"], forms["you"]["Jen"]) == ("0 of 4", "4 of 4")
    dave, _ = table(finding, "What the text does")
    assert list(dave.values()) == ["Dave", "me (me phone) · meself, mesen, mysen", "you"]


def test_a_habit_that_everyone_has_is_consistent_but_not_distinctive():
    habits = habits_of(run("habits", [MESSAGE, *KNOWN], own="there / here"), "Dave")
    assert habits["there"]["Distinctive"] == "no"
    assert "capital I (I, I'm)" not in habits
    assert habits["a space before ? or !"]["Distinctive"] == "yes"


def test_the_counts_are_kept_for_a_findings_only_report():
    sections = run("habits", [MESSAGE, *KNOWN]).result.sections
    kept = repr([section for section in sections if not section.on_authorship])
    assert "The choices made" in kept and "ontrary" not in kept


def test_one_burst_is_no_habit():
    texts = [known("Al", "whilst " * 20), known("Al", "while away"), known("Al", "while here")]
    assert "whilst" not in habits_of(run("habits", [MESSAGE, *KNOWN, *texts]), "Al")


def test_a_lone_candidate_is_set_against_the_reference_writers():
    others = [reference(f"r{n}", JEN.format(n + 9) if n else "did it meself") for n in range(6)]
    habit = habits_of(run("habits", [MESSAGE, *KNOWN[4:], *others]), "Dave")["meself, mesen, mysen"]
    assert (habit["Distinctive"], habit["Reference"]) == ("yes", "1 (1 of 6)")


def test_a_recurring_misspelling_is_found_without_being_listed():
    texts = [known(name, f"It {word} {n}") for name, word in SPELLERS for n in range(4)]
    (row,) = table(run("habits", [disputed("q", "It occured again"), *texts]), "The choices made")
    assert (row["Rather than"], row["Al"], row["Bo"]) == (
        "occurred",
        "4 of 4",
        "0 of 4",
    )


def test_the_analyst_can_add_a_choice():
    finding = run("habits", [MESSAGE, *KNOWN], own="got / lost")
    forms = {row["Form"]: row for row in table(finding, "The choices made")}
    assert forms["lost"]["Jen"] == "0 of 4"


def test_a_listed_choice_that_the_analyst_repeats_counts_once():
    (row,) = table(run("habits", [MESSAGE, *KNOWN], own="You / u"), "Habits in the disputed")
    assert row["Jen"] == "1 shared, 2 contrary"


@pytest.mark.parametrize("own", ["whilst", "while/whilst", "a / a", "a / [nonsense]"])
def test_a_choice_that_cannot_be_understood_is_refused(own):
    with pytest.raises(Refusal):
        run("habits", [MESSAGE], own=own)


@pytest.mark.parametrize("arranged", ["grouped", "apart", "pasted"])
def test_the_timeline_shows_a_change_of_hands(arranged):
    bodies = [(JEN if n < 3 else DAVE).format("!" * n) for n in range(6)]
    messages = [
        disputed("phone" if arranged == "grouped" else f"m{9 - n}", body, date=f"2005-07-0{n + 1}")
        for n, body in enumerate(bodies)
    ]
    if arranged == "pasted":
        messages = [disputed("phone", "\n".join(bodies))]
    finding = run("habits", messages + KNOWN)
    grid = next(grid for grid in blocks(finding, Grid) if grid.ends)
    rows = dict(zip(grid.rows, grid.values, strict=True))
    assert rows["myself"] == rows["you"] == [1, 1, 1, -1, -1, -1]
    dave, _ = blocks(finding, Lines)[0].series
    assert dave.values.index(min(dave.values)) == 3


def test_madison_writes_whilst_and_hamilton_while():
    finding = run("habits", federalist())
    assert habits_of(finding, "Madison")["whilst"]["Distinctive"] == "yes"
    assert habits_of(finding, "Hamilton")["while"]["Distinctive"] == "yes"


def lone_suspect(letter):
    notes = [f"Note {n}: I read whilst u wait {'a' * n}." for n in range(1, 6)]
    return run("habits", [*(known("Ann", note) for note in notes), disputed("letter", letter)])


def test_a_lone_suspects_habits_are_shown_though_none_can_be_called_distinctive():
    finding = lone_suspect("Stay in whilst it rains, will you.")
    verdicts = {row["Habit"]: row for row in table(finding, "The habits of Ann")}
    assert (verdicts["whilst"]["The habit is"], verdicts["u"]["The habit is"]) == (
        "followed",
        "broken",
    )
    assert {row["Distinctive"] for row in verdicts.values()} == {"unknown"}
    counts = table(finding, "Habits in the disputed texts")[0]["Ann"]
    assert "0 shared" not in counts
    assert "(distinctiveness unknown), 1 contrary" in counts


def test_no_count_is_given_where_no_habit_could_arise():
    finding = run(
        "habits", [known("Ann", "I read whilst I wait."), disputed("a", "Stay whilst I go.")]
    )
    assert table(finding, "Habits in the disputed texts")[0]["Ann"] == "no habit arises"


def test_a_listed_form_is_never_part_of_a_split_word():
    body = "I gotta go, I'm outta here. It's 5k for an x-ray on my b-day. Ta, and k then."
    case = PreparedCase([disputed("note", body)])
    found = Habits(case, Plan(), usual_choices(True), 4, 80)
    counts = dict(zip((form.label for form in found.forms), found.disputed.counts[0], strict=True))
    assert [counts[label] for label in ("ta", "k", "b", "capital I (I, I'm)")] == [1, 1, 0, 2]


def test_an_own_choice_shows_its_counts_though_it_is_nobody_s_habit():
    texts = [disputed("note", "Zzz"), known("Ann", "a cup, a mug"), known("Bo", "no")]
    assert table(run("habits", texts, own="cup / mug"), "cup / mug") == [
        {"Whose": "note (disputed)", "cup": None, "mug": None},
        {"Whose": "Ann", "cup": "1 of 2", "mug": "1 of 2"},
        {"Whose": "Bo", "cup": None, "mug": None},
    ]


def test_a_habit_that_is_only_mostly_followed_says_so():
    finding = lone_suspect("Stay in whilst it rains, and whilst it snows, and while it thaws.")
    verdicts = {row["Habit"]: row["The habit is"] for row in table(finding, "The habits of Ann")}
    assert verdicts["whilst"] == "mostly followed"
