import streamlit as st

from bandit_app.charts.comparison import Comparison
from bandit_app.experiments import presets
from bandit_app.features.classroom.views.ask import ask_the_room_button
from bandit_app.features.compare.views.export import export_section, open_experiment_control
from bandit_app.features.lesson.views.keeping import add_to_lesson_button
from bandit_app.ui import below_fold, live, results, session
from bandit_app.ui.lottery import lottery_section
from bandit_app.ui.no_effect import no_effect_notice
from bandit_app.ui.strategy_controls import quick_sliders, strategy_cards
from bandit_app.ui.world_controls import preset_list, world_controls

t = session.texts()
with live.head_start(session.experiment()), st.sidebar:
    preset_list(t)
    strategy_cards(t)
    world_controls(t)
    open_experiment_control(t)

no_effect_notice(t)
if result := live.result(session.experiment()):
    comparison = Comparison.of(t, result, session.visit().lineup.identities)
    results.first_screen_of(comparison, lambda: quick_sliders(t))
    with st.container(horizontal=True):
        with st.container(gap=None):
            results.world_caption(comparison)
            if preset := presets.preset_name(result.experiment):
                st.markdown(t(f"presets.{preset}.note"))
        ask_the_room_button(t, result.experiment)
        add_to_lesson_button(t, result.experiment)
    st.header(t("verdict.over_time"), anchor=False)
    with st.container():
        if below_fold.is_reached():
            results.evidence(comparison)
            lottery_section(comparison)
    export_section(comparison)
