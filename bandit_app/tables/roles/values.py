"""Which columns hold the rewards, rates or means, and which are arms in a table with a column for each."""

from dataclasses import replace

import numpy as np

from ..cells.profile import Profile
from ..cells.words import TOTAL, are_metrics, identifies_people, is_total_phrase, look_like_arms, says
from ..notices import Notice, Question, answer, listing, shorten
from ..options import Role, Shape
from .clues import Clues
from .layout import ROLES, Layout, is_required
from .shape import MOST_OUTCOMES

# The header meanings that suit a role, best first.
_MEANINGS: dict[Role, tuple[set[str], ...]] = {
    "reward": ({"reward"}, {"successes", "measure"}),
    "trials": ({"trials"},),
    "rate": ({"rate"}, {"mean"}),
    "mean": ({"mean"}, {"reward", "measure"}),
    "sd": ({"sd"},),
}


def _can_play(column: Profile, role: Role) -> bool:
    if role == "trials":
        return column.countable
    if role == "rate":
        return column.shares or column.meaning == "rate" or says(column.name, "percent")
    return column.numeric or column.meaning == "reward" or bool(column.affirmative)


def value_roles(clues: Clues, shape: Shape) -> Layout:
    """The roles of every shape but counts."""
    columns = {role: name for role, name in clues.chosen.items() if name}
    free = [each for each in clues.values if each.name not in columns.values()]
    if shape is Shape.OBSERVATIONS:  # in a log, "visitor" numbers the people
        free = [each for each in free if each.binary or not identifies_people(each.name)]
    if shape is Shape.OBSERVATIONS and not free:
        texts = [each for each in clues.labels if each not in (*clues.arms, clues.date)]
        free = [
            each for each in texts if each.distinct <= MOST_OUTCOMES and each.name not in columns.values()
        ]
    notes: list[Notice] = []
    unnamed: list[Role] = []
    for role in ROLES[shape]:
        if role in _MEANINGS and role not in clues.chosen:
            tiers = [[each for each in free if each.meaning in meanings] for meanings in _MEANINGS[role]]
            tiers = [[each for each in tier if each.certain] for tier in tiers] + tiers
            best = next((tier for tier in tiers if tier), [])
            if len(best) == 1:
                columns[role] = best[0].name
                free.remove(best[0])
            elif not best:
                unnamed.append(role)
    roles = [role for role in ROLES[shape] if role in _MEANINGS]
    if shape is Shape.OBSERVATIONS:
        # A day's visitors are trials that lack their successes, and no reward.
        if unnamed and len(free) == 1 and not (free[0].meaning == "trials" and clues.gridded):
            columns["reward"] = free.pop().name
        elif "reward" in columns and "reward" not in clues.chosen and free:
            values = {"column": shorten(columns["reward"]), "others": listing(each.name for each in free)}
            notes.append(Notice("tables.note.rather.reward", values))
        return Layout(shape, columns, {"reward": tuple(each.name for each in free)}, notes=tuple(notes))

    # Columns whose headers say nothing take the remaining roles in the usual order.
    spare = [each for each in free if each.meaning in (None, "reward", "measure")]
    if shape is Shape.RATES:
        spare = sorted((each for each in spare if not each.money), key=lambda each: not each.is_rate)
    if len(spare) < len(unnamed):
        unnamed = [role for role in unnamed if is_required(shape, role)]
    needed = any(is_required(shape, role) for role in unnamed) or (
        shape is Shape.RATES and not clues.row_per_arm
    )
    if len(spare) == len(unnamed) and needed:
        for role, each in zip(unnamed, spare, strict=True):
            columns[role] = each.name
            notes.append(Notice(f"tables.note.assumed.{role}", {"column": shorten(each.name)}))
    candidates = {role: tuple(each.name for each in free if _can_play(each, role)) for role in roles}
    layout = Layout(shape, columns, candidates, notes=tuple(notes))
    if (
        "trials" not in columns
        and "trials" not in clues.chosen
        and candidates["trials"]
        and not clues.row_per_arm
    ):
        return replace(layout, asking=layout.question("trials"))
    return layout


def with_success(layout: Layout, clues: Clues, success: str | None) -> Layout:
    """A reward in words needs the word that means success."""
    reward = next(each for each in clues.profiles if each.name == layout.columns["reward"])
    outcomes = tuple(text for text in reward.texts if not is_total_phrase(text))
    worded = not reward.numeric or (reward.affirmative and not reward.only_values)
    if reward.meaning == "successes" and set(outcomes) == {
        "1",
        "2",
    }:  # surveys write yes and no either way round
        worded = True
    if success is None and not (worded and 0 < len(outcomes) <= MOST_OUTCOMES):
        return layout
    layout = replace(layout, outcomes=outcomes[:MOST_OUTCOMES], success=success or reward.affirmative)
    if layout.success is not None or layout.asking:
        return layout
    asking = Question(
        "tables.which_success", column=shorten(reward.name), values=listing(outcomes, MOST_OUTCOMES)
    )
    return replace(layout, asking=asking.offering(*((text, {"success": text}) for text in outcomes)))


def column_layout(clues: Clues, chosen: list[str] | None) -> Layout:
    date = None if clues.date and clues.date.name in (chosen or ()) else clues.date
    columns: dict[Role, str] = {"date": date.name} if date else {}
    layout = Layout(Shape.COLUMNS, columns, date_is_chosen="date" in clues.chosen)
    if chosen is not None:
        return replace(layout, arm_columns=tuple(chosen))
    arms = [each for each in clues.profiles if each.numeric and not each.bookkeeping and each is not date]
    arms = [each for each in arms if not TOTAL.fullmatch(each.name) and not _adds_up(each, arms)]
    layout = replace(layout, arm_columns=tuple(each.name for each in arms))
    if left_out := listing(each.name for each in clues.profiles if each not in (*arms, date)):
        layout = replace(layout, notes=(Notice("tables.note.columns_left_out", {"columns": left_out}),))
    known = look_like_arms(layout.arm_columns) or are_metrics(layout.arm_columns, kinds=1)
    if not known and 1 < len(arms) <= 4 and all(each.whole for each in arms):
        small, *_, large = sorted(arms, key=lambda each: each.usual)
        if small.usual and large.usual >= 100 and (large.counts >= 4 * small.counts).all():
            asking = Question(
                "tables.columns_or_counts", large=shorten(large.name), small=shorten(small.name)
            )
            return replace(
                layout, asking=asking.offering(answer("columns", {"arm_columns": layout.arm_columns}))
            )
    return layout


def _adds_up(column: Profile, arms: list[Profile]) -> bool:
    """Whether the last column is the sum of the others in every row."""
    if len(arms) < 3 or column is not arms[-1]:
        return False
    sums = np.sum([each.numbers for each in arms[:-1]], axis=0)
    return is_total_phrase(column.name) or (
        column.distinct > 2 and np.allclose(sums, column.numbers, rtol=1e-9)
    )
