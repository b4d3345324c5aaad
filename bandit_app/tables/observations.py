"""Fit arms from single rewards: a row per observation, or a column per arm."""

from dataclasses import dataclass

import numpy as np

from bandit_app.text.i18n import UserError

from .arrow import Codes, Floats, Mask, release_memory
from .layout import Layout
from .limits import MAX_MAGNITUDE, MAX_NAME_LENGTH
from .names import check_arm_count, group_arms
from .numbers import read_numbers
from .result import Arm, Fit, bernoulli_arm
from .table import Column, Notice, Table, listing, shorten
from .trust import is_heavy_tailed
from .words import fold


@dataclass(frozen=True, eq=False)
class _Sample:
    """One arm's rewards, NaN where missing, and the cells of ``column`` that they came from."""

    name: str
    values: Floats
    column: Column
    cells: Codes

    def rewards(self) -> Floats:
        return self.values[~np.isnan(self.values)]


def fit_observations(table: Table, layout: Layout) -> Fit:
    labels, column = table.column(layout.columns["arm"]), table.column(layout.columns["reward"])
    names, arm_of_row, notes = group_arms(labels)
    (values,), number_notes = read_numbers(table, [column])
    if fold(labels.header) in map(fold, names):
        # The "header" is a row of data whose reward could not be read.
        cell = {"row": str(table.header_row), "column": shorten(column.name), "value": shorten(column.header)}
        raise UserError("tables.not_a_number", **cell)
    release_memory()
    ends = np.cumsum(np.bincount(arm_of_row))[:-1]
    groups = np.split(np.argsort(arm_of_row, kind="stable").astype(np.int32), ends)
    samples = [_Sample(name, values[cells], column, cells) for name, cells in zip(names, groups, strict=True)]
    return _fit(samples, notes + number_notes + _missing_notes([(column, np.isnan(values))]))


def fit_columns(table: Table, layout: Layout) -> Fit:
    check_arm_count(list(layout.arm_columns))
    columns = [table.column(name) for name in layout.arm_columns]
    for column in columns:
        if len(column.name) > MAX_NAME_LENGTH:
            cell = {"row": str(table.header_row), "value": shorten(column.name)}
            raise UserError("tables.long_name", **cell, limit=MAX_NAME_LENGTH)
    numbers, notes = read_numbers(table, columns)
    if _ends_in_sums(numbers):
        last = listing(column.text(-1) for column in columns)
        notes.append(Notice("tables.note.total_row", {"row": str(columns[0].rows[-1]), "value": last}))
        numbers = [values[:-1] for values in numbers]
    cells = np.arange(len(numbers[0]), dtype=np.int32)
    pairs = list(zip(columns, numbers, strict=True))
    notes += _missing_notes([(column, _gaps(column, values)) for column, values in pairs])
    return _fit([_Sample(column.name, values, column, cells) for column, values in pairs], notes)


def _ends_in_sums(columns: list[Floats]) -> bool:
    """Whether the last row is a totals row without a label."""
    if len(columns[0]) < 4 or all(values[-1] in (0, 1) for values in columns):
        return False
    return all(np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-9, atol=0) for values in columns)


def _gaps(column: Column, values: Floats) -> Mask:
    """The missing cells, apart from the blanks below a column that is shorter than the others."""
    filled = column.filled()[: len(values)]
    return np.isnan(values) & np.logical_or.accumulate(filled[::-1])[::-1]


def _missing_notes(gaps: list[tuple[Column, Mask]]) -> list[Notice]:
    total = sum(int(missing.sum()) for _, missing in gaps)
    for column, missing in gaps:
        if missing.any():
            return [Notice("tables.note.missing", {**column.cell(int(missing.argmax())), "count": total})]
    return []


def _fit(samples: list[_Sample], notes: list[Notice]) -> Fit:
    for sample in samples:
        if np.isnan(sample.values).all():
            raise UserError(
                "tables.no_rewards", arm=shorten(sample.name), **sample.column.cell(sample.cells[0])
            )
    if all(_is_binary(sample.rewards()) for sample in samples):
        arms = (
            bernoulli_arm(each.name, len(each.rewards()), float(each.rewards().mean())) for each in samples
        )
        return Fit("bernoulli", tuple(arms), notes=tuple(notes))
    gaussian = tuple(map(_gaussian_arm, samples))
    return Fit("gaussian", gaussian, (*_nearly_binary(samples), *_heavy_tails(samples)), tuple(notes))


def _is_outcome(values: Floats) -> Mask:
    return np.isin(values, (0, 1))


def _is_binary(rewards: Floats) -> bool:
    return bool(_is_outcome(rewards).all())


def _gaussian_arm(sample: _Sample) -> Arm:
    rewards = sample.rewards()
    if len(rewards) < 2:
        cell = sample.column.cell(sample.cells[np.nanargmax(sample.values)])
        raise UserError("tables.one_reward", arm=shorten(sample.name), **cell)
    sd = float(rewards.std(ddof=1))
    if sd > MAX_MAGNITUDE:
        raise UserError("tables.too_spread", arm=shorten(sample.name))
    return Arm(sample.name, len(rewards), float(rewards.mean()), sd)


def _nearly_binary(samples: list[_Sample]) -> list[Notice]:
    """Point at a stray 2 or 11 that alone turned yes/no outcomes into Gaussian rewards."""
    strays = [~(_is_outcome(sample.values) | np.isnan(sample.values)) for sample in samples]
    count = sum(int(stray.sum()) for stray in strays)
    if count >= sum(int((sample.values == 1).sum()) for sample in samples) / 5:
        return []
    sample, stray = next(pair for pair in zip(samples, strays, strict=True) if pair[1].any())
    cell = sample.column.cell(sample.cells[stray.argmax()])
    return [Notice("tables.warning.nearly_binary", {**cell, "count": count})]


def _heavy_tails(samples: list[_Sample]) -> list[Notice]:
    heavy = [sample for sample in samples if is_heavy_tailed(sample.rewards())]
    if not heavy:
        return []
    worst = max(heavy, key=lambda sample: float(np.ptp(sample.rewards())))
    cell = worst.column.cell(worst.cells[np.nanargmax(np.abs(worst.values - worst.rewards().mean()))])
    return [Notice("tables.warning.heavy_tails", {**cell, "arms": listing(each.name for each in heavy)})]
