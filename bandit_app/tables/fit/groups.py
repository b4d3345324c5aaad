"""Group a table's rows by arm, by date or by segment."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import Codes, blocks
from ..cells.dates import by_day, time_order
from ..cells.table import Column, Table
from ..cells.words import fold, tidy
from ..limits import MAX_ARMS, MAX_DATED_CELLS, MAX_DATES, MAX_NAME_LENGTH
from ..notices import Notice, listing, shorten
from ..roles.layout import Layout


@dataclass(frozen=True, eq=False)
class Groups:
    """``codes`` gives each row's place in ``labels``."""

    column: str
    labels: tuple[str, ...]
    codes: Codes


def check_arm_count(names: list[str]) -> None:
    if len(names) > MAX_ARMS:
        raise UserError("tables.too_many_arms", limit=MAX_ARMS)
    if len(names) < 2:
        raise UserError("tables.one_arm", arm=shorten(names[0])) if names else UserError("tables.no_arms")


def group_arms(column: Column) -> tuple[Groups, list[Notice]]:
    """The arms in order of appearance. Letter case, letter width and spacing do not count."""
    first, codes = column.distinct
    uses = sum(np.bincount(codes[rows], minlength=len(first)) for rows in blocks(len(codes)))
    spellings: dict[str, Counter[str]] = {}
    keys = []
    for index, count in zip(first, np.atleast_1d(uses), strict=False):
        if not (name := tidy(column.text(index))):
            raise UserError("tables.no_name", **column.cell(index))
        if len(name) > MAX_NAME_LENGTH:
            raise UserError("tables.long_name", **column.cell(index), limit=MAX_NAME_LENGTH)
        keys.append(fold(unicodedata.normalize("NFKC", name)))
        spellings.setdefault(keys[-1], Counter())[name] += int(count)
        if len(spellings) > MAX_ARMS:
            raise UserError("tables.too_many_names", **column.cell(index), limit=MAX_ARMS)
    # "Control." is a slip for "Control", unless the two are about as common, as two arms would be.
    meant = {}
    for key in list(spellings):
        if (bare := key.strip(" .,;:。'\"`")) != key and bare in spellings:
            rarer, commoner = sorted(spellings[each].total() for each in (key, bare))
            if rarer <= 0.7 * commoner:
                meant[key] = bare
                spellings[bare] += spellings.pop(key)
    keys = [meant.get(key, key) for key in keys]
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    names = [spellings[key].most_common(1)[0][0] for key in places]
    check_arm_count(names)
    merged = listing(" = ".join(each) for each in spellings.values() if len(each) > 1)
    arms = Groups(column.name, tuple(names), np.array([places[key] for key in keys], np.int16)[codes])
    return arms, [Notice("tables.note.merged_names", {"names": merged})] if merged else []


def group_by(column: Column, most: int) -> Groups | None:
    """The column's texts in order of appearance and in any letter case, or None if there are too many."""
    if len(column.texts[: 4 * most].unique()) > 2 * most or len(column.distinct[0]) > 2 * most:
        return None
    first, codes = column.distinct
    texts = column.texts.take(first).to_pylist()
    places: dict[str, int] = {}
    place_of = np.array([places.setdefault(fold(text), len(places)) for text in texts], np.int16)
    labels = tuple(shorten(texts[index], 40) or "?" for index in np.unique(place_of, return_index=True)[1])
    return Groups(column.name, labels, place_of[codes]) if len(labels) <= most else None


def group_dates(table: Table, layout: Layout, arms: int) -> Groups | None:
    """The days in order of time."""
    if "date" not in layout.columns:
        return None
    most = min(MAX_DATES, MAX_DATED_CELLS // arms)
    if not (dates := group_by(by_day(table.column(layout.columns["date"])), most)):
        if layout.date_is_chosen:
            raise UserError("tables.too_many_dates", column=shorten(layout.columns["date"]), limit=most)
        return None
    order = time_order(dates.labels)
    places = np.argsort(order).astype(np.int16)
    return replace(dates, labels=tuple(dates.labels[index] for index in order), codes=places[dates.codes])
