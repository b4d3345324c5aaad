"""What the dashboard starts at once, starts on a click, or refuses."""

from collections.abc import Sequence
from typing import Any

from bandit_app import settings
from bandit_app.text.i18n import UserError
from bandit_app.work.pieces import Piece

QUICK_SECONDS = 0.4
CLICK_SECONDS = 2.0
MAX_KEPT_RUNS = 1_000_000  # seeds × strategies: 32 MB of final figures


def check_budget(pieces: Sequence[Piece[Any]]) -> None:
    """Raises ``UserError``, saying what to reduce, if the pieces are too much for a shared server."""
    seconds, budget = sum(piece.seconds for piece in pieces), settings.budget_seconds()
    kept = sum(piece.kept_runs for piece in pieces)
    if seconds > budget:
        largest = max(pieces, key=lambda piece: piece.seconds)
        share = 0.95 * budget / seconds
        raise UserError(
            "work.over_budget" if int(largest.steps * share) else "work.far_over_budget",
            seconds=round(seconds),
            budget=budget,
            steps=largest.steps,
            fitting=int(float(f"{int(largest.steps * share):.2g}")),
            factor=float(f"{seconds / budget + 0.05:.2g}"),
        )
    if kept > MAX_KEPT_RUNS:
        raise UserError("work.too_many_runs", kept=kept, limit=MAX_KEPT_RUNS)
