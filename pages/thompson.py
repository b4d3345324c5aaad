from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "thompson",
    formula=r"\theta_a \sim P(\mu_a \mid r_0 \dots r_{t-1}), \quad a_t = \arg\max_a \theta_a",
    mechanism=mechanisms.posteriors,
    hard_case="noisy",
)
