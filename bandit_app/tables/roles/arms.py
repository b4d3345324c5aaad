"""Which column names the arms."""

from collections.abc import Sequence

from ..cells.profile import Profile
from ..cells.words import look_like_arms, meaning
from ..limits import MAX_ARMS
from ..options import Shape


def likeliest_arms(columns: Sequence[Profile]) -> list[Profile]:
    """The columns that are equally likely to name the arms."""
    labels = [each for each in columns if each.is_label]
    named = [each for each in columns if each.names_arms or each.is_label]
    # "Control, Treatment" and "Version, Variation" head a column per arm.
    said = [each.meaning for each in columns if each.numeric]
    if "control" in said:
        named = labels
    elif not labels and set(said) <= {None, "arm", "name", "id"}:
        alone = said.count("arm") + said.count("name") == 1
        named = [each for each in named if alone and (each.binary or each.looks_numbered)]
    varied = [each for each in named if each.distinct > 1]
    few = [each for each in varied if each.distinct <= MAX_ARMS]
    unexplained = [each for each in few if not each.holds_values]
    tiers = (
        [each for each in varied if each.meaning == "arm" and each.certain],
        [each for each in varied if each.meaning == "arm"],
        [each for each in named if each.meaning == "arm" and each.names_arms],
        [each for each in few if each.meaning == "name" and each.certain and not each.numeric]
        and [each for each in few if each.meaning == "name" and (each.certain or each.numeric)],
        [each for each in few if each.meaning == "name"],
        [each for each in unexplained if _holds_arms(each)],
        unexplained and unexplained + _numbered_rivals(columns, unexplained),
        [each for each in varied if not each.holds_values],
        [each for each in named if each.names_arms or each is columns[0]],
    )
    return next((tier for tier in tiers if tier), [])


def _holds_arms(column: Profile) -> bool:
    """Whether the cells say so, as "A" and "B" or "Control" do."""
    names = sorted(column.texts, key=lambda text: (len(text), text))[:2]
    return any(meaning(text) == "control" for text in column.texts) or look_like_arms(names, strictly=True)


def _numbered_rivals(columns: Sequence[Profile], labels: Sequence[Profile]) -> list[Profile]:
    """A column of 1, 2, 3 may be the arms, and the text beside it a mere segment."""
    values = [each for each in columns if each.holds_values]
    if len(values) < 2 or not any(each.repeats for each in labels):
        return []
    return [each for each in values if each.enumerates and each.meaning is None and not each.binary]


def numbered_arms(columns: Sequence[Profile], shape: Shape) -> list[Profile]:
    """Where no column has names, the ones whose numbers could stand for arms."""
    if shape is Shape.OBSERVATIONS:
        return [each for each in columns if each.looks_numbered and each.meaning is None]
    return [each for each in columns if each.bookkeeping]
