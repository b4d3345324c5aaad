"""The tournament's standings: in words, as a ranking and against practice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import groupby

from bandit_app.charts.comparison import NEUTRAL, StrategyStyle, styles_of
from bandit_app.charts.figure import Json, Panel, axis, figure, literal, owned_by, packed, tinted
from bandit_app.charts.standings import cell, table
from bandit_app.features.classroom import projector, tournament
from bandit_app.features.classroom.tournament import BASELINES, Standing
from bandit_app.features.play import YOUR_COLOR
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence
from bandit_core import Experiment

SHOWN_ROWS = 9  # what fits on a projector, the baselines included
SHOWN_IN_PRACTICE = 7


@dataclass(frozen=True)
class Final:
    t: Texts
    standings: Sequence[Standing]  # best first
    names: Mapping[int, str]  # by participant

    @cached_property
    def _baselines(self) -> dict[str, StrategyStyle]:
        kinds = (strategy.kind for strategy in BASELINES)
        return dict(zip(kinds, styles_of(self.t, Experiment(BASELINES)), strict=True))

    @property
    def entries(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.participant]

    @property
    def _ucb1(self) -> Standing:
        return next(s for s in self.standings if not s.participant and s.strategy == BASELINES[0])

    def name(self, standing: Standing) -> str:
        if standing.participant:
            return self.names[standing.participant]
        return self._baselines[standing.strategy.kind].name

    def _groups(self, standings: Sequence[Standing]) -> list[list[Standing]]:
        """Entries with the very same results, such as copies of one formula, share a row."""
        same = groupby(standings, lambda s: (s.place, s.practice, s.participant is None))
        return [list(group) for _, group in same]

    def _group_name(self, group: Sequence[Standing]) -> str:
        first = self.name(group[0])
        return self.t("host.final.and_more", name=first, more=len(group) - 1) if group[1:] else first

    def sentence(self) -> Sentence:
        t, leaders = self.t, self._groups(self.standings)[0]
        leader, unbeaten = leaders[0], leaders[0].worst_place - len(leaders)
        case = "close" if unbeaten else "shared" if leaders[1:] else "winner"
        headline = t(f"host.final.{case}", leader=self._group_name(leaders), others=unbeaten)
        evidence = t(
            "host.final.evidence",
            regret=t.number(leader.regret, 1),
            runs=tournament.FINAL_RUNS,
            ahead=self._ucb1.best_place - 1,
            field=len(self.standings) - 1,
        )
        typical = next((standing for standing in self.standings if standing.typical_winner), None)
        if typical and (unbeaten or typical is not leader):
            evidence = f"{t('verdict.typical_only', name=self.name(typical))} {evidence}"
        return Sentence(headline, evidence)

    def ranking(self, *, whole: bool = False) -> str:
        """HTML. Unless ``whole``: the top rows, and the baselines wherever they are."""
        t, groups = self.t, self._groups(self.standings)
        if not whole:
            top = [group for group in groups if group[0].participant][: SHOWN_ROWS - len(BASELINES)]
            groups = [group for group in groups if group in top or not group[0].participant]
        span = min(group[0].low for group in groups), max(group[0].high for group in groups)
        rows = [
            [
                cell(t.number(group[0].place), css_class="ba-room-first" if group[0].best_place == 1 else ""),
                self._name_cell(group),
                cell(tournament.formula_text(t, group[0].strategy), css_class="ba-room-formula"),
                self._interval_cell(group[0], *span),
                cell(t.number(group[0].regret, 1)),
                cell(t.number(group[0].practice, 1)),
                cell(group[0].places(t)),
            ]
            for group in groups
        ]
        columns = "place", "entry", "formula", "interval", "final", "practice", "could_be"
        return f'<div class="ba-room-ranking">{table((t(f"room.column.{c}") for c in columns), rows)}</div>'

    def _color(self, standing: Standing) -> str:
        return YOUR_COLOR if standing.participant else self._baselines[standing.strategy.kind].color

    def _name_cell(self, group: Sequence[Standing]) -> str:
        style = "" if group[0].participant else f' style="color:{self._color(group[0])}"'
        tag = "" if group[0].participant else projector.baseline_tag(self.t)
        return f'<th scope="row"{style}>{tag}<bdi>{escape(self._group_name(group))}</bdi></th>'

    def _interval_cell(self, standing: Standing, least: float, most: float) -> str:
        low, mean, high = (
            (v - least) / (most - least or 1) for v in (standing.low, standing.regret, standing.high)
        )
        bounds = {"low": self.t.number(standing.low, 1), "high": self.t.number(standing.high, 1)}
        text = escape(self.t("verdict.interval", **bounds))
        style = f"--low:{low:.1%};--mean:{mean:.1%};--high:{high:.1%};color:{self._color(standing)}"
        described = f'role="img" aria-label="{text}" title="{text}"'
        return f'<td><div class="ba-room-interval" style="{style}" {described}></div></td>'

    def _by_practice(self) -> list[list[Standing]]:
        return self._groups(sorted(self.entries, key=lambda standing: standing.practice))

    def practice_sentence(self) -> Sentence:
        """UCB1 is the control: what it gains or loses is the luck of the practice seeds alone."""
        t, best = self.t, self._by_practice()[0]
        scores = {
            f"{who}_{seeds}": t.number(value, 1)
            for who, standing in (("own", best[0]), ("ucb1", self._ucb1))
            for seeds, value in (("practice", standing.practice), ("final", standing.regret))
        }
        headline = t("host.practice.headline", name=self._group_name(best), place=best[0].place)
        return Sentence(headline, t("host.practice.evidence", runs=tournament.PRACTICE_RUNS, **scores))

    def practice_table(self) -> str:
        t = self.t
        rows = [
            [
                self._name_cell(group),
                *(cell(t.number(value, 1)) for value in (group[0].practice, group[0].regret)),
                cell(t.number(group[0].place)),
            ]
            for group in self._by_practice()[:SHOWN_IN_PRACTICE]
        ]
        return table(
            (t(f"room.column.{c}") for c in ("best_in_practice", "practice", "final", "place")), rows
        )

    @property
    def styles(self) -> list[StrategyStyle]:
        return [
            StrategyStyle(self.t("host.practice.entries"), YOUR_COLOR, "solid"),
            *self._baselines.values(),
        ]

    def practice_chart(self) -> Panel:
        """The axes are logarithmic, or one hopeless entry would push the others into a corner."""
        t = self.t
        scores = [score for standing in self.standings for score in (standing.practice, standing.regret)]
        ends = [min(scores), max(scores)]
        diagonal: Json = {"type": "scatter", "mode": "lines", "x": ends, "y": ends, "hoverinfo": "skip"}
        diagonal["line"] = {"color": NEUTRAL, "dash": "dot", "width": 2}
        dots = [
            self._dots(style, [s for s in self.standings if self._color(s) == style.color])
            for style in self.styles
        ]
        ticks = [10, 20, 30, 40, 50, 70, 100, 150, 200, 300, 500, 1000]
        x, y = (axis(t(f"host.practice.{name}_axis"), type="log", tickvals=ticks) for name in ("x", "y"))
        rows = [[self.name(s), s.practice, s.regret] for s in self.standings]
        meta = {"table": [[t(f"room.column.{c}") for c in ("entry", "practice", "final")], *rows]}
        view = figure(t, [diagonal, *dots], x, y, meta=meta)
        return Panel("practice", t("host.practice.title"), {"": view}, t("host.practice.note"))

    def _dots(self, style: StrategyStyle, standings: Sequence[Standing]) -> Json:
        marker: Json = {"size": 20, "symbol": "diamond", "color": style.color}
        if style.color == YOUR_COLOR:
            marker = {"size": 16 if len(standings) < 40 else 10, "color": tinted(style.color, 0.65)}
        return {
            "type": "scatter",
            "mode": "markers",
            "x": packed([standing.practice for standing in standings]),
            "y": packed([standing.regret for standing in standings]),
            "marker": marker,
            "hovertext": [literal(self.name(standing)) for standing in standings],
            "hoverinfo": "text",
            **owned_by(style),
        }
