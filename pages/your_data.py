import streamlit as st

from bandit_app.features.your_data.views import (
    data_corrections,
    data_design,
    data_input,
    data_review,
    data_state,
    options,
)
from bandit_app.features.your_data.views.decide import decide_view
from bandit_app.features.your_data.views.planner import plan_view
from bandit_app.text.i18n import escape_markdown
from bandit_app.ui import session
from bandit_app.ui.components import add_styles

t = session.texts()
add_styles("your_data.css")
data_state.recognise_browser()
asking = st.container(key="data-question")
with st.container(key="data-top"):
    switches = st.container(key="data-switches", horizontal=True, vertical_alignment="center")
    reading = st.container(key="data-reading")
    top, under_top = st.container(key="data-answer"), st.container(key="data-origin")
with under_top:
    data, unfitted = data_state.current(t)
fit, made_up = data.reading.fit if data else None, data_state.is_made_up(data)

if session.visit().projector:
    wide, narrow = st.container(key="data-wide"), st.container()
else:
    narrow, wide = st.container(key="data-body").columns([1, 2.2], gap="medium")

if unfitted and unfitted.draft:
    with asking:
        data_review.question(t, unfitted.draft, unfitted.reading, has_earlier=data is not None)

with narrow, st.container(key="data-card", border=True):
    data_input.table_input(t, data.draft if data else None, made_up=made_up)
    data_review.refusal(t, unfitted)
    with st.container():
        if data and fit:
            data_review.arms(t, data, fit)
    if (newest := unfitted or data) and newest.draft:
        data_corrections.corrections(t, newest.draft, newest.reading)
    if data and not unfitted:
        data_review.preview(t, data.reading)

if data and fit:
    view, arms = options.view(arms_from_link=data.draft is None), options.fitted_arms(t, fit)
    with switches:
        options.view_switch(t, view)
        data_design.direction_toggle(t, data, arms.lower_is_better)
    if sentence := arms.fit.sentence(t):
        reading.caption(escape_markdown(sentence))
    with under_top:
        data_review.origin(t, data, fit)
    with wide, st.container(key="example-results" if made_up else "own-results"):
        (plan_view if view == "plan" else decide_view)(arms, top)
    if arms.fit.doubts:
        with top:
            data_design.doubt_controls(t, data, arms.fit.doubts[0])
data_review.reveal(unfitted)
