"""A short game on an experiment's bandit, which a person and the strategies play on the same draws."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from bandit_app.text import names
from bandit_app.text.for_browser import browser_texts, reward_decimals
from bandit_app.text.i18n import Texts
from bandit_app.work.pieces import Simulation, Tracing
from bandit_core import Experiment
from bandit_core.arrays import Floats, Ints
from bandit_core.bandit import Bandit
from bandit_core.experiment import MAX_RUNS, MAX_SEED
from bandit_core.outcome import Detail
from bandit_core.trace import payouts

MOST_ARMS = 12
MOST_PULLS = 200
DEFAULT_PULLS = 50
LAST_GAME = MAX_RUNS - 1
USUAL_GAMES = 200  # seeds behind the strategies' usual scores


@dataclass(frozen=True)
class Game:
    """Run ``number`` of ``experiment``, whose steps are the game's pulls."""

    experiment: Experiment
    number: int

    @classmethod
    def of(cls, source: Experiment, number: int, pulls: int) -> Self:
        """Games have a base seed of their own, or a replay would give their arms away."""
        seed = int(np.random.default_rng(source.seed).integers(MAX_SEED))
        bandit = _disguised(source.bandit, np.random.default_rng([seed, number]))
        return cls(Experiment(source.strategies, bandit, pulls, number + 1, seed), number)

    @cached_property
    def _payouts(self) -> tuple[Floats, Floats]:
        return payouts(self.experiment, self.number)

    @property
    def means(self) -> Floats:
        """Shaped (pulls, arms), like ``rewards``."""
        return self._payouts[0]

    @property
    def rewards(self) -> Floats:
        return self._payouts[1]

    @property
    def identity(self) -> str:
        """Names the draws, under which a browser stores its moves. The strategies have no part in it."""
        experiment = self.experiment
        world = experiment.bandit, experiment.seed, experiment.steps, self.number
        return hashlib.sha256(repr(world).encode()).hexdigest()[:16]

    @property
    def changing(self) -> bool:
        bandit = self.experiment.bandit
        return bool(bandit.drift or bandit.change_points(self.experiment.steps))

    def rivals(self) -> list[Tracing]:
        experiment = self.experiment
        positions = range(len(experiment.strategies))
        return [
            Tracing.of(experiment, position, self.number, range(experiment.steps)) for position in positions
        ]

    def usual(self) -> list[Simulation]:
        return Simulation.each(replace(self.experiment, runs=USUAL_GAMES), Detail.TOTALS)

    def finished_moves(self, moves: object) -> Ints | None:
        """What a browser sent, if it is a whole game on these arms."""
        arms = range(self.experiment.bandit.arms)
        if not isinstance(moves, list) or len(moves) != self.experiment.steps:
            return None
        return np.array(moves) if all(type(arm) is int and arm in arms for arm in moves) else None

    def table_data(self, t: Texts) -> dict[str, Any]:
        """For ``web/play.js``: what every pull would pay, so that a tap needs no server. No means."""
        bandit = self.experiment.bandit
        return {
            "identity": self.identity,
            "rewards": self.rewards.tolist(),
            "arms": names.arm_names(t, bandit),
            "bernoulli": bandit.bernoulli,
            "decimals": self.decimals,
            "texts": browser_texts(t, "play.table"),
        }

    @property
    def decimals(self) -> int:
        return reward_decimals(self.rewards)


def _disguised(bandit: Bandit, random: np.random.Generator) -> Bandit:
    """At most ``MOST_ARMS`` arms, unnamed and reordered, since the other pages show which is best.

    A person sees each reward at once, so the strategies do too: there are no batches.
    """
    kept = random.permutation(bandit.arms)[:MOST_ARMS].tolist()
    return replace(
        bandit,
        arms=len(kept),
        means=bandit.means and tuple(bandit.means[arm] for arm in kept),
        noise=tuple(bandit.noise[arm] for arm in kept) if isinstance(bandit.noise, tuple) else bandit.noise,
        names=None,
        batch=1,
    )
