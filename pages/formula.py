import streamlit as st

from bandit_app.features.formula import views as workbench
from bandit_app.features.formula.charts import scores
from bandit_app.features.strategy import views as duels
from bandit_app.ui import session
from bandit_app.ui.world_controls import world_controls

t = session.texts()
duel = duels.current_duel("formula")
duels.carry_buttons(t, "formula")
with st.sidebar:
    duels.own_controls(t, duel, without="score")
    world_controls(t)
workbench.bench(t, duel, duels.editor("formula"), lambda: duels.rival_list(t, duel))
duels.duel_results(t, duel, scores, hard_case="clicks", sliders=False)
