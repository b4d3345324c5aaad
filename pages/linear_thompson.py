from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "linear_thompson",
    formula=r"\begin{gathered} \theta_a \sim N\!\left(x^\top A_a^{-1} b_a,\; "
    r"\sigma^2\, x^\top A_a^{-1} x\right) \\ a_t = \arg\max_a \theta_a \end{gathered}",
    mechanism=mechanisms.posteriors,
    hard_case="segments_alike",
)
