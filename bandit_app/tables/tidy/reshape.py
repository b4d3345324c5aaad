"""Tables whose arms run across the top: turned on their side, or with several columns for each arm."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ..cells.arrow import Codes, pa
from ..cells.numbers import is_number, rough_size
from ..cells.table import Column, Table
from ..cells.words import METRICS, TOTAL, fold, in_series, look_like_arms, meaning, names_arms, negates
from ..limits import check_extent
from ..notices import Question, listing, note
from .frame import filled, with_header

ARM_COLUMN = "arm"
_MOST_METRICS = 30
_MOST_CELLS = 2_000_000


def is_sideways(grid: Table, header_row: int | None, named: Collection[str]) -> bool:
    """Whether the rows are metrics and the columns arms. Asks where only the numbers hint at it."""
    table = with_header(grid, header_row)
    rows = [filled(table.row(index)) for index in range(table.row_count * (table.row_count <= _MOST_METRICS))]
    rows = [row for row in rows if len(row) > 2 and any(map(is_number, row[1:]))]
    labels, headers = [row[0] for row in rows], [column.header for column in table.columns]
    if not rows or len(set(labels)) < len(labels) or look_like_arms(labels):
        return False
    titles = [title for title in filled(headers)[1 - len(rows[0]) :] if not TOTAL.fullmatch(title)]
    corner_is_arm = headers[0] and in_series(filled(headers))
    if corner_is_arm or any(meaning(title) in METRICS or fold(title) in named for title in titles):
        return False
    said = [meaning(label) for label in labels if meaning(label) in METRICS]
    plain = len(set(said)) >= min(2, len(labels)) and (2 * len(said) > len(labels) or look_like_arms(titles))
    if plain or ("trials" in said and look_like_arms(titles, strictly=True)):
        return True
    if not (titles and 2 <= len(labels) <= 4) or meaning(headers[0]) in ("id", "arm", "name"):
        return False
    if any(negates(no, yes) for no in labels for yes in labels) and len(labels) <= 3:
        return True
    # Visitors and conversions differ far more than two arms do.
    small, large = sorted(sorted(rough_size(cell, True) for cell in row[1:3]) for row in rows[:2])
    if not (large[0] > 3 * small[-1] and large[-1] < 2 * large[0]):
        return False
    if look_like_arms(titles):
        return True
    answers = (listing(titles, 3), {"transpose": True}), (listing(labels, 3), {"transpose": False})
    raise Question("tables.sideways", *answers, rows=listing(labels), columns=listing(titles))


def transposed(grid: Table, header_row: int | None) -> Table:
    """The rows from the header on, as columns. Column A becomes row 1."""
    table = with_header(grid, header_row)
    grid = grid.take(grid.rows >= (table.header_row or table.rows[0]))
    check_extent(len(grid.columns), grid.row_count)
    used = {at: each for at, each in enumerate(grid.columns, grid.first_column + 1) if each.filled().any()}
    whole, rows = stack("", list(used.values())), np.array(list(used), np.int32)
    places = np.arange(len(whole)).reshape(len(used), -1).T
    columns = tuple(replace(whole.take(each), rows=rows) for each in places)
    notes = (*(each for each in table.notes if each.key != "tables.note.no_header"), note("transposed"))
    return replace(grid, columns=columns, first_column=0, notes=notes, transposed=True)


def unstacked(table: Table, named: Collection[str]) -> Table:
    """A table of "A visitors, A clicks, B visitors, B clicks" with a row for each arm, or else as it is."""
    groups = _column_groups(table) if table.row_count * len(table.columns) <= _MOST_CELLS else {}
    used = {column.name for metrics in groups.values() for column in metrics.values()}
    others = [column for column in table.columns if column.name not in used]
    metrics = list(next(iter(groups.values()), {}))
    clash = any(names_arms(each.header) or fold(each.name) in map(fold, metrics) for each in others)
    if not groups or clash or any(fold(name) in named for name in used):
        return table
    columns = [stack(column.name, [column] * len(groups)) for column in others]
    columns.append(stack(ARM_COLUMN, [constant(arm, table.rows) for arm in groups]))
    columns += [stack(metric, [group[metric] for group in groups.values()]) for metric in metrics]
    table = table.noting(note("unstacked", arms=listing(groups), columns=listing(metrics)))
    return replace(table, columns=tuple(columns), total_row=None)


def _column_groups(table: Table) -> dict[str, dict[str, Column]]:
    """Each arm's columns by metric, where the headers are every arm with every metric."""
    by_metric: dict[str, dict[str, Column]] = {}
    for column in table.columns:
        for gap in re.finditer(r"(?<=.)[\s_:|(\-–]+(?=.)", text := column.header[:200].rstrip(")")):
            halves = text[: gap.start()], text[gap.end() :]
            for arm, metric in (halves, halves[::-1]):
                if meaning(arm) not in METRICS:
                    by_metric.setdefault(metric, {})[arm] = column
    for arms in sorted(by_metric.values(), key=len, reverse=True)[:_MOST_METRICS]:
        metrics = [metric for metric, others in by_metric.items() if others.keys() == arms.keys()]
        said = {meaning(metric) for metric in metrics} & METRICS
        if len(arms) > 1 and len(metrics) > 1 and (len(said) > 1 or look_like_arms(list(arms))):
            return {arm: {metric: by_metric[metric][arm] for metric in metrics} for arm in arms}
    # In "score, A, B" the cells count how often each score was given.
    scores, *counts = table.columns
    crossed = meaning(scores.header) in ("reward", "measure") and look_like_arms(table.names[1:])
    once = crossed and len(scores.distinct[0]) == len(scores)
    return {each.name: {"count": each} for each in counts} if once else {}


def constant(text: str, rows: Codes) -> Column:
    return Column(text, text, pa.repeat(text, len(rows)), np.zeros(len(rows), dtype=bool), rows)


def stack(name: str, columns: Sequence[Column]) -> Column:
    """The columns, one below the other."""
    texts, stored, rows = zip(*((each.texts, each.stored, each.rows) for each in columns), strict=True)
    return Column(name, name, pa.concat_arrays(texts), np.concatenate(stored), np.concatenate(rows))
