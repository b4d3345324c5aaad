"""What a visitor can do on a strategy's page. ``kind`` names the strategy and its page."""

from typing import Any

from bandit_app.text.i18n import UserError
from bandit_app.visit import HOME, Identity, Lineup, Visit
from bandit_app.visit.duels import Duel
from bandit_core import Strategy
from bandit_core.document.experiment import MAX_STRATEGIES


def duel_of(visit: Visit, kind: str) -> Duel:
    return Duel.of(visit.lineup, kind, visit.params(kind))


def tune(visit: Visit, kind: str, /, **changes: Any) -> None:
    duel = duel_of(visit, kind)
    visit.set_params(kind, **duel._replace(own=duel.own.changed(**changes)).params(visit.lineup))


def choose_rival(visit: Visit, kind: str, rival: Strategy) -> None:
    visit.set_params(kind, **duel_of(visit, kind)._replace(rival=rival).params(visit.lineup))


def carry_to_compare(visit: Visit, kind: str, *, beside: bool) -> None:
    """Both duellists go. The page's own replaces its counterpart, or with ``beside`` is a new strategy."""
    duel, members = duel_of(visit, kind), visit.lineup.members
    own, rival = duel.on(visit.experiment).strategies
    if (identity := duel.counterpart) is None or beside:
        identity, own = visit.roster.new_identity(), own.changed(label=None)
    members[identity] = own
    _include(visit, members, rival)
    lineup = _lineup_of(visit, members)
    visit.replace(lineup, kind, **Duel(own, duel.rival, identity).params(lineup))
    visit.open_page(HOME)


def watch_one_run(visit: Visit, kind: str) -> None:
    """Replay borrows the experiment with both duellists in it."""
    members = visit.lineup.members
    sides = [_include(visit, members, each) for each in duel_of(visit, kind).on(visit.experiment).strategies]
    lent = _lineup_of(visit, members)
    visit.start_detour("replay", lent, a=lent.position(sides[0]), b=lent.position(sides[1]))


def _include(visit: Visit, members: dict[Identity, Strategy], strategy: Strategy) -> Identity:
    """Adds ``strategy``, unless one of ``members`` plays just like it under whatever name."""
    for identity, member in members.items():
        if (member.kind, member.settings) == (strategy.kind, strategy.settings):
            return identity
    identity = visit.roster.new_identity()
    name_is_taken = any(member.label == strategy.label for member in members.values())
    members[identity] = strategy.changed(label=None) if name_is_taken else strategy
    return identity


def _lineup_of(visit: Visit, members: dict[Identity, Strategy]) -> Lineup:
    if len(members) > MAX_STRATEGIES:
        raise UserError("controls.no_room", most=MAX_STRATEGIES)
    return visit.lineup.with_members(members)
