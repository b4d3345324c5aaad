"""The third stage: a table and its layout become arms."""

from dataclasses import replace

from bandit_app.text.i18n import UserError

from .layout import Layout, Shape
from .observations import fit_columns, fit_observations
from .result import Fit
from .summaries import fit_summaries
from .table import Table, listing
from .trust import thinness_warnings

_FITTERS = {Shape.OBSERVATIONS: fit_observations, Shape.COLUMNS: fit_columns}


def fit_arms(table: Table, layout: Layout) -> Fit:
    """Fit the arms. The result carries the notes of all three stages."""
    for role in layout.open_roles:
        if candidates := [name for name in layout.candidates[role] if name not in layout.columns.values()]:
            raise UserError(f"tables.choose.{role}", columns=listing(candidates, 30))
        raise UserError(f"tables.lacks.{role}", columns=listing(table.names, 30))
    fit = _FITTERS.get(layout.shape, fit_summaries)(table, layout)
    return replace(
        fit, warnings=(*thinness_warnings(fit), *fit.warnings), notes=table.notes + layout.notes + fit.notes
    )
