"""The second stage: work out a table's shape and its columns' roles, around the user's choices."""

from collections.abc import Sequence

from bandit_app.text.i18n import UserError

from .layout import ROLES, Choices, Layout, Role, Shape, is_required
from .limits import MAX_ARMS
from .profile import Profile, profile
from .table import Notice, Table, listing, shorten
from .words import TOTAL, identifies_rows

_SHAPE_OF_ROLE: dict[Role, Shape] = {
    "successes": Shape.COUNTS,
    "rate": Shape.RATES,
    "mean": Shape.MEANS,
    "sd": Shape.MEANS,
}
# The header meanings that suit a role, best first.
_MEANINGS: dict[Role, tuple[set[str], ...]] = {
    "reward": ({"reward"}, {"successes", "measure"}),
    "trials": ({"trials"},),
    "successes": ({"successes"},),
    "rate": ({"rate"}, {"mean"}),
    "mean": ({"mean"}, {"reward", "measure"}),
    "sd": ({"sd"},),
}


def guess_layout(table: Table, choices: Choices | None = None) -> Layout:
    """The likeliest layout. A role with equally good candidates stays open for the user to settle."""
    choices = choices or Choices()
    chosen = {role: table.column(name).name if name else "" for role, name in choices.roles().items()}
    profiles = [profile(column, has_header=table.header_row is not None) for column in table.columns]
    others = [each for each in profiles if each.name not in chosen.values()]
    arms = (
        [each for each in profiles if each.name == chosen["arm"]] if "arm" in chosen else _best_arms(others)
    )
    values = [each for each in profiles if _holds_values(each) and each not in arms]

    shape = Shape(choices.shape) if choices.shape else _guess_shape(table, choices, chosen, arms, values)
    if shape is Shape.COLUMNS:
        return _column_layout(table, choices, profiles)
    if not arms and "arm" not in chosen:
        arms = _numbered_arms(others, shape)
        values = [each for each in values if each not in arms]
    if "reward" in chosen and not choices.shape and shape is not Shape.OBSERVATIONS:
        # In a table with a row per arm, "the reward" is the column that gives the means.
        outcome: Role = "successes" if shape is Shape.COUNTS else ROLES[shape][1]
        chosen.setdefault(outcome, chosen["reward"])
    chosen = {role: name for role, name in chosen.items() if role in ROLES[shape]}
    if len(arms) == 1:
        chosen.setdefault("arm", arms[0].name)
    columns, notes = _assign_roles(shape, chosen, values)

    candidates = dict.fromkeys(ROLES[shape], tuple(each.name for each in values))
    labels = [each for each in profiles if each in arms or (each.filled and not each.numeric)]
    candidates["arm"] = tuple(each.name for each in (arms if len(arms) > 1 else labels or profiles))
    return Layout(shape, columns, candidates, notes=tuple(notes))


def _holds_values(column: Profile) -> bool:
    """A column headed "reward" counts whatever it holds, so that its faults get reported."""
    named = column.meaning in ("reward", "successes", "rate", "mean", "sd")
    return not column.bookkeeping and (column.numeric or named)


def _best_arms(columns: Sequence[Profile]) -> list[Profile]:
    """The columns that are equally likely to name the arms."""
    labels = [each for each in columns if each.filled and not each.numeric and not each.bookkeeping]
    named = [each for each in columns if each.names_arms or each in labels]
    # "Control, Treatment" and "Version, Variation" head a column per arm.
    said = [each.meaning for each in columns if each.numeric]
    if "control" in said:
        named = labels
    elif not labels and set(said) <= {None, "arm", "name", "id"}:
        alone = said.count("arm") + said.count("name") == 1
        named = [each for each in named if alone and (each.binary or _looks_numbered(each))]
    varied = [each for each in named if each.distinct > 1]
    tiers = (
        [each for each in varied if each.meaning == "arm"],
        [each for each in named if each.meaning == "arm" and each.names_arms],
        [each for each in varied if each.meaning == "name" and each.distinct <= MAX_ARMS],
        [each for each in varied if not _holds_values(each) and each.distinct <= MAX_ARMS],
        [each for each in varied if not _holds_values(each)],
        [each for each in named if each.names_arms or each is columns[0]],
    )
    return next((tier for tier in tiers if tier), [])


def _looks_numbered(column: Profile) -> bool:
    """Whether a numeric column could hold arm numbers."""
    return column.whole and not column.binary and 1 < column.distinct <= column.filled / 2


def _numbered_arms(columns: Sequence[Profile], shape: Shape) -> list[Profile]:
    """Where no column has names, the ones whose numbers could stand for arms."""
    if shape is Shape.OBSERVATIONS:
        return [each for each in columns if _looks_numbered(each) and each.meaning is None]
    return [each for each in columns if each.bookkeeping]


