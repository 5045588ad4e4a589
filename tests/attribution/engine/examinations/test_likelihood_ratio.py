import math
import re

import pytest
from msgspec.structs import replace

from analyst_portal.refusal import Refusal
from attribution.engine.finding import Lines, Passage
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.search.concordance import Concordance
from tests.attribution.engine.findings import blocks, conclude, ratios_finding, strengths, table
from tests.attribution.engine.invented import FRENCH, candidates, letter, population, texts, writing
from tests.attribution.engine.texts import reference

THREE = candidates("Ann", "Bob", "Cy")
PEOPLE = population()
LETTER = letter("Ann")
CHAT = "lol ok\nc u l8r\nwhere r u\nhaha yeah\nk\nomg no way\nbrb\nwat time\n" * 8


def reason(case, candidate="Ann", **plan):
    ratio = conclude(case, **plan)[1][candidate]
    assert ratio.log10_lr is None
    return ratio.withheld_because


@pytest.mark.parametrize(
    ("case", "plan", "alternative"),
    [
        (
            THREE + PEOPLE,
            {"population": "farmers."},
            "someone else (farmers), whether a candidate or not,",
        ),
        (THREE, {"alternative": "candidates"}, "another of the candidates"),
        (THREE + PEOPLE, {"alternative": "candidates"}, "another of the candidates"),
        (THREE, {"alternative": "rival", "rival": "Cy"}, "Cy"),
    ],
)
def test_each_alternative_supports_the_true_author(case, plan, alternative):
    conclusion, ratios = conclude([*case, LETTER], **plan)
    assert conclusion.ratios[0].candidate == "Ann"
    assert ratios["Ann"].log10_lr > 0.5
    assert ratios["Ann"].alternative == f"{alternative} wrote it"
    assert conclusion.fit == "no misfit"


def test_one_candidate_is_enough_against_a_population():
    assert conclude([*candidates("Ann"), *PEOPLE, LETTER])[1]["Ann"].log10_lr > 0.5
    assert conclude([*candidates("Bob"), *PEOPLE, LETTER])[1]["Bob"].log10_lr < -0.5


def test_the_text_is_shown_though_every_ratio_is_withheld():
    finding = ratios_finding([*candidates("Ann"), LETTER], figures_only=False)
    (passage,) = blocks(finding, Passage)
    assert (passage.text, passage.shadings) == (LETTER.body, [])


def test_a_named_rival_has_no_ratio_against_themselves():
    assert "named rival" in reason([*THREE, LETTER], "Cy", alternative="rival", rival="Cy")


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ([*candidates("Ann"), LETTER], "Collect a reference corpus"),
        ([*candidates("Ann", "Bob"), LETTER], "One other writer cannot stand for everyone"),
        ([*candidates("Ann", "Bob", "Cy", thread="Monday"), LETTER], "different threads or days"),
        ([*THREE, letter("Ann", body="Burn it down.")], "the text has 3"),
        ([*THREE, *PEOPLE, letter("Ann", body="?!")], "the text has 0"),
        ([*THREE, letter("Ann", body=f"Dear sir. {THREE[0].body}")], "Ann-0.txt (Ann)"),
        ([*THREE, letter("Ann", body=writing("Ann", 99, choices=FRENCH))], "It is in French"),
        ([*THREE, *PEOPLE, letter("Ann", body=CHAT)], "unlike the other writers"),
        ([*candidates("Ann", "Bob", "Cy", genre="Letters"), replace(LETTER, genre="SMS")], "“SMS”"),
        ([*THREE, *population(genre="blog"), replace(LETTER, genre="letter")], "“blog”"),
        (
            [
                *candidates("Ann", "Bob", "Cy", date="2001-05-01"),
                replace(LETTER, date="2021-06-01"),
            ],
            "20 years",
        ),
    ],
)
def test_a_ratio_is_withheld_with_the_reason(case, said):
    assert said in reason(case)


