"""What the user can say about a table. Each field is also a flag of the commands."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, get_args

DecimalMark = Literal[".", ","]
Role = Literal["arm", "reward", "trials", "successes", "failures", "rate", "mean", "sd", "count", "date"]


class Shape(StrEnum):
    """In the first three, a row sums up many observations."""

    COUNTS = "counts"
    RATES = "rates"
    MEANS = "means"
    OBSERVATIONS = "observations"
    COLUMNS = "columns"


@dataclass(frozen=True)
class Format:
    """The user's corrections to how the cells are read. What is None is worked out.

    ``header_row`` is the header's row in the spreadsheet, or 0 for none. Rows are listed as "4, 7-9".
    """

    sheet: str | None = None
    sheet_per_arm: bool | None = None
    transpose: bool | None = None
    header_row: int | None = None
    decimal: DecimalMark | None = None
    skip_row: str = ""
    keep_row: str = ""


@dataclass(frozen=True)
class Choices:
    """The user's corrections. None is left to the guess; "" means no column in that role.

    ``success`` is the text in the reward column that counts as 1.
    """

    shape: Shape | None = None
    arm: str | None = None
    reward: str | None = None
    trials: str | None = None
    successes: str | None = None
    rate: str | None = None
    mean: str | None = None
    sd: str | None = None
    arm_columns: tuple[str, ...] | None = None
    failures: str | None = None
    count: str | None = None
    date: str | None = None
    success: str | None = None

    def roles(self) -> dict[Role, str]:
        return {role: name for role in get_args(Role) if (name := getattr(self, role)) is not None}

    def named_columns(self) -> list[str]:
        return [name for name in (*self.roles().values(), *(self.arm_columns or ())) if name]


@dataclass(frozen=True)
class Design:
    """How the test was run, which answers doubts. None is left to the checks; "" means no such column.

    ``split`` is the intended shares in the arms' order, as in "90,10", or "any". ``unit`` is the column
    that says whose row it is. ``only`` picks one experiment's rows, as in "test=checkout".
    """

    lower_is_better: bool | None = None
    split: str | None = None
    unit: str | None = None
    running_totals: bool | None = None
    blank: Literal["zero", "skip"] | None = None
    segment: str | None = None
    outliers: Literal["skip", "keep"] | None = None
    only: str | None = None
