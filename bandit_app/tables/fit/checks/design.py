"""Checks of the comparison: which way is better, and whether like is compared with like."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ...cells.arrow import Floats, Mask, matches, sums_by
from ...cells.words import NONE, says_cost
from ...notices import Doubt, answer, listing, shorten
from ..compare import MAYBE, SURELY, averages_of
from ..rows import Rows
from ..totals import Averages, chi_square_tail, p_same_shares, ratio

_MANY_EXPECTED = 15  # outcomes; to find none of them is no chance


def direction(rows: Rows) -> Rows:
    columns, success = rows.layout.columns, rows.layout.success
    if rows.design.lower_is_better is not None or ("failures" in columns and "successes" not in columns):
        return rows
    names = [rows.outcome.header] if "arm" in columns else rows.names
    if success is not None:  # "churn" being "yes", or "status" being "churned"
        names = [f"{names[0]}: {success}"]
    titles = [str(note.values["value"]) for note in rows.table.notes if note.key == "tables.note.title_rows"]
    if "arm" not in columns and any(map(says_cost, titles)):  # with a column per arm, only a title names it
        names = titles
    if not all(map(says_cost, names)):
        return rows
    answers = answer("lower", {"lower_is_better": True}), answer("higher", {"lower_is_better": False})
    return rows.doubting(Doubt.of("direction", *answers, column=shorten(names[0])))


def split(rows: Rows) -> Rows:
    told = (rows.design.split or "").strip().casefold()
    if told == "any":
        return rows
    if rows.summed and not rows.layout.has_trials:
        if told:
            raise UserError("tables.needs_counts", option="split")
        return rows
    shares = _shares(told, rows) if told else np.full(len(rows.names), 1 / len(rows.names))
    daily = rows.daily.counts + (0 if rows.blanks is None else rows.tally(rows.blanks, rows.dates))
    if any(doubt.kind in ("units", "running_totals") for doubt in rows.doubts):  # the counts are in doubt
        return rows
    counts, judged = daily.sum(axis=0) if rows.units is None else rows.units, np.ones(len(shares), bool)
    if not told and p_same_shares(daily) < SURELY:
        # An arm that starts or stops does not excuse the split between those that ran throughout.
        judged &= daily[daily.any(axis=1)].all(axis=0)
        if judged.sum() < 2 or p_same_shares(daily[:, judged]) < MAYBE:
            return rows
    if _fits(counts[judged], shares[judged] / shares[judged].sum(), spread := _spread_of_sizes(rows)):
        return rows
    percents = 100 * counts / counts.sum()
    guesses = (step * np.round(percents / step) for step in (10, 5))
    round_ = [
        each for each in guesses if each.all() and each.sum() == 100 and _fits(counts, each / 100, spread)
    ]
    answers = [
        answer("split", {"split": _written(each, ",")}, split=_written(each, " : ")) for each in round_[:1]
    ]
    found = listing(
        (f"{shorten(rows.names[arm], 30)} {counts[arm]:.0f}" for arm in np.flatnonzero(judged)), 6
    )
    intended = {"split": shorten(_written(100 * shares, " : "))} if told else {}
    case = "split.told" if told else "split.even"
    return rows.doubting(
        Doubt.of(case, *answers, answer("any_split", {"split": "any"}), counts=found, **intended)
    )


def _written(percents: Floats, between: str) -> str:
    return between.join(f"{each:.0f}" for each in percents)


def _shares(told: str, rows: Rows) -> Floats:
    with suppress(ValueError):
        shares = np.array([float(part) for part in re.findall(r"[^\s,;:/%]+", told)])
        if len(shares) == len(rows.names) and (shares > 1e-9).all() and (shares < 1e15).all():
            return np.asarray(shares / shares.sum())
    raise UserError(
        "tables.not_a_split", value=shorten(told), count=len(rows.names), arms=listing(rows.names)
    )


def _fits(counts: Floats, shares: Floats, spread: float) -> bool:
    expected = shares * counts.sum()
    return chi_square_tail(((counts - expected) ** 2 / expected).sum() / spread, len(counts) - 1) >= SURELY


def _spread_of_sizes(rows: Rows) -> float:
    """Where whole rows, such as campaigns, were given an arm, their sizes add to a split's variance."""
    arms, counts, layout = rows.arms.codes, rows.counts, rows.layout
    if counts is None or not rows.summed or rows.dates or rows.design.unit or np.bincount(arms).min() < 3:
        return 1.0
    for name in {*layout.labels, *layout.segment_columns, *layout.identifiers} - {rows.arms.column}:
        codes = rows.table.column(name).distinct[1]
        if len(np.intersect1d(codes[arms == 0], codes[arms == 1])):  # each segment was split among the arms
            return 1.0
    usual = (sums_by(arms, counts) / np.bincount(arms))[arms]
    return max(float(((counts - usual) ** 2).sum() / (len(arms) - len(rows.names)) / counts.mean()), 1.0)


