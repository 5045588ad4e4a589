"""The first sentence of an answer, from given ratios and from the demos."""

import json

import pytest

from analyst_portal.refusal import Refusal
from attribution.commands.analyse import main
from attribution.engine import asking, catalogue
from attribution.engine.analysis import analyse
from attribution.engine.finding import Finding, Result
from attribution.engine.plan import Plan
from attribution.engine.question import Analysed
from attribution.rendering.pdf import gist
from attribution.rendering.pdf.render import findings_pdf
from attribution.rendering.pdf.snapshot import MOST_DETAILED
from corpora_app.demo import DEMOS
from tests.attribution.engine.preparation.test_alignment import ORIGINAL, filler
from tests.attribution.engine.texts import disputed, known, source
from tests.pdfs import pages_of


def sentence(question, ratios, **plan):
    """`ratios` maps each text to its candidates' log10 ratios."""
    entries = {
        text: {
            "likelihood_ratios": [
                {"candidate": name, "log10_lr": value, "withheld_because": None}
                for name, value in own.items()
            ]
        }
        for text, own in ratios.items()
    }
    method = catalogue.load("likelihood_ratio").method
    finding = Finding(
        examination="likelihood_ratio", method=method, settings={}, result=Result("", [], entries)
    )
    texts = [disputed(text, "a") for text in ratios]
    texts += [known(name, "a") for own in ratios.values() for name in own]
    analysed = Analysed.of(texts, Plan(**plan), [finding])
    return asking.answer(asking.available()[question], analysed).sentence


@pytest.mark.parametrize(
    ("ratios", "words"),
    [
        ({"Ann": 1.5, "Bo": -1}, "moderate support for Ann as the writer of a."),
        ({"Ann": 1.5, "Bo": 1.1}, "moderate support for each of Ann and Bo as"),
        ({"Ann": 2.5, "Bo": 0.5}, "strong support for Ann as the writer of a, and less for Bo."),
        ({"Ann": 0.2, "Bo": -1}, "no support for any of these people"),
        (
            {"Ann": None, "Bo": -1},
            "no support for Bo as the writer of a (Ann could not be weighed)",
        ),
        ({"Ann": None, "Bo": None}, "do not say which of these people, if any, wrote a"),
    ],
)
def test_which_puts_forward_only_whom_a_ratio_supports(ratios, words):
    assert words in sentence("which", {"a": ratios})


def test_many_texts_are_each_counted_once():
    pairs = [(1, -1), (2, -1), (-1, 1), (1, 1), (0, -1), (None, None)]
    ratios = {str(n): dict(zip(("Ann", "Bo"), pair, strict=True)) for n, pair in enumerate(pairs)}
    assert sentence("which", ratios) == (
        "Of 6 disputed texts, the findings support Ann as the writer of 2, Bo for 1, more than one "
        "person for 1 and nobody for 1; 1 could not be weighed."
    )


@pytest.mark.parametrize(
    ("ratio", "words"),
    [
        (1.2, "moderate support to the view that Ann, rather than someone else, wrote a."),
        (-0.5, "weak support to the view that someone else, rather than Ann, wrote a."),
        (0.1, "do not help to decide whether Ann or someone else wrote a."),
        (None, "cannot say whether Ann wrote a"),
    ],
)
def test_a_suspect_is_answered_for_either_way(ratio, words):
    assert words in sentence("suspect", {"a": {"Ann": ratio}})


@pytest.mark.parametrize("question", ["which", "suspect"])
def test_a_ratio_against_the_candidate_is_support_for_the_named_rival(question):
    said = sentence(question, {"a": {"Bo": None, "Ann": -1.2}}, alternative="rival", rival="Bo")
    assert "moderate support" in said
    assert said.index("Bo") < said.index("Ann")


@pytest.fixture
def run(tmp_path):
    def run(demo, *options):
        main([str(DEMOS[demo].folder), "--json", str(tmp_path / "out.json"), *map(str, options)])
        return json.loads((tmp_path / "out.json").read_text())

    return run


