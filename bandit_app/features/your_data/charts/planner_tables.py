"""The HTML tables of the Your data page. Every text in them is escaped."""

from html import escape

from bandit_app.charts.standings import cell, name_cell, table
from bandit_app.features.your_data.gains import Gains, Interval
from bandit_app.tables import Arm, Fit, Layout, Table
from bandit_app.tables.table import shorten
from bandit_app.text import names
from bandit_app.text.i18n import Texts, decimals_for
from bandit_core.intervals import MIN_RUNS, critical_value

PREVIEW_COLUMNS = 30


def preview(t: Texts, head: Table, layout: Layout | None) -> str:
    """The first rows as they were split, numbered as in a spreadsheet. Columns in use are marked."""
    used = {*layout.columns.values(), *layout.arm_columns} if layout else set()
    columns = head.columns[:PREVIEW_COLUMNS]
    rows = [
        [
            cell(str(number), css_class="ba-row-number"),
            *(cell(shorten(c.text(index), 30), css_class="ba-used" * (c.name in used)) for c in columns),
        ]
        for index, number in enumerate(columns[0].rows)
    ]
    return table([t("your_data.row"), *(shorten(column.name, 30) for column in columns)], rows)


def fitted_arms(t: Texts, fit: Fit) -> str:
    bernoulli = fit.rewards == "bernoulli"
    scale, unit = (100, "%") if bernoulli else (1, "")
    means = [scale * arm.mean for arm in fit.arms]
    size = max(2, decimals_for(max(means), 2)) if bernoulli else decimals_for(max(map(abs, means)), 4)
    decimals = max(size, decimals_for(max(means) - min(means), 2))
    rows = []
    for arm, mean in zip(fit.arms, means, strict=True):
        star = "★ " if mean == max(means) else ""
        interval = _mean_interval(arm, bernoulli)
        rows.append(
            [
                f'<th scope="row">{star}{escape(arm.name)}</th>',
                cell("?" if arm.count is None else t.number(arm.count)),
                cell(t.number(mean, decimals) + unit),
                cell(interval.span(t, decimals) if interval else "–"),
                *([] if bernoulli else [cell(t.amount(arm.sd))]),
            ]
        )
    columns = (
        ("arm", "count", "rate", "interval") if bernoulli else ("arm", "count", "mean", "interval", "sd")
    )
    return table((t(f"your_data.column.{column}") for column in columns), rows)


def _mean_interval(arm: Arm, bernoulli: bool) -> Interval | None:
    if arm.count and bernoulli:
        return Interval.of_share(arm.mean, arm.count).percentages()
    if arm.count and arm.count >= MIN_RUNS:
        return Interval.around(arm.mean, critical_value(arm.count) * arm.sd / arm.count**0.5)
    return None


def against_even_split(findings: Gains) -> str:
    t, rewards = findings.comparison.t, findings.rewards
    gain_decimals, bias_decimals = findings.gain_decimals, findings.bias_decimals
    arm_names = names.arm_names(t, findings.comparison.experiment.bandit)

    def signed(interval: Interval, decimals: int, *details: str) -> str:
        lines = filter(None, [interval.span(t, decimals), *details])
        return cell(t.number(interval.value, decimals, signed=True), "\n".join(lines))

    rows = []
    for position, row in enumerate(findings.rows):
        gained = [signed(row.gain, gain_decimals), cell(t.number(row.behind, 1) + "%")]
        arm = row.most_biased_arm
        rows.append(
            [
                name_cell(row.style),
                cell(t.number(row.total, gain_decimals)),
                *(gained if position else [cell("–")] * 2),
                cell(t.number(row.wrong_pick.value, 1) + "%", row.wrong_pick.span(t, 1)),
                signed(row.pick_bias, bias_decimals),
                signed(row.biases[arm], bias_decimals, shorten(arm_names[arm], 18)),
            ]
        )
    columns = (t(f"planner.column.{column}") for column in ("gain", "behind", "wrong", "pick_bias", "bias"))
    return table([t("verdict.column.strategy"), t(f"planner.unit.{rewards}"), *columns], rows)
