"""Which disputed texts have the same writer."""

from analyst_portal.wording import listed, plural
from attribution.engine.evidence.system import MODEL_VIEWS_FOR_PAIRS, can_pair
from attribution.engine.evidence.validation import CONSENSUS, Conditions
from attribution.engine.examination import Examination, Minimum, ModelUse
from attribution.engine.examinations.common.display import cited, out_of
from attribution.engine.examinations.likelihood_ratio import validations
from attribution.engine.examinations.linking import sentences
from attribution.engine.examinations.linking.figures import Feature, Figures
from attribution.engine.examinations.linking.measuring import measure
from attribution.engine.finding import (
    Block,
    Cell,
    Column,
    Grid,
    Linked,
    Lookup,
    Method,
    Paragraph,
    Result,
    Section,
    Table,
    Tree,
)
from attribution.engine.search.patterns import phrase
from attribution.engine.thresholds import SHORTEST_DISPUTED, SURFACE_ALLOWANCE

GROUPS, MATRIX, TREE, FEATURES = "Groups", "Every pair", "Tree", "What each group has in common"

_MOST_LISTED = 200  # pairs; those of twenty texts fit
_MOST_NAMED = 20
_MOST_QUOTED = 12  # features, which the groups share out
_MANY_USES = 3  # one text with twenty would leave every other cell pale
PICKED = (
    "The features were picked after the grouping, from hundreds. They describe the groups and "
    "cannot confirm them, since any texts share something that others lack."
)
_RATIOS = (
    "A ratio above 1 supports one writer for a pair, and one below 1 supports two. Between 0.5 and "
    "2, it gives no real support for either."
)
_VALIDATED = (
    "The reference authors were held out a fifth at a time, and the system learnt nothing of them. "
    "Each one's texts were parted into an earlier and a later half, or into two by subject. Texts "
    "from one half were then paired with the same writer's other half, and with other held-out "
    "writers'."
)


def describe(figures: Figures) -> Result:
    sections = [
        Section(GROUPS, _groups(figures), on_authorship=True),
        Section(FEATURES, _features(figures), on_authorship=True),
    ]
    if figures.placed[2:]:  # a chart of one pair shows nothing
        sections.append(Section(MATRIX, [_matrix(figures)], on_authorship=True))
        sections.append(Section(TREE, [_tree(figures)], place="detail", on_authorship=True))
    sections.append(Section("Each text", [_texts(figures)], place="detail", on_authorship=True))
    if figures.features:
        sections.append(
            Section("Every feature", [_uses(figures)], place="detail", on_authorship=True)
        )
    if figures.has_ratios:
        sections.append(
            Section("The ratios", [_pairs(figures)], place="detail", on_authorship=True)
        )
    sections += validations.described(
        figures.validations, figures.scorers, _VALIDATED, ", for pairs of texts", _lengths
    )
    return Result(sentences.writers(figures), sections)


def _lengths(conditions: Conditions) -> str:
    return f"{conditions.disputed:,} and {conditions.known:,} words"


def groups_table(figures: Figures, most_groups: int = _MOST_LISTED) -> Table:
    rows: list[list[Cell]] = [
        [
            f"Group {number + 1}",
            listed(figures.names(group), _MOST_NAMED),
            sentences.range_within(figures, group) or "none",
        ]
        for number, group in enumerate(figures.joined[:most_groups])
    ]
    if more := figures.joined[most_groups:]:
        rows.append([plural(len(more), "more group"), plural(sum(map(len, more)), "text"), ""])
    if figures.alone:
        rows.append(["Linked to no other", listed(figures.names(figures.alone), _MOST_NAMED), ""])
    headings = ["Group", "Texts", "Ratios of its pairs"]
    kept = len(headings) - (not figures.has_ratios)
    columns = [Column(heading) for heading in headings[:kept]]
    return Table(
        "Which texts go together",
        columns,
        [row[:kept] for row in rows],
        _RATIOS * figures.has_ratios,
    )


