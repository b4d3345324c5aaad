"""How much the importer accepts."""

from bandit_app.text.i18n import UserError

MEGABYTE = 2**20
MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE
MAX_ARMS = 1_000
MAX_COLUMNS = 2_000
MAX_CELLS = 30_000_000
MAX_NAME_LENGTH = 200
MAX_MAGNITUDE = 1e12
MAX_SEGMENTS = 250
MAX_DATES = 10_000
MOST_EXPORTS = 3  # of one date. More rows than that are taken for its parts
# Dates × arms: what can be compared within dates, and what a fit keeps for charts.
MAX_DATED_CELLS = 1_000_000
MAX_KEPT_DATED_CELLS = 10_000


def check_extent(height: int, width: int) -> None:
    if width > MAX_COLUMNS:
        raise UserError("tables.too_many_columns", limit=MAX_COLUMNS, arms=MAX_ARMS)
    if height * width > MAX_CELLS:
        raise UserError("tables.too_many_cells", rows=height, columns=width)
