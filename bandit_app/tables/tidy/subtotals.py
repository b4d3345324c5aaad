"""Find the rows that add up other rows. The numbers decide; words only settle what they leave open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..cells.arrow import Codes, Floats, Mask, sums_by
from ..cells.notation import is_value
from ..cells.table import Column, Table
from ..cells.words import (
    TOTAL,
    in_series,
    is_total_phrase,
    look_like_arms,
    mentions_total,
    names_control,
    words_of,
)
from ..limits import MAX_ARMS
from ..notices import Notice, Question, listing, shorten
from .pivot import MOST_LABEL_TEXTS

_LONGEST_OUTLINE = 300


@dataclass(frozen=True, eq=False)
class _Labels:
    column: Column
    texts: list[str]
    codes: Codes

    @classmethod
    def of(cls, column: Column) -> "_Labels":
        first, codes = column.distinct()
        return cls(column, column.texts.take(first[: MOST_LABEL_TEXTS + 1]).to_pylist(), codes)

    def add(self, values: Floats | Mask) -> Floats:
        return sums_by(self.codes, values, len(self.texts))

    def rows(self, flags: Sequence[bool] | Mask) -> Mask:
        return np.asarray(flags, dtype=bool)[self.codes]


@dataclass(eq=False)
class _Search:
    """``sizes`` must add up exactly, and ``sums`` to within the share ``slack`` that rounding explains."""

    table: Table
    arms: _Labels
    others: list[_Labels]
    sizes: Floats
    sums: Floats
    slack: float
    outcome: _Labels | None

    @cached_property
    def found(self) -> Mask:
        return np.zeros(len(self.sizes), dtype=bool)

    @cached_property
    def kept(self) -> Mask:
        return self.table.kept_rows.among(self.arms.column.rows)

    def agree(self, sizes: Floats, sums: Floats, other_sizes: Floats, other_sums: Floats) -> Mask:
        return np.equal(sizes, other_sizes) & (np.abs(sums - other_sums) <= self.slack * np.abs(sums))

    def block_lengths(self, parts: Mask, step: int) -> Floats:
        """For each row, how many of the ``parts`` just above it (or below, at step -1) add up to it."""
        sizes, sums, parts = self.sizes[::step], self.sums[::step], parts[::step]
        before = [np.concatenate(([0], np.cumsum(each * parts)[:-1])) for each in (sizes, sums, 1)]
        start = np.minimum(np.searchsorted(before[0], before[0] - sizes), np.arange(len(sizes)))
        size, total, length = (each - each[start] for each in before)
        return np.where(self.agree(sizes, sums, size, total) & (sizes > 0), length, 0)[::step]

    def marked_rows(self) -> None:
        """Rows with a blank or a word for total that add up their neighbours, as most rows like them do."""
        labels = [self.arms, *self.others]
        marks = [each.rows([not text or mentions_total(text) for text in each.texts]) for each in labels]
        marked = np.any(marks, axis=0)
        for parts in (~marked, None) if marked.any() else ():
            parts = ~self.found if parts is None else parts
            lengths = np.maximum(self.block_lengths(parts, 1), self.block_lengths(parts, -1))
            for each, mark in zip(labels, marks, strict=True):
                sure = each.rows([is_total_phrase(text) or each is not self.arms for text in each.texts])
                adds_up = mark & (self.found | (lengths >= np.where(sure, 1, 2)))
                self.found[adds_up & each.rows(2 * each.add(adds_up) > each.add(mark))] = True

    def namesakes(self) -> None:
        """ "A Total", wherever it stands, with the numbers of all of A's rows."""
        rows, sizes, sums = (
            self.arms.add(each * ~self.found) for each in (np.ones(1), self.sizes, self.sums)
        )
        for arm, name in enumerate(self.arms.texts):
            for twin in np.flatnonzero(self.agree(sizes[arm], sums[arm], sizes, sums))[:20]:
                summed = mentions_total(name) or rows[twin] > rows[arm] == 1
                if sizes[arm] and summed and _extends(name, self.arms.texts[twin]):
                    self.found[self.arms.codes == arm] = True

    def whole_labels(self) -> None:
        """A label whose rows add up to all the others: an arm "All", or a device "All" in every arm."""
        for labels in (self.arms, *self.others, self.arms):
            groups = self.outcome if labels is self.arms else self.arms
            width = len(groups.texts) if groups else 1
            if width * len(labels.texts) > MAX_ARMS**2:
                continue
            cells = labels.codes.astype(np.int64) * width + (groups.codes if groups else 0)
            sizes, sums = (
                sums_by(cells, each * ~self.found, len(labels.texts) * width).reshape(-1, width)
                for each in (self.sizes, self.sums)
            )
            equal = self.agree(sizes, sums, sizes.sum(axis=0) - sizes, sums.sum(axis=0) - sums).all(axis=1)
            present = sizes.any(axis=1)
            for label in np.flatnonzero(equal & present):
                text = labels.texts[label]
                plain = labels is not self.arms and (is_value(text) or re.search(r"\d", text))
                if not plain and (present.sum() > 2 or is_total_phrase(text)):
                    self.found[labels.codes == label] = True

    def outline(self) -> None:
        """A pivot table in one column: each group's row, then its parts. Either level may be the arms."""
        rows = np.flatnonzero(~self.found)
        if self.others or not 5 <= len(rows) <= _LONGEST_OUTLINE:
            return None
        for step in (-1, 1):
            lengths, order = self.block_lengths(~self.found, step), rows[::-step]
            heads, place = [], 0
            while place < len(order) and lengths[order[place]]:
                heads.append(order[place])
                place += int(lengths[order[place]]) + 1
            if place == len(order) and 1 < len(heads) < len(rows) / 2:
                return self._choose_level(np.sort(heads), np.setdiff1d(rows, heads))
        return None

    def _choose_level(self, *levels: Codes) -> None:
        names = [list(dict.fromkeys(map(self.arms.column.text, rows))) for rows in levels]
        likely = [look_like_arms(each) for each in names]
        if set(names[0]) & set(names[1]) or self.kept.any():
            return
        if len(names[0]) == 1 or likely[0] != likely[1]:
            left_out = np.isin(np.arange(len(self.found)), levels[likely[0]])
            self.table = self.table.noting_rows("tables.note.other_level", left_out, self.arms.column)
            self.left_out |= left_out
            return
        numbers = [self._numbers(rows) for rows in levels]
        raise Question("tables.two_levels", outer=listing(names[0]), inner=listing(names[1])).offering(
            (listing(names[0], 3), {"skip_row": numbers[1]}), (listing(names[1], 3), {"skip_row": numbers[0]})
        )

    @cached_property
    def left_out(self) -> Mask:
        return np.zeros(len(self.sizes), dtype=bool)

    def _numbers(self, rows: Codes | Mask) -> str:
        return ",".join(map(str, self.arms.column.rows[rows][:200]))

    def judge_arms(self) -> None:
        """An arm can equal the sum of others by chance, and a total of distinct people need not."""
        names, sizes = self.arms.texts, self.arms.add(self.sizes)
        staying = self.arms.add(~self.found) > 0
        rest = [name for name, stays in zip(names, staying, strict=True) if stays]
        for arm, name in enumerate(names):
            if staying[arm] and not mentions_total(name):
                continue
            rows = self.arms.codes == arm
            others = sizes[staying & (np.arange(len(names)) != arm)]
            if staying[arm]:
                largest = len(others) > 1 and sizes[arm] >= others.max()
                if TOTAL.fullmatch(name) or (":" in name and is_total_phrase(name.partition(":")[0])):
                    self.found[rows] = largest or self.found.any()
                elif is_total_phrase(name) and largest:
                    self.found[rows] = True
                    if sizes[arm] and not abs(sizes[arm] - others.sum()) <= others.sum() / 20:
                        self._ask(name, rows)
            elif name and not mentions_total(name) and not any(_extends(name, other) for other in rest):
                inside = staying[:arm].any() and staying[arm:].any() and rows.sum() == 1
                if names_control(name) or in_series([name, *rest]) or (inside and not self.others):
                    self.found[rows] = False
                    self.table = self.table.noting_rows("tables.note.twin", rows, self.arms.column)
                elif len(set(others)) == 1 or not (others % 100).any():
                    self._ask(name, rows)

    def _ask(self, name: str, rows: Mask) -> None:
        if not self.kept[rows].any():
            raise Question("tables.total_or_arm", **self.arms.column.cell(int(rows.argmax()))).offering(
                (
                    Notice("tables.answer.total", {"name": shorten(name, 30)}),
                    {"skip_row": self._numbers(rows)},
                ),
                (Notice("tables.answer.arm", {"name": shorten(name, 30)}), {"keep_row": self._numbers(rows)}),
            )


