"""What a test found, in the sentences that the finding, the summary and page 1 share."""

from collections import Counter
from datetime import date
from functools import cache

from analyst_portal.wording import listed, opening, plural
from attribution.engine.examinations.features import wording
from attribution.engine.examinations.habits.choices import Form, usual_choices
from attribution.engine.examinations.takeover.figures import Figures, Tested, Use
from attribution.engine.examinations.takeover.timeline import Entry

_MOST_NAMED = 3
_QUOTED_WORDS = 8


def meaning(figures: Figures) -> str:
    """Say what the results that were found do not show."""
    unlike = (
        "“Unlike” does not mean that someone else wrote them. Illness, fear, drink, a new "
        "keyboard or writing to someone new can change how a person writes."
    )
    like = (
        "The test can miss a change of writer. Many people write alike, and anyone with the phone "
        f"or account can read {figures.holder}'s messages and imitate them."
    )
    found = {one.differs for one in figures.tested}
    return " ".join([unlike] * (True in found) + [like] * (False in found))


def result(figures: Figures) -> str:
    if (texts := figures.texts) > 1:
        verdicts = Counter(map(verdict, figures.tested))
        verdicts["not tested"] = texts - len(figures.tested)
        found = listed(f"{n:,} {'is' if n == 1 else 'are'} {v}" for v, n in verdicts.items() if n)
        return f"Of {texts:,} disputed texts set against {figures.holder}'s messages, {found}."
    [tested] = figures.tested
    own = f"{figures.holder}'s {'earlier' if tested.basis.dated else 'known'} ones"
    if tested.ends_unlike and not tested.unlike:
        return (
            f"The last of the disputed messages are unlike {own}, though the messages as a whole "
            "are not shown to be."
        )
    which = "Taken together, the" if tested.unlike else "The"
    return f"{which} disputed messages are {verdict(tested)} {own}."


def verdict(tested: Tested) -> str:
    if tested.unlike:
        return "unlike"
    return "unlike at the end" if tested.ends_unlike else "not shown to be unlike"


def of_test(tested: Tested) -> str:
    basis, as_far = tested.basis, tested.as_far
    others = "the messages before them" if basis.dated else "other known messages"
    said = (
        f"To show how much {basis.holder}'s own writing varies, {basis.runs} separate runs of "
        f"{basis.length:,} words were each compared with {others}. "
        f"{f'Of those, {as_far}' if as_far else 'None'} {'differs' if as_far < 2 else 'differ'} as "
        "much as the disputed messages do"
    )
    if len(tested.pieces) > 1:
        said += f", on average over {len(tested.pieces)} pieces of that length"
    return f"{said}."


def of_errors(tested: Tested) -> str:
    basis = tested.basis
    return (
        "On average over many people who go on writing as before, the test wrongly calls their "
        f"messages unlike about 1 time in {basis.one_in}. With only {basis.runs} runs, the rate "
        f"for {basis.holder} could be as high as 1 in {basis.at_worst_one_in}."
    )


def of_change(tested: Tested) -> str:
    line, ending = tested.timeline, tested.ending
    if not line:
        return "Without a date for every disputed message, no change can be placed among them."
    search = (
        f"The same search of each of {tested.basis.holder}'s {ending.controls} runs found a change "
        f"as strong in {ending.as_strong or 'none'}."
    )
    if not line.change:
        if not ending.checked:
            return "There are too few runs to search for a change partway through the messages."
        return f"No change of style is marked. The last messages were searched for one. {search}"
    best, earliest, latest = line.change
    said = (
        f"The style most likely changes at {place(best)}: {opening(best.wording, _QUOTED_WORDS)}."
    )
    if earliest != latest:
        ends = [f"as early as {place(earliest)}"] * (earliest != best)
        ends += [f"as late as {place(latest)}"] * (latest != best)
        said += f" It could well be {', or '.join(ends)}."
    if not tested.unlike:
        said += f" {search} This second test also gives about 1 false alarm in 20."
    return said


def place(entry: Entry) -> str:
    if entry.number > 0:
        which = f"disputed message {entry.number:,}"
    elif entry.number == 0:
        which = "the last known message"
    else:
        which = f"the known message {-entry.number} from the last"
    # A report numbers the lines, and a message may have several.
    line = f"line {entry.line:,}" if entry.line and entry.line != entry.number else ""
    where = "; ".join(filter(None, [line, when(entry.date)]))
    return f"{which} ({where})" if where else which


def when(sent: str) -> str:
    try:
        day = date.fromisoformat(sent[:10])
    except ValueError:  # a year or a month alone
        return sent
    return ", ".join(filter(None, [f"{day.day} {day:%b %Y}", sent[11:16]]))


@cache
def _forms() -> dict[str, Form]:
    return {form.pattern: form for one in usual_choices(english=True) for form in one.forms}


def label(pattern: str) -> str:
    return ", ".join(_forms()[pattern].spellings)


def name(lost: Use, gained: Use) -> str:
    return wording.listed_name(_forms()[gained.pattern], (_forms()[lost.pattern],))


def of_forms(tested: Tested, capitals: str = "") -> list[str]:
    said = [wording.capitalised(_shift(*pair)) for pair in tested.choices]
    return said[: _MOST_NAMED - bool(capitals)] + [capitals] * bool(capitals)


def in_brief(tested: Tested) -> str:
    """Give the largest change in one of several texts."""
    if not tested.choices:
        return ""
    return f"In {tested.basis.text}, {_shift(*tested.choices[0])}"


def _shift(lost: Use, gained: Use) -> str:
    known, disputed = gained.occasions
    lines = f"line{'s' * (len(gained.lines) > 1)} {wording.lines(gained.lines)}"
    return (
        f"{name(lost, gained)}: on {gained.disputed:,} of {plural(disputed, 'occasion')} in the "
        f"disputed messages ({lines}), and on "
        f"{f'{gained.known:,}' if gained.known else 'none'} of {known:,} in the known ones."
    )


def of_words(tested: Tested) -> str:
    """Say why the test's numbers of words are not those of the table of material."""
    basis, (known, disputed) = tested.basis, tested.all_words

    def some(used: int, given: int) -> str:
        return f"all {used:,}" if used == given else f"{used:,} of the {given:,}"

    said = (
        f"The test uses {some(basis.words, disputed)} disputed words, and "
        f"{some(basis.known_words, known)} known words, from {basis.occasions:,} days or threads."
    )
    if basis.words < disputed or basis.known_words < known:
        said += " It passes over any greeting, sign-off, footer or copied wording."
    return f"{said} {basis.left_out()}".strip()


def cautions(tested: Tested) -> list[str]:
    basis, line, found = tested.basis, tested.timeline, []
    if line and line.change and line.change[2].number < 1:
        found.append(
            "The change comes among messages that are taken to be the holder's, so the dispute may "
            "begin too late."
        )
    elif basis.dated and not tested.unlike and tested.own[-1] == max(tested.own):
        found.append(
            "The latest known run is the most unusual of all. If someone had already taken over "
            "by then, the dispute begins too late, and this test could miss it."
        )
    if not basis.dated:
        found.append(
            "Dates are missing, so the order of the messages is not established. A person's "
            "writing drifts, and false alarms may be commoner than is stated."
        )
    if basis.silence:
        found.append(
            f"The disputed messages begin {plural(basis.silence, 'day')} after the last known one, "
            "which is longer than any gap among the known ones. A person's writing drifts, and "
            "false alarms may be commoner than is stated."
        )
    return found
