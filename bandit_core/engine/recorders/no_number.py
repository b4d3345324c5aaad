from bandit_core.engine.outcome import NoNumber
from bandit_core.engine.recorders.recorder import Recorder
from bandit_core.strategies.formula import Formula


class NoNumberRecorder(Recorder):
    """A formula counts its own steps without a number, so nothing is done until the end."""

    def start(self) -> None:
        self.next_step = self.experiment.steps

    def finish(self) -> NoNumber:
        failed = self.strategy.steps_without_number if isinstance(self.strategy, Formula) else 0
        return NoNumber(failed, self.experiment.steps * len(self.world.runs))
