"""Whether like is compared with like: one experiment, split as intended, with the same mix in each arm."""

import re
from contextlib import suppress

import numpy as np

from bandit_app.text.i18n import UserError

from ...cells.arrow import Floats, sums_by
from ...cells.table import Table
from ...cells.words import fold, names_experiment
from ...notices import Notice, answer, listing, shorten
from ...roles.layout import Layout
from ...tidy.pivot import fill_outer_labels
from ..compare import leads, weakens
from ..rows import Rows
from ..totals import MANY_EXPECTED, MAYBE, SURELY, chi_square_tail, linked, p_same_shares
from .independence import crossing


def one_experiment(table: Table, layout: Layout, only: str | None) -> Table:
    """The rows that ``only`` names, as in "test=checkout"."""
    if not only:
        return table
    name, _, value = (part.strip() for part in only.partition("="))
    column = (table := fill_outer_labels(table, layout.labels)).column(name)
    said = {"column": shorten(column.name), "value": shorten(value)}
    if not (wanted := column.each(lambda text: fold(text) == fold(value))).any():
        raise UserError(
            "tables.no_such_value", **said, values=listing(column.texts.unique()[:11].to_pylist())
        )
    return table.take(wanted).noting(Notice("tables.note.only", said))


def experiments(rows: Rows) -> Rows:
    """A column of experiments or metrics, or the only one whose groups have arms of their own."""
    if rows.design.only is not None:
        return rows
    named, apart = list[str](), list[str]()
    for name in rows.table.names:
        free = name not in (*rows.layout.columns.values(), *rows.layout.arm_columns, rows.design.segment)
        says_so = free and names_experiment(name)
        is_label, may_part = free and name in rows.layout.labels, len(rows.names) >= 4
        if (says_so or (is_label and (may_part or rows.summed))) and (groups := rows.grouped_by(name)):
            sizes = rows.tally(groups)
            ran = sizes > 1  # with one observation of each arm, a "test" is a replicate
            # The same visitors stand once for each goal. Round or equal counts may be quotas instead.
            recur = (sizes == sizes[0]).all() and (sizes != sizes[0, 0]).any() and (sizes % 10).any()
            says_so = says_so or bool(rows.summed and recur)
            if (ran.sum(axis=1) > 1).sum() > 1 and (says_so or (may_part and not linked(ran.T @ ran).all())):
                (named if says_so else apart).append(name)
    pool, plain = answer("one_experiment", {"only": ""}), rows.summed and len(rows.layout.labels) == 1
    if not named and len(apart) != 1:  # several such columns describe the arms, by colour and by size
        again = [note for note in rows.table.notes if plain and note.key.endswith("repeated_header")]
        return rows.doubting("experiments.stacked", pool, **again[0].values) if again else rows
    name = (named or apart)[0]
    values, column = [*filter(None, rows.table.column(name).texts.unique().to_pylist())], shorten(name)
    answers = [answer("only", {"only": f"{name}={value}"}, value=shorten(value)) for value in values[:10]]
    return rows.doubting("experiments.column", *answers, pool, column=column, values=listing(values, 5))


def split(rows: Rows) -> Rows:
    told = (rows.design.split or "").strip().casefold()
    if told == "any":
        return rows
    if rows.summed and not rows.layout.has_trials:
        if told:
            raise UserError("tables.needs_counts", option="split")
        return rows
    shares = _shares(told, rows) if told else np.full(len(rows.names), 1 / len(rows.names))
    if any(doubt.kind in ("experiments", "units", "running_totals") for doubt in rows.doubts):
        return rows  # the counts themselves are in doubt
    daily = rows.taking(rows.blanks, 0).daily.counts
    counts, judged = daily.sum(axis=0) if rows.units is None else rows.units, np.ones(len(shares), bool)
    if not told and p_same_shares(daily) < SURELY:
        # An arm that starts or stops does not excuse the split between those that ran throughout.
        judged &= daily[daily.any(axis=1)].all(axis=0)
        if judged.sum() < 2 or p_same_shares(daily[:, judged]) < MAYBE:
            return rows
    if _fits(counts[judged], shares[judged] / shares[judged].sum(), spread := _spread_of_sizes(rows)):
        return rows
    guesses = (step * np.round(100 * counts / counts.sum() / step) for step in (10, 5))
    fitting = [
        each for each in guesses if each.all() and each.sum() == 100 and _fits(counts, each / 100, spread)
    ]
    answers = [answer("split", {"split": _written(each, ",")}, split=_written(each)) for each in fitting[:1]]
    answers.append(answer("any_split", {"split": "any"}))
    found = (f"{shorten(rows.names[arm], 30)} {counts[arm]:.0f}" for arm in np.flatnonzero(judged))
    case = "split.told" if told else "split.even"
    return rows.doubting(case, *answers, counts=listing(found, 6), split=shorten(_written(100 * shares)))


def _written(percents: Floats, between: str = " : ") -> str:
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
    arms, counts, plain = rows.arms.codes, rows.counts, rows.summed and not (rows.dates or rows.design.unit)
    if counts is None or not plain or np.bincount(arms).min() < 3 or any(crossing(rows)):
        return 1.0
    usual = (sums_by(arms, counts) / np.bincount(arms))[arms]
    return max(float(((counts - usual) ** 2).sum() / (len(arms) - len(rows.names)) / counts.mean()), 1.0)


def segments(rows: Rows) -> Rows:
    """Another column on which the arms' shares differ, and within which the verdict does."""
    if rows.design.segment is not None or rows.given:
        return rows
    for name in rows.layout.segment_columns:
        groups = rows.grouped_by(name)
        if not groups or p_same_shares(rows.tally(groups)) >= SURELY:
            continue
        counts, sums, _ = totals = rows.totals(groups)
        if (
            rows.bernoulli
            and ((sums == counts) & (counts * (1 - sums.sum() / counts.sum()) > MANY_EXPECTED)).any()
        ):
            continue  # only those who converted have such a value, as with the plan that they bought
        within = rows.by_segment(groups).within(rows.bernoulli) or totals.within(rows.bernoulli)
        if within is None:  # the column only restates the arms
            continue
        overall, inside = leads(rows, within)
        if name in rows.layout.labels:
            overlaps = within.sizes.sum() > counts.sum() / 10
            changes = inside < -2 or (overlaps and (inside < 0 or weakens(overall, inside)))
        else:  # numbers may be an earlier outcome, such as a click, which the arms rightly change
            changes = inside < -2 and sums.any(axis=1).all()
        if changes:
            compare_within = answer("segment", {"segment": name}, column=shorten(name))
            pool = answer("pool", {"segment": ""}, column=shorten(name))
            return rows.doubting("segments.uneven", compare_within, pool, column=shorten(name))
    return rows
