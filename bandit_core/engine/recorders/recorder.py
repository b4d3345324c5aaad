from bandit_core.document.experiment import Experiment
from bandit_core.engine.outcome import Record
from bandit_core.engine.running_world import RunningWorld
from bandit_core.engine.tally import Tally
from bandit_core.strategy import Pull, Strategy


class Recorder:
    """Watches one strategy play a shard of runs. The records of all shards are then merged."""

    next_step = 0  # ``record`` is not called for the steps before this one

    def __init__(self, experiment: Experiment, world: RunningWorld, strategy: Strategy, tally: Tally) -> None:
        self.experiment, self.world, self.strategy, self.tally = experiment, world, strategy, tally
        self.start()

    def start(self) -> None:
        """Set up any state."""

    def record(self, t: int, pull: Pull) -> None:
        """Called once the tally has counted step ``t``, and before the strategy learns from it."""
        raise NotImplementedError

    def finish(self) -> Record:
        raise NotImplementedError
