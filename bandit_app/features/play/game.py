"""A short game on an experiment's bandit, which a person and the strategies play on the same draws."""

import hashlib
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from bandit_app.text import names
from bandit_app.text.for_browser import browser_texts, reward_decimals
from bandit_app.text.i18n import Texts
from bandit_app.work.pieces import Simulation, Tracing
from bandit_core import Experiment
from bandit_core.arrays import Floats, Ints
from bandit_core.document.arm_parameters import Change
from bandit_core.document.bandit import Bandit
from bandit_core.document.experiment import MAX_RUNS, MAX_SEED
from bandit_core.engine.recorders import TOTALS_ONLY
from bandit_core.engine.trace import payouts

MOST_ARMS = 12
MOST_PULLS = 200
DEFAULT_PULLS = 50
LAST_GAME = MAX_RUNS - 1
USUAL_GAMES = 200  # seeds behind the strategies' usual scores
# The bandit's settings that every game's identity holds, in this order.
ALWAYS_NAMED = "rewards means arms center spread noise drift shuffle_every names batch".split()  # noqa: SIM905


@dataclass(frozen=True)
class Game:
    """Run ``number`` of ``experiment``, whose steps are the game's pulls."""

    experiment: Experiment
    number: int
    changes_text: str = ""  # names the listed changes in its identity, as their steps vary with its length

    @classmethod
    def of(cls, source: Experiment, number: int, pulls: int) -> Self:
        """Games have a base seed of their own, or a replay would give their arms away."""
        seed = int(np.random.default_rng(source.seed).integers(MAX_SEED))
        bandit = _disguised(source.bandit, np.random.default_rng([seed, number]))
        fitted = replace(bandit, changes=_fitted_changes(bandit, source.steps, pulls))
        changes_text = f", {bandit.changes}, {source.steps}" if bandit.changes else ""
        return cls(Experiment(source.strategies, fitted, pulls, number + 1, seed), number, changes_text)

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
        return self._identity_at(self.experiment.steps)

    def _identity_at(self, pulls: int) -> str:
        draws = f"({self._bandit_text}{self.changes_text}, {self.experiment.seed}, {pulls}, {self.number})"
        return hashlib.sha256(draws.encode()).hexdigest()[:16]

    @cached_property
    def _bandit_text(self) -> str:
        """Saved games depend on this very text, so any further setting enters it only when it is in use."""
        bandit, plain = replace(self.experiment.bandit, changes=None), Bandit()
        used = [f.name for f in fields(bandit) if getattr(bandit, f.name) != getattr(plain, f.name)]
        settings = (f"{name}={getattr(bandit, name)!r}" for name in dict.fromkeys([*ALWAYS_NAMED, *used]))
        return f"Bandit({', '.join(settings)})"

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
        return Simulation.each(replace(self.experiment, runs=USUAL_GAMES), TOTALS_ONLY)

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
            "identity_by_length": [self._identity_at(pulls) for pulls in range(1, MOST_PULLS + 1)],
            "pulls": self.experiment.steps,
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

    A person sees each reward at once, so the strategies do too: there are no batches or delays.
    """
    kept = random.permutation(bandit.arms)[:MOST_ARMS].tolist()

    def of_kept(values: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(values[arm] for arm in kept)

    return replace(
        bandit,
        arms=len(kept),
        means=bandit.means and of_kept(bandit.means),
        changes=tuple(Change(step, of_kept(means)) for step, means in bandit.changes or ()),
        noise=of_kept(bandit.noise) if isinstance(bandit.noise, tuple) else bandit.noise,
        names=None,
        batch=1,
        delay=0,
    )


def _fitted_changes(bandit: Bandit, steps: int, pulls: int) -> tuple[Change, ...]:
    """The changes of a run of ``steps``. If a game would miss one, they come after the same share of it."""
    changes = [change for change in bandit.changes or () if change.step < steps]
    if not changes or changes[-1].step < pulls:
        return tuple(changes)
    by_step = {max(step * pulls // steps, 1): means for step, means in changes}
    return tuple(Change(*change) for change in by_step.items())
