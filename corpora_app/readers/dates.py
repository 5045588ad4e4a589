"""Dates as people and programs spell them. The order of day and month is never guessed."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from corpora_app.readers.date_words import hour_of_day, month_number
from corpora_app.readers.patterns import deferred

DateOrder = Literal["DMY", "MDY"]

_CLOCK = deferred(
    r"(?<![\d+-])(\d\d?)(?:[:.]| ?h ?|시 )(\d\d|\d(?=분))"
    r"(?:(?:[:.]| min |분 )(\d\d)(?:[.,]\d{1,9})?)?"
)
_ZONE = deferred(r"(?:^ ?|UTC ?|GMT ?|[AP]M ?| )([+-]\d\d?(?::?\d\d)?)(?![\d/.-])|^ ?Z\b|UTC|GMT")
_NUMERIC = deferred(r"(?<![\d:])(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})(?![\d:])")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_MONTH = r"(?P<month>[^\W\d_][^\s\d_,،/.:-]{2,13})\.?"
_MONTH_NUMBER = r"(?P<month>\d\d?)"
_YEAR = r"(?P<year>\d{4}|\d\d)(?![\d:])"
_SPELT = (
    rf"(?P<year>\d{{4}})[年년] ?{_MONTH_NUMBER}[月월] ?{_DAY}[日일](?:\w曜日|星期\w)?",
    rf"(?<![\d:]){_DAY} (?:tháng|thg) {_MONTH_NUMBER},?(?: năm)? {_YEAR}",
    rf"(?:[Tt]háng |[Tt]hg )?{_MONTH_NUMBER}[月월]? {_DAY}, (?P<year>\d{{4}})",
    rf"(?P<year>\d{{4}})\.?(?: m\.)?[-/ ]{_MONTH}[-/ ]{_DAY}(?![\d:])",
    rf"(?<![\d:]){_DAY}(?: of | de | d[’']|[-/, ])?{_MONTH}[,،]?(?: del? |[-/ ])?{_YEAR}",
    rf"\b{_MONTH}[-/ ]{_DAY},?[-/ ]{_YEAR}",
)
_YEAR_LAST = deferred(r" (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$")  # as Unix and Twitter write it
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_APPLE_EPOCH = datetime(2001, 1, 1, tzinfo=UTC)
_THAI_YEARS, _THAI_LEAD = range(2530, 2643), 543  # the Buddhist era
_EARLIEST_CLOCK = 1700  # a timed message of "1445" is dated in another calendar
_LONGEST = 80


class Dates(NamedTuple):
    values: list[str | None]  # ISO 8601, or None where unreadable or ambiguous
    days: list[str]  # the same for one day's messages even while the order is unknown
    order_unknown: bool


class _Written(NamedTuple):
    """A day under either order. The two agree where the spelling allows only one."""

    day_first: date | None
    month_first: date | None
    time: str = ""


def read_dates(spellings: Sequence[str], chosen: DateOrder | None) -> Dates:
    """Read one file's dates. Any date that only one order allows decides for them all."""
    written = [_written(spelling) for spelling in spellings]
    proven = {
        "DMY" if day_first else "MDY"
        for day_first, month_first, _ in written
        if (day_first is None) != (month_first is None)
    }
    order = proven.pop() if len(proven) == 1 else chosen
    ambiguous = any(first and second and first != second for first, second, _ in written)
    unknown = order is None and ambiguous
    values: list[str | None] = []
    days = []
    for day_first, month_first, time in written:
        day = (month_first or day_first) if order == "MDY" else (day_first or month_first)
        days.append(day.isoformat() if day else "")
        values.append(days[-1] + time if day and not unknown else None)
    if unknown:
        days = [day and f"{day[8:]}/{day[5:7]}/{day[:4]}" for day in days]
    return Dates(values, days, unknown)


def is_date(spelling: str) -> bool:
    return any(_written(spelling)[:2])


def from_epoch(count: str) -> str | None:
    """Read seconds, milliseconds or microseconds since 1970."""
    number = re.fullmatch(r"(\d{9,10})(?:\d{3}){0,2}(?:[.,]\d{1,9})?", _in_digits(count))
    return (_UNIX_EPOCH + timedelta(seconds=int(number[1]))).isoformat() if number else None