def _groups(figures: Figures) -> list[Block]:
    by = "their words" if figures.open_vocabulary else "their small words, but not by subject"
    how = f"The texts were compared by their punctuation, their spellings and {by}."
    several = len(figures.texts) > 2
    how += " Those that are most alike were then joined in groups." * several
    blocks: list[Block] = [Paragraph(how), *[groups_table(figures)] * several]
    if figures.has_ratios:
        who = f" ({figures.population})" * bool(figures.population)
        said = (
            "Each ratio weighs “one person wrote both texts” against “two people did”. It assumes "
            f"that two people would differ as the {figures.writers:,} reference writers{who} do."
        )
        blocks += map(Paragraph, [said, *sentences.agreement(figures) * several])
        if grounds := figures.genres_alike_because.strip():
            blocks.append(Paragraph(f"Different genres are treated as alike, because: {grounds}"))
    cautions = [
        *sentences.doubt(figures),
        *sentences.unplaced(figures),
        *sentences.why_no_ratio(figures, 5),
    ]
    blocks += [Paragraph(said, "caution") for said in cautions]
    return [*blocks, Paragraph(sentences.limitation(figures), "aside")]


def _labels(figures: Figures, numbered: str, single: str) -> dict[int, str]:
    alone = dict.fromkeys(figures.alone, single)
    return alone | {
        t: f"{numbered} {n}" for n, group in enumerate(figures.joined, 1) for t in group
    }


def _part_drawn(figures: Figures) -> str:
    drawn, placed = len(figures.drawing.texts), len(figures.placed)
    return f" {drawn} of the {placed:,} texts are drawn, from the largest groups." * (
        drawn < placed
    )


def _matrix(figures: Figures) -> Grid:
    groups = {text: number for number, group in enumerate(figures.groups) for text in group}
    drawn = sorted(figures.drawing.texts, key=groups.__getitem__)
    furthest = max(abs(pair.score) for pair in figures.pairs(drawn)) or 1

    def value(first: int, second: int) -> float | None:
        if first == second:
            return None
        pair = figures.pair(first, second)
        if not figures.by_ratios:
            return pair.score / furthest
        return None if pair.log10_lr is None else min(max(pair.log10_lr, -1), 1)

    if figures.by_ratios:
        caption, ends = "The likelihood ratio of each pair", ("Two writers", "One writer")
        note = (
            "The shades run from −1, where the findings favour two writers by ten times or more, "
            "to +1, where they favour one as much. A blank pair has no ratio."
        )
    else:
        caption, ends = "How alike each pair is", ("Less alike", "More alike")
        note = "The shades compare these texts among themselves, and are not likelihood ratios."
    return Grid(
        figures.names(drawn),
        figures.names(drawn),
        [[value(first, second) for second in drawn] for first in drawn],
        "+.2f",
        ends,
        caption=caption,
        note=f"A group shows as a block on the diagonal. {note}{_part_drawn(figures)}",
    )


def _tree(figures: Figures) -> Tree:
    drawing, labels = figures.drawing, _labels(figures, "group", "alone")
    cut = " The groups are the branches left of the line." * (drawing.cut is not None)
    return Tree(
        [f"{figures.texts[text].name} ({labels[text]})" for text in drawing.texts],
        [""] * len(drawing.texts),
        drawing.merges,
        drawing.cut,
        caption="The texts joined in order of likeness",
        x_title="Distance, beyond that of the closest pair",
        note="Texts that join early are alike. A tree can be drawn of any texts, so a branch by "
        f"itself shows nothing.{cut}{_part_drawn(figures)}",
    )


