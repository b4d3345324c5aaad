"""The steps, in teaching order."""

from functools import partial

from bandit_app.charts.lottery import lottery_sentence
from bandit_app.charts.mechanisms import wasted_pulls
from bandit_app.charts.over_time import exploration, optimal_share, regret
from bandit_app.charts.pulls import pull_histogram
from bandit_app.charts.spread import regret_spread
from bandit_app.experiments.presets import LESSON_MEANS
from bandit_app.features.lesson import findings
from bandit_app.features.lesson.faulty import HastyUCB1
from bandit_app.features.lesson.pictures import average_so_far, bonus_bars, early_estimates
from bandit_app.features.lesson.questions import HowMuch, WhatEffect, WhoEarnsMore, WhoWins
from bandit_app.features.lesson.step import Control, Demo, Step
from bandit_core import Experiment, Strategy
from bandit_core.document.bandit import Bandit
from bandit_core.strategies.discounted_ucb import DiscountedUCB
from bandit_core.strategies.epsilon_decay import EpsilonDecay
from bandit_core.strategies.epsilon_greedy import EpsilonGreedy
from bandit_core.strategies.optimistic import Optimistic
from bandit_core.strategies.ucb1 import UCB1
from bandit_core.worked_example import example_experiment


def _match(
    *strategies: Strategy, noise: float = 1, drift: float = 0, lift: float = 0, **sizes: int
) -> Experiment:
    """On the lesson's bandit, with ``lift`` added to every mean."""
    bandit = Bandit(means=tuple(mean + lift for mean in LESSON_MEANS), noise=noise, drift=drift)
    return Experiment(strategies, bandit, **sizes)


def _drifting(drift: float, *strategies: Strategy) -> Experiment:
    return _match(*strategies, drift=drift, steps=2000, runs=200)


def _both_rules(q0: float) -> Experiment:
    rules = ("averages", None), ("constant", 0.1)
    return _match(*(Optimistic(label, q0=start, alpha=alpha) for label, alpha in rules for start in (5, q0)))


_RIVALS = EpsilonDecay(), UCB1()
_AVERAGING = Optimistic("optimistic_averages", alpha=None)
_NOISE = Control("controls.noise.label", 1, 0.25, 6)
_DRIFT = Control("controls.drift.label", 0.1, 0, 0.2)

