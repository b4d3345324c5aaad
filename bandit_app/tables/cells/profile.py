"""What a column seems to hold, judged from its header and a sample of its cells."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from ..limits import MAX_ARMS
from ..notices import shorten
from .arrow import Floats, Integers, matches
from .dates import are_dates
from .numbers import ABBREVIATED, CURRENCY, is_number, rough_size
from .table import Column, Table
from .words import METRICS, MISSING, NO, YES, fold, is_total_phrase, meaning, negates, says, says_money

_SAMPLE = 2 * MAX_ARMS
_JUDGED_TEXTS = 100  # of the sample's distinct texts
_MISSING, _ABBREVIATED, _OUTCOME, _WHOLE, _SHARE, _MONEY, _TIME, _DATE = (
    re.compile(pattern, re.IGNORECASE | re.DOTALL).fullmatch
    for pattern in (
        MISSING,
        ABBREVIATED,
        f"[01](?:[.,]0{{1,2}})?|{YES}|{NO}",
        r"[0-9]+(?:[.,]0+)?|[1-9][0-9]{0,2}(?:[^0-9][0-9]{3})+|[0-9](?:[.,][0-9]+)?e\+?[0-9]+",
        r".*%|0?[.,][0-9]+|0|1(?:[.,]0+)?|[0-9.,]+e-[0-9]+",
        f".*{CURRENCY}.*",
        r"[0-9]{1,2}:[0-9]{2}.*",
        r"(?:[a-z]{3,9},? )?(?:[0-9]{1,4}([-/.])[0-9a-z]{1,3}\1[0-9]{1,4}|[0-9]{4}-w?[0-9]{2}"
        r"|(?:[0-9]{1,2}\.? [^\W\d]{3,9}\.?|[a-z]{3,9}\.? [0-9]{1,2}),? [0-9]{4})(?:[ t,].*)?",
    )
)


class Profile:
    """``sample`` holds the same rows for every column, and ``texts`` its distinct filled cells.

    A role that the user has ``told`` goes before the header's ``meaning``.
    """

    def __init__(self, table: Table, column: Column, picks: Integers, told: str | None) -> None:
        uses = Counter(sample := column.texts.take(picks).to_pylist())
        if all(map(_MISSING, uses)):
            uses = Counter(column.texts.filter(~matches(column.texts, MISSING))[:_SAMPLE].to_pylist())
        self.column, self.name, self.short, self.sample = column, column.name, shorten(column.name), sample
        self.texts = [text for text in uses if len(text) > 4 or not _MISSING(text)]
        self.filled = sum(uses[text] for text in self.texts)
        judged = self.texts[:: math.ceil(len(self.texts) / _JUDGED_TEXTS) or 1]
        said, groups = meaning(column.header), told in ("unit", "segment")

        def most(found: list[str]) -> bool:
            return bool(found) and 2 * sum(map(uses.__getitem__, found)) >= sum(map(uses.__getitem__, judged))

        # "1.2K" is a fault to report, unless the column may name arms such as "5k" and "10k".
        may_name = column is table.columns[0] or said in ("arm", "name")
        rounded = [] if may_name else list(filter(_ABBREVIATED, judged))
        values = [text for text in judged if _OUTCOME(text) or is_number(text)]
        # A few words among numbers are faults to report, not a reason to pass over the column.
        self.numeric = numeric = most(values + rounded) and not groups
        self.binary = numeric and not rounded and all(map(_OUTCOME, values))
        self.whole = numeric and all(map(_WHOLE, values))
        self.shares = numeric and bool(values) and all(map(_SHARE, values))
        self.percent = numeric and bool(values) and all(text.endswith("%") for text in values)
        self.priced = numeric and any(map(_MONEY, values + rounded))
        self.money = self.priced or (numeric and says_money(column.header) and not self.binary)
        self.countable = self.whole and not self.money
        if self.money and said in ("trials", "failures", "successes"):
            said = "measure" if said == "successes" else None
        self.meaning = told or ("rate" if said == "successes" and self.percent else said)

        if numeric:
            self.dated = fold(column.header) == "timestamp"
            is_index = table.header_row is not None and not column.header
        else:
            self.dated = most(list(filter(_DATE, judged))) or (said != "arm" and are_dates(judged[:20]))
            is_index = most(list(filter(_TIME, judged)))
        self.dated = not groups and (self.dated or (said == "id" and says(column.header, "periods")))
        start = column.texts[:100].to_pylist()
        counted = [str(number) for number in range(len(start) + 1)]
        self.counts_up = len(start) >= 5 and start in (counted[:-1], counted[1:])
        is_index |= self.counts_up if said is None else said == "id" and not self.binary
        # Dates, row numbers and identifiers: neither arms nor rewards.
        self.bookkeeping = told == "unit" if told else self.dated or is_index
        self.is_label = bool(self.filled) and not numeric and not self.bookkeeping
        # A column headed "reward" counts whatever it holds, so that its faults get reported.
        expected = self.meaning in ("reward", "successes", "rate", "mean", "sd") or told in METRICS
        self.holds_values = not self.bookkeeping and (numeric or expected)
        self.is_rate = numeric and self.meaning == "rate"
        self.is_rate |= self.shares and not self.whole and not self.money

    @cached_property
    def distinct(self) -> int:
        return len(set(map(fold, self.texts)))

    @cached_property
    def numbers(self) -> Floats:
        sizes = {text: rough_size(text, self.whole) for text in set(self.sample)}
        return np.array([sizes[text] for text in self.sample])

    @cached_property
    def usual(self) -> float:
        return float(np.median(self.numbers))

    @property
    def repeats(self) -> bool:
        """A blank may repeat the name above it, but a single one is likelier a totals row."""
        return self.distinct < self.filled or self.filled < len(self.sample) - 1

    @property
    def looks_numbered(self) -> bool:
        """Whether a numeric column could hold arm numbers."""
        return self.countable and not self.binary and 1 < self.distinct <= self.filled / 2

    @property
    def enumerates(self) -> bool:
        """Whether a few numbers from 0 or 1 upwards repeat, perhaps as the blanks of a pivot table."""
        few = self.countable and not self.binary and 1 < self.distinct <= 0.75 * len(self.sample)
        return few and set(self.numbers) - {0} == set(range(1, min(int(self.numbers.max()), _SAMPLE) + 1))

    @property
    def affirmative(self) -> str | None:
        """Of two texts such as "Click" and "No click", the one that the other negates."""
        texts = [text for text in self.texts[:20] if not is_total_phrase(text)]
        if len(set(map(fold, texts))) != 2:
            return None
        pair = next(((yes, no) for yes in texts for no in texts if negates(no, yes)), None)
        return pair and pair[meaning(pair[0]) == "failures"]

    def is_ratio_of(self, one: "Profile", other: "Profile") -> bool:
        shares = np.minimum(one.numbers, other.numbers) / np.maximum(one.numbers, other.numbers).clip(1)
        return any(np.allclose(self.numbers, scale * shares, rtol=0.1) for scale in (1, 100))


def profiles_of(table: Table, told: Mapping[str, str]) -> list[Profile]:
    # Picked at random, because even spacing can fall in step with arms that take turns.
    picks = np.sort(np.random.default_rng(0).choice(table.row_count, min(table.row_count, _SAMPLE), False))
    return [Profile(table, each, picks, told.get(each.name)) for each in table.columns]


def said_to_be(columns: Iterable[Profile], *meanings: str | None) -> list[Profile]:
    return [each for each in columns if each.meaning in meanings]
