"""Parameter declarations. Validation, sliders, links and sweeps all derive from them."""

import copy
from collections.abc import Sequence
from typing import Any, Generic, Self, TypeVar, overload

from bandit_core.document import checks
from bandit_core.document.conditions import Condition
from bandit_core.document.errors import refusal
from bandit_core.reprs import short_repr

T = TypeVar("T")


class Parameter(Generic[T]):
    """Declared on a class; on an instance, the attribute is the checked value.

    ``no_effect`` lists the conditions under which it has no effect.
    """

    name: str
    rare = True  # the dashboard folds it away

    def __init__(self, default: T, *, no_effect: Sequence[Condition] = ()) -> None:
        self.default, self.no_effect = default, tuple(no_effect)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> Any:
        return self

    def __repr__(self) -> str:
        return short_repr(
            self, {n: v for n, v in vars(self).items() if n in ("default", "low", "high", "options")}
        )

    def check(self, value: object) -> T:
        raise NotImplementedError

    def check_on(self, owner: Any, value: object) -> T:
        """``check``, for a value that must also agree with the parameters declared before it."""
        return self.check(value)

    def with_default(self, value: object) -> Self:
        twin = copy.copy(self)
        twin.default = self.check(value)
        return twin

    def suits(self, bandit: object) -> bool:
        """Whether it can have an effect on this bandit."""
        return not any(
            condition.about == "bandit" and condition.holds(bandit) for condition in self.no_effect
        )


class Ranged(Parameter[T]):
    """A value from ``low`` to ``high``.

    ``slider`` is the part of that range worth dragging through, and ``log`` spaces it by ratios.
    ``sweep`` lists the values that a parameter study tries first.
    """

    def __init__(
        self,
        default: T,
        low: float,
        high: float,
        *,
        slider: tuple[float, float] | None = None,
        log: bool = False,
        sweep: Sequence[float] = (),
        rare: bool = False,
        no_effect: Sequence[Condition] = (),
    ) -> None:
        super().__init__(default, no_effect=no_effect)
        self.rare = rare
        self.low, self.high = low, high
        self.slider = slider or (low, high)
        self.log = log
        self.sweep = tuple(sweep)


class Number(Ranged[float]):
    def check(self, value: object) -> float:
        return checks.number(self.name, value, self.low, self.high)


class Whole(Ranged[int]):
    def check(self, value: object) -> int:
        return checks.whole(self.name, value, int(self.low), int(self.high))


class StepSize(Ranged[float | None]):
    """The constant α in Q ← Q + α(r − Q), or ``None`` for sample averages."""

    def __init__(self, default: float | None = None) -> None:
        sweep = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 1.0)
        super().__init__(default, checks.SMALLEST, 1, slider=(0.01, 1), sweep=sweep, rare=True)

    def check(self, value: object) -> float | None:
        if value is None:
            return None
        return checks.number(self.name, value, self.low, self.high, "number_or_null")


class Choice(Parameter[str]):
    """One of ``options``; the first is the default."""

    def __init__(self, *options: str, no_effect: Sequence[Condition] = ()) -> None:
        super().__init__(options[0], no_effect=no_effect)
        self.options = options

    def check(self, value: object) -> str:
        return checks.choice(self.name, value, self.options)


class Flag(Parameter[bool]):
    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise refusal(self.name, value, "flag")
        return value


def doublings(first: float, count: int = 8) -> tuple[float, ...]:
    return tuple(first * 2**power for power in range(count))
