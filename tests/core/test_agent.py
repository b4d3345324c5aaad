"""Strategies written for one run at a time."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import bandit_core
from bandit_app.work import cost
from bandit_core import UCB1, Agent, Experiment, Number, StepSize, Strategy, Whole, simulate
from bandit_core.document.bandit import Bandit
from bandit_core.engine.trace import trace_run
from bandit_core.strategies import BUILT_IN


class Wanderer(Agent):
    epsilon = Number(0.2, 0, 1)

    def choose(self, t):
        return self.rng.integers(self.arms) if self.rng.random() < self.epsilon else self.estimates.argmax()


class OneAtATime(Agent):
    alpha = StepSize()

    def choose(self, t):
        return t if t < self.arms else int(np.argmax(self.estimates + 1 / (self.counts + 1)))


class AllAtOnce(Strategy):
    alpha = StepSize()

    def choose(self, t):
        return np.full(self.runs, t) if t < self.arms else (self.estimates + 1 / (self.counts + 1)).argmax(0)


def regrets(*strategies, runs=40, executor=None, **bandit):
    played = Experiment(strategies, Bandit(arms=3, **bandit), steps=40, runs=runs)
    return [outcome.regret.tolist() for outcome in simulate(played, executor=executor).outcomes]


@pytest.mark.parametrize("alpha", [None, 0.3])
@pytest.mark.parametrize("world", [{}, {"rewards": "bernoulli"}, {"batch": 7, "drift": 0.1}])
def test_it_meets_the_same_luck_as_a_strategy(alpha, world):
    agent, strategy = regrets(OneAtATime(alpha=alpha), AllAtOnce(alpha=alpha), **world)
    assert agent == strategy


def test_a_run_depends_on_its_number_and_settings_alone():
    class Renamed(Wanderer):
        pass

    (alone,) = regrets(Wanderer())
    with ThreadPoolExecutor(2) as pool:
        _, renamed, bolder = regrets(UCB1(), Renamed(), Wanderer(epsilon=0.9), runs=55, executor=pool)
    assert renamed[:40] == alone != bolder[:40]
    played = Experiment((Wanderer(),), Bandit(arms=3), steps=40, runs=40)
    assert trace_run(played, 0, 17, [39]).regret[0] == alone[17]
    assert len(set(regrets(Wanderer(epsilon=1), means=(0, 1, 100))[0])) > 20  # each run has its own rng


def test_each_run_has_its_own_state_and_hears_of_every_pull():
    heard = []

    class Bookkeeper(Agent):
        def start(self):
            self.seen = [[] for _ in range(self.arms)]
            self.runs = self.random = self.alpha = self._agents = "mine"

        def choose(self, t):
            return t % 2

        def update(self, arm, reward):
            self.seen[arm].append(reward)
            assert self.counts.tolist() == [len(rewards) for rewards in self.seen]
            assert self.estimates[arm] == pytest.approx(np.mean(self.seen[arm]))
            heard.append((type(arm), type(reward), self.steps))

    regrets(Bookkeeper(), runs=3)
    assert heard == [(int, float, 40)] * 120


GREEDY = """
import random, numpy as np
from bandit_core import Agent
{module}
class Mine(Agent):
    {body}
    def choose(self, t):
        return {choice}
    def update(self, arm, reward{default}):
        {update}
"""
BOOK = "class Book:\n    def __init__(self): self.totals = [0] * 3\nbook = Book()"
SLOTTED = "class Book:\n    __slots__ = ['total']\nbook = Book()\nbook.total = 0"
HELPER = "sums, log, ARMS = [0], [], 3\ndef note(reward): sums[0] += reward"


def written(module="", body="", choice="0", default="", update="pass"):
    """The agent that a notebook's cell defines."""
    exec(GREEDY.format(**locals()), cell := {"__name__": "cell"})
    return cell["Mine"]()


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("totals", {"module": "totals = np.zeros(3)", "update": "totals[arm] += reward"}),
        ("totals", {"body": "totals = [0] * 3", "update": "self.totals[arm] += reward"}),
        ("totals", {"default": ", totals={}", "update": "totals[arm] = reward"}),
        ("last", {"module": "last = 0", "choice": "last", "update": "global last; last = 1"}),
        ("last", {"choice": "getattr(self, 'last', 0)", "update": "Mine.last = 1"}),
        ("seen", {"module": "seen = []", "choice": "len(seen) % 3", "update": "seen.append(reward)"}),
        ("sums", {"module": "sums = [0]\ndef note(r): sums[0] += r", "update": "note(reward)"}),
        ("book", {"module": BOOK, "update": "book.totals[arm] += reward"}),
        ("own", {"body": "def start(self): global own; own = self.rng.random()", "choice": "int(own)"}),
        ("totals", {"default": ", *, totals={}", "update": "totals[arm] = reward"}),
        ("total", {"module": "def f(): pass\nf.total = 0", "update": "f.total += reward"}),
        ("box", {"module": "import types\nbox = types.SimpleNamespace(n=0)", "update": "box.n += 1"}),
        ("book", {"module": SLOTTED, "update": "book.total += reward"}),
        ("sums", {"module": "import pandas\nsums = pandas.Series([0.0])", "update": "sums.iat[0] += reward"}),
    ],
)
def test_learning_in_a_place_that_all_runs_share_is_refused_by_name(name, parts):
    with pytest.raises(ValueError, match=rf"Mine changes '{name}', which all its runs share"):
        regrets(written(**parts))


