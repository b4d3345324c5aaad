"""A table with a row per arm or strategy, for a page or a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bandit_app.charts import standings
from bandit_app.charts.comparison import StrategyStyle
from bandit_app.exports.text import printable, text_table


class Cell(NamedTuple):
    text: str
    detail: str = ""
    marked: bool = False


@dataclass(frozen=True)
class Listing:
    """All texts are plain. ``note`` explains the columns."""

    headings: Sequence[str]
    rows: Sequence[tuple[StrategyStyle, Sequence[Cell]]]
    note: str

    def html(self) -> str:
        rows = (
            [
                standings.name_cell(style),
                *(standings.cell(c.text, c.detail, "ba-clear" if c.marked else "") for c in cells),
            ]
            for style, cells in self.rows
        )
        return standings.table(self.headings, rows)

    def text(self) -> str:
        rows = [
            [printable(style.name), *(f"{c.text} ({c.detail})" if c.detail else c.text for c in cells)]
            for style, cells in self.rows
        ]
        return text_table([[printable(heading) for heading in self.headings], *rows], text_columns=1)