def from_apple_epoch(count: str) -> str | None:
    """Read seconds or nanoseconds since 2001."""
    number = re.fullmatch(r"(\d{9})(?:\d{9})?(?:[.,]\d{1,9})?", _in_digits(count))
    return (_APPLE_EPOCH + timedelta(seconds=int(number[1]))).isoformat() if number else None


def _in_digits(count: str) -> str:
    """Undo a spreadsheet's way of showing a large number, unless it has lost the seconds."""
    if re.fullmatch(r"\d\.\d{7,18}[eE]\+?\d\d?", count):
        return f"{float(count):.0f}"
    grouped = re.fullmatch(r"\d{1,3}([,.\s])\d{3}(?:\1\d{3}){1,5}", count)
    return count.replace(grouped[1], "") if grouped else count


def _written(spelling: str) -> _Written:
    if not spelling:
        return _Written(None, None)
    spelling = " ".join(spelling[:_LONGEST].split())
    spelling = _from_number(spelling) or spelling
    spelling = _YEAR_LAST.sub(r" \2 \1", spelling)
    match = _NUMERIC.search(spelling)
    if match and not re.search(r"\d{4}", spelling[: match.start()]):  # else it is a time, "9.05.00"
        days = _numeric_days(match[1], match[3], match[4])
    else:
        for match in filter(None, (re.search(pattern, spelling) for pattern in _SPELT)):
            name = match["month"]
            if month := int(name) if name.isdecimal() else month_number(name):
                days = (_day(match["year"], month, int(match["day"])),) * 2
                break
        else:
            return _Written(None, None)
    before, after = spelling[: match.start()], spelling[match.end() :].lstrip("-")
    # What stands before the date is the day of the week, unless the time is there.
    time = _time(after) or _time(f"{before} {after}")
    if time and any(day and day.year < _EARLIEST_CLOCK for day in days):
        return _Written(None, None)
    return _Written(*days, time)


def _from_number(spelling: str) -> str | None:
    if re.fullmatch(r"(?:19|20)\d{6}(?:[ T]\d\d?:.*)?", spelling):
        return f"{spelling[:4]}-{spelling[4:6]}-{spelling[6:]}"
    if re.fullmatch(r"[2-6]\d{4}(?:[.,]\d+)?", spelling):
        seconds = round(float(spelling.replace(",", ".")) * 86_400)
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=seconds)
        return moment.isoformat().removesuffix("T00:00:00")
    return from_epoch(spelling)


@lru_cache(maxsize=1024)
def _numeric_days(first: str, second: str, third: str) -> tuple[date | None, date | None]:
    if len(first) == 4:
        day = _day(first, int(second), int(third))
        return day, day
    return _day(third, int(second), int(first)), _day(third, int(first), int(second))


def _day(year: str, month: int, day: int) -> date | None:
    if len(year) not in (2, 4):
        return None
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000  # as POSIX has it
    if int(year) in _THAI_YEARS:
        century = -_THAI_LEAD
    try:
        return date(century + int(year), month, day)
    except ValueError:
        return None


def _time(text: str) -> str:
    if not (clock := _CLOCK.search(text)):
        return ""
    hour, minute, second = (int(part or 0) for part in clock.group(1, 2, 3))
    rest = text[clock.end() :]
    of_day = hour_of_day(hour, f"{text[: clock.start()]} {rest}") if 0 < hour <= 12 else hour
    if of_day is None or of_day > 23 or minute > 59 or second > 59:
        return ""
    return f"T{of_day:02}:{minute:02}:{second:02}{offset_in(rest)}"


def offset_in(text: str) -> str:
    """Find a time zone such as "Z", "+0100" or "(UTC-5)", and write it as ISO 8601 does."""
    if not (found := _ZONE.search(text)):
        return ""
    zone = found[1] or "+0"
    digits = zone[1:].replace(":", "")
    hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    return f"{zone[0]}{hours:02}:{minutes:02}" if hours < 24 and minutes < 60 else ""
