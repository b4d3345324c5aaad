"""Whether a row is one observation, several alike, or the sum of many."""

from dataclasses import replace

import numpy as np

from ..cells.profile import Profile
from ..cells.words import says_frequency
from ..notices import Notice, Question, answer, shorten
from ..options import Role, Shape
from .clues import Clues
from .counts import negated_pair
from .layout import Layout

MOST_OUTCOMES = 12
_SHAPE_OF_ROLE: dict[Role, Shape] = {
    "successes": Shape.COUNTS,
    "failures": Shape.COUNTS,
    "rate": Shape.RATES,
    "mean": Shape.MEANS,
    "sd": Shape.MEANS,
    "count": Shape.OBSERVATIONS,
}
# A column's usual value: from the first it may count a row's visitors, from the second it likely does.
_SOME, _MANY = 10, 100
_SHORT_TABLE = 200
_ONE_EACH = answer("one_each", {"shape": Shape.OBSERVATIONS, "count": ""})


def guess_shape(clues: Clues) -> Layout:
    """The shape, with any roles that the same evidence settles."""
    for role, shape in _SHAPE_OF_ROLE.items():
        if clues.chosen.get(role):
            return (frequency_table(clues) if role == "count" else None) or Layout(shape)
    if frequencies := frequency_table(clues):
        return frequencies
    values, reward = clues.values, clues.given("reward")
    said = {each.meaning for each in values}
    # Repeated arms with counts are totals by day or segment; with 0/1 outcomes they are a log.
    tallies = [each for each in values if clues.row_per_arm or not each.binary]
    counted = [each for each in tallies if each.meaning == "successes"]
    has_trials = any(each.meaning == "failures" for each in tallies) or "trials" in said
    has_trials = has_trials or bool(clues.chosen.get("trials"))
    if reward:
        if (
            has_trials
            and reward in counted
            and not _is_measured(reward)
            and (clues.row_per_arm or not clues.per_person)
        ):
            return Layout(Shape.COUNTS)
        values = [each for each in values if each is reward or each.meaning in ("trials", "sd")]
        said = {each.meaning for each in values} if clues.row_per_arm else set()
    elif (has_trials and counted) or (clues.arms and negated_pair(tallies)):
        return Layout(Shape.COUNTS)
    if "sd" in said and len(values) > 1:
        return Layout(Shape.MEANS)
    if not clues.arms:
        return Layout(Shape.OBSERVATIONS if reward else _shape_without_names(clues))
    return Layout(_summary_shape(clues, values)) if clues.row_per_arm else _sums_or_log(clues, values)


def _is_measured(column: Profile) -> bool:
    """Whether most of its numbers have fractions. A few would be faults among counts."""
    return not column.whole and 2 * int(np.count_nonzero(column.numbers % 1)) > column.filled


def _shape_without_names(clues: Clues) -> Shape:
    if len(clues.values) == 2 and clues.table.header_row is None:
        first, second = clues.values
        if first.looks_numbered and (second.binary or not second.whole):
            return Shape.OBSERVATIONS
    outcomes = [each for each in clues.values if each.meaning in ("reward", "successes", "measure")]
    return Shape.OBSERVATIONS if len(outcomes) == 1 else Shape.COLUMNS


def _summary_shape(clues: Clues, values: list[Profile]) -> Shape:
    """The shape of a table with a row per arm whose headers do not say it all."""
    said = {each.meaning for each in values}
    counts = [each for each in values if each.countable]
    shares = [each for each in values if each.is_rate]
    if "trials" not in said and len(counts) == 2 and any(each.is_ratio_of(*counts) for each in shares):
        return Shape.COUNTS
    if "rate" in said or (len(shares) == 1 and len(values) - len(counts) == 1 and len(counts) < 2):
        return Shape.RATES
    if len(shares) == 1 == sum(each.meaning != "trials" for each in values):
        return Shape.RATES
    if "mean" in said:
        return Shape.MEANS
    if said & {"trials", "failures"} or clues.chosen.get("trials"):
        return Shape.COUNTS
    if len(values) == 1:
        return Shape.COUNTS if "successes" in said and values[0].whole else Shape.OBSERVATIONS
    if values and all(each.whole or each.money or each.is_rate for each in values) and counts:
        return Shape.COUNTS
    return Shape.MEANS if values else Shape.OBSERVATIONS


