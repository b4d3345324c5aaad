"""A strategy page's match: its own strategy and a rival, on the bandit of the current experiment.

The page's ``duel`` parameter lists its own strategy, and then the rival if one was chosen. Where the
experiment has several of the page's kind, ``of`` is the position of the one that the page stands for.
"""

from dataclasses import replace
from typing import NamedTuple

from bandit_app import links
from bandit_app.experiments.gallery import gallery
from bandit_app.text.i18n import UserError
from bandit_app.visit.lineup import Identity, Lineup
from bandit_app.visit.pages import Params
from bandit_core import Experiment, Strategy
from bandit_core.strategies import KINDS


class Duel(NamedTuple):
    own: Strategy
    rival: Strategy | None = None  # None until the visitor chooses one
    counterpart: Identity | None = None  # the experiment's strategy that ``own`` stands for

    @classmethod
    def of(cls, lineup: Lineup, kind: str, params: Params) -> "Duel":
        """Until the page has settings of its own, it shows the experiment's first strategy of this kind."""
        own, rival = (
            _read(params["duel"], kind) if "duel" in params else (_listed(lineup.experiment, kind), None)
        )
        members, rivals_identity = lineup.members, identity_of(lineup, rival)
        candidates = [each for each in members if members[each].kind == kind and each != rivals_identity]
        likeliest_first = (lineup.at(params.get("of")), identity_of(lineup, own), *candidates)
        return cls(own, rival, next((each for each in likeliest_first if each in candidates), None))

    @property
    def token(self) -> str:
        return links.pack([links.compact_strategy(each) for each in (self.own, self.rival) if each])

    def params(self, lineup: Lineup) -> dict[str, object]:
        has_twins = sum(strategy.kind == self.own.kind for strategy in lineup.experiment.strategies) > 1
        return {"duel": self.token, "of": lineup.position(self.counterpart) if has_twins else None}

    def on(self, experiment: Experiment) -> Experiment:
        usual_rival = "epsilon_decay" if self.own.kind in ("ucb1", "epsilon_greedy") else "ucb1"
        return replace(experiment, strategies=(self.own, self.rival or _listed(experiment, usual_rival)))

    def following(self, before: Lineup, after: Lineup) -> "Duel":
        """The latest edit wins. A rival leaves with its counterpart, but the page keeps its own strategy."""
        own, rival, counterpart = self
        old, new = before.members, after.members
        if counterpart is not None and counterpart in new:
            if new[counterpart].settings != old[counterpart].settings:
                own = new[counterpart]
            elif new[counterpart].label != old[counterpart].label:
                own = own.changed(label=new[counterpart].label)
        elif counterpart is not None:
            own = own.changed(label=None)  # or it would rename the next one that it stands for
        if (rivals_identity := identity_of(before, rival)) is not None:
            rival = new.get(rivals_identity)
        return Duel(own, rival, counterpart)


def identity_of(lineup: Lineup, strategy: Strategy | None) -> Identity | None:
    return next((identity for identity, member in lineup.members.items() if member == strategy), None)


def _read(token: str, kind: str) -> tuple[Strategy, Strategy | None]:
    own, *rivals = Experiment.from_dict({"strategies": links.unpack(token)}).strategies
    if len(rivals) > 1 or own.kind != kind:
        raise UserError("link.wrong_page")
    return own, rivals[0] if rivals else None


def _listed(experiment: Experiment, kind: str) -> Strategy:
    """The experiment's first strategy of this kind, or else one to start from."""
    start = gallery(experiment.bandit)["ucb1"] if kind == "formula" else KINDS[kind]()
    return next((strategy for strategy in experiment.strategies if strategy.kind == kind), start)
