"""The likelihood ratio for each candidate, with the validation behind it."""

from typing import Any

from msgspec.structs import replace

from attribution.engine import scorers
from attribution.engine.conclusion import Conclusion
from attribution.engine.evidence import system
from attribution.engine.evidence.validation import CONSENSUS
from attribution.engine.evidence.verbal import AGAINST, SCALE_NAME
from attribution.engine.examination import Examination, ModelUse, Setting
from attribution.engine.examinations.likelihood_ratio import passages, ratios, validations
from attribution.engine.examinations.likelihood_ratio.conclusions import Wording
from attribution.engine.examinations.likelihood_ratio.figures import Figures, TextFigures
from attribution.engine.examinations.likelihood_ratio.measuring import measure
from attribution.engine.finding import Method, Result, Section
from attribution.engine.thresholds import SURFACE_ALLOWANCE

_NONE_OF_THEM = {"poor": True, "no misfit": False, "not testable": None}


def describe(figures: Figures) -> Result:
    several = len(figures.alternatives) > 1
    wordings = [Wording(figures.assumptions, one, several) for one in figures.alternatives]
    # By alternative, and then by disputed text.
    concluded = [
        list(map(wording.conclusion, one.texts))
        for wording, one in zip(wordings, figures.alternatives, strict=True)
    ]
    summaries = [
        ratios.summary(own, figures.assumptions.rival if one.alternative == "rival" else None)
        for own, one in zip(concluded, figures.alternatives, strict=True)
    ]
    if several:
        summaries = [
            f"If the alternative is that {wording.alternative()}, {said[0].lower()}{said[1:]}"
            for wording, said in zip(wordings, summaries, strict=True)
        ]
    by_text = [replace(first, further=further) for first, *further in zip(*concluded, strict=True)]
    return Result(
        " ".join(summaries),
        _sections(figures, wordings, concluded) if figures.in_full else [],
        {one.disputed: _entry(figures, number, one) for number, one in enumerate(by_text)},
        by_text,
    )


def _sections(
    figures: Figures, wordings: list[Wording], concluded: list[list[Conclusion]]
) -> list[Section]:
    several = len(wordings) > 1
    headings = [f", {AGAINST[one.alternative]}" * several for one in figures.alternatives]
    texts = figures.alternatives[0].texts
    sections = list(map(ratios.overview, concluded, wordings, headings)) if texts[1:] else []
    for number, text in enumerate(texts):
        sections.append(ratios.verdict([own[number] for own in concluded], wordings))
        sections += passages.sections(text, figures.alternatives[0].against_population)
        for one, own, heading in zip(figures.alternatives, concluded, headings, strict=True):
            sections.append(ratios.reliance(own[number], one.texts[number], heading))
            sections += ratios.in_full(own[number], one.texts[number], heading)
        sections += ratios.agreement(text, figures.scorers)
    for one, heading in zip(figures.alternatives, headings, strict=True):
        sections += validations.sections(one, figures.scorers, heading)
    return sections


def _entry(figures: Figures, number: int, conclusion: Conclusion) -> dict[str, Any]:
    """Return what `analyse --json` gives for one disputed text."""
    first, *further = (
        {"alternative": one.alternative, "likelihood_ratios": _listed(worded, one.texts[number])}
        for one, worded in zip(figures.alternatives, [conclusion, *conclusion.further], strict=True)
    )
    return first | {
        "ranking": [ratio.candidate for ratio in conclusion.ratios],
        "none_of_them": _NONE_OF_THEM[conclusion.fit],
        "further_alternatives": further,
    }


def _listed(conclusion: Conclusion, text: TextFigures) -> list[dict[str, Any]]:
    kept = ("candidate", "log10_lr", "withheld_because", "printed", "verbal")
    return [
        {key: getattr(ratio, key) for key in kept} | {"validation_cllr": figures.expected_cllr}
        for ratio, figures in zip(conclusion.ratios, text.ratios, strict=True)
    ]


def _scorers() -> dict[str, str]:
    alone = {name: f"{title} alone" for name, title in scorers.titles().items()}
    return {system.FUSED: "Several scorers, fused", **alone}


EXAMINATION = Examination(
    method=Method(
        title="Likelihood ratio",
        question="How much more probable are the features of the text if the candidate wrote it "
        "than if someone else did?",
        kind="evaluative",
        description="Unless the plan opens the vocabulary, words that carry subject matter are "
        "replaced by placeholders; small words, punctuation and capitals remain. In English, a "
        "placeholder is a word class, and non-standard spellings remain too. That masking is based "
        "on POSNoise, but has its own list of words and departs from it in four ways: adverbs are "
        "kept; symbols are kept; and some of the scorers count “she” as “he” and “I” as “he”, and "
        "the present tense as the past. In another language no word class is found: a placeholder "
        "shows at most a word's capitals, rough length and ending. "
        "Greetings, sign-offs, footers, a device's lines and passages that another text of the "
        "case has are not scored. Several scorers measure how alike the texts then are, and "
        "logistic regression fuses their scores into one ratio. The texts are compared again "
        "without capitals, punctuation and odd spellings, and the ratio may be at most "
        f"{10**SURFACE_ALLOWANCE:.0f} times as strong as that comparison. The whole system is "
        "calibrated and tested on this case's own known or reference texts, cut to the sizes of "
        "the real ones, with whole authors or whole documents held out. Each ratio is limited to "
        f"what that test can support, and rounded towards 1. Its words follow {SCALE_NAME}.",
        limits="A likelihood ratio is not the probability that anyone wrote the text, which also "
        "depends on all the other evidence. It holds only for the stated propositions, and only "
        "if the known texts are their authors' own. The ratios of several texts must not be "
        "multiplied. No validation here covers imitation, co-writing, editing or help from a "
        "language model, and the tests for a disguise and for an unlisted author miss some.",
        sources=(
            "Nini, A., Halvani, O., Graner, L., Gherardi, V. and Ishihara, S. (2024). Authorship "
            "verification based on the likelihood ratio of grammar models. arXiv 2403.08462v1.",
            "Halvani, O. and Graner, L. (2021). POSNoise: an effective countermeasure against "
            "topic biases in authorship analysis. arXiv 2005.06605.",
            "Brümmer, N. and du Preez, J. (2006). Application-independent evaluation of speaker "
            "detection. Computer Speech and Language, 20(2-3).",
            "Vergeer, P., van Es, A., de Jongh, A., Alberink, I. and Stoel, R. (2016). Numerical "
            "likelihood ratios outputted by LR systems are often based on extrapolation: when to "
            "stop extrapolating? Science and Justice, 56, 482-491.",
            CONSENSUS,
        ),
    ),
    measure=measure,
    describe=describe,
    version=2,
    position=20,
    settings=(
        Setting(
            "scorer",
            "Scorer",
            system.FUSED,
            "Whichever is chosen is calibrated, validated and bounded in the same way.",
            choices=_scorers,
        ),
        Setting(
            "compare",
            "Other scorers shown",
            False,
            "LambdaG, cosine Delta and impostors, each calibrated alone, for comparison. They do "
            "not change the ratio, and they make the analysis much slower.",
        ),
        Setting(
            "shade",
            f"Shading stored past {passages.MOST_SHADED} texts",
            False,
            "In so large a case, a text is otherwise shaded only when it is opened, and a report "
            "prints no shading.",
        ),
    ),
    fewest_candidates=1,
    model_use=ModelUse(system.MODEL_VIEWS, system.can_score),
)
