"""The choice of a world: visitors who are alike, in segments or with features, or a plugin's world."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from bandit_app.text.i18n import Texts
from bandit_app.ui import session, widgets
from bandit_core import Experiment
from bandit_core.document.arm_parameters import Segment
from bandit_core.document.bandit import Bandit
from bandit_core.document.own_bandit import OwnBandit
from bandit_core.engine.trace import payouts
from bandit_core.world import WORLD_KINDS
from bandit_core.worlds.segments import segment_table

BUILT_IN = ("alike", "segments", "features")
PLUGIN = "plugin:"
FIRST_FEATURES = 4


@dataclass
class _Left:
    """For each choice, the bandit that it had and the one that took its place."""

    bandits: dict[str, tuple[Bandit, Bandit]] = field(default_factory=dict)


def world_choice(t: Texts, bandit: Bandit) -> None:
    choices = {name: t(f"controls.world.{name}") for name in BUILT_IN}
    choices |= {PLUGIN + kind: f"{world.title} ({kind})" for kind, world in WORLD_KINDS.items()}
    select = partial(widgets.select, t("controls.world.label"), help=t("controls.world.help"))
    select(_choice_of(bandit), choices, _choose, "world")


def _choice_of(bandit: Bandit) -> str:
    if isinstance(bandit, OwnBandit):
        return PLUGIN + bandit.world.kind
    return "segments" if bandit.segments else "features" if bandit.features else "alike"


def _choose(choice: str) -> None:
    """Switching straight back restores the bandit. Otherwise Undo does."""
    experiment, left = session.experiment(), session.part(_Left).bandits
    before, successor = left.get(choice, (None, None))
    bandit = before if before and successor == experiment.bandit else converted(experiment, choice)
    left[_choice_of(experiment.bandit)] = experiment.bandit, bandit
    session.replace_experiment(replace(experiment, bandit=bandit))


def converted(experiment: Experiment, choice: str) -> Bandit:
    """A bandit of the chosen kind, with as much of the experiment's own as has a meaning there."""
    old = experiment.bandit
    kept: dict[str, Any] = {"batch": old.batch, "delay": old.delay}
    if choice.startswith(PLUGIN):
        return OwnBandit(world=WORLD_KINDS[choice.removeprefix(PLUGIN)](), **kept)
    kept |= {"arms": old.arms, "noise": old.noise, "noise_shape": old.noise_shape}
    if choice == "features":
        kept["noise"] = float(np.mean(old.noise))
        return Bandit(features=FIRST_FEATURES, **kept)
    kept |= {"rewards": old.rewards, "names": old.names, "shuffle_start": old.shuffle_start}
    if choice == "segments":
        plain = replace(experiment, bandit=Bandit(**kept)) if isinstance(old, OwnBandit) else experiment
        means = old.means or first_seeds_means(plain)
        return Bandit(segments=(Segment("", 1, means), Segment("", 1, _opposite(means))), **kept)
    if old.segments:
        shares, table = segment_table(old)
        kept["means"] = [float(f"{mean:.6g}") for mean in table @ shares]
    return Bandit(**kept)


def _opposite(means: tuple[float, ...]) -> tuple[float, ...]:
    """The same means with the ranks reversed, so that the best arm becomes the worst."""
    ranks = np.argsort(means, kind="stable").argsort()
    return tuple(np.sort(means)[::-1][ranks].tolist())


def first_seeds_means(experiment: Experiment) -> tuple[float, ...]:
    return tuple(payouts(experiment.with_steps(1), 0)[0][0].tolist())
