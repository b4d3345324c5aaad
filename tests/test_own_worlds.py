"""Worlds of one's own, from Python, a notebook and a plugin file."""

import pickle
import random
from dataclasses import replace
from functools import cached_property

import numpy as np
import pytest

from bandit_app import exports, links, plugins
from bandit_app.exports.sources import python_snippet
from bandit_app.features.lesson.document import read_step
from bandit_app.features.marking import referee
from bandit_app.features.marking.entry import Rules
from bandit_app.features.studies.axes import Axis
from bandit_app.features.studies.world_map import WorldMap
from bandit_app.notebook import compare
from bandit_app.text.i18n import Texts
from bandit_core import UCB1, Experiment, ExperimentError, LinUCB, Number, World, simulate
from bandit_core.engine.trace import payouts, trace_run
from tests.support.apps import experiment
from tests.support.worlds import BANDITS, EXAMPLES, example_worlds  # noqa: F401


class Seasons(World):
    kind, arms = "seasons", 2
    period = Number(200, low=2, high=10_000)

    def means(self, t):
        return np.sin(2 * np.pi * t / self.period) * np.array([1.0, -1.0])


def set_up(world):
    world.level = 0


def played(world, **sizes):
    return Experiment.from_dict({"bandit": world, "strategies": [UCB1(), LinUCB()], "steps": 100} | sizes)


def test_a_world_is_played_with_unit_noise_and_replayed_exactly():
    seasons = played(Seasons(period=100))
    uniform = simulate(
        seasons.to_dict() | {"bandit": Seasons(period=100), "strategies": [{"kind": "uniform"}]}
    )
    assert uniform.regrets[0].mean == pytest.approx(200 / np.pi, rel=0.02)
    means, rewards = payouts(seasons.with_steps(3000), 0)
    assert (rewards - means).std() == pytest.approx(1, abs=0.05)
    outcome = simulate(pickle.loads(pickle.dumps(seasons))).outcomes[1]
    assert trace_run(seasons, 1, 321, [99]).total_reward[0] == outcome.total_reward[321]


def test_a_notebook_plays_and_reports_an_unregistered_world():
    match = compare(["ucb1", "uniform"], bandit=Seasons(period=50), steps=50, runs=30, progress=False)
    assert "Seasons, period = 50" in exports.html_report(match.result)
    assert compare(match.result.experiment, progress=False).result.summary() == match.result.summary()


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"means": lambda self, t: [1, 2, 3]}, r"Odd.means returned the shape \(3,\) at step 0"),
        ({"means": lambda self, t: [0, np.nan if t == 7 else 0]}, "Odd.means returned NaN at step 7"),
        ({"means": lambda self, t: None}, "Odd.means returned None"),
        ({"rewards": lambda self, arms, means, luck: 1.0}, r"Odd.rewards returned the shape \(\)"),
        ({"context": lambda self, t: [1, 2], "context_size": 3}, r"Odd.context returned the shape \(2,\)"),
        ({"context": lambda self, t: [1, 2]}, "Odd.context_size is 0"),
        ({"context": lambda self, t: [1, 1.7e9], "context_size": 2}, "Odd.context returned a value of size"),
        ({"luck": lambda self, t: np.zeros(3)}, r"Odd.luck returned the shape \(3,\)"),
        ({"luck": lambda self, t: None}, "Odd.luck returned None"),
        ({"luck": lambda self, t: np.nan, "bernoulli": True, "means": lambda self, t: [0, 1]}, "Odd.luck"),
        ({"rewards": lambda self, arms, means, luck: self.random.normal()}, "Odd.rewards returned two"),
        ({"bernoulli": True}, "Odd.means returned .* chances from 0 to 1"),
        ({"luck": lambda self, t: np.random.normal(size=self.runs)}, "Odd.luck returned other.*self.random"),
        ({"means": lambda self, t: [0, random.random()]}, "Odd.means returned other numbers .* at step 0"),
        ({"means": lambda self, t: np.random.rand(2, self.runs) * (t > 50)}, "Odd.means returned other"),
        ({"context": lambda self, t: np.random.rand(1), "context_size": 1}, "Odd.context returned other"),
        (
            {"means": lambda self, t: np.random.default_rng(t).random((2, self.runs))},
            "Odd.means returned other",
        ),
        ({"means": lambda self, t: [0, self.random.normal()]}, r"Odd.means .* one length .* \(2, 5\)"),
        ({"means": lambda self, t: np.ones((self.runs, 5)), "arms": 5}, r"Odd.means returned the shape"),
        ({"arms": 1}, "Odd.arms is 1"),
    ],
)
def test_a_mistake_is_named(methods, message):
    with pytest.raises(ValueError, match=message):
        simulate(played(type("Odd", (Seasons,), methods)(), runs=5))


