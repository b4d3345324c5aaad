"""What a table's rows say about it, once the arms' column is known: evidence that needs no language."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..cells.arrow import Codes, Floats, sums_by
from ..cells.profile import Profile
from ..cells.table import Table
from ..cells.words import fold, identifies_rows, is_total_phrase
from ..limits import MAX_ARMS, MAX_NAME_LENGTH
from ..options import Role

_MOST_LABELS = 8


@dataclass(frozen=True, eq=False)
class Clues:
    """``arms`` holds the columns that are equally likely to name the arms."""

    table: Table
    profiles: Sequence[Profile]
    arms: Sequence[Profile]
    chosen: dict[Role, str]

    def given(self, role: Role) -> Profile | None:
        return next((each for each in self.profiles if each.name == self.chosen.get(role)), None)

    @cached_property
    def values(self) -> list[Profile]:
        """The columns that may hold counts or rewards. Beside a row per arm, a p-value or a lift does not."""
        taken, given = (*self.arms, self.date), (self.given("reward"), self.given("count"))
        free = (each for each in self.profiles if each.holds_values and each not in taken)
        free = (each for each in free if each.meaning != "statistic" or not self.row_per_arm)
        return sorted({*free, *filter(None, given)}, key=self.profiles.index)

    @cached_property
    def date(self) -> Profile | None:
        if "date" in self.chosen:
            return self.given("date")
        taken = {*self.chosen.values(), *(each.name for each in self.arms)}
        free = [each for each in self.profiles if each.name not in taken and len(each.texts) > 1]
        dated = [each for each in free if each.dated and _labels_every_row(each)]
        if not dated and self.arms and sum(each.holds_values for each in {*self.profiles} - {*self.arms}) > 2:
            # 1, 2, 3 once for each arm, under a header in any language.
            numbered = (each for each in free if each.meaning is None and each.enumerates)
            dated = [each for each in numbered if self.tell_rows_apart([self.arms[0], each])]
        return min(dated, key=lambda each: each.numeric, default=None)

    @cached_property
    def labels(self) -> list[Profile]:
        """The arms, the date and the segments, from left to right."""
        texts = [each for each in self.profiles if each.is_label and not each.holds_values]
        segments = [each for each in texts if each.distinct <= MAX_ARMS][:_MOST_LABELS]
        return [each for each in self.profiles if each in (*self.arms[:1], self.date, *segments)]

    @cached_property
    def row_per_arm(self) -> bool:
        return not all(each.repeats for each in self.arms)

    @cached_property
    def per_person(self) -> bool:
        """Whether some identifier is new in most rows."""
        ids = (each for each in self.profiles if each.meaning == "id" and identifies_rows(each.column.header))
        return any(2 * each.distinct > each.filled for each in ids if each not in self.arms)

    def _keys(self, columns: Collection[Profile]) -> list[tuple[str, ...]]:
        """The sampled rows' cells, with a pivot table's blanks filled in and totals left out."""
        rows: list[tuple[str, ...]] = []
        for row in zip(*(each.sample for each in self.profiles if each in columns), strict=True):
            if any(row) and not any(map(is_total_phrase, row)):
                blanks = next(index for index, cell in enumerate(row) if cell)
                rows.append((rows[-1] if rows else row)[:blanks] + row[blanks:])
        return rows

    def tell_rows_apart(self, columns: Collection[Profile]) -> bool:
        return len(set(rows := self._keys(columns))) == len(rows)

    @cached_property
    def gridded(self) -> bool:
        """Whether each arm has one row for each date or segment."""
        others = self._keys([each for each in self.labels if each not in self.arms[:1]])
        return bool(others) and len(set(others)) <= 0.75 * len(others) and self.tell_rows_apart(self.labels)

    @cached_property
    def arm_codes(self) -> Codes:
        names = self.arms[0].sample if self.arms else map(str, range(len(self.profiles[0].sample)))
        return np.unique([fold(name[:MAX_NAME_LENGTH]) for name in names], return_inverse=True)[1]

    def by_arm(self, column: Profile) -> Floats:
        return sums_by(self.arm_codes, column.numbers)

    def covers(self, trials: Profile, successes: Profile) -> bool:
        """Whether no arm would have more successes than trials."""
        return bool((self.by_arm(trials) >= self.by_arm(successes)).all())


def _labels_every_row(date: Profile) -> bool:
    """A date that only some rows have, such as a purchase's, is an outcome, unless each heads its rows."""
    rows = len(date.sample)
    heads = bool(date.sample[0]) and date.distinct == date.filled and rows == len(date.column)
    return heads or rows - date.filled <= max(3, 0.05 * rows)
