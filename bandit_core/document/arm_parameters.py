"""The kinds of parameter that only a bandit has. Most depend on its rewards or its number of arms."""

from typing import Any, NamedTuple

from bandit_core.document import checks
from bandit_core.document.checks import LARGEST, SMALLEST
from bandit_core.document.errors import ExperimentError, refusal
from bandit_core.document.parameters import Parameter, Ranged, Whole

MAX_ARMS = 1_000
MAX_STEPS = 1_000_000
MAX_CHANGED_MEANS = 20_000  # changes × arms
MAX_SEGMENTS = 12


class Change(NamedTuple):
    """Before step ``step``, counted from 0, the means become these."""

    step: int
    means: tuple[float, ...]


class Segment(NamedTuple):
    """A kind of visitor. Shares count in proportion to their sum."""

    name: str
    share: float
    means: tuple[float, ...]


def _means(field: str, value: object, bernoulli: bool, fewest: int, most: int) -> tuple[float, ...]:
    low, high = (0, 1) if bernoulli else (-LARGEST, LARGEST)
    return checks.numbers(field, checks.entries(field, value, fewest, most), low, high)


class Means(Parameter[tuple[float, ...] | None]):
    def check_on(self, owner: Any, value: object) -> tuple[float, ...] | None:
        return None if value is None else _means(self.name, value, owner.bernoulli, 2, MAX_ARMS)


class Segments(Parameter[tuple[Segment, ...] | None]):
    def check_on(self, owner: Any, value: Any) -> tuple[Segment, ...] | None:
        if value is None:
            return None
        segments: list[Segment] = []
        for index, entry in enumerate(checks.entries(self.name, value, 2, MAX_SEGMENTS)):
            field = f"{self.name}[{index}]"
            document = entry._asdict() if isinstance(entry, Segment) else checks.mapping(field, entry)
            fewest, most = (len(segments[0].means),) * 2 if segments else (2, MAX_ARMS)
            try:
                checks.known_keys(document, Segment._fields)
                name = checks.text("name", document.get("name", ""))
                share = checks.number("share", document.get("share", 1), SMALLEST, LARGEST)
                means = _means("means", document.get("means"), owner.bernoulli, fewest, most)
            except ExperimentError as error:
                raise error.within(field) from None
            segments.append(Segment(name, share, means))
        return tuple(segments)


class ArmCount(Whole):
    """Where the means are given, their number replaces this value."""

    def check_on(self, owner: Any, value: object) -> int:
        means = owner.segments[0].means if owner.segments else owner.means
        return self.check(value) if means is None else len(means)


class NumberPerArm(Ranged[float | tuple[float, ...]]):
    """One number for all arms, or a list with one for each."""

    def check(self, value: object) -> float:
        return checks.number(self.name, value, self.low, self.high)

    def check_on(self, owner: Any, value: object) -> float | tuple[float, ...]:
        if not checks.is_list(value):
            return self.check(value)
        per_arm = checks.entries(self.name, value, owner.arms, owner.arms)
        return checks.numbers(self.name, per_arm, self.low, self.high)


class Names(Parameter[tuple[str, ...] | None]):
    def check_on(self, owner: Any, value: object) -> tuple[str, ...] | None:
        if value is None:
            return None
        if not owner.lists_means:
            raise refusal(self.name, value, "needs_means")
        names = checks.entries(self.name, value, owner.arms, owner.arms)
        return tuple(checks.text(f"{self.name}[{arm}]", name) for arm, name in enumerate(names))


class BetaShape(Ranged[tuple[float, ...]]):
    """The a and b of Beta(a, b)."""

    def __init__(self, **options: Any) -> None:
        super().__init__((1.0, 1.0), SMALLEST, LARGEST, slider=(0.1, 1000), log=True, **options)

    def check(self, value: Any) -> tuple[float, ...]:
        if not checks.is_list(value) or len(value) != 2:
            raise refusal(self.name, value, "pair")
        return checks.numbers(self.name, value, self.low, self.high)


class Changes(Parameter[tuple[Change, ...] | None]):
    def check_on(self, owner: Any, value: Any) -> tuple[Change, ...] | None:
        if value is None or (checks.is_list(value) and not len(value)):
            return None
        if owner.means is None:
            raise refusal(self.name, value, "needs_means")
        changes: list[Change] = []
        for index, entry in enumerate(checks.entries(self.name, value, 0, MAX_CHANGED_MEANS // owner.arms)):
            field = f"{self.name}[{index}]"
            document = entry._asdict() if isinstance(entry, Change) else checks.mapping(field, entry)
            earliest = changes[-1].step + 1 if changes else 1
            try:
                checks.known_keys(document, Change._fields)
                step = checks.whole("step", document.get("step"), earliest, MAX_STEPS)
                means = _means("means", document.get("means"), owner.bernoulli, owner.arms, owner.arms)
            except ExperimentError as error:
                raise error.within(field) from None
            changes.append(Change(step, means))
        return tuple(changes)
