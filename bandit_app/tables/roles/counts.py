"""Which columns count the trials, the successes and the failures."""

from collections.abc import Sequence
from itertools import permutations

from bandit_app.text.i18n import UserError

from ..cells.profile import Profile
from ..cells.words import negates, says, words_of
from ..notices import Notice, Question, answer, listing, shorten
from ..options import Role, Shape
from .clues import Clues
from .layout import COUNT_ROLES, Layout

_MOST_COMPARED = 30


def negated_pair(columns: Sequence[Profile]) -> tuple[Profile, Profile] | None:
    """The successes and failures of "Converted, Not converted", or of "Not churned, Churned"."""
    for yes, no in permutations([each for each in columns if each.countable][:_MOST_COMPARED], 2):
        if negates(no.column.header, yes.column.header):
            return (no, yes) if yes.meaning == "failures" else (yes, no)
    return None


def count_roles(clues: Clues) -> Layout:
    found = {role: given for role in COUNT_ROLES if (given := clues.given(role))}
    for each in found.values():
        if each.priced:
            raise UserError("tables.money_is_no_count", column=shorten(each.name))
    free = [each for each in clues.values if each not in found.values() and _may_count(each)]
    # Beside real counts, a column of yes and no such as "new user" is a segment.
    free = [
        each
        for each in free
        if not each.binary or each.meaning not in {other.meaning for other in free if not other.binary}
    ]
    named = _named(clues, free)
    notes = []
    for role in COUNT_ROLES:
        sure = [each for each in named[role] if each.certain]
        best = (
            sure
            if sure and (role == "trials" or any(each.certain for each in named["trials"]))
            else named[role]
        )
        wanted = len(found) < 2 and (role != "failures" or not (named["trials"] and named["successes"]))
        if wanted and role not in clues.chosen and len(best) == 1:
            found[role] = best[0]
            free.remove(best[0])
            if others := listing(each.name for each in named[role] if each is not best[0]):
                notes.append(
                    Notice(f"tables.note.rather.{role}", {"column": shorten(best[0].name), "others": others})
                )

    assumed = _assumed(clues, found, free, named)
    asking = _question(clues, found, assumed, free)
    found |= assumed
    if clues.directed and set(found) == {"trials", "failures"} and "failures" not in clues.chosen:
        found["successes"], asking = found.pop("failures"), None  # told which way is better, compare them
    notes += [
        Notice(f"tables.note.assumed.{role}", {"column": shorten(assumed[role].name)}) for role in assumed
    ]
    columns: dict[Role, str] = {role: found[role].name for role in COUNT_ROLES if role in found}
    candidates = {role: _candidates(clues, role, found, free) for role in COUNT_ROLES}
    return Layout(Shape.COUNTS, columns, candidates, notes=tuple(notes), asking=asking)


def _may_count(column: Profile) -> bool:
    """One that says it counts does so whatever it holds, so that its faults get reported."""
    if column.meaning in COUNT_ROLES:
        return True
    return not (column.money or column.is_rate or column.meaning in ("rate", "mean", "sd", "error"))


def _named(clues: Clues, free: list[Profile]) -> dict[Role, list[Profile]]:
    said = {each: each.meaning for each in free}
    if pair := negated_pair(clues.values):
        said |= {pair[0]: "successes", pair[1]: "failures"}
    return {role: [each for each in free if said[each] == role] for role in COUNT_ROLES}


