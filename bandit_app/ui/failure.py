"""What a visitor sees of an error that nobody foresaw. Streamlit has already written it to the log."""

import streamlit as st

from bandit_app.ui import session


def show(_error: BaseException) -> bool:
    """Returns that the error has been shown, so that Streamlit adds no traceback."""
    st.error(session.texts()("shell.failure"))
    return True
