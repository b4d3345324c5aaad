"""What a column seems to hold, judged from its header and a sample of its cells."""

import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..limits import MAX_ARMS
from .arrow import Floats, matches
from .dates import are_dates
from .notation import ABBREVIATED, ANY_NUMBER, CURRENCY, is_value
from .table import Column, Table
from .words import (
    MISSING,
    NO,
    YES,
    fold,
    is_total_phrase,
    names_arms,
    negates,
    says,
    says_money,
    sense,
)

_SAMPLE = 2 * MAX_ARMS
_JUDGED_TEXTS = 100  # of the sample's distinct texts
_MISSING, _NUMBER, _ABBREVIATED, _OUTCOME, _WHOLE, _SHARE, _MONEY, _DATE = (
    re.compile(pattern, re.IGNORECASE | re.DOTALL).fullmatch
    for pattern in (
        MISSING,
        ANY_NUMBER,
        ABBREVIATED,
        f"[01](?:[.,]0{{1,2}})?|{YES}|{NO}",
        r"[0-9]+(?:[.,]0+)?|[1-9][0-9]{0,2}(?:[^0-9][0-9]{3})+|[0-9](?:[.,][0-9]+)?e\+?[0-9]+",
        r".*%|0?[.,][0-9]+|0|1(?:[.,]0+)?|[0-9.,]+e-[0-9]+",
        f".*{CURRENCY}.*",
        r"(?:[a-z]{3,9},? )?(?:[0-9]{1,4}([-/.])[0-9a-z]{1,3}\1[0-9]{1,4}|[0-9]{4}-w?[0-9]{2}"
        r"|(?:[0-9]{1,2}\.? [^\W\d]{3,9}\.?|[a-z]{3,9}\.? [0-9]{1,2}),? [0-9]{4})(?:[ t,].*)?",
    )
)
_TIME = re.compile(r"[0-9]{1,2}:[0-9]{2}.*").fullmatch
_VALUE_MEANINGS = "reward", "successes", "rate", "mean", "sd"


@dataclass(frozen=True, eq=False)
class Profile:
    """``sample`` holds the same rows for every column, and ``texts`` its distinct filled cells."""

    column: Column
    sample: list[str]
    texts: list[str]
    meaning: str | None
    certain: bool
    filled: int
    numeric: bool
    binary: bool
    whole: bool
    shares: bool
    money: bool
    dated: bool
    # Dates, row numbers and identifiers: neither arms nor rewards.
    bookkeeping: bool

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def names_arms(self) -> bool:
        return names_arms(self.column.header)

    @cached_property
    def distinct(self) -> int:
        return len(set(map(fold, self.texts)))

    @property
    def repeats(self) -> bool:
        """A blank may repeat the name above it, but a single one is likelier a totals row."""
        return self.distinct < self.filled or self.filled < len(self.sample) - 1

    @property
    def is_label(self) -> bool:
        return bool(self.filled) and not self.numeric and not self.bookkeeping

    @property
    def holds_values(self) -> bool:
        """A column headed "reward" counts whatever it holds, so that its faults get reported."""
        return not self.bookkeeping and (self.numeric or self.meaning in _VALUE_MEANINGS)

    @property
    def countable(self) -> bool:
        return self.whole and not self.money

    @property
    def looks_numbered(self) -> bool:
        """Whether a numeric column could hold arm numbers."""
        return self.countable and not self.binary and 1 < self.distinct <= self.filled / 2

    @property
    def affirmative(self) -> str | None:
        """Of two texts such as "Click" and "No click", the one that the other negates."""
        texts = [text for text in self.texts[:20] if not is_total_phrase(text)]
        if len(set(map(fold, texts))) != 2:
            return None
        pair = next(((yes, no) for yes in texts for no in texts if negates(no, yes)), None)
        return pair and pair[sense(pair[0]).meaning == "failures"]

    @property
    def only_values(self) -> bool:
        return all(is_value(text) or is_total_phrase(text) for text in self.texts)

    @property
    def percent(self) -> bool:
        return self.numeric and any(text.endswith("%") for text in self.texts)

    @property
    def is_rate(self) -> bool:
        return (self.shares and not self.whole and not self.money) or (
            self.numeric and self.meaning == "rate"
        )

    @property
    def priced(self) -> bool:
        """Whether the cells themselves name a currency."""
        return self.money and any(map(_MONEY, self.texts))

    @property
    def enumerates(self) -> bool:
        """Whether a few numbers from 0 or 1 upwards repeat."""
        if not self.countable or not 1 < self.distinct <= 0.75 * self.filled:
            return False
        numbers = sorted({_count(text) for text in self.texts if _WHOLE(text)})
        return bool(numbers) and numbers[0] <= 1 and numbers[-1] - numbers[0] == len(numbers) - 1

    @property
    def counts_up(self) -> bool:
        return _counts_up(self.column.texts[:100].to_pylist())

    @property
    def labels_every_row(self) -> bool:
        """Blanks are allowed where they are few, or where each label heads its rows as in a pivot table."""
        heads = bool(self.sample[0]) and self.distinct == self.filled and len(self.sample) < _SAMPLE
        return heads or self.filled >= 0.95 * len(self.sample) or len(self.sample) - self.filled <= 3

    @cached_property
    def usual(self) -> float:
        return float(np.median(self.counts))

    @cached_property
    def numbers(self) -> Floats:
        """The sample's sizes, roughly: the last mark is taken as the decimal mark unless all are whole."""
        return self.counts if self.whole else self._each(_rough)

    def is_ratio_of(self, one: "Profile", other: "Profile") -> bool:
        low, high = np.sort([one.counts, other.counts], axis=0)
        shares = low / np.maximum(high, 1)
        return any(np.allclose(self.numbers, scale * shares, rtol=0.1) for scale in (1, 100))

    @cached_property
    def counts(self) -> Floats:
        """The sample's whole numbers, without waiting for the decimal mark. Other cells give 0."""
        return self._each(_count)

    def _each(self, read: Callable[[str], float]) -> Floats:
        values = {text: read(text) for text in set(self.sample)}
        return np.array([values[text] for text in self.sample])


