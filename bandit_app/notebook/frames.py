"""A DataFrame or a Series as a table for the importer, with what pandas knows of its columns."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from bandit_app.tables import Draft, Question, shorten
from bandit_app.tables.notices import listing
from bandit_app.text.i18n import UserError

Frame: TypeAlias = "pd.DataFrame | pd.Series[Any]"
_SIZES = "count", "size", "nunique"
_SUMMED_ROLES = {"shape", "trials", "successes", "failures", "rate", "mean", "sd"}


def draft_of(table: Frame, options: dict[str, Any]) -> Draft:
    """``options`` name the columns as the frame does. Durations become seconds, and their headers say so."""
    frame = _as_frame(table)
    labels = [[*map(str, label if isinstance(label, tuple) else [label])] for label in frame.columns.tolist()]
    names, headers = [" ".join(label).strip() for label in labels], dict[str, str]()
    frame = frame.set_axis(range(len(names)), axis=1)
    for place, name in enumerate(names):
        if pd.api.types.is_timedelta64_dtype(frame[place]):
            frame[place], headers[name] = frame[place].dt.total_seconds(), f"{name} (seconds)"
    frame.columns = pd.Index(names)
    if not options.keys() & _SUMMED_ROLES and (roles := _aggregates(frame, labels, options.get("reward"))):
        options = options | {"reward": None} | roles
    for option, value in options.items():
        if isinstance(value, str | list):
            renamed = [headers.get(name, name) for name in np.atleast_1d(value).tolist()]
            options = options | {option: renamed[0] if isinstance(value, str) else renamed}
    # The index is data after a groupby, and only numbers the rows otherwise.
    labelled = any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index)
    text = frame.rename(columns=headers).to_csv(index=labelled)
    return Draft(text.encode()).corrected(**{"decimal": ".", "header_row": 1} | options)


def _as_frame(table: Frame) -> pd.DataFrame:
    if isinstance(table, pd.DataFrame):
        is_crosstab = table.columns.name and set[object](table.columns) == {0, 1}
        return table.melt(value_name="count", ignore_index=False) if is_crosstab else table
    is_size = table.index.nlevels > 1 and table.index.is_unique and pd.api.types.is_integer_dtype(table)
    return table.to_frame(("count" if is_size else "value") if table.name is None else table.name)


def _aggregates(frame: pd.DataFrame, labels: list[list[str]], reward: str | None) -> dict[str, str]:
    """The roles of columns that ``agg`` or ``describe`` has named, such as ("revenue", "mean")."""
    figures: dict[str, dict[str, str]] = {}
    for label, name in zip(labels, frame.columns, strict=True):
        figures.setdefault(" ".join(label[:-1]), {})[label[-1]] = name
    outcomes = [outcome for outcome, own in figures.items() if own.keys() & {"mean", "sum"}]
    if len(outcomes) > 1 and reward is None:
        answers = ((outcome, {"reward": outcome}) for outcome in outcomes)
        raise Question("tables.choose.reward", *answers, columns=listing(outcomes))
    own = figures.get("".join(outcomes) if reward is None else reward, {})
    sizes = [each[size] for each in (own, *figures.values()) for size in _SIZES if size in each]
    # Plain headers are the user's own, and may give the spread under another name than "std".
    if not sizes or not own.keys() & {"mean", "sum"} or (len(labels[0]) == 1 and "std" not in own):
        return {}
    roles = {"trials": sizes[0]}
    if "mean" not in own:
        return roles | {"shape": "counts", "successes": own["sum"]}
    counts, means = (pd.to_numeric(frame[name], errors="coerce") for name in (sizes[0], own["mean"]))
    if "std" in own:  # 0s and 1s have exactly the variance that their mean implies
        variances = pd.to_numeric(frame[own["std"]], errors="coerce") ** 2
        binary = np.allclose(variances * (counts - 1), counts * means * (1 - means), rtol=1e-9)
    else:
        binary = np.allclose(counts * means, (counts * means.clip(0, 1)).round(), 0, 1e-6)
    if binary:
        return roles | {"shape": "rates", "rate": own["mean"]}
    if "std" not in own:
        raise UserError("notebook.needs_std", column=shorten(own["mean"]))
    return roles | {"shape": "means", "mean": own["mean"], "sd": own["std"]}
