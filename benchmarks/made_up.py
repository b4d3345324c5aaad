"""Made-up tables of a given size."""

import numpy as np


def log(megabytes: int) -> bytes:
    """A row per visitor."""
    draws = np.random.default_rng(0).random((megabytes * 10**6 // 31, 2)).tolist()
    rows = (
        f"{n + 10**6},{'control' if arm < 0.5 else 'variant'},{int(paid < 0.1)},{paid * 90:011.8f}\n"
        for n, (arm, paid) in enumerate(draws)
    )
    return ("user_id,variant,converted,seconds\n" + "".join(rows)).encode()


def columns(arms: int) -> bytes:
    rows = np.random.default_rng(0).integers(0, 2, (1000, arms)).astype(str).tolist()
    return "\n".join(map(",".join, [[f"Ad {n}" for n in range(arms)], *rows])).encode()
