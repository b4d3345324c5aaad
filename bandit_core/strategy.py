"""The interface that every strategy is written against."""

import copy
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Floats, Ints
from bandit_core.costs import USUAL, Cost
from bandit_core.document import checks
from bandit_core.document.bandit import Bandit
from bandit_core.document.declared import Declared, declare
from bandit_core.document.parameters import StepSize
from bandit_core.engine.randomness import Randomness
from bandit_core.engine.selection import Argmax
from bandit_core.palette import LineStyle
from bandit_core.reprs import short_repr

_RESERVED = {"label", "arms", "runs", "steps", "bernoulli", "counts", "estimates", "random", "argmax"}


@dataclass(slots=True)
class Pull:
    """One step of every run. ``cells`` are the pulled arms' positions in a flattened (arms, runs) array."""

    arms: Ints
    cells: Ints
    rewards: Floats

    def __repr__(self) -> str:
        return short_repr(self, {"arms": self.arms, "rewards": self.rewards})


class Strategy(Declared):
    """A rule that plays many runs at once. A subclass declares parameters and writes ``choose``.

    An instance, such as ``UCB1(c=1)``, is only the settings. The engine plays a copy of it, which has:

    - ``arms``, ``runs``, ``steps`` and ``bernoulli``: what is being played
    - ``counts`` and ``estimates``, shaped (arms, runs): N and Q, kept by ``update``
    - ``argmax(scores)``: each run's best arm, with ties broken at random
    - ``random.uniform()`` and ``random.normal()``: one draw per run, or per arm with ``per_arm=True``
    - ``context``, if the class sets ``uses_context``: shaped (features, runs), it describes this step's
      visitors in ``choose``, and those of the pull in ``update``
    """

    line_style: ClassVar[LineStyle | None] = None  # without one, it gets a style that its rivals leave free
    uses_context: bool = False

    def __init_subclass__(cls) -> None:
        declare(cls, Strategy, _RESERVED | ({"context"} if cls.uses_context else set()))
        cls.line_style = vars(cls).get("line_style")

    def __init__(self, label: str | None = None, **settings: Any) -> None:
        self.label = None if label is None else checks.text("label", label) or None
        self._take_settings(settings)

    def start(self) -> None:
        """Set up any state beyond ``counts`` and ``estimates``."""

    def choose(self, t: int) -> Ints:
        """The arm that each run pulls at step ``t``, counted from 0."""
        raise NotImplementedError

    def update(self, pull: Pull) -> None:
        """Learn from one step: by sample averages, or by a ``StepSize`` parameter that is set."""
        self._learn(pull)

    def explain(self, t: int) -> dict[str, ArrayLike]:
        """What lay behind the last choice, for a replay: numbers, or arrays whose last axis is the run."""
        return {}

    def batch_shares(self, bernoulli: bool, counts: Floats, sums: Floats, steps: range) -> Floats:
        """How ``choose`` would divide ``steps`` among the arms if it learnt nothing in between.

        All three arrays are shaped (arms, runs). This is optional: it lets Plan play a whole batch of
        visitors in one draw, where any other strategy is played visitor by visitor.
        """
        raise NotImplementedError

    @property
    def splits_batches(self) -> bool:
        """An inherited ``batch_shares`` does not count, because the subclass may choose differently."""
        return "batch_shares" in vars(type(self))

    def history_steps(self, steps: int) -> int:
        """How many past steps each run stores, so that the engine can bound the memory."""
        return 0

    def state_bytes(self, bandit: Bandit) -> int:
        """What each run stores beyond a few numbers per arm, for the same purpose."""
        return 0

    def simulation_cost(self, bandit: Bandit) -> Cost:
        """What one step costs with these settings, for the dashboard's work budget."""
        return USUAL.with_ties(bandit.bernoulli)

    def _learn(self, pull: Pull) -> tuple[Floats, Floats]:
        """Update N and Q of the pulled arms, and return their new values."""
        counts, estimates = self.counts.reshape(-1, copy=False), self.estimates.reshape(-1, copy=False)
        count, estimate = counts[pull.cells], estimates[pull.cells]
        if self._whole_sums:
            # Dividing whole sums keeps equal success rates exactly equal, so that they tie.
            estimate = np.rint(estimate * count) + pull.rewards
            count += 1.0
            estimate /= count
        else:
            count += 1.0
            error = pull.rewards - estimate
            if self._step_size is None:
                error /= count
            else:
                error *= self._step_size
            estimate += error
        counts[pull.cells], estimates[pull.cells] = count, estimate
        return count, estimate

    def started(self, bandit: Bandit, steps: int, seed: int, runs: range) -> Self:
        """A copy that is ready to play ``runs``."""
        player = copy.copy(self)
        player._allocate(bandit, steps, seed, runs)
        player.start()
        return player

    def _allocate(self, bandit: Bandit, steps: int, seed: int, runs: range) -> None:
        self.arms, self.runs, self.steps, self.bernoulli = bandit.arms, len(runs), steps, bandit.bernoulli
        self.counts: Floats = np.zeros((self.arms, self.runs))
        self.estimates: Floats = np.zeros((self.arms, self.runs))
        if self.uses_context:
            self.context: Floats = np.ones((bandit.context_size, self.runs))
        # Two settings of one kind get the same random numbers, so less of their difference is luck.
        self.random = Randomness(seed, f"strategy/{self.kind}", runs, self.arms)
        self.argmax = Argmax(self.arms, self.runs, self.random)
        step_sizes = (name for name, p in self.parameters.items() if isinstance(p, StepSize))
        self._step_size: float | Floats | None = next((getattr(self, name) for name in step_sizes), None)
        self._whole_sums = self.bernoulli and self._step_size is None

    def changed(self, **changes: Any) -> Self:
        """The same strategy with other settings or another ``label``."""
        return type(self)(**{"label": self.label, **self.settings, **changes})

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"label": self.label}
