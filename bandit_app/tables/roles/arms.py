"""Where the arms are: named in one column, or with a column each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..cells.dates import are_dates
from ..cells.profile import Profile, said_to_be
from ..cells.words import are_metrics, identifies_rows, is_total_phrase, look_like_arms, meaning, names_arms
from ..limits import MAX_ARMS
from ..notices import Question, answer, listing, note
from ..options import Choices, Role, Shape
from .clues import Clues
from .layout import Layout


def likeliest_arms(columns: Sequence[Profile]) -> list[Profile]:
    """The columns that are equally likely to name the arms."""
    labels = [each for each in columns if each.is_label]
    named = [each for each in columns if each.is_label or names_arms(each.column.header)]
    # "Control, Treatment" and "Version, Variation" head a column per arm.
    said = [each.meaning for each in columns if each.numeric]
    if "control" in said:
        named = labels
    elif not labels and set(said) <= {None, "arm", "name", "id"}:
        alone = said.count("arm") + said.count("name") == 1
        named = [each for each in named if alone and (each.binary or each.looks_numbered)]
    varied = [each for each in named if each.distinct > 1]
    texts = [each for each in varied if not each.holds_values]
    few = [each for each in texts if each.distinct <= MAX_ARMS]
    # A column of 1, 2, 3 may be the arms, and the text beside it a mere segment.
    values = [each for each in columns if each.holds_values] if few else []
    rivals = [each for each in said_to_be(values, None, "name") if each.enumerates]
    tiers = (
        said_to_be(varied, "arm"),
        [each for each in said_to_be(named, "arm") if names_arms(each.name)],
        [each for each in said_to_be(varied, "name") if each.distinct <= MAX_ARMS],
        [each for each in few if _holds_arms(each)],
        few + rivals if len(values) > 1 and any(each.repeats for each in few) else few or texts,
        [each for each in named if names_arms(each.column.header) or each is columns[0]],
        [each for each in said_to_be(columns, "name") if each.enumerates and "successes" in said],
    )
    return next(filter(None, tiers), [])


def _holds_arms(column: Profile) -> bool:
    """Whether the cells say so, as "A" and "B" or "Control" do."""
    names = sorted(column.texts, key=lambda text: (len(text), text))[:2]
    return "control" in map(meaning, column.texts) or look_like_arms(names, strictly=True)


def with_arms(layout: Layout, clues: Clues) -> tuple[Layout, Clues]:
    """With the arms' column or the candidates for it, the date and the other labels."""
    free = [each for each in clues.profiles if each.name not in clues.chosen.values()]
    if not clues.arms and "arm" not in clues.chosen:  # no column has names, so numbers must stand for them
        numbered = [each for each in free if each.looks_numbered and each.meaning is None]
        indexes = [each for each in free if each.bookkeeping]
        clues = replace(clues, arms=numbered if layout.shape is Shape.OBSERVATIONS else indexes)
    # Whoever has to choose the arms may mean a numbered column, such as "item id".
    offered = [each for each in free if identifies_rows(each.name) and 1 < each.distinct <= each.filled / 5]
    offered += clues.arms or [each for each in clues.profiles if each.is_label]
    offered = [
        each for each in offered if not (are_metrics(each.texts[:20], 2) or are_dates(each.texts[:20]))
    ]
    columns: dict[Role, str] = {"arm": clues.arms[0].name} if len(clues.arms) == 1 else {}
    layout = replace(
        layout,
        columns=columns | ({"date": clues.date.name} if clues.date else {}),
        candidates={**layout.candidates, "arm": tuple(dict.fromkeys(each.name for each in offered))},
        labels=tuple(each.name for each in clues.labels),
    )
    return layout, clues


def column_layout(layout: Layout, clues: Clues, choices: Choices) -> Layout:
    names = tuple(clues.table.column(name).name for name in choices.arm_columns or ())
    if clues.date and clues.date.name not in names:
        layout = replace(layout, columns={"date": clues.date.name})
    if choices.arm_columns is not None:
        return replace(layout, arm_columns=names)
    arms = [each for each in clues.values if each.numeric and not is_total_phrase(each.name)]
    if len(arms) > 2 and arms[-1].distinct > 2:  # the last column may add up the others under any name
        sums = np.sum([each.numbers for each in arms[:-1]], axis=0)
        arms = arms[:-1] if np.allclose(sums, arms[-1].numbers, rtol=1e-9) else arms
    layout = replace(layout, arm_columns=(names := tuple(each.name for each in arms)))
    if left_out := listing(each.name for each in clues.profiles if each not in (*arms, clues.date)):
        layout = replace(layout, notes=(note("columns_left_out", columns=left_out),))
    known = choices.shape or (clues.table.header_row and look_like_arms(names)) or are_metrics(names, kinds=1)
    if known or len(arms) < 2:
        return layout
    # The arms of one test are alike. Trials beside successes are not, nor are arm numbers beside rewards.
    small, *_, large = sorted(arms, key=lambda each: each.numbers.max())
    if large.binary or (not small.binary and large.usual < 4 * small.numbers.mean()):
        return layout
    answers = [answer("columns", {"arm_columns": names})]
    answers += [answer("names", {"arm": each.name}, column=each.short) for each in arms[:3] if each.whole]
    asking = Question("tables.unlike_columns", *answers, large=large.short, small=small.short)
    return replace(layout, asking=asking)
