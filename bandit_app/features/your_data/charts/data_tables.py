"""A table as it was read, and its arms, in HTML. Every text in them is escaped."""

from html import escape

from bandit_app.charts.standings import cell, table
from bandit_app.features.your_data.fitted_arms import samples_of
from bandit_app.tables import Fit, Layout, shorten
from bandit_app.tables.draft import HEAD_COLUMNS, Head
from bandit_app.text.i18n import Texts, decimals_for
from bandit_core.ab_test.posteriors import Posteriors


def preview(t: Texts, head: Head, layout: Layout | None) -> str:
    """The first rows as they were split, numbered as in a spreadsheet. Columns in use are marked."""
    used = {*layout.columns.values(), *layout.arm_columns} if layout else set()
    names = head.names[:HEAD_COLUMNS]
    rows = [
        [
            cell(str(number), css_class="ba-row-number"),
            *(
                cell(text, css_class="ba-used" * (name in used))
                for name, text in zip(names, texts, strict=True)
            ),
        ]
        for number, texts in head.first_rows.items()
    ]
    return table([t("your_data.row"), *(shorten(name, 30) for name in names)], rows)


def fitted_arms(t: Texts, fit: Fit) -> str:
    bernoulli = fit.rewards == "bernoulli"
    scale, unit = (100, "%") if bernoulli else (1, "")
    means = [scale * arm.mean for arm in fit.arms]
    size = max(2, decimals_for(max(means), 2)) if bernoulli else decimals_for(max(map(abs, means)), 4)
    decimals = max(size, decimals_for(max(means) - min(means), 2))
    rows = []
    for arm, mean, interval in zip(fit.arms, means, _intervals(fit), strict=True):
        bounds = [t.number(scale * bound, decimals) for bound in interval]
        rows.append(
            [
                f'<th scope="row">{escape(arm.name)}</th>',
                cell("?" if arm.count is None else t.number(arm.count)),
                cell(t.number(mean, decimals) + unit),
                cell(t("verdict.interval", low=bounds[0], high=bounds[1]) if bounds else "–"),
                *([] if bernoulli else [cell(t.amount(arm.sd))]),
            ]
        )
    columns = (
        ("arm", "count", "rate", "interval") if bernoulli else ("arm", "count", "mean", "interval", "sd")
    )
    return table((t(f"your_data.column.{column}") for column in columns), rows)


def _intervals(fit: Fit) -> list[list[float]]:
    """Those of Decide's posteriors, stretched to hold a rate of 0% or 100%. Without counts, empty."""
    samples = samples_of(fit)
    if samples.counts is None:
        return [[] for _ in fit.arms]
    bounds = Posteriors.of(samples).quantiles(0.025, 0.975).tolist()
    return [
        [min(low, mean), max(high, mean)] for (low, high), mean in zip(bounds, samples.means, strict=True)
    ]
