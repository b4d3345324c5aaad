"""Tables whose arms run across the top: turned on their side, or with several columns for each arm."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ..cells.arrow import Codes, pa
from ..cells.notation import is_number
from ..cells.profile import profiles_of
from ..cells.table import Column, Table
from ..cells.words import METRICS, fold, in_series, look_like_arms, meaning, negates
from ..notices import Notice, Question, listing
from ..read.grid import RawCells
from .frame import find_header

ARM_COLUMN, COUNT_COLUMN = "arm", "count"
_MOST_METRICS = 30
_MOST_CELLS = 2_000_000


def is_sideways(grid: RawCells, header_row: int | None, named: Collection[str]) -> bool:
    """Whether the rows are metrics and the columns arms. Asks where only the numbers hint at it."""
    header, start = find_header(grid, header_row)
    if len(grid.rows) - start > _MOST_METRICS:
        return False
    rows = [list(filter(None, grid.row(index))) for index in range(start, len(grid.rows))]
    rows = [row for row in rows if len(row) > 2 and any(map(is_number, row[1:]))]
    labels = [row[0] for row in rows]
    if not rows or len(set(labels)) < len(labels) or look_like_arms(labels):
        return False
    if header and header.cells[0] and in_series(header.filled):  # the corner names an arm too
        return False
    titles = header.filled[1 - len(rows[0]) :] if header else []
    if any(meaning(title) in METRICS or fold(title) in named for title in titles):
        return False
    said = [meaning(label) for label in labels if meaning(label) in METRICS]
    if len(set(said)) >= min(2, len(labels)) and (2 * len(said) > len(labels) or look_like_arms(titles)):
        return True
    if "trials" in said and look_like_arms(titles, strictly=True):
        return True
    if len(labels) < 2 or not titles or (header and meaning(header.cells[0]) in ("id", "arm", "name")):
        return False
    if any(negates(no, yes) for no in labels for yes in labels) and len(labels) <= 3:
        return True
    if len(labels) > 4 or not _rows_differ_in_scale(rows):
        return False
    if look_like_arms(titles):
        return True
    raise Question("tables.sideways", rows=listing(labels), columns=listing(titles)).offering(
        (listing(titles, 3), {"transpose": True}), (listing(labels, 3), {"transpose": False})
    )


def _rows_differ_in_scale(rows: list[list[str]]) -> bool:
    """Visitors and conversions differ far more than two arms do."""
    if not all(is_number(cell) for row in rows[:2] for cell in row[1:]):
        return False
    first, second = (sorted(float(re.sub(r"\D", "", cell)[:30]) for cell in row[1:]) for row in rows[:2])
    return (first[0] > 3 * second[-1] and first[-1] < 2 * first[0]) or (
        second[0] > 3 * first[-1] and second[-1] < 2 * second[0]
    )


def unstacked(table: Table, named: Collection[str]) -> Table:
    """A table of "A visitors, A clicks, B visitors, B clicks" with a row for each arm, or else as it is."""
    if not (groups := _column_groups(table)):
        return table
    used = {column.name for metrics in groups.values() for column in metrics.values()}
    if any(fold(name) in named for name in used):
        return table
    others = [column for column in table.columns if column.name not in used]
    names = [ARM_COLUMN, *next(iter(groups.values()))]
    if any(each.names_arms for each in profiles_of(table) if each.name not in used) or any(
        column.name.casefold() == name.casefold() for column in others for name in names
    ):
        return table
    rows = table.columns[0].rows
    columns = [stack(column.name, [column] * len(groups)) for column in others]
    columns.append(stack(ARM_COLUMN, [constant(arm, rows) for arm in groups]))
    columns += [stack(metric, [group[metric] for group in groups.values()]) for metric in names[1:]]
    note = Notice("tables.note.unstacked", {"arms": listing(groups), "columns": listing(names[1:])})
    return replace(table, columns=tuple(columns), total_row=None).noting(note)


def _column_groups(table: Table) -> dict[str, dict[str, Column]]:
    """Each arm's columns by metric, where the headers are every arm with every metric."""
    if len(table.columns) < 3 or table.row_count * len(table.columns) > _MOST_CELLS:
        return {}
    by_metric: dict[str, dict[str, Column]] = {}
    for column in table.columns:
        for arm, metric in _halves(column.header):
            if meaning(arm) not in METRICS:
                by_metric.setdefault(metric, {})[arm] = column
    for arms in sorted(by_metric.values(), key=len, reverse=True)[:_MOST_METRICS]:
        metrics = [metric for metric, others in by_metric.items() if others.keys() == arms.keys()]
        said = {meaning(metric) for metric in metrics} & METRICS
        if len(arms) > 1 and len(metrics) > 1 and (len(said) > 1 or look_like_arms(list(arms))):
            return {arm: {metric: by_metric[metric][arm] for metric in metrics} for arm in arms}
    return _cross_table(table)


def _halves(header: str) -> list[tuple[str, str]]:
    gaps = re.finditer(r"[\s_:|(\-–]+", text := header[:200].rstrip(")"))
    pairs = [(text[: gap.start()], text[gap.end() :]) for gap in gaps]
    return [pair for one, other in pairs if one and other for pair in ((one, other), (other, one))]


def _cross_table(table: Table) -> dict[str, dict[str, Column]]:
    """The arms of "score, A, B", whose cells count how often each score was given."""
    first, *others = table.columns
    if meaning(first.header) not in ("reward", "measure") or not look_like_arms(table.names[1:]):
        return {}
    scores, *counts = profiles_of(table)
    if scores.repeats or not all(each.countable for each in counts):
        return {}
    return {column.name: {COUNT_COLUMN: column} for column in others}


def constant(text: str, rows: Codes) -> Column:
    return Column(text, text, pa.repeat(text, len(rows)), np.zeros(len(rows), dtype=bool), rows)


def stack(name: str, columns: Sequence[Column]) -> Column:
    """The columns, one below the other."""
    return Column(
        name,
        name,
        pa.concat_arrays([column.texts for column in columns]),
        np.concatenate([column.stored for column in columns]),
        np.concatenate([column.rows for column in columns]),
    )
