"""The dashboard's entry point: ``streamlit run app.py``."""

import bandit_app.preload  # noqa: F401
from bandit_app.ui import shell

shell.run()
