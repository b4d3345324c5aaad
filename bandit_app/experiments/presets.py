"""Ready-made experiments. ``messages/presets.toml`` has their names and what to look for."""

import math
from typing import Any

import numpy as np

from bandit_core import Experiment

LESSON_MEANS = np.random.RandomState(0).standard_normal(10).tolist()
LESSON_KINDS = ("epsilon_decay", "epsilon_greedy", "optimistic", "ucb1")
_LESSON_FIELD = [{"kind": kind} for kind in LESSON_KINDS]


def _preset(bandit: dict[str, Any], strategies: list[dict[str, Any]], **sizes: int) -> Experiment:
    return Experiment.from_dict({"bandit": bandit, "strategies": strategies, **sizes})


def _greedy(epsilon: float, alpha: float | None = None, **more: object) -> dict[str, Any]:
    return {"kind": "epsilon_greedy", "epsilon": epsilon, "alpha": alpha, **more}


_EQUAL_AT_FIRST = {"spread": 0, "drift": 0.01}
_SEEING_OR_NOT: list[dict[str, Any]] = [
    {"kind": "linucb"},
    {"kind": "linear_thompson", "sigma": 0.5},
    {"kind": "thompson"},
]
_DEVICES = [  # names that are the same in both languages
    {"name": "Laptop", "share": 0.7, "means": [0.5, 0.3, 0.2]},
    {"name": "Tablet", "share": 0.3, "means": [0.2, 0.3, 0.6]},
]
_ALIKE = [{"name": name, "share": 1, "means": [0.5, 0.4, 0.3]} for name in "ABCDEF"]


PRESETS = {
    "lesson": _preset({"means": LESSON_MEANS}, _LESSON_FIELD),
    "testbed": _preset({}, _LESSON_FIELD),
    "noisy": _preset({"means": LESSON_MEANS, "noise": 4}, _LESSON_FIELD),
    "drifting": _preset(
        {"drift": 0.05},
        [
            {"kind": "epsilon_decay"},
            _greedy(0.1, 0.1),
            {"kind": "optimistic", "alpha": None},
            {"kind": "ucb1"},
        ],
        steps=2000,
        runs=300,
    ),
    "switching": _preset(
        {"arms": 5, "shuffle_every": 500},
        [{"kind": "ucb1"}, _greedy(0.1, 0.1), {"kind": "discounted_ucb"}, {"kind": "sliding_ucb"}],
        steps=2000,
        runs=300,
    ),
    "clicks": _preset(
        {"rewards": "bernoulli", "means": [0.02, 0.03, 0.035, 0.05], "names": ["A", "B", "C", "D"]},
        [{"kind": "epsilon_decay"}, {"kind": "ucb1", "c": 0.2}, {"kind": "thompson"}, {"kind": "uniform"}],
        steps=3000,
        runs=200,
    ),
    "changes": _preset(
        {
            "rewards": "bernoulli",
            "means": [0.5, 0.3, 0.4],
            "changes": [{"step": 2400, "means": [0.5, 0.3, 0.9]}, {"step": 4000, "means": [0.5, 0.3, 0.4]}],
        },
        [{"kind": "ucb1", "c": 0.7}, {"kind": "exp3"}, {"kind": "thompson"}],
        steps=8000,
        runs=60,
    ),
    "delay": _preset(
        {"rewards": "bernoulli", "means": [0.7, 0.8, 0.9], "delay": 100},
        [{"kind": "thompson"}, {"kind": "ucb1", "c": 0.5}, _greedy(0.1)],
        runs=1000,
    ),
    "priors": _preset(
        {"rewards": "bernoulli", "beta_shape": [2, 38]},
        [{"kind": "thompson"}, {"kind": "thompson", "prior_successes": 2, "prior_failures": 38}],
    ),
    "segments": _preset({"rewards": "bernoulli", "segments": _DEVICES}, _SEEING_OR_NOT, runs=300),
    "segments_alike": _preset({"rewards": "bernoulli", "segments": _ALIKE}, _SEEING_OR_NOT, runs=300),
    "features": _preset(
        {"arms": 5, "features": 4},
        [{"kind": kind} for kind in ("linucb", "linear_thompson", "linear_greedy", "ucb1")],
        runs=200,
    ),
    "heavy_tails": _preset(
        {"means": [0, 0.5, 1], "noise_shape": "heavy"}, [{"kind": "ucb1", "c": c} for c in (1, 2)], runs=1000
    ),
    "skewed": _preset(
        {"means": [1, 2, 3], "noise": [1, 2, 3], "noise_shape": "skewed"},
        [{"kind": "ucb1", "c": c} for c in (1, 3)],
    ),
    "fig_2_2": _preset({}, [_greedy(0), _greedy(0.01), _greedy(0.1)], runs=2000),
    "fig_2_3": _preset({}, [{"kind": "optimistic"}, _greedy(0.1, 0.1)], runs=2000),
    "fig_2_4": _preset({}, [{"kind": "ucb1"}, _greedy(0.1)], runs=2000),
    "fig_2_5": _preset(
        {"center": 4},
        [{"kind": "gradient", "alpha": a, "baseline": b} for b in (True, False) for a in (0.1, 0.4)],
        runs=1000,
    ),
    "exercise_2_5": _preset(_EQUAL_AT_FIRST, [_greedy(0.1), _greedy(0.1, 0.1)], steps=10_000, runs=200),
    "exercise_2_7": _preset(
        {}, [_greedy(0.1, 0.1, q0=q0, unbiased=u) for u in (False, True) for q0 in (5, 50)]
    ),
    "exercise_2_11": _preset(
        _EQUAL_AT_FIRST,
        [_greedy(0.1, 0.1), _greedy(0.1, 0.1, q0=5), _greedy(0.1, 0.1, q0=5, unbiased=True)],
        steps=2000,
        runs=300,
        score_from=1000,
    ),
    "auer": _preset(
        {"rewards": "bernoulli", "means": [0.9, 0.8]}, [{"kind": "ucb1", "c": math.sqrt(2)}], steps=10_000
    ),
}
DEFAULT = PRESETS["lesson"]


def preset_name(experiment: Experiment) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == experiment), None)
