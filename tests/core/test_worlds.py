"""Segments, features, shapes of noise, and the strategies that see a context."""

import math
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from bandit_app.experiments.presets import PRESETS
from bandit_core import Agent, Experiment, ExperimentError, LinUCB, Strategy, simulate
from bandit_core.document.bandit import Bandit
from bandit_core.engine import shards
from bandit_core.engine.outcome import SegmentPulls
from bandit_core.engine.running_world import RunningWorld
from bandit_core.engine.trace import trace_run
from bandit_core.stats.bounds import lai_robbins_rate
from bandit_core.worlds.segments import single_arm_loss

DEVICES = [
    {"name": "Phone", "share": 7, "means": [0.5, 0.3, 0.2]},
    {"name": "Laptop", "share": 3, "means": [0.2, 0.3, 0.6]},
]
WORLDS = {
    "segments": {"rewards": "bernoulli", "segments": DEVICES},
    "dealt": {"segments": DEVICES, "noise": [0.1, 0.2, 0.3], "shuffle_start": True, "delay": 4},
    "features": {"arms": 4, "features": 9, "noise_shape": "heavy"},
    "late": {"arms": 3, "features": 2, "batch": 5, "delay": 3, "noise_shape": "skewed"},
    "alike": {"means": [0, 1]},
}
LINEAR = ("linucb", "linear_thompson", "linear_greedy")


def played(bandit, *strategies, steps=60, runs=30, **more):
    listed = [{"kind": each} if isinstance(each, str) else each for each in strategies]
    return Experiment.from_dict({"bandit": bandit, "strategies": listed, "steps": steps, "runs": runs} | more)


@pytest.mark.parametrize("world", WORLDS)
def test_a_run_has_the_same_bits_alone_in_a_replay_and_on_workers(world, monkeypatch):
    experiment = played(WORLDS[world], *LINEAR, "ucb1", runs=130)
    assert Experiment.from_dict(experiment.to_dict()) == experiment
    result = simulate(experiment)
    for position, outcome in enumerate(result.outcomes):
        trace = trace_run(experiment, position, 117, [59])
        assert (trace.total_reward[0], trace.regret[0]) == (outcome.total_reward[117], outcome.regret[117])
    monkeypatch.setattr("bandit_core.engine.simulation.shard_width", lambda *_: 47)
    with ThreadPoolExecutor(2) as pool:
        assert simulate(experiment, executor=pool).summary() == result.summary()


@pytest.mark.parametrize("world", WORLDS)
def test_predictions_and_widths_are_those_of_the_regression_on_what_was_told(world):
    experiment = played(WORLDS[world], LinUCB(c=0.7, ridge=2))
    trace, bandit = trace_run(experiment, 0, 3, range(60)), experiment.bandit
    for t in (0, 7, 33, 59):
        told, x = slice(bandit.told_steps(t)), trace.context[t]
        for arm in range(bandit.arms):
            own = trace.arms[told] == arm
            seen, rewards = trace.context[told][own], trace.rewards[told][own]
            solved = np.linalg.solve(2 * np.eye(len(x)) + seen.T @ seen, x)
            assert trace.estimates[t, arm] == pytest.approx(solved @ seen.T @ rewards)
            assert trace.reasons["bonus"][t, arm] == pytest.approx(0.7 * math.sqrt(solved @ x))


@pytest.mark.parametrize("kind", LINEAR)
def test_without_personalising_a_strategy_plays_as_if_the_segments_had_no_names(kind):
    alike = {"segments": [{"means": [0, 0.5]}] * 3}
    blind = simulate(played(alike, {"kind": kind, "personalise": False})).outcomes[0]
    assert np.array_equal(blind.regret, simulate(played({"means": [0, 0.5]}, kind)).outcomes[0].regret)


def test_an_agent_gets_each_visitor_and_later_that_pulls_own_context():
    class Checking(Agent):
        uses_context = True

        def start(self):
            self.waiting = []

        def choose(self, t):
            self.waiting.append(self.context.tolist())
            return 2 * int(self.context[1])

        def update(self, arm, reward):
            assert self.context.tolist() == self.waiting.pop(0)

    late = WORLDS["segments"] | {"batch": 3, "delay": 2}
    assert not simulate(played(late, Checking())).outcomes[0].regret.any()


def test_a_strategy_that_does_not_ask_keeps_the_name_context_for_itself():
    class Own(Strategy):
        def start(self):
            self.context = "mine"

        def choose(self, t):
            return np.full(self.runs, int(self.context == "mine"))

    assert simulate(played(WORLDS["segments"], Own())).outcomes[0].record(SegmentPulls).pulls[:, 1].all()


def test_segments_come_by_their_shares_and_are_counted_by_the_listed_arms():
    experiment = played(WORLDS["dealt"], LinUCB(c=0.3), steps=400, runs=100, score_from=200)
    pulls = simulate(experiment).outcomes[0].record(SegmentPulls).pulls
    assert pulls.sum() == 20_000 and pulls[0].sum() == pytest.approx(14_000, abs=300)
    assert pulls.argmax(1).tolist() == [0, 2]
    assert single_arm_loss(experiment.bandit) == pytest.approx(0.3 * 0.4)


