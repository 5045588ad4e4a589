"""The Delta ranking: whose use of the commonest words is nearest to each disputed text's."""

from statistics import median
from typing import Any

from analyst_portal.wording import listed, plural, quoted
from attribution.engine.examination import Examination, Minimum, Setting
from attribution.engine.examinations.common.citations import STYLO
from attribution.engine.examinations.common.display import Examined
from attribution.engine.examinations.common.rounding import rounded
from attribution.engine.examinations.common.settings import measure_setting
from attribution.engine.examinations.delta.figures import Disputed, Figures, measure
from attribution.engine.finding import (
    Bars,
    Block,
    Cell,
    Column,
    Linked,
    Lookup,
    Method,
    Paragraph,
    Result,
    Section,
    Series,
    Table,
)
from attribution.engine.scorers.delta import MEASURES
from attribution.engine.search.patterns import literal
from attribution.engine.thresholds import DELTA_FEWEST_WORDS, DELTA_STEADY_WORDS

_MOST_DRAWN = 15
_KINDS = {True: "content", False: "function", None: "not classed"}


def describe(figures: Figures) -> Result:
    exported = {text.name: _exported(figures, text) for text in figures.texts}
    if not figures.drivers:
        return Result(_summary(figures), figures=exported)
    details = (
        Section(f"Delta for {text.name}", _detail(figures, text), text.name, on_authorship=True)
        for text in figures.texts
        if text.name in figures.drivers
    )
    return Result(_summary(figures), [_overview(figures), *details, _word_list(figures)], exported)


def _exported(figures: Figures, text: Disputed) -> dict[str, Any]:
    order = [0] if figures.lone else text.order
    names = [figures.writers[writer] for writer in order]
    if not text.ranked:
        return {"ranking": names, "delta_withheld_because": _statement(figures, text)}
    delta = [{"candidate": figures.writers[n], "distance": text.distances[n]} for n in order]
    exported: dict[str, Any] = {"delta": delta, "ranking": names}
    if figures.lone:
        authors = len(figures.writers) - 1
        exported["delta_reference"] = {"authors": authors, "nearer": text.order.index(0)}
    return exported


def _summary(figures: Figures) -> str:
    texts, writers, by = figures.texts, figures.writers, _by(figures)
    ranked = [text for text in texts if text.ranked]
    if not ranked and not any(text.language for text in texts):
        return f"No disputed text has the {DELTA_FEWEST_WORDS} words that Delta needs."
    if len(texts) == len(ranked) == 2 and not figures.lone:
        first, second = (
            f"{text.name} is nearest to {listed(_nearest(figures, text), 3)}" for text in texts
        )
        return f"{by}, {first}, and {second}."
    if len(texts) <= 2:
        return " ".join(_statement(figures, text) for text in texts)
    if not ranked:
        return (
            f"No disputed text has {DELTA_FEWEST_WORDS} words in the language of the known texts."
        )
    examined = Examined([text.name for text in ranked], len(texts) - len(ranked))
    if not figures.lone:
        named = {text.name: _nearest_or_tie(figures, text) for text in ranked}
        return f"{by}, the nearest candidate is {examined.tally(named)}.{examined.rest}"
    if first_for := [text.name for text in ranked if text.order[0] == 0]:
        found = f"is nearer than every reference writer to {examined.some(first_for)}"
    else:
        found = f"is not the nearest writer to {examined.any}"
    return f"{by}, {writers[0]} {found}.{examined.rest}"


def _nearest(figures: Figures, text: Disputed) -> list[str]:
    distances = rounded(text.distances)
    return sorted(figures.writers[n] for n in (distances == distances.min()).nonzero()[0])


def _nearest_or_tie(figures: Figures, text: Disputed) -> str:
    first, *tied = _nearest(figures, text)
    return "a tie" if tied else first


