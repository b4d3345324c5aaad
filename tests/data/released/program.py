"""A user's program against release 1.0. It prints figures that no later release may change."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from bandit_app import exports
from bandit_core import (
    Choice,
    Experiment,
    ExperimentError,
    Flag,
    Number,
    Pull,
    Result,
    StepSize,
    Strategy,
    Whole,
    register,
    simulate,
)
from bandit_core import UCB1, EpsilonGreedy, Thompson


@register
class Everything(Strategy):
    kind, title = "everything", "Every declaration"
    blur = Number(1.0, low=0, high=10, slider=(0.1, 4), log=True, sweep=(1, 2), rare=True)
    delay = Whole(3, 0, 9)
    alpha = StepSize(0.2)
    draw = Choice("normal", "uniform")
    jitter = Flag(True)

    def start(self):
        self.changes = np.zeros((self.arms, self.runs))

    def choose(self, t):
        if self.draw == "uniform":
            noise = self.random.uniform(per_arm=True)
        else:
            noise = self.random.normal(per_arm=True)
        scores = self.estimates + self.blur * noise * (t >= self.delay) / (1 + self.changes)
        return np.where(self.random.uniform() < 0.1 * self.jitter, t % self.arms, self.argmax(scores))

    def update(self, pull: Pull):
        super().update(pull)
        self.changes[pull.arms, np.arange(self.runs)] += pull.rewards > 0


class OwnInit(Strategy):
    def __init__(self, arm):
        super().__init__(label=f"Always {arm}")
        self.arm = arm

    def choose(self, t):
        return np.full(self.runs, self.arm)


class Rounds(UCB1):
    def choose(self, t):
        return np.full(self.runs, t % self.arms) if t < 10 else super().choose(t)


class Greedier(EpsilonGreedy):
    epsilon = Number(0.01, 0, 1)


def figures(result: Result):
    summary = result.summary()
    return [
        [
            row["label"],
            row["regret"],
            row["mean_reward"],
            outcome.optimal_pulls.sum(),
            outcome.total_reward[3],
        ]
        for row, outcome in zip(summary["strategies"], result.outcomes, strict=True)
    ]


listed = [{"kind": "everything", "draw": "uniform", "jitter": False}]
first = Experiment.from_dict(
    {"bandit": {"arms": 4, "batch": 3}, "steps": 50, "runs": 35, "strategies": listed}
)
own = [Everything(blur=2), OwnInit(0), OwnInit(1), Rounds(c=1), Greedier()]
second = {"bandit": {"rewards": "bernoulli", "means": [0.2, 0.4]}, "steps": 40, "runs": 30, "seed": 5}
with ThreadPoolExecutor(2) as pool:
    result = simulate(first, strategies=own, executor=pool, progress=lambda share: None)
built_in = simulate(second, strategies=[Thompson(), UCB1("Mine", c=1)])
try:
    Experiment.from_dict({"steps": 0, "strategies": listed})
except ExperimentError as error:
    refusal = str(error)

tables = exports.summary_csv, exports.curves_csv, exports.seeds_csv
printed = {
    "own": figures(result),
    "built in": figures(built_in),
    "curve": result.outcomes[0].curves.regret.mean.tolist()[::7],
    "refusal": refusal,
    "columns": [table(result).splitlines()[0] for table in tables],
    "reports": [
        "Always 1" in report(result, language="id") for report in (exports.text_report, exports.html_report)
    ],
}
print(json.dumps(printed))
