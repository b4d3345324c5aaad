"""A strategy page's match: its own strategy and a rival, on the bandit of the current experiment."""

from dataclasses import replace

from bandit_app import links
from bandit_app.text.i18n import UserError
from bandit_core import Experiment, Strategy
from bandit_core.experiment import MAX_STRATEGIES
from bandit_core.strategies import KINDS


def duel_of(experiment: Experiment, kind: str, token: str | None) -> Experiment:
    """From the page's link parameter. Without one, the experiment's own settings for this kind are used."""
    if token is None:
        rival = "epsilon_decay" if kind in ("ucb1", "epsilon_greedy") else "ucb1"
        return replace(experiment, strategies=(_listed(experiment, kind), _listed(experiment, rival)))
    strategies = Experiment.from_dict({"strategies": links.unpack(token)}).strategies
    if len(strategies) != 2 or strategies[0].kind != kind:
        raise UserError("link.wrong_page")
    return replace(experiment, strategies=strategies)


def duel_token(*strategies: Strategy) -> str:
    return links.pack([links.compact_strategy(strategy) for strategy in strategies])


def _listed(experiment: Experiment, kind: str) -> Strategy:
    return next((strategy for strategy in experiment.strategies if strategy.kind == kind), KINDS[kind]())


def carried(experiment: Experiment, duel: Experiment, *, beside: bool) -> Experiment:
    """The experiment with both duellists in it. Unless ``beside``, the first replaces one of its kind."""
    own, rival = duel.strategies
    strategies = list(experiment.strategies)
    twins = [position for position, s in enumerate(strategies) if s.kind == own.kind and s != rival]
    if own not in strategies and twins and not beside:
        strategies[twins[0]] = own
    elif own not in strategies:
        strategies.append(own.changed(label=None))
    if len(strategies) > MAX_STRATEGIES:
        raise UserError("controls.no_room", most=MAX_STRATEGIES)
    if rival not in strategies and len(strategies) < MAX_STRATEGIES:
        strategies.append(rival)
    return replace(experiment, strategies=tuple(strategies))


def positions(experiment: Experiment, duel: Experiment) -> list[int]:
    """Where the duellists stand in ``experiment``, whatever they are called there."""
    listed = [strategy.changed(label=None) for strategy in experiment.strategies]
    wanted = (strategy.changed(label=None) for strategy in duel.strategies)
    return [listed.index(strategy) for strategy in wanted if strategy in listed]
