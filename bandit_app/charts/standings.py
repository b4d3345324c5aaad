"""The ranking and the pairwise comparison, as HTML tables. Every text in them is escaped."""

from collections.abc import Iterable
from html import escape

from bandit_app.charts.comparison import Comparison, StrategyStyle
from bandit_app.text.i18n import Texts, decimals_for
from bandit_app.text.verdict import interval_text, regret_decimals, spread_headings, spread_texts
from bandit_core.stats.intervals import Estimate


def name_cell(style: StrategyStyle) -> str:
    swatch = f'<span class="ba-swatch" style="background:{style.color}"></span>'
    return f'<th scope="row">{swatch}{escape(style.name)}</th>'


def cell(text: str, detail: str = "", css_class: str = "") -> str:
    small = f"<small>{escape(detail)}</small>" if detail else ""
    return f'<td class="{css_class}">{escape(text)}{small}</td>'


def estimate_cell(t: Texts, estimate: Estimate, decimals: int) -> str:
    return cell(t.number(estimate.mean, decimals), interval_text(t, estimate, decimals))


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """``headings`` are plain text, and ``rows`` hold cells from the functions above."""
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    return f'<div class="ba-table"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def ranking(comparison: Comparison) -> str:
    t, steps, decimals = comparison.t, comparison.experiment.scored_steps, regret_decimals(comparison.result)
    rewards = [outcome.total_reward.mean() / steps for outcome in comparison.result.outcomes]
    reward_decimals = decimals_for(max(map(abs, rewards)), 4)
    rows = []
    for index in comparison.result.verdict.ranking:
        outcome = comparison.result.outcomes[index]
        rows.append(
            [
                name_cell(comparison.styles[index]),
                estimate_cell(t, comparison.result.regrets[index], decimals),
                *map(cell, spread_texts(t, comparison.result.spreads[index], decimals)),
                cell(t.number(rewards[index], reward_decimals)),
                cell(t.percent(outcome.optimal_pulls.mean() / steps, 1)),
            ]
        )
    name, regret, *rest = (t(f"verdict.column.{key}") for key in ("strategy", "regret", "reward", "optimal"))
    return table([name, regret, *spread_headings(t), *rest], rows)


def pairwise(comparison: Comparison) -> str:
    """Row against column, in ranking order; each pair appears once."""
    t, verdict, decimals = comparison.t, comparison.result.verdict, regret_decimals(comparison.result)
    rows = []
    for place, a in enumerate(verdict.ranking[:-1]):
        row = [name_cell(comparison.styles[a]), *[cell("")] * place]
        for b in verdict.ranking[place + 1 :]:
            pair = verdict.pair(a, b)
            difference = t.number(pair.difference.mean, decimals, signed=True)
            wins = t("verdict.wins_share", share=t.percent(pair.a_wins_share))
            median = t(
                "verdict.median_difference", difference=t.number(pair.median.value, decimals, signed=True)
            )
            detail = "\n".join(filter(None, [interval_text(t, pair.difference, decimals), median, wins]))
            shown = difference if pair.a_is_better else t("verdict.unclear", difference=difference)
            row.append(cell(shown, detail, "ba-clear" if pair.a_is_better else ""))
        rows.append(row)
    return table(["", *(comparison.styles[index].name for index in verdict.ranking[1:])], rows)