def _features(figures: Figures) -> list[Block]:
    if not figures.features:
        said = (
            "No single word or mark sets a group apart."
            if figures.joined
            else "No texts go together."
        )
        return [Paragraph(said)]
    each = max(_MOST_QUOTED // len(figures.joined), 1)
    groups = (sentences.features_of(figures, number) for number in range(len(figures.joined)))
    rows = [_counts(figures, one) for own in groups for one in own[:each]]
    outside = "Other texts" if len(figures.groups) > 1 else "Reference pieces"
    headings = ("Group", "Feature", "Its texts", outside, "Example", "From")
    note = f"Capitals are ignored, and so is wording that was not compared. {PICKED}"
    note += f" The reference pieces are {sentences.PIECES}." * (len(figures.groups) == 1)
    return [Table("How many texts have each feature", list(map(Column, headings)), rows, note)]


def _counts(figures: Figures, feature: Feature) -> list[Cell]:
    group, (text, line, wording) = figures.groups[feature.group], feature.example
    return [
        str(feature.group + 1),
        Linked(cited(feature.wording), Lookup(phrase(feature.tokens))),
        out_of(sum(feature.uses[text] > 0 for text in group), len(group)),
        out_of(*feature.others) if feature.others[1] else None,
        wording.replace(" …", "\N{NO-BREAK SPACE}…"),
        f"{figures.texts[text].name}, line\N{NO-BREAK SPACE}{line:,}",
    ]


def _uses(figures: Figures) -> Grid:
    drawn = [text for group in figures.groups for text in group if text in figures.drawing.texts]
    return Grid(
        [f"Group {feature.group + 1}: {cited(feature.wording)}" for feature in figures.features],
        figures.names(drawn),
        [[min(feature.uses[text], _MANY_USES) for text in drawn] for feature in figures.features],
        caption=f"Uses of each feature in each text, counted up to {_MANY_USES}",
        note=f"{PICKED}{_part_drawn(figures)}",
    )


def _texts(figures: Figures) -> Table:
    labels = _labels(figures, "Group", "Linked to no other")
    rows: list[list[Cell]] = []
    for number, text in enumerate(figures.texts):
        row: list[Cell] = [text.name, text.words, text.compared]
        if text.unplaced:
            rows.append([*row, f"Not placed: {sentences.why_unplaced(text.unplaced)}", None])
        else:
            closest = figures.texts[figures.partners(number)[0].second]
            rows.append([*row, labels[number], closest.name])
    columns = [Column("Text"), Column("Words", ","), Column("Words compared", ",")]
    return Table(
        "Each text's group",
        [*columns, Column("Group"), Column("Most like")],
        rows,
        note="Greetings, sign-offs, footers and wording that another text has are not compared.",
    )


def _pairs(figures: Figures) -> Table:
    given = [pair for pair in figures.pairs() if pair.log10_lr is not None]
    given.sort(key=lambda pair: -(pair.log10_lr or 0))
    rows: list[list[Cell]] = [
        [*figures.names([pair.first, pair.second]), sentences.ratio(pair), sentences.support(pair)]
        for pair in given[:_MOST_LISTED]
    ]
    note = "A ratio at the bound was cut down to what the validation and its writers can support."
    if len(given) > len(rows):
        note += f" These are the highest {len(rows)} of {len(given):,}."
    columns = [Column("Text"), Column("Other text"), Column("Ratio"), Column("In words")]
    return Table("One writer against two, for each pair", columns, rows, note)


EXAMINATION = Examination(
    method=Method(
        title="Linking",
        question="Which of the disputed texts have the same writer?",
        kind="evaluative",
        description="Each disputed text is compared with every other by its small words and "
        "punctuation, and in English by word classes and non-standard spellings. "
        "Capitals, line breaks, greetings, sign-offs, footers and wording that the two share are "
        "not counted, nor are subject words "
        "unless the plan opens the vocabulary. With a reference corpus each pair gets a likelihood "
        "ratio, which depends on no other disputed text. It is calibrated and tested on pairs of "
        "held-out reference authors' texts of the same lengths, limited to what that test and its "
        "number of writers can support, and rounded towards 1. It may be at most "
        f"{10**SURFACE_ALLOWANCE:.0f} times as strong as it is without punctuation and odd "
        "spellings. The texts are then joined by average linkage, for as long as one writer is "
        "likelier than two, given the share of linked pairs that best explains all the ratios. "
        "Without ratios, likeness is measured among the texts themselves, and the groups are a "
        "lead: how far they are joined depends on how much more the texts differ from each other "
        "than each one's halves do.",
        limits="The groups and their number are untested estimates, and can change when a text is "
        "added. No figure here is the probability of one writer. Nothing here allows for "
        "disguise, imitation, co-writing, or help from a language model. Writers who have much in "
        "common, such as members of one family, can look like one.",
        sources=(
            "Tschuggnall, M., Stamatatos, E., Verhoeven, B., Daelemans, W., Specht, G., Stein, B. "
            "and Potthast, M. (2017). Overview of the author identification task at PAN-2017: "
            "style breach detection and author clustering. CLEF 2017 Working Notes.",
            CONSENSUS,
        ),
    ),
    measure=measure,
    describe=describe,
    version=1,
    position=25,
    # Without ratios the model did not help the groups.
    model_use=ModelUse(MODEL_VIEWS_FOR_PAIRS, can_pair),
    minimum=Minimum(disputed=2, disputed_words=SHORTEST_DISPUTED),
)
