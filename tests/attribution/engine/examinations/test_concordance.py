import pytest

from analyst_portal.refusal import Refusal
from attribution.engine.finding import Bars
from tests.attribution.engine.findings import blocks, run, table
from tests.attribution.engine.texts import disputed, known, reference
from tests.shared import federalist

STATEMENT = disputed("statement", "Chris and I then caught a bus. I then waited.")


def test_two_patterns_are_compared_in_each_labelled_corpus():
    corpora = [
        reference("a", "I then saw him. I then left.", corpus="Police"),
        reference("b", "I then ran. Then I stopped. Then I sat.", corpus="Police"),
        reference("c", "Then I went home.", corpus="General"),
    ]
    finding = run("concordance", [STATEMENT, *corpora])
    rows = {row["Texts"]: row for row in table(finding, "“I then” against")}
    assert [(row["“I then”"], row["“then I”"]) for row in rows.values()] == [(2, 0), (0, 1), (3, 2)]
    assert finding.result.summary.endswith("has “I then” 2 times and “then I” 0 times.")
    # Wilson's interval for 3 of 5 is 0.231 to 0.882.
    assert rows["Police"]["Share of “I then”"] == "60% (23% to 88%)"
    for pattern in ("“I then”", "“then I”"):
        assert rows["Police"][f"Documents with more {pattern}"] == "1 of 2"
    assert "Chris and [I then] " in str(table(finding, "“I then” in context")[0])


def test_a_quotation_keeps_every_space():
    finding = run("concordance", [disputed("note", "Who ? Me?  No\r\nthen")], patterns="?")
    assert [list(row.values())[1] for row in table(finding, "“?” in context")] == [
        "Who [?] Me?  No then",
        "Who ? Me[?]  No then",
    ]


def test_upon_has_the_rates_of_an_independent_recount():
    # Hamilton 3.012 and Madison 0.161 a thousand, from another edition of the papers.
    rows = table(run("concordance", federalist(), patterns="upon"), "How often")
    rates = {row["Texts"]: row["Per 1,000 words"] for row in rows}
    assert (rates["Hamilton"], rates["Madison"]) == pytest.approx((3.012, 0.161), rel=0.15)


def test_many_candidates_do_not_crowd_the_corpus_off_the_chart():
    texts = [STATEMENT, reference("r", "I left"), *(known(f"c{n}", "I, I") for n in range(50))]
    (chart,) = blocks(run("concordance", texts, patterns="I"), Bars)
    assert len(chart.categories) == 16
    assert {"statement", "Reference corpus"} < set(chart.categories)


@pytest.mark.parametrize("patterns", ["a / b / c", "<nonsense>"])
def test_a_bad_search_is_refused_before_the_analysis_starts(patterns):
    with pytest.raises(Refusal):
        run("concordance", [STATEMENT], patterns=patterns)
