"""Strategies that are written for one run at a time, in ordinary Python."""

import copy
import inspect
import reprlib
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from types import FrameType
from typing import Any, Self

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.costs import USUAL, Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.parameters import StepSize
from bandit_core.engine.randomness import Randomness
from bandit_core.shared_state import SharedState
from bandit_core.strategy import Pull, Strategy

PYTHON_CALLS = Cost(0, 0, 0, per_python_pull=6000)  # a few NumPy calls in ``choose``
RETRIES = 100  # of a ``choose`` that returned a bad arm, to find the line that does so


# Hidden from type checkers, which would hold every agent to the signatures that play all runs at once.
_Strategy: Any = Strategy


class Agent(_Strategy):  # type: ignore[misc]
    """A rule for one run. A subclass may declare parameters, and writes ``choose``.

    Every run is played by a copy of its own, which has:

    - ``arms``, ``steps`` and ``bernoulli``: what is being played
    - ``counts`` and ``estimates``, one entry per arm: N and Q, kept up to date and read-only
    - ``rng``: a NumPy ``Generator``
    - ``context``, if the class sets ``uses_context``: the visitor's features, in ``update`` the pull's own

    Keep anything else on ``self`` too. An agent that learns in a global or in its class is refused.
    """

    arms: int
    steps: int
    counts: Floats
    estimates: Floats
    rng: np.random.Generator

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "rng" in cls.parameters:
            raise TypeError(f"{cls.__name__} cannot call a parameter 'rng': Agent uses that name")
        if not inspect.getfullargspec(cls.__init__).varkw:
            cls.__init__ = _taking_settings(cls.__init__)  # type: ignore[method-assign]

    def start(self) -> None:
        """Set up anything else that one run needs."""

    def choose(self, t: int) -> int:
        """The arm to pull at step ``t``. Both count from 0."""
        raise NotImplementedError

    def update(self, arm: int, reward: float) -> None:
        """Learn from one pull. ``counts`` and ``estimates`` already include it."""

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return USUAL + PYTHON_CALLS

    def changed(self, **changes: Any) -> Self:
        """A copy, which keeps whatever its own ``__init__`` has set."""
        agent = copy.copy(self)
        Strategy.__init__(agent, **{"label": self.label, **self.settings, **changes})
        return agent

    def started(self, bandit: Bandit, steps: int, seed: int, runs: range) -> Any:
        copies = [copy.deepcopy(self) for _ in runs]
        return Agents(copies, agent_generators(seed, runs)).started(bandit, steps, seed, runs)


def agent_generators(seed: int, runs: range) -> list[np.random.Generator]:
    """Each run's ``rng``. The same code gets the same numbers, whatever its class is called."""
    return Randomness(seed, "agent", runs, 1).generators()


def _taking_settings(init: Callable[..., None]) -> Callable[..., None]:
    """An ordinary ``__init__`` knows nothing of the label and the parameters, and may not call ``super``."""

    @wraps(init)
    def with_settings(agent: Agent, /, *args: Any, **kwargs: Any) -> None:
        settings = {name: kwargs.pop(name) for name in ("label", *agent.parameters) if name in kwargs}
        Strategy.__init__(agent, **settings)
        init(agent, *args, **kwargs)
        Strategy.__init__(agent, **{"label": agent.label, **agent.settings, **settings})

    return with_settings


class BadArmError(ValueError):
    """``choose`` returned something that is not an arm, at ``line`` of ``file``."""

    def __init__(self, problem: str, file: str, line: int) -> None:
        super().__init__(problem, file, line)
        self.problem, self.file, self.line = problem, file, line

    def __str__(self) -> str:
        return f"{self.problem} ({Path(self.file).name}:{self.line})"


class Agents(Strategy):
    """One agent and one generator per run, behind the interface that the engine plays.

    Marking gives each agent a class and a module of its own. It then names one more copy, which never plays,
    as ``watched``: if anything that this copy can read changes, the runs share it.
    """

    alpha = StepSize()

    def __init__(
        self, agents: Sequence[Agent], generators: Sequence[np.random.Generator], watched: type | None = None
    ) -> None:
        first = agents[0]
        step_sizes = (getattr(first, n) for n, p in first.parameters.items() if isinstance(p, StepSize))
        super().__init__(alpha=next(step_sizes, None))
        self._agents, self._generators, self._watched = agents, generators, watched or type(first)
        self.uses_context = first.uses_context

    def start(self) -> None:
        self._shared: SharedState | None = None
        self._pass_context()
        columns = _read_only(self.counts).T, _read_only(self.estimates).T
        for agent, counts, estimates, rng in zip(self._agents, *columns, self._generators, strict=True):
            agent.arms, agent.steps, agent.bernoulli = self.arms, self.steps, self.bernoulli
            agent.counts, agent.estimates, agent.rng = counts, estimates, rng
            agent.start()
            if self.runs > 1 and not self._shared:  # the first ``start`` may set up constants for all
                self._shared = SharedState(self._watched)
        self._learners = self._agents if type(self._agents[0]).update is not Agent.update else []

    def _pass_context(self) -> None:
        if self.uses_context:
            for agent, context in zip(self._agents, self.context.T.copy(), strict=True):
                agent.context = context

    def choose(self, t: int) -> Ints:
        self._pass_context()
        if self._shared and (t.bit_count() <= 1 or t == self.steps - 1):  # steps 0, 1, 2, 4, 8, ...
            self._shared.check()
        arms = []
        for agent in self._agents:
            arm = agent.choose(t)
            if not self._is_arm(arm):
                raise self._bad_arm(agent, t, arm)
            arms.append(arm)
        return np.array(arms, np.intp)

    def update(self, pull: Pull) -> None:
        self._learn(pull)
        self._pass_context()
        for agent, arm, reward in zip(
            self._learners, pull.arms.tolist(), pull.rewards.tolist(), strict=False
        ):
            agent.update(arm, reward)

    def _is_arm(self, value: object) -> bool:
        if isinstance(value, np.ndarray) and not value.ndim:
            value = value[()]
        return (type(value) is int or isinstance(value, np.integer)) and bool(0 <= value < self.arms)

    def _bad_arm(self, agent: Agent, t: int, value: object) -> BadArmError:
        """The frame that returned ``value`` is gone, so the agent is asked again and watched."""
        code, lines = inspect.unwrap(type(agent).choose).__code__, []

        def watch(frame: FrameType, event: str, returned: object) -> None:
            if event == "return" and frame.f_code is code and not self._is_arm(returned):
                lines.append(frame.f_lineno)

        profiler = sys.getprofile()
        sys.setprofile(watch)
        try:
            for _ in range(RETRIES):
                if not self._is_arm(agent.choose(t)):
                    break
        except Exception:  # the first fault is the one to report
            lines.clear()
        finally:
            sys.setprofile(profiler)
        problem = (
            f"{type(agent).__name__}.choose returned {reprlib.repr(value)} at step {t}; "
            f"allowed: a whole number from 0 to {self.arms - 1}"
        )
        return BadArmError(problem, code.co_filename, lines[-1] if lines else code.co_firstlineno)


def _read_only(array: Floats) -> Floats:
    """An agent that also counted for itself in these arrays would count every pull twice."""
    view = array.view()
    view.flags.writeable = False
    return view
