"""What the operator can set through the environment (or, on Community Cloud, as top-level secrets)."""

import math
import os
from pathlib import Path

from platformdirs import user_data_path

from bandit_app.text.i18n import UserError

LARGEST = 10**9  # seconds or megabytes: beyond any machine, and far from overflow
MEMORY_VARIABLE = "BANDIT_ARENA_MEMORY_MB"


def _positive(variable: str, default: float) -> float:
    text = os.environ.get(variable, str(default))
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value <= LARGEST:
        raise UserError("error.setting", variable=variable, value=text, most=LARGEST)
    return value


def budget_seconds() -> float:
    """The largest job that the dashboard accepts, in estimated seconds."""
    return _positive("BANDIT_ARENA_BUDGET", 300)


def cache_bytes() -> int:
    return int(_positive("BANDIT_ARENA_CACHE_MB", 64) * 10**6)


def memory_bytes() -> int:
    """What the server may take with its workers. Reading a large table gets the part that is free."""
    return int(_positive(MEMORY_VARIABLE, 600) * 10**6)


def public_url() -> str:
    """The address that shared links start with, if it is not the one in the browser."""
    return os.environ.get("BANDIT_ARENA_PUBLIC_URL", "").strip()


def data_folder() -> Path:
    """Where rooms are kept."""
    chosen = os.environ.get("BANDIT_ARENA_DATA", "").strip()
    return Path(chosen).expanduser() if chosen else user_data_path("bandit-arena", appauthor=False)
