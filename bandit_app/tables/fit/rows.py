"""The one form that every shape of table takes: rows of numbers, each with its arm and its date."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cells.arrow import Codes, Floats, Mask, blocks
from ..cells.table import Column, Table
from ..limits import MAX_DATED_CELLS, MAX_SEGMENTS
from ..notices import Answer, Doubt, Notice
from ..options import Design, Shape
from ..roles.layout import Layout
from .groups import Groups, group_by
from .result import Arm
from .totals import Averages, Totals, ratio


@dataclass(frozen=True, eq=False)
class Rows:
    """A row has ``counts`` observations, or one, and ``sums`` adds them up. ``blanks`` have NaN there.

    With a column per arm, the rows run through ``table`` once for each. ``squares`` adds up the squared
    distances from a row's own mean, and ``given`` holds arms that the table states outright. The checks
    set ``units``, each arm's number of people, and ``worth``, the share of its certainty that is real.
    """

    table: Table
    layout: Layout
    design: Design
    arms: Groups
    dates: Groups | None
    sums: NDArray[Any]
    counts: Floats | None = None
    squares: Floats | None = None
    bernoulli: bool = True
    blanks: Mask | None = None
    given: tuple[Arm, ...] = ()
    units: Floats | None = None
    worth: Floats | float = 1.0
    doubts: tuple[Doubt, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.arms.labels

    @property
    def summed(self) -> bool:
        """Whether each row sums up observations that differ."""
        return self.layout.shape not in (Shape.OBSERVATIONS, Shape.COLUMNS)

    @property
    def outcome(self) -> Column:
        names = (name for role, name in self.layout.columns.items() if role not in ("arm", "trials", "date"))
        return self.table.column(next(names, self.names[0]))

    @property
    def means(self) -> NDArray[Any]:
        return self.sums if self.counts is None else ratio(self.sums, self.counts)

    def cell(self, index: int | np.integer[Any]) -> dict[str, Any]:
        """The placeholders by which a message points at a row's outcome."""
        arm, row = divmod(int(index), self.table.row_count)
        return (self.table.column(self.layout.arm_columns[arm]) if arm else self.outcome).cell(row)

    def cells(self, marked: Mask) -> dict[str, Any]:
        """The same for the first marked row, with the ``count`` of them all."""
        count = marked.sum() if self.counts is None or self.summed else self.counts[marked].sum()
        return {**self.cell(marked.argmax()), "count": int(count)}

    def noting(self, key: str, /, **values: object) -> "Rows":
        return replace(self, table=self.table.noting(Notice(f"tables.note.{key}", values)))

    def doubting(self, case: str, /, *answers: Answer, **values: object) -> "Rows":
        return replace(self, doubts=(*self.doubts, Doubt.of(case, *answers, **values)))

    def taking(self, marked: Mask | None, value: float) -> "Rows":
        """With the marked outcomes taken as 0, or as NaN, which leaves them out."""
        return self if marked is None else replace(self, sums=np.where(marked, value, self.sums))

    def grouped_by(self, name: str, most: int = MAX_SEGMENTS) -> Groups | None:
        groups = group_by(self.table.column(name), most)
        return groups and replace(groups, codes=np.resize(groups.codes, len(self.sums)))

    @cached_property
    def daily(self) -> Totals:
        return self.totals(self.dates)

    @property
    def sizes(self) -> Floats:
        """Each arm's number of observations."""
        return np.asarray(self.daily.counts.sum(axis=0))

    @property
    def averages(self) -> Averages:
        return self.daily.averages(self.bernoulli)

    def by_segment(self, segments: Groups) -> Totals:
        """Each segment's dates, one segment after another. Too many dates count as one."""
        days = len(self.dates.labels) if self.dates else 1
        if not self.dates or days * len(segments.labels) * len(self.names) > MAX_DATED_CELLS:
            return self.totals(segments)
        codes = segments.codes.astype(np.int32) * days + self.dates.codes
        return self.totals(Groups(segments.column, self.dates.labels * len(segments.labels), codes))

    def added(self, strata: Groups | None, each: Callable[[slice, Codes], Floats | float]) -> Floats:
        """Sums by stratum and arm of what ``each`` gives for some rows and their places in the flat result.

        It takes a block of rows at a time, so that a long table needs little more memory.
        """
        sums = np.zeros(len(self.names) * (len(strata.labels) if strata else 1))
        for rows in blocks(len(self.sums)):
            places = self.arms.codes[rows] + (strata.codes[rows] * np.int64(len(self.names)) if strata else 0)
            sums += np.bincount(places, np.where(np.isnan(self.sums[rows]), 0, each(rows, places)), len(sums))
        return sums.reshape(-1, len(self.names))

    def weights(self, rows: slice) -> Floats | float:
        return 1.0 if self.counts is None else self.counts[rows]

    def tally(self, strata: Groups | None) -> Floats:
        return self.added(strata, lambda rows, _: self.weights(rows))

    def totals(self, strata: Groups | None) -> Totals:
        def squares(rows: slice, places: Codes) -> Floats:
            between: Floats = self.weights(rows) * (each_mean[rows] - means[places]) ** 2
            return between if self.squares is None else between + self.squares[rows]

        counts, sums = self.tally(strata), self.added(strata, lambda rows, _: self.sums[rows])
        if self.bernoulli:
            return Totals.of_outcomes(counts, sums)
        means, each_mean = ratio(sums, counts).ravel(), self.means
        return Totals(counts, sums, self.added(strata, squares))
