"""The controls of a map's two axes. Until one is used, the map follows the experiment's scale."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from bandit_app import links
from bandit_app.features.studies import presets
from bandit_app.features.studies.axes import AXIS_VALUES, Axis, properties_of
from bandit_app.features.studies.views.common import linked, values_field
from bandit_app.features.studies.world_map import WorldMap
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.ui import history, session, widgets


@dataclass
class _LastMap:
    world: object = None  # the bandit and the steps that it was made for
    shown: WorldMap | None = None


def current_map() -> WorldMap:
    experiment = session.experiment()
    wanted = (linked("map", WorldMap.from_dict) or WorldMap.first(experiment)).on(experiment)
    return WorldMap(wanted.x.on(experiment), wanted.y.on(experiment)).for_the_page()


def steady_map() -> WorldMap:
    """``current_map``, but more seeds or strategies do not shorten horizons that are already on screen."""
    experiment, world_map = session.experiment(), current_map()
    world = experiment.bandit, experiment.steps
    last = session.part(_LastMap)
    if "map" not in session.params() and last.world == world and last.shown and last.shown != world_map:
        world_map = last.shown
        history.amend_params(map=links.pack(world_map.to_dict()))
    last.world, last.shown = (None, None) if "map" in session.params() else (world, world_map)
    return world_map


def store(world_map: WorldMap) -> None:
    session.set_params(map=links.pack(world_map.to_dict()))


def gap_button(t: Texts) -> None:
    def load() -> None:
        session.replace_experiment(presets.GAP_EXPERIMENT, map=links.pack(presets.GAP.to_dict()), cell=None)

    st.button(t("map.gap.preset"), "map-gap-preset", width="stretch", on_click=load)


def _set_axis(side: str, axis: Axis) -> None:
    world_map = WorldMap(**vars(current_map()) | {side: axis})
    world_map.cells(session.experiment())  # an impossible world is refused here, and the map stays
    store(world_map)


def _set_property(side: str, name: str) -> None:
    """Choosing the other axis's property swaps the two."""
    now = current_map()
    if name not in (now.x.name, now.y.name):
        _set_axis(side, Axis.first(name, session.experiment()))
    elif name != getattr(now, side).name:
        store(WorldMap(now.y, now.x))


def _set_values(side: str, name: str, values: tuple[float, ...]) -> None:
    if getattr(current_map(), side).name == name:  # unless the property changed in the same instant
        _set_axis(side, Axis(name, values))


def property_list(t: Texts, world_map: WorldMap, side: str) -> None:
    other = world_map.y if side == "x" else world_map.x
    offered = properties_of(session.experiment().bandit, other.name)
    choices = {name: names.setting_label(t, name) for name in offered}
    chosen = getattr(world_map, side).name
    widgets.select(t(f"map.{side}"), chosen, choices, partial(_set_property, side), f"map-{side}")


def value_fields(t: Texts, world_map: WorldMap) -> None:
    with st.container(border=True, key="card-sweep-map"):
        for side, axis in vars(world_map).items():
            label = t("map.values", name=names.setting_label(t, axis.name))
            apply = partial(_set_values, side, axis.name)
            values_field(t, label, axis.values, AXIS_VALUES, apply, f"map-{side}-{axis.name}")
