"""The class's game beside the strategies': in words and in charts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from babel.lists import format_list

from bandit_app.charts.comparison import Comparison, StrategyStyle
from bandit_app.charts.figure import Panel, axis, figure, line
from bandit_app.features.classroom import game
from bandit_app.features.classroom.participants import Participant
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.play import YOUR_COLOR
from bandit_app.text.verdict import Sentence
from bandit_core.arrays import Bools, Floats
from bandit_core.stats.intervals import critical_value

LEAST_GAMES = 5
PULLS_PER_POINT = 5


def compare(class_regrets: Floats, strategy_regrets: Floats, comparisons: int) -> str:
    """Whether the class "beat" a strategy, "lost" to it or is "level", by a 95% interval of the difference.

    A small class often holds none of the rare bad games, and then its own spread is too narrow. So the
    interval takes the wider of its spread and the strategy's.
    """
    games, known = len(class_regrets), strategy_regrets.var(ddof=1)
    if games < LEAST_GAMES:
        return "level"
    variance = max(class_regrets.var(ddof=1), known) / games + known / len(strategy_regrets)
    difference = class_regrets.mean() - strategy_regrets.mean()
    if abs(difference) <= critical_value(games, comparisons) * variance**0.5:
        return "level"
    return "beat" if difference < 0 else "lost"


def explored(pulls: Sequence[tuple[int, float]]) -> Bools:
    """For each pull, whether it went to an arm that was untried or had less than the best average so far."""
    arms = max(arm for arm, _ in pulls) + 1
    sums, counts, flags = [0.0] * arms, [0] * arms, []
    for arm, reward in pulls:
        averages = [total / count if count else -np.inf for total, count in zip(sums, counts, strict=True)]
        flags.append(not counts[arm] or averages[arm] < max(averages))
        sums[arm] += reward
        counts[arm] += 1
    return np.array(flags)


@dataclass(frozen=True)
class ClassGame:
    room: Room
    finished: Sequence[Participant]  # at least one
    strategies: Comparison

    @cached_property
    def style(self) -> StrategyStyle:
        return StrategyStyle(self.strategies.t("host.class.name"), YOUR_COLOR, "solid")

    @cached_property
    def _curves(self) -> Floats:
        return np.array([game.regret_curve(self.room, participant) for participant in self.finished])

    @property
    def styles(self) -> list[StrategyStyle]:
        return [self.style, *self.strategies.styles]

    def mean_regrets(self) -> list[tuple[str, float]]:
        """The class's and each strategy's, lowest first."""
        regrets = self._curves[:, -1], *(outcome.regret for outcome in self.strategies.result.outcomes)
        means = ((style.name, float(each.mean())) for style, each in zip(self.styles, regrets, strict=True))
        return sorted(means, key=lambda named: named[1])

    def sentence(self) -> Sentence:
        t, regrets = self.strategies.t, self._curves[:, -1]
        rivals = list(zip(self.strategies.styles, self.strategies.result.outcomes, strict=True))
        cases = {style.name: compare(regrets, outcome.regret, len(rivals)) for style, outcome in rivals}
        parts = [
            t(f"host.class.{case}", names=format_list(names, locale=t.language))
            for case in ("beat", "lost", "level")
            if (names := [name for name, found in cases.items() if found == case])
        ]
        listed = "; ".join(f"{name} {t.number(mean, 1)}" for name, mean in self.mean_regrets())
        evidence = t("host.class.evidence", listed=listed, games=len(regrets))
        if len(regrets) < LEAST_GAMES:
            return Sentence(t("host.class.few", games=len(regrets)), evidence)
        return Sentence(t("host.class.headline", parts=format_list(parts, locale=t.language)), evidence)

    def regret_chart(self) -> Panel:
        t = self.strategies.t
        lines = [line(style, curves.steps, curves.regret.mean) for style, curves in self.strategies.curves()]
        lines.append(line(self.style, np.arange(1, game.PULLS + 1), self._curves.mean(0)))
        x, y = axis(t("host.class.pull")), axis(t("charts.regret_axis"), rangemode="tozero")
        note = t("host.class.regret_note", games=game.STRATEGY_GAMES)
        return Panel(
            "class-regret", t("charts.regret"), {"": figure(t, lines, x, y, hovermode="x unified")}, note
        )

    def exploration_chart(self) -> Panel:
        t, pulls = self.strategies.t, np.arange(1, game.PULLS + 1)
        shares = np.mean([explored(participant.pulls) for participant in self.finished], 0)
        middles, explored_shares = (values.reshape(-1, PULLS_PER_POINT).mean(1) for values in (pulls, shares))
        decaying = self.strategies.styles[game.STRATEGIES.index(game.DECAYING)]
        schedule = [game.DECAYING.epsilon_at(step) for step in range(game.PULLS)]
        lines = [line(decaying, pulls, schedule, ".0%"), line(self.style, middles, explored_shares, ".0%")]
        x, y = axis(t("host.class.pull")), axis(t("host.class.exploring"), range=[0, 1.03], tickformat="~%")
        note = t("host.class.exploration_note", **game.DECAYING.settings)
        return Panel("class-exploration", t("host.class.exploration"), {"": figure(t, lines, x, y)}, note)