def test_greedy_on_its_predictions_never_counts_as_exploring():
    (outcome,) = simulate(played(WORLDS["features"], LinUCB(c=0))).outcomes
    assert not outcome.curves.non_greedy.mean.any()


@pytest.mark.parametrize(
    ("shape", "quantiles"),
    [("heavy", np.array([-4.541, 0, 1.638]) / 3**0.5), ("skewed", -np.log([0.99, 0.5, 0.1]) - 1)],
)
def test_noise_has_the_quantiles_of_its_distribution(shape, quantiles):
    bandit = Bandit(means=(5, 6), noise=2, noise_shape=shape)
    world = RunningWorld(bandit, 0, range(2000))
    rewards = [world.advance(t) or world.pull(np.zeros(2000, int))[0].rewards for t in range(200)]
    assert np.quantile(rewards, [0.01, 0.5, 0.9]) == pytest.approx(5 + 2 * quantiles, rel=0.01, abs=0.1)
    assert lai_robbins_rate(bandit, np.arange(1, 9)) is None


@pytest.mark.parametrize("bandit", [*list(WORLDS.values())[:4], {"means": [0, 9], "noise_shape": "heavy"}])
def test_these_worlds_get_the_full_guard(bandit):
    result = simulate(played(bandit, "ucb1", "linucb"))
    assert np.isinf(result.outcomes[0].lock_in_risk).all() and result.verdict.pairs[0].guards[0].lock_in > 0


@pytest.mark.parametrize(
    ("bandit", "message"),
    [
        ({"segments": DEVICES, "means": [0, 1, 2]}, "bandit.means .* with segments"),
        ({"segments": DEVICES, "features": 2}, "bandit.features .* with segments"),
        ({"segments": DEVICES, "drift": 0.1}, "bandit.drift .* with segments"),
        ({"segments": DEVICES, "arms": 4}, "bandit.arms is 4"),
        ({"segments": DEVICES[:1]}, "2 to 12 entries"),
        ({"segments": [DEVICES[0], {"means": [0, 1]}]}, r"segments\[1\].means .* one per arm"),
        ({"segments": [DEVICES[0], DEVICES[1] | {"share": 0}]}, r"segments\[1\].share is 0"),
        ({"features": 2, "means": [0, 1]}, "bandit.means .* with features"),
        ({"features": 2, "shuffle_every": 5}, "bandit.shuffle_every .* with features"),
        ({"features": 2, "rewards": "bernoulli"}, "bandit.features .*bernoulli"),
        ({"features": 21}, "from 0 to 20"),
        ({"noise_shape": "heavy", "rewards": "bernoulli"}, "bandit.noise_shape .*bernoulli"),
    ],
)
def test_what_has_no_meaning_is_refused_by_name(bandit, message):
    with pytest.raises(ExperimentError, match=message):
        played(bandit, "ucb1")


@pytest.mark.parametrize(("arms", "runs"), [(2, 700), (10, 500), (1000, 12)])
def test_twenty_features_stay_within_a_shards_memory(arms, runs):
    experiment = played({"arms": arms, "features": 20}, *LINEAR, steps=3, runs=runs)
    tracemalloc.start()
    simulate(experiment)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < shards.SHARD_BYTES


def discounted_thompson_run(bernoulli, rng, steps):
    """One run, a pull at a time, on two arms that swap half-way. Returns the regret."""
    counts, sums, regret = [0.0, 0.0], [0.0, 0.0], 0.0
    for t in range(steps):
        means = (0.2, 0.8) if t < steps // 2 else (0.8, 0.2)
        draws = [
            rng.beta(1 + s, 1 + max(n - s, 0)) if bernoulli else rng.normal(s / (n + 1), (n + 1) ** -0.5)
            for n, s in zip(counts, sums, strict=True)
        ]
        arm = int(draws[1] > draws[0])
        counts, sums = [0.95 * n for n in counts], [0.95 * s for s in sums]
        counts[arm] += 1
        sums[arm] += rng.random() < means[arm] if bernoulli else rng.normal(means[arm])
        regret += 0.8 - means[arm]
    return regret


@pytest.mark.parametrize("rewards", ["bernoulli", "gaussian"])
def test_discounted_thompson_agrees_with_a_one_run_loop_and_recovers_sooner(rewards):
    rng = np.random.default_rng(0)
    looped = np.array([discounted_thompson_run(rewards == "bernoulli", rng, 200) for _ in range(400)])
    bandit = {"rewards": rewards, "means": [0.2, 0.8], "changes": [{"step": 100, "means": [0.8, 0.2]}]}
    experiment = played(bandit, {"kind": "discounted_thompson", "gamma": 0.95}, "thompson", steps=200)
    result = simulate(replace(experiment, runs=1600))
    allowed = 4 * looped.std() * math.sqrt(1 / 400 + 1 / 1600)
    assert result.regrets[0].mean == pytest.approx(looped.mean(), abs=allowed)
    assert result.verdict.winner == 0


def test_the_segments_preset_opens_replay_on_a_seed_that_shows_its_point():
    *seeing, blind = simulate(replace(PRESETS["segments"], runs=1)).outcomes
    assert all(outcome.regret[0] < blind.regret[0] / 2 for outcome in seeing)