def _statement(figures: Figures, text: Disputed) -> str:
    name, writers, by = text.name, figures.writers, _by(figures)
    if text.language:
        return (
            f"{name} is in {text.language}, and the known texts are in {figures.language}. "
            f"Collect known texts in {text.language}."
        )
    if not text.ranked:
        return (
            f"{name} has {plural(text.words, 'word')}, and Delta needs at least "
            f"{DELTA_FEWEST_WORDS}. Group it with other texts by the same writer, if there are any."
        )
    if figures.lone:
        nearer, others = text.order.index(0), plural(len(writers) - 1, "reference writer")
        if not nearer:
            own, following = (f"{text.distances[one]:.3f}" for one in text.order[:2])
            return (
                f"{by}, none of the {others} is nearer to {name} than {writers[0]} is, at a "
                f"distance of {own}. The next is at {following}."
            )
        are = "is" if nearer == 1 else "are"
        return f"{by}, {nearer:,} of the {others} {are} nearer to {name} than {writers[0]} is."
    first, second = (writers[one] for one in text.order[:2])
    if len(_nearest(figures, text)) > 1:
        return f"{by}, {first} and {second} are equally near to {name}."
    distances = " and ".join(f"{text.distances[one]:.3f}" for one in text.order[:2])
    return f"{by}, {name} is nearest to {first}, and then to {second}, at distances of {distances}."


def _by(figures: Figures) -> str:
    return f"In the use of the commonest words ({MEASURES[figures.measure].title})"


def _overview(figures: Figures) -> Section:
    headings = ["Nearest", "Distance", "Next nearest", "Next distance"]
    if figures.lone:
        headings = ["Candidate", "Distance", "Reference authors nearer", "Their median distance"]
    table = Table(
        f"{MEASURES[figures.measure].title}, on {plural(len(figures.words), 'word')}",
        [Column("Disputed text"), Column("Words", ","), *map(Column, headings, ["", ".3f"] * 2)],
        [[text.name, text.words, *_leaders(figures, text)] for text in figures.texts],
        note="A smaller distance means more alike. It is not a probability, and somebody is "
        "nearest even when the author is not a candidate.",
    )
    return Section("Nearest profiles", [table, *_cautions(figures)], on_authorship=True)


def _leaders(figures: Figures, text: Disputed) -> list[Cell]:
    writers, distances = figures.writers, text.distances
    if not text.ranked:
        return ["in another language" if text.language else "too short", None, None, None]
    if figures.lone:
        return [writers[0], distances[0], text.order.index(0), median(distances[1:])]
    return [cell for one in text.order[:2] for cell in (writers[one], distances[one])]


def _cautions(figures: Figures) -> list[Block]:
    cautions = []
    if short := [
        one.name for one in figures.texts if one.ranked and one.words < DELTA_STEADY_WORDS
    ]:
        cautions.append(
            f"Under {DELTA_STEADY_WORDS:,} words most of the list occurs once or never, so chance "
            f"can change the order. That applies to {listed(short, 5)}."
        )
    if figures.one_document:
        cautions.append(
            f"The known writing of {listed(figures.one_document, 5)} amounts to one document each, "
            "which cannot show how a writer varies. Collect several more, written on other "
            "occasions."
        )
    if figures.also_known:
        cautions.append(
            f"The wording of {listed(figures.also_known, 5)} is also among the known texts, so its "
            "nearness to that writer proves nothing. Remove one of the two."
        )
    return [Paragraph(caution, "caution") for caution in cautions]


def _detail(figures: Figures, text: Disputed) -> list[Block]:
    statement = _statement(figures, text)
    if not text.ranked:
        return [Paragraph(statement, "caution")]
    return [Paragraph(statement, "key"), *_ranking(figures, text), _drivers(figures, text)]


def _ranking(figures: Figures, text: Disputed) -> list[Block]:
    order, title = text.order, MEASURES[figures.measure].title
    drawn = order[:_MOST_DRAWN]
    if figures.lone and 0 not in drawn:
        drawn[-1] = 0
    left_out = f" {len(drawn)} of the {len(order):,} writers are drawn." * (len(order) > len(drawn))
    # The report prints this chart, and reference writers have no part in the case.
    labels = [
        f"Reference writer ranked {order.index(writer) + 1}"
        if figures.lone and writer
        else figures.writers[writer]
        for writer in drawn
    ]
    chart = Bars(
        labels,
        [Series(title, [text.distances[writer] for writer in drawn])],
        horizontal=True,
        caption=f"Distance from {text.name}",
        x_title=title,
        note=f"A shorter bar means a more similar use of the commonest words.{left_out}",
    )
    if not left_out:
        return [chart]
    columns = [Column("Rank"), Column("Writer"), Column("Distance", ".3f")]
    rows: list[list[Cell]] = [
        [rank, _label(figures, writer), text.distances[writer]]
        for rank, writer in enumerate(order, start=1)
    ]
    return [chart, Table(f"Every writer's distance from {text.name}", columns, rows)]


