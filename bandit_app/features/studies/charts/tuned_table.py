"""Each strategy's chosen setting, with its regret on the seeds that chose it and on fresh ones."""

from collections.abc import Sequence
from html import escape

from bandit_app.charts.comparison import StrategyStyle
from bandit_app.charts.standings import cell, estimate_cell, name_cell, table
from bandit_app.features.studies.tuning import SweepTrials
from bandit_app.features.studies.wording import swept_text
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import regret_decimals
from bandit_core import Result


def tuned_table(
    t: Texts, swept: Sequence[SweepTrials], fresh: Result, styles: Sequence[StrategyStyle]
) -> str:
    decimals, rows = regret_decimals(fresh), []
    for index in fresh.verdict.ranking:
        found = swept[index]
        setting = swept_text(t, found.sweep, found.best.strategy) or t("tune.untuned")
        detail = f"<small>{escape(t('tune.at_edge', setting=setting) if found.edges else setting)}</small>"
        rows.append(
            [
                name_cell(styles[index]).replace("</th>", f"{detail}</th>"),
                cell(t.number(found.best.regret.mean, decimals)),
                estimate_cell(t, fresh.regrets[index], decimals),
            ]
        )
    return table((t(f"tune.column.{column}") for column in ("setting", "tuning", "fresh")), rows)