@pytest.mark.parametrize(
    "parts",
    [
        {"module": "rng = np.random.default_rng(0)", "choice": "rng.integers(3) * random.randrange(2)"},
        {"module": "ORDER = [2, 1, float('nan')]", "choice": "ORDER[t % 2]"},
        {"module": "log = []", "update": "log.append(reward)"},
        {"body": "log = []", "update": "self.log.append(reward)"},
        {"body": "pulls = 0", "update": "self.pulls += 1"},
        {"body": "def start(self): global K; K = self.arms", "choice": "t % K"},
        {"module": "import functools\n@functools.cache\ndef f(t): return t % 3", "choice": "f(t)"},
        {
            "module": "import pandas\nT = pandas.DataFrame({'a': [1], 'b': [0.5], 'c': ['x']})",
            "choice": "len(T)",
        },
        {
            "module": "import logging\nlog = logging.getLogger()",
            "update": "import re; log.log(1, re.sub(f'{arm}', '', ''))",
        },
    ],
)
def test_constants_logs_and_random_generators_may_be_shared(parts):
    assert len(regrets(written(**parts))[0]) == 40


@pytest.fixture
def helper_module(tmp_path, monkeypatch):
    (tmp_path / "books.py").write_text(HELPER)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    del sys.modules["books"]


@pytest.mark.parametrize(
    "parts",
    [
        {"module": "import books", "update": "books.sums[0] += reward"},
        {"module": "import books", "update": "books.note(reward)"},
        {"module": "from books import note", "update": "note(reward)"},
        {"update": "import books; books.sums[0] += reward"},
        {"update": "from books import sums as mine; mine[0] += reward"},
        {"update": "from books import note; note(reward)"},
    ],
)
def test_learning_in_a_helper_module_is_refused_wherever_it_is_imported(helper_module, parts):
    with pytest.raises(ValueError, match="Mine changes 'sums'"):
        regrets(written(**parts))


def test_a_helper_module_may_hold_constants_and_a_log(helper_module):
    assert len(regrets(written(update="from books import ARMS, log; log.append(arm / ARMS)"))[0]) == 40


def test_it_may_keep_arrays_of_its_own_but_not_count_twice():
    class Careless(OneAtATime):
        def update(self, arm, reward):
            self.counts[arm] += 1

    class Careful(Careless):
        def start(self):
            self.counts = np.zeros(self.arms)

    assert regrets(Careful()) == regrets(OneAtATime())
    with pytest.raises(ValueError, match="read-only"):
        regrets(Careless())


@pytest.mark.parametrize("bad", [3, -1, 1.0, None, True, "0", [0], np.array([0, 1]), 10**30])
def test_a_bad_arm_is_named_with_the_line_that_returned_it(bad):
    class Wrong(Agent):
        def choose(self, t):
            if t == 7 and self.rng.random() < 0.5:
                return bad
            return np.array(0)

    line = Wrong.choose.__code__.co_firstlineno + 2
    wanted = rf"Wrong.choose returned .+ at step 7; allowed: .* from 0 to 2 \(test_agent.py:{line}\)"
    with pytest.raises(ValueError, match=wanted):
        regrets(Wrong())


@pytest.mark.parametrize("calls_super", [True, False])
def test_an_ordinary_init_works_beside_declared_parameters(calls_super):
    class Fixed(Agent):
        shift = Whole(0, 0, 2)

        def __init__(self, arm=0):
            if calls_super:
                super().__init__()
            self.arm, self.pulls = arm, []

        def choose(self, t):
            self.pulls.append(t)
            assert len(self.pulls) == t + 1
            return self.arm + self.shift

    agents = Fixed(), Fixed(1), Fixed(arm=1, shift=1, label="last"), Fixed(1).changed(shift=1)
    assert [each[0] for each in regrets(*agents, means=(0, 1, 3))] == [120, 80, 0, 0]
    assert agents[2].to_dict() == {"kind": "fixed", "shift": 1, "label": "last"}


def test_the_work_budget_knows_that_it_is_slow():
    usual = Experiment((UCB1(),))
    assert cost.seconds(replace(usual, strategies=(Wanderer(),))) > 30 * cost.seconds(usual)


def test_the_built_in_classes_are_exported():
    for strategy in BUILT_IN:
        assert (
            strategy.__name__ in bandit_core.__all__ and getattr(bandit_core, strategy.__name__) is strategy
        )