@pytest.mark.parametrize(
    ("name", "method", "meant"),
    [
        ("reward", lambda self, arm: 0, "rewards"),
        ("get_context", lambda self, t: 0, "context"),
        ("Start", set_up, "start"),
        ("luk", lambda self, t: 0, "luck"),
    ],
)
def test_a_misspelt_method_is_named(name, method, meant):
    with pytest.raises(TypeError, match=f"Odd.{name} is never used. Did you mean {meant}?"):
        played(type("Odd", (Seasons,), {name: method})())
    with pytest.raises(TypeError, match="Did you mean bernoulli"):
        played(type("Odd", (Seasons,), {"bernouli": True})())


@pytest.mark.parametrize("name", ["means", "rewards", "luck", "start"])
def test_data_in_place_of_a_method_is_named(name):
    with pytest.raises(TypeError, match=f"Odd.{name} must be a method"):
        played(type("Odd", (Seasons,), {name: [0, 1]})())


def test_a_world_that_reacts_to_pulls_is_told_why_it_cannot():
    class Tiring(Seasons):
        def start(self):
            self.pulls = np.zeros((2, self.runs))

        def means(self, t):
            return -self.pulls

        def rewards(self, arms, means, luck):
            self.pulls[arms, np.arange(self.runs)] += 1
            return means + luck

    with pytest.raises(ValueError, match="change nothing in rewards"):
        simulate(played(Tiring(), runs=5))


def asks_for_a_reward(world, t):
    return world.reward(t)


@pytest.mark.parametrize(
    "members",
    [
        {"stats": lambda self: self.period, "state": lambda self, t: t, "contexts": lambda self: 0},
        {"reward": lambda self, t: 0, "table": cached_property(lambda self: self.reward(0))},
        {"reward": lambda self, t: 0, "table": classmethod(lambda cls: cls().reward(0))},
        {"reward": lambda self, t: 0, "table": lambda self: asks_for_a_reward(self, 0)},
        {"started": lambda self, t: t > 5, "changed": lambda self, t: t > 9},
    ],
)
def test_helpers_may_have_names_like_the_engines(members):
    helped = played(type("Helped", (Seasons,), members)(), runs=5)
    assert simulate(helped).regrets == simulate(played(Seasons(), runs=5)).regrets
    assert helped.bandit.with_value("world.period", 7).world.period == 7


def test_state_may_have_the_name_of_a_method():
    class Sides(World):
        arms, context_size = 2, 2

        def start(self):
            self.means, self.rewards = np.eye(2), []

        def context(self, t):
            self.context = np.eye(2)[:, (self.random.uniform() < 0.5).astype(int)]
            return self.context

        def means(self, t):
            return self.means @ self.context

    blind, seeing = simulate(played(Sides(), runs=30)).regrets
    assert blind.mean == pytest.approx(50, rel=0.1) and seeing.mean < 20


def test_a_helper_and_a_matrix_product_are_no_mistakes():
    class Linear(World):
        arms, context_size, weights = 3, 40, np.random.default_rng(0).normal(size=(3, 40))

        def context(self, t):
            self.visitors = np.array([self.random.normal() for _ in range(40)])
            return self.visitors

        def reward(self, arm):
            return self.weights[arm] @ self.visitors

        def means(self, t):
            return [self.reward(arm) for arm in range(3)]

    assert simulate(played(Linear(), steps=40, runs=37)).regrets[0].mean > 0


