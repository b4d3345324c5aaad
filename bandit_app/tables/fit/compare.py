"""From rows to the arms' figures: pooled, or within dates and segments if the arms' shares differ there."""

from dataclasses import replace
from itertools import compress

import numpy as np

from bandit_app.text.i18n import UserError

from ..limits import MAX_KEPT_DATED_CELLS, MAX_MAGNITUDE, MAX_SEGMENTS
from ..notices import Doubt, Notice, answer, listing, shorten
from .groups import Groups
from .result import Fit, Segment, arms_of
from .rows import Rows
from .totals import Averages, Totals, p_same_shares

SURELY, MAYBE = 0.001, 0.2  # p-values


def averages_of(totals: Totals, bernoulli: bool) -> tuple[Averages, bool]:
    """The averages, and whether they are within strata. Pooling is exact, and right while shares hold."""
    pooled, p = totals.pooled(), p_same_shares(totals.counts)
    if p < MAYBE and (within := totals.within(bernoulli)):
        ends = [(each.means.argmax(), each.means.argmin()) for each in (pooled, within)]
        if p < SURELY or ends[0] != ends[1]:
            return within, True
    return pooled, False


def compare(rows: Rows) -> Fit:
    segments = rows.grouped_by(rows.design.segment) if rows.design.segment else None
    if rows.design.segment and not segments:
        raise UserError("tables.too_many_segments", column=shorten(rows.design.segment), limit=MAX_SEGMENTS)
    strata, totals = rows.dates, rows.daily
    if segments and p_same_shares((by_segment := rows.by_segment(segments)).counts) < MAYBE:
        # Where segments are too thin to share dates, they are compared over all dates.
        strata, totals = segments, by_segment if by_segment.within(rows.bernoulli) else rows.totals(segments)
    averages, within = averages_of(totals, rows.bernoulli)
    arms = rows.given or arms_of(rows.bernoulli, rows.names, averages, rows.worth)
    if wide := [arm.name for arm in arms if arm.sd > MAX_MAGNITUDE]:
        raise UserError("tables.too_spread", arm=shorten(wide[0]))
    fit = Fit("bernoulli" if rows.bernoulli else "gaussian", arms, doubts=rows.doubts)
    if strata:
        fit = _with_remarks(fit, "segments" if strata is segments else "dates", strata, totals, within)
    ran = rows.daily.counts.sum(axis=1) > 0
    if rows.dates and ran.sum() > 1 and not (within and strata is segments):
        fit = replace(fit, within_dates=within)
        if rows.daily.counts[ran].size <= MAX_KEPT_DATED_CELLS:
            fit = replace(fit, dates=tuple(compress(rows.dates.labels, ran)), daily=rows.daily.take(ran))
    if segments:
        fit = replace(fit, segment_column=segments.column, segments=_segments(rows, segments, by_segment))
    return fit


def _with_remarks(fit: Fit, kind: str, strata: Groups, totals: Totals, within: bool) -> Fit:
    column = {"column": shorten(strata.column)}
    if within:
        worth, count = sum(arm.sample_size or 0 for arm in fit.arms), round(totals.counts.sum())
        notes = [Notice(f"tables.note.within_{kind}", {**column, "worth": round(worth), "count": count})]
        if (alone := totals.counts.any(axis=1) & ~totals.shared()).any() and kind == "dates":
            notes.append(Notice("tables.note.unshared", {"dates": listing(compress(strata.labels, alone))}))
        return replace(fit, notes=tuple(notes))
    if p_same_shares(totals.counts) >= SURELY:
        return fit
    pooling = answer("pool", {"date" if kind == "dates" else "segment": ""}, **column)
    return replace(fit, doubts=(*fit.doubts, Doubt.of(f"{kind}.apart", pooling, **column)))


def _segments(rows: Rows, segments: Groups, totals: Totals) -> tuple[Segment, ...]:
    days, found = len(totals.counts) // len(segments.labels), []
    for index, name in enumerate(segments.labels):
        part = totals.take(slice(index * days, (index + 1) * days))
        ran = part.counts.sum(axis=0) >= (1 if rows.bernoulli else 2)
        if ran.any():
            figures = np.zeros((4, len(ran)))
            figures[:, ran] = averages_of(part.take(arms=ran), rows.bernoulli)[0]
            arms = arms_of(rows.bernoulli, rows.names, Averages(*figures), rows.worth)
            found.append(Segment(name, tuple(arm if arm.count else None for arm in arms)))
    return tuple(found)
