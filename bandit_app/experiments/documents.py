"""Experiment documents as JSON text."""

import json
from typing import Any

from bandit_app.text.i18n import UserError
from bandit_core import Experiment

MAX_BYTES = 4_000_000  # room for 1,000 arms whose 200-character names are all escapes


def parse_json(data: bytes) -> Any:
    if len(data) > MAX_BYTES:
        raise UserError("error.too_long", megabytes=MAX_BYTES // 10**6)
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise UserError("error.bad_json", line=error.lineno, column=error.colno) from None
    except UnicodeDecodeError:
        raise UserError("error.not_text") from None
    except (ValueError, RecursionError):
        raise UserError("error.too_deep") from None


def read_experiment(data: bytes) -> Experiment:
    """Raises ``UserError`` if ``data`` is not JSON, and ``ExperimentError`` if it is no experiment."""
    return Experiment.from_dict(parse_json(data))
