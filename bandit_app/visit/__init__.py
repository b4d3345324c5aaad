"""One visitor's stay, without Streamlit: what they have set, where they are, and the way back."""

from bandit_app.visit.lineup import Identity, Lineup
from bandit_app.visit.pages import HOME, Params
from bandit_app.visit.visit import Change, Visit

__all__ = ["HOME", "Change", "Identity", "Lineup", "Params", "Visit"]
