"""Turn a table of outcomes into a bandit: read it, guess its layout, fit the arms.

    table = read_table(data)
    layout = guess_layout(table, Choices(reward="converted"))
    document = {"version": 1, "bandit": fit_arms(table, layout).bandit()}

Every stage gives a result or raises ``UserError``.
"""

from .cells.table import DecimalMark, Notice, Question, Table
from .fit import fit_arms
from .fit.result import Arm, Fit
from .fit.totals import Totals
from .limits import MAX_ARMS, MAX_BYTES
from .roles import guess_layout
from .roles.layout import ROLES, Choices, Layout, Role, Shape
from .tidy import read_table

__all__ = [
    "MAX_ARMS",
    "MAX_BYTES",
    "ROLES",
    "Arm",
    "Choices",
    "DecimalMark",
    "Fit",
    "Layout",
    "Notice",
    "Question",
    "Role",
    "Shape",
    "Table",
    "Totals",
    "fit_arms",
    "guess_layout",
    "read_table",
]
