"""Were these written by one person?"""

from attribution.engine.examinations.linking import sentences
from attribution.engine.examinations.linking.examination import PICKED, groups_table
from attribution.engine.examinations.linking.figures import Figures
from attribution.engine.question import Analysed, Answer, Need, Question

EXAMINATION = "linking"
_MOST_GROUPS, _MOST_DESCRIBED, _MOST_FEATURES = 6, 3, 3


def answer(analysed: Analysed) -> Answer:
    figures = analysed.figures(EXAMINATION, Figures)
    if not figures:
        return Answer("The texts were not compared.", [analysed.why_not(EXAMINATION)])
    groups = range(len(figures.joined[:_MOST_DESCRIBED]))
    most = 1 if figures.by_ratios else _MOST_FEATURES
    seen = list(filter(None, (sentences.in_common(figures, number, most) for number in groups)))
    seen += [PICKED] * bool(seen)
    reasons = [*seen, *weighed(figures)]
    if figures.by_ratios:  # what was tested comes before what only describes
        reasons = [*weighed(figures), *filter(None, [" ".join(seen)])]
    table = groups_table(figures, _MOST_GROUPS) if figures.texts[2:] and figures.joined else None
    return Answer(sentences.writers(figures), reasons, sentences.limitation(figures), table)


def weighed(figures: Figures) -> list[str]:
    """Say what the pairs' ratios show, or why there are none."""
    said = []
    if figures.texts[2:]:
        said = [*sentences.doubt(figures), sentences.strongest(figures)]
        said.append(" ".join(sentences.agreement(figures)))
    said += [sentences.errors(figures), *sentences.why_no_ratio(figures, 1)]
    return [*filter(None, said), *sentences.unplaced(figures)]


def foremost(analysed: Analysed) -> list[str]:
    figures = analysed.figures(EXAMINATION, Figures)
    return figures.names(sorted(figures.drawing.texts)) if figures else []


QUESTION = Question(
    position=4,
    words="Were these written by one person?",
    when="There are several letters or posts and no suspect. How many writers, and which go "
    "together?",
    needs=(
        Need("disputed", 2, "Add two or more texts whose writers are unknown, each by itself."),
        Need(
            "reference",
            0,
            "Several texts of the same kind by each of ten or more other writers give every pair a "
            "likelihood ratio. Without them the grouping is only a lead.",
        ),
    ),
    examinations=(EXAMINATION,),
    answer=answer,
    foremost=foremost,
)
