"""Every descriptive examination, on material that is thin, odd or not English."""

import random
import re

import msgspec
import pytest

from attribution.engine import catalogue
from attribution.engine.analysis import analyse
from attribution.engine.finding import Finding, Paragraph, Table
from attribution.engine.plan import Plan
from tests.attribution.engine.findings import blocks
from tests.attribution.engine.texts import disputed, known
from tests.attribution.engine.two_writers import prose, regions, two_writers

NAMES = tuple(sorted(set(catalogue.names()) - {"suitability", "likelihood_ratio"}))
LETTER = disputed("letter", prose("Bob", 40, "q") + " It is a green big old-fashioned house.")
KNOWN = two_writers(4, 30)
NOUNS = " ".join(f"w{number}x" for number in range(60))
FRENCH = "le la de et nous avons une maison dans ville avec jardin pour les enfants qui sont ici"
CHINESE = "我们 今天 没有 时间 但是 他们 已经 知道 这个 问题 因为 所以 可以 朋友 学校 的 了 在"


def shuffled(words, space, stop):
    """A case whose sentences are drawn from so many words."""

    def body(seed):
        draw = random.Random(seed)
        return space.join(space.join(draw.sample(words.split(), 9)) + stop for _ in range(45))

    return [disputed("q", body("q")), *(known(w, body(f"{w}{n}")) for w in "AB" for n in range(4))]


CASES = {
    "nothing else": [LETTER],
    "one mark": [disputed("q", "?")],
    "three words": [disputed("q", "Pay up now"), known("Ann", "Hello there."), known("Bob", "No.")],
    "no words in dispute": [disputed("q", "!!! ???"), *KNOWN],
    "emoji in dispute": [disputed("q", "😀 👍🏽\n" * 200), *KNOWN],
    "emoji throughout": shuffled("😀 😂 👍🏽 🎉 ❤️ 😭 🙏 🔥 :) :-(", " ", "\n"),
    "empty texts": [LETTER, known("Ann", ""), *KNOWN],
    "a wordless candidate": [LETTER, known("Cy", "..."), *KNOWN],
    "a wordless document": [LETTER, known("Ann", "!!!"), known("Bob", ":)"), *KNOWN],
    "a lone candidate": [LETTER, *KNOWN[:4]],
    "a lone candidate and a corpus": [LETTER, *KNOWN[:4], *regions()[:6]],
    "a corpus alone": [LETTER, *regions()[:4]],
    "one document each": [LETTER, *(known(w, prose(w, 100, 0)) for w in ("Ann", "Bob"))],
    "no grammar": [LETTER, *(known(w, f"{w}{n} {NOUNS} " * 12) for w in "ABC" for n in range(3))],
    "one word": [disputed("q", "go " * 500), *(known(w, w + " go" * 2000) for w in "XYZ")],
    "one sentence": [LETTER, *(known(w, f"Go on, {w}{n}! " * 50) for w in "AB" for n in range(3))],
    "numbers": shuffled(" ".join(map(str, range(40))), " ", ""),
    "French": shuffled(FRENCH, " ", "."),
    "Chinese": shuffled(CHINESE, "", "。"),
    "Chinese against English": [shuffled(CHINESE, "", "。")[0], *KNOWN],
}


def every_finding(texts, names=NAMES):
    holder = next((text.owner for text in texts if text.role == "known"), None)
    return analyse(texts, Plan(examinations=tuple(names), holder=holder))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", CASES)
def test_there_are_finite_figures_or_a_remedy(case):
    for finding in every_finding(CASES[case]):
        # A NaN or an infinity would come back as null, and a NumPy number would not encode.
        assert msgspec.json.decode(msgspec.json.encode(finding), type=Finding) == finding
        if finding.result:
            assert not re.search(r"(?<![\w|])(nan|inf)\b", repr(finding.result))
            assert all(len(row) == len(t.columns) for t in blocks(finding, Table) for row in t.rows)
        else:
            assert re.search("Collect|Add |Group|made for English", finding.not_run_because)


@pytest.mark.parametrize("language", ["French", "Chinese"])
def test_only_what_needs_english_grammar_is_left_out_for_the_language(language):
    findings = every_finding(CASES[language])
    barred = {one.examination for one in findings if language in (one.not_run_because or "")}
    assert barred == {"adjectives", "adverbs", "profiling"}
    found = {one.examination for one in findings if one.result}
    assert found >= {"delta", "toccata", "style", "sentences", "sentence_clusters", "rolling"}


def test_a_text_in_another_language_than_the_known_ones_is_not_measured():
    french = disputed("lettre", CASES["French"][0].body)
    counting = {"habits", "concordance", "shared_wording"}  # they only count what they find
    for finding in every_finding([french, LETTER, *KNOWN], sorted(set(NAMES) - counting)):
        if finding.examination == "delta":
            assert "is in French" in finding.result.figures["lettre"]["delta_withheld_because"]
            assert finding.result.figures["letter"]["ranking"] == ["Bob", "Ann"]
        elif finding.result:
            rows = [row for table in blocks(finding, Table) for row in table.rows]
            assert not any("lettre" in str(cell) for row in rows for cell in row)
            assert any("lettre (French)" in one.text for one in blocks(finding, Paragraph))
