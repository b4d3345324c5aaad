"""A strategy page's match: its own strategy and a rival, on the bandit of the current experiment.

The page's ``duel`` parameter lists its own strategy, and then the rival if one was chosen.
"""

from dataclasses import replace
from typing import NamedTuple

from bandit_app import links
from bandit_app.experiments.gallery import gallery
from bandit_app.text.i18n import UserError
from bandit_core import Experiment, Strategy
from bandit_core.document.experiment import MAX_STRATEGIES
from bandit_core.strategies import KINDS


class Duel(NamedTuple):
    own: Strategy
    rival: Strategy | None = None  # None until the visitor chooses one

    @classmethod
    def of(cls, experiment: Experiment, kind: str, token: str | None) -> "Duel":
        """Without a ``token``, the experiment's own settings for this kind are used."""
        if token is None:
            return cls(_listed(experiment, kind))
        strategies = Experiment.from_dict({"strategies": links.unpack(token)}).strategies
        if len(strategies) > 2 or strategies[0].kind != kind:
            raise UserError("link.wrong_page")
        return cls(*strategies)

    @property
    def token(self) -> str:
        return links.pack([links.compact_strategy(strategy) for strategy in self if strategy])

    def on(self, experiment: Experiment) -> Experiment:
        usual_rival = "epsilon_decay" if self.own.kind in ("ucb1", "epsilon_greedy") else "ucb1"
        return replace(experiment, strategies=(self.own, self.rival or _listed(experiment, usual_rival)))

    def following(self, before: Experiment, after: Experiment) -> "Duel":
        """The latest edit wins: a duellist changes, or leaves, with its counterpart in the experiment."""
        own, rival = self
        listed = _listed(after, own.kind)
        if own in before.strategies:
            own = _successor(own, before, after) or listed
        elif listed != _listed(before, own.kind):
            own = listed
        return Duel(own, _successor(rival, before, after) if rival and rival in before.strategies else rival)

    def carried_into(self, experiment: Experiment, *, beside: bool) -> Experiment:
        """With both duellists in it. Unless ``beside``, the page's own replaces one of its kind."""
        own, rival = self
        strategies = list(experiment.strategies)
        twins = [position for position, s in enumerate(strategies) if s.kind == own.kind and s != rival]
        if own not in strategies and twins and not beside:
            strategies[twins[0]] = own
        elif own not in strategies:
            strategies.append(own.changed(label=None))
        if len(strategies) > MAX_STRATEGIES:
            raise UserError("controls.no_room", most=MAX_STRATEGIES)
        if rival and rival not in strategies and len(strategies) < MAX_STRATEGIES:
            strategies.append(rival)
        return replace(experiment, strategies=tuple(strategies))


def _listed(experiment: Experiment, kind: str) -> Strategy:
    """The experiment's first strategy of this kind, or else one to start from."""
    start = gallery(experiment.bandit)["ucb1"] if kind == "formula" else KINDS[kind]()
    return next((strategy for strategy in experiment.strategies if strategy.kind == kind), start)


def _successor(strategy: Strategy, before: Experiment, after: Experiment) -> Strategy | None:
    """What a strategy of ``before`` has become: itself, a new one of its kind, or nothing."""
    if strategy in after.strategies:
        return strategy
    return next((s for s in after.strategies if s.kind == strategy.kind and s not in before.strategies), None)


def positions(experiment: Experiment, duel: Experiment) -> list[int]:
    """Where the duellists stand in ``experiment``, whatever they are called there."""
    listed = [strategy.changed(label=None) for strategy in experiment.strategies]
    wanted = (strategy.changed(label=None) for strategy in duel.strategies)
    return [listed.index(strategy) for strategy in wanted if strategy in listed]