def test_one_candidate_is_a_suspect_and_every_output_gives_the_same_answer(run, tmp_path, capsys):
    (answer,) = run("suspect", "--pdf", tmp_path / "out.pdf")["answers"]
    assert answer["question"] == "suspect"
    assert "may be what most people do" in answer["reasons"][0]
    # The letter has "till" once and "until" twice.
    assert "breaks 1 (“till”, used on only 1 of 3 occasions)" in answer["reasons"][0]
    assert not any("phrase" in reason for reason in answer["reasons"])
    printed = " ".join(capsys.readouterr().out.split())
    assert printed.startswith(f"Did this person write it? {answer['answer']}")
    assert "cannot say whether Dennis Orrell" in pages_of((tmp_path / "out.pdf").read_bytes())[0]


def test_several_questions_are_each_answered(run):
    found = run("suspect", "--question", "profile", "--question", "suspect")
    assert [answer["question"] for answer in found["answers"]] == ["suspect", "profile"]
    assert {"own_variation", "profiling"} <= set(found["summaries"])


def test_a_profile_is_not_told_to_name_a_candidate(run, tmp_path, capsys):
    (answer,) = run("profile", "--question", "profile", "--pdf", tmp_path / "out.pdf")["answers"]
    assert "Northern England" in answer["answer"]
    assert "Name a candidate" not in capsys.readouterr().out
    assert "likelihood ratio" not in pages_of((tmp_path / "out.pdf").read_bytes())[0]


def test_of_many_texts_those_on_which_the_answer_rests_are_printed(tmp_path):
    files = {f"disputed/essay {n}.txt": filler(n, 60) for n in range(MOST_DETAILED)}
    files |= {"disputed/the copy.txt": ORIGINAL, "sources/article.txt": ORIGINAL}
    for name, body in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(body)
    main([str(tmp_path), "--question", "copied", "--pdf", str(tmp_path / "out.pdf")])
    pages = " ".join(pages_of((tmp_path / "out.pdf").read_bytes())[:3])
    assert "the copy.txt beside article.txt" in " ".join(pages.split())


def test_a_report_of_shared_wording_does_not_tell_the_court_to_add_texts():
    texts = [disputed("essay", ORIGINAL), source("article", ORIGINAL)]
    plan = Plan(examinations=("shared_wording",), questions=("copied",))
    pages = pages_of(findings_pdf(texts, plan, analyse(texts, plan), title="Test").main)
    printed = " ".join(" ".join(pages).split())
    assert printed.count("too few texts of a like length") == 1 and "Add some" not in printed


def test_a_takeover_that_cannot_be_tested_gives_the_court_no_advice():
    texts = [disputed("phone", "Back soon, do not wait up."), known("Ann", "See you at six.")]
    plan = Plan(examinations=("takeover",), questions=("takeover",))
    [said] = gist.gists(Analysed.of(texts, plan, analyse(texts, plan)))
    assert said.reasons == [
        "The test needs 30 words, and phone has 6, leaving aside greetings, footers and copied "
        "wording."
    ]


def test_a_question_that_the_folder_cannot_answer_is_refused(run):
    with pytest.raises(Refusal, match="without known writing by a candidate"):
        run("profile", "--question", "suspect")


def test_an_alleged_chatbot_withholds_that_texts_ratio_and_is_on_page_1(run, tmp_path):
    options = "--only", "likelihood_ratio", "--pdf", tmp_path / "out.pdf"
    fund, bridge = run("which", "--chatbot", "the-carriage-fund.eml", *options)["disputed"]
    assert all("chatbot" in ratio["withheld_because"] for ratio in fund["likelihood_ratios"])
    assert any(ratio["log10_lr"] for ratio in bridge["likelihood_ratios"])
    assert "A chatbot is alleged" in pages_of((tmp_path / "out.pdf").read_bytes())[0]
    with pytest.raises(Refusal, match="not one of the disputed texts"):
        run("which", "--chatbot", "nothing.eml")
