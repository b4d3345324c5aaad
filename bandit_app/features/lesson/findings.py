"""Each step's answer in words. Every number, name and comparison comes from the result."""

import numpy as np

from bandit_app.charts.comparison import Scene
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


def final_optimal_share(result: Result) -> float:
    curves = result.outcomes[0].curves
    assert curves
    return float(curves.optimal_rate.mean[-1])


def never_best_share(result: Result, position: int = 0) -> float:
    return float((result.outcomes[position].optimal_pulls == 0).mean())


def _means(result: Result) -> Floats:
    return result.outcomes[0].final_means.mean


def _sentence(scene: Scene, key: str, **values: object) -> Sentence:
    return Sentence(*(scene.t(f"lesson.{key}.{part}", **values) for part in Sentence._fields))


def _regret(scene: Scene, position: int) -> str:
    return scene.t.number(scene.result.outcomes[position].regret.mean(), regret_decimals(scene.result))


def _effect(scene: Scene, before: int, after: int) -> str:
    """Such as "regret falls from 237 to 165"."""
    key = f"lesson.effect.{effect(scene.result, before, after)}"
    return scene.t(key, before=_regret(scene, before), after=_regret(scene, after))


def verdict(scene: Scene) -> Sentence:
    return verdict_sentence(scene.t, scene.result, [actor.name for actor in scene.cast])


def _verdict_and(scene: Scene, *evidence: str) -> Sentence:
    return Sentence(verdict(scene).headline, " ".join(evidence))


def _ranking(scene: Scene) -> str:
    t = scene.t
    entries = (
        t("lesson.ranking.entry", name=scene.cast[position].name, regret=_regret(scene, position))
        for position in scene.result.verdict.ranking
    )
    return t("lesson.ranking.all", entries="; ".join(entries))


def ranking(scene: Scene) -> Sentence:
    return _verdict_and(scene, _ranking(scene))


def one_seed(scene: Scene) -> Sentence:
    t, steps = scene.t, scene.experiment.steps
    a, b = (t.number(outcome.total_reward[0] / steps, 4) for outcome in scene.result.outcomes)
    return _sentence(
        scene,
        "one_run",
        leader=scene.cast[top_earner(scene.result)].name,
        a=scene.cast[0].name,
        b=scene.cast[1].name,
        a_reward=a,
        b_reward=b,
        best=t.number(_means(scene.result).max(), 4),
    )


def one_seed_checked(scene: Scene) -> Sentence:
    single, winner = top_earner(scene.result), scene.result.verdict.winner
    case = "open" if winner is None else "right" if winner == single else "wrong"
    checked = scene.t(f"lesson.one-seed.{case}", single=scene.cast[single].name)
    return _verdict_and(scene, checked, verdict(scene).evidence)


def _late_regret(scene: Scene, key: str, **values: object) -> Sentence:
    t = scene.t
    first, second = map(t.number, _halves(scene.result, 0))
    share = t.percent(late_regret_share(scene.result))
    return _sentence(scene, key, share=share, first=first, second=second, **values)


def lasting_cost(scene: Scene) -> Sentence:
    means, epsilon = _means(scene.result), scene.experiment.strategies[0].settings["epsilon"]
    per_half = epsilon * (means.max() - means.mean()) * scene.experiment.steps / 2
    return _late_regret(scene, "constant", random=scene.t.number(per_half))


def fading_cost(scene: Scene) -> Sentence:
    rival_share = scene.t.percent(late_regret_share(scene.result, 1))
    return _late_regret(scene, "ucb", rival=scene.cast[1].name, rival_share=rival_share)


def blind_pulls(scene: Scene) -> Sentence:
    t, experiment = scene.t, scene.experiment
    strategy = experiment.strategies[0]
    assert isinstance(strategy, EpsilonStrategy)
    random = sum(map(strategy.epsilon_at, range(experiment.steps))) / experiment.bandit.arms
    pulls, ucb_pulls = (t.number(worst_arm_pulls(scene.result, position), 1) for position in (0, 1))
    return _sentence(scene, "blind", pulls=pulls, ucb_pulls=ucb_pulls, random=t.number(random))


def coverage(scene: Scene) -> Sentence:
    t = scene.t
    hopeful, plain = (t.percent(never_best_share(scene.result, position)) for position in (0, 1))
    return _verdict_and(scene, t("lesson.optimism.missed", hopeful=hopeful, plain=plain), _ranking(scene))


def reward_scale(scene: Scene) -> Sentence:
    best = scene.t("lesson.scale.best", best=scene.t.number(_means(scene.result).max(), 2))
    return _verdict_and(scene, best, _ranking(scene))


def update_rules(scene: Scene) -> Sentence:
    low, high = (scene.t.short(strategy.settings["q0"]) for strategy in scene.experiment.strategies[:2])
    effects = {"averages": _effect(scene, 0, 1), "constant": _effect(scene, 2, 3)}
    return _sentence(scene, "averages", low=low, high=high, **effects)


def misled(scene: Scene) -> Sentence:
    t, steps = scene.t, scene.experiment.steps
    a, b = (t.percent(outcome.optimal_pulls.mean() / steps) for outcome in scene.result.outcomes)
    shares = t("lesson.optimal_shares", a=scene.cast[0].name, b=scene.cast[1].name, a_share=a, b_share=b)
    return _verdict_and(scene, _ranking(scene), shares)


def spread(scene: Scene) -> Sentence:
    t = scene.t
    often = t.percent(scene.result.verdict.pair(0, 1).a_wins_share)
    rows = []
    for position, (actor, outcome) in enumerate(zip(scene.cast, scene.result.outcomes, strict=True)):
        median, bad = map(t.number, np.percentile(outcome.regret, [50, 95]))
        mean = _regret(scene, position)
        rows.append(t("lesson.spread.row", name=actor.name, mean=mean, median=median, bad=bad))
    return _verdict_and(scene, t("lesson.spread.often", share=often), *rows)


def spent_optimism(scene: Scene) -> Sentence:
    t, (_, curves) = scene.t, next(scene.curves())
    early = t.percent(float(np.interp(EARLY_STEP, curves.steps, curves.optimal_rate.mean)))
    late = t.percent(final_optimal_share(scene.result))
    return _sentence(
        scene, "changing-arms", late=late, early=early, step=EARLY_STEP, regret=_regret(scene, 0)
    )


def kept_exploring(scene: Scene) -> Sentence:
    return _sentence(scene, "changing-arms.cured", steady=_effect(scene, 0, 1), tracking=_effect(scene, 0, 2))


def untried_arms(scene: Scene) -> Sentence:
    share = scene.t.percent(never_best_share(scene.result))
    return _sentence(scene, "untried-arms", share=share, regret=_regret(scene, 0))


def tried_arms(scene: Scene) -> Sentence:
    after, before = (scene.t.percent(never_best_share(scene.result, position)) for position in (0, 1))
    return _sentence(scene, "untried-arms.cured", effect=_effect(scene, 1, 0), before=before, after=after)