def _leads(rows: Rows, one: Averages, other: Averages) -> tuple[float, float]:
    """How many standard errors the leader of ``one`` is ahead of its rival in ``other``, in each."""
    sign = -1 if rows.design.lower_is_better else 1
    leader = (sign * one.means).argmax()
    pair = [leader, next(arm for arm in np.argsort(-sign * other.means) if arm != leader)]
    gaps = np.array([sign * (each.means[pair[0]] - each.means[pair[1]]) for each in (one, other)])
    errors = np.sqrt([ratio(each.sds**2, each.sizes * rows.worth)[pair].sum() for each in (one, other)])
    first, second = ratio(gaps, errors)
    return first, second


def _weakens(one: float, other: float) -> bool:
    """Whether a lead that may be proof under one reading is much less under the other."""
    return abs(one - other) > 1 and max(abs(one), abs(other)) > 2 and min(one, other) < 3.5


def blanks(rows: Rows) -> Rows:
    if (
        rows.design.blank
        or (unclear := _unlikely_zeros(rows) if rows.summed else _telling_blanks(rows)) is None
    ):
        return rows
    answers = answer("blank_zero", {"blank": "zero"}), answer("blank_skip", {"blank": "skip"})
    count = int(unclear.sum()) if rows.summed else rows.how_many(unclear)
    return rows.doubting(Doubt.of("blanks", *answers, **rows.cell(unclear.argmax()), count=count))


def _unlikely_zeros(rows: Rows) -> Mask | None:
    """Blank counts were read as 0, which cannot be meant where even the worst arm would have had many."""
    if rows.counts is None or not (blank := matches(rows.outcome.texts, NONE)).any() or blank.all():
        return None
    sums, counts = (sums_by(rows.arms.codes, each * ~blank) for each in (rows.sums, rows.counts))
    unlikely: Mask = blank & (rows.counts * ratio(sums, counts)[counts > 0].min(initial=1) > _MANY_EXPECTED)
    if not unlikely.any():
        return None
    skipped = replace(rows, sums=np.where(unlikely, np.nan, rows.sums), worth=1.0)  # the 0s made scatter
    if not skipped.daily.counts.any(axis=0).all():
        return unlikely
    leads = _leads(skipped, *(averages_of(each.daily, rows.bernoulli)[0] for each in (rows, skipped)))
    return unlikely if _weakens(*leads) else None


def _telling_blanks(rows: Rows) -> Mask | None:
    """Blank rewards were left out, which matters if reading them as 0 would change the verdict."""
    if rows.blanks is None or not rows.blanks.any():
        return None
    empty, known = rows.tally(rows.blanks)[0], rows.daily.counts.sum(axis=0)
    share = empty.sum() / (empty + known).sum()
    if share < 0.2 and p_same_shares(np.array([empty, known])) > 0.01:  # a few, lost at random
        return None
    zeroed = replace(rows, sums=np.where(rows.blanks, 0, rows.sums))
    skipped, zero = _leads(rows, *(averages_of(each.daily, rows.bernoulli)[0] for each in (rows, zeroed)))
    # Mostly blanks and never a 0 is how exports write "bought nothing".
    unbought = share > 0.5 and not (rows.sums == 0).any()
    return rows.blanks if _weakens(skipped, zero) or zero < -1 or unbought else None


def segments(rows: Rows) -> Rows:
    """Another column on which the arms' shares differ, and within which the verdict does."""
    if rows.design.segment is not None or rows.given:
        return rows
    for name in rows.layout.segment_columns:
        groups = rows.grouped_by(name)
        if not groups or p_same_shares((totals := rows.totals(groups)).counts) >= SURELY:
            continue
        pooled = totals.sums.sum() / totals.counts.sum()
        if (
            rows.bernoulli
            and ((totals.sums == totals.counts) & (totals.counts * (1 - pooled) > _MANY_EXPECTED)).any()
        ):
            continue  # only those who converted have such a value, as with the plan that they bought
        within = rows.by_segment(groups).within(rows.bernoulli) or totals.within(rows.bernoulli)
        if within is None:  # the column only restates the arms
            continue
        overall, inside = _leads(rows, averages_of(rows.daily, rows.bernoulli)[0], within)
        if name in rows.layout.labels:
            overlaps = within.sizes.sum() > totals.counts.sum() / 10
            changes = inside < -2 or (overlaps and (inside < 0 or _weakens(overall, inside)))
        else:  # numbers may be an earlier outcome, such as a click, which the arms rightly change
            changes = inside < -2 and totals.sums.any(axis=1).all()
        if changes:
            column = {"column": shorten(name)}
            answers = (
                answer("segment", {"segment": name}, **column),
                answer("pool", {"segment": ""}, **column),
            )
            return rows.doubting(Doubt.of("segments.uneven", *answers, **column))
    return rows
