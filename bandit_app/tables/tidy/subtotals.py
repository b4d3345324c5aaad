"""Find the rows that add up other rows. The numbers decide; words only settle what they leave open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cells.arrow import Codes, Floats, Mask, blocks, sums_by
from ..cells.notation import is_value
from ..cells.table import Column, RowNumbers, Table
from ..cells.words import TOTAL, in_series, is_total_phrase, look_like_arms, names_control, says, words_of
from ..limits import MAX_ARMS
from ..notices import Question, answer, listing, shorten
from .pivot import MOST_LABEL_TEXTS

_LONGEST_OUTLINE = 300


@dataclass(frozen=True, eq=False)
class _Labels:
    column: Column
    texts: list[str]
    codes: Codes

    @classmethod
    def of(cls, column: Column) -> "_Labels":
        first, codes = column.distinct
        return cls(column, column.texts.take(first[: MOST_LABEL_TEXTS + 1]).to_pylist(), codes)

    def add(self, values: NDArray[Any]) -> Floats:
        parts = (sums_by(self.codes[rows], values[rows], len(self.texts)) for rows in blocks(len(values)))
        return sum(parts, np.zeros(len(self.texts)))

    def rows(self, flags: Sequence[bool] | Mask) -> Mask:
        return np.asarray(flags, dtype=bool)[self.codes]

    def numbers(self, rows: Codes | Mask) -> str:
        return RowNumbers.write(self.column.rows[rows])


@dataclass(frozen=True, eq=False)
class _Numbers:
    """``sizes`` must add up exactly, and ``sums`` to within the share ``slack`` that rounding explains."""

    sizes: Floats
    sums: Floats
    slack: float

    def agree(self, sizes: Floats, sums: Floats, other_sizes: Floats, other_sums: Floats) -> Mask:
        return np.equal(sizes, other_sizes) & (np.abs(sums - other_sums) <= self.slack * np.abs(sums))

    def block_lengths(self, parts: Mask, step: int) -> Floats:
        """For each row, how many of the ``parts`` just above it (or below, at step -1) add up to it."""
        sizes, sums, parts = self.sizes[::step], self.sums[::step], parts[::step]
        before = [np.concatenate(([0], np.cumsum(each * parts)[:-1])) for each in (sizes, sums, 1)]
        start = np.minimum(np.searchsorted(before[0], before[0] - sizes), np.arange(len(sizes)))
        size, total, length = (each - each[start] for each in before)
        return np.where(self.agree(sizes, sums, size, total) & (sizes > 0), length, 0)[::step]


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
    every = {name: _Labels.of(table.column(name)) for name in dict.fromkeys([arm, *labels, outcome or arm])}
    if len((arms := every.pop(arm)).texts) > 3 * MAX_ARMS:
        return table, np.ones(table.row_count, dtype=bool)
    others = {name: each for name, each in every.items() if 1 < len(each.texts) <= MOST_LABEL_TEXTS}
    numbers = _Numbers(np.nan_to_num(sizes), np.nan_to_num(sums), slack)
    kept = table.kept_rows.among(arms.column.rows)
    found = _marked_rows(numbers, [arms, *others.values()])
    found = found | _namesakes(numbers, arms, ~found)
    for each in (arms, *others.values(), arms):
        groups = others.get(outcome or "") if each is arms else arms
        found = found | _whole_labels(numbers, each, groups, ~found, are_arms=each is arms)
    other_level = np.zeros_like(found) if others or kept.any() else _outline(numbers, arms, ~found)
    found, twins = _judged_by_name(arms, numbers.sizes, found, kept, only_label=not others)
    found = found & ~kept
    for key, rows in (("other_level", other_level), ("twin", twins), ("totals", found)):
        table = table.noting_rows(f"tables.note.{key}", rows, arms.column)
    if found.sum() == 1 and table.total_row is None:
        table = replace(table, total_row=table.take(found))
    stays = ~(found | other_level)
    return table if stays.all() else table.take(stays), stays


def _marked_rows(numbers: _Numbers, labels: list[_Labels]) -> Mask:
    """Rows with a blank or a word for total that add up their neighbours, as most rows like them do."""
    marks = [each.rows([not text or says(text, "totals") for text in each.texts]) for each in labels]
    marked = np.any(marks, axis=0)
    found: Mask = np.zeros(len(marked), dtype=bool)
    for first_pass in (True, False) if marked.any() else ():
        parts = ~marked if first_pass else ~found
        lengths = np.maximum(numbers.block_lengths(parts, 1), numbers.block_lengths(parts, -1))
        for each, mark in zip(labels, marks, strict=True):
            sure = each.rows([is_total_phrase(text) or each is not labels[0] for text in each.texts])
            adds_up = mark & (found | (lengths >= np.where(sure, 1, 2)))
            found = found | (adds_up & each.rows(2 * each.add(adds_up) > each.add(mark)))
    return found


def _namesakes(numbers: _Numbers, arms: _Labels, parts: Mask) -> Mask:
    """A row like "A Total", wherever it stands, with the numbers of all of A's rows."""
    rows, sizes, sums = (arms.add(each * parts) for each in (1, numbers.sizes, numbers.sums))

    def is_namesake(arm: int, name: str) -> bool:
        twins = np.flatnonzero(numbers.agree(sizes[arm], sums[arm], sizes, sums))[:20]
        summed = (twin for twin in twins if says(name, "totals") or rows[twin] > rows[arm] == 1)
        return bool(sizes[arm]) and any(_extends(name, arms.texts[twin]) for twin in summed)

    return arms.rows([is_namesake(*each) for each in enumerate(arms.texts)])


