"""Time the import of made-up million-row logs against ``pandas.read_csv`` on the same bytes.

The budget is twice pandas' time plus a second. Run: python -m benchmarks.import_speed
"""

import io
import sys
import time

import numpy as np
import pandas as pd

from bandit_app.tables import Choices, fit_arms, guess_layout, read_table

ROWS = 1_000_000
CASES = (
    ("commas, TRUE/FALSE", ",", ".", "converted"),
    ("commas, numbers", ",", ".", "revenue"),
    ("semicolons, decimal commas", ";", ",", "revenue"),
)


def made_up_log() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "user_id": np.arange(ROWS),
            "variant": rng.choice(["control", "green", "large", "short"], ROWS),
            "converted": np.where(rng.random(ROWS) < 0.1, "TRUE", "FALSE"),
            "revenue": rng.normal(50, 20, ROWS).round(6),
        }
    )


def main() -> int:
    log = made_up_log()
    within_budget = True
    for label, separator, decimal, reward in CASES:
        data = log.to_csv(index=False, sep=separator, decimal=decimal).encode()
        start = time.perf_counter()
        frame = pd.read_csv(io.BytesIO(data), sep=separator, decimal=decimal)
        pandas_time = time.perf_counter() - start

        start = time.perf_counter()
        table = read_table(data)
        fit = fit_arms(table, guess_layout(table, Choices(reward=reward)))
        import_time = time.perf_counter() - start

        expected = frame.groupby("variant", sort=False)[reward].mean().to_numpy(dtype=float)
        np.testing.assert_allclose([arm.mean for arm in fit.arms], expected)
        share = import_time / (2 * pandas_time + 1)
        within_budget &= share <= 1
        print(
            f"{label}: import {import_time:.2f} s, pandas {pandas_time:.2f} s, "
            f"ratio {import_time / pandas_time:.2f}, {share:.0%} of the budget"
        )
    return 0 if within_budget else 1


if __name__ == "__main__":
    sys.exit(main())
