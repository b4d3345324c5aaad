"""The third stage: work out a table's shape and its columns' roles, around the user's choices."""

from collections import Counter
from dataclasses import replace

from bandit_app.text.i18n import UserError

from ..cells.profile import Profile, profiles_of
from ..cells.table import Table
from ..cells.words import fold, identifies_rows
from ..limits import MAX_ARMS
from ..notices import shorten
from ..options import Choices, Design, Role, Shape
from .arms import likeliest_arms, numbered_arms
from .clues import Clues
from .counts import count_roles
from .layout import ROLES, Layout
from .shape import frequency_table, guess_shape
from .spare import with_spare_columns
from .values import column_layout, value_roles, with_success


def guess_layout(table: Table, choices: Choices, design: Design) -> Layout:
    """The likeliest layout. What the table leaves open stays open, for the user to settle."""
    clues = _clues(table, choices, design)
    guess = _shape(clues, choices)
    shape, chosen = guess.shape, dict(clues.chosen)
    if "reward" in chosen and not choices.shape and shape not in (Shape.OBSERVATIONS, Shape.COLUMNS):
        # In a table of sums, "the reward" is the column that gives the means.
        outcome: Role = "successes" if shape is Shape.COUNTS else ROLES[shape][1]
        if chosen.setdefault(outcome, chosen["reward"]) == chosen["reward"]:
            del chosen["reward"]
    _refuse_unused(shape, chosen, choices)
    told = [table.column(name).name for name in (design.unit, design.segment) if name]
    _refuse_reuse([name for name in (*chosen.values(), *told) if name])
    if shape is Shape.COLUMNS:
        names = choices.arm_columns and [table.column(name).name for name in choices.arm_columns]
        _refuse_reuse([*(names or ()), *filter(None, [chosen.get("date")])])
        return column_layout(replace(clues, arms=[]), None if names is None else list(names))
    free = [each for each in clues.profiles if each.name not in chosen.values()]
    arms = clues.arms if clues.arms or "arm" in chosen else numbered_arms(free, shape)
    clues = replace(clues, arms=arms, chosen={**guess.columns, **chosen})
    layout = count_roles(clues) if shape is Shape.COUNTS else value_roles(clues, shape)
    labels = [each for each in clues.profiles if each.filled and not each.numeric and not each.bookkeeping]
    # Whoever has to choose the arms may mean a numbered column, such as "item id".
    numbered = [
        each
        for each in free
        if identifies_rows(each.name) and each.repeats and 1 < each.distinct <= min(MAX_ARMS, each.filled / 5)
    ]
    named: dict[Role, Profile | None] = {"arm": arms[0] if len(arms) == 1 else None, "date": clues.date}
    columns = {**layout.columns, **{role: each.name for role, each in named.items() if each}}
    layout = replace(
        layout,
        columns={role: columns[role] for role in ROLES[shape] if role in columns},
        candidates={
            **layout.candidates,
            **guess.candidates,
            "arm": tuple(dict.fromkeys(each.name for each in (*numbered, *(arms or labels)))),
        },
        notes=guess.notes + layout.notes,
        labels=tuple(each.name for each in clues.labels),
        date_is_chosen="date" in chosen,
        asking=guess.asking or layout.asking,
    )
    layout = with_spare_columns(layout, clues)
    return with_success(layout, clues, choices.success) if "reward" in columns else layout


def _clues(table: Table, choices: Choices, design: Design) -> Clues:
    chosen = {role: table.column(name).name if name else "" for role, name in choices.roles().items()}
    unit, segment = (table.column(name) if name else None for name in (design.unit, design.segment))
    profiles = [
        replace(each, bookkeeping=each.column is unit, numeric=False, meaning=None, dated=False)
        if each.column in (unit, segment)
        else each
        for each in profiles_of(table)
    ]
    if choices.success is not None and "reward" not in chosen:  # the one column that holds the word
        free = (each for each in profiles if each.name not in chosen.values() and not each.bookkeeping)
        if len(holding := [each for each in free if fold(choices.success) in map(fold, each.texts)]) == 1:
            chosen["reward"] = holding[0].name
    if "arm" in chosen:
        clues = Clues(table, profiles, [each for each in profiles if each.name == chosen["arm"]], chosen)
    else:
        arms = likeliest_arms(
            [each for each in profiles if each.name not in chosen.values() and each.column is not segment]
        )
        clues = Clues(table, profiles, arms, chosen)
        # Of two text columns, "Click" and "No click" are the outcome, unless there is another.
        if len(plain := [each for each in arms if not each.affirmative]) == 1 < len(arms):
            simpler = replace(clues, arms=plain)
            clues = simpler if not simpler.values or frequency_table(simpler) else clues
    if clues.row_per_arm and chosen.get("count") and not chosen.get("trials") and not choices.shape:
        chosen["trials"] = chosen.pop("count")
    return replace(clues, chosen=chosen, directed=design.lower_is_better is not None)


def _shape(clues: Clues, choices: Choices) -> Layout:
    if choices.shape:
        shape = Shape(choices.shape)
    elif choices.arm_columns is not None:
        shape = Shape.COLUMNS
    elif choices.success is not None:
        shape = Shape.OBSERVATIONS
    else:
        return guess_shape(clues)
    return (frequency_table(clues) if shape is Shape.OBSERVATIONS else None) or Layout(shape)


def _refuse_unused(shape: Shape, chosen: dict[Role, str], choices: Choices) -> None:
    unused = [(str(role), name) for role, name in chosen.items() if name and role not in ROLES[shape]]
    if choices.success is not None and shape is not Shape.OBSERVATIONS:
        unused.append(("success", choices.success))
    if choices.arm_columns and shape is not Shape.COLUMNS:
        unused.append(("arm-column", choices.arm_columns[0]))
    for role, name in unused:
        raise UserError("tables.unused_choice", role=role, value=shorten(name), shape=str(shape))


def _refuse_reuse(names: list[str]) -> None:
    if twice := [name for name, uses in Counter(names).items() if uses > 1]:
        raise UserError("tables.column_used_twice", column=shorten(twice[0]))
