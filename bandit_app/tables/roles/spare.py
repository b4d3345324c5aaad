"""What the checks may find in the columns that have no role."""

from dataclasses import replace

from ..cells.profile import Profile
from ..cells.words import identifies_people, identifies_rows
from ..limits import MAX_SEGMENTS
from ..options import Shape
from .clues import Clues
from .layout import Layout

_MOST_CHECKED = 12  # columns of each kind


def with_spare_columns(layout: Layout, clues: Clues) -> Layout:
    spare = [each for each in clues.profiles if each.name not in layout.columns.values() and not each.dated]
    is_log = layout.shape is Shape.OBSERVATIONS and "count" not in layout.columns
    spare.sort(key=lambda each: not identifies_people(each.name))
    segments = [each for each in spare if _may_be_segments(each, is_log)]
    ids = [each for each in spare if identifies_rows(each.name) or (is_log and _may_be_people(each, clues))]
    numbers = [each for each in spare if each.numeric and not (each.money or each.binary or each in ids)]
    if is_log and not ids and clues.date and 2 * clues.date.distinct > clues.date.filled:
        ids = [clues.date]  # times of day tell rows apart, unless they were pasted twice
    names = [tuple(each.name for each in found[:_MOST_CHECKED]) for found in (segments, ids, numbers)]
    return replace(layout, segment_columns=names[0], identifiers=names[1], witnesses=names[2])


def _may_be_codes(column: Profile) -> bool:
    return (column.countable or column.binary) and column.meaning in (None, "id", "arm", "name")


def _may_be_segments(column: Profile, is_log: bool) -> bool:
    kinds = column.distinct + (column.filled < len(column.sample))  # the blanks are a segment too
    named = column.is_label or identifies_rows(column.name) or (column.binary and not is_log)
    return (named or _may_be_codes(column)) and 1 < kinds <= min(MAX_SEGMENTS, 0.75 * len(column.sample))


def _may_be_people(column: Profile, clues: Clues) -> bool:
    if identifies_people(column.name):
        return column.distinct > 5  # fewer are kinds of people
    if column.distinct < 4 or not (column.is_label or _may_be_codes(column)) or not clues.arms:
        return False
    # Values that fall in several arms are ages or towns. The sample shows it without a look at every row.
    return len(set(zip(column.sample, clues.arms[0].sample, strict=True))) < 1.4 * column.distinct
