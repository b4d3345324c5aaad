"""How a result shows itself: as text at a prompt, and in a notebook as HTML followed by a chart."""

import sys
from abc import ABC, abstractmethod
from html import escape
from importlib import import_module

import pandas as pd
import plotly.graph_objects as go

from bandit_app.assets import web_file
from bandit_app.exports.spreadsheets import Rows
from bandit_app.text.verdict import Sentence


def in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def frame(rows: Rows) -> pd.DataFrame:
    """What is missing is NaN, also in a column that has nothing else."""
    header = next(rows)
    table = pd.DataFrame(rows, columns=header)
    return table.astype(dict.fromkeys(table.columns[table.isna().all()], float))


class Shown(ABC):
    @property
    @abstractmethod
    def _sentence(self) -> Sentence: ...

    @abstractmethod
    def _standings(self) -> tuple[str, str]:
        """A table in HTML, and the plain note under it."""

    def _preface(self) -> str:
        """Plain text that stands above the verdict."""
        return ""

    @abstractmethod
    def figure(self) -> go.Figure: ...

    @property
    def verdict(self) -> str:
        """The verdict in words."""
        return " ".join(self._sentence)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._sentence.headline}>"

    def _repr_html_(self) -> str:
        (headline, evidence), (table, note) = self._sentence, self._standings()
        preface = f'<p class="ba-note">{escape(self._preface())}</p>' if self._preface() else ""
        return (
            '<div class="ba-notebook tex2jax_ignore mathjax_ignore">'  # a "$" in a label is no formula
            f"<style>{web_file('board.css')}{web_file('notebook.css')}</style>"
            f"{preface}"
            f'<p class="ba-verdict"><strong>{escape(headline)}</strong> {escape(evidence)}</p>'
            f'{table}<p class="ba-note">{escape(note)}</p></div>'
        )

    def _ipython_display_(self) -> None:
        bundle = {"text/plain": str(self), "text/html": self._repr_html_()}
        import_module("IPython.display").display(bundle, raw=True)
        if in_notebook():
            self.figure().show()
