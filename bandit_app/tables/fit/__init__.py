"""The fourth stage: a table and its layout become arms, and the checks raise their doubts."""

from dataclasses import replace

from bandit_app.text.i18n import UserError

from ..cells.table import Table
from ..notices import Notice, listing, shorten
from ..options import Design, Shape
from ..roles.layout import Layout
from .checks import CHECKS
from .checks.design import one_experiment
from .compare import compare
from .observations import column_rows, log_rows
from .result import Fit, thinness_warnings
from .rows import Rows
from .sense import judge, reward_warnings
from .summaries import summary_rows

_ROWS = {Shape.OBSERVATIONS: log_rows, Shape.COLUMNS: column_rows}


def fit_arms(table: Table, layout: Layout, design: Design) -> Fit:
    """Fit the arms, or ask what the layout leaves open. The result carries the notes of all stages."""
    if layout.asking and "arm" not in layout.open_roles:
        raise layout.asking
    for role in layout.open_roles:
        if (question := layout.question(role)).answers:
            raise question
        raise UserError(f"tables.lacks.{role}", columns=listing(table.names, 30))
    table = one_experiment(table.noting(*layout.notes), layout, design.only)
    rows = _ROWS.get(layout.shape, summary_rows)(table, layout, design)
    judge(rows)
    for check in CHECKS:
        rows = check(rows)
    fit = compare(rows)
    return replace(fit, warnings=(*thinness_warnings(fit), *reward_warnings(rows)), reading=_reading(rows))


def _reading(rows: Rows) -> tuple[Notice, ...]:
    """What a row is, where the arms are and what the outcome is."""
    layout, design = rows.layout, rows.design
    names = {str(role): shorten(name) for role, name in layout.columns.items()}
    names |= {"unit": shorten(design.unit or ""), "success": shorten(layout.success or "")}
    names["arms"] = listing((shorten(name, 30) for name in rows.names), 4)
    row, outcome = "sums" if rows.summed else "count" if "count" in names else "one", str(layout.shape)
    if design.running_totals:
        row = "running_totals"
    elif design.unit:
        row = "unit" if rows.units is None else "units"
    if "failures" in names:
        outcome = "against_failures" if "successes" in names else "all_but_failures"
    elif layout.success is not None:
        outcome = "success"
    phrases = f"row.{row}", "arms", f"outcome.{outcome}"
    if layout.shape is Shape.COLUMNS:
        phrases = "row.cells", "arm_columns", "outcome.columns"
    return tuple(Notice(f"tables.reading.{key}", names) for key in phrases)
