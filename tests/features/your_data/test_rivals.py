"""Strategies suited to a table's scale."""

from dataclasses import replace

import numpy as np
import pytest

from bandit_app.features.your_data.rivals import suited_strategies
from bandit_core import Experiment, simulate
from bandit_core.document.bandit import Bandit
from bandit_core.engine.recorders import TOTALS_ONLY

CLICKS = Bandit("bernoulli", (0.03, 0.05, 0.02))
SCALES = {
    "click rates": CLICKS,
    "page times": Bandit(means=(168, 173, 165), noise=(10, 12, 9)),
    "negative means": Bandit(means=(-500, -503, -498), noise=10),
    "no noise": Bandit(means=(1, 2, 3, 2.5), noise=0),
}


@pytest.mark.parametrize("batch", [1, 200])
@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.slow
def test_every_suited_strategy_saves_much_of_the_even_splits_regret(scale, batch):
    bandit = replace(SCALES[scale], batch=batch)
    strategies = suited_strategies(bandit, 2800)
    even, *others = simulate(Experiment(strategies, bandit, 2800, 100), recorders=TOTALS_ONLY).outcomes
    assert strategies[0].kind == "uniform"
    assert all(outcome.regret.mean() < 0.6 * even.regret.mean() for outcome in others)


def test_suited_ucb1_beats_the_default_on_click_rates():
    suited = suited_strategies(CLICKS, 2800)[2]
    result = simulate(Experiment((suited, suited.changed(c=2)), CLICKS, 2800, 100), recorders=TOTALS_ONLY)
    assert result.outcomes[0].regret.mean() < 0.6 * result.outcomes[1].regret.mean()


@pytest.mark.parametrize("bandit", SCALES.values(), ids=SCALES)
def test_settings_do_not_know_which_arm_is_best(bandit):
    assert suited_strategies(replace(bandit, means=bandit.means[::-1]), 500) == suited_strategies(bandit, 500)


@pytest.mark.parametrize(
    "bandit",
    [
        Bandit(),
        Bandit("bernoulli"),
        Bandit("bernoulli", (0, 0)),
        Bandit(means=(5, 5), noise=0),
        Bandit(means=(1e12, -1e12), noise=1e12),
        Bandit(means=(1e12, 1e12), noise=1e-300),
    ],
)
def test_extreme_bandits_get_settings_that_run(bandit):
    result = simulate(Experiment(suited_strategies(bandit, 1), bandit, 20, 2))
    assert all(np.isfinite(outcome.regret).all() for outcome in result.outcomes)
