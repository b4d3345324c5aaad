"""What the checks may find in the columns that have no role."""

from dataclasses import replace

from ..cells.profile import Profile
from ..cells.words import identifies_people, identifies_rows
from ..limits import MAX_SEGMENTS
from ..options import Shape
from .clues import Clues
from .layout import Layout
from .shape import MOST_OUTCOMES

_MOST_CHECKED = 12  # columns of each kind


def with_spare_columns(layout: Layout, clues: Clues) -> Layout:
    spare = [each for each in clues.profiles if each.name not in layout.columns.values() and not each.dated]
    is_log = layout.shape is Shape.OBSERVATIONS and "count" not in layout.columns
    spare.sort(key=lambda each: not identifies_people(each.name))
    segments, identifiers, witnesses = (
        tuple(each.name for each in found)[:_MOST_CHECKED]
        for found in (
            (each for each in spare if _may_be_segments(each, is_log)),
            (each for each in spare if identifies_rows(each.name) or (is_log and _may_be_people(each))),
            (
                each
                for each in spare
                if each.numeric and not (each.money or each.binary or identifies_rows(each.name))
            ),
        )
    )
    return replace(layout, segment_columns=segments, identifiers=identifiers, witnesses=witnesses)


def _may_be_codes(column: Profile) -> bool:
    return (column.countable or column.binary) and column.meaning in (None, "id", "arm", "name")


def _may_be_segments(column: Profile, is_log: bool) -> bool:
    if (
        not 1
        < column.distinct
        <= min(MOST_OUTCOMES if column.numeric else MAX_SEGMENTS, 0.75 * column.filled)
    ):
        return False
    return (
        column.is_label
        or _may_be_codes(column)
        or identifies_rows(column.name)
        or (column.binary and not is_log)
    )


def _may_be_people(column: Profile) -> bool:
    if identifies_people(column.name):
        return column.distinct > 5  # fewer are kinds of people
    return column.distinct >= 20 and (column.is_label or _may_be_codes(column))
