"""The dashboard's entry point: ``streamlit run app.py``."""

import streamlit as st

from bandit_app import server
from bandit_app.ui import failure, shell

app = st.App(
    shell.run,
    routes=server.routes(),
    middleware=server.middleware(server.routes()),
    lifespan=server.lifespan,
    on_script_error=failure.show,
)
