"""Each step's answer in words. Every number, name and comparison comes from the result."""

from collections.abc import Iterable

import numpy as np

from bandit_app.charts.comparison import Comparison
from bandit_app.features.lesson.questions import effect, top_earner
from bandit_app.text.verdict import Sentence, regret_decimals, verdict_sentence
from bandit_core import Result
from bandit_core.arrays import Floats
from bandit_core.strategies.epsilon import EpsilonStrategy

EARLY_STEP = 100


def _halves(result: Result, position: int) -> tuple[float, float]:
    curves = result.outcomes[position].curves
    assert curves
    first = float(np.interp(result.experiment.steps / 2, curves.steps, curves.regret.mean))
    return first, float(curves.regret.mean[-1]) - first


def late_regret_share(result: Result, position: int = 0) -> float:
    first, second = _halves(result, position)
    return second / (first + second)


def upset_share(result: Result) -> float:
    """The share of seeds on which the runner-up collects more than the leader."""
    leader, rival = result.verdict.ranking[:2]
    return result.verdict.pair(rival, leader).a_wins_share


def worst_arm_pulls(result: Result, position: int = 0) -> float:
    return float(result.outcomes[position].pulls[_means(result).argmin()])


def final_optimal_share(result: Result, position: int = 0) -> float:
    curves = result.outcomes[position].curves
    assert curves
    return float(curves.optimal_rate.mean[-1])


def never_best_share(result: Result, position: int = 0) -> float:
    return float((result.outcomes[position].optimal_pulls == 0).mean())


def _means(result: Result) -> Floats:
    return result.outcomes[0].final_means.mean


def _sentence(comparison: Comparison, key: str, **values: object) -> Sentence:
    return Sentence(*(comparison.t(f"lesson.{key}.{part}", **values) for part in Sentence._fields))


def _regret(comparison: Comparison, position: int) -> str:
    return comparison.t.number(
        comparison.result.outcomes[position].regret.mean(), regret_decimals(comparison.result)
    )


def _effect(comparison: Comparison, before: int, after: int) -> str:
    """Such as "regret falls from 237 to 165"."""
    key = f"lesson.effect.{effect(comparison.result, before, after)}"
    return comparison.t(key, before=_regret(comparison, before), after=_regret(comparison, after))


def verdict(comparison: Comparison) -> Sentence:
    return verdict_sentence(comparison.t, comparison.result, [style.name for style in comparison.styles])


def _verdict_and(comparison: Comparison, *evidence: str) -> Sentence:
    return Sentence(verdict(comparison).headline, " ".join(evidence))


def _ranking(comparison: Comparison) -> str:
    t = comparison.t
    entries = (
        t("lesson.ranking.entry", name=comparison.styles[position].name, regret=_regret(comparison, position))
        for position in comparison.result.verdict.ranking
    )
    return t("lesson.ranking.all", entries="; ".join(entries))


def ranking(comparison: Comparison) -> Sentence:
    return _verdict_and(comparison, _ranking(comparison))


def one_seed(comparison: Comparison) -> Sentence:
    t, steps = comparison.t, comparison.experiment.steps
    a, b = (t.number(outcome.total_reward[0] / steps, 4) for outcome in comparison.result.outcomes)
    return _sentence(
        comparison,
        "one_run",
        leader=comparison.styles[top_earner(comparison.result)].name,
        a=comparison.styles[0].name,
        b=comparison.styles[1].name,
        a_reward=a,
        b_reward=b,
        best=t.number(_means(comparison.result).max(), 4),
    )


def one_seed_checked(comparison: Comparison) -> Sentence:
    single, winner = top_earner(comparison.result), comparison.result.verdict.winner
    case = "open" if winner is None else "right" if winner == single else "wrong"
    checked = comparison.t(f"lesson.one-seed.{case}", single=comparison.styles[single].name)
    return _verdict_and(comparison, verdict(comparison).evidence, checked)


def _late_regret(comparison: Comparison, key: str, **values: object) -> Sentence:
    t = comparison.t
    first, second = map(t.number, _halves(comparison.result, 0))
    share = t.percent(late_regret_share(comparison.result))
    return _sentence(comparison, key, share=share, first=first, second=second, **values)


def lasting_cost(comparison: Comparison) -> Sentence:
    means, epsilon = _means(comparison.result), comparison.experiment.strategies[0].settings["epsilon"]
    per_half = epsilon * (means.max() - means.mean()) * comparison.experiment.steps / 2
    return _late_regret(comparison, "constant", random=comparison.t.number(per_half))


