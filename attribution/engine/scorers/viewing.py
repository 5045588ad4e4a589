"""The case's masking, as a scorer comes by it."""

from collections.abc import Container, Sequence

from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.languages import word_list
from attribution.engine.preparation.masking import Views, topic_free_words, views
from attribution.engine.scorers import Author, Options


def options_for(case: PreparedCase, plan: Plan) -> Options:
    return Options(plan.seed, plan.vocabulary, case.language, case.common_words)


def views_for(options: Options, known: Sequence[Author]) -> Views:
    return views(known[0][0].tokens, options.style_words)


def words_for(options: Options) -> Container[str] | None:
    """Return the words that a scorer of single words may count, or None for all."""
    if options.vocabulary == "open":
        return None
    if options.english:
        return topic_free_words()
    listed = word_list(options.language)
    return listed.heads if listed else options.style_words
