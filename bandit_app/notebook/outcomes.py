"""The arguments of ``decide`` and ``plan``, as fitted arms."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, get_args

import pandas as pd

from bandit_app.features.your_data.fitted_arms import FittedArms, control_of
from bandit_app.notebook.frames import Frame, draft_of
from bandit_app.tables import MAX_BYTES, Answer, Draft, Question, Reading, Role
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.reader import read_file

Source: TypeAlias = "Frame | str | PathLike[str]"
TEXT_OPTIONS = {*get_args(Role), "unit", "segment", "success", "sheet"}  # a frame's labels may be numbers


def fitted(t: Texts, table: Source, control: object, options: Mapping[str, Any]) -> FittedArms:
    """Raises ``UserError`` for a table that is refused. A question says which keywords answer it."""
    try:
        reading = read_file(_draft(table, _corrections(options)))
    except Question as question:
        reading = Reading(error=question)
    if isinstance(error := reading.error, Question) and error.answers:
        raise UserError("notebook.answer_with", message=error.text(t), keywords=as_keywords(t, error.answers))
    if error:
        raise error
    assert reading.fit
    return FittedArms(t, reading.fit, control_of(reading.fit, None if control is None else str(control)))


def as_keywords(t: Texts, answers: Sequence[Answer]) -> str:
    written = (", ".join(f"{name}={_literal(value)}" for name, value in each.items()) for _, each in answers)
    return t("notebook.or").join(written)


def _literal(value: object) -> str:
    return repr(str(value) if isinstance(value, str) else value)


def _draft(table: Source, corrections: dict[str, Any]) -> Draft:
    if isinstance(table, str | PathLike):
        with Path(table).open("rb") as file:
            return Draft(file.read(MAX_BYTES + 1)).corrected(**corrections)
    if not isinstance(table, pd.DataFrame | pd.Series):
        raise UserError("notebook.not_a_table", kind=type(table).__name__)
    return draft_of(table, corrections)


def _corrections(options: Mapping[str, Any]) -> dict[str, Any]:
    """The flags whose names differ from the importer's own."""
    given = {
        name: str(value) if name in TEXT_OPTIONS else value
        for name, value in options.items()
        if value is not None
    }
    if "higher_is_better" in given:
        lower = not given.pop("higher_is_better")
        if given.setdefault("lower_is_better", lower) != lower:
            raise UserError("notebook.both_directions")
    if "arm_column" in given:
        given["arm_columns"] = [str(name) for name in given.pop("arm_column")]
    return given
