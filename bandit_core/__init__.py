"""Multi-armed bandit strategies, compared over many seeds. The names below are the public interface."""

from typing import TYPE_CHECKING, Any

from bandit_core.agent import Agent
from bandit_core.document.errors import ExperimentError
from bandit_core.document.experiment import Experiment
from bandit_core.document.no_effect import NoEffectWarning
from bandit_core.document.parameters import Choice, Flag, Number, StepSize, Whole
from bandit_core.engine.simulation import simulate
from bandit_core.result import Result
from bandit_core.strategies import BUILT_IN, register
from bandit_core.strategy import Pull, Strategy

__all__ = [
    "Agent",
    "Choice",
    "Experiment",
    "ExperimentError",
    "Flag",
    "NoEffectWarning",
    "Number",
    "Pull",
    "Result",
    "StepSize",
    "Strategy",
    "Whole",
    "register",
    "simulate",
]

# The built-in classes, such as UCB1, are found by their files, so no list has to name them.
globals().update({strategy.__name__: strategy for strategy in BUILT_IN})
__all__ += [strategy.__name__ for strategy in BUILT_IN]

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
