"""Measured time over the work budget's estimate: ``python -m benchmarks.estimates``."""

from typing import Any

from bandit_app.work import cost
from bandit_core.strategies import KINDS
from benchmarks.timing import fastest, study, summarising

SHAPES: dict[str, dict[str, Any]] = {
    "usual": {"runs": 500},
    "one run": {"runs": 1, "steps": 2000},
    "one step": {"runs": 50_000, "steps": 1},
    "1,000 arms": {"arms": 1000, "runs": 200, "steps": 200},
    "clicks": {"rewards": "bernoulli", "means": [0.02, 0.03, 0.04], "runs": 500},
    "many ties": {"rewards": "bernoulli", "arms": 300, "runs": 200, "steps": 200},
    "drift": {"drift": 0.01, "runs": 500, "steps": 500},
    "shuffles": {"shuffle_every": 1, "runs": 500, "steps": 200},
    "batches": {"batch": 100, "runs": 500},
    "segments": {"segments": [{"means": [0, 1, row / 12]} for row in range(12)], "runs": 500, "steps": 300},
    "4 features": {"features": 4, "arms": 5, "runs": 500, "steps": 300},
    "20 features": {"features": 20, "runs": 200, "steps": 100},
    "heavy tails": {"noise_shape": "heavy", "runs": 500, "steps": 300},
}


def main() -> None:
    print(f"{'':20}", *(f"{name:>11}" for name in SHAPES))
    for kind in KINDS:
        studies = {name: study(kind, **shape) for name, shape in SHAPES.items()}
        seconds = fastest({name: summarising(experiment) for name, experiment in studies.items()}, rounds=2)
        print(f"{kind:20}", *(f"{seconds[name] / cost.seconds(studies[name]):11.1f}" for name in SHAPES))


if __name__ == "__main__":
    main()
