"""Did someone else take over?"""

from analyst_portal.wording import plural
from attribution.engine.examinations.features import figures as features
from attribution.engine.examinations.features import wording
from attribution.engine.examinations.takeover import sentences
from attribution.engine.examinations.takeover.examination import overview
from attribution.engine.examinations.takeover.figures import Figures, Tested
from attribution.engine.examinations.takeover.forms import asks_for_capitals
from attribution.engine.examinations.takeover.timeline import Entry
from attribution.engine.question import Analysed, Answer, Need, Question
from attribution.engine.questions import which
from attribution.engine.questions.common import ratios_of, side
from attribution.engine.questions.suspect import Comparison

_NARROW = 4  # messages; the first sentence gives a wider range in place of one message
_PLAINEST = 3  # features
_NOT_WHO = "That does not show who wrote them."


def answer(analysed: Analysed) -> Answer:
    figures, weighed = analysed.figures("takeover", Figures), weight(analysed)
    if not figures:
        sentence = "Whether the messages are unlike the holder's own could not be tested."
        reasons = [analysed.why_not("takeover"), *filter(None, [weighed])]
        return Answer(sentence, reasons, "Having no test is not evidence for or against anyone.")
    asked = f"Did someone else take over from {figures.holder}?"
    said, limitation = sentences.result(figures), sentences.meaning(figures)
    if len(analysed.disputed) > 1:
        reasons = [*map(sentences.in_brief, figures.foremost), _by_chance(figures)]
        reasons += [*_shared_cautions(figures), weighed]
        table = overview(figures)
        return Answer(f"{said} {_NOT_WHO}", list(filter(None, reasons)), limitation, table, asked)
    [tested] = figures.tested
    reasons = [
        f"{sentences.of_test(tested)} {sentences.of_errors(tested)}",
        *sentences.of_forms(tested, _of_capitals(analysed, tested)),
        sentences.of_change(tested),
        *sentences.cautions(tested),
        weighed,
    ]
    return Answer(_qualified(said, tested), list(filter(None, reasons)), limitation, question=asked)


def foremost(analysed: Analysed) -> list[str]:
    figures = analysed.figures("takeover", Figures)
    return [one.basis.text for one in figures.foremost] if figures else []


def weight(analysed: Analysed) -> str:
    """Say what the likelihood ratios add, where there are any."""
    ratios = (ratio for text in analysed.disputed for ratio in ratios_of(analysed, text))
    if all(side(ratio) is None for ratio in ratios):
        return ""
    holder = analysed.plan.holder_among(analysed.candidates)
    said = []
    if holder and len(analysed.disputed) == 1:
        own = Comparison(analysed, analysed.disputed[0], holder)
        said += [own.sentence()] * (own.side is not None)
    # Against a named rival, the holder's ratio says it all.
    if not said or (analysed.candidates[1:] and analysed.plan.alternative != "rival"):
        said.append(which.answer(analysed).sentence)
    return " ".join([*said, "A ratio takes a disputed text whole, as if one person wrote it."])


def _of_capitals(analysed: Analysed, tested: Tested) -> str:
    """The test passes over capitals, but a change in them may be the plainest of all."""
    figures, holder = analysed.figures("features", features.Figures), tested.basis.holder
    text = figures.text(tested.basis.text) if figures and tested.differs else None
    if not (figures and text and holder in text.standings):
        return ""
    for number in text.standings[holder].contrary[:_PLAINEST]:
        feature, here = figures.features[number], text.found.get(number)
        if here and feature.kind == "listed" and asks_for_capitals(feature.pattern):
            known = feature.known[holder]
            return (
                f"{wording.capitalised(wording.name(feature))}: on {here.uses or 'none'} of "
                f"{plural(here.out_of, 'occasion')} in the disputed messages, and on "
                f"{known.uses or 'none'} of {known.out_of:,} in the known ones. The test leaves "
                "out capitals, which a phone may supply."
            )
    return ""


def _qualified(said: str, tested: Tested) -> str:
    basis, line = tested.basis, tested.timeline
    if not tested.differs:
        return f"{said} That does not show that {basis.holder} wrote them."
    if tested.unlike:
        said += (
            f" The test gives about 1 false alarm in {basis.one_in} on average, and for "
            f"{basis.holder} could give up to 1 in {basis.at_worst_one_in}."
        )
    change = f" The style changes {_where(*line.change)}." if line and line.change else ""
    return f"{said}{change} {_NOT_WHO}"


def _where(best: Entry, earliest: Entry, latest: Entry) -> str:
    if latest.number - earliest.number <= _NARROW:
        return f"at about {sentences.place(best)}"
    return f"somewhere from {sentences.place(earliest)} to {sentences.place(latest)}"


def _by_chance(figures: Figures) -> str:
    expected = sum(1 / one.basis.one_in + one.ending.checked / 20 for one in figures.tested)
    return (
        f"Even if {figures.holder} wrote them all, about 1 text in "
        f"{len(figures.tested) / expected:.0f} would be called unlike by chance, as a whole or at "
        "the end. The tests rest on the same known messages, so they do not confirm one another."
    )


def _shared_cautions(figures: Figures) -> list[str]:
    """The others are beside each text's own test."""
    first, *rest = map(sentences.cautions, figures.tested)
    return [caution for caution in first if all(caution in other for other in rest)]


QUESTION = Question(
    position=3,
    words="Did someone else take over?",
    when="A phone or an account may have changed hands. You have its holder's earlier messages.",
    needs=(
        Need(
            "disputed",
            1,
            "Add the chat or mailbox. On its Senders page, say whose messages are in doubt, and "
            "from what time.",
        ),
        Need(
            "known",
            1,
            "Add the holder's earlier messages, with their dates, from 22 days or more. A "
            "suspect's messages can be added as a second candidate's.",
        ),
        Need(
            "reference",
            0,
            "Without other writers' messages the test can say that these are unlike the holder's, "
            "but the evidence on who wrote them cannot be weighed.",
        ),
    ),
    examinations=("takeover", "likelihood_ratio", "features", "habits"),
    answer=answer,
    foremost=foremost,
    alternatives=("population", "candidates", "rival"),
)
