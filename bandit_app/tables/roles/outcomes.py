"""Which columns hold the rewards, counts, rates or means."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from bandit_app.text.i18n import UserError

from ..cells.numbers import is_value
from ..cells.profile import Profile, said_to_be
from ..cells.words import fold, identifies_people, is_total_phrase, negates, says
from ..notices import Question, answer, listing, note
from ..options import Role, Shape
from .clues import Clues
from .layout import COUNT_ROLES, MOST_OUTCOMES, ROLES, Layout

_MOST_COMPARED = 30
# The header meanings that may stand in for a role's own.
_STAND_INS = {"reward": ("successes", "measure"), "rate": ("mean",), "mean": ("reward", "measure")}
_Found = dict[Role, Profile]
_Named = dict[Role, list[Profile]]


def negated_pair(columns: Sequence[Profile]) -> tuple[Profile, ...]:
    """The successes and failures of "Converted, Not converted", or of "Not churned, Churned"."""
    for yes, no in permutations([each for each in columns if each.countable][:_MOST_COMPARED], 2):
        if negates(no.column.header, yes.column.header) and no.meaning != "id":
            return (no, yes) if yes.meaning == "failures" else (yes, no)
    return ()


def with_outcome_roles(layout: Layout, clues: Clues, directed: bool) -> Layout:
    """A role goes to the one column whose header suits it. ``directed`` says which way is better is known."""
    shape, free = layout.shape, _free(clues, layout.shape)
    roles: list[Role] = [role for role in ROLES[shape] if role not in ("arm", "date")]
    found, named = {role: given for role in roles if (given := clues.given(role))}, _Named()
    if shape is Shape.COUNTS and (priced := [each for each in found.values() if each.priced]):
        raise UserError("tables.money_is_no_count", column=priced[0].short)
    for role in (role for role in roles if role not in clues.chosen):
        named[role] = said_to_be(free, role) or said_to_be(free, *_STAND_INS.get(role, ()))
        # Any two counts give the third.
        needless = len(found) > 1 or (role == "failures" and named.get("trials") and named.get("successes"))
        if len(named[role]) == 1 and not (shape is Shape.COUNTS and needless):
            found[role] = free.pop(free.index(named[role][0]))
    found |= (assumed := _assumed(clues, shape, found, named, free))
    notes = [note(f"assumed.{role}", column=assumed[role].short) for role in assumed if role != "reward"]
    if len(named.get("reward", ())) == 1 and (others := listing(each.name for each in free)):
        notes.append(note("rather.reward", column=found["reward"].short, others=others))
    if directed and set(found) == {"trials", "failures"} and "failures" not in clues.chosen:
        found["successes"] = found.pop("failures")  # told which way is better, compare them as they are
    columns = {**layout.columns, **{role: each.name for role, each in found.items()}}
    few = free[:_MOST_COMPARED] if shape is not Shape.OBSERVATIONS else free
    able = {role: tuple(each.name for each in few if _can_play(clues, each, role, found)) for role in roles}
    layout = replace(layout, candidates={**able, **layout.candidates}, notes=(*layout.notes, *notes))
    layout = replace(layout, columns={role: columns[role] for role in ROLES[shape] if role in columns})
    if shape is Shape.COUNTS:
        return replace(layout, asking=_about_counts(clues, found, assumed, free))
    if "trials" in named and "trials" not in found and able["trials"] and not clues.row_per_arm:
        return replace(layout, asking=layout.question("trials"))  # an arm's rows cannot be added up without
    return layout


def _free(clues: Clues, shape: Shape) -> list[Profile]:
    free = [each for each in clues.values if each.name not in clues.chosen.values()]
    if shape is Shape.OBSERVATIONS:  # in a log, "visitor" numbers the people
        texts = [each for each in clues.labels if each not in (*clues.arms, clues.date)]
        texts = [each for each in texts if each.distinct <= MOST_OUTCOMES]
        return [each for each in free if each.binary or not identifies_people(each.name)] or texts
    if shape is Shape.COUNTS:
        # One that says it counts does so whatever it holds, so that its faults get reported.
        free = [each for each in free if each.meaning in COUNT_ROLES or not (each.money or each.is_rate)]
        # Beside real counts, a column of yes and no such as "new user" is a segment.
        counted = {each.meaning for each in free if not each.binary}
        free = [each for each in free if not (each.binary and each.meaning in counted)]
    return free


def _assumed(clues: Clues, shape: Shape, found: _Found, named: _Named, free: list[Profile]) -> _Found:
    """Columns whose headers say nothing take the remaining roles in the usual order, if there is one each."""
    missing = [role for role in Layout(shape, dict.fromkeys(found, "")).open_roles if role != "arm"]
    spare, unnamed = said_to_be(free, None, "reward", "measure"), {role for role in named if not named[role]}
    if shape is Shape.OBSERVATIONS:  # a day's visitors are trials that lack their successes, and no reward
        spare = [] if said_to_be(free, "trials") and clues.gridded else free
    elif shape is Shape.COUNTS:  # the larger is the trials, as clicks are those of conversions
        spare = [each for each in spare if not says(each.name, "amounts")]
        steps = sorted(named.get("successes", ()), key=lambda each: -each.numbers.sum())
        if not spare and len(steps) == 2 and says(steps[0].name, "early_steps"):
            spare, unnamed = steps, unnamed | {"successes"}
        spare = sorted([each for each in spare if each.whole] or spare, key=lambda each: -each.numbers.sum())
    elif shape is Shape.RATES:
        spare = sorted((each for each in spare if not each.money), key=lambda each: not each.is_rate)
    wants_trials = shape is not Shape.COUNTS and (missing or (shape is Shape.RATES and not clues.row_per_arm))
    if wants_trials and len(spare) > len(missing):
        missing.append("trials")
    fits = len(spare) == len(missing) and unnamed.issuperset(missing)
    return dict(zip(missing, spare, strict=True)) if fits else {}


def _can_play(clues: Clues, column: Profile, role: Role, found: _Found) -> bool:
    if role in COUNT_ROLES:
        large = column if role == "trials" else found.get("trials", column)
        return column.countable and clues.covers(large, found.get("successes", column))
    return role != "rate" or column.shares or column.meaning == "rate" or says(column.name, "percent")


def _about_counts(clues: Clues, found: _Found, assumed: _Found, free: list[Profile]) -> Question | None:
    if set(found) == {"trials"} and not free and (money := [each for each in clues.values if each.money]):
        return Question("tables.money_alone", column=money[0].short)
    if "failures" in clues.chosen or len(found) != 2:
        return None
    if (won := found.get("successes")) is None:
        lost = found["failures"]
        own = answer("this_rate", {"successes": lost.name, "lower_is_better": True}, column=lost.short)
        rest = answer("the_rest", {"failures": lost.name})
        return Question("tables.only_failures", rest, own, column=lost.short)
    large, small = sorted(found.values(), key=lambda each: (-each.numbers.sum(), each is won))
    unsure = "trials" in assumed and clues.table.header_row and _may_be_failures(clues, found["trials"], won)
    # "Requests, failed" may be a whole and its part, or two parts.
    if not (large.whole and small.whole and (unsure or (assumed and "failures" in found and large is won))):
        return None
    readings = [("trials", small, large)] * clues.covers(large, small)
    pairs = (small, large), (large, small)
    readings += [("failures", one, other) for one, other in pairs if one is won or len(assumed) == 2]
    answers = (
        answer(role, {"successes": one.name, role: other.name}, won=one.short, other=other.short)
        for role, one, other in readings
    )
    return Question("tables.trials_or_failures", *answers, first=large.short, second=small.short)


def _may_be_failures(clues: Clues, trials: Profile, won: Profile) -> bool:
    """Trials cover the successes, usually stand before them, and do not vary so as to even out a sum."""
    larger, smaller = clues.by_arm(trials), clues.by_arm(won)
    after = clues.profiles.index(trials) > clues.profiles.index(won)
    close = won.meaning is None and 2 * smaller.sum() > larger.sum()
    unusual = len(set(larger)) > 1 and (after or close or len(set(larger + smaller)) == 1)
    alike = len(won.name) > 1 and fold(won.name) in fold(trials.name)  # "Ostanut" and "Ei ostanut"
    return not clues.covers(trials, won) or (trials.meaning != "successes" and (unusual or alike))


def with_success(layout: Layout, clues: Clues, success: str | None) -> Layout:
    """A reward in words needs the word that means success."""
    reward = next((each for each in clues.profiles if each.name == layout.columns.get("reward")), None)
    if reward is None:
        return layout
    outcomes = tuple(text for text in reward.texts if not is_total_phrase(text))
    worded = not reward.numeric or (reward.affirmative and not all(map(is_value, outcomes)))
    coded = reward.meaning == "successes" and set(outcomes) == {"1", "2"}  # yes and no, either way round
    if success is None and not ((worded or coded) and 0 < len(outcomes) <= MOST_OUTCOMES):
        return layout
    layout = replace(layout, outcomes=outcomes[:MOST_OUTCOMES], success=success or reward.affirmative)
    if layout.success is not None or layout.asking:
        return layout
    answers, values = ((text, {"success": text}) for text in outcomes), listing(outcomes, MOST_OUTCOMES)
    asking = Question("tables.which_success", *answers, column=reward.short, values=values)
    return replace(layout, asking=asking)
