"""How often Decide is wrong about made-up tests that are read daily: ``python -m benchmarks.daily_looks``.

It prints the table in ``docs/your-data.md``. A test ends on the first day that Decide says it can stop.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bandit_core.ab_test.bound import Snapshots
from bandit_core.ab_test.samples import with_spread
from bandit_core.arrays import Floats

TESTS = 4000
BASKET_SPREAD = 1.0  # the standard deviation of a purchase's logarithm


@dataclass(frozen=True)
class Scenario:
    """``means`` are rates, the shares of visitors who buy (revenue), or means with a spread of 1 (normal)."""

    outcome: str
    means: tuple[float, ...]
    visitors: int | tuple[int, ...]  # of each arm, a day
    days: int = 60


class Record(NamedTuple):
    ever_proven: float  # also by somebody who reads on after a stop
    stopped_on_worse: float
    median_day: float  # of the stop; infinite if most tests never stop


def _day(scenario: Scenario, visitors: Floats, generator: np.random.Generator) -> Floats:
    """The sums of a day's outcomes, and of their squares."""
    means = np.array(scenario.means)[:, None]
    if scenario.outcome == "normal":
        sums = generator.normal(visitors * means, np.sqrt(visitors))
        return np.array([sums, sums**2 / visitors + generator.chisquare(visitors - 1)])
    buyers = generator.binomial(visitors.astype(int), means)
    if scenario.outcome == "rate":
        return np.array([buyers, buyers], float)
    cells = np.repeat(np.arange(buyers.size), buyers.ravel())
    baskets = generator.lognormal(3, BASKET_SPREAD, len(cells))
    return np.array(
        [np.bincount(cells, baskets**power, buyers.size).reshape(buyers.shape) for power in (1, 2)]
    )


def follow(scenario: Scenario, tests: int = TESTS) -> Record:
    generator, means = np.random.default_rng(0), np.array(scenario.means)
    visitors = np.ones((len(means), tests)) * np.reshape(scenario.visitors, (-1, 1))
    totals, ends = np.zeros((2, *visitors.shape)), np.full(tests, np.inf)
    ever_proven, wrong = np.zeros((2, tests), bool)
    for day in range(1, scenario.days + 1):
        totals += _day(scenario, visitors, generator)
        counts, (sums, squares) = day * visitors, totals
        sds = np.sqrt((squares - sums**2 / counts).clip(0) / (counts - 1))
        snapshots = Snapshots(
            scenario.outcome == "rate", counts, sums / counts, with_spread(counts, sums / counts, sds)
        )
        proven, stop = snapshots.claims(snapshots.leaders)
        ending = stop & (ends > day)
        ever_proven |= proven
        wrong |= ending & (means[snapshots.leaders] < means.max())
        ends[ending] = day
    return Record(float(ever_proven.mean()), float(wrong.mean()), float(np.sort(ends)[tests // 2]))


def _equal(outcome: str, means: tuple[float, ...], traffic: tuple[int, ...]) -> list[Scenario]:
    return [Scenario(outcome, (mean,) * arms, n) for mean in means for arms in (2, 4) for n in traffic]


EQUAL_ARMS = {
    "rates of 0.5%, 4% or 20%; 2 or 4 arms; 50, 500 or 5,000 an arm a day": _equal(
        "rate", (0.005, 0.04, 0.2), (50, 500, 5000)
    ),
    "a rate of 4%, 500 an arm a day, for a year": [Scenario("rate", (0.04, 0.04), 500, 365)],
    "rates of 0.5% or 4%, split 950 to 50": [Scenario("rate", (p, p), (950, 50)) for p in (0.005, 0.04)],
    "normal amounts; 2 or 4 arms; 5, 50 or 500 an arm a day": _equal("normal", (0, 10), (5, 50, 500)),
    "revenue from 1% or 5% of visitors; 2 or 4 arms; 50 or 500 an arm a day": _equal(
        "revenue", (0.01, 0.05), (50, 500)
    ),
    "revenue from 1% or 5%, split 950 to 50": [Scenario("revenue", (p, p), (950, 50)) for p in (0.01, 0.05)],
}
CLOSE_ARMS = {
    "4.0% against 4.1% or 4.2%; 500 or 5,000 an arm a day": [
        Scenario("rate", (0.04, better), n) for better in (0.041, 0.042) for n in (500, 5000)
    ],
    "normal amounts 2% apart, with a spread as large as the mean; 50 or 500 an arm a day": [
        Scenario("normal", (1, 1.02), n) for n in (50, 500)
    ],
    "revenue from 4.0% against 4.1% or 4.2%, 500 an arm a day": [
        Scenario("revenue", (0.04, better), 500) for better in (0.041, 0.042)
    ],
}
DISTINCT_ARMS = {
    "4% against 5%, 500 an arm a day": Scenario("rate", (0.04, 0.05), 500),
    "20% against 30%, 50 an arm a day": Scenario("rate", (0.2, 0.3), 50),
    "normal amounts a fifth of their spread apart, 50 an arm a day": Scenario("normal", (10, 10.2), 50),
    "revenue from 4% against 5%, 500 an arm a day": Scenario("revenue", (0.04, 0.05), 500),
}


def main() -> None:
    print("| equal arms | ever called proven, in the worst case |\n|---|---|")
    for name, scenarios in EQUAL_ARMS.items():
        print(f"| {name} | {max(follow(each).ever_proven for each in scenarios):.1%} |")
    print("\n| close arms | stops on the worse arm, in the worst case |\n|---|---|")
    for name, scenarios in CLOSE_ARMS.items():
        print(f"| {name} | {max(follow(each).stopped_on_worse for each in scenarios):.1%} |")
    print("\n| distinct arms | median day of the stop |\n|---|---|")
    for name, scenario in DISTINCT_ARMS.items():
        print(f"| {name} | {follow(scenario).median_day:.0f} |")


if __name__ == "__main__":
    main()
