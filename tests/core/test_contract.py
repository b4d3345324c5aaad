"""What every strategy promises, and that a run's result belongs to that run alone."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from bandit_core import Experiment, simulate
from bandit_core.document.parameters import Ranged
from bandit_core.engine import shards, streams, tally
from bandit_core.engine.recorders import FOR_CHARTS
from bandit_core.engine.recorders.curves import plotted_steps
from bandit_core.engine.trace import trace_run
from bandit_core.strategies import BUILT_IN
from tests.support.apps import experiment
from tests.support.documents import experiments, is_strategy

WORLDS = {
    "gaussian": {"means": [0, 0.5, 1.5]},
    "bernoulli": {"rewards": "bernoulli", "arms": 3},
    "batched": {"arms": 3, "batch": 7},
    "delayed": {"rewards": "bernoulli", "arms": 3, "beta_shape": [0.5, 0.5], "batch": 3, "delay": 5},
    "changing": {"rewards": "bernoulli", "arms": 3, "drift": 0.01, "shuffle_every": 90},
}
every_strategy = pytest.mark.parametrize("strategy", BUILT_IN, ids=lambda strategy: strategy.kind)


def per_run(outcome):
    return np.stack([outcome.total_reward, outcome.regret, outcome.optimal_pulls])


@every_strategy
@pytest.mark.parametrize("world", WORLDS)
def test_contract(strategy, world):
    played = experiment(strategy.kind, "uniform", steps=120, runs=230, **WORLDS[world])
    global_state = np.random.get_state()[1].copy()
    result = simulate(played)
    outcome = result.outcomes[0]

    assert (np.random.get_state()[1] == global_state).all()
    assert outcome.pulls.sum() == pytest.approx(120)
    assert (np.diff(outcome.curves.regret.mean, prepend=0) >= 0).all()
    assert outcome.curves.regret.mean[-1] == pytest.approx(outcome.regret.mean())
    assert result.verdict.winner == (None if strategy.kind == "uniform" else 0)

    trace = trace_run(played, 0, 157, range(120))
    assert (trace.total_reward[-1], trace.regret[-1]) == (outcome.total_reward[157], outcome.regret[157])
    assert trace.regret == pytest.approx((trace.means.max(1) - trace.means[range(120), trace.arms]).cumsum())


@every_strategy
def test_declared_grids_and_sliders_are_valid_settings(strategy):
    for name, parameter in strategy.parameters.items():
        for value in (*parameter.sweep, *parameter.slider) if isinstance(parameter, Ranged) else ():
            assert strategy(**{name: value}).settings[name] == value


@every_strategy
@pytest.mark.parametrize("rewards", ["gaussian", "bernoulli"])
@pytest.mark.parametrize("end", ["low", "high"])
def test_extreme_settings_overflow_nothing(strategy, rewards, end):
    ranged = {name: p for name, p in strategy.parameters.items() if isinstance(p, Ranged)}
    entries = [{"kind": strategy.kind, name: getattr(p, end)} for name, p in ranged.items()]
    entries = list(filter(is_strategy, entries))  # EXP3's range cannot be upside down
    huge = dict.fromkeys(["center", "spread", "noise", "drift"], 1e12)
    played = experiment(strategy.kind, *entries, steps=150, runs=30, rewards=rewards, arms=3, **huge)
    assert (
        json.loads(json.dumps(simulate(played).summary(), allow_nan=False))["experiment"] == played.to_dict()
    )


@settings(max_examples=60)
@given(experiments)
def test_rivals_order_labels_recorders_and_run_count_change_nothing(played):
    together = simulate(played, recorders=FOR_CHARTS)
    last = played.strategies[-1].changed(label="renamed")
    alone = simulate(replace(played, strategies=(last,), runs=played.runs + 77), recorders=[])
    assert (per_run(alone.outcomes[0])[:, : played.runs] == per_run(together.outcomes[-1])).all()


@settings(max_examples=40)
@given(experiments)
def test_chunking_changes_nothing(played):
    usual = simulate(played)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bandit_core.engine.simulation.shard_width", lambda *_: 37)
        patch.setattr(shards, "CHUNK_CELLS", 1)
        patch.setattr(streams, "BUFFER_DRAWS", 300)
        patch.setattr(tally, "ROWS", 3)
        chunked = simulate(played)
    assert chunked.summary() == usual.summary()
    for a, b in zip(usual.outcomes, chunked.outcomes, strict=True):
        assert (per_run(a) == per_run(b)).all()
        scale = 1e-9 * a.regret.max()
        assert b.curves.regret.mean == pytest.approx(a.curves.regret.mean, abs=scale)
        assert b.curves.regret.margin == pytest.approx(a.curves.regret.margin, abs=scale, nan_ok=True)


def test_an_executor_gives_the_same_bits():
    played = experiment("ucb1", "thompson", steps=20, runs=4500)
    with ThreadPoolExecutor(3) as pool:
        pooled, serial = simulate(played, executor=pool), simulate(played)
    assert pooled.summary() == serial.summary()
    assert (pooled.outcomes[1].curves.regret.squares == serial.outcomes[1].curves.regret.squares).all()


def test_different_seeds_share_no_runs():
    totals = [
        simulate(experiment("ucb1", steps=5, runs=300, seed=seed)).outcomes[0].total_reward
        for seed in range(4)
    ]
    assert len(set(np.concatenate(totals))) == 1200


def test_all_strategies_meet_the_same_noise():
    a, b = simulate(experiment("ucb1", "softmax", drift=0.1)).outcomes
    assert a.total_reward + a.regret == pytest.approx(b.total_reward + b.regret)


def test_progress_rises_to_one_and_can_stop_the_work():
    played, seen = experiment("ucb1", steps=600, runs=2100), []
    simulate(played, progress=seen.append)
    assert len(seen) > 4 and seen == sorted(seen) and seen[-1] == 1

    def stop(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        simulate(played, progress=stop)


@pytest.mark.parametrize("steps", [1, 49, 333, 1000, 1_000_000])
def test_curves_keep_the_early_steps_and_stay_short(steps):
    points = plotted_steps(steps).tolist()
    assert points[:50] == list(range(1, min(steps, 50) + 1))
    assert points == sorted(set(points)) and points[-1] == steps and len(points) < 450


def test_pulls_are_by_rank_when_means_differ_between_runs():
    pulls = simulate(experiment("ucb1", steps=400, runs=200)).summary()["strategies"][0]["pulls"]
    assert pulls == sorted(pulls, reverse=True) and pulls[0] > 200


def test_greedy_never_counts_as_exploring_and_epsilon_mostly_does():
    played = Experiment.from_dict({"strategies": [{"kind": "optimistic"}, {"kind": "epsilon_greedy"}]})
    greedy, exploring = (outcome.curves.non_greedy.mean for outcome in simulate(played).outcomes)
    assert not greedy.any()
    assert exploring[100:].mean() == pytest.approx(0.1 * 0.9, abs=0.005)
