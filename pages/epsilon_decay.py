from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "epsilon_decay",
    formula=r"\varepsilon_t = \max\left(\varepsilon_{\min},\ \frac{\varepsilon_0}{1 + \beta t}\right)",
    mechanism=mechanisms.wasted_pulls,
    hard_case="drifting",
)
