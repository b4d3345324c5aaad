"""What ``tune`` returns."""

from functools import cached_property

import pandas as pd
import plotly.graph_objects as go

from bandit_app.charts.comparison import Comparison
from bandit_app.features.studies import terminal, wording
from bandit_app.features.studies.charts.sweeps import study_panel
from bandit_app.features.studies.charts.tuned_table import tuned_table
from bandit_app.features.studies.results import TuneResult
from bandit_app.notebook import figures
from bandit_app.notebook.display import Shown, frame
from bandit_app.notebook.linking import link_to
from bandit_app.notebook.match import Match
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence
from bandit_core import Strategy


class Tuning(Shown):
    """A parameter study. ``best`` holds each strategy at its best setting, and ``fresh`` their match."""

    def __init__(self, t: Texts, tuned: TuneResult) -> None:
        self._t, self._tuned = t, tuned
        self._styles = wording.study_styles(t, tuned.study, tuned.experiment)
        self.best: list[Strategy] = list(tuned.fresh.experiment.strategies)
        self.fresh = Match(Comparison.of(t, tuned.fresh))

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row per setting tried. Only the best of each strategy has figures on fresh seeds."""
        return frame(self._tuned.rows())

    def figure(self, view: str | None = None) -> go.Figure:
        """The view "regret" or "reward". A sweep of two parameters has a heat map too, which comes first."""
        t, experiment = self._t, self._tuned.experiment
        panel = study_panel(t, self._tuned.swept, self._styles, experiment.runs)
        return figures.titled(panel, view, names.world_text(t, experiment))

    def link(self, site: str | None = None) -> str:
        """An address that opens this study in the dashboard at ``site``."""
        return link_to(self._t, site, self._tuned.experiment, self._tuned.study)

    @property
    def _sentence(self) -> Sentence:
        return wording.tuned_sentence(self._t, self._tuned.swept, self._tuned.fresh, self._styles)

    def _standings(self) -> tuple[str, str]:
        table = tuned_table(self._t, self._tuned.swept, self._tuned.fresh, self._styles)
        return table, terminal.method_text(self._t, self._tuned)

    def __str__(self) -> str:
        return terminal.study_text(self._t, self._tuned)
