"""What a table's rows say about it, once the arms' column is known: evidence that needs no language."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..cells.arrow import Codes, Floats, sums_by
from ..cells.profile import Profile
from ..cells.table import Table
from ..cells.words import fold, identifies_rows, is_total_phrase
from ..limits import MAX_ARMS, MAX_NAME_LENGTH
from ..options import Role

MOST_LABELS = 8


@dataclass(frozen=True, eq=False)
class Clues:
    """``arms`` holds the columns that are equally likely to name the arms.

    ``directed`` says that the user has told which way is better.
    """

    table: Table
    profiles: Sequence[Profile]
    arms: Sequence[Profile]
    chosen: dict[Role, str]
    directed: bool = False

    def given(self, role: Role) -> Profile | None:
        name = self.chosen.get(role)
        return next((each for each in self.profiles if each.name == name), None) if name else None

    @cached_property
    def _numbers(self) -> list[Profile]:
        wanted = [name for role, name in self.chosen.items() if role not in ("arm", "date")]
        free = [each for each in self.profiles if each not in (*self.arms, self.given("date"))]
        summed = self.row_per_arm  # so that a p-value or a lift is about the comparison
        outcomes = [
            each for each in free if each.holds_values and not (summed and each.meaning == "statistic")
        ]
        return [each for each in free if each in outcomes or each.name in wanted]

    @cached_property
    def values(self) -> list[Profile]:
        """The columns that may hold counts or rewards."""
        return [each for each in self._numbers if each is not self.date]

    @cached_property
    def date(self) -> Profile | None:
        if "date" in self.chosen:
            return self.given("date")
        free = [each for each in self.profiles if each not in self.arms and each.distinct > 1]
        free = [each for each in free if each.name not in self.chosen.values()]
        # A date that only some rows have, such as that of a purchase, is itself an outcome.
        dated = [each for each in free if each.dated and each.labels_every_row]
        if not dated and len(self._numbers) > 2 and self.arms:
            dated = [each for each in free if each.meaning is None and self._numbers_the_periods(each)]
        return min(dated, key=lambda each: each.numeric, default=None)

    def _numbers_the_periods(self, column: Profile) -> bool:
        """1, 2, 3 once for each arm, under a header in any language."""
        rows = list(zip(self.arms[0].sample, column.sample, strict=True))
        return column.enumerates and not column.binary and len(set(rows)) == len(rows)

    @cached_property
    def labels(self) -> list[Profile]:
        """The arms, the date and the segments, from left to right."""
        segments = [each for each in self.profiles if each.is_label and each.distinct <= MAX_ARMS]
        segments = [each for each in segments if not each.holds_values][:MOST_LABELS]
        return [each for each in self.profiles if each in (*self.arms[:1], self.date, *segments)]

    @property
    def row_per_arm(self) -> bool:
        return bool(self.arms) and not all(each.repeats for each in self.arms)

    @cached_property
    def per_person(self) -> bool:
        """Whether some identifier is new in most rows."""
        identifiers = (
            each for each in self.profiles if each.meaning == "id" and identifies_rows(each.column.header)
        )
        return any(2 * each.distinct > each.filled for each in identifiers if each not in self.arms)

    def keys(self, columns: Sequence[Profile]) -> list[tuple[str, ...]]:
        """The sampled rows' cells, with a pivot table's blanks filled in and totals left out."""
        rows: list[tuple[str, ...]] = []
        for row in zip(*(each.sample for each in self.profiles if each in columns), strict=True):
            if any(row) and not any(map(is_total_phrase, row)):
                blanks = next(index for index, cell in enumerate(row) if cell)
                rows.append((rows[-1] if rows else row)[:blanks] + row[blanks:])
        return rows

    def tell_rows_apart(self, columns: Sequence[Profile]) -> bool:
        rows = self.keys(columns)
        return len(set(rows)) == len(rows)

    @cached_property
    def gridded(self) -> bool:
        """Whether each arm has one row for each date or segment."""
        others = self.keys([each for each in self.labels if each not in self.arms[:1]])
        return bool(others) and len(set(others)) <= 0.75 * len(others) and self.tell_rows_apart(self.labels)

    @cached_property
    def has_lone_row(self) -> bool:
        """Whether a short table has an arm with a single row, which a log would not."""
        uses = Counter(filter(None, self.arms[0].sample))
        return self.table.row_count <= 5 * len(uses) and 1 in uses.values()

    def by_arm(self, column: Profile) -> Floats:
        if not self.arms:
            return column.counts
        return sums_by(self._arm_of_sample, column.counts)

    @cached_property
    def _arm_of_sample(self) -> Codes:
        return np.unique([fold(name[:MAX_NAME_LENGTH]) for name in self.arms[0].sample], return_inverse=True)[
            1
        ]

    def is_share_of(self, rate: Profile, count: Profile) -> bool:
        """Whether the rate only says what part of its arm's count a row has."""
        arms = self._arm_of_sample
        one, other = (
            each / np.maximum(sums_by(arms, each), 1e-9)[arms] for each in (rate.numbers, count.counts)
        )
        return np.allclose(one, other, rtol=0, atol=0.05)

    def covers(self, trials: Profile, successes: Profile) -> bool:
        """Whether no arm would have more successes than trials."""
        return bool((self.by_arm(trials) >= self.by_arm(successes)).all())
