"""From rows to the arms' figures: pooled, or within dates and segments if the arms' shares differ there."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

import numpy as np

from bandit_app.text.i18n import UserError

from ..limits import MAX_KEPT_DATED_CELLS, MAX_MAGNITUDE, MAX_SEGMENTS
from ..notices import answer, listing, shorten
from .groups import Groups
from .result import Fit, Segment, arms_of
from .rows import Rows
from .totals import MAYBE, SURELY, Averages, Totals, p_same_shares, ratio


def leads(rows: Rows, other: Averages) -> tuple[float, float]:
    """How many standard errors the leader is ahead of its rival under an ``other`` reading, in each."""
    sign, both = -1 if rows.design.lower_is_better else 1, (rows.averages, other)
    leader = (sign * both[0].means).argmax()
    pair = [leader, next(arm for arm in np.argsort(-sign * other.means) if arm != leader)]
    gaps = np.array([sign * (each.means[pair[0]] - each.means[pair[1]]) for each in both])
    errors = np.sqrt([ratio(each.sds**2, each.sizes * rows.worth)[pair].sum() for each in both])
    return tuple(ratio(gaps, errors))


def weakens(one: float, other: float) -> bool:
    """Whether a lead that may be proof under one reading is much less under the other."""
    return abs(one - other) > 1 and max(abs(one), abs(other)) > 2 and min(one, other) < 3.5


def compare(rows: Rows) -> Fit:
    design, strata, totals = rows.design, rows.dates, rows.daily
    segments = rows.grouped_by(design.segment) if design.segment else None
    if design.segment and not segments:
        raise UserError("tables.too_many_segments", column=shorten(design.segment), limit=MAX_SEGMENTS)
    if segments and p_same_shares((by_segment := rows.by_segment(segments)).counts) < MAYBE:
        # Where segments are too thin to share dates, they are compared over all dates.
        strata, totals = segments, by_segment if by_segment.within(rows.bernoulli) else rows.totals(segments)
    averages = totals.averages(rows.bernoulli)
    arms, within = (
        rows.given or arms_of(rows.bernoulli, rows.names, averages, rows.worth),
        averages.within_strata,
    )
    if wide := [arm.name for arm in arms if arm.sd > MAX_MAGNITUDE]:
        raise UserError("tables.too_spread", arm=shorten(wide[0]))
    daily, role, column = (
        rows.daily,
        "segment" if strata is segments else "date",
        shorten(strata.column if strata else ""),
    )
    if within:
        worth, count = round(sum(arm.sample_size or 0 for arm in arms)), round(totals.counts.sum())
        rows = rows.noting(f"within_{role}s", column=column, worth=worth, count=count)
        if rows.dates and role == "date" and (alone := daily.counts.any(axis=1) & ~daily.shared()).any():
            rows = rows.noting("unshared", dates=listing(compress(rows.dates.labels, alone)))
    elif p_same_shares(totals.counts) < SURELY:
        rows = rows.doubting(f"{role}s.apart", answer("pool", {role: ""}, column=column), column=column)
    fit = Fit("bernoulli" if rows.bernoulli else "gaussian", arms, notes=rows.table.notes, doubts=rows.doubts)
    if rows.dates and (ran := daily.counts.sum(axis=1) > 0).sum() > 1 and not (within and role == "segment"):
        fit = replace(fit, within_dates=within)
        if daily.counts[ran].size <= MAX_KEPT_DATED_CELLS:
            fit = replace(fit, dates=tuple(compress(rows.dates.labels, ran)), daily=daily.take(ran))
    if segments:
        fit = replace(fit, segment_column=segments.column, segments=tuple(_each(rows, segments, by_segment)))
    return replace(fit, design=design, lower_is_better=bool(design.lower_is_better))


def _each(rows: Rows, segments: Groups, totals: Totals) -> Iterator[Segment]:
    days, worth = len(totals.counts) // len(segments.labels), np.resize(rows.worth, len(rows.names))
    for index, name in enumerate(segments.labels):
        part = totals.take(slice(index * days, (index + 1) * days))
        if (ran := part.counts.sum(axis=0) >= (1 if rows.bernoulli else 2)).any():
            averages = part.take(arms=ran).averages(rows.bernoulli)
            arms = iter(arms_of(rows.bernoulli, [*compress(rows.names, ran)], averages, worth[ran]))
            yield Segment(name, tuple(next(arms) if there else None for there in ran))
