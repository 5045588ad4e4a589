"""Leads from a classifier of whatever the reference writers are labelled with."""

from collections import Counter

import numpy as np
from msgspec import Struct

from analyst_portal.wording import listed, plural, quoted
from attribution.engine.examination import CannotExamine, Examination, Inquiry, Minimum
from attribution.engine.examinations.attributes.classifier import Classifier
from attribution.engine.examinations.common.selection import Omitted, select, stepping
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Grid,
    Method,
    Paragraph,
    Result,
    Section,
    Table,
)
from attribution.engine.material import TextSet
from attribution.engine.preparation.pieces import windows
from attribution.engine.thresholds import ATTRIBUTE_FEWEST_WRITERS

LENGTHS = (50, 100, 250, 500, 1000, 2000)  # words, at which the classifier is made and tested
_MOST_SAMPLES = 10  # from one writer
_NOT_ATTRIBUTES = ("corpus", "topic", "true author")

Labels = dict[TextSet, str]  # each writer's group


class Tested(Struct, frozen=True):
    """The classifier of one attribute at one length."""

    attribute: str
    length: int
    groups: list[tuple[str, int]]  # each with its number of writers
    confusion: list[list[float | None]]  # per cent: true groups by called groups
    error: float
    interval: tuple[float, float]
    guessing: float
    leads: dict[str, str | None]  # disputed text -> group; None unless it beats guessing


class Figures(Struct, frozen=True):
    texts: list[str]
    classifiers: list[Tested]
    omitted: Omitted


def _labelled(reference: list[TextSet]) -> dict[str, Labels]:
    """Return each attribute's writers. One whose texts disagree about it is left out."""
    found: dict[str, Labels] = {}
    for writer in reference:
        labels = {
            (name.strip().casefold(), value.strip().casefold())
            for text in writer.texts
            for name, value in text.labels.items()
            if value.strip()
        }
        values = Counter(name for name, _ in labels)
        for name, value in labels:
            if values[name] == 1 and name not in _NOT_ATTRIBUTES:
                found.setdefault(name, {})[writer] = value
    return found


def _in_large_groups(labels: Labels, length: int) -> Labels:
    long = {writer: value for writer, value in labels.items() if writer.whole.words >= length}
    sizes = Counter(long.values())
    kept = {w: value for w, value in long.items() if sizes[value] >= ATTRIBUTE_FEWEST_WRITERS}
    return kept if len(set(kept.values())) > 1 else {}


def measure(inquiry: Inquiry) -> Figures:
    writers = {
        (attribute, length): kept
        for attribute, labels in _labelled(inquiry.case.reference).items()
        for length in LENGTHS
        if (kept := _in_large_groups(labels, length))
    }
    if not writers:
        raise CannotExamine(
            "It needs reference writers who are labelled with an attribute, such as an age band or "
            f"a region, and the case has too few. Collect at least {ATTRIBUTE_FEWEST_WRITERS} "
            "writers in each of two groups, and label their texts."
        )
    texts, _, omitted = select(inquiry, LENGTHS[0])
    asked: dict[tuple[str, int], list[TextSet]] = {}
    for text in texts:
        # The lengths ascend, so each attribute keeps the longest that the text reaches.
        for key in {name: length for name, length in writers if length <= text.whole.words}.items():
            asked.setdefault(key, []).append(text)
    keys = stepping(inquiry, sorted(asked))
    classifiers = [_test(inquiry, *key, writers[key], asked[key]) for key in keys]
    return Figures([text.name for text in texts], classifiers, omitted)


