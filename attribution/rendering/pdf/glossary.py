"""The glossary, of those terms that the report uses, and the references."""

import re
from collections.abc import Iterable, Iterator

from attribution.engine.finding import Bullets, Paragraph, Passage
from attribution.engine.question import RATIO
from attribution.rendering.pdf import written_parts
from attribution.rendering.pdf.document import (
    Content,
    Examples,
    Facts,
    NumberedText,
    Part,
    Quotation,
    Signature,
)
from attribution.rendering.pdf.snapshot import Snapshot

# A term, a pattern that finds it in the report, and its meaning.
_TERMS = (
    (
        "Bounds",
        r"\bbounds?\b",
        "The largest and smallest likelihood ratios that the validation can support. A ratio "
        "beyond them is brought back to them.",
    ),
    (
        "Calibration",
        r"calibrat",
        "Turning a method's raw score into a likelihood ratio, by seeing what scores it gives to "
        "texts whose authors are known.",
    ),
    ("Candidate", r"candidate", "A named person whose known writing was compared."),
    (
        "Cllr",
        r"cllr",
        "A measure of how well a system's likelihood ratios did in validation. 0 would be perfect; "
        "a system that always answers “no evidence either way” scores 1.",
    ),
    (
        "Delta",
        r"\bdelta\b",
        "A distance between texts, based on how often they use the commonest words. Smaller means "
        "more alike. It is not a probability.",
    ),
    ("Disputed text", r"disputed", "A text, or a group of texts, whose author is in question."),
    (
        "Function word",
        r"function.word",
        "A word that does grammatical work and says little of the subject, such as “the”, “upon” "
        "or “but”.",
    ),
    (
        "Held out",
        r"held.out|holds? out",
        "Kept back while a method is fitted, so that it can be tested on writing it has not seen.",
    ),
    (
        "Known text",
        r"known (text|writing)",
        "A text that is taken, on other grounds, to be by a named person.",
    ),
    (
        "Likelihood ratio (LR)",
        r"likelihood ratio",
        "The probability of the findings if one explanation is true, divided by their probability "
        "if the other is true.",
    ),
    (
        "Masking",
        r"\bmask",
        "Replacing the words that carry a text's subject with placeholders, so that only the way "
        "of writing is compared.",
    ),
    (
        "Misleading evidence",
        r"misleading",
        "A likelihood ratio, in validation, that pointed to the explanation known to be false.",
    ),
    ("N-gram", r"\b(n|\d)-gram", "A run of a given number of words or characters."),
    (
        "Prior odds",
        r"\bprior",
        "How the explanations stand on the other evidence, before the findings are considered. "
        "They are for the court.",
    ),
    (
        "Reference corpus",
        r"reference (corpus|text|author|writer)",
        "Texts by other writers, which show how common a habit is in the relevant population.",
    ),
    (
        "SHA-256",
        r"sha-256",
        "A standard way of computing a 64-character code, or hash, from a file. Any change to the "
        "file changes the code.",
    ),
    (
        "Standard deviation (SD)",
        r"standard deviation|\bsd\b",
        "A measure of how widely values are spread about their average.",
    ),
    (
        "Tippett plot",
        r"tippett",
        "A chart of the likelihood ratios found in validation, with one curve for trials where the "
        "proposition was true and one for those where it was false.",
    ),
    ("Token", r"\btokens?\b", "A word, number or punctuation mark, as counted."),
    (
        "Validation",
        r"validat",
        "Testing a method on texts whose authors are known, under conditions like those of the "
        "case, to measure how often and how badly it errs.",
    ),
    (
        "Z-score",
        r"z-score",
        "How far a value lies from the average, counted in standard deviations.",
    ),
)


def glossary(parts: Iterable[Part]) -> Part:
    words = " ".join(wording(parts)).casefold()
    used = [(term, meaning) for term, pattern, meaning in _TERMS if re.search(pattern, words)]
    return Part("Glossary", [Facts(used)])


def wording(content: Iterable[Content]) -> Iterator[str]:
    for item in content:
        match item:
            case Part():
                yield item.title
                yield from wording(item.content)
            case Paragraph():
                yield item.text
            case Bullets():
                yield from item.items
            case Facts() | Quotation() | Signature() | Passage() | NumberedText() | Examples():
                pass
            case _:
                yield f"{item.caption} {item.note}"


def references(snapshot: Snapshot) -> Part:
    """Cite only what was used. The source that suitability cites is about testing a ratio."""
    weighed = snapshot.gives_ratios or any(
        one.place == "validation"
        for finding in snapshot.reported
        if finding.result and finding.result.conclusions
        for one in finding.result.sections
    )
    unused = () if weighed else (RATIO, "suitability")
    used = (one for one in snapshot.reported if one.result and one.examination not in unused)
    sources = sorted({source for one in used for source in one.method.sources})
    listing: list[Content] = [Bullets("", sources)] if sources else []
    return Part("References", [*listing, written_parts.part(snapshot, "literature")])
