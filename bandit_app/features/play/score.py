"""A finished game: the person against the strategies, and the truth about the arms."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple, Self

import numpy as np

from bandit_app.charts.comparison import StrategyStyle, styles_of
from bandit_app.charts.figure import Panel, axis, figure, line
from bandit_app.charts.standings import cell, name_cell, table
from bandit_app.features.play.game import USUAL_GAMES, Game
from bandit_app.text import names
from bandit_app.text.for_browser import reward_decimals
from bandit_app.text.i18n import Texts, decimals_for
from bandit_app.text.verdict import Sentence
from bandit_core.arrays import Floats, Ints
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.trace import Trace

YOUR_COLOR = "#E5334B"  # no strategy has it


class Entry(NamedTuple):
    style: StrategyStyle
    reward: float
    regret: Floats  # after each pull
    usual: Floats  # total rewards in other games; the person has none


@dataclass(frozen=True)
class Score:
    t: Texts
    game: Game
    moves: Ints
    you: Entry
    rivals: Sequence[Entry]  # best first

    @classmethod
    def of(cls, t: Texts, game: Game, moves: Ints, traces: Sequence[Trace], usual: Sequence[Outcome]) -> Self:
        def entry(style: StrategyStyle, arms: Ints, other_games: Floats) -> Entry:
            pulled = np.arange(len(arms)), arms
            regret = (game.means.max(1) - game.means[pulled]).cumsum()
            # Rounding lets the same rewards in another order tie.
            return Entry(style, float(f"{game.rewards[pulled].sum():.12g}"), regret, other_games)

        rivals = [
            entry(style, trace.arms, outcome.total_reward)
            for style, trace, outcome in zip(styles_of(t, game.experiment), traces, usual, strict=True)
        ]
        you = entry(StrategyStyle(t("play.you"), YOUR_COLOR, "solid"), moves, np.empty(0))
        return cls(t, game, moves, you, sorted(rivals, key=lambda rival: -rival.reward))

    def _reward(self, value: float) -> str:
        """With the decimals of the game's running total, or more if those hide who is ahead."""
        if self.game.experiment.bandit.bernoulli:
            return self.t.number(value)
        closest = (decimals_for(rival.reward - self.you.reward, 1) for rival in self.rivals)
        return self.t.number(value, max(self.game.decimals, *closest))

    def sentence(self, *, knew_the_truth: bool) -> Sentence:
        t, you, best = self.t, self.you, self.rivals[0]
        case = "won" if you.reward > best.reward else "level" if you.reward == best.reward else "lost"
        values = {
            "reward": self._reward(you.reward),
            "rival": best.style.name,
            "rival_reward": self._reward(best.reward),
            "place": 1 + sum(rival.reward > you.reward for rival in self.rivals),
            "players": 1 + len(self.rivals),
        }
        means, pulls = self.game.means, len(self.moves)
        on_best = int((means[np.arange(pulls), self.moves] == means.max(1)).sum())
        evidence = [t(f"play.{case}.evidence", **values), t("play.best_pulls", count=on_best, pulls=pulls)]
        if knew_the_truth:
            evidence.append(t("play.knew"))
        return Sentence(t(f"play.{case}.headline", **values), " ".join(evidence))

    def one_seed(self) -> str:
        """Markdown: how far luck alone moves the leading strategy's score."""
        best = self.rivals[0]
        low, high = np.percentile(best.usual, [5, 95], method="nearest").tolist()
        decimals = 0 if self.game.experiment.bandit.bernoulli else decimals_for(high - low or high, 2)
        low_text, high_text = (self.t.number(end, decimals) for end in (low, high))
        return self.t.markdown("play.one_seed", rival=best.style.name, low=low_text, high=high_text)

    def standings(self) -> str:
        t = self.t
        entries = sorted((self.you, *self.rivals), key=lambda entry: -entry.reward)
        decimals = decimals_for(max(entry.regret[-1] for entry in entries))
        rows = [
            [
                name_cell(entry.style),
                cell(self._reward(entry.reward), css_class="ba-play-you" if entry is self.you else ""),
                cell(t.amount(entry.usual.mean()) if entry.usual.size else "–"),
                cell(t.number(entry.regret[-1], decimals)),
            ]
            for entry in entries
        ]
        columns = "player", "reward", "usual", "regret"
        return table((t(f"play.column.{column}", games=USUAL_GAMES) for column in columns), rows)

    def truth(self) -> str:
        """The arms, best first, beside what the person saw of them."""
        t, game = self.t, self.game
        means, arm_names = game.means.mean(0), names.arm_names(t, game.experiment.bandit)
        decimals, most = reward_decimals(means), np.bincount(self.moves).max()
        rows = []
        for arm in np.argsort(-means, kind="stable"):
            seen = game.rewards[self.moves == arm, arm]
            star = " ★" if means[arm] == means.max() else ""
            bar = f"--share:{seen.size / most:.0%}"
            rows.append(
                [
                    f'<th scope="row">{escape(arm_names[arm])}{star}</th>',
                    cell(t.number(means[arm], decimals)),
                    cell(t.number(seen.mean(), decimals) if seen.size else "–"),
                    f'<td class="ba-play-bar" style="{bar}">{t.number(seen.size)}</td>',
                ]
            )
        columns = "arm", "moving_mean" if game.changing else "mean", "seen", "pulls"
        return table((t(f"play.column.{column}") for column in columns), rows)

    @property
    def styles(self) -> list[StrategyStyle]:
        return [entry.style for entry in (self.you, *self.rivals)]

    def regret_chart(self) -> Panel:
        t, steps = self.t, np.arange(1, len(self.moves) + 1)
        lines = [line(entry.style, steps, entry.regret) for entry in (*self.rivals, self.you)]
        x, y = axis(t("charts.step")), axis(t("charts.regret_axis"), rangemode="tozero")
        view = figure(t, lines, x, y, hovermode="x unified")
        return Panel("game-regret", t("play.chart.title"), {"": view}, t("play.chart.note"))
