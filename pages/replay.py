import streamlit as st

from bandit_app.features.replay.views import replay_page
from bandit_app.ui import session
from bandit_app.ui.no_effect import no_effect_notice
from bandit_app.ui.strategy_controls import strategy_cards
from bandit_app.ui.world_controls import preset_list, world_controls

t = session.texts()
with st.sidebar:
    preset_list(t)
    strategy_cards(t)
    world_controls(t)
no_effect_notice(t)
replay_page(t)
