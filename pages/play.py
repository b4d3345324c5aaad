import streamlit as st

from bandit_app.features.play.views import play_page
from bandit_app.ui import session
from bandit_app.ui.strategy_controls import strategy_cards
from bandit_app.ui.world_controls import preset_list

t = session.texts()
with st.sidebar:
    preset_list(t)
    strategy_cards(t)
play_page(t)