def _count(text: str) -> float:
    if not _WHOLE(text) or len(text) > 30:
        return 0.0
    if "e" in text.lower():
        return min(float(text.replace(",", ".")), 1e30)
    return float(re.sub(r"[.,]0{1,2}$|\D", "", text))


def _rough(text: str) -> float:
    found = re.search(r"([0-9]*)(?:[.,]([0-9]+))?", re.sub(r"[.,](?=.*[.,])|[^0-9.,]", "", text[:30]))
    return float(f"0{found[1]}.{found[2] or 0}") if found else 0.0


def profiles_of(table: Table) -> list[Profile]:
    # Picked at random, because even spacing can fall in step with arms that take turns.
    rows = table.row_count
    picks = np.sort(np.random.default_rng(0).choice(rows, min(rows, _SAMPLE), replace=False))
    return [
        _profile(column, column.texts.take(picks).to_pylist(), table.header_row is not None, index == 0)
        for index, column in enumerate(table.columns)
    ]


def _counts_up(cells: list[str]) -> bool:
    return len(cells) >= 5 and any(cells == [str(start + n) for n in range(len(cells))] for start in (0, 1))


def _profile(column: Column, sample: list[str], has_header: bool, is_first: bool) -> Profile:
    uses = Counter(sample)
    if all(map(_MISSING, uses)):
        uses = Counter(column.texts.filter(~matches(column.texts, MISSING))[:_SAMPLE].to_pylist())
    texts = [text for text in uses if len(text) > 4 or not _MISSING(text)]
    judged = texts[:: math.ceil(len(texts) / _JUDGED_TEXTS) or 1]
    meaning, certain = sense(column.header)

    def most(found: list[str]) -> bool:
        return bool(found) and 2 * sum(uses[text] for text in found) >= sum(uses[text] for text in judged)

    # "1.2K" is a fault to report, unless the column may name arms such as "5k" and "10k".
    rounded = [] if is_first or meaning in ("arm", "name") else list(filter(_ABBREVIATED, judged))
    values = [text for text in judged if _OUTCOME(text) or _NUMBER(text)]
    # A few words among numbers are faults to report, not a reason to pass over the column.
    numeric = most(values + rounded)
    binary = numeric and not rounded and all(map(_OUTCOME, values))
    money = numeric and (any(map(_MONEY, values + rounded)) or (says_money(column.header) and not binary))
    if money and meaning in ("trials", "failures", "successes"):
        meaning = "measure" if meaning == "successes" else None
    elif meaning == "successes" and values and all(text.endswith("%") for text in values):
        meaning = "rate"
    dated = not numeric and (
        most(list(filter(_DATE, judged))) or (meaning != "arm" and are_dates(judged[:20]))
    )
    return Profile(
        column=column,
        sample=sample,
        texts=texts,
        meaning=meaning,
        certain=certain,
        filled=sum(uses[text] for text in texts),
        numeric=numeric,
        binary=binary,
        whole=numeric and all(map(_WHOLE, values)),
        shares=numeric and bool(values) and all(map(_SHARE, values)),
        money=money,
        dated=dated
        or (meaning == "id" and says(column.header, "periods"))
        or (numeric and fold(column.header) == "timestamp"),
        bookkeeping=(
            dated
            or (meaning == "id" and not (binary and len(values) == len(judged)))
            or (numeric and has_header and not column.header)
            or (meaning is None and _counts_up(column.texts[:100].to_pylist()))
            or (not numeric and most(list(filter(_TIME, judged))))
        ),
    )
