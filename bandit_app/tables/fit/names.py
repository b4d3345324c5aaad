"""Group a column's cells into named arms."""

import numpy as np
from numpy.typing import NDArray

from bandit_app.text.i18n import UserError

from ..cells.arrow import Codes, Integers, blocks
from ..cells.table import Column
from ..cells.words import fold, tidy
from ..limits import MAX_ARMS, MAX_NAME_LENGTH
from ..notices import Notice, listing, shorten


def check_arm_count(names: list[str]) -> None:
    if len(names) > MAX_ARMS:
        raise UserError("tables.too_many_arms", limit=MAX_ARMS)
    if len(names) == 1:
        raise UserError("tables.one_arm", arm=shorten(names[0]))
    if not names:
        raise UserError("tables.no_arms")


def _uses(codes: Codes, texts: int) -> Integers:
    return sum(
        (np.bincount(codes[rows], minlength=texts) for rows in blocks(len(codes))), np.zeros(texts, int)
    )


def group_arms(column: Column) -> tuple[list[str], NDArray[np.int16], list[Notice]]:
    """The names in order of appearance, and each row's arm. Letter case and spacing do not count."""
    first, codes = column.distinct()
    arm_of: dict[str, int] = {}
    spellings: list[dict[str, int]] = []
    arms = []
    for index, uses in zip(first, _uses(codes, len(first)), strict=True):
        name = tidy(column.text(index))
        if not name:
            raise UserError("tables.no_name", **column.cell(index))
        if len(name) > MAX_NAME_LENGTH:
            raise UserError("tables.long_name", **column.cell(index), limit=MAX_NAME_LENGTH)
        arm = arm_of.setdefault(fold(name), len(arm_of))
        if arm == MAX_ARMS:
            raise UserError("tables.too_many_names", **column.cell(index), limit=MAX_ARMS)
        if arm == len(spellings):
            spellings.append({})
        spellings[arm][name] = spellings[arm].get(name, 0) + int(uses)
        arms.append(arm)
    names = [max(uses, key=uses.__getitem__) for uses in spellings]
    check_arm_count(names)
    merged = [" = ".join(uses) for uses in spellings if len(uses) > 1]
    notes = [Notice("tables.note.merged_names", {"names": listing(merged)})] if merged else []
    return names, np.array(arms, dtype=np.int16)[codes], notes
