"""Turn a table of outcomes into arms, with the doubts that hold back a verdict on them.

    reading = understand(Draft(data).corrected(reward="converted"))

Four stages each take a value and return one, or raise ``UserError``: ``read`` (bytes to cells), ``tidy``
(cells to one table), ``roles`` (which column is what) and ``fit`` (the arms, and the checks).
"""

from .draft import OPTIONS, Draft, Head, Reading, understand
from .fit.result import Arm, Fit, Segment
from .fit.totals import Totals
from .limits import MAX_ARMS, MAX_BYTES
from .notices import Answer, Doubt, Notice, Question, shorten
from .options import Choices, Role, Shape
from .roles.layout import ROLES, Layout

__all__ = [
    "MAX_ARMS", "MAX_BYTES", "OPTIONS", "ROLES", "Answer", "Arm", "Choices", "Doubt", "Draft", "Fit", "Head",
    "Layout", "Notice", "Question", "Reading", "Role", "Segment", "Shape", "Totals",
    "shorten", "understand",
]  # fmt: skip