def _extends(name: str, other: str) -> bool:
    """True for "A Total" and "A"."""
    words, part = words_of(name), words_of(other)
    return 0 < len(part) < len(words) and part in (words[: len(part)], words[-len(part) :])


def without_totals(
    table: Table,
    arm: str,
    labels: Sequence[str],
    sizes: Floats,
    sums: Floats,
    *,
    slack: float = 0,
    outcome: str | None = None,
) -> tuple[Table, Mask]:
    """The table without its totals, and which rows stayed. ``outcome`` is a frequency table's."""
    names = dict.fromkeys([arm, *labels, *([outcome] if outcome else [])])
    every = {name: _Labels.of(table.column(name)) for name in names}
    usable = {name: each for name, each in every.items() if len(each.texts) <= MOST_LABEL_TEXTS}
    if len(every[arm].texts) > 3 * MAX_ARMS:
        return table, np.ones(table.row_count, dtype=bool)
    arms = usable.pop(arm)
    others = [each for each in usable.values() if len(each.texts) > 1]
    numbers = np.nan_to_num(sizes), np.nan_to_num(sums)
    search = _Search(table, arms, others, *numbers, slack, usable.get(outcome or ""))
    search.marked_rows()
    search.namesakes()
    search.whole_labels()
    search.outline()
    search.judge_arms()
    found = search.found & ~search.kept
    stays = ~(found | search.left_out)
    table = search.table.noting_rows("tables.note.totals", found, arms.column)
    return table if stays.all() else table.take(stays), stays
