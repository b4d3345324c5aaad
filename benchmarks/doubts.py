"""How often a made-up test with nothing wrong raises a doubt: ``python -m benchmarks.doubts``."""

from collections import Counter
from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator

from bandit_app.tables import Draft, understand

TESTS_EACH = 200


def visitors(rng: Generator) -> pd.DataFrame:
    """Randomly split visitors. Traffic and rates vary by day and by device, and the arms may differ."""
    days, arms = rng.choice([2, 3, 4, 5, 7, 14, 28]), rng.integers(2, 5)
    traffic = rng.lognormal(0, 0.2, days)
    size = rng.choice([400, 1500, 5000])
    day, arm = rng.choice(days, size, p=traffic / traffic.sum()), rng.integers(0, arms, size)
    device = rng.choice(3, size, p=[0.6, 0.3, 0.1])
    lifts = 1 + rng.choice([0, 0.1, 0.4]) * rng.random(arms)
    rate = rng.choice([0.02, 0.05, 0.2]) * lifts[arm] * rng.lognormal(0, 0.1, days)[day] * (1 + device / 4)
    converted = (rng.random(size) < rate).astype(int)
    return pd.DataFrame(
        {
            "user_id": [f"u{number}" for number in rng.permutation(size)],
            "date": (np.datetime64("2025-03-01") + day).astype(str),
            "variant": np.array(list("ABCD"))[arm],
            "device": np.array(["phone", "laptop", "tablet"])[device],
            "age": rng.integers(18, 80, size),
            "product_id": rng.integers(1000, 4000, size),
            "converted": converted,
            "revenue": (converted * rng.lognormal(3, 0.7, size)).round(2),
            "score": np.where(rng.random(size) < 0.03, np.nan, rng.normal(50 * lifts[arm], 20).round(1)),
            "spend": (converted * rng.lognormal(3, 1.5, size)).round(2),
        }
    )


def summed(log: pd.DataFrame, *labels: str) -> pd.DataFrame:
    table = log.groupby([*labels, "variant"]).converted.agg(visitors="size", conversions="sum").reset_index()
    return table.assign(rate=(100 * table.conversions / table.visitors).round(1).astype(str) + "%")


KINDS: dict[str, Callable[[pd.DataFrame], tuple[pd.DataFrame, str | None]]] = {
    "a row per arm": lambda log: (summed(log), None),
    "by date": lambda log: (summed(log, "date"), None),
    "by device": lambda log: (summed(log, "device"), None),
    "by date and device": lambda log: (summed(log, "date", "device"), None),
    "a log of conversions": lambda log: (log, "converted"),
    "a log of revenue": lambda log: (log, "revenue"),
    "a log with 3% blanks": lambda log: (log, "score"),
    "a log with a few very large orders": lambda log: (log, "spend"),
}


def doubts_of(kind: str, seed: int) -> list[str]:
    table, reward = KINDS[kind](visitors(np.random.default_rng([seed, list(KINDS).index(kind)])))
    reading = understand(Draft(table.to_csv(index=False)).corrected(reward=reward))
    assert reading.fit, (kind, seed, str(reading.error))
    return [doubt.kind for doubt in reading.fit.doubts]


def main() -> None:
    doubted = 0
    for kind in KINDS:
        found = [doubts for seed in range(TESTS_EACH) if (doubts := doubts_of(kind, seed))]
        doubted += len(found)
        print(f"{kind}: {len(found)} of {TESTS_EACH}", dict(Counter(each[0] for each in found)))
    print(f"in all: {doubted} of {TESTS_EACH * len(KINDS):,}")


if __name__ == "__main__":
    main()
