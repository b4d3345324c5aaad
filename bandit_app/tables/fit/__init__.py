"""The third stage: a table and its layout become arms."""

from dataclasses import replace

from bandit_app.text.i18n import UserError

from ..cells.table import Table
from ..notices import listing
from ..options import Shape
from ..roles.layout import Layout
from .dates import by_day
from .observations import fit_columns, fit_observations
from .result import Fit
from .summaries import fit_summaries
from .trust import thinness_warnings

_FITTERS = {Shape.OBSERVATIONS: fit_observations, Shape.COLUMNS: fit_columns}


def fit_arms(table: Table, layout: Layout) -> Fit:
    """Fit the arms, or ask what the layout leaves open. The result carries the notes of all three stages."""
    if layout.doubt and "arm" not in layout.open_roles:
        raise layout.doubt
    for role in layout.open_roles:
        if (question := layout.question(role)).answers:
            raise question
        raise UserError(f"tables.lacks.{role}", columns=listing(table.names, 30))
    if "date" in layout.columns:
        table = table.with_column(by_day(table.column(layout.columns["date"])))
    fit = _FITTERS.get(layout.shape, fit_summaries)(table.noting(*layout.notes), layout)
    return replace(fit, warnings=(*thinness_warnings(fit), *fit.warnings))
