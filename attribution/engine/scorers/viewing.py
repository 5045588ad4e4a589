"""The case's masking, as a scorer comes by it."""

from collections.abc import Container, Sequence

from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.masking import Views, topic_free_words, views
from attribution.engine.scorers import Author, Options


def options_for(case: PreparedCase, plan: Plan) -> Options:
    words = None if case.english else case.style_words
    return Options(plan.seed, plan.vocabulary, case.language, words)


def views_for(options: Options, known: Sequence[Author]) -> Views:
    return views(known[0][0].tokens, options.style_words)


def words_for(options: Options) -> Container[str] | None:
    """Return the words that a scorer of single words may count, or None for all."""
    if options.vocabulary == "open":
        return None
    return topic_free_words() if options.style_words is None else options.style_words
