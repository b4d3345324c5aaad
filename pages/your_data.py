import streamlit as st

from bandit_app.features.your_data.views import data_input, data_review, data_state, options
from bandit_app.features.your_data.views.decide import decide_view
from bandit_app.features.your_data.views.planner import plan_view
from bandit_app.ui import session, shell
from bandit_app.ui.components import add_styles

t = shell.enter()
add_styles("your_data.css")
with st.container(key="data-top"):
    switches = st.container(key="data-switches", horizontal=True, vertical_alignment="center")
    top, under_top = st.container(key="data-answer"), st.container(key="data-origin")
with under_top:
    data = data_state.current(t)
draft, reading = data.draft, data.reading
view = options.view(arms_from_link=draft is None)

if session.visit().projector:
    wide, narrow = st.container(key="data-wide"), st.container()
else:
    narrow, wide = st.container(key="data-body").columns([1, 2.2], gap="medium")

with narrow, st.container(key="data-card", border=True):
    data_input.table_input(t, data)
    with st.container():
        if reading.fit:
            data_review.arms(t, data, reading.fit)
    if draft:
        data_review.corrections(t, draft, reading)
    if reading.fit:
        data_review.preview(t, reading)

if reading.fit:
    arms = options.fitted_arms(t, reading.fit)
    with switches:
        options.view_switch(t, view)
        options.toggle(t("decide.lower"), arms.lower_is_better, "lower", help=t("decide.lower_help"))
    with under_top:
        data_review.origin(t, data, reading.fit)
    with wide, st.container(key="example-results" if data.made_up else "own-results"):
        (plan_view if view == "plan" else decide_view)(arms, top)
elif draft:
    with top:
        data_review.question(t, draft, reading)
    with wide:
        data_review.preview(t, reading)
