"""The third stage: work out a table's shape and its columns' roles, around the user's choices."""

from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.profile import Profile, profiles_of
from ..cells.table import Table
from ..cells.words import TOTAL, identifies_people, identifies_rows, is_total_phrase, says
from ..limits import MAX_ARMS, MAX_SEGMENTS
from ..notices import Notice, Question, listing, shorten
from ..options import Choices, Design, Role, Shape
from .arms import likeliest_arms, numbered_arms
from .clues import Clues
from .counts import count_roles
from .layout import ROLES, Layout, is_required
from .shape import MOST_OUTCOMES, frequency_table, guess_shape

_MOST_CHECKED = 12  # spare columns of each kind
# The header meanings that suit a role, best first.
_MEANINGS: dict[Role, tuple[set[str], ...]] = {
    "reward": ({"reward"}, {"successes", "measure"}),
    "trials": ({"trials"},),
    "rate": ({"rate"}, {"mean"}),
    "mean": ({"mean"}, {"reward", "measure"}),
    "sd": ({"sd"},),
}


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
        return _column_layout(replace(clues, arms=[]), choices)
    free = [each for each in clues.profiles if each.name not in chosen.values()]
    arms = clues.arms if clues.arms or "arm" in chosen else numbered_arms(free, shape)
    clues = replace(clues, arms=arms, chosen={**guess.columns, **chosen})
    layout = count_roles(clues) if shape is Shape.COUNTS else _value_roles(clues, shape)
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
    layout = _with_spare_columns(layout, clues)
    return _with_success(layout, clues, choices.success) if "reward" in columns else layout


def _with_spare_columns(layout: Layout, clues: Clues) -> Layout:
    spare = [each for each in clues.profiles if each.name not in layout.columns.values() and not each.dated]
    is_log, segments, identifiers = (
        layout.shape is Shape.OBSERVATIONS and "count" not in layout.columns,
        [],
        [],
    )
    for each in spare:
        coded = each.countable and each.meaning in (None, "id", "arm", "name")
        if 1 < each.distinct <= min(MAX_SEGMENTS if each.is_label else MOST_OUTCOMES, 0.75 * each.filled):
            segments += [each.name] * (
                each.is_label or (each.binary and each.meaning is None) or coded or identifies_rows(each.name)
            )
        varied = each.distinct >= 20 and (each.is_label or coded or identifies_people(each.name))
        identifiers += [each.name] * (identifies_rows(each.name) or (is_log and varied))
    return replace(
        layout,
        segment_columns=tuple(segments[:_MOST_CHECKED]),
        identifiers=tuple(sorted(identifiers, key=lambda name: not identifies_people(name))[:_MOST_CHECKED]),
        witnesses=tuple(each.name for each in spare if each in clues.values and not each.money)[
            :_MOST_CHECKED
        ],
    )


def _clues(table: Table, choices: Choices, design: Design) -> Clues:
    chosen = {role: table.column(name).name if name else "" for role, name in choices.roles().items()}
    unit, segment = (table.column(name) if name else None for name in (design.unit, design.segment))
    profiles = [
        replace(each, bookkeeping=each.column is unit, numeric=False, meaning=None, dated=False)
        if each.column in (unit, segment)
        else each
        for each in profiles_of(table)
    ]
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
    seen: set[str] = set()
    for name in names:
        if name in seen:
            raise UserError("tables.column_used_twice", column=shorten(name))
        seen.add(name)


def _can_play(column: Profile, role: Role) -> bool:
    if role == "trials":
        return column.countable
    if role == "rate":
        return column.shares or column.meaning == "rate" or says(column.name, "percent")
    return column.numeric or column.meaning == "reward" or bool(column.affirmative)


def _value_roles(clues: Clues, shape: Shape) -> Layout:
    """The roles of every shape but counts."""
    columns = {role: name for role, name in clues.chosen.items() if name}
    free = [each for each in clues.values if each.name not in columns.values()]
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
        if unnamed and len(free) == 1:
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


def _with_success(layout: Layout, clues: Clues, success: str | None) -> Layout:
    """A reward in words needs the word that means success."""
    reward = next(each for each in clues.profiles if each.name == layout.columns["reward"])
    outcomes = tuple(text for text in reward.texts if not is_total_phrase(text))
    worded = not reward.numeric or (reward.affirmative and not reward.only_values)
    if success is None and not (worded and 0 < len(outcomes) <= MOST_OUTCOMES):
        return layout
    layout = replace(layout, outcomes=outcomes[:MOST_OUTCOMES], success=success or reward.affirmative)
    if layout.success is not None or layout.asking:
        return layout
    asking = Question(
        "tables.which_success", column=shorten(reward.name), values=listing(outcomes, MOST_OUTCOMES)
    )
    return replace(layout, asking=asking.offering(*((text, {"success": text}) for text in outcomes)))


def _column_layout(clues: Clues, choices: Choices) -> Layout:
    table, date = clues.table, clues.date
    usable = [each for each in clues.profiles if each.numeric]
    notes: tuple[Notice, ...] = ()
    if choices.arm_columns is not None:
        names = [table.column(name).name for name in choices.arm_columns]
        date = None if date and date.name in names and "date" not in clues.chosen else date
        _refuse_reuse(names + ([date.name] if date else []))
    else:
        arms = [each for each in usable if not each.bookkeeping and each is not date]
        names = [each.name for each in arms if not TOTAL.fullmatch(each.name) and not _adds_up(each, arms)]
        if left_out := [
            name for name in table.names if name not in names and (not date or name != date.name)
        ]:
            notes = (Notice("tables.note.columns_left_out", {"columns": listing(left_out)}),)
    columns: dict[Role, str] = {"date": date.name} if date else {}
    return Layout(Shape.COLUMNS, columns, {}, tuple(names), notes, date_is_chosen="date" in clues.chosen)


def _adds_up(column: Profile, arms: list[Profile]) -> bool:
    """Whether the last column is the sum of the others in every row."""
    if len(arms) < 3 or column is not arms[-1]:
        return False
    if is_total_phrase(column.name):
        return True
    sums = np.sum([each.numbers for each in arms[:-1]], axis=0)
    return column.distinct > 2 and bool(np.allclose(sums, column.numbers, rtol=1e-9))
