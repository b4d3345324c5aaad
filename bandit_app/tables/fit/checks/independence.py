"""How many separate observations the rows are worth, if people recur or whole rows differ."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ...cells.arrow import Codes, Floats, count_distinct, mixed, sums_by
from ...cells.table import Column
from ...cells.words import identifies_people, identifies_rows, meaning, says
from ...limits import MAX_DATED_CELLS, MAX_DATES
from ...notices import answer, shorten
from ...options import Shape
from ..groups import Groups
from ..rows import Rows
from ..totals import SURELY, chi_square_tail, ratio

_CODE = re.compile(r"(?=.*[^\W\d])(?=.*[\d@])\S+")  # such as "c530" or an address
_NEGLIGIBLE = 0.001  # of the rows
_MOST_FIXED_SEGMENTS = 12
_APART = answer("no_unit", {"unit": ""})


def units(rows: Rows) -> Rows:
    if rows.design.unit:
        if rows.layout.shape is Shape.COLUMNS or rows.given:
            raise UserError("tables.needs_rows", option="unit")
        return _by_unit(rows, rows.table.column(rows.design.unit))
    if rows.design.unit == "" or rows.layout.shape is not Shape.OBSERVATIONS:
        return rows
    if any(doubt.kind == "repeats" for doubt in rows.doubts):  # pasted rows repeat their IDs too
        return rows
    names = rows.layout.identifiers if rows.counts is None else ()
    if not (suspects := sorted(filter(None, (_repeating(rows, rows.table.column(name)) for name in names)))):
        return _events(rows)
    _, people, shared, name = suspects[0]
    values = {"column": shorten(name), "units": people, "rows": len(rows.sums), "shared": shared}
    if people >= (1 - _NEGLIGIBLE) * len(rows.sums):
        return rows.noting("few_repeats", **values)
    answers = [answer("unit", {"unit": name}, column=shorten(name)) for *_, name in suspects]
    case = "units.shared" if shared else "units.repeated"
    return rows.doubting(case, *answers, _APART, **values)


def _events(rows: Rows) -> Rows:
    """A "view" beside a "purchase" is no failure: the buyer had a view too, unless IDs say otherwise."""
    success = rows.layout.success or ""
    views = [each for each in rows.layout.outcomes if meaning(each) == "trials"]
    if not views or meaning(success) == "trials" or any(map(identifies_people, rows.layout.identifiers)):
        return rows
    return rows.doubting("units.events", _APART, view=shorten(views[0]), success=shorten(success))


def _repeating(rows: Rows, column: Column) -> tuple[bool, int, int, str] | None:
    """If the column is an ID that repeats: its rank, its distinct IDs, those in a further arm, its name."""
    keys = column.fingerprints()
    people = count_distinct(keys)
    again = len(keys) - people
    if not again:
        return None
    shared = count_distinct(mixed(keys, rows.arms.codes)) - people
    # In any language, a person's rows stay in one arm, where those of an age or a town fall in all.
    shares = np.bincount(rows.arms.codes) / len(keys)
    by_chance = min(float(1 - shares @ shares) * again, (len(shares) - 1) * people)
    stays = by_chance >= 8 and shared <= by_chance / 5 and people >= 5 * len(shares)
    stays |= not shared and 2 * len(shares) <= people <= again / 10  # a few whole shops
    is_time = column.name == rows.layout.columns.get("date")  # two people may come in the same second
    nearly_unique = people >= 0.8 * len(keys) and not (is_time or says(column.header, "things"))
    leads = column is rows.table.columns[0] and column.text(0).isdigit()
    coded = leads or identifies_rows(column.header) or _CODE.fullmatch(column.text(0)[:100])
    named = identifies_people(column.header)
    return (not named, people, shared, column.name) if named or stays or (nearly_unique and coded) else None


def _by_unit(rows: Rows, column: Column) -> Rows:
    _, first, codes, uses = np.unique_all(column.fingerprints())
    name, arms = {"column": shorten(column.name)}, rows.arms.codes
    if (shared := sums_by(codes, arms != arms[first][codes]) > 0).any():
        rows = rows.taking(shared[codes], np.nan).noting("shared_units", **name, count=int(shared.sum()))
        rows = rows if rows.blanks is None else replace(rows, blanks=rows.blanks & ~shared[codes])
        if rows.sizes.min() < (1 if rows.bernoulli else 2):
            raise UserError("tables.all_shared", **name, arm=shorten(rows.names[rows.sizes.argmin()]))
    known, arms = ~np.isnan(rows.sums), arms[first]
    counts, sums = (
        sums_by(codes, np.where(known, each, 0)) for each in (rows.weights(slice(None)), rows.sums)
    )
    said = {**name, "rows": int((~shared[codes]).sum()), "units": int((~shared).sum())}
    # A whole shop has many rows and hardly fails to convert once, so it keeps its rate per row.
    crowds = counts.mean() >= 10 and (sums > 0).mean() > 0.8 and not identifies_people(column.header)
    if rows.bernoulli and rows.counts is None and not crowds:
        # Each unit becomes a row, of the date on which it was first seen.
        first = np.lexsort([rows.dates.codes, codes])[np.cumsum(uses) - uses] if rows.dates else first
        won, blanks = np.full(len(codes), np.nan), np.zeros(len(codes), bool)
        won[first], blanks[first] = np.where(counts > 0, sums > 0, np.nan), (counts == 0) & ~shared
        return replace(rows, sums=won, blanks=blanks).noting("unit_converts", **said)
    # A mean's variance, with each unit as one cluster, against that of independent rows.
    means, sds, _, totals, _ = rows.daily.pooled()
    people = sums_by(arms, counts > 0)
    clustered = sums_by(arms, (sums - counts * means[arms]) ** 2) * ratio(people, people - 1)
    worth = np.where(clustered > 0, np.minimum(ratio(sds**2 * totals, clustered), 1), people / totals)
    worth /= _caution(np.maximum(people - 1, 0.5))
    rows = replace(rows, worth=worth, units=sums_by(arms, ~shared))
    return rows.noting("unit_certainty", **said, worth=max(int(worth @ totals), 1))


def _caution(freedom: Floats | int) -> Floats:
    """How much larger to take a variance from few units: Student's t reaches so far beyond a z of 3."""
    return np.asarray(freedom * np.expm1(9 / freedom) / 9)