def fading_cost(comparison: Comparison) -> Sentence:
    rival_share = comparison.t.percent(late_regret_share(comparison.result, 1))
    return _late_regret(comparison, "ucb", rival=comparison.styles[1].name, rival_share=rival_share)


def blind_pulls(comparison: Comparison) -> Sentence:
    t, experiment = comparison.t, comparison.experiment
    strategy = experiment.strategies[0]
    assert isinstance(strategy, EpsilonStrategy)
    random = sum(map(strategy.epsilon_at, range(experiment.steps))) / experiment.bandit.arms
    pulls, ucb_pulls = (t.number(worst_arm_pulls(comparison.result, position), 1) for position in (0, 1))
    return _sentence(comparison, "blind", pulls=pulls, ucb_pulls=ucb_pulls, random=t.number(random))


def coverage(comparison: Comparison) -> Sentence:
    t = comparison.t
    hopeful, plain = (t.percent(never_best_share(comparison.result, position)) for position in (0, 1))
    return _verdict_and(
        comparison, t("lesson.optimism.missed", hopeful=hopeful, plain=plain), _ranking(comparison)
    )


def reward_scale(comparison: Comparison) -> Sentence:
    best = comparison.t("lesson.scale.best", best=comparison.t.number(_means(comparison.result).max(), 2))
    return _verdict_and(comparison, best, _ranking(comparison))


def update_rules(comparison: Comparison) -> Sentence:
    low, high = (
        comparison.t.short(strategy.settings["q0"]) for strategy in comparison.experiment.strategies[:2]
    )
    effects = {"averages": _effect(comparison, 0, 1), "constant": _effect(comparison, 2, 3)}
    return _sentence(comparison, "averages", low=low, high=high, **effects)


def _optimal_shares(comparison: Comparison, when: str, shares: Iterable[float]) -> Sentence:
    t, (a, b) = comparison.t, (style.name for style in comparison.styles)
    a_share, b_share = map(t.percent, shares)
    said = t(f"lesson.optimal_shares.{when}", a=a, b=b, a_share=a_share, b_share=b_share)
    return _verdict_and(comparison, _ranking(comparison), said)


def misled(comparison: Comparison) -> Sentence:
    """To stand beside the pulls per arm, which add up the whole run."""
    steps, outcomes = comparison.experiment.steps, comparison.result.outcomes
    return _optimal_shares(comparison, "whole_run", (each.optimal_pulls.mean() / steps for each in outcomes))


def misled_to_the_end(comparison: Comparison) -> Sentence:
    """To stand beside the curves of optimal pulls. It quotes their ends."""
    shares = (final_optimal_share(comparison.result, position) for position in (0, 1))
    return _optimal_shares(comparison, "last_step", shares)


def spread(comparison: Comparison) -> Sentence:
    t = comparison.t
    often = t.percent(comparison.result.verdict.pair(0, 1).a_wins_share)
    rows = []
    for position, (style, outcome) in enumerate(
        zip(comparison.styles, comparison.result.outcomes, strict=True)
    ):
        median, bad = map(t.number, np.percentile(outcome.regret, [50, 95]))
        mean = _regret(comparison, position)
        rows.append(t("lesson.spread.row", name=style.name, mean=mean, median=median, bad=bad))
    return _verdict_and(comparison, t("lesson.spread.often", share=often), *rows)


def spent_optimism(comparison: Comparison) -> Sentence:
    t, (_, curves) = comparison.t, next(comparison.curves())
    early = t.percent(float(np.interp(EARLY_STEP, curves.steps, curves.optimal_rate.mean)))
    late = t.percent(final_optimal_share(comparison.result))
    return _sentence(
        comparison, "changing-arms", late=late, early=early, step=EARLY_STEP, regret=_regret(comparison, 0)
    )


def kept_exploring(comparison: Comparison) -> Sentence:
    return _sentence(
        comparison,
        "changing-arms.cured",
        steady=_effect(comparison, 0, 1),
        tracking=_effect(comparison, 0, 2),
    )


def untried_arms(comparison: Comparison) -> Sentence:
    share = comparison.t.percent(never_best_share(comparison.result))
    return _sentence(comparison, "untried-arms", share=share, regret=_regret(comparison, 0))


def tried_arms(comparison: Comparison) -> Sentence:
    after, before = (
        comparison.t.percent(never_best_share(comparison.result, position)) for position in (0, 1)
    )
    return _sentence(
        comparison, "untried-arms.cured", effect=_effect(comparison, 1, 0), before=before, after=after
    )