def _whole_labels(
    numbers: _Numbers, labels: _Labels, groups: _Labels | None, parts: Mask, are_arms: bool
) -> Mask:
    """A label whose rows add up to all the others in each group: an arm "All", or a device "All"."""
    width = len(groups.texts) if groups else 1
    if width * len(labels.texts) > MAX_ARMS**2:
        return np.zeros_like(parts)
    cells = labels.codes.astype(np.int64) * width + (groups.codes if groups else 0)
    sizes, sums = (
        sums_by(cells, each * parts, len(labels.texts) * width).reshape(-1, width)
        for each in (numbers.sizes, numbers.sums)
    )
    equal = numbers.agree(sizes, sums, sizes.sum(axis=0) - sizes, sums.sum(axis=0) - sums).all(axis=1)
    present = sizes.any(axis=1)

    def could_be_total(text: str) -> bool:
        plain = not are_arms and (is_value(text) or re.search(r"\d", text))
        return not plain and (present.sum() > 2 or is_total_phrase(text))

    found = [label for label in np.flatnonzero(equal & present) if could_be_total(labels.texts[label])]
    return np.isin(labels.codes, found)


def _outline(numbers: _Numbers, arms: _Labels, parts: Mask) -> Mask:
    """In a pivot table of one column (each group's row, then its parts), the level that is not the arms."""
    rows = np.flatnonzero(parts)
    for step in (-1, 1) if 5 <= len(rows) <= _LONGEST_OUTLINE else ():
        lengths, order = numbers.block_lengths(parts, step), rows[::-step]
        heads, place = [], 0
        while place < len(order) and lengths[order[place]]:
            heads.append(order[place])
            place += int(lengths[order[place]]) + 1
        if place != len(order) or not 1 < len(heads) < len(rows) / 2:
            continue
        levels = np.sort(heads), np.setdiff1d(rows, heads)
        outer, inner = (list(dict.fromkeys(map(arms.column.text, level))) for level in levels)
        if set(outer) & set(inner):
            break
        if len(outer) == 1 or look_like_arms(outer) != look_like_arms(inner):
            return np.isin(np.arange(len(parts)), levels[look_like_arms(outer)])
        raise Question("tables.two_levels", outer=listing(outer), inner=listing(inner)).offering(
            (listing(outer, 3), {"skip_row": arms.numbers(levels[1])}),
            (listing(inner, 3), {"skip_row": arms.numbers(levels[0])}),
        )
    return np.zeros_like(parts)


