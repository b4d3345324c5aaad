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
from ..notices import Doubt, Notice
from ..options import Design, Shape
from ..roles.layout import Layout
from .groups import Groups, group_by
from .result import Arm
from .totals import Totals, ratio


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

    def cell(self, index: int | np.integer[Any]) -> dict[str, object]:
        """The placeholders by which a message points at a row's outcome."""
        arm, row = divmod(int(index), self.table.row_count)
        return (self.table.column(self.layout.arm_columns[arm]) if arm else self.outcome).cell(row)

    def how_many(self, rows: Mask) -> int:
        return int(rows.sum() if self.counts is None else self.counts[rows].sum())

    def noting(self, key: str, /, **values: object) -> "Rows":
        return replace(self, table=self.table.noting(Notice(f"tables.{key}", values)))

    def doubting(self, doubt: Doubt) -> "Rows":
        return replace(self, doubts=(*self.doubts, doubt))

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

    def by_segment(self, segments: Groups) -> Totals:
        """Each segment's dates, one segment after another. Too many dates count as one."""
        days = len(self.dates.labels) if self.dates else 1
        if not self.dates or days * len(segments.labels) * len(self.names) > MAX_DATED_CELLS:
            return self.totals(segments)
        codes = segments.codes.astype(np.int32) * days + self.dates.codes
        return self.totals(Groups(segments.column, self.dates.labels * len(segments.labels), codes))

    def tally(self, marked: Mask, strata: Groups | None = None) -> Floats:
        """How many observations the ``marked`` rows have, by stratum and arm."""
        return add_up(self.arms, strata, marked if self.counts is None else marked * self.counts).sums

    def totals(self, strata: Groups | None) -> Totals:
        totals = add_up(self.arms, strata, self.sums, self.counts, self.squares, spread=not self.bernoulli)
        return _as_outcomes(totals) if self.bernoulli else totals


def add_up(
    arms: Groups,
    strata: Groups | None,
    sums: NDArray[Any],
    counts: Floats | None = None,
    squares: Floats | None = None,
    spread: bool = False,
) -> Totals:
    """A block at a time, so that a long table needs little more memory. ``spread`` asks for the squares."""
    width = len(arms.labels)
    size = width * (len(strata.labels) if strata else 1)

    def parts() -> Iterator[tuple[slice, Codes, Floats, Floats]]:
        for rows in blocks(len(sums)):
            cells = arms.codes[rows] + width * (
                strata.codes[rows].astype(np.int64) if strata else np.int64(0)
            )
            known = ~np.isnan(block := sums[rows].astype(float))
            yield rows, cells, known * (1.0 if counts is None else counts[rows]), np.where(known, block, 0)

    totals = np.zeros((3, size))
    for _, cells, weights, values in parts():
        totals[:2] += np.bincount(cells, weights, size), np.bincount(cells, values, size)
    means = ratio(totals[1], totals[0])
    for rows, cells, weights, values in parts() if spread else ():
        between = weights * (ratio(values, weights) - means[cells]) ** 2
        totals[2] += np.bincount(cells, between if squares is None else between + squares[rows], size)
    return Totals(*totals.reshape(3, -1, width))


def _as_outcomes(totals: Totals) -> Totals:
    """As totals of 0s and 1s. Successes beyond a date's trials go back to the dates before it."""
    counts, sums = totals.counts, totals.sums.copy()
    if (sums > counts).any():
        excess = np.zeros(counts.shape[1])
        for date in (*range(len(counts) - 1, -1, -1), *range(len(counts))):
            waiting = sums[date] + excess
            sums[date] = np.minimum(waiting, counts[date])
            excess = waiting - sums[date]
    return Totals(counts, sums, sums - sums**2 / np.maximum(counts, 1))
