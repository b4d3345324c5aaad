"""A result as plain text for a terminal."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence

from bandit_app.text import names
from bandit_app.text.i18n import Texts, decimals_for
from bandit_app.text.verdict import (
    interval_text,
    regret_decimals,
    spread_texts,
    verdict_sentence,
)
from bandit_core import Result
from bandit_core.stats.typical import Spread

WIDTH = 100
# Control characters, line separators, the marks that reverse text, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

TextRows = list[list[str]]  # headings first


def printable(text: str) -> str:
    """One line that cannot move a terminal's cursor or change its colours."""
    return _UNPRINTABLE.sub(" ", text)


def paragraph(*sentences: str) -> str:
    return textwrap.fill(printable(" ".join(filter(None, sentences))), WIDTH, break_on_hyphens=False)


def text_report(result: Result, language: str = "en") -> str:
    """The verdict, the ranking and the pairs, worded and rounded as on the dashboard."""
    t = Texts(language)
    labels = [printable(label) for label in names.labels(t, result.experiment)]
    blocks = [
        paragraph(*verdict_sentence(t, result, labels)),
        text_table(ranking_rows(t, result, labels), text_columns=1),
        _pairs(t, result, labels) if result.verdict.pairs else "",
        names.world_text(t, result.experiment),
    ]
    return "\n\n".join(filter(None, blocks))


def ranking_rows(t: Texts, result: Result, labels: Sequence[str]) -> TextRows:
    steps, decimals = result.experiment.scored_steps, regret_decimals(result)
    rewards = [outcome.total_reward.mean() / steps for outcome in result.outcomes]
    reward_decimals = decimals_for(max(map(abs, rewards)), 4)
    rows = [
        [
            t("verdict.column.strategy"),
            t("export.column.regret"),
            t("export.column.interval"),
            *(t(f"export.column.regret_{name}") for name in Spread._fields),
            t("verdict.column.reward"),
            t("verdict.column.optimal"),
        ]
    ]
    for index in result.verdict.ranking:
        outcome, regret = result.outcomes[index], result.regrets[index]
        rows.append(
            [
                labels[index],
                t.number(regret.mean, decimals),
                interval_text(t, regret, decimals),
                *spread_texts(t, result.spreads[index], decimals),
                t.number(rewards[index], reward_decimals),
                t.percent(outcome.optimal_pulls.mean() / steps, 1),
            ]
        )
    return rows


def _pairs(t: Texts, result: Result, labels: Sequence[str]) -> str:
    verdict, decimals = result.verdict, regret_decimals(result)
    rows = [
        ["A", "B", *(t(f"export.column.{name}") for name in ("difference", "interval", "median", "a_wins"))]
    ]
    for place, a in enumerate(verdict.ranking):
        for b in verdict.ranking[place + 1 :]:
            pair = verdict.pair(a, b)
            gap = t.number(pair.difference.mean, decimals, signed=True)
            shown = gap if pair.a_is_better else t("verdict.unclear", difference=gap)
            interval = interval_text(t, pair.difference, decimals)
            median = t.number(pair.median.value, decimals, signed=True)
            rows.append([labels[a], labels[b], shown, interval, median, t.percent(pair.a_wins_share)])
    return text_table(rows, text_columns=2)


def text_table(rows: TextRows, text_columns: int) -> str:
    """The first row is the heading. Text is aligned left and numbers right; an empty column is left out."""
    columns = []
    for position, (heading, *cells) in enumerate(zip(*rows, strict=True)):
        if any(cells):
            width = max(map(_width, [heading, *cells]))
            padded = [(cell, " " * (width - _width(cell))) for cell in (heading, "-" * width, *cells)]
            columns.append([cell + gap if position < text_columns else gap + cell for cell, gap in padded])
    return "\n".join("  ".join(line) for line in zip(*columns, strict=True))


def _width(text: str) -> int:
    """In a terminal's cells: East Asian characters take two, and combining marks none."""
    spacing = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)
