from bandit_app.charts import mechanisms
from bandit_app.ui.strategy_page import strategy_page

strategy_page(
    "uniform",
    formula=r"P(a) = \frac{1}{K}",
    mechanism=mechanisms.random_pulls,
    hard_case="testbed",
)
