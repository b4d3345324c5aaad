"""The colours and dash patterns by which charts tell strategies apart.

After Okabe and Ito's and Paul Tol's colour-blind-safe sets, in mid tones that read on white and on black.
"""

from typing import NamedTuple


class LineStyle(NamedTuple):
    color: str  # as #RRGGBB
    dash: str  # as Plotly names it


ORANGE = LineStyle("#E69F00", "dash")
GREEN = LineStyle("#009E73", "dashdot")
PINK = LineStyle("#CC79A7", "dot")
BLUE = LineStyle("#1F7AC4", "solid")
RED = LineStyle("#D55E00", "longdash")
VIOLET = LineStyle("#8E6BD6", "longdashdot")
OLIVE = LineStyle("#999933", "solid")
BROWN = LineStyle("#A9744F", "dashdot")
SKY = LineStyle("#56B4E9", "dash")
WINE = LineStyle("#C2457A", "longdash")
TEAL = LineStyle("#44AA99", "dot")
GREY = LineStyle("#8C8C8C", "dot")

PALETTE = (ORANGE, GREEN, PINK, BLUE, RED, VIOLET, OLIVE, BROWN, SKY, WINE, TEAL, GREY)
# For strategies without a style of their own. The lesson's four come late, as they are often taken.
SPARE = (RED, SKY, VIOLET, OLIVE, WINE, BROWN, TEAL, ORANGE, GREEN, PINK, BLUE, GREY)
