"""Reprs that fit a notebook's output. They leave things out, so never use one as a key or to compare."""

from collections.abc import Mapping

import numpy as np

MOST_ITEMS = 4
MOST_CHARACTERS = 40


def short_repr(owner: object, fields: Mapping[str, object] | None = None) -> str:
    """Such as ``Bandit(means=(0, 1, 2, 3, … 10 in all))``. ``fields`` are all attributes unless given."""
    shown = (f"{name}={_short(value)}" for name, value in (vars(owner) if fields is None else fields).items())
    return f"{type(owner).__name__}({', '.join(shown)})"


def _short(value: object) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return f"<{' × '.join(map(str, value.shape))} values>"
    if isinstance(value, tuple):
        more = [f"… {len(value)} in all"] if len(value) > MOST_ITEMS else []
        return f"({', '.join([*map(_short, value[:MOST_ITEMS]), *more])})"
    if isinstance(value, str) and len(value) > MOST_CHARACTERS:
        return repr(value[:MOST_CHARACTERS] + "…")
    return f"{value:.6g}" if isinstance(value, float) else repr(value)
