"""The one form that every shape of table takes: rows of numbers, each with its arm and its date."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cells.arrow import Codes, Floats, Integers, Mask, blocks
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
    bernoulli: bool
    arms: Groups
    dates: Groups | None
    sums: NDArray[Any]
    counts: Floats | None = None
    squares: Floats | None = None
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

    def take(self, which: Mask | Integers) -> "Rows":
        arms = replace(self.arms, codes=self.arms.codes[which])
        dates = self.dates and replace(self.dates, codes=self.dates.codes[which])
        arrays = ((name, getattr(self, name)) for name in ("sums", "counts", "squares", "blanks"))
        taken = {name: array[which] for name, array in arrays if array is not None}
        return replace(self, table=self.table.take(which), arms=arms, dates=dates, **taken)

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

    def tally(self, strata: Groups | None) -> Floats:
        """The observations by stratum and arm, with or without an outcome. Far quicker than ``totals``."""
        size, counts = len(self.names) * (len(strata.labels) if strata else 1), self.counts
        each = (
            np.bincount(at, None if counts is None else counts[rows], size) for rows, at in self._in(strata)
        )
        return np.asarray(sum(each), float).reshape(-1, len(self.names))

    def totals(self, strata: Groups | None) -> Totals:
        def parts() -> Iterator[tuple[slice, Codes, Floats, Floats]]:
            for rows, cells in self._in(strata):
                known = ~np.isnan(sums := self.sums[rows].astype(float))
                weights = known * (1.0 if self.counts is None else self.counts[rows])
                yield rows, cells, weights, np.where(known, sums, 0)

        size = len(self.names) * (len(strata.labels) if strata else 1)
        totals = np.zeros((3, size))
        for _, cells, weights, sums in parts():
            totals[:2] += np.bincount(cells, weights, size), np.bincount(cells, sums, size)
        means = ratio(totals[1], totals[0])
        for rows, cells, weights, sums in () if self.bernoulli else parts():
            between = weights * (ratio(sums, weights) - means[cells]) ** 2
            totals[2] += np.bincount(
                cells, between + (0 if self.squares is None else self.squares[rows]), size
            )
        added = Totals(*totals.reshape(3, -1, len(self.names)))
        return added.as_outcomes() if self.bernoulli else added

    def _in(self, strata: Groups | None) -> Iterator[tuple[slice, Codes]]:
        """The rows' places among strata × arms, in blocks so that a long table needs little more memory."""
        for rows in blocks(len(self.sums)):
            stratum = strata.codes[rows].astype(np.int64) if strata else np.int64(0)
            yield rows, stratum * len(self.names) + self.arms.codes[rows]
