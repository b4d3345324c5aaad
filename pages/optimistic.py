from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "optimistic",
    formula=r"\begin{gathered} Q(a) \leftarrow Q_0, \quad a_t = \arg\max_a Q(a) \\ "
    r"Q \leftarrow Q + \alpha\,(r - Q) \end{gathered}",
    mechanism=mechanisms.sinking_estimates,
    hard_case="drifting",
)
