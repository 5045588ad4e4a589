"""Was wording copied or shared?"""

from attribution.engine.examinations.shared_wording import examination, sentences
from attribution.engine.examinations.shared_wording.figures import Figures, is_much
from attribution.engine.question import Analysed, Answer, Need, Question
from attribution.engine.questions.common import MOST_NAMED

_EXAMINATION = "shared_wording"
_IF_SHARED = (
    "Shared wording does not show who copied whom, or why: both texts may follow a third, a "
    "template or the same spoken words."
)
_IF_NOT = (
    "Only the texts in this case were searched, and thorough paraphrase or translation would be "
    "missed. This does not show that the wording is original."
)


def answer(analysed: Analysed) -> Answer:
    figures = analysed.figures(_EXAMINATION, Figures)
    if not figures:
        return Answer("The wording was not compared.", [analysed.why_not(_EXAMINATION)])
    sentence, found = sentences.overall(figures), sentences.leading(figures)
    if not found:
        reasons = [*_slight(figures), sentences.too_short(figures)]
        return Answer(sentence, [one for one in reasons if one and one != sentence], _IF_NOT)
    if found[1:]:
        reasons = sentences.amounts(figures, sentences.in_brief)
    else:
        sentence, first = f"Wording is shared: {sentence}", found[0].matches[0]
        close = f"{sentences.closeness(first)} {sentences.longest_run(first)}"
        reasons = [close.strip(), sentences.spellings(first)]
    reasons += [sentences.the_rest(figures), sentences.usual(figures)]
    return Answer(sentence, list(filter(None, reasons)), _IF_SHARED)


def foremost(analysed: Analysed) -> list[str]:
    figures = analysed.figures(_EXAMINATION, Figures)
    return examination.foremost(figures) if figures else []


def _slight(figures: Figures) -> list[str]:
    some = sorted((t for t in figures.texts if t.shared), key=lambda t: -t.shared / t.words)
    said = [
        sentences.amount(text)
        + " Independent texts in this case often share as much." * is_much(text)
        for text in some[:MOST_NAMED]
    ]
    said.append(sentences.of_stock(figures.stock))
    return said + [sentences.usual(figures)] * bool(some)


def warnings(analysed: Analysed) -> list[str]:
    figures = analysed.figures(_EXAMINATION, Figures)
    if not figures or not figures.substantial:
        return []
    said = sentences.amounts(figures)
    roles = {match.other.role for text in figures.substantial for match in text.matches}
    said.append("Shared wording need not be the writer's own.")
    if any(ratio.log10_lr is not None for own in analysed.ratios.values() for ratio in own):
        if roles - {"disputed"}:
            said.append(
                "No likelihood ratio rests on a passage from a source, a known text or a reference "
                "text, or says who wrote one."
            )
        if "disputed" in roles:
            said.append(
                "What disputed texts share with each other counts in the ratio of each, so those "
                "ratios are not independent."
            )
    if analysed.ran("habits") or analysed.ran("features"):
        said.append("The counts of habits and features include the shared wording.")
    return [" ".join(said)]


QUESTION = Question(
    position=5,
    words="Was wording copied or shared?",
    when="Plagiarism, statements that agree too well, or a confession built from an interview.",
    needs=(
        Need("disputed", 1, "Add the text in question, or all those that may share wording."),
        Need(
            "source",
            0,
            "Add what it may have been copied from, such as an article or an interview. Disputed "
            "texts are compared with each other anyway.",
        ),
        Need(
            "reference",
            0,
            "Texts of the same kind by other writers show how much is usually shared, and which "
            "wording is stock.",
        ),
    ),
    examinations=(_EXAMINATION,),
    answer=answer,
    foremost=foremost,
    on_authorship=False,
    everywhere=(_EXAMINATION,),
    warnings=warnings,
)
