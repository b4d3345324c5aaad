from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "softmax",
    formula=r"P(a) = \frac{e^{Q(a)/\tau}}{\sum_b e^{Q(b)/\tau}}",
    mechanism=mechanisms.chances,
    hard_case="fig_2_5",
)
