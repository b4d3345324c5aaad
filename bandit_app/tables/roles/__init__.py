"""The third stage: work out a table's shape and its columns' roles, around the user's choices."""

from collections import Counter
from dataclasses import replace

from bandit_app.text.i18n import UserError

from ..cells.profile import profiles_of
from ..cells.table import Table
from ..cells.words import METRICS, fold
from ..notices import shorten
from ..options import Choices, Design, Role, Shape
from .arms import column_layout, likeliest_arms, with_arms
from .clues import Clues
from .layout import ROLES, Layout
from .outcomes import negated_pair, with_outcome_roles, with_success
from .shape import frequency_table, guess_shape
from .spare import with_spare_columns


def guess_layout(table: Table, choices: Choices, design: Design) -> Layout:
    """The likeliest layout. What the table leaves open stays open, for the user to settle."""
    clues = _clues(table, choices, design)
    layout = guess_shape(clues, choices)
    shape, chosen = layout.shape, dict(clues.chosen)
    if "reward" in chosen and not choices.shape and shape not in (Shape.OBSERVATIONS, Shape.COLUMNS):
        # In a table of sums, "the reward" is the column that gives the means.
        outcome: Role = "successes" if shape is Shape.COUNTS else ROLES[shape][1]
        if chosen.setdefault(outcome, chosen["reward"]) == chosen["reward"]:
            del chosen["reward"]
    unused = {str(role): name for role, name in chosen.items() if name and role not in ROLES[shape]}
    if choices.success is not None and shape is not Shape.OBSERVATIONS:
        unused["success"] = choices.success
    if choices.arm_columns and shape is not Shape.COLUMNS:
        unused["arm-column"] = choices.arm_columns[0]
    for role, name in unused.items():
        raise UserError("tables.unused_choice", role=role, value=shorten(name), shape=str(shape))
    clues = replace(clues, chosen={**layout.columns, **chosen})
    layout = replace(layout, date_is_chosen="date" in chosen)
    if shape is Shape.COLUMNS:
        return column_layout(layout, replace(clues, arms=[]), choices)
    layout, clues = with_arms(layout, clues)
    layout = with_outcome_roles(layout, clues, directed=design.lower_is_better is not None)
    if layout.open_roles and not layout.candidates["arm"]:  # every answer would make arms of dates or metrics
        layout = replace(layout, columns=dict(each for each in layout.columns.items() if each[0] != "arm"))
    return with_success(with_spare_columns(layout, clues), clues, choices.success)


def _clues(table: Table, choices: Choices, design: Design) -> Clues:
    chosen = {role: name and table.column(name).name for role, name in choices.roles().items()}
    names = filter(None, (*choices.named_columns(), design.unit, design.segment))
    for name, uses in Counter(table.column(name).name for name in names).items():
        if uses > 1:
            raise UserError("tables.column_used_twice", column=shorten(name))
    told = {name: str(role) for role, name in chosen.items() if role in METRICS}
    told |= {table.column(name).name: role for role in ("unit", "segment") if (name := getattr(design, role))}
    # "No" numbers the rows, unless it stands beside "Yes".
    if {"yes", "no"} <= (headers := {fold(name): name for name in table.names}).keys():
        told = {headers["yes"]: "successes", headers["no"]: "failures"} | told
    profiles = profiles_of(table, told)
    free = [each for each in profiles if each.name not in (*chosen.values(), *told)]
    for each, said in zip(negated_pair(profiles), ("successes", "failures"), strict=False):
        each.meaning = said if each in free else each.meaning
    if choices.success is not None and "reward" not in chosen:  # the one column that holds the word
        holding = [each for each in free if fold(choices.success) in map(fold, each.texts)]
        if len(holding := [each for each in holding if not each.bookkeeping]) == 1:
            chosen["reward"] = free.pop(free.index(holding[0])).name
    given = [each for each in profiles if each.name == chosen.get("arm")]
    clues = Clues(table, profiles, given if "arm" in chosen else likeliest_arms(free), chosen)
    # Of two text columns, "Click" and "No click" are the outcome, unless there is another.
    if len(plain := [each for each in clues.arms if not each.affirmative]) == 1 < len(clues.arms):
        simpler = replace(clues, arms=plain)
        clues = simpler if not simpler.values or frequency_table(simpler) else clues
    if clues.row_per_arm and choices.count and not choices.trials and not choices.shape:
        return _clues(table, replace(choices, trials=choices.count, count=None), design)
    return clues