@pytest.mark.usefixtures("example_worlds")
def test_a_worlds_parameter_is_an_axis_of_the_map_and_a_lessons_slider():
    poisson = experiment("ucb1", "uniform", kind="poisson")
    world_map = WorldMap.first(poisson)
    assert WorldMap.from_dict(world_map.to_dict()) == world_map
    assert {cell.experiment.bandit.world.rate for cell in world_map.cells(poisson)} == {*world_map.x.values}
    assert world_map.x.text(Texts("id"), "at", value=0.5) == "rate = 0,5"
    assert Axis("world.rate", (1, 2, 99)).on(poisson).values == (1, 2)
    plain = experiment("ucb1", "uniform")
    assert not world_map.on(plain).x.of_own_world
    with pytest.raises(ExperimentError, match=r'property is "world\.rate"'):
        world_map.cells(plain)
    step = read_step(
        "s", {"title": "T", "experiment": poisson.to_dict(), "slider": {"setting": "world.rate"}}
    )
    assert (step.usual, step.demo.build(7).bandit.world.rate) == (2, 7)


def test_every_run_starts_from_what_the_worlds_own_init_set_up():
    class Rising(World):
        arms = 2

        def __init__(self):
            self.levels = np.zeros(2)

        def means(self, t):
            self.levels[1] += 0.01
            return self.levels

    rising = played(Rising(), runs=5)
    assert simulate(rising).outcomes[0].regret[3] == trace_run(rising, 0, 3, [99]).regret[0]


def test_a_world_that_cannot_be_copied_is_told_where_to_set_up():
    class Holding(World):
        arms = 2

        def __init__(self):
            super().__init__()
            self.library = np

        def means(self, t):
            return self.library.arange(2.0)

    with pytest.raises(ValueError, match=r"Holding holds .* start\(\)"):
        simulate({"bandit": Holding(), "strategies": [{"kind": "ucb1"}], "steps": 5, "runs": 2})


@pytest.mark.usefixtures("example_worlds")
def test_a_plugins_world_goes_in_a_link_and_takes_only_its_own_keys():
    poisson = experiment("ucb1", kind="poisson", rate=3, delay=2)
    assert links.decode(links.encode(poisson)) == poisson != experiment("ucb1", kind="poisson", delay=2)
    assert "poisson_world.py" in python_snippet(Texts(), poisson)
    for wrong, field in [({"noise": 2}, "noise"), ({"rate": 99}, "rate"), ({"kind": "other"}, "kind")]:
        with pytest.raises(ExperimentError, match=f"bandit.{field}"):
            experiment("ucb1", **{"kind": "poisson"} | wrong)
    with pytest.raises(ExperimentError, match="drift"):
        replace(poisson.bandit, drift=0.1)


@pytest.mark.usefixtures("example_worlds")
def test_the_examples_pay_what_they_say():
    world = plugins.load(EXAMPLES[0]).Poisson().started(0, range(20_000))
    counts = world.rewards(None, np.full(20_000, 3.0), world.luck(0))
    assert (counts.mean(), counts.var()) == pytest.approx((3, 3), rel=0.04)
    blind, seeing = simulate(experiment("ucb1", "linucb", kind="table", steps=300)).regrets
    assert blind.mean == pytest.approx(200, rel=0.05) and seeing.mean < 40


ENTRY = """
from bandit_core import LinUCB

class Mine(LinUCB):
    kind = "mine"
"""


@pytest.mark.slow
@pytest.mark.usefixtures("example_worlds")
@pytest.mark.parametrize("world", ["features", "table"])
def test_a_marked_file_sees_the_context_and_nothing_else_of_the_world(world, tmp_path):
    homework = experiment("linucb", delay=2, **BANDITS[world])
    (tmp_path / "mine.py").write_text(ENTRY)
    entry = referee.play(tmp_path, "mine.py", homework, Rules(60), tmp_path)
    assert entry.outcome.regret.mean() == pytest.approx(simulate(homework).regrets[0].mean, rel=0.25)
    assert b"plugin" not in pickle.dumps(homework.bandit.concealed())
