"""Results as CSV, at full precision. Columns and numbers are the same in any language."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from bandit_app.exports.text import printable
from bandit_core import Result

Rows = Iterator[list[Any]]  # the column names, then texts, numbers and None for what is missing

# A spreadsheet set to a language with decimal commas starts a new cell after a semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
CURVES = {
    "cumulative_reward": "cumulative_reward",
    "regret": "regret",
    "reward_per_step": "reward_rate",
    "optimal_share": "optimal_rate",
    "non_greedy_share": "non_greedy",
}


@lru_cache(maxsize=64)  # a table repeats its labels in every row
def inert(name: str) -> str:
    """``name`` with an apostrophe before whatever a spreadsheet would take for a formula."""
    return _FORMULA.sub(r"\1'", printable(name))


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Users' text in ``rows`` must be ``inert`` already."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue()


def rows_csv(rows: Rows) -> str:
    return csv_text(next(rows), map(_inert_row, rows))


def csv_file(rows: Rows) -> bytes:
    """With the byte order mark that Excel needs. As one text, it could take eight times the memory."""
    with io.TextIOWrapper(content := io.BytesIO(), "utf-8-sig", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(chain([next(rows)], map(_inert_row, rows)))
        file.flush()
        return content.getvalue()


def _inert_row(row: list[Any]) -> list[Any]:
    return [inert(cell) if isinstance(cell, str) else cell for cell in row]


def summary_rows(result: Result, labels: Sequence[str] = (), *, with_pulls: bool = True) -> Rows:
    """New columns go last, because programs may read the others by position."""
    summary = result.summary()
    place = "rank" if result.experiment.bandit.by_rank else "arm"
    pulls = [
        f"pulls_{place}_{number}" for number in range(1, result.experiment.bandit.arms + 1) if with_pulls
    ]
    figures = "mean_reward", "regret", "regret_low", "regret_high", "optimal_share"
    yield ["label", *figures, "place", "winner", *pulls, *result.spreads[0].named(), "typical_winner"]
    for index, row in enumerate(summary["strategies"]):
        yield [
            labels[index] if labels else row["label"],
            row["mean_reward"],
            row["regret"],
            *(row["regret_ci"] or [None, None]),
            row["optimal_share"],
            result.verdict.ranking.index(index) + 1,
            int(index == summary["winner"]),
            *row["pulls"][: len(pulls)],
            *result.spreads[index],
            int(index == summary["typical_winner"]),
        ]


def curves_rows(result: Result, labels: Sequence[str] = ()) -> Rows:
    yield ["label", "step", *(name + end for name in CURVES for end in ("", "_low", "_high"))]
    for label, outcome in zip(labels or result.experiment.labels(), result.outcomes, strict=True):
        assert outcome.curves, "simulated with too little detail"
        columns = [outcome.curves.steps]
        for curve in (getattr(outcome.curves, name) for name in CURVES.values()):
            columns += [curve.mean, curve.mean - curve.margin, curve.mean + curve.margin]
        for values in zip(*(column.tolist() for column in columns), strict=True):
            yield [label, *(None if math.isnan(value) else value for value in values)]


def seeds_rows(result: Result, labels: Sequence[str] = ()) -> Rows:
    steps = result.experiment.scored_steps
    yield ["label", "run", "total_reward", "mean_reward", "regret", "optimal_share"]
    for label, outcome in zip(labels or result.experiment.labels(), result.outcomes, strict=True):
        per_run = zip(outcome.total_reward, outcome.regret, outcome.optimal_pulls, strict=True)
        for run, (reward, regret, optimal) in enumerate(per_run):
            yield [label, run, float(reward), float(reward / steps), float(regret), float(optimal / steps)]


def summary_csv(result: Result, labels: Sequence[str] = ()) -> str:
    """A row per strategy. In all three tables, ``labels`` replace those of ``Result.summary``."""
    return rows_csv(summary_rows(result, labels))


def curves_csv(result: Result, labels: Sequence[str] = ()) -> str:
    """A row per strategy and plotted step: each curve's mean over the seeds, and its 95% interval."""
    return rows_csv(curves_rows(result, labels))


def seeds_csv(result: Result, labels: Sequence[str] = ()) -> str:
    """A row per strategy and run. Rows with the same ``run`` met the same world."""
    return rows_csv(seeds_rows(result, labels))


ROWS = {"summary": summary_rows, "curves": curves_rows, "seeds": seeds_rows}
TABLES = {"summary": summary_csv, "curves": curves_csv, "seeds": seeds_csv}