def _sums_or_log(clues: Clues, values: list[Profile]) -> Layout:
    """Arms that repeat: each row may be a person, or a day's or a segment's totals."""
    sizes = [each for each in values if each.countable and each.meaning in (None, "trials", "successes")]
    sizes = [each for each in sizes if each is not clues.given("reward")]
    largest = max(sizes, key=lambda each: (each.meaning == "trials", each.usual), default=None)
    size = clues.given("trials") or largest
    if size is None or len(values) < 2:
        return Layout(Shape.OBSERVATIONS)
    known, many = size.meaning == "trials" or size is clues.given("trials"), size.usual >= _MANY
    summed = clues.gridded or clues.has_lone_row or (many and clues.table.row_count <= _SHORT_TABLE)
    others = [each for each in values if each is not size]
    rates = [each for each in others if each.is_rate and (each.meaning == "rate" or each.percent or summed)]
    named_rate = known and any(each.meaning == "rate" for each in rates)
    if size is not clues.given("trials") and (
        clues.per_person or size.usual < _SOME or not (summed or named_rate)
    ):
        return Layout(Shape.OBSERVATIONS)
    tallies = [each for each in others if each.countable and clues.covers(size, each)]
    tallies = [each for each in tallies if not each.binary or (known and clues.gridded)]
    tallies = [each for each in tallies if known or each.meaning in (None, "successes", "failures")]
    if any(each.is_ratio_of(size, tally) for each in rates for tally in tallies) and not named_rate:
        return Layout(Shape.COUNTS)
    if rates and (known or any(each.percent or each.meaning == "rate" for each in rates)):
        return Layout(Shape.RATES)
    names = {"size": shorten(size.name), "column": shorten((tallies or others)[0].name)}
    if tallies:
        if known or (many and (clues.has_lone_row or clues.gridded or size.meaning == "successes")):
            return Layout(Shape.COUNTS)
        totals = Notice("tables.answer.totals", names), {"shape": Shape.COUNTS, "trials": size.name}
        return Layout(
            Shape.OBSERVATIONS, asking=Question("tables.sums_or_log", **names).offering(totals, _ONE_EACH)
        )
    if clues.given("reward") and not clues.given("trials"):
        return Layout(Shape.OBSERVATIONS, notes=(Notice("tables.note.one_each", names),))
    if known or (many and clues.gridded):
        return Layout(Shape.OBSERVATIONS, asking=Question("tables.sums_alone", **names).offering(_ONE_EACH))
    return Layout(Shape.OBSERVATIONS)


def frequency_table(clues: Clues) -> Layout | None:
    """The layout, if a row says how often an arm gave an outcome."""
    if not clues.arms or clues.row_per_arm or clues.chosen.get("count") == "" or clues.chosen.get("trials"):
        return None
    count = clues.given("count")
    if count is None:
        counts = [each for each in clues.values if each.countable and not each.binary]
        counts = [each for each in counts if each is not clues.given("reward")]
        # Under another header, the only numbers may still be the counts.
        counts = [each for each in counts if each.meaning in (None, "trials") or len(counts) == 1]
        count = max(counts, key=lambda each: (each.meaning == "trials", each.usual), default=None)
        if count is None or clues.per_person or count.counts_up:
            return None
    others = [each for each in clues.values if each is not count and not each.is_rate]
    tallies = [each for each in others if each.numeric and not each.binary and not each.looks_numbered]
    # Beside a rate of its own, a row's label is a segment and no outcome.
    rated = any(each.is_rate and not clues.is_share_of(each, count) for each in clues.values)
    texts = [each for each in clues.labels if each not in (clues.arms[0], clues.date) and not others]
    texts = [each for each in texts if each.affirmative or not rated]
    given = clues.given("reward")
    options = [given] if given else [] if tallies else others + texts
    outcomes = [each for each in options if _is_outcome_of(clues, each)]
    yes_or_no = [each for each in outcomes if each.binary or each.affirmative]
    named = [each for each in outcomes if each.meaning in ("reward", "successes", "measure")]
    outcomes = named or yes_or_no or outcomes
    said = count is clues.given("count") or (count.meaning == "trials" and says_frequency(count.name))
    columns: dict[Role, str] = {"count": count.name}
    if len(outcomes) == 1:
        columns["reward"] = outcomes[0].name
    counted = Notice("tables.answer.count", {"column": shorten(count.name)}), {"count": count.name}
    asking = Question("tables.count_or_log", column=shorten(count.name)).offering(counted, _ONE_EACH)
    candidates: dict[Role, tuple[str, ...]] = {"reward": tuple(each.name for each in outcomes)}
    layout = Layout(Shape.OBSERVATIONS, columns, candidates if outcomes else {})
    if not outcomes:
        # "n" beside 0 and 1, in rows that something unseen tells apart.
        unsure = (
            said and not clues.given("count") and not clues.gridded and any(each.binary for each in options)
        )
        return Layout(Shape.OBSERVATIONS, asking=asking) if unsure else None
    if said:
        return layout
    if count.counts.max() < _SOME:
        return None
    if count.meaning not in (None, "trials"):
        return replace(layout, columns={}, candidates={}, asking=asking) if yes_or_no else None
    if yes_or_no or (count.meaning == "trials" and (named or not outcomes[0].numeric)):
        return layout
    few = not outcomes[0].numeric and outcomes[0].distinct <= 3
    return replace(layout, columns={}, candidates={}, asking=asking) if named or few else None


def _is_outcome_of(clues: Clues, column: Profile) -> bool:
    """Whether the arms share the column's values, and the rows differ in it where nothing else does."""
    if not column.numeric and column.distinct > MOST_OUTCOMES:
        return False
    labels = [each for each in clues.labels if each is not column]
    labels += [each for each in clues.values if each.binary and each is not column]
    shared = column.distinct <= 0.75 * column.filled
    return shared and not clues.tell_rows_apart(labels) and clues.tell_rows_apart([*labels, column])
