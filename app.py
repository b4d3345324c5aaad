"""The dashboard's entry point: ``streamlit run app.py``."""

from bandit_app.ui import shell

shell.run()