def test_one_recent_message_does_not_bring_old_writing_up_to_date():
    old = candidates("Ann", "Bob", "Cy", date="1990-05-01")
    recent = [replace(text, body="ok thanks", date="2020-05-01") for text in old[::8]]
    assert "30 years" in reason([*old, *recent, replace(LETTER, date="2020-06")])


def test_texts_in_capitals_are_not_weighed_against_ordinary_ones():
    shouted = [replace(text, body=text.body.upper()) for text in [*THREE[:8], letter("Dee")]]
    assert "by measurement" in reason([*shouted, *PEOPLE]).lower()


def test_the_analyst_can_accept_a_difference_of_genre_but_not_overrule_measurement():
    mail = [*candidates("Ann", "Bob", genre="e-mail"), *population(genre="e-mail")]
    plan = {"genres_alike_because": "both are formal notes"}
    conclusion, ratios = conclude([*mail, replace(LETTER, genre="letter")], **plan)
    assert ratios["Ann"].log10_lr > 0
    assert "on these grounds: both are formal notes." in conclusion.limitation
    assert (
        "by measurement" in reason([*mail, letter("Ann", body=CHAT, genre="chat")], **plan).lower()
    )


def test_a_genre_is_the_same_however_it_is_typed():
    case = [*candidates("Ann", "Bob", "Cy", genre="E-mails"), replace(LETTER, genre="email ")]
    assert conclude(case)[1]["Ann"].log10_lr > 0


def test_no_ratio_is_given_against_a_candidate_too_thin_to_validate():
    case = [*THREE, *texts("known", "Dee", 1), LETTER]
    for candidate in ("Dee", "Ann"):
        assert "too few separate known texts by Dee" in reason(
            case, candidate, alternative="candidates"
        )
    assert conclude(case, alternative="rival", rival="Bob")[1]["Ann"].log10_lr > 0


def test_a_quotation_from_a_candidate_does_not_count_for_them():
    own = writing("Dee", "letter")
    quoting = letter("Dee", body=f"{own}\n{' '.join(THREE[0].body.split()[:60])}")
    conclusion, ratios = conclude([*THREE, *PEOPLE, quoting])
    cases = ([*THREE, *PEOPLE, text] for text in (quoting, letter("Dee", body=own)))
    with_quotation, plain = (strengths(case)["letter", "Ann"] for case in cases)
    assert with_quotation == pytest.approx(plain, abs=1e-9)
    assert ratios["Ann"].log10_lr < 0
    assert "words were not scored" in conclusion.limitation


def test_a_candidate_whose_every_text_is_claimed_by_another_is_not_dropped_in_silence():
    copies = [replace(text, owner="Dee") for text in THREE[:2]]
    with pytest.raises(Refusal, match=r"Nothing of Dee .* claimed by Ann and Dee"):
        conclude([*THREE, *copies, LETTER])


def test_the_summary_counts_a_ratio_against_a_candidate_as_support_for_the_rival():
    case = [*candidates("Ann", "Bob"), letter("Bob", "one"), letter("Bob", "two")]
    finding = ratios_finding(case, alternative="rival", rival="Bob")
    assert "For one and two the findings most favour Bob" in finding.result.summary


def test_a_text_that_suits_several_candidates_favours_each_less():
    own = texts("known", "Ann", 24)
    family = [replace(text, owner=f"Ann {n % 4}") for n, text in enumerate(own)]
    case = [*family, *PEOPLE, LETTER]
    scored, ratios = strengths(case), conclude(case)[0].ratios
    assert all(ratio.log10_lr < scored["letter", ratio.candidate] - 0.05 for ratio in ratios)
    # Ratios against the mean of the other 23 writers cannot together pass the number of writers.
    assert sum(10**ratio.log10_lr for ratio in ratios) <= 24
    assert not any(ratio.at_bound for ratio in ratios)
    assert "lowered because the text also suits another" in conclude(case)[0].limitation


