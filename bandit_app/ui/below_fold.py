"""The part of a page below the first screen, which is built only for visitors who scroll to it."""

import secrets

import streamlit as st

from bandit_app.ui import session
from bandit_app.ui.components import mount

REACHED = "below-fold-reached"


def is_reached() -> bool:
    """Until then this keeps its room. From then on it stays, so its charts keep their views and zoom."""
    reached: set[str] = st.session_state.setdefault(REACHED, set())
    if (page := session.visit().page) in reached:
        return True
    run = {"run": secrets.token_hex(4)}  # new data starts the script again, in case its request was lost
    mount(("below_fold.js",), run, "below-fold", "reached", lambda _: reached.add(page))
    return False
