"""Which shape a table has, and which column plays which role in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, get_args

from .table import Notice

Role = Literal["arm", "reward", "trials", "successes", "rate", "mean", "sd"]


class Shape(StrEnum):
    """The first three have a row per arm."""

    COUNTS = "counts"
    RATES = "rates"
    MEANS = "means"
    OBSERVATIONS = "observations"
    COLUMNS = "columns"


ROLES: dict[Shape, tuple[Role, ...]] = {
    Shape.COUNTS: ("arm", "trials", "successes"),
    Shape.RATES: ("arm", "rate", "trials"),
    Shape.MEANS: ("arm", "mean", "sd", "trials"),
    Shape.OBSERVATIONS: ("arm", "reward"),
    Shape.COLUMNS: (),
}


def is_required(shape: Shape, role: Role) -> bool:
    return role != "trials" or shape is Shape.COUNTS


@dataclass(frozen=True)
class Choices:
    """The user's corrections. None is left to the guess; "" means no column in that role."""

    shape: Shape | None = None
    arm: str | None = None
    reward: str | None = None
    trials: str | None = None
    successes: str | None = None
    rate: str | None = None
    mean: str | None = None
    sd: str | None = None
    arm_columns: tuple[str, ...] | None = None

    def roles(self) -> dict[Role, str]:
        return {role: name for role in get_args(Role) if (name := getattr(self, role)) is not None}


@dataclass(frozen=True)
class Layout:
    """``columns`` holds the settled roles, and ``candidates`` the columns that suit each role."""

    shape: Shape
    columns: Mapping[Role, str]
    candidates: Mapping[Role, tuple[str, ...]]
    arm_columns: tuple[str, ...] = ()
    notes: tuple[Notice, ...] = ()

    @property
    def open_roles(self) -> tuple[Role, ...]:
        """The roles that the user must choose a column for before the arms can be fitted."""
        roles = ROLES[self.shape]
        return tuple(role for role in roles if role not in self.columns and is_required(self.shape, role))
