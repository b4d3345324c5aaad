"""Made-up million-row logs: the import against ``pandas.read_csv`` and a mean per arm on the same bytes.

Run: python -m benchmarks.import_speed
"""

import io
import time
from functools import partial

import numpy as np
import pandas as pd

from bandit_app.tables import Draft, understand
from benchmarks.timing import fastest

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


def with_pandas(data: bytes, separator: str, decimal: str, reward: str) -> list[float]:
    frame = pd.read_csv(io.BytesIO(data), sep=separator, decimal=decimal)
    return list(frame.groupby("variant", sort=False)[reward].mean())


def imported(data: bytes, reward: str) -> list[float]:
    fit = understand(Draft(data).corrected(reward=reward)).fit
    assert fit and not fit.doubts
    return [arm.mean for arm in fit.arms]


def main() -> None:
    log = made_up_log()
    for label, separator, decimal, reward in CASES:
        data = log.to_csv(index=False, sep=separator, decimal=decimal).encode()
        jobs = {
            "pandas": partial(with_pandas, data, separator, decimal, reward),
            "import": partial(imported, data, reward),
        }
        np.testing.assert_allclose(jobs["import"](), jobs["pandas"]())
        theirs, ours = fastest(jobs, rounds=3, clock=time.process_time).values()
        print(f"{label}: import {ours:.2f} s, pandas {theirs:.2f} s, {ours / theirs:.1f}×")


if __name__ == "__main__":
    main()
