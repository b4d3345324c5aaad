"""A table with a row per arm or strategy, for a page or a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bandit_app.charts import standings
from bandit_app.charts.comparison import StrategyStyle
from bandit_app.exports.text import printable, text_table
from bandit_app.text.names import told_apart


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

    def shortened(self, width: int) -> "Listing":
        """With names that fit a printed page."""
        names = told_apart([style.name for style, _ in self.rows], width)
        rows = [
            (style._replace(name=name), cells) for name, (style, cells) in zip(names, self.rows, strict=True)
        ]
        return replace(self, rows=rows)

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
