"""Dates as people write them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from .arrow import matches, pa, pc
from .table import Column
from .words import MONTHS, words_of

_TIME = r"[ T,]+[0-9]{1,2}:[0-9]{2}.*"
_FORMATS = (
    *("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%Y %m", "%m %Y", "%d %m", "%m %d"),
    *("%b %d %Y", "%d %b %Y", "%d %b %y", "%a %b %d %Y", "%b %Y", "%d %b", "%b %d", "%b"),
)
_SURE_SIGN = re.compile(r"(19|20)\d\d|\d\d/\d\d|\d/.+/|\d.*[^\W\d]{3}|[^\W\d]{3}.*\d")
_YEAR = timedelta(366)


def by_day(column: Column) -> Column:
    """Without the time of day. Seconds or milliseconds since 1970 become days too."""
    sample = column.texts[:100]
    for digits, unit in ((10, "s"), (13, "ms")):
        pattern = f"1[0-9]{{{digits - 1}}}"
        if matches(sample, pattern).all() and matches(column.texts, pattern).all():
            days = column.texts.cast(pa.int64()).cast(pa.timestamp(unit)).cast(pa.date32())
            return replace(column, texts=days.cast(pa.string()))
    if not matches(sample, ".*:.*").any():
        return column
    with suppress(pa.ArrowInvalid):  # cutting ISO times short is far quicker than a search
        (days := pc.utf8_slice_codeunits(column.texts, 0, 10)).cast(pa.date32())
        return replace(column, texts=days)
    return replace(column, texts=pc.replace_substring_regex(column.texts, _TIME, ""))


def _plain(text: str) -> str:
    return " ".join(MONTHS.get(word, word) for word in words_of(re.sub(_TIME, "", text)))


def _readings(plain: Sequence[str], year: int) -> Iterator[list[datetime]]:
    for form in _FORMATS:
        with suppress(ValueError):
            if "%y" in form.lower():
                yield [datetime.strptime(text, form) for text in plain]
                continue
            # Dates without a year start after their longest gap, so they may cross New Year.
            times = [datetime.strptime(f"{text} {year}", f"{form} %Y") for text in plain]
            ring = sorted(set(times))
            start = ring[max(range(len(ring)), key=lambda at: (ring[at] - ring[at - 1]) % _YEAR)]
            yield [time + _YEAR * (time < start) for time in times]


def _times(texts: Sequence[str]) -> list[datetime]:
    """Of day/month and month/day, the reading that spans less time. Empty if some text is no date."""
    plain, known = list(map(_plain, texts)), dict[str, datetime]()
    styles = [re.sub(r"\d\d?", "0", re.sub(r"[^\W\d]+", "a", text)) for text in plain]
    for style in sorted(set(styles), key=lambda style: (len(style), style), reverse=True):  # years first
        alike = [text for text, own in zip(plain, styles, strict=True) if own == style]
        year = min(known.values()).year if known else 2000
        if not (readings := [known | dict(zip(alike, each, strict=True)) for each in _readings(alike, year)]):
            return []
        known = min(readings, key=lambda times: max(times.values()) - min(times.values()))
    return [known[text] for text in plain]


def are_dates(texts: Sequence[str]) -> bool:
    """Whether they can be nothing else. "1.2.10" may be a version, "1/2" a fraction and "May" a name."""
    return all(len(text) <= 60 and _SURE_SIGN.search(text) for text in texts) and bool(_times(texts))


def time_ranks(texts: Sequence[str]) -> list[int]:
    """Each text's place in time, with "?" last. Failing all else, the table's own order."""
    dated = [text for text in texts if text != "?"]
    keys: Sequence[Any] = _times(dated)
    if not keys:  # "Week 2" comes before "Week 10"
        alike = len({re.sub(r"[0-9]+", "0", text.casefold()) for text in dated}) == 1
        keys = [(*map(int, re.findall(r"[0-9]+", text)),) if alike else at for at, text in enumerate(dated)]
    places = {key: place for place, key in enumerate(sorted(set(keys)))}
    ranks = {text: places[key] for text, key in zip(dated, keys, strict=True)}
    return [ranks.get(text, len(texts)) for text in texts]