def _judged_by_name(
    arms: _Labels, sizes: Floats, found: Mask, kept: Mask, only_label: bool
) -> tuple[Mask, Mask]:
    """The totals, and the arms that equal a sum by chance. A total of distinct people need not add up."""
    names, sizes, staying = arms.texts, arms.add(sizes), arms.add(~found) > 0
    rest = [name for name, stays in zip(names, staying, strict=True) if stays]
    totals, twins = np.zeros((2, len(names)), dtype=bool)
    for arm, name in enumerate(names):
        if staying[arm] != says(name, "totals"):
            continue
        others, unsure = sizes[staying & (np.arange(len(names)) != arm)], False
        if staying[arm]:
            largest = len(others) > 1 and sizes[arm] >= others.max()
            if TOTAL.fullmatch(name) or (":" in name and is_total_phrase(name.partition(":")[0])):
                totals[arm] = largest or found.any() or totals.any()
            elif is_total_phrase(name) and largest:
                totals[arm], unsure = True, sizes[arm] and abs(sizes[arm] - others.sum()) > others.sum() / 20
        elif name and not any(_extends(name, other) for other in rest):
            inside = staying[:arm].any() and staying[arm:].any() and (arms.codes == arm).sum() == 1
            twins[arm] = names_control(name) or in_series([name, *rest]) or (inside and only_label)
            unsure = not twins[arm] and (len(set(others)) == 1 or not (others % 100).any())
        if unsure and not kept[rows := arms.codes == arm].any():
            raise Question("tables.total_or_arm", **arms.column.cell(int(rows.argmax()))).offering(
                answer("total", {"skip_row": arms.numbers(rows)}, name=shorten(name, 30)),
                answer("arm", {"keep_row": arms.numbers(rows)}, name=shorten(name, 30)),
            )
    return (found | arms.rows(totals)) & ~arms.rows(twins), arms.rows(twins)


def _extends(name: str, other: str) -> bool:
    """True for "A Total" and "A"."""
    words, part = words_of(name), words_of(other)
    return 0 < len(part) < len(words) and part in (words[: len(part)], words[-len(part) :])


def log_without_totals(table: Table, arm: str, values: NDArray[Any]) -> tuple[Table, NDArray[Any]]:
    """Without the rare labels that say they are totals, or whose rewards add up all the others."""
    arms = _Labels.of(table.column(arm))
    if not 2 < len(names := arms.texts) <= 3 * MAX_ARMS:
        return table, values
    counts, sums = arms.add(~np.isnan(values)), arms.add(np.where(np.isnan(values), 0, values))
    plain = {tuple(words_of(name)) for name in names}
    bare = [tuple(word for word in words_of(name) if not says(word, "totals")) in plain for name in names]
    phrases = np.array([is_total_phrase(name) for name in names])
    named = (counts == 1) & [says(name, "totals") for name in names] & (phrases | bare)
    adds_up = np.isclose(sums, sums[~named].sum() - sums, rtol=1e-9, atol=0) & (np.abs(sums) > counts)
    rare = (4 * counts <= counts.sum()) & (counts < len(names))
    found = named | (adds_up & rare & ((counts == 1) | phrases | [not name for name in names]))
    totals = arms.rows(found) & ~table.kept_rows.among(arms.column.rows)
    return table.without("tables.note.totals", totals, arms.column), values[
        ~totals
    ] if totals.any() else values


def ends_in_sums(columns: list[Floats]) -> bool:
    """Whether the last row of a column per arm is a totals row without a label."""
    if len(columns[0]) < 4 or all(values[-1] in (0, 1) for values in columns):
        return False
    sums = ((np.nansum(values[:-1], dtype=float), float(values[-1])) for values in columns)
    return all(np.isclose(*pair, rtol=1e-9, atol=0) for pair in sums)
