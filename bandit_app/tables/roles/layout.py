"""Which shape a table has, and which column plays which role in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..notices import Notice, Question, listing
from ..options import Role, Shape

MOST_OUTCOMES = 12
COUNT_ROLES: tuple[Role, ...] = ("trials", "successes", "failures")
ROLES: dict[Shape, tuple[Role, ...]] = {
    Shape.COUNTS: ("arm", "trials", "successes", "failures", "date"),
    Shape.RATES: ("arm", "rate", "trials", "date"),
    Shape.MEANS: ("arm", "mean", "sd", "trials", "date"),
    Shape.OBSERVATIONS: ("arm", "reward", "count", "date"),
    Shape.COLUMNS: ("date",),
}


@dataclass(frozen=True)
class Layout:
    """``columns`` holds the settled roles, and ``candidates`` the columns that could play each role.

    ``labels`` are the columns that tell rows apart. ``outcomes`` are the texts of a reward column
    that has few, and ``asking`` is what the user must settle before the arms can be fitted. Of the
    columns without a role, the checks look at those that may be segments, ``identifiers``, or
    ``witnesses``: numbers that may follow from the counts.
    """

    shape: Shape
    columns: Mapping[Role, str] = field(default_factory=dict)
    candidates: Mapping[Role, tuple[str, ...]] = field(default_factory=dict)
    arm_columns: tuple[str, ...] = ()
    notes: tuple[Notice, ...] = ()
    labels: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()
    success: str | None = None
    date_is_chosen: bool = False
    asking: Question | None = None
    segment_columns: tuple[str, ...] = ()
    identifiers: tuple[str, ...] = ()
    witnesses: tuple[str, ...] = ()

    @property
    def has_trials(self) -> bool:
        return self.shape is Shape.COUNTS or "trials" in self.columns

    def needs(self, role: Role) -> bool:
        """Any two of trials, successes and failures give the third."""
        if role in ("trials", "successes") and "failures" in self.columns:
            return role == "successes" and "trials" not in self.columns
        return role not in ("failures", "count", "date") and (role != "trials" or self.shape is Shape.COUNTS)

    @property
    def open_roles(self) -> tuple[Role, ...]:
        """The roles that the user must choose a column for before the arms can be fitted."""
        return tuple(role for role in ROLES[self.shape] if role not in self.columns and self.needs(role))

    def question(self, role: Role) -> Question:
        """Which of the free columns that could play ``role`` does?"""
        free = [name for name in self.candidates.get(role, ()) if name not in self.columns.values()]
        answers = ((name, {str(role): name}) for name in free)
        return Question(f"tables.choose.{role}", *answers, columns=listing(free, 30))
