import gzip
import json

import msgspec
from msgspec.structs import replace

from attribution.engine.analysis import analyse
from attribution.engine.examinations.shared_wording.figures import Figures
from attribution.engine.finding import Extract, SideBySide, Table
from attribution.engine.line_numbers import numbered_lines
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.question import Analysed
from attribution.engine.questions import copied
from tests.attribution.engine.findings import blocks
from tests.attribution.engine.invented import candidates, letter, population
from tests.attribution.engine.preparation.test_alignment import ORIGINAL, REWORDED, filler
from tests.attribution.engine.texts import disputed, known, reference, sample, source
from tests.shared import shared

# Model-written, and counted by hand: 94 words, to which each statement adds 55 of its own.
ACCOUNT = (
    "At about ten past two we were driving along Canal Street when a youth in a grey hooded top "
    "ran out of the passage beside the bakery. He was carrying a length of pipe, which he "
    "immediatly dropped into the gutter on seeing our vehicle. We followed him on foot across the "
    "car park and lost sight of him for no more than five seconds. When we turned the corner he "
    "was crouching behind a skip, breathing heavily. He stood up, raised both hands and said that "
    "he had only meant to frighten them."
)
CAUTION = (
    "You do not have to say anything, but it may harm your defence if you do not mention when "
    "questioned something which you later rely on in court. Anything you do say may be given in "
    "evidence."
)
FOOTER = (
    "Wend Valley Holdings Limited is registered in England at Station Approach, and accepts no "
    "liability for opinions expressed here, which belong to their writer alone. Please consider "
    "the forests before printing."
)
STATEMENTS = [
    disputed("first", f"{filler(1, 55)}\n\n{ACCOUNT}"),
    disputed("second", f"{ACCOUNT}\n\n{filler(2, 55)}"),
]
_LINES = numbered_lines(STATEMENTS[:1])
FIRST, LAST = next(line.number for line in _LINES if line.after_blank), len(_LINES)
PLAN = Plan(examinations=("shared_wording",))


def finding(texts):
    return analyse(texts, PLAN)[0]


def figures(texts):
    return msgspec.convert(finding(texts).figures, Figures)


def analysed(texts):
    return Analysed.of(texts, PLAN, [finding(texts)])


def test_two_statements_with_94_of_149_words_in_common_and_one_misspelling():
    answer = copied.answer(analysed(STATEMENTS))
    assert answer.sentence == (
        "Wording is shared: “first” has 63% of its words (94 of 149) in a passage shared with the "
        "disputed text “second”."
    )
    assert answer.reasons[:2] == [
        "All 94 words match word for word, in one run. It begins “At about ten past two we were "
        f"driving along Canal Street when a youth in a grey hooded …” (lines {FIRST}–{LAST}).",
        "Both have the same non-standard spelling: “immediatly”.",
    ]
    assert "too few texts" in answer.reasons[2]


def test_the_answer_says_who_shares_with_what_and_who_does_not():
    essay, clean = disputed("essay", ORIGINAL), disputed("clean", filler(3, 80))
    answer = copied.answer(analysed([*STATEMENTS, essay, clean, source("article", ORIGINAL)]))
    assert answer.sentence == (
        "3 of the 4 disputed texts share substantial wording. The main pairs are “essay” with the "
        "source “article”; and “first” with “second”."
    )
    assert "No passage was found to be shared by “clean”." in answer.reasons


def test_essays_from_one_source_are_set_beside_it_in_the_body_and_not_beside_each_other():
    essays = [disputed(name, f"{ORIGINAL}\n\n{filler(n, 30)}") for n, name in enumerate("ab")]
    main = [
        s for s in finding([*essays, source("book", ORIGINAL)]).result.sections if s.place == "main"
    ]
    beside = [one.headings for s in main for one in s.blocks if isinstance(one, SideBySide)]
    assert beside == [("a", "book"), ("b", "book")]


def test_a_text_too_short_for_a_passage_is_not_said_to_be_clear_of_one():
    answer = copied.answer(analysed([disputed("note", "Pay up by Friday."), *STATEMENTS[:1]]))
    assert answer.reasons == [
        "A shared passage needs about 12 words, so none could have been found in “note”."
    ]


def test_where_every_text_is_too_short_that_is_the_answer():
    answer = copied.answer(analysed([disputed("a", "Pay up."), disputed("b", "Pay up now.")]))
    assert answer.sentence.endswith("so none could have been found in “a” and “b”.")
    assert not answer.reasons


