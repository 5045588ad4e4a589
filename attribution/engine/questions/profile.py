"""What kind of writer?"""

from collections import defaultdict

from analyst_portal.wording import listed, numbered, plural, quoted
from attribution.engine.examinations import profiling
from attribution.engine.examinations.attributes import examination as attributes
from attribution.engine.examinations.profiling import Profile, Quotations
from attribution.engine.question import Analysed, Answer, Need, Question
from attribution.engine.questions.common import MOST_NAMED

_MOST_QUOTED = _MOST_LEADS = 6
_MOST_LINES = 3
_LIMITATION = (
    "These are leads for an inquiry, and not evidence against anyone. People move, borrow words, "
    "use spelling checkers and disguise their writing."
)
_ONLY = " Nothing but region and disguise was examined: not age, schooling or first language."


def answer(analysed: Analysed) -> Answer:
    figures = analysed.figures("profiling", profiling.Figures)
    classed = analysed.figures("attributes", attributes.Figures)
    if not figures:
        sentence = "The writer's region and spelling were not examined."
        reasons = [analysed.why_not("profiling")]
    elif len(analysed.disputed) == 1:
        (text,) = figures.texts
        sentence, reasons = _of_text(text), _grounds(text, figures.quotations[text.name])
    else:
        sentence, reasons = _of_several(figures.texts)
        left = [f"{name} (in {language})" for name, language in figures.omitted.foreign.items()]
        left += [f"{name} (too short)" for name in figures.omitted.short]
        reasons += [f"Not examined: {listed(left, 5)}."] * bool(left)
    if classed and len(classed.texts) <= MOST_NAMED:
        reasons += _groups(classed)
    which = "each text" if analysed.disputed[1:] else "the text"
    asked = f"What kind of writer wrote {which}?"
    return Answer(sentence, reasons, _limitation(figures, classed), question=asked)


def foremost(analysed: Analysed) -> list[str]:
    figures = analysed.figures("profiling", profiling.Figures)
    texts = sorted(figures.texts if figures else [], key=lambda text: -len(_leads(text)))
    return [text.name for text in texts[:MOST_NAMED] if _leads(text)]


def _limitation(figures: profiling.Figures | None, classed: attributes.Figures | None) -> str:
    texts = figures.texts if figures else []
    if not (classed or any(map(_leads, texts))):
        return f"Most writing gives no lead, so having none rules nobody out.{_ONLY}" * bool(texts)
    lists = f" {profiling.LISTS}" * any(text.regional_words for text in texts)
    return _LIMITATION + lists + _ONLY * (not classed)


def _leads(text: Profile) -> list[str]:
    """Return what can follow "a writer who"."""
    leads = [
        f"uses {kind}" for pattern, kind in profiling.SPELLINGS.items() if pattern in text.counts
    ]
    if leads[1:]:
        leads = ["mixes British and American spelling"]
    if regions := text.regional_words.most_common():
        most = [region for region, words in regions if words == regions[0][1]]
        mostly = "most " * (len(most) < len(regions))
        leads.append(f"draws {mostly}on the vocabulary of {' or of '.join(most)}")
    return leads + ["may be pretending to spell badly"] * text.disguised


def _of_text(text: Profile) -> str:
    if leads := _leads(text):
        thin = sum(map(text.counts.__getitem__, text.regional)) == 1 and not text.disguised
        said = f"The wording of {text.name} suggests a writer who {listed(leads)}."
        return said + " That rests on one word." * thin
    return (
        f"The wording of {text.name} gives no lead to its writer's region, and no sign of "
        "disguised spelling."
    )


def _grounds(text: Profile, quotations: Quotations) -> list[str]:
    """Each lead of the answer comes before the regions that it does not name."""

    def cited(wordings: list[str]) -> str:
        lines = (numbered("line", quotations.lines[one][:_MOST_LINES]) for one in wordings)
        each = (f"{quoted(one)} ({at})" for one, at in zip(wordings, lines, strict=True))
        return listed(each, _MOST_QUOTED)

    found = defaultdict[str, list[str]](list)
    for pattern in text.regional:
        found[profiling.regions()[pattern]] += quotations.wordings[pattern]
    said = [
        f"Pointing to {region}: {cited(found[region])}."
        for region, _ in text.regional_words.most_common()
    ]
    kinds = (kind for kind in profiling.SPELLINGS.values() if kind in found)
    said[1:1] = [f"{kind}: {cited(found[kind])}." for kind in kinds]
    if text.disguised:
        respelt = cited([written for written, _ in quotations.respelt])
        said.insert(1, f"Easy words are spelt by their sound: {respelt}. Yet {text.standard}.")
    return said


def _of_several(texts: list[Profile]) -> tuple[str, list[str]]:
    """Nothing is assumed of whether they have one writer."""
    examined = f"the {plural(len(texts), 'text')} examined"
    having = defaultdict[str, list[str]](list)
    for text in texts:
        for lead in _leads(text):
            having[lead].append(text.name)
    leads = sorted(having.items(), key=lambda item: -len(item[1]))[:_MOST_LEADS]
    if not leads:
        return f"The wording of {examined} gives no lead to a region, and no sign of disguise.", []
    giving = sum(bool(_leads(text)) for text in texts)
    which = "each" if giving == len(texts) else f"{giving:,}"
    sentence = f"There are leads in {which} of {examined}"
    ahead = not leads[1:] or len(leads[0][1]) > len(leads[1][1])
    sentence += (
        f", {'most often ' * bool(leads[1:])}to a writer who {leads[0][0]}." if ahead else "."
    )
    if len(texts) <= MOST_NAMED:
        return sentence, list(map(_of_text, texts))
    return sentence, [f"In {listed(names, 5)}, the writer {lead}." for lead, names in leads]


def _groups(figures: attributes.Figures) -> list[str]:
    return [
        f"By {one.attribute}, {text} is most like the reference writers labelled {quoted(group)}. "
        f"In tests such a lead was wrong {one.error:.0%} of the time, against {one.guessing:.0%} "
        "by guessing."
        for one in figures.classifiers
        for text, group in one.leads.items()
        if group
    ]


QUESTION = Question(
    position=6,
    words="What kind of writer?",
    when="There is no suspect yet. Spelling and dialect give leads, which are never evidence.",
    needs=(
        Need("disputed", 1, "Add the text whose writer is unknown."),
        Need(
            "reference",
            0,
            "Texts by other writers show how common each lead is. If they are labelled, say by "
            "age band, the text is set among the groups.",
        ),
    ),
    examinations=("profiling", "attributes"),
    leading=("profiling", "attributes"),
    answer=answer,
    foremost=foremost,
    on_authorship=False,
)
