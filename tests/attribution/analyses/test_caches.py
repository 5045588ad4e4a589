"""What is worked out from a library corpus alone is kept with it, and nothing else is."""

from attribution.analyses import runs
from corpora_app.annotation import cache
from corpora_app.operations import library
from tests.cases import add_texts, make_corpus

LIBRARY = "A writer of the library wrote this line."
IN_BOTH = "This file was handed in to the case too."


def test_a_corpus_keeps_the_tags_of_its_own_texts_alone(case, analyst, analysed):
    corpus = make_corpus(analyst, {"Cy": [LIBRARY], "Dee": [IN_BOTH]})
    add_texts(case, analyst, disputed={"copy.txt": IN_BOTH})
    library.draw_on(case, analyst, corpus.pk)
    assert list(runs.caches(case).corpora.values()) == [corpus.cache_folder]
    analysed()
    of_corpus, of_case = (cache.read(one.cache_folder / "tags.cache") for one in (corpus, case))
    assert list(of_corpus) == [cache.key("English" + LIBRARY)]
    assert of_case
    assert of_case.keys().isdisjoint(of_corpus)
