import streamlit as st

from bandit_app.features.studies.views import common, tune_controls
from bandit_app.features.studies.views.tune_results import show_study
from bandit_app.ui import session
from bandit_app.ui.no_effect import no_effect_notice
from bandit_app.ui.world_controls import preset_list, world_controls

t = session.texts()
common.style_page()
study = tune_controls.current_study()
with st.sidebar:
    preset_list(t)
    tune_controls.sweep_cards(t, study)
    world_controls(t)
no_effect_notice(t, [sweep.base for sweep in study.sweeps])
show_study(t, study, session.experiment())
