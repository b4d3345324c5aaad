"""Experiment documents as JSON text."""

import json
import warnings
from collections import Counter
from collections.abc import Callable
from typing import Any

from bandit_app.text.i18n import UserError
from bandit_core import Experiment, NoEffectWarning
from bandit_core.document.errors import describe

MAX_BYTES = 4_000_000  # room for 1,000 arms whose 200-character names are all escapes

Notify = Callable[[UserError], object]


def _warn(notice: UserError) -> None:
    warnings.warn(str(notice), NoEffectWarning, stacklevel=3)


def parse_json(data: bytes, notify: Notify = _warn) -> Any:
    """Of a key given twice the last counts, as it does in stored files, and ``notify`` is told."""
    if len(data) > MAX_BYTES:
        raise UserError("error.too_long", megabytes=MAX_BYTES // 10**6)
    repeated: dict[str, None] = {}

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(entries := dict(pairs)) < len(pairs):
            repeated.update((key, None) for key, count in Counter(k for k, _ in pairs).items() if count > 1)
        return entries

    try:
        document = json.loads(data, object_pairs_hook=as_object)
    except json.JSONDecodeError as error:
        raise UserError("error.bad_json", line=error.lineno, column=error.colno) from None
    except UnicodeDecodeError:
        raise UserError("error.not_text") from None
    except (ValueError, RecursionError):
        raise UserError("error.too_deep") from None
    if repeated:
        shown = ", ".join(map(describe, list(repeated)[:5])) + ", …" * (len(repeated) > 5)
        notify(UserError("error.repeated_keys", keys=shown))
    return document


def read_experiment(data: bytes, notify: Notify = _warn) -> Experiment:
    """Raises ``UserError`` if ``data`` is not JSON, and ``ExperimentError`` if it is no experiment."""
    return Experiment.from_dict(parse_json(data, notify))