def _label(figures: Figures, writer: int) -> str:
    return figures.writers[writer] + (" (reference)" if figures.lone and writer else "")


def _drivers(figures: Figures, text: Disputed) -> Table:
    one, other = (_label(figures, writer) for writer in text.compared(figures.lone))
    rows: list[list[Cell]] = []
    for driver in figures.drivers[text.name]:
        word, (own, first, second) = figures.words[driver.word], driver.rates
        pattern = literal(word.form)
        rates: list[Cell] = [
            Linked(own, Lookup(pattern, disputed=text.name)),
            Linked(first, Lookup(pattern, one)),
            second if figures.lone else Linked(second, Lookup(pattern, other)),
        ]
        nearer = one if driver.share > 0 else other
        rows.append([word.form, _KINDS[word.content], *rates, nearer, abs(driver.share)])
    columns = [Column(heading, ".1f") for heading in ("Disputed text", one, other)]
    return Table(
        f"The words that most separate {one} from {other}",
        [Column("Word"), Column("Kind"), *columns, Column("Nearer to"), Column("Share", ".1%")],
        rows,
        note=f"Rates are per {_thousand(figures)}; a writer's is the mean over their documents. A "
        "content word names a subject, and a function word does not. Each word puts the text "
        "nearer to one of the two, and its share is how much of that it does. A contraction counts "
        "as two words: in English, “don't” is do and n't, and “dont” is do and nt.",
    )


def _thousand(figures: Figures) -> str:
    return "thousand uses of the listed words" if figures.of_listed else "thousand words"


def _word_list(figures: Figures) -> Section:
    words = figures.words
    verdict = "None of these words is a content word."
    if content := [quoted(word.form) for word in words if word.content]:
        verdict = (
            f"Content words make up {len(content):,} of the {len(words):,}: {listed(content, 12)}. "
            "They can bring texts together for sharing a subject rather than an author."
        )
    elif words[0].content is None:
        verdict = (
            "Content words are not marked in this language. Read the list for any of the subject."
        )
    columns = [Column("Mean", ".2f"), Column("Standard deviation", ".2f")]
    table = Table(
        "The commonest words of the known texts",
        [Column("Rank"), Column("Word"), Column("Kind"), *columns],
        [
            [rank, Linked(w.form, Lookup(literal(w.form))), _KINDS[w.content], w.mean, w.deviation]
            for rank, w in enumerate(words, start=1)
        ],
        note=f"Per {_thousand(figures)}, between documents. No disputed text has a part in this "
        "list.",
    )
    return Section("The words that Delta counts", [Paragraph(verdict), table], place="detail")


EXAMINATION = Examination(
    method=Method(
        title="Delta ranking",
        question="Whose use of the commonest words is nearest to that of the disputed text?",
        description="The commonest words of the known texts are listed. Each word's share of a "
        "text is turned into a z-score: how many standard deviations it lies from the mean of the "
        "known documents. Delta is the distance between the disputed text's z-scores and the mean "
        "of a candidate's. A thread or a day of messages is one document, and texts of under 100 "
        "words are joined. A lone candidate is set among the reference authors.",
        limits="A ranking is not a probability and does not weigh evidence. Somebody is always "
        "nearest, even if no candidate wrote the text. Short texts, a change of genre and a shared "
        "subject can all change the order.",
        sources=(
            "Burrows, J. (2002). 'Delta': a measure of stylistic difference and a guide to likely "
            "authorship. Literary and Linguistic Computing 17(3).",
            STYLO,
        ),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=30,
    settings=(
        Setting(
            "words",
            "Frequent words",
            150,
            "How many of the commonest words are compared.",
            limits=(1, 5000),
        ),
        measure_setting(
            "burrows",
            "Burrows's is the classic. Cosine Delta depends least on the number of words.",
        ),
        Setting(
            "divisor",
            "A word's count is divided by",
            "all",
            "Classic Delta divides by all words. "
            "The other has put the author first a little more often.",
            choices=lambda: {"all": "all the text's words", "listed": "its listed words"},
        ),
    ),
    fewest_candidates=1,
    minimum=Minimum(writers=2),
)