def _test(
    inquiry: Inquiry, attribute: str, length: int, labels: Labels, texts: list[TextSet]
) -> Tested:
    view = "spaced" if inquiry.plan.vocabulary == "masked" else "words"
    count = inquiry.case.views.ngrams(view, range(1, 2)).counts
    sizes = Counter(labels.values())
    groups = list(sizes)  # numbered as they come, so that renaming a group changes no fold
    own = [windows(w.whole.cut(0, _MOST_SAMPLES * length), length) for w in labels]
    classifier = Classifier(
        count([sample for samples in own for sample in samples]),
        np.repeat(np.arange(len(own)), list(map(len, own))),
        np.array([groups.index(value) for value in labels.values()]),
    )
    validation = classifier.validate(inquiry.plan.seed)
    guessing, order = 1 - 1 / len(groups), np.argsort(groups)
    leads: dict[str, str | None] = dict.fromkeys(text.name for text in texts)
    if validation.interval[1] < guessing:
        called = classifier.classify(count([text.whole for text in texts]))
        leads = {name: groups[group] for name, group in zip(leads, called, strict=True)}
    return Tested(
        attribute,
        length,
        sorted(sizes.items()),
        (100 * validation.confusion[np.ix_(order, order)]).tolist(),
        validation.error,
        validation.interval,
        guessing,
        leads,
    )


def describe(figures: Figures) -> Result:
    caution = (
        f"The classifier knows only the groups that have at least {ATTRIBUTE_FEWEST_WRITERS} "
        "reference writers, and puts every text in one of them. On writing of another kind, or in "
        "disguise, it errs more often than this."
    )
    leads = [_leads(figures), Paragraph(caution, "caution"), *figures.omitted.cautions()]
    errors = list(map(_confusion, figures.classifiers))
    attributes = listed(dict.fromkeys(quoted(one.attribute) for one in figures.classifiers))
    return Result(
        f"A classifier was made and tested for {attributes}. Its results are leads, not evidence.",
        [
            Section("What kind of writer", leads),
            Section("The classifier's errors", errors, place="detail"),
        ],
    )


def _leads(figures: Figures) -> Table:
    rows: list[list[Cell]] = [
        [
            name,
            one.attribute,
            one.leads[name] or "none: no better than guessing",
            one.error,
            "{:.0%} to {:.0%}".format(*one.interval),
            one.guessing,
            one.length,
        ]
        for name in figures.texts
        for one in figures.classifiers
        if name in one.leads
    ]
    columns = [Column("Disputed text"), Column("Attribute"), Column("Writes most like")]
    columns += [Column("Error rate", ".0%"), Column("95% interval"), Column("By guessing", ".0%")]
    return Table(
        "Leads, each with its error rate",
        [*columns, Column("Tested on words", ",")],
        rows,
        "The error rate is the share of samples classed wrongly when their writers were held out, "
        "with every group counted equally. It is not the chance that this lead is wrong.",
    )


def _confusion(tested: Tested) -> Block:
    return Grid(
        [f"{group} ({plural(writers, 'writer')})" for group, writers in tested.groups],
        [group for group, _ in tested.groups],
        tested.confusion,
        caption=f"{quoted(tested.attribute)} from {tested.length:,} words, on held-out writers (%)",
        x_title="Classed as",
        y_title="Labelled as",
        note="Each row shows how samples by that group's writers were classed. It does not give "
        "the chance that a text classed in a group is by a member of it.",
    )


EXAMINATION = Examination(
    method=Method(
        title="Profile: labelled attributes",
        question="Which labelled group of reference writers does the text most resemble?",
        kind="lead",
        description=(
            "For each attribute that the reference writers are labelled with, such as age band, "
            "gender, region or first language, a linear classifier learns from their use of words "
            "and punctuation. It is tested on writers whom it has not seen, with samples no longer "
            "than the disputed text. A lead is given only where it clearly beats guessing."
        ),
        limits=(
            "Such attributes show only as tendencies, and many individuals are classed wrongly. "
            "The classifier can learn whatever else divides the groups in the corpus, such as "
            "genre. A lead may direct an inquiry and is never evidence about a person."
        ),
        sources=(
            "Schler, J., Koppel, M., Argamon, S. and Pennebaker, J. W. (2006). Effects of age and "
            "gender on blogging. AAAI Spring Symposium, 199–205.",
        ),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=265,
    minimum=Minimum(
        disputed_words=LENGTHS[0],
        writers=2 * ATTRIBUTE_FEWEST_WRITERS,
        provided="the reference writers are labelled",
    ),
)