def test_stock_wording_that_a_reader_can_see_is_accounted_for():
    texts = [disputed(f"s{n}", f"{CAUTION}\n\n{filler(n, 60)}") for n in (1, 2)]
    [said] = copied.answer(analysed(texts)).reasons
    assert said.startswith("Stock wording is not counted. Here that is “You do not have to say")
    assert said.endswith("in s1 and s2. It is a set formula.")


def test_a_long_word_is_not_called_rare_without_other_writers_to_lack_it():
    def rare(others):
        oddities = figures([*STATEMENTS, *others]).texts[0].matches[0].oddities
        return {one.word for one in oddities if one.kind == "rare"}

    assert "carrying" not in rare([])
    assert "carrying" in rare([reference("Cy", filler(7, 150))])


def test_the_pair_is_set_side_by_side_with_nothing_lost():
    block = blocks(finding(STATEMENTS), SideBySide)[0]
    assert block.headings == ("first", "second")
    assert [one.place for one in block.rows[0]] == [f"Lines {FIRST}–{LAST}", "Lines 1–7"]
    for side in zip(*block.rows, strict=True):
        assert " ".join(extract.text for extract in side) == ACCOUNT
        marked = [(e.text[m.start : m.end], m.weight) for e in side for m in e.marks]
        assert ("immediatly", Extract.NOTABLE) in marked


def test_a_source_is_named_under_any_other_question():
    essay = disputed("essay", f"{filler(1, 40)}\n\n{REWORDED}\n\n{filler(2, 40)}")
    texts = [essay, source("article", f"{filler(3)}\n\n{ORIGINAL}")]
    (warning,) = copied.warnings(analysed(texts))
    assert "33% of its words (40 of 120) in a passage shared with the source “article”" in warning
    assert finding(texts).result.figures["essay"]["shared_wording"] == [
        {"with": "article", "role": "source", "text": REWORDED, "their_text": ORIGINAL}
    ]


def test_nothing_in_common_is_said_with_its_limit():
    texts = [disputed("essay", filler(1)), source("article", ORIGINAL)]
    answer = copied.answer(analysed(texts))
    assert answer.sentence == "“essay” shares no passage with the source."
    assert "does not show that the wording is original" in answer.limitation
    assert copied.warnings(analysed(texts)) == []


def test_a_lone_text_cannot_be_compared():
    assert "Add a source" in finding(STATEMENTS[:1]).not_run_because


def test_the_caution_is_not_collusion_and_joins_nothing_to_a_passage():
    pair = [disputed(f"s{n}", f"{CAUTION}\n\n{filler(n, 20)}\n\n{ACCOUNT}") for n in (1, 2)]
    found = figures(pair)
    assert [(text.shared, text.stock_words) for text in found.texts] == [(94, 37)] * 2
    assert [(one.texts, one.disputed) for one in found.stock] == [(0, ["s1", "s2"])]


def test_a_footer_is_stock_once_independent_writers_have_it():
    pair = [disputed(f"m{n}", f"{filler(n, 60)}\n\n{FOOTER}") for n in (1, 2)]
    others = [reference(f"w{n}", f"{filler(n, 160)}\n\n{FOOTER}") for n in (3, 4, 5)]
    assert len(figures(pair).substantial) == 2
    assert not any(text.shared for text in figures(pair + others).texts)


def test_one_writers_footer_is_stock_however_short_their_messages():
    own = [known("Ann", f"{filler(n, 20)}\n\n{FOOTER}") for n in range(5)]
    assert not figures([disputed("m", f"{filler(9, 60)}\n\n{FOOTER}"), *own]).substantial


def test_a_paragraph_from_a_source_is_never_stock():
    passage = f"{ACCOUNT} {ORIGINAL}"
    others = [reference(f"w{n}", f"{filler(n, 600)}\n\n{passage}") for n in (3, 4, 5)]
    (essay,) = figures([disputed("essay", passage), source("book", passage), *others]).substantial
    assert [match.other.name for match in essay.matches] == ["book"]


def test_two_who_copied_one_source_are_put_down_to_it():
    found = figures([*STATEMENTS, source("log", ACCOUNT)])
    assert [match.other.name for match in found.texts[0].matches] == ["log", "second"]
    assert found.texts[0].matches[1].in_sources == 94


