"""Why each pull of a trace went where it did."""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from bandit_core import Formula, Strategy
from bandit_core.arrays import Floats, Ints
from bandit_core.engine.trace import Trace
from bandit_core.strategies.explore_then_commit import ExploreThenCommit
from bandit_core.strategies.optimistic import Optimistic
from bandit_core.strategies.sliding_ucb import SlidingUCB
from bandit_core.strategies.uniform import Uniform


class Why(IntEnum):
    """Each has a sentence in ``messages/replay.toml``."""

    UNEXPLAINED = 0
    EXPLORED = auto()
    EXPLORED_TOP = auto()
    EXPLOITED = auto()
    GREEDY = auto()
    OPTIMISM = auto()
    INDEX = auto()
    UNTRIED = auto()
    UNREPORTED = auto()
    FORGOTTEN = auto()
    DRAW = auto()
    CHANCE = auto()
    PREFERENCE = auto()
    RANDOM = auto()
    TESTING = auto()
    COMMITTED = auto()
    SCORE = auto()
    BEFORE_SCORES = auto()
    DESPITE_SCORES = auto()
    NO_SCORE = auto()


class Reasons(NamedTuple):
    """One entry per frame."""

    why: Ints
    tied: Ints  # how many arms shared the top score that decided the pull; 1 without a tie
    figure: Floats  # what the sentence quotes: εt, or the pulled arm's bonus, draw, score or chance


def per_arm(trace: Trace, name: str) -> Floats | None:
    """What ``Strategy.explain`` gave under ``name``, if that is a number for each arm in every frame."""
    return _explained(trace, name, trace.estimates.shape)


def _explained(trace: Trace, name: str, shape: tuple[int, ...]) -> Floats | None:
    values = trace.reasons.get(name)
    usable = values is not None and values.shape == shape and values.dtype.kind in "biuf"
    return np.asarray(values, float) if usable else None


def reasons_of(strategy: Strategy, trace: Trace) -> Reasons:
    """A claim that an arm scored highest is checked: a plugin may explain one rule and play another."""
    if type(strategy) is Formula:
        return _formula_reasons(strategy, trace)
    frames = np.arange(len(trace.steps))
    pulled = frames, trace.arms
    untouched = trace.pulls[pulled] == 0

    def plain(why: Why | Ints, figure: Floats | float = 0.0) -> Reasons:
        ones = np.ones_like(frames)
        return Reasons(ones * why, ones, figure + np.zeros(len(frames)))

    def highest(scores: Floats, why: Why | Ints, figure: Floats | float = 0.0) -> Reasons:
        top = scores == scores.max(1, keepdims=True)
        claimed = plain(np.where(top[pulled], why, Why.UNEXPLAINED), figure)
        return claimed._replace(tied=np.where(top[pulled], top.sum(1), 1))

    epsilon, explored = (_explained(trace, name, frames.shape) for name in ("epsilon", "explored"))
    if epsilon is not None and explored is not None:
        greedy = highest(trace.estimates, Why.EXPLOITED)
        at_random = np.where(greedy.why == Why.EXPLOITED, Why.EXPLORED_TOP, Why.EXPLORED)
        return Reasons(np.where(explored, at_random, greedy.why), np.where(explored, 1, greedy.tied), epsilon)
    if (bonus := per_arm(trace, "bonus")) is not None:
        unknown = Why.FORGOTTEN if isinstance(strategy, SlidingUCB) else Why.UNREPORTED
        why = np.where(np.isinf(bonus[pulled]), np.where(untouched, Why.UNTRIED, unknown), Why.INDEX)
        return highest(trace.estimates + bonus, why, bonus[pulled])
    if (draws := per_arm(trace, "draw")) is not None:
        return highest(draws, Why.DRAW, draws[pulled])
    if type(strategy) is Uniform:
        return plain(Why.RANDOM, 1 / trace.means.shape[1])
    if (chances := per_arm(trace, "probability")) is not None:
        return plain(Why.CHANCE if per_arm(trace, "preference") is None else Why.PREFERENCE, chances[pulled])
    if type(strategy) is ExploreThenCommit:
        return plain(np.where(trace.reasons["committed"], Why.COMMITTED, Why.TESTING))
    if type(strategy) is Optimistic:
        return highest(trace.estimates, np.where(untouched, Why.OPTIMISM, Why.GREEDY))
    return plain(Why.UNEXPLAINED)


def _formula_reasons(formula: Formula, trace: Trace) -> Reasons:
    scores, explored = trace.reasons["score"], trace.reasons["explored"]
    own = scores[np.arange(len(scores)), trace.arms]
    untried = ((trace.reasons["weight"] == 0) & formula.untried_first).sum(1)
    cases = [explored, untried > 0, np.isnan(own)]
    return Reasons(
        np.select(cases, [Why.DESPITE_SCORES, Why.BEFORE_SCORES, Why.NO_SCORE], Why.SCORE),
        np.select(cases, [1, untried, scores.shape[1]], (scores == own[:, None]).sum(1)),
        np.where(explored, trace.reasons["epsilon"], own),
    )
