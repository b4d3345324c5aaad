"""A map on screen: the tally of wins, the cells, and ways to open one in Compare."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Self

import streamlit as st

from bandit_app.charts.comparison import StrategyStyle, styles_of
from bandit_app.charts.figure import Panel
from bandit_app.features.studies.charts.regret_lines import regret_lines
from bandit_app.features.studies.charts.winner_map import winner_map
from bandit_app.features.studies.results import MapResult
from bandit_app.features.studies.views import map_controls
from bandit_app.features.studies.views.common import FillingChart
from bandit_app.features.studies.views.export import export_items
from bandit_app.features.studies.wording import cell_outcome, cell_place, map_sentence
from bandit_app.features.studies.world_map import Cell, WorldMap, cell_pieces, played
from bandit_app.text import names
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.text.verdict import Sentence
from bandit_app.ui import live, results, session, widgets
from bandit_app.ui.components import charts
from bandit_app.ui.export import export_expander
from bandit_app.ui.finished import finished, if_finished
from bandit_core import Experiment
from bandit_core.engine.outcome import Outcome


class _Shown(NamedTuple):
    sentence: Sentence
    winners: Panel
    lines: Panel
    entries: dict[int, str]  # the map as text, for the keyboard and for screen readers

    @classmethod
    def of(
        cls, t: Texts, world_map: WorldMap, cells: Sequence[Cell], styles: Sequence[StrategyStyle]
    ) -> Self:
        def entry(cell: Cell) -> str:
            return f"{cell_place(t, world_map, cell)}: {cell_outcome(t, cell.result, styles)}"

        sentence = map_sentence(t, [cell.result for cell in cells if cell.result], styles)
        winners, lines = (draw(t, world_map, cells, styles) for draw in (winner_map, regret_lines))
        return cls(sentence, winners, lines, dict(enumerate(map(entry, cells))))


def show_map(t: Texts, world_map: WorldMap, experiment: Experiment) -> None:
    if len(experiment.strategies) < 2:
        st.info(t("map.needs_two"))
        return
    answer, above = st.container(key="study-answer"), st.container(key="map-above")
    cells, styles = world_map.cells(experiment), styles_of(t, experiment)
    notes = " ".join(_notes(t, world_map, experiment, styles))
    chart = FillingChart(st.container(), "map-chart", caption=notes, pickable=True)
    across, up, opener = st.columns([1, 1, 3], vertical_alignment="bottom")
    for side, column in (("x", across), ("y", up)):
        with column:
            map_controls.property_list(t, world_map, side)
    st.caption(escape_markdown(notes))

    def draw(winners: Panel) -> None:
        if (picked := chart.draw([winners])) in range(len(cells)):
            _open(world_map, cells[int(picked)])

    def draw_so_far(outcomes: Sequence[Outcome | None]) -> None:
        draw(winner_map(t, world_map, played(cells, outcomes), styles))

    subject = experiment, world_map
    with answer:
        if shown := if_finished(subject):
            st.empty()  # the slot of the progress bar
        elif outcomes := live.values(cell_pieces(cells), "cells", draw_so_far):
            shown = finished(subject, partial(_Shown.of, t, world_map, played(cells, outcomes), styles))
        else:
            return
        draw(shown.winners)
        results.headline(shown.sentence)
    with opener, st.container(horizontal=True, vertical_alignment="bottom"):
        _cell_list(t, world_map, cells, shown.entries)
    with above if world_map.x.name == "gap" else st.container():
        charts([shown.lines], "map-lines", styles, caption=notes)
    if section := export_expander(t):
        with section:
            if outcomes := live.values(cell_pieces(cells), "exported"):
                export_items(t, MapResult(experiment, world_map, played(cells, outcomes)))


def _open(world_map: WorldMap, cell: Cell) -> None:
    map_controls.store(world_map)  # or the map would follow the cell's world, and be another on return
    session.open_page(session.HOME, cell.experiment)


def _cell_list(t: Texts, world_map: WorldMap, cells: Sequence[Cell], entries: dict[int, str]) -> None:
    chosen = next((index for index in entries if str(index) == session.params().get("cell")), 0)
    widgets.select(t("map.cell"), chosen, entries, lambda index: session.set_params(cell=index), "map-cell")
    if st.button(t("map.open"), "map-open", type="primary"):
        _open(world_map, cells[chosen])


def _notes(
    t: Texts, world_map: WorldMap, experiment: Experiment, styles: Sequence[StrategyStyle]
) -> list[str]:
    bandit, varied = experiment.bandit, (world_map.x.name, world_map.y.name)
    own_noise = isinstance(bandit.noise, tuple) and not bandit.bernoulli
    applies = {
        "no_noise": bandit.bernoulli,
        "fixed_means": "arms" in varied and "gap" not in varied and bandit.means is not None,
        "gap": "gap" in varied,
        "same_noise": own_noise and "noise" in varied,
        "mean_noise": own_noise and "arms" in varied and "noise" not in varied,
    }
    field = "; ".join(style.name for style in styles)
    base = t("map.base", field=field, world=names.world_text(t, experiment))
    return [base, *(t(f"map.handling.{name}") for name, holds in applies.items() if holds)]