def scatter(rows: Rows) -> Rows:
    if not rows.summed or rows.counts is None or len(rows.sums) == len(rows.names) or rows.design.unit:
        return rows
    counts, sums, arms = rows.counts, rows.sums, rows.arms.codes
    if rows.bernoulli and (late := sums > counts).any():
        counts, sums = counts * ~late, sums * ~late
    factors = _factors(rows)
    levels = sum(np.count_nonzero(sums_by(each, counts)) for each in factors)
    freedom = int(np.count_nonzero(counts) + 1 - levels)
    means = _fitted(factors, counts, sums)
    if rows.squares is None:
        chance = np.maximum(counts * means * (1 - means), counts > 0)
    else:
        chance = counts * ratio(sums_by(arms, rows.squares), sums_by(arms, np.maximum(counts - 1, 0)))[arms]
    misses = (sums - counts * means) ** 2
    statistic = ratio(misses, chance).sum()
    if statistic < 1.5 * freedom or chi_square_tail(statistic, freedom) >= SURELY:
        return rows
    # Large rows weigh most in a mean.
    times = max(statistic, len(sums) * misses.sum() / chance.sum()) / freedom * _caution(freedom)
    return replace(rows, worth=rows.worth / times).noting("scatter", times=round(float(times), 1))


def crossing(rows: Rows) -> Iterator[Groups]:
    """The other columns whose groups were split among the arms, where a campaign belongs to one arm."""
    layout, most = rows.layout, min(MAX_DATES, MAX_DATED_CELLS // len(rows.names))
    for name in dict.fromkeys([*layout.labels, *layout.segment_columns, *layout.identifiers]):
        groups = None if name in layout.columns.values() else rows.grouped_by(name, most)
        if groups and np.count_nonzero(rows.tally(groups)) >= 1.5 * len(groups.labels):
            yield groups


def _factors(rows: Rows) -> tuple[Codes, Codes]:
    """What may move a row's mean without being scatter: its arm in its segment, and its date.

    A few segments are the whole population, and what a date or a shop does to all arms cancels.
    """
    cells, strata = rows.arms.codes, rows.dates
    for groups in crossing(rows):
        if len(groups.labels) > _MOST_FIXED_SEGMENTS and groups.column != rows.design.segment and not strata:
            strata = groups
        else:
            cells = cells.astype(np.int64) * len(groups.labels) + groups.codes
            cells = np.unique(cells, return_inverse=True)[1] if cells.max() > len(cells) else cells
    return cells, strata.codes if strata else np.zeros_like(cells)


def _fitted(factors: tuple[Codes, Codes], counts: Floats, sums: Floats) -> Floats:
    """Least squares: each factor in turn takes up what the other leaves."""
    means, sizes = np.zeros(len(sums)), [sums_by(codes, counts) for codes in factors]
    for _ in range(200):
        for codes, size in zip(factors, sizes, strict=True):
            step = ratio(sums_by(codes, sums - counts * means), size)
            means += step[codes]
        if np.abs(step).max() <= 1e-6 * np.abs(means).max():
            break
    return means
