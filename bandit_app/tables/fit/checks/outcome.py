"""What the outcome's cells mean: which way is better, and what blanks and wild values stand for."""

from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ...cells.arrow import Mask, matches, sums_by
from ...cells.words import NONE, says_money, worth_of
from ...notices import answer, shorten
from ..compare import leads, weakens
from ..rows import Rows
from ..totals import MANY_EXPECTED, p_same_shares, ratio

_STAND_INS = [-1, -9, -99, *(sign * (10**digits - 1) for digits in range(3, 12) for sign in (-1, 1))]
_SURVEY_CODES = [9, 77, 88, 97, 98, 99, 888, 997, 998]  # as money, these are just prices


def direction(rows: Rows) -> Rows:
    """Asks about a cost, and about an amount of unknown name that everybody has, as they have a duration."""
    columns, table, amount = rows.layout.columns, rows.table, not rows.bernoulli
    if rows.design.lower_is_better is not None or ("failures" in columns and "successes" not in columns):
        return rows
    name = ": ".join(filter(None, (rows.outcome.header, rows.layout.success)))  # as in "status: churned"
    worth = worth_of(name, amount)
    if "arm" not in columns and {worth_of(each, amount) for each in rows.names} != {"cost"}:
        worth = "plain"  # the headers name only the arms
    if worth in ("plain", "unknown"):  # a title, a row of units, the sheet or a constant column may say more
        around = [
            str(note.values["value"])
            for note in table.notes
            if note.key.endswith(("title_rows", "units_row"))
        ]
        around += [each.text(0) for each in table.columns if len(each.texts[:1000].unique()) == 1]
        if costs := [text for text in (*around, table.sheet or "") if worth_of(text, amount) == "cost"]:
            name, worth = costs[0], "cost"
    if worth != "cost" and not (worth == "unknown" and amount and (rows.sums <= 0).mean() < 0.1):
        return rows
    answers = answer("lower", {"lower_is_better": True}), answer("higher", {"lower_is_better": False})
    return rows.doubting(f"direction.{worth}", *answers, column=shorten(name))


def wild_values(rows: Rows) -> tuple[Mask, bool]:
    """The values far beyond the others, and whether one is like -999, a program's word for "missing"."""
    values, name = rows.means, rows.outcome.header
    codes = _STAND_INS + ([] if says_money(name) and worth_of(name, True) != "plain" else _SURVEY_CODES)
    sample = values[:: len(values) // 2**16 | 1].astype(float)
    usual, uses = np.unique(sample[~(np.isnan(sample) | np.isin(sample, codes))], return_counts=True)
    if len(usual) < 2:
        return np.zeros(len(values), bool), False
    # The usual range leaves out a twentieth at each end. A heap, as of zeros, must not be all of it.
    ranks = np.minimum(uses, 20).cumsum()
    low, high = usual[np.searchsorted(ranks, [ranks[-1] / 20 + 1, ranks[-1] * 0.95 - 1])]
    width = high - low if high > low else np.inf
    # A code is suspect at three widths from it, or as a negative among none. Any other value needs ten.
    wild = (values <= max(low - 3 * width, -1 if usual[0] >= 0 else -np.inf)) | (values >= high + 3 * width)
    odd, _, places, uses = np.unique_all(values[wild].astype(float))
    coded, far = np.isin(odd, codes), np.maximum(low - odd, odd - high) >= 10 * width
    wild[wild] = (coded | (far & (uses < max(2, len(values) / 20))))[places]
    return wild, bool(coded.any())


def outliers(rows: Rows) -> Rows:
    if rows.design.outliers and rows.summed:
        raise UserError("tables.needs_rows", option="outliers")
    if rows.design.outliers or rows.summed or rows.bernoulli:
        return rows
    wild, coded = wild_values(rows)
    if not wild.any() or (rest := rows.taking(wild, np.nan)).sizes.min() < 2:
        return rows
    # Large amounts are part of many a test, so they are doubted only if the verdict rests on them.
    tame = rest.averages
    moved = ((rows.averages.means - tame.means) ** 2 > tame.sds**2 / tame.sizes).any()
    if not (coded and moved) and not weakens(*leads(rows, tame)):
        return rows
    answers = answer("outliers_skip", {"outliers": "skip"}), answer("outliers_keep", {"outliers": "keep"})
    return rows.doubting("outliers", *answers, **rows.cells(wild))


def blanks(rows: Rows) -> Rows:
    unclear = None if rows.design.blank else _unlikely_zeros(rows) if rows.summed else _telling_blanks(rows)
    answers = answer("blank_zero", {"blank": "zero"}), answer("blank_skip", {"blank": "skip"})
    return rows if unclear is None else rows.doubting("blanks", *answers, **rows.cells(unclear))


def _unlikely_zeros(rows: Rows) -> Mask | None:
    """Blank counts were read as 0, which cannot be meant where even the worst arm would have had many."""
    if rows.counts is None or not (blank := matches(rows.outcome.texts, NONE)).any() or blank.all():
        return None
    sums, counts = (sums_by(rows.arms.codes, each * ~blank) for each in (rows.sums, rows.counts))
    unlikely: Mask = blank & (rows.counts * ratio(sums, counts)[counts > 0].min(initial=1) > MANY_EXPECTED)
    rest, rows = rows.taking(unlikely, np.nan), replace(rows, worth=1.0)  # the 0s made scatter
    return (
        unlikely
        if unlikely.any() and (not rest.sizes.all() or weakens(*leads(rows, rest.averages)))
        else None
    )


def _telling_blanks(rows: Rows) -> Mask | None:
    """Blank rewards were left out, which matters if reading them as 0 would change the verdict."""
    zeroed = rows.taking(rows.blanks, 0)
    share = (empty := zeroed.sizes - rows.sizes).sum() / zeroed.sizes.sum()
    if share < 0.2 and p_same_shares(np.array([empty, rows.sizes])) > 0.01:  # none, or a few lost at random
        return None
    skipped, zero = leads(rows, zeroed.averages)
    # Mostly blanks and never a 0 is how exports write "bought nothing".
    unbought = share > 0.5 and not (rows.sums == 0).any()
    return rows.blanks if weakens(skipped, zero) or zero < -1 or unbought else None
