"""The strategies that a document can name. A built-in one is a file here, named after its kind."""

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
from bandit_core.strategy import Strategy

# In the order in which the dashboard lists them.
BUILT_IN: tuple[type[Strategy], ...] = (
    EpsilonGreedy,
    EpsilonDecay,
    Optimistic,
    UCB1,
    Thompson,
    Gradient,
    Softmax,
    ExploreThenCommit,
    KLUCB,
    DiscountedUCB,
    SlidingUCB,
    DiscountedThompson,
    EXP3,
    LinUCB,
    LinearThompson,
    LinearGreedy,
    Formula,
    Uniform,
)
KINDS = {strategy.kind: strategy for strategy in BUILT_IN}
