"""Find the rows that add up other rows. The numbers decide; words only settle what they leave open."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cells.arrow import Floats, Mask, blocks, sums_by
from ..cells.numbers import is_value
from ..cells.table import Column, RowNumbers, Table
from ..cells.words import in_series, is_total_phrase, look_like_arms, names_control, says, words_of
from ..limits import MAX_ARMS, MAX_DATES
from ..notices import Question, answer, listing, shorten

_LONGEST_REPORT = 10_000  # rows; a longer table has subtotals only if some are marked
_LEVELS = 4


class _Labels:
    """A column's distinct texts, and what each says about being a total."""

    def __init__(self, column: Column, are_arms: bool) -> None:
        first, self.codes = column.distinct
        self.column, self.texts = column, column.texts.take(first[: MAX_DATES + 1]).to_pylist()
        self.marked = np.array([not text or says(text, "totals") for text in self.texts])
        self.phrases = np.array([is_total_phrase(text.partition(":")[0]) for text in self.texts])
        # The place of "A" for "A Total", and -1 for the others.
        places = {tuple(words_of(text)): at for at, text in enumerate(self.texts) if not self.marked[at]}
        self.namesakes = np.full(len(self.texts), -1)
        for at in np.flatnonzero(self.marked):
            bare = (word for word in words_of(self.texts[at]) if not says(word, "totals"))
            self.namesakes[at] = places.get(tuple(bare), -1)
        # A sure total may stand over a single row.
        self.sure = self.phrases | (self.namesakes >= 0) if are_arms else self.marked
        # A date or a score is no total, whatever it happens to add up.
        worded = [not (is_value(text) or re.search(r"\d", text)) for text in self.texts]
        self.eligible = self.marked | are_arms | worded

    def add(self, values: NDArray[Any]) -> Floats:
        parts = (sums_by(self.codes[rows], values[rows], len(self.texts)) for rows in blocks(len(values)))
        return sum(parts, np.zeros(len(self.texts)))

    def listed(self, labels: Mask) -> str:
        return RowNumbers.write(self.column.rows[labels[self.codes]])


def without_totals(
    table: Table, labels: Sequence[str], sizes: Floats, sums: Floats, slack: float = 0, outcome: str = ""
) -> tuple[Table, Mask]:
    """The table without its totals, and which rows stayed. The first of the ``labels`` names the arms."""
    every = {name: _Labels(table.column(name), name == labels[0]) for name in dict.fromkeys(labels)}
    if len((arms := every.pop(labels[0])).texts) > 3 * MAX_ARMS:
        return table, np.ones(table.row_count, dtype=bool)
    others = [each for each in every.values() if 1 < len(each.texts) <= MAX_DATES]
    numbers, kept = np.nan_to_num([sizes, sums]), table.kept_rows.among(table.rows)
    marked: Mask = np.logical_or.reduce([each.marked[each.codes] for each in (arms, *others)])
    found = _subtotals(numbers, slack, [arms, *others], marked)
    for each in (*others, arms):
        groups = every.get(outcome) if each is arms else arms  # in frequencies, each outcome must add up
        found |= _whole_labels(numbers, slack, each, groups, ~found)
    # Names that say nothing of totals, though all their rows add up others.
    heads, parts = (arms.add(~found | kept) == 0) & (arms.add(~marked) > 0), arms.add(~found) > 0
    stems = {tuple(words_of(name)) for name in compress(arms.texts, parts)}
    heads &= [tuple(words_of(name)[:-1]) not in stems for name in arms.texts]
    sizes, key = arms.add(numbers[0]), "totals"
    heads &= heads.sum() < 3 or 2 * sizes != sizes[heads].sum()  # one of several may be the grand total
    if heads.sum() < 2:
        twins, named = _judged_by_name(arms, sizes, heads, parts & (arms.add(kept) == 0))
        table = table.noting_rows("tables.note.twin", twins[arms.codes], arms.column)
        found = (found | named[arms.codes]) & ~twins[arms.codes]
    elif _heads_are_arms(arms, heads, parts):
        found, key = ~heads[arms.codes], "other_level"
    if (found := found & ~kept).sum() == 1 and table.total_row is None:
        table = replace(table, total_row=table.take(found))
    return table.without(f"tables.note.{key}", found, arms.column), ~found


def _agree(one: Floats, other: Floats, slack: float) -> Mask:
    """Sizes must be the same, and sums to within the share ``slack`` that rounding explains."""
    return np.asarray((one[0] == other[0]) & (np.abs(one[1] - other[1]) <= slack * np.abs(one[1])))


def _block_lengths(numbers: Floats, slack: float, parts: Mask) -> Floats:
    """For each row, how many of the ``parts`` just above it add up to it."""
    own = np.vstack([numbers, np.ones(len(parts))])
    before = np.cumsum(own * parts, axis=1) - own * parts
    block = before - before.take(np.searchsorted(before[0], before[0] - own[0]), axis=1, mode="clip")
    return np.where(_agree(own, block, slack) & (own[0] > 0), block[2], 0)


