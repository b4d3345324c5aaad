"""Multi-armed bandit strategies, compared over many seeds. The names below are the public interface."""

from bandit_core.agent import Agent
from bandit_core.document.errors import ExperimentError
from bandit_core.document.experiment import Experiment
from bandit_core.document.no_effect import NoEffectWarning
from bandit_core.document.parameters import Choice, Flag, Number, StepSize, Whole
from bandit_core.engine.simulation import simulate
from bandit_core.registry import register
from bandit_core.result import Result
from bandit_core.strategies.discounted_thompson import DiscountedThompson
from bandit_core.strategies.discounted_ucb import DiscountedUCB
from bandit_core.strategies.epsilon_decay import EpsilonDecay
from bandit_core.strategies.epsilon_greedy import EpsilonGreedy
from bandit_core.strategies.exp3 import EXP3
from bandit_core.strategies.explore_then_commit import ExploreThenCommit
from bandit_core.strategies.formula import Formula
from bandit_core.strategies.gradient import Gradient
from bandit_core.strategies.kl_ucb import KLUCB
from bandit_core.strategies.linear_greedy import LinearGreedy
from bandit_core.strategies.linear_thompson import LinearThompson
from bandit_core.strategies.linucb import LinUCB
from bandit_core.strategies.optimistic import Optimistic
from bandit_core.strategies.sliding_ucb import SlidingUCB
from bandit_core.strategies.softmax import Softmax
from bandit_core.strategies.thompson import Thompson
from bandit_core.strategies.ucb1 import UCB1
from bandit_core.strategies.uniform import Uniform
from bandit_core.strategy import Pull, Strategy
from bandit_core.world import World

__all__ = [
    "EXP3",
    "KLUCB",
    "UCB1",
    "Agent",
    "Choice",
    "DiscountedThompson",
    "DiscountedUCB",
    "EpsilonDecay",
    "EpsilonGreedy",
    "Experiment",
    "ExperimentError",
    "ExploreThenCommit",
    "Flag",
    "Formula",
    "Gradient",
    "LinUCB",
    "LinearGreedy",
    "LinearThompson",
    "NoEffectWarning",
    "Number",
    "Optimistic",
    "Pull",
    "Result",
    "SlidingUCB",
    "Softmax",
    "StepSize",
    "Strategy",
    "Thompson",
    "Uniform",
    "Whole",
    "World",
    "register",
    "simulate",
]
