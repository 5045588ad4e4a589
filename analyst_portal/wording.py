"""Small pieces of the sentences that go into the log, findings, reports and pages."""

import re
from collections.abc import Iterable, Sequence


def natural(name: str) -> tuple[str, str]:
    """A key that sorts as a reader would: "paper 9" before "paper 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()), name


def plural(count: int, noun: str, nouns: str = "") -> str:
    """Return "1 text" or "1,200 texts"."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listed(items: Iterable[str], most: int = 8) -> str:
    """Return "a, b and c", or "a, b and 12 more"."""
    named = list(items)
    if len(named) > most:
        named[most:] = [f"{len(named) - most:,} more"]
    return " and ".join(filter(None, [", ".join(named[:-1]), *named[-1:]]))


def quoted(word: str) -> str:
    return f"“{word}”"


def opening(wording: str, words: int) -> str:
    """Quote the first so many words, with the spaces between them as they are."""
    first = re.match(rf"\s*((?:\S+\s+){{0,{words - 1}}}\S+)(\s+\S)?", wording)
    return quoted(first[1] + " …" * bool(first[2]) if first else "")


def spans(numbers: Sequence[int]) -> str:
    """Write 1, 2, 3, 7 as "1–3, 7"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs)


def numbered(noun: str, numbers: Sequence[int]) -> str:
    return f"{noun}{'' if len(numbers) == 1 else 's'} {spans(numbers)}"


def time_left(seconds: float, done: float) -> str:
    """Say how long the rest will take at the pace so far, once that is worth saying."""
    if seconds < 10 or not 0.02 <= done < 1:
        return ""
    minutes = round(seconds * (1 - done) / done / 60)
    return f"about {plural(minutes, 'minute')} left" if minutes else "under a minute left"
