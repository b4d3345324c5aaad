from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "discounted_thompson",
    formula=r"\theta_a \sim P\left(\mu_a \mid N_\gamma(a),\, S_\gamma(a)\right), "
    r"\quad a_t = \arg\max_a \theta_a",
    mechanism=mechanisms.posteriors,
    hard_case="clicks",
)
