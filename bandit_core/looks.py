"""The colours and dash patterns by which charts tell strategies apart.

After Okabe and Ito's and Paul Tol's colour-blind-safe sets, in mid tones that read on white and on black.
"""

from typing import NamedTuple


class Look(NamedTuple):
    color: str  # as #RRGGBB
    dash: str  # as Plotly names it


ORANGE = Look("#E69F00", "dash")
GREEN = Look("#009E73", "dashdot")
PINK = Look("#CC79A7", "dot")
BLUE = Look("#1F7AC4", "solid")
RED = Look("#D55E00", "longdash")
VIOLET = Look("#8E6BD6", "longdashdot")
OLIVE = Look("#999933", "solid")
BROWN = Look("#A9744F", "dashdot")
SKY = Look("#56B4E9", "dash")
WINE = Look("#C2457A", "longdash")
TEAL = Look("#44AA99", "dot")
GREY = Look("#8C8C8C", "dot")

PALETTE = (ORANGE, GREEN, PINK, BLUE, RED, VIOLET, OLIVE, BROWN, SKY, WINE, TEAL, GREY)
# For strategies without a look of their own. The lesson's four come late, as they are often taken.
SPARE = (RED, SKY, VIOLET, OLIVE, WINE, BROWN, TEAL, ORANGE, GREEN, PINK, BLUE, GREY)
