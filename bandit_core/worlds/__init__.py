"""The worlds that a bandit's own keys describe."""

from bandit_core.document.bandit import Bandit
from bandit_core.document.own_bandit import OwnBandit
from bandit_core.world import World
from bandit_core.worlds.features import FeatureWorld
from bandit_core.worlds.plain import PlainWorld
from bandit_core.worlds.segments import SegmentWorld


def world_of(bandit: Bandit) -> World:
    if isinstance(bandit, OwnBandit):
        return bandit.world
    return (SegmentWorld if bandit.segments else FeatureWorld if bandit.features else PlainWorld)(bandit)
