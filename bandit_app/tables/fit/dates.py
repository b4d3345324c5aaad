"""Group rows by their date, in order of time."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import Codes, matches, pa, pc, to_numpy
from ..cells.table import Column, Table
from ..limits import MAX_DATED_CELLS, MAX_DATES
from ..notices import shorten
from ..roles.layout import Layout

_TIME = r"[ T,]+[0-9]{1,2}:[0-9]{2}.*"
_FORMATS = (
    *("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%Y %m", "%m %Y", "%d %m", "%m %d"),
    *("%b %d %Y", "%d %b %Y", "%B %d %Y", "%d %B %Y", "%d %b %y", "%a %b %d %Y", "%b %Y", "%B %Y"),
)


@dataclass(frozen=True, eq=False)
class Dates:
    """``codes`` gives each row's place in ``labels``."""

    column: str
    labels: tuple[str, ...]
    codes: Codes


def by_day(column: Column) -> Column:
    """Without the time of day. Seconds or milliseconds since 1970 become days too."""
    sample = column.texts[:100]
    for digits, unit in ((10, "s"), (13, "ms")):
        pattern = f"1[0-9]{{{digits - 1}}}"
        if matches(sample, pattern).all() and matches(column.texts, pattern).all():
            days = column.texts.cast(pa.int64()).cast(pa.timestamp(unit)).cast(pa.date32())
            return replace(column, texts=days.cast(pa.string()))
    if to_numpy(pc.match_substring(sample, ":")).any():
        return replace(column, texts=pc.replace_substring_regex(column.texts, _TIME, ""))
    return column


def dates_of(table: Table, layout: Layout, arms: int) -> Dates | None:
    if "date" not in layout.columns:
        return None
    column = table.column(layout.columns["date"])
    first, codes = column.distinct()
    most = min(MAX_DATES, MAX_DATED_CELLS // arms)
    if len(first) > most:
        if layout.date_is_chosen:
            raise UserError("tables.too_many_dates", column=shorten(column.name), limit=most)
        return None
    texts = [shorten(text, 40) or "?" for text in column.texts.take(first).to_pylist()]
    order = _order(texts)
    places = np.argsort(order).astype(np.int16)
    return Dates(column.name, tuple(texts[index] for index in order), places[codes])


def _order(texts: list[str]) -> list[int]:
    """Of day/month and month/day, the reading that spans less time. Failing all, the table's own order."""
    dated = [index for index, text in enumerate(texts) if text != "?"]
    undated = [index for index, text in enumerate(texts) if text == "?"]
    plain = {index: " ".join(re.findall(r"[^\W_]+", texts[index])) for index in dated}
    readings = []
    for form in _FORMATS if dated else ():
        year = "" if "%y" in form.lower() else " 2000"
        with suppress(ValueError):
            readings.append({i: datetime.strptime(plain[i] + year, form + " %Y" * bool(year)) for i in dated})
    if readings:
        times = min(readings, key=lambda times: max(times.values()) - min(times.values()))
        dated.sort(key=times.__getitem__)
    elif len({re.sub(r"[0-9]+", "0", text) for text in plain.values()}) == 1:  # "Week 2", "Week 10"
        dated.sort(key=lambda index: [int(number) for number in re.findall(r"[0-9]+", plain[index])])
    return dated + undated
