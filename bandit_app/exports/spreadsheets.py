"""Results as CSV, at full precision. Columns and numbers are the same in any language."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence

from bandit_app.exports.text import printable
from bandit_core import Result

# A spreadsheet set to a language with decimal commas starts a new cell after a semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
CURVES = {
    "cumulative_reward": "cumulative_reward",
    "regret": "regret",
    "reward_per_step": "reward_rate",
    "optimal_share": "optimal_rate",
    "non_greedy_share": "non_greedy",
}


def inert(name: str) -> str:
    """``name`` with an apostrophe before whatever a spreadsheet would take for a formula."""
    return _FORMULA.sub(r"\1'", printable(name))


def summary_csv(result: Result, labels: Sequence[str] = ()) -> str:
    """A row per strategy. In all three tables, ``labels`` replace those of ``Result.summary``."""
    summary = result.summary()
    place = "rank" if result.experiment.bandit.by_rank else "arm"
    pulls = [f"pulls_{place}_{number}" for number in range(1, result.experiment.bandit.arms + 1)]
    figures = "mean_reward", "regret", "regret_low", "regret_high", "optimal_share"
    rows = (
        [
            label,
            row["mean_reward"],
            row["regret"],
            *(row["regret_ci"] or [None, None]),
            row["optimal_share"],
            result.verdict.ranking.index(index) + 1,
            int(index == summary["winner"]),
            *row["pulls"],
        ]
        for index, (label, row) in enumerate(zip(_names(result, labels), summary["strategies"], strict=True))
    )
    return _csv(["label", *figures, "place", "winner", *pulls], rows)


def curves_csv(result: Result, labels: Sequence[str] = ()) -> str:
    """A row per strategy and plotted step: each curve's mean over the seeds, and its 95% interval."""

    def rows() -> Iterator[list[object]]:
        for label, outcome in zip(_names(result, labels), result.outcomes, strict=True):
            assert outcome.curves, "simulated with too little detail"
            columns = [outcome.curves.steps]
            for curve in (getattr(outcome.curves, name) for name in CURVES.values()):
                columns += [curve.mean, curve.mean - curve.margin, curve.mean + curve.margin]
            for values in zip(*(column.tolist() for column in columns), strict=True):
                yield [label, *(None if math.isnan(value) else value for value in values)]

    return _csv(["label", "step", *(name + end for name in CURVES for end in ("", "_low", "_high"))], rows())


def seeds_csv(result: Result, labels: Sequence[str] = ()) -> str:
    """A row per strategy and run. Rows with the same ``run`` met the same world."""
    steps = result.experiment.scored_steps
    rows = (
        [label, run, float(reward), float(reward / steps), float(regret), float(optimal / steps)]
        for label, outcome in zip(_names(result, labels), result.outcomes, strict=True)
        for run, (reward, regret, optimal) in enumerate(
            zip(outcome.total_reward, outcome.regret, outcome.optimal_pulls, strict=True)
        )
    )
    return _csv(["label", "run", "total_reward", "mean_reward", "regret", "optimal_share"], rows)


TABLES = {"summary": summary_csv, "curves": curves_csv, "seeds": seeds_csv}


def _names(result: Result, labels: Sequence[str]) -> list[str]:
    return [inert(label) for label in labels or result.experiment.labels()]


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue()
