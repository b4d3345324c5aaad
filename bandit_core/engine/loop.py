"""The one step loop. Comparisons, replays and plans differ only in what watches it."""

from collections.abc import Callable, Sequence

from bandit_core.arrays import Floats
from bandit_core.engine.player import Player
from bandit_core.engine.running_world import RunningWorld
from bandit_core.strategy import Pull

# Is given the step, the pull and the pulled arms' true means, before the strategy learns from that pull.
Watcher = Callable[[int, Pull, Floats], None]


def play_steps(world: RunningWorld, steps: range, players: Sequence[tuple[Player, Watcher]]) -> None:
    """Steps are a Python loop; everything within a step is an array operation over the world's runs."""
    for t in steps:
        world.advance(t)
        for player, watch in players:
            pull, means = world.pull(player.choose(t))
            watch(t, pull, means)
            player.tell(t, pull)
