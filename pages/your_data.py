import streamlit as st

from bandit_app.features.your_data.views import data_input, data_review, data_state
from bandit_app.features.your_data.views.planner import planner
from bandit_app.ui import session, shell
from bandit_app.ui.components import add_styles

t = shell.enter()
add_styles("your_data.css")
with st.container(key="data-top"):
    top, under_top = st.container(key="data-answer"), st.container(key="data-origin")
with under_top:
    data = data_state.current(t)
draft, reading = data.draft, data.reading

if session.visit().projector:
    wide, narrow = st.container(key="data-wide"), st.container()
else:
    narrow, wide = st.columns([1, 2.2], gap="medium")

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
    with under_top:
        data_review.origin(t, data, reading.fit)
    with wide:
        planner(t, reading.fit, top)
elif draft:
    with top:
        data_review.question(t, draft, reading)
    with wide:
        data_review.preview(t, reading)
