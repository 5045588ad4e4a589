"""Habits: each candidate's consistent and distinctive choices, and what the disputed text does."""

from attribution.engine.examination import CannotExamine, Examination, Inquiry, Setting
from attribution.engine.examinations.common.citations import GRANT
from attribution.engine.examinations.habits.choices import (
    Habits,
    own_choices,
    own_spellings,
    usual_choices,
)
from attribution.engine.examinations.habits.figures import Figures, figures_of
from attribution.engine.examinations.habits.tables import describe
from attribution.engine.finding import Method
from attribution.engine.search.patterns import whole_words


def measure(inquiry: Inquiry) -> Figures:
    case = inquiry.case
    english = case.english
    choices = own_choices(inquiry.text("own"))
    # The analyst's choice replaces a listed one that has the same form, so that none counts twice.
    own = {whole_words(form.pattern.lower()) for choice in choices for form in choice.forms}
    choices += [c for c in usual_choices(english) if own.isdisjoint(f.pattern for f in c.forms)]
    if english:
        choices += own_spellings(case, inquiry.number("fewest"), choices)
    habits = Habits(
        case, inquiry.plan, choices, inquiry.number("fewest"), inquiry.number("percent")
    )
    if not (own or habits.disputed.counts.any()):
        raise CannotExamine(
            "None of the listed choices arises in the disputed writing. Collect more of it, or add "
            "choices of your own to the plan."
        )
    return figures_of(habits, inquiry)


EXAMINATION = Examination(
    method=Method(
        title="Habits",
        question="Which of each candidate's habits does the disputed text follow, or break?",
        description=(
            "A choice is a set of ways to write one thing, such as “while” or “whilst”, “you” or "
            "“u”, a space before a question mark or none. The same list of choices is used in "
            "every English case, with any misspelling that recurs in the known texts. Another "
            "language has only the choices of spacing, punctuation, capitals and emoji. The "
            "analyst can add others. A form is a candidate's habit when they "
            "take it on nearly all occasions and in nearly all documents. The habit is "
            "distinctive when at least as many other candidates have a different habit as have "
            "the same one, or when most reference writers do not prefer the form."
        ),
        limits=(
            "Habits are counted, not weighed, and they are not independent: a person who writes "
            "“u” is apt to write “r”. More known text reveals more habits. Habits change with the "
            "reader and the kind of text, a keyboard or spelling checker can impose them, and "
            "they are the easiest part of a style to imitate."
        ),
        sources=(GRANT,),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=60,
    settings=(
        Setting(
            "own",
            "Choices of your own",
            "",
            "One a line, as concordance patterns with / between them: off / ov",
            check=own_choices,
        ),
        Setting("fewest", "Fewest uses that make a habit", 4, limits=(2, 100)),
        Setting(
            "percent",
            "Consistency (%)",
            80,
            "The share of occasions, and of documents, in which a habit must hold.",
            limits=(60, 100),
        ),
    ),
)