def _subtotals(numbers: Floats, slack: float, labels: list[_Labels], marked: Mask) -> Mask:
    """Rows that add up their neighbours, as all with their label do, or most if that is marked."""
    found = np.zeros(len(marked), dtype=bool)
    for level in range(_LEVELS if marked.any() or len(marked) <= _LONGEST_REPORT else 0):
        parts = ~found if level else ~marked
        above, below = (_block_lengths(numbers[:, ::by], slack, parts[::by])[::by] for by in (1, -1))
        for each in labels:
            adds_up = ~found & (np.maximum(above, below) >= 2 - each.sure[each.codes])
            share = each.add(adds_up) / np.maximum(each.add(~found), 1)
            always = each.eligible & (share == 1) & numbers[1].any()  # sizes alone often agree by chance
            found |= adds_up & np.where(each.marked, share > 0.5, always)[each.codes]
        if level and (parts == ~found).all():
            break
    return found


def _whole_labels(
    numbers: Floats, slack: float, labels: _Labels, groups: _Labels | None, parts: Mask
) -> Mask:
    """A label whose rows add up to its namesake's, or to all others in each group, as a device "All" does."""
    height, width = len(labels.texts), len(groups.texts) if groups else 1
    if height * width > MAX_ARMS**2 or not labels.eligible.any():
        return np.zeros_like(parts)
    cells = labels.codes.astype(np.int64) * width + (groups.codes if groups else 0)
    own = np.array([sums_by(cells, each * parts, height * width) for each in numbers]).reshape(2, -1, width)
    present, rest = own[0].any(axis=1), own.sum(axis=1, keepdims=True) - own
    of_all = _agree(own, rest, slack).all(axis=1) & (labels.phrases | (present.sum() > 2))
    of_one = _agree(own, own[:, labels.namesakes], slack).all(axis=1) & (labels.namesakes >= 0)
    return np.asarray((of_all | of_one) & present & labels.eligible)[labels.codes]


def _heads_are_arms(arms: _Labels, heads: Mask, parts: Mask) -> bool:
    """Which level has the arms, in a pivot table of one column: each group's row, and then its parts."""
    outer, inner = (list(compress(arms.texts, level)) for level in (heads, parts))
    if look_like_arms(outer) != look_like_arms(inner):
        return look_like_arms(outer)
    first = listing(outer, 3), {"skip_row": arms.listed(parts)}
    second = listing(inner, 3), {"skip_row": arms.listed(heads)}
    raise Question("tables.two_levels", first, second, outer=listing(outer), inner=listing(inner))


def _judged_by_name(arms: _Labels, sizes: Floats, heads: Mask, parts: Mask) -> tuple[Mask, Mask]:
    """The arms that equal a sum by chance, and the totals that miss it, as those of distinct people do."""
    twins, totals = np.zeros((2, len(heads)), dtype=bool)
    for arm in np.flatnonzero(heads | (parts & arms.phrases)):
        name, this = arms.texts[arm], np.arange(len(heads)) == arm
        others, rows = sizes[parts & ~this], this[arms.codes]
        if heads[arm]:
            twins[arm] = names_control(name) or in_series([name, *compress(arms.texts, parts)])
            inside = parts[:arm].any() and parts[arm:].any() and rows.sum() == 1
            unsure = not twins[arm] and (inside or len(set(others)) == 1 or not (others % 100).any())
        else:
            totals[arm] = len(others) > 1 and (sizes[arm] >= others.max() or not parts.all())
            unsure = totals[arm] and sizes[arm] and abs(sizes[arm] - others.sum()) > others.sum() / 20
        if unsure:
            total = answer("total", {"skip_row": arms.listed(this)}, name=shorten(name, 30))
            twin = answer("arm", {"keep_row": arms.listed(this)}, name=shorten(name, 30))
            raise Question("tables.total_or_arm", total, twin, **arms.column.cell(int(rows.argmax())))
    return twins, totals


def log_without_totals(table: Table, arm: str, values: NDArray[Any]) -> tuple[Table, NDArray[Any]]:
    """Without the rare labels that say they are totals, or whose rewards add up all the others."""
    if not 2 < len((arms := _Labels(table.column(arm), True)).texts) <= 3 * MAX_ARMS:
        return table, values
    counts, sums = arms.add(~np.isnan(values)), arms.add(np.nan_to_num(values))
    named = (counts == 1) & arms.sure
    adds_up = np.isclose(sums, sums[~named].sum() - sums, rtol=1e-9, atol=0) & (np.abs(sums) > counts)
    rare = (4 * counts <= counts.sum()) & (counts < len(counts)) & ((counts == 1) | arms.marked)
    totals = (named | (adds_up & rare))[arms.codes] & ~table.kept_rows.among(table.rows)
    return table.without("tables.note.totals", totals, arms.column), values[~totals]


def ends_in_sums(columns: list[Floats]) -> bool:
    """Whether the last row of a column per arm is a totals row without a label."""
    sums, last = np.array([(np.nansum(values[:-1], dtype=float), values[-1]) for values in columns]).T
    return len(columns[0]) > 3 and not np.isin(last, (0, 1)).all() and np.allclose(sums, last, 1e-9, 0)
