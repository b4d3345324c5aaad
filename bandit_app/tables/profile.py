"""What a column seems to hold, judged from its header and a sample of its cells."""

from dataclasses import dataclass

import numpy as np

from .arrow import matches, pc
from .limits import MAX_ARMS
from .notation import ANY_NUMBER
from .table import Column
from .words import MISSING, NO, YES, fold, meaning, names_arms

_SAMPLE = 2 * MAX_ARMS
_OUTCOME = f"[01](?:[.,]0{{1,2}})?|{YES}|{NO}"
_WHOLE = r"[0-9]+(?:[.,]0+)?|[1-9][0-9]{0,2}(?:[^0-9][0-9]{3})+"
_SHARE = r".*%|0?[.,][0-9]+|0|1(?:[.,]0+)?|[0-9.,]+e-[0-9]+"
_DATE = r"[0-9]{1,4}[-/.][0-9a-z]{1,3}[-/.][0-9]{2,4}(?:[ t].*)?|[0-9]{1,2}:[0-9]{2}.*"


@dataclass(frozen=True)
class Profile:
    name: str
    meaning: str | None
    names_arms: bool
    filled: int
    distinct: int
    numeric: bool
    binary: bool
    whole: bool
    shares: bool
    # Dates, row numbers and identifiers: neither arms nor rewards.
    bookkeeping: bool
    # The sum of some cells' digits read as whole numbers, to tell trials from successes.
    size: float

    @property
    def repeats(self) -> bool:
        return self.distinct < self.filled


def _counts_up(cells: list[str]) -> bool:
    return len(cells) >= 5 and any(cells == [str(start + n) for n in range(len(cells))] for start in (0, 1))


def profile(column: Column, *, has_header: bool) -> Profile:
    # Picked at random, because even spacing can fall in step with arms that take turns.
    picks = np.random.default_rng(0).choice(len(column), min(len(column), _SAMPLE), replace=False)
    sample = column.texts.take(np.sort(picks))
    sample = sample.filter(~matches(sample, MISSING))
    if not len(sample):
        sample = column.texts.filter(~matches(column.texts, MISSING))[:_SAMPLE]
    outcomes = matches(sample, _OUTCOME)
    is_value = outcomes.copy()
    is_value[~outcomes] = matches(sample.filter(~outcomes), ANY_NUMBER)
    values = sample.filter(is_value)
    # A few words among numbers are faults to report, not a reason to pass over the column.
    numeric = bool(len(values)) and 2 * len(values) >= len(sample)
    said = meaning(column.header)
    whole = numeric and bool(matches(values, _WHOLE).all())
    digits = pc.replace_substring_regex(values[:100], "[^0-9]", "").to_pylist() if whole else []
    return Profile(
        name=column.name,
        meaning=said,
        names_arms=names_arms(column.header),
        filled=len(sample),
        distinct=len({fold(text) for text in sample.unique().to_pylist()}),
        numeric=numeric,
        binary=numeric and bool(outcomes[is_value].all()),
        whole=whole,
        shares=numeric and bool(matches(values, _SHARE).all()),
        bookkeeping=(
            (said == "id" and not (numeric and outcomes.all()))
            or (numeric and has_header and not column.header)
            or (said is None and _counts_up(column.texts[:100].to_pylist()))
            or (not numeric and 2 * int(matches(sample, _DATE).sum()) > len(sample))
        ),
        size=sum(float(text) for text in digits if text),
    )
