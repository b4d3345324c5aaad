"""Strategies that stay themselves through edits, removals and copies.

An identity lasts for one visit. It is in no document or link, and has no effect on a simulation.
"""

from dataclasses import dataclass, replace
from itertools import count

from cachetools import LRUCache

from bandit_core import Experiment, Strategy

Identity = int
REMEMBERED_LINEUPS = 100  # twice the entries that a browser's history holds


@dataclass(frozen=True)
class Lineup:
    """An experiment, and the identity of each of its strategies."""

    experiment: Experiment
    identities: tuple[Identity, ...]

    @property
    def members(self) -> dict[Identity, Strategy]:
        """A new dictionary, in the experiment's order."""
        return dict(zip(self.identities, self.experiment.strategies, strict=True))

    def with_members(self, members: dict[Identity, Strategy]) -> "Lineup":
        return Lineup(replace(self.experiment, strategies=tuple(members.values())), tuple(members))

    def position(self, identity: Identity | None) -> int | None:
        return self.identities.index(identity) if identity in self.identities else None

    def at(self, position: str | None) -> Identity | None:
        """The strategy at a position that a link gives, if there is one."""
        return {str(place): identity for place, identity in enumerate(self.identities)}.get(position or "")


class Roster:
    """Gives out identities, and recognises strategies that arrive without one, as in a link or a preset."""

    def __init__(self) -> None:
        self._unused = count()
        self._seen = LRUCache[tuple[Strategy, ...], tuple[Identity, ...]](REMEMBERED_LINEUPS)

    def new_identity(self) -> Identity:
        return next(self._unused)

    def remember(self, lineup: Lineup) -> None:
        self._seen[lineup.experiment.strategies] = lineup.identities

    def identify(self, experiment: Experiment, before: Lineup | None = None) -> Lineup:
        """Strategies that stood together earlier are who they were then, as after Back.

        Otherwise each succeeds an equal strategy of ``before``, or else one of its kind, or else is new.
        """
        strategies = experiment.strategies
        if before and before.experiment.strategies == strategies:
            return Lineup(experiment, before.identities)
        if strategies in self._seen:
            return Lineup(experiment, self._seen[strategies])
        free = before.members if before else {}
        found: dict[int, Identity] = {}
        for must_be_equal in (True, False):
            for position, strategy in enumerate(strategies):
                alike = [
                    identity
                    for identity, other in free.items()
                    if (other == strategy if must_be_equal else other.kind == strategy.kind)
                ]
                if alike and position not in found:
                    found[position] = alike[0]
                    del free[alike[0]]
        places = range(len(strategies))
        return Lineup(experiment, tuple(found[p] if p in found else self.new_identity() for p in places))
