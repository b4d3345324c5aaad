"""Parameter declarations. Validation, sliders, links and sweeps all derive from them."""

import copy
from collections.abc import Sequence
from typing import Any, Generic, Self, TypeVar, overload

from bandit_core import checks
from bandit_core.errors import refusal
from bandit_core.reprs import short_repr
from bandit_core.situations import ON_BERNOULLI, Situation

T = TypeVar("T")


class Parameter(Generic[T]):
    """Declared on a class; on an instance, the attribute is the checked value.

    ``ignored`` lists the situations in which it has no effect.
    """

    name: str
    rare = True  # the dashboard folds it away

    def __init__(self, default: T, *, ignored: Sequence[Situation] = ()) -> None:
        self.default, self.ignored = default, tuple(ignored)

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
        return not any(situation.about == "bandit" and situation.holds(bandit) for situation in self.ignored)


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
        ignored: Sequence[Situation] = (),
        gaussian_only: bool = False,
    ) -> None:
        super().__init__(default, ignored=(*ignored, ON_BERNOULLI) if gaussian_only else ignored)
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

    def __init__(self, *options: str, ignored: Sequence[Situation] = ()) -> None:
        super().__init__(options[0], ignored=ignored)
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
