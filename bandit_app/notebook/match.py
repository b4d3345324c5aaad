"""What ``compare`` returns."""

from functools import cached_property

import pandas as pd
import plotly.graph_objects as go

from bandit_app.charts import board, standings
from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel
from bandit_app.charts.lottery import Lottery
from bandit_app.charts.spread import regret_spread
from bandit_app.exports import spreadsheets, text_report
from bandit_app.notebook import figures
from bandit_app.notebook.display import Shown, frame
from bandit_app.notebook.linking import link_to
from bandit_app.text.verdict import Sentence
from bandit_core import Experiment, Result
from bandit_core.document import checks


class Match(Shown):
    """A comparison. It shows as the verdict, the standings and three charts; ``print`` gives them as text."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._labels = [style.name for style in comparison.styles]
        self.result: Result = comparison.result
        self.experiment: Experiment = comparison.experiment

    @property
    def winner(self) -> str | None:
        """The label of the strategy that clearly beats every other, if one does."""
        winner = self.result.verdict.winner
        return None if winner is None else self._labels[winner]

    @property
    def typical_winner(self) -> str | None:
        """The label of the strategy that clearly has less regret than each other on most seeds."""
        winner = self.result.verdict.typical_winner
        return None if winner is None else self._labels[winner]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row per strategy, with the columns of the summary CSV."""
        return frame(spreadsheets.summary_rows(self.result, self._labels))

    @cached_property
    def curves(self) -> pd.DataFrame:
        """A row per strategy and plotted step."""
        return frame(spreadsheets.curves_rows(self.result, self._labels))

    @cached_property
    def seeds(self) -> pd.DataFrame:
        """A row per strategy and run."""
        return frame(spreadsheets.seeds_rows(self.result, self._labels))

    @property
    def charts(self) -> dict[str, list[str]]:
        """The names that ``figure`` takes, each with its views if it has several."""
        return {name: list(p.views) if len(p.views) > 1 else [] for name, p in self._panels.items()}

    def figure(self, chart: str | None = None, view: str | None = None) -> go.Figure:
        """One of ``charts``, or else the three main ones side by side."""
        if chart is None:
            return figures.side_by_side(board.first_screen(self._comparison), self._comparison.styles)
        panel = self._panels[checks.choice("chart", chart, self._panels)]
        return figures.titled(panel, view, self._comparison.caption)

    def link(self, site: str | None = None) -> str:
        """An address that opens this experiment in the dashboard at ``site``."""
        return link_to(self._comparison.t, site, self.experiment)

    @cached_property
    def _panels(self) -> dict[str, Panel]:
        comparison = self._comparison
        panels = [
            *board.first_screen(comparison),
            *board.learning_curves(comparison),
            regret_spread(comparison),
        ]
        if len(comparison.styles) > 1:
            lottery = Lottery.of(comparison)
            panels += lottery.panels(None)
        return {panel.name: panel for panel in panels}

    @property
    def _sentence(self) -> Sentence:
        return self._comparison.verdict

    def _standings(self) -> tuple[str, str]:
        return standings.ranking(self._comparison), self._comparison.caption

    def __str__(self) -> str:
        return text_report(self.result, self._comparison.t.language)
