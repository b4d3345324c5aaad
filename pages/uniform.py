from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "uniform",
    formula=r"P(a) = \frac{1}{K}",
    mechanism=mechanisms.random_pulls,
    hard_case="testbed",
)
