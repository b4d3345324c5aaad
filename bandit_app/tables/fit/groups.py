"""Group a table's rows by arm, by date or by segment."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import Codes, blocks
from ..cells.dates import by_day, time_ranks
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

    def merged(self, ranks: Sequence[int] | Codes) -> "Groups":
        """In the order of their ``ranks``. Groups of equal rank become one, under the first one's label."""
        _, first, places = np.unique(ranks, return_index=True, return_inverse=True)
        labels = tuple(self.labels[index] for index in first)
        return replace(self, labels=labels, codes=places.astype(self.codes.dtype)[self.codes])


def _alike(column: Column, labels: Sequence[str], keys: Sequence[str]) -> Groups:
    """From a label and a key for each distinct text: a group for each key, in order of appearance."""
    ranks: dict[str, int] = {}
    apart = Groups(column.name, tuple(labels), column.distinct[1])
    return apart.merged([ranks.setdefault(key, len(ranks)) for key in keys])


def group_arms(column: Column) -> tuple[Groups, list[Notice]]:
    """Each arm under its commonest spelling. Letter case, letter width and spacing do not count."""
    first, codes = column.distinct
    uses = sum(np.bincount(codes[rows], minlength=len(first)) for rows in blocks(len(codes)))
    spellings, keys = dict[str, Counter[str]](), []
    for index, count in zip(first, np.atleast_1d(uses), strict=False):
        if not 0 < len(name := tidy(column.text(index))) <= MAX_NAME_LENGTH:
            fault = "tables.long_name" if name else "tables.no_name"
            raise UserError(fault, **column.cell(index), limit=MAX_NAME_LENGTH)
        keys.append(fold(unicodedata.normalize("NFKC", name)))
        spellings.setdefault(keys[-1], Counter())[name] += int(count)
        if len(spellings) > MAX_ARMS:
            raise UserError("tables.too_many_names", **column.cell(index), limit=MAX_ARMS)
    # "Control." is a slip for "Control", unless the two are about as common, as two arms would be.
    for key in list(spellings):
        if (bare := key.strip(" .,;:。'\"`")) != key and bare in spellings:
            rarer, commoner = sorted(spellings[each].total() for each in (key, bare))
            if rarer <= 0.7 * commoner:
                keys = [bare if each == key else each for each in keys]
                spellings[bare] += spellings.pop(key)
    arms = _alike(column, [spellings[key].most_common(1)[0][0] for key in keys], keys)
    check_arm_count(arms.labels)
    merged = listing(" = ".join(each) for each in spellings.values() if len(each) > 1)
    return arms, [Notice("tables.note.merged_names", {"names": merged})] if merged else []


def check_arm_count(names: Sequence[str]) -> None:
    if not 2 <= len(names) <= MAX_ARMS:
        fault = ("no_arms", "one_arm", "too_many_arms")[min(len(names), 2)]
        raise UserError(f"tables.{fault}", arm=listing(names), limit=MAX_ARMS)


def group_by(column: Column, most: int) -> Groups | None:
    """The column's texts in any letter case, or None if there are too many."""
    if len(column.texts[: 4 * most].unique()) > 2 * most or len(column.distinct[0]) > 2 * most:
        return None
    texts = column.texts.take(column.distinct[0]).to_pylist()
    groups = _alike(column, [shorten(text, 40) or "?" for text in texts], list(map(fold, texts)))
    return groups if len(groups.labels) <= most else None


def group_dates(table: Table, layout: Layout, arms: Groups) -> Groups | None:
    """The days in order of time, however each is written."""
    name, most = layout.columns.get("date"), min(MAX_DATES, MAX_DATED_CELLS // len(arms.labels))
    dates = group_by(by_day(table.column(name)), most) if name else None
    if name and layout.date_is_chosen and not dates:
        raise UserError("tables.too_many_dates", column=shorten(name), limit=most)
    dates = dates and replace(dates, codes=np.resize(dates.codes, len(arms.codes)))
    return dates and dates.merged(time_ranks(dates.labels))