EXAMPLE = Step(
    "example",
    Control("lesson.control.seed", 0, 0, 100, whole=True),
    WhoEarnsMore(),
    Demo(example_experiment, findings.one_seed, (average_so_far, pull_histogram)),
)
LOTTERY = Step(
    "lottery",
    _NOISE,
    HowMuch(findings.upset_share, 5, 25),
    Demo(lambda noise: _match(*_RIVALS, noise=noise), lottery_sentence, ()),
)
_STEPS = (
    EXAMPLE,
    Step(
        "seeds",
        Control("controls.runs.label", 500, 1, 2000, log=True, whole=True),
        WhoWins(),
        Demo(lambda runs: _match(*_RIVALS, runs=runs), findings.verdict, (regret, pull_histogram)),
    ),
    LOTTERY,
    Step(
        "constant",
        Control("strategies.epsilon_greedy.epsilon.label", 0.1, 0.01, 0.5),
        HowMuch(findings.late_regret_share, 10, 30),
        Demo(
            lambda epsilon: _match(EpsilonGreedy(epsilon=epsilon), steps=3000, runs=300),
            findings.lasting_cost,
            (regret, optimal_share),
        ),
    ),
    Step(
        "decay",
        Control("strategies.epsilon_decay.beta.label", 0.005, 0.0001, 1, log=True),
        WhoWins(),
        Demo(
            lambda beta: _match(EpsilonGreedy(), EpsilonDecay(beta=beta), steps=3000, runs=300),
            findings.verdict,
            (exploration, regret),
        ),
    ),
    Step(
        "blind",
        Control("strategies.epsilon_decay.epsilon0.label", 0.3, 0.05, 1),
        HowMuch(findings.worst_arm_pulls, 3, 8, share=False),
        Demo(
            lambda epsilon0: _match(EpsilonDecay(epsilon0=epsilon0), UCB1()),
            findings.blind_pulls,
            (pull_histogram,),
            wasted_pulls,
        ),
    ),
    Step(
        "optimism",
        Control("strategies.optimistic.q0.label", 5, 0, 20),
        WhoWins(),
        Demo(
            lambda q0: _match(Optimistic(q0=q0), Optimistic("greedy", q0=0)),
            findings.coverage,
            (regret,),
            partial(early_estimates, steps=200),
        ),
    ),
    Step(
        "scale",
        Control("lesson.control.lift", 10, 0, 45, whole=True),
        WhoWins(),
        Demo(
            lambda lift: _match(*(Optimistic("start", q0=q0) for q0 in (5, 15, 50)), lift=lift),
            findings.reward_scale,
            (regret, optimal_share),
        ),
    ),
    Step(
        "averages",
        Control("lesson.control.high_start", 50, 6, 100, whole=True),
        WhatEffect(),
        Demo(_both_rules, findings.update_rules, (regret,), partial(early_estimates, steps=40)),
    ),
    Step(
        "ucb",
        Control("controls.steps.label", 3000, 100, 10_000, log=True, whole=True),
        HowMuch(findings.late_regret_share, 10, 30),
        Demo(
            lambda steps: _match(UCB1(), EpsilonGreedy(), steps=steps, runs=300),
            findings.fading_cost,
            (regret,),
            bonus_bars,
        ),
    ),
    Step(
        "tuning",
        Control("strategies.ucb1.c.label", 1, 0, 5),
        WhoWins(),
        Demo(lambda c: _match(UCB1(), UCB1(c=c)), findings.misled, (regret, pull_histogram)),
    ),
    Step(
        "noise",
        Control("controls.noise.label", 4, 0.25, 6),
        WhoWins(),
        Demo(
            lambda noise: _match(UCB1(), UCB1(c=1), noise=noise, runs=1500),
            findings.misled_to_the_end,
            (regret, optimal_share),
        ),
    ),
    Step(
        "change",
        _DRIFT,
        WhoWins(),
        Demo(
            lambda drift: _drifting(drift, UCB1(), DiscountedUCB()),
            findings.misled_to_the_end,
            (regret, optimal_share),
        ),
    ),
    Step(
        "spread",
        _NOISE,
        WhoWins(),
        Demo(lambda noise: _match(_AVERAGING, UCB1(), noise=noise), findings.spread, (regret_spread, regret)),
    ),
    Step(
        "one-seed",
        Control("controls.seed.label", 0, 0, 100, whole=True),
        WhoEarnsMore(),
        Demo(
            lambda seed: _match(*_RIVALS, runs=1, seed=seed),
            findings.one_seed,
            (average_so_far, pull_histogram),
        ),
        Demo(lambda seed: _match(*_RIVALS, seed=seed), findings.one_seed_checked, (regret, regret_spread)),
    ),
    Step(
        "changing-arms",
        _DRIFT,
        HowMuch(findings.final_optimal_share, 45, 75),
        Demo(lambda drift: _drifting(drift, _AVERAGING), findings.spent_optimism, (optimal_share, regret)),
        Demo(
            lambda drift: _drifting(
                drift, _AVERAGING, EpsilonGreedy("steady", epsilon=0.05, alpha=0.3), DiscountedUCB()
            ),
            findings.kept_exploring,
            (optimal_share, regret),
        ),
    ),
    Step(
        "untried-arms",
        Control("strategies.ucb1.c.label", 2, 0, 5),
        HowMuch(findings.never_best_share, 10, 50),
        Demo(lambda c: _match(HastyUCB1("hasty", c=c)), findings.untried_arms, (regret,), bonus_bars),
        Demo(
            lambda c: _match(UCB1(c=c), HastyUCB1("hasty", c=c)),
            findings.tried_arms,
            (regret,),
            bonus_bars,
        ),
    ),
    Step(
        "finale",
        _NOISE,
        WhoWins(),
        Demo(
            lambda noise: _match(EpsilonDecay(), EpsilonGreedy(), Optimistic(), UCB1(), noise=noise),
            findings.ranking,
            (regret, regret_spread),
        ),
    ),
)
STEPS = {step.name: step for step in _STEPS}