def test_a_poor_fit_withholds_every_ratio_between_candidates():
    conclusion, ratios = conclude([*THREE, letter("Dee", body=CHAT)], alternative="candidates")
    assert conclusion.fit == "poor"
    assert "does not exclude" in conclusion.fit_statement
    assert all("fits none" in ratio.withheld_because for ratio in ratios.values())


def test_labels_dealt_at_random_give_no_ratio():
    by_one = enumerate(texts("known", "Ann", 60))
    dealt = [replace(text, owner=f"writer {number % 3}") for number, text in by_one]
    assert "no better than saying nothing" in reason([*dealt, LETTER], "writer 0")


def test_alleged_imitation_gives_no_ratio_that_favours_the_imitated():
    _, ratios = conclude([*THREE, *PEOPLE, LETTER], imitated=("Ann", "Bob"))
    assert "Imitation of Ann" in ratios["Ann"].withheld_because
    assert ratios["Bob"].log10_lr < 0
    rival = {"alternative": "rival", "rival": "Ann", "imitated": ("Ann",)}
    assert "Imitation of Ann" in reason([*THREE, LETTER], "Bob", **rival)


def test_alleged_co_writing_gives_no_ratio():
    assert "Co-writing" in reason([*THREE, LETTER], co_written=("letter",))


def test_another_language_gets_a_ratio():
    french = letter("Ann", body=writing("Ann", "lettre", choices=FRENCH))
    _, ratios = conclude(
        [*candidates("Ann", "Bob", choices=FRENCH), *population(choices=FRENCH), french]
    )
    assert ratios["Ann"].log10_lr > 0 > ratios["Bob"].log10_lr


def test_an_open_vocabulary_is_declared_and_needed_for_an_unmasked_scorer():
    assert "Subject matter counted" in conclude([*THREE, LETTER], vocabulary="open")[0].limitation
    with pytest.raises(Refusal, match="counts subject matter"):
        conclude([*THREE, LETTER], settings={"likelihood_ratio": {"scorer": "open_words"}})


@pytest.mark.parametrize("scorer", ["lambdag", "cosine_delta", "impostors", "tracing"])
def test_a_published_scorer_gives_a_ratio_in_its_own_right(scorer):
    settings = {"likelihood_ratio": {"scorer": scorer}}
    assert conclude([*THREE, *PEOPLE, LETTER], settings=settings)[1]["Ann"].log10_lr > 0


def test_a_text_longer_than_any_validation_is_scored_in_pieces():
    book = letter("Ann", body=writing("Ann", "book", 900))
    finding = ratios_finding([*THREE, *PEOPLE, book], figures_only=False)
    assert finding.result.conclusions[0].ratios[0].log10_lr > 0.5
    assert len(blocks(finding, Passage)[0].text) < len(book.body)


@pytest.fixture(scope="module")
def grouped():
    messages = [letter("Ann", "group", writing("Ann", n, 7)) for n in ("morning", "evening")]
    case = [*THREE, *PEOPLE, *messages]
    settings = {"likelihood_ratio": {"compare": True}}
    return case, ratios_finding(case, figures_only=False, settings=settings)


def test_shaded_phrases_lead_to_their_own_wording(grouped):
    case, finding = grouped
    [passage] = blocks(finding, Passage)
    concordance = Concordance(PreparedCase(case), Plan())
    assert passage.shadings[0].name == "Ann"
    for mark in passage.shadings[0].marks:
        search = concordance.search(replace(mark.lookup, disputed="group"))
        assert passage.text[mark.start : mark.end] in {line.match for line in search.lines(0, 99)}
    sums = [sum(mark.weight for mark in shading.marks) for shading in passage.shadings]
    assert sums[0] > 0 > sums[-1]