def _assumed(
    clues: Clues, found: dict[Role, Profile], free: list[Profile], named: dict[Role, list[Profile]]
) -> dict[Role, Profile]:
    """Columns whose headers say nothing take the remaining roles: the larger is the trials."""
    missing = [role for role in COUNT_ROLES[:2] if role not in found]
    if len(found) > 1 or any(role in clues.chosen for role in missing) or "failures" in found:
        missing = ["successes"] if list(found) == ["failures"] and "successes" not in clues.chosen else []
    spare = [each for each in free if each.meaning in (None, "reward", "measure")]
    spare = [each for each in spare if each.whole] or spare
    if "trials" in missing and not spare and not named["trials"]:
        # Clicks are the trials of conversions.
        spare = sorted(named["successes"], key=lambda each: -each.counts.sum())
        spare = (
            [each for each in spare if each in free] if spare and says(spare[0].name, "early_steps") else []
        )
    elif any(named[role] for role in missing):
        return {}
    spare.sort(key=lambda each: -each.counts.sum())
    return dict(zip(missing, spare, strict=True)) if len(spare) == len(missing) else {}


def _question(
    clues: Clues, found: dict[Role, Profile], assumed: dict[Role, Profile], free: list[Profile]
) -> Question | None:
    roles = found | assumed
    if set(roles) == {"trials", "failures"} and "failures" not in clues.chosen:
        name = roles["failures"].name
        return Question("tables.only_failures", column=shorten(name)).offering(
            answer("the_rest", {"failures": name}),
            answer("this_rate", {"successes": name, "lower_is_better": True}, column=shorten(name)),
        )
    if set(roles) == {"trials"} and not free and (money := [each for each in clues.values if each.money]):
        return Question("tables.money_alone", column=shorten(money[0].name))
    if "successes" in assumed and "failures" in found and "failures" not in clues.chosen:
        # "Requests, failed" may be a whole and its part, or two parts.
        large, small = assumed["successes"], found["failures"]
        readings = [("trials", small, large), ("failures", large, small)]
        return _asking(large, small, readings) if clues.covers(large, small) else None
    if "trials" not in assumed or "successes" not in roles or clues.table.header_row is None:
        return None
    large, small = roles["trials"], roles["successes"]
    if not (large.whole and small.whole and _may_be_failures(clues, large, small)):
        return None
    readings = [("failures", small, large)]
    if "successes" in assumed:
        readings.append(("failures", large, small))
    if clues.covers(large, small):
        readings.insert(0, ("trials", small, large))
    elif clues.covers(small, large):  # "orders, refunds": the named successes are the other's trials
        readings.insert(0, ("trials", large, small))
    return _asking(large, small, readings)


def _asking(large: Profile, small: Profile, readings: list[tuple[str, Profile, Profile]]) -> Question:
    """A reading is the role of the other column, the successes, and that other column."""
    answers = (
        answer(
            role,
            {"successes": won.name, role: other.name},
            won=shorten(won.name, 25),
            other=shorten(other.name, 25),
        )
        for role, won, other in readings
    )
    return Question(
        "tables.trials_or_failures", first=shorten(large.name), second=shorten(small.name)
    ).offering(*answers)


def _may_be_failures(clues: Clues, large: Profile, small: Profile) -> bool:
    """Trials cover the successes, usually stand before them, and do not vary so as to even out a sum."""
    if not clues.covers(large, small):
        return True
    if large.meaning == "successes":
        return False
    larger, smaller = clues.by_arm(large), clues.by_arm(small)
    one, other = ("".join(words_of(each.name)) for each in (large, small))
    return bool(
        (len(set(larger + smaller)) == 1 and len(set(larger)) > 1)
        or (clues.profiles.index(large) > clues.profiles.index(small) and len(set(larger)) > 1)
        or (small.meaning is None and 2 * smaller.sum() > larger.sum() and len(set(larger)) > 1)
        or (min(len(one), len(other)) > 1 and (one in other or other in one))
    )


def _candidates(clues: Clues, role: Role, found: dict[Role, Profile], free: list[Profile]) -> tuple[str, ...]:
    able = [each for each in free if each.whole][:_MOST_COMPARED]
    if role == "trials":
        successes = [found["successes"]] if "successes" in found else able
        able = [
            each for each in able if any(each is not won and clues.covers(each, won) for won in successes)
        ]
    elif "trials" in found:
        able = [each for each in able if clues.covers(found["trials"], each)]
    return tuple(each.name for each in able)
