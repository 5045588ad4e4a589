"""Why a ratio is withheld: each reason as a figure, and in words."""

from msgspec import Struct

from attribution.engine import thresholds

_COLLECT_WRITERS = "Collect a reference corpus of similar writers"
_ON_GROUNDS = (
    "If the author must be one of the candidates, record the grounds in the plan and compare "
    "the candidates with each other."
)

# Code -> the cause, which a court reads, and the remedy, which is for the analyst.
_WORDS = {
    # The case.
    "lone candidate": (
        "A likeness to one person counts only if few other people write that way. Telling that "
        "takes writing by several other people, which this analysis does not have.",
        f"{_COLLECT_WRITERS}.",
    ),
    "two writers": (
        "One other writer cannot stand for everyone else who might have written the text.",
        f"{_COLLECT_WRITERS}. {_ON_GROUNDS}",
    ),
    "thin writers": (
        f"Testing the method needs three writers with {thresholds.SHORTEST_KNOWN} words or more, "
        "and two of them with further, separate texts.",
        "Collect more texts, from different threads or days, and by more writers.",
    ),
    "few units": (
        f"Testing the method needs {thresholds.FEWEST_UNITS} separate known texts by each of two "
        "candidates.",
        "Collect more known texts, from different threads or days; ten or more each is better.",
    ),
    # The disputed text.
    "co-written": (
        "Co-writing is alleged, and no test here covers a text with several writers.",
        "Examine separately any part that had only one.",
    ),
    "chatbot": (
        "A chatbot is alleged to have written or reworded it, and no test here covers such a text.",
        "Examine separately any part, or any draft, that a person wrote unaided.",
    ),
    "copied": (
        "{share:.0%} of its wording is also in the {role} texts, the largest part in {text} "
        "({author}). Copied words say nothing of who copied them.",
        "Set the shared passages aside, or remove that text.",
    ),
    "from a source": (
        "{share:.0%} of its words are in passages that other texts have, the largest part in the "
        "source {text}. Copied words say nothing of who copied them.",
        "Set the shared passages aside to weigh the rest.",
    ),
    "short text": (
        f"A ratio needs {thresholds.SHORTEST_DISPUTED} words, and the text has "
        "{words} that can be scored.",
        "Group it with other disputed texts by the same writer, if there are any.",
    ),
    "text language": (
        "It is in {found}, and the texts that it would be compared with are in {language}.",
        "Collect texts in {found}.",
    ),
    # A candidate.
    "known language": (
        "The known texts of {name} are in {found}.",
        "Collect some in {language} by {name}.",
    ),
    "nothing own": (
        "There are no words in the known texts of {name} that are theirs alone.",
        "Collect other texts by {name}.",
    ),
    "little known": (
        f"A ratio needs {thresholds.SHORTEST_KNOWN} words in the known texts of {{name}}.",
        "Collect more by {name}: a few thousand words if possible.",
    ),
    "few held out": (
        "There are too few separate known texts by {name} on which to test a ratio for or against "
        "them.",
        f"Collect at least {thresholds.FEWEST_UNITS} texts "
        "by {name} as long as the disputed text, from different threads or days.",
    ),
    "rival": ("This is the named rival, with whom each other candidate is compared.", ""),
    # The two together.
    "genre": (
        "The recorded genre of {those} is “{theirs}”, but that of {these} is mostly “{ours}”. "
        "People write differently in different genres.",
        "Collect texts of the same genre. Give in the plan any grounds for treating the two as "
        "alike.",
    ),
    "period": (
        "There are {years} years between {those} and most of {these}. Habits change with time.",
        "Collect texts of the same period. Give in the plan any grounds for treating the two "
        "periods as alike.",
    ),
    "unlike": (
        "By measurement the text is unlike the other writers' texts, as happens with another genre "
        "or a disguised style.",
        "Collect known and reference texts like the disputed one.",
    ),
    # What the scores show.
    "unlike text": (
        "The scores point away from {name}, but by measurement the text is unlike the other "
        "writers' texts too. Another genre or a disguise makes a text score low even with its own "
        "author.",
        "Collect known and reference texts like the disputed one.",
    ),
    "unlike known": (
        "The scores point towards {name}, but by measurement their known texts are unlike the "
        "other writers' texts. They may be of another genre, in which any two writers would look "
        "alike.",
        "Collect a reference corpus of the same genre as the known texts.",
    ),
    "unsupported": (
        "The method was tested on too few texts or writers to support a ratio in the direction "
        "that the scores point.",
        "Collect more texts, by more writers.",
    ),
    "uninformative": (
        "The method failed its test: on this case's own material it did no better than saying "
        "nothing.",
        "Collect more and longer texts, and check that each author's texts are really by one "
        "person.",
    ),
    "poor fit": (
        "The text fits none of the candidates well, and a ratio between them assumes that one of "
        "them wrote it. Its author may not be on the list, or it may be of another genre or in a "
        "disguised style.",
        "Collect known texts like the disputed one, other candidates, or a reference corpus.",
    ),
    "imitated": (
        "Imitation of {name} is alleged, and this ratio would favour them. No test here covers a "
        "writer who copies another's habits.",
        "",
    ),
    # Two disputed texts.
    "no population": (
        "Only other writers' texts can show how alike two people's writing can be.",
        f"{_COLLECT_WRITERS}.",
    ),
    "few paired": (
        f"Testing the method needs {thresholds.FEWEST_TO_MEASURE} reference authors with two or "
        "more separate texts each.",
        "Collect more reference texts, from different threads or days.",
    ),
    "pair copied": (
        "The two texts have nearly all the wording of one in common, and copied words say nothing "
        "of who copied them.",
        "",
    ),
    "pair passages": (
        "Too many different passages recur among the disputed texts for every pair to be compared "
        "without its own.",
        "Set the shared passages aside.",
    ),
    "pair genre": (
        "The two texts are of different recorded genres, in which one person may write "
        "differently.",
        "Give in the plan your grounds for treating the two as alike, if there are any.",
    ),
    "pair period": (
        f"The two texts are more than {thresholds.YEARS_APART['known']} years apart, and habits "
        "change with time.",
        "",
    ),
    "pair unlike": (
        "By measurement one or both of the texts are unlike the reference texts. They may be "
        "disguised, or of another genre, in which any two writers would look alike.",
        "Collect a reference corpus of their kind.",
    ),
}
_TEXTS = {"disputed": "the disputed text", "reference": "the reference texts"}


class Reason(Struct, frozen=True, omit_defaults=True):
    code: str
    about: dict[str, str | int | float] = {}

    @property
    def of_case(self) -> bool:
        return self.code in ("lone candidate", "two writers", "thin writers", "few units")

    @property
    def of_text(self) -> bool:
        return self.code in ("co-written", "chatbot", "copied", "short text", "text language")

    def cause(self) -> str:
        return self._filled(_WORDS[self.code][0])

    def words(self) -> str:
        """Return the cause, and then what the analyst can do about it."""
        return self._filled(" ".join(_WORDS[self.code]).strip())

    def _filled(self, words: str) -> str:
        roles = {
            key: _TEXTS.get(str(self.about[key]), f"the known texts of {self.about.get('name')}")
            for key in ("these", "those")
            if key in self.about
        }
        return words.format(**self.about | roles)


def reason(code: str, **about: str | float) -> Reason:
    return Reason(code, about)
