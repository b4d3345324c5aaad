"""Multi-armed bandit strategies, compared over many seeds. The names below are the public interface."""

from bandit_core.errors import ExperimentError
from bandit_core.experiment import Experiment
from bandit_core.ignored import NoEffectWarning
from bandit_core.parameters import Choice, Flag, Number, StepSize, Whole
from bandit_core.result import Result
from bandit_core.simulation import simulate
from bandit_core.strategies import register
from bandit_core.strategy import Pull, Strategy

__all__ = [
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