def test_the_validation_is_shown_with_every_scorer(grouped):
    _, finding = grouped
    [row] = table(finding, "Performance on held-out")
    assert row["Writers"] == 23
    assert row["Least possible cost (Cllr-min)"] <= row["Cost of errors (Cllr)"] < 0.5
    assert [chart.caption for chart in blocks(finding, Lines)] == [
        "Tippett plot",
        "Calibration plot",
    ]
    shown = {row["Scorer"] for row in table(finding, "How each scorer did")}
    assert {"LambdaG", "Cosine Delta", "Impostors", "N-gram tracing"} < shown


def test_the_table_of_priors_follows_bayes_rule(grouped):
    _, finding = grouped
    ratio = 10 ** finding.result.conclusions[0].ratios[0].log10_lr
    before, after = table(finding, "What a ratio of")[3].values()
    assert before == "10%"
    assert float(after.rstrip("%")) == pytest.approx(100 * ratio / (ratio + 9), abs=0.5)


def planted(change):
    """Return Bob's ratio, where his texts and Dee's letter have had the same done to them."""
    changed = [replace(text, body=change(text.body)) for text in [*THREE[8:16], letter("Dee")]]
    return conclude([*changed, *PEOPLE])[1]["Bob"].log10_lr or 0


@pytest.mark.parametrize(
    "change",
    [
        "{}\n\nHarlow & Finch Ltd | Accounts\nTel: 0161 496 0000".format,
        "Hey Tom!\n\n{}\n\n- Priya".format,
        "{}\nSent from my phone".format,
        str.lower,
        lambda body: re.sub(r"[^\w\s]", "", body),
        lambda body: body.replace("the ", "teh ").replace("you ", "u ").replace("with", "wiv"),
    ],
)
def test_what_anyone_can_impose_does_not_accuse(change):
    assert planted(change) < 0.3


def test_the_other_writers_bound_a_ratio_against_someone_else():
    conclusion, ratios = conclude([*THREE, LETTER])
    assert ratios["Ann"].printed == "2"
    assert "the 2 other candidates stand for everyone else" in conclusion.limitation


def test_a_thin_corpus_gives_no_less_than_none():
    lines = [reference(f"passer-by {n}", writing(f"p{n}", 0, 2)) for n in range(30)]
    figures = ratios_finding([*THREE, *lines, LETTER], figures_only=False)
    [row] = table(figures, "Performance on held-out")
    assert row["Conditions"].startswith("1,024 known words")
    assert (
        figures.result.conclusions[0].ratios[0].log10_lr
        >= conclude([*THREE, LETTER])[1]["Ann"].log10_lr
    )


def test_one_plan_weighs_several_alternatives_and_prints_its_grounds():
    plan = {"alternative": "candidates", "further_alternatives": ("population",)}
    both = conclude([*THREE, LETTER], **plan, closed_list_because="Only they had keys.")[0]
    assert "grounds for that: Only they had keys." in both.limitation
    assert both.limitation.startswith("The ratio against another of the candidates assumes")
    (further,), alone = both.further, conclude([*THREE, LETTER])[0]
    assert further.limitation.startswith("The ratio against someone else, listed or not, assumes")
    assert alone.limitation.startswith("The ratio assumes")
    assert replace(further, limitation=alone.limitation) == alone
    assert "No grounds" in conclude([*THREE, LETTER], **plan)[0].limitation


def test_no_ratio_moves_with_the_seed():
    assert conclude([*THREE, *PEOPLE, LETTER], seed=1) == conclude(
        [*THREE, *PEOPLE, LETTER], seed=2
    )


def test_the_printed_cost_allows_for_the_bounds():
    [first, *_] = ratios_finding([*THREE, LETTER]).result.figures["letter"]["likelihood_ratios"]
    assert math.log2(1 + 1 / 2) <= first["validation_cllr"] + 1e-9 < 1


def test_a_footer_is_shown_as_not_scored():
    signed = replace(LETTER, body=f"{LETTER.body}\nSent from my phone")
    [passage] = blocks(ratios_finding([*THREE, signed], figures_only=False), Passage)
    assert passage.text[slice(*passage.unscored[-1])] == "Sent from my phone"
