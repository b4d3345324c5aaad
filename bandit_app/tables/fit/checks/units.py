"""Whether rows are separate people, or some people have several."""

import re
from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ...cells.arrow import count_distinct, mixed, sums_by
from ...cells.table import Column
from ...cells.words import identifies_people, identifies_rows, meaning, says
from ...notices import answer, shorten
from ...options import Shape
from ..rows import Rows
from ..totals import ratio

_CODE = re.compile(r"(?=.*[^\W\d])(?=.*[\d@])\S+")  # such as "c530" or an address
_NEGLIGIBLE = 0.001  # of the rows
_APART = answer("no_unit", {"unit": ""})


def units(rows: Rows) -> Rows:
    if rows.design.unit:
        if rows.layout.shape is Shape.COLUMNS or rows.given:
            raise UserError("tables.needs_rows", option="unit")
        return _by_unit(rows, rows.table.column(rows.design.unit))
    if rows.design.unit == "" or rows.layout.shape is not Shape.OBSERVATIONS:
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
    is_time = column.name == rows.layout.columns.get("date")  # two people may come in the same second
    nearly_unique = people >= 0.8 * len(keys) and not (is_time or says(column.header, "things"))
    leads = column is rows.table.columns[0] and column.text(0).isdigit()
    coded = leads or identifies_rows(column.header) or _CODE.fullmatch(column.text(0)[:100])
    named = identifies_people(column.header)
    return (not named, people, shared, column.name) if named or stays or (nearly_unique and coded) else None


def _by_unit(rows: Rows, column: Column) -> Rows:
    _, first, codes = np.unique(column.fingerprints(), return_index=True, return_inverse=True)
    name, arms = {"column": shorten(column.name)}, rows.arms.codes
    if (shared := sums_by(codes, arms != arms[first][codes]) > 0).any():
        rest = rows.take(~shared[codes]).noting("shared_units", **name, count=int(shared.sum()))
        if (left := rest.sizes).min() < (1 if rows.bernoulli else 2):
            raise UserError("tables.all_shared", **name, arm=shorten(rows.names[left.argmin()]))
        return _by_unit(rest, rest.table.column(column.name))
    known = ~np.isnan(rows.sums)
    counts = sums_by(codes, known if rows.counts is None else known * rows.counts)
    sums, arms = sums_by(codes, np.where(known, rows.sums, 0)), arms[first]
    # A whole shop has many rows and hardly fails to convert once, so it keeps its rate per row.
    crowds = counts.mean() >= 10 and (sums > 0).mean() > 0.8 and not identifies_people(column.header)
    if rows.bernoulli and rows.counts is None and not crowds:
        merged = replace(rows.take(first), sums=np.where(counts > 0, sums > 0, np.nan), blanks=counts == 0)
        if rows.dates and merged.dates:  # a unit belongs to the date on which it was first seen
            days = merged.dates.codes.copy()
            np.minimum.at(days, codes, rows.dates.codes)
            merged = replace(merged, dates=replace(merged.dates, codes=days))
        return merged.noting("unit_converts", **name, rows=len(codes), units=len(first))
    # A mean's variance, with each unit as one cluster, against that of independent rows.
    means, sds, _, totals, _ = rows.daily.pooled()
    people = sums_by(arms, counts > 0)
    clustered = sums_by(arms, (sums - counts * means[arms]) ** 2) * ratio(people, people - 1)
    worth = np.where(clustered > 0, np.minimum(ratio(sds**2 * totals, clustered), 1), people / totals)
    # Few units say little about that variance: Student's t reaches this much further than a z of 3.
    worth /= (freedom := np.maximum(people - 1, 0.5)) * np.expm1(9 / freedom) / 9
    rows = replace(rows, worth=worth, units=np.bincount(arms).astype(float))
    return rows.noting("unit_certainty", **name, units=len(first), worth=max(int(worth @ totals), 1))
