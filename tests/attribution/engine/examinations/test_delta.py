import msgspec
import pytest

from attribution.engine.finding import Bars, Paragraph, Table
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.search.concordance import Concordance
from tests.attribution.engine.findings import blocks, run
from tests.attribution.engine.texts import disputed, known, reference
from tests.shared import benchmark_case


def prose(upon, on):
    return "We sat upon the yacht. " * upon + "We sat on a wall. " * on


ANN = [known("Ann", prose(20, 2)), known("Ann", prose(18, 5))]
BOB = [known("Bob", prose(1, 20)), known("Bob", prose(4, 19))]
NOTE = disputed("note", prose(9, 1))


def examine(*texts):
    return run("delta", texts)


def cautions(finding):
    return " ".join(p.text for p in blocks(finding, Paragraph) if p.tone == "caution")


def test_the_disputed_federalist_papers_go_to_madison():
    texts, truth = benchmark_case("federalist")
    figures = examine(*texts).result.figures
    assert sum(figures[name]["delta"][0]["candidate"] == truth[name] for name in truth) >= 11


def test_ranking_chart_and_content_words():
    finding = examine(*ANN, *BOB, NOTE)
    assert finding.result.figures["note"]["ranking"] == ["Ann", "Bob"]
    assert blocks(finding, Bars)[0].categories == ["Ann", "Bob"]
    kinds = {row[1].value: row[2] for row in blocks(finding, Table)[-1].rows}
    assert (kinds["upon"], kinds["yacht"]) == ("function", "content")
    assert [section.on_authorship for section in finding.result.sections] == [True, True, False]


def test_a_driving_word_leads_to_its_lines():
    texts = [*ANN, *BOB, NOTE]
    row = next(row for row in blocks(examine(*texts), Table)[1].rows if row[0] == "upon")
    concordance = Concordance(PreparedCase(texts), Plan())
    assert [concordance.search(cell.lookup).total for cell in row[2:5]] == [9, 38, 5]
    assert (row[2].value, row[5]) == (pytest.approx(180), "Ann")


def test_other_disputed_texts_and_the_order_of_upload_change_nothing():
    other = disputed("other", "Quite different words altogether. " * 50)
    alone = examine(*ANN, *BOB, NOTE).result.figures["note"]
    assert examine(other, NOTE, *BOB[::-1], *ANN).result.figures["note"] == alone


def test_a_lone_candidate_is_never_first_of_one():
    assert "Ann is the only one" in examine(*ANN, NOTE).not_run_because
    others = [reference(f"R{n}", prose(n, 25 - n)) for n in range(1, 19)]
    finding = examine(*BOB, *others, NOTE)
    assert finding.result.figures["note"]["delta_reference"] == {"authors": 18, "nearer": 16}
    assert "16 of the 18 reference writers are nearer to note than Bob is" in finding.result.summary
    bars = blocks(finding, Bars)[0]
    assert bars.categories == [*(f"Reference writer ranked {n}" for n in range(1, 15)), "Bob"]


@pytest.mark.parametrize("body", ["Pay me now.", "!!!"])
def test_a_few_words_get_no_ranking_on_the_page(body):
    finding = examine(*ANN, *BOB, disputed("note", body))
    assert "delta" not in finding.result.figures["note"]
    assert not blocks(finding, Bars)
    assert "Delta needs at least 20" in cautions(finding)


def test_one_known_text_each_is_ranked_with_a_caution():
    finding = examine(ANN[0], BOB[0], NOTE)
    assert "one document each" in cautions(finding)
    assert b"null" not in msgspec.json.encode(finding.result.figures)  # as NaN would be written


def test_a_copy_of_a_known_text_is_pointed_out():
    assert "proves nothing" in cautions(examine(*ANN, *BOB, disputed("note", ANN[0].body)))


@pytest.mark.parametrize(("body", "reason"), [("?!", "hold no words"), ("ok", "the same words")])
def test_known_texts_that_say_nothing(body, reason):
    assert reason in examine(known("Ann", "ok"), known("Bob", body), NOTE).not_run_because


def test_two_texts_share_one_sentence():
    texts = [disputed("a", prose(9, 1)), disputed("b", prose(1, 9))]
    finding = examine(*texts, *ANN, known("Bob", prose(2, 20)))
    first, second = finding.result.summary.split(", and ")
    assert first == "In the use of the commonest words (Burrows's Delta), a is nearest to Ann"
    assert second == "b is nearest to Bob."


@pytest.mark.parametrize(
    ("divisor", "rate", "unit"),
    [("all", 250, "thousand words"), ("listed", 750, "thousand uses of the listed words")],
)
def test_what_a_count_is_divided_by(divisor, rate, unit):
    # By hand: the note has "the" 15 times in 60 words, and "of" 5 times.
    texts = [
        known("Ann", "the the the of " * 30),
        known("Bob", "the of of of " * 30),
        disputed("note", "the the the of " * 5 + "yacht " * 40),
    ]
    table = blocks(run("delta", texts, divisor=divisor), Table)[1]
    assert next(row[2].value for row in table.rows if row[0] == "the") == pytest.approx(rate)
    assert unit in table.note
