import streamlit as st

from bandit_app.features.studies.views import common, map_controls
from bandit_app.features.studies.views.map_results import show_map
from bandit_app.ui import session
from bandit_app.ui.no_effect import no_effect_notice
from bandit_app.ui.strategy_controls import strategy_cards
from bandit_app.ui.world_controls import preset_list, world_controls

t = session.texts()
common.style_page()
world_map = map_controls.steady_map()
with st.sidebar:
    preset_list(t)
    map_controls.gap_button(t)
    map_controls.value_fields(t, world_map)
    strategy_cards(t)
    world_controls(t)
no_effect_notice(t)
show_map(t, world_map, session.experiment())
