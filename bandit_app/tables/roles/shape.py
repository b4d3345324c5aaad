"""Whether a row is one observation, several alike, or the sum of many."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from ..cells.profile import Profile, said_to_be
from ..cells.words import says_only
from ..limits import MOST_EXPORTS
from ..notices import Question, answer, note
from ..options import Choices, Role, Shape
from .clues import Clues
from .layout import MOST_OUTCOMES, Layout

_SHAPES: dict[Role, Shape] = {  # that a role implies
    **dict.fromkeys(("successes", "failures"), Shape.COUNTS),
    "rate": Shape.RATES,
    **dict.fromkeys(("mean", "sd"), Shape.MEANS),
    "count": Shape.OBSERVATIONS,
}
_OUTCOMES = "reward", "successes", "measure"
# A column's usual value: from the first it may count a row's visitors, from the second it likely does.
_SOME, _MANY = 10, 100
_SHORT_TABLE = 200
_LOG = Layout(Shape.OBSERVATIONS)
_ONE_EACH = answer("one_each", {"shape": Shape.OBSERVATIONS, "count": ""})


def guess_shape(clues: Clues, choices: Choices) -> Layout:
    """The shape, with any roles that the same evidence settles."""
    told = choices.shape or (None if choices.arm_columns is None else Shape.COLUMNS)
    told = told or (None if choices.success is None else Shape.OBSERVATIONS)
    told = told or next((_SHAPES[role] for role in _SHAPES if clues.chosen.get(role)), None)
    if told in (None, Shape.OBSERVATIONS) and (frequencies := frequency_table(clues)):
        return frequencies
    if told:
        return Layout(told)
    values, reward = clues.values, clues.given("reward")
    values = [reward, *said_to_be(values, "trials", "failures", "sd")] if reward else values
    # Repeated arms with counts are totals by day or segment; with 0/1 outcomes they are a log.
    outcomes = {each.meaning for each in values if clues.row_per_arm or not each.binary}
    # A reward that the user names may be measured, or counted for each person, whatever its header says.
    if reward and not clues.row_per_arm and (clues.per_person or np.median(reward.numbers % 1)):
        outcomes = set()
    if "successes" in outcomes and ("failures" in outcomes or said_to_be(values, "trials")):
        return Layout(Shape.COUNTS)
    if said_to_be(values, "sd") and len(values) > 1 and (clues.row_per_arm or not reward):
        return Layout(Shape.MEANS)
    if clues.arms:
        return Layout(_summary_shape(values)) if clues.row_per_arm else _sums_or_log(clues, values)
    # Without a column of names, the arms are numbered or have a column each.
    numbered = len(values) == 2 and not clues.table.header_row and values[0].looks_numbered
    is_log = reward or len(said_to_be(values, *_OUTCOMES)) == 1 or (numbered and not values[1].looks_numbered)
    return _LOG if is_log else Layout(Shape.COLUMNS)


def _summary_shape(values: list[Profile]) -> Shape:
    """The shape of a table of sums whose headers do not say it all."""
    said = {each.meaning for each in values}
    counts = [each for each in values if each.countable]
    shares = [each for each in values if each.is_rate]
    derived = len(counts) == 2 and any(each.is_ratio_of(*counts) for each in shares)
    if derived and not {"trials", "rate"} <= said:
        return Shape.COUNTS
    if "rate" in said or (len(shares) == 1 and len(values) - len(counts) == 1 and len(counts) < 2):
        return Shape.RATES
    if len(values) < 2 and not said & {"mean", "trials", "failures"}:
        return Shape.COUNTS if "successes" in said and counts else Shape.OBSERVATIONS
    counted = counts and all(each.whole or each.money or each.is_rate for each in values)
    return Shape.COUNTS if "mean" not in said and (counted or said & {"trials", "failures"}) else Shape.MEANS


def _likeliest_size(columns: list[Profile]) -> Profile | None:
    return max(columns, key=lambda each: (each.meaning == "trials", each.usual), default=None)


def _sums_or_log(clues: Clues, values: list[Profile]) -> Layout:
    """Arms that repeat: each row may be a person, or a day's or a segment's totals."""
    given, reward = clues.given("trials"), clues.given("reward")
    sizes = said_to_be((each for each in values if each.countable), None, "trials", "successes")
    size = given or _likeliest_size([each for each in sizes if each is not reward])
    if size is None or not (others := [each for each in values if each is not size]):
        return _LOG
    known, many, rows = size.meaning == "trials", size.usual >= _MANY, clues.table.row_count
    uses = Counter(filter(None, clues.arms[0].sample))
    regular = clues.gridded or (rows <= 5 * len(uses) and 1 in uses.values())  # a log has no arm of one row
    rates = [each for each in others if each.is_rate and (each.meaning == "rate" or each.percent)]
    summed = regular or (many and rows <= _SHORT_TABLE) or (known and rates)
    if not given and (clues.per_person or size.usual < _SOME or not summed):
        return _LOG
    tallies = [each for each in others if each.countable and clues.covers(size, each)]
    tallies = [each for each in tallies if not each.binary or (known and clues.gridded)]
    shares = [each for each in others if each.is_rate]
    counted = any(each.is_ratio_of(size, tally) for each in shares for tally in tallies)
    if (rates or (known and shares)) and (not counted or (known and said_to_be(rates, "rate"))):
        return Layout(Shape.RATES)
    if counted or (tallies and (known or (many and (regular or size.meaning == "successes")))):
        return Layout(Shape.COUNTS)
    names = {"size": size.short, "column": (tallies or others)[0].short}
    if said_to_be(tallies, None, "successes", "failures"):
        totals = answer("totals", {"shape": Shape.COUNTS, "trials": size.name}, **names)
        return replace(_LOG, asking=Question("tables.sums_or_log", totals, _ONE_EACH, **names))
    if reward and not given:
        return replace(_LOG, notes=(note("one_each", **names),))
    unsure = known or (many and clues.gridded)
    return replace(_LOG, asking=Question("tables.sums_alone", _ONE_EACH, **names) if unsure else None)


def frequency_table(clues: Clues) -> Layout | None:
    """The layout, if a row says how often an arm gave an outcome."""
    given, reward = clues.given("count"), clues.given("reward")
    counts = [each for each in clues.values if each.countable and not each.binary and each is not reward]
    # Under another header, the only numbers may still be the counts.
    count = given or _likeliest_size(counts if len(counts) == 1 else said_to_be(counts, None, "trials"))
    refused = clues.chosen.get("count") == "" or clues.chosen.get("trials") or not clues.arms
    if not count or refused or clues.row_per_arm or (not given and (clues.per_person or count.counts_up)):
        return None
    options = [reward] if reward else _possible_outcomes(clues, count)
    outcomes = [each for each in options if _is_outcome_of(clues, each, count)]
    yes_or_no = [each for each in outcomes if each.binary or each.affirmative]
    likely = said_to_be(outcomes, *_OUTCOMES) or yes_or_no or [each for each in outcomes if not each.numeric]
    said = given or (count.meaning == "trials" and says_only(count.name, "plain_counts"))
    plain = count.meaning == "trials" or (count.meaning is None and yes_or_no)
    large = count.numbers.max() >= _SOME
    if (said and outcomes) or (likely and plain and large):
        names = tuple(each.name for each in likely or outcomes)
        columns: dict[Role, str] = {"reward": names[0]} if len(names) == 1 else {}
        return replace(_LOG, columns=columns | {"count": count.name}, candidates={"reward": names})
    # "n" may stand beside 0 and 1 in rows that something unseen tells apart.
    unseen = said and not given and not clues.gridded and any(each.binary for each in options)
    if unseen or (large and (yes_or_no or (likely and count.meaning is None))):
        counted = answer("count", {"count": count.name}, column=count.short)
        return replace(_LOG, asking=Question("tables.count_or_log", counted, _ONE_EACH, column=count.short))
    return None


def _possible_outcomes(clues: Clues, count: Profile) -> list[Profile]:
    if others := [each for each in clues.values if each is not count and not each.is_rate]:
        tallied = any(each.numeric and not each.binary and not each.looks_numbered for each in others)
        return [] if tallied and len(others) > 1 else others
    # Beside a rate that is more than the row's share of its arm, a label is a segment and no outcome.
    shares = [each.numbers / np.maximum(clues.by_arm(each), 1e-9)[clues.arm_codes] for each in clues.values]
    rated = not np.allclose(shares, shares[0], rtol=0, atol=0.05)
    texts = [each for each in clues.labels if each not in (clues.arms[0], clues.date)]
    return [each for each in texts if each.affirmative or not rated]


def _is_outcome_of(clues: Clues, column: Profile, count: Profile) -> bool:
    """Whether the arms share the column's values, and the rows differ in it where nothing else does."""
    labels = {*clues.labels, *(each for each in clues.values if each.binary)} - {column}
    shared = column.distinct <= 0.75 * column.filled and (column.numeric or column.distinct <= MOST_OUTCOMES)
    if not shared or clues.tell_rows_apart(labels) or not clues.tell_rows_apart([*labels, column]):
        return False
    if column.meaning != "successes" or column.binary or not column.numeric:
        return True
    # Successes may be totals instead, of days without dates or of dates that were exported again. Then the
    # row with the most successes is a full one, while few people have the most of them each.
    groups = defaultdict(list)
    for *label, value, size in zip(
        *(each.sample for each in labels), column.numbers, count.numbers, strict=True
    ):
        groups[tuple(label)].append((value, size))
    if column.looks_numbered and (not clues.date or clues.table.row_count > MOST_EXPORTS * len(groups)):
        return True
    thin = [2 * max(rows)[1] <= max(size for _, size in rows) for rows in groups.values() if len(rows) > 1]
    return 2 * sum(thin) >= len(thin)
