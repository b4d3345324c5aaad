"""What one step of simulation costs, as strategies declare it for the dashboard's work budget."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    """Nanoseconds on one core of a typical server; ``benchmarks/estimates.py`` checks them."""

    per_step: float
    per_pull: float
    per_arm_and_pull: float
    per_python_pull: float = 0  # work done run by run, which is not rounded up to a block of runs

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(*(mine + vars(other)[name] for name, mine in vars(self).items()))

    def __mul__(self, times: float) -> "Cost":
        return Cost(*(times * part for part in vars(self).values()))

    def with_ties(self, bernoulli: bool) -> "Cost":
        """For a rule that ranks the arms, which on Bernoulli arms has many ties to break."""
        return self + Cost(16_000, 10, 1) if bernoulli else self


USUAL = Cost(26_000, 30, 2.5)  # a score per arm, an argmax and a running average