def _guess_shape(
    table: Table, choices: Choices, chosen: dict[Role, str], arms: list[Profile], values: list[Profile]
) -> Shape:
    if choices.arm_columns is not None:
        return Shape.COLUMNS
    for role, shape in _SHAPE_OF_ROLE.items():
        if chosen.get(role):
            return shape
    said = {each.meaning for each in values}
    row_per_arm = bool(arms) and not all(each.repeats for each in arms)
    # Repeated arms with counts are totals by day or segment; with 0/1 outcomes they are a log.
    counted = [each for each in values if each.meaning == "successes" and (row_per_arm or not each.binary)]
    has_trials = bool(said & {"trials", "failures"}) or bool(chosen.get("trials"))
    if reward := chosen.get("reward"):
        per_user = not row_per_arm and any(identifies_rows(name) for name in table.names)
        if has_trials and not per_user and any(each.name == reward for each in counted):
            return Shape.COUNTS
        if not row_per_arm:
            return Shape.OBSERVATIONS
        values = [each for each in values if each.name == reward or each.meaning in ("trials", "sd")]
        said = {each.meaning for each in values}
    elif has_trials and counted:
        return Shape.COUNTS
    if "sd" in said and len(values) > 1:
        return Shape.MEANS
    if not arms:
        return _shape_without_names(table, values)
    return _summary_shape(values) if row_per_arm else Shape.OBSERVATIONS


def _shape_without_names(table: Table, values: list[Profile]) -> Shape:
    if len(values) == 2 and table.header_row is None:
        first, second = values
        if _looks_numbered(first) and (second.binary or not second.whole):
            return Shape.OBSERVATIONS
    outcomes = [each for each in values if each.meaning in ("reward", "successes", "measure")]
    return Shape.OBSERVATIONS if len(outcomes) == 1 else Shape.COLUMNS


def _summary_shape(values: list[Profile]) -> Shape:
    """The shape of a table with a row per arm whose headers do not say it all."""
    said = {each.meaning for each in values}
    measures = [each for each in values if each.meaning != "trials"]
    if "rate" in said or (len(measures) == 1 and measures[0].shares and not measures[0].whole):
        return Shape.RATES
    if "mean" in said:
        return Shape.MEANS
    if said & {"trials", "failures"} or (len(values) == 2 and all(each.whole for each in values)):
        return Shape.COUNTS
    if len(values) == 1:
        return Shape.COUNTS if "successes" in said and values[0].whole else Shape.OBSERVATIONS
    return Shape.MEANS if values else Shape.OBSERVATIONS


def _assign_roles(
    shape: Shape, chosen: dict[Role, str], values: list[Profile]
) -> tuple[dict[Role, str], list[Notice]]:
    columns = {role: name for role, name in chosen.items() if name}
    _refuse_reuse(list(columns.values()))
    free = [each for each in values if each.name not in columns.values()]
    notes: list[Notice] = []
    unnamed: list[Role] = []
    for role in ROLES[shape][1:]:
        if role in chosen:
            continue
        suitable = _MEANINGS[role]
        if shape is Shape.COUNTS and role == "trials":
            suitable += ({"failures"},)  # the fit adds the successes to them
        tiers = ([each for each in free if each.meaning in meanings] for meanings in suitable)
        best = next((tier for tier in tiers if tier), [])
        if len(best) == 1:
            columns[role] = best[0].name
            free.remove(best[0])
        elif not best:
            unnamed.append(role)

    if shape is Shape.OBSERVATIONS:
        if unnamed and len(free) == 1:
            columns["reward"] = free[0].name
        elif "reward" in columns and "reward" not in chosen and free:
            others = listing(each.name for each in free)
            notes.append(
                Notice("tables.note.reward", {"column": shorten(columns["reward"]), "others": others})
            )
        return columns, notes

    # Columns whose headers say nothing take the remaining roles in the usual order.
    free = [each for each in free if each.meaning in (None, "reward", "measure")]
    if len(free) < len(unnamed):
        unnamed = [role for role in unnamed if is_required(shape, role)]
    if len(free) == len(unnamed) and any(is_required(shape, role) for role in unnamed):
        if shape is Shape.COUNTS:
            free.sort(key=lambda each: -each.size)
        for role, each in zip(unnamed, free, strict=True):
            columns[role] = each.name
            notes.append(Notice(f"tables.note.assumed.{role}", {"column": shorten(each.name)}))
    return columns, notes


def _refuse_reuse(names: list[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if name in seen:
            raise UserError("tables.column_used_twice", column=shorten(name))
        seen.add(name)


def _column_layout(table: Table, choices: Choices, profiles: list[Profile]) -> Layout:
    usable = tuple(each.name for each in profiles if each.numeric)
    if choices.arm_columns is not None:
        names = [table.column(name).name for name in choices.arm_columns]
        _refuse_reuse(names)
        return Layout(Shape.COLUMNS, {}, {"arm": usable}, tuple(names))
    names = [each.name for each in profiles if each.numeric and not each.bookkeeping]
    names = [name for name in names if not TOTAL.fullmatch(name)]
    left_out = [name for name in table.names if name not in names]
    notes = (Notice("tables.note.columns_left_out", {"columns": listing(left_out)}),) if left_out else ()
    return Layout(Shape.COLUMNS, {}, {"arm": usable}, tuple(names), notes)