def test_as_much_as_independent_texts_share_is_not_substantial():
    def pair(make, n):
        common = filler(f"common {n}", 40)
        return [make(f"{side}{n}", f"{filler(f'{side}{n}', 100)}\n\n{common}") for side in "ab"]

    others = [text for n in range(3) for text in pair(reference, n)]
    found = figures(pair(disputed, 9) + others)
    assert (found.baseline.pairs, found.baseline.shares) == (15, [40 / 140] * 3)
    assert found.texts[0].shared == 40 and not found.substantial


def test_a_passage_may_run_across_an_interviews_turns():
    words = ORIGINAL.split()
    turns = [
        replace(source("interview", " ".join(words[at : at + 4])), name=f"interview #{at}")
        for at in range(0, len(words), 4)
    ]
    (text,) = figures([disputed("confession", ORIGINAL), *reversed(turns)]).texts
    assert text.matches[0].longest == text.words


def test_quotation_marks_are_noticed():
    (text,) = figures([disputed("essay", f"He says: “{ACCOUNT}”"), source("log", ACCOUNT)]).texts
    assert text.matches[0].quoted == 94


def test_the_parts_of_one_disputed_text_are_not_compared():
    parts = [replace(text, owner="both") for text in STATEMENTS]
    assert not figures([*parts, source("article", ORIGINAL)]).texts[0].shared


def test_students_answers_are_told_from_their_labels():
    # Clough and Stevenson (2011): what each student was told to do.
    with gzip.open(shared("problems/copied-answers.jsonl.gz"), "rt", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["problem"] == 0]
    make = {"disputed": disputed, "source": source}
    found = figures([make[row["role"]](str(n), row["text"]) for n, row in enumerate(rows)])
    for text in found.texts:
        copied_from = any(match.other.role == "source" for match in text.matches)
        assert copied_from == (rows[int(text.name)]["kind"] != "none")


def test_suitability_does_not_call_shared_statements_good():
    (checked,) = analyse(STATEMENTS, Plan(examinations=("suitability",)))
    rows = {row[0]: row for table in blocks(checked, Table) for row in table.rows}
    assert "Duplicates" not in rows and "first with second" in rows["Shared wording"][2]


def weighed(*texts):
    plan = Plan(examinations=("likelihood_ratio", "shared_wording"))
    texts = [*texts, *candidates("Ann", "Bob"), *population()]
    return Analysed.of(texts, plan, analyse(texts, plan))


def test_an_essay_that_is_a_third_copied_is_weighed_on_the_rest_and_its_source_is_named():
    own = letter("Ann", "essay")
    taken = f"{ACCOUNT.replace('ran out of', 'came from')} {REWORDED}"
    essay = replace(own, body=f"{taken} {own.body}")
    article = source("article", f"{ACCOUNT} {ORIGINAL}")
    found = weighed(essay, article)
    case = PreparedCase([essay, article])
    assert case.scored(case.disputed[0].whole).words == sample(own.body).words
    assert found.ratios["essay"][0].log10_lr > 0
    (warning,) = copied.warnings(found)
    assert "with the source “article”" in warning and "No likelihood ratio rests on" in warning


def test_a_text_that_is_mostly_a_sources_gets_no_ratio():
    found = weighed(disputed("essay", f"{REWORDED} {ACCOUNT}"), source("log", ACCOUNT))
    assert all("in the source log" in one.withheld_because for one in found.ratios["essay"])


def test_what_disputed_texts_share_moves_no_ratio():
    own = letter("Ann", "essay")
    alone = weighed(own).ratios["essay"]
    assert weighed(own, letter("", "copy", own.body)).ratios["essay"] == alone


def test_a_lightly_reworded_known_passage_is_not_scored_but_a_writers_turns_of_phrase_are():
    words = ACCOUNT.split()
    words[3:-3:7] = ["other"] * len(words[3:-3:7])
    own = letter("Bob")
    texts = [replace(own, body=f"{' '.join(words)} {own.body}"), known("Ann", ACCOUNT)]
    case = PreparedCase([*texts, *candidates("Ann", "Bob")])
    unquoted = PreparedCase([own, texts[1], *candidates("Ann", "Bob")])
    scored, expected = (one.scored(one.disputed[0].whole).words for one in (case, unquoted))
    assert scored == expected == sample(own.body).words - 2  # less "Of course", a usual opening
