"""How often variants of Delta put the author first: `python -m tests.benchmarks.delta_variants`."""

import re

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

from attribution.engine.features.frequencies import Scale
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.scorers.delta import documents
from tests.shared import benchmark_case

OTHERS = """
    federalist blogs-500 blogs-100 sms sonnets essays-disguised pan18-train-1 pan19-2 pan19-3
    ../problems/fiction-french ../problems/fiction-italian ../problems/fiction-polish
    ../problems/fiction-spanish
""".split()
LETTERS = re.compile(r"[^\W\d_]+").findall
VARIANTS = {
    "None": {},
    "Divided by the listed words": {"of_listed": True},
    "Runs of letters": {"words_in": LETTERS},
    "Both": {"of_listed": True, "words_in": LETTERS},
    "No numbers": {"words_in": lambda form: [form] * bool(LETTERS(form))},
    "Drafts apart": {"parts": "samples"},
    "Pooled profiles": {"pooled": True},
}


def count(samples, words_in):
    """Return samples by words, with the words in order of spelling."""
    tokens = samples[0].tokens
    pairs = [(n, word) for n, form in enumerate(tokens.lower_forms) for word in words_in(form)]
    spellings = {word: n for n, word in enumerate(sorted({word for _, word in pairs}))}
    places = [n for n, _ in pairs], [spellings[word] for _, word in pairs]
    words = csr_array((np.ones(len(pairs)), places), (len(tokens.lower_forms), len(spellings)))
    rows = np.repeat(np.arange(len(samples)), [sample.words for sample in samples])
    forms = tokens.lower_ids[np.concatenate([sample.word_positions for sample in samples])]
    return csr_array((np.ones(len(rows)), (rows, forms)), (len(samples), words.shape[0])) @ words


def accuracy(
    case, truth, size, words_in=lambda form: [form], of_listed=False, parts="units", pooled=False
):
    names = [one.name for one in case.candidates]
    asked = [text for text in case.disputed if truth[text.name] in names]
    known = [documents(getattr(one, parts)) for one in case.candidates]
    authors = np.repeat(np.arange(len(names)), list(map(len, known)))
    table = count([*(one for own in known for one in own), *(t.whole for t in asked)], words_in)
    totals = table[: len(authors)].sum(axis=0)
    counts = table[:, np.argsort(-totals, kind="stable")[:size]].toarray()
    lengths = np.maximum((counts if of_listed else table).sum(axis=1), 1)
    rates = counts / lengths[:, None]
    scale = Scale.fit(rates[: len(authors)])
    rows = [np.flatnonzero(authors == author) for author in range(len(names))]
    profiles = [np.average(rates[own], 0, lengths[own] if pooled else None) for own in rows]
    z_scores = scale.z_scores(rates[len(authors) :]), scale.z_scores(np.array(profiles))
    nearest = cdist(*z_scores, "cityblock").argmin(axis=1)
    return np.mean([names[n] == truth[text.name] for n, text in zip(nearest, asked, strict=True)])


def main():
    loaded = map(benchmark_case, ["c50", *OTHERS])
    c50, *others = [(PreparedCase(texts), truth) for texts, truth in loaded]
    for name, change in VARIANTS.items():
        means = [
            np.mean([accuracy(*case, size, **change) for case in cases])
            for cases, size in (([c50], 1000), (others, 1000), (others, 150))
        ]
        print(f"| {name} |", *(f"{mean:.1%} |" for mean in means), flush=True)


if __name__ == "__main__":
    main()
