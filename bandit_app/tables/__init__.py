"""Turn a table of outcomes into a bandit: read it, guess its layout, fit the arms.

    table = read_table(data)
    layout = guess_layout(table, Choices(reward="converted"))
    document = {"version": 1, "bandit": fit_arms(table, layout).bandit()}

Every stage gives a result or raises ``UserError``.
"""

from .fit import fit_arms
from .guess import guess_layout
from .layout import ROLES, Choices, Layout, Role, Shape
from .limits import MAX_ARMS, MAX_BYTES
from .read import read_table
from .result import Arm, Fit
from .table import DecimalMark, Notice, Question, Table
from .totals import Totals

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
