import streamlit as st

import bandit_app.preload  # noqa: F401
from bandit_app.features.play.views import play_page
from bandit_app.ui import shell
from bandit_app.ui.strategy_controls import strategy_cards
from bandit_app.ui.world_controls import preset_list

t = shell.enter()
with st.sidebar:
    preset_list(t)
    strategy_cards(t)
play_page(t)
