from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "ucb1",
    formula=r"a_t = \arg\max_a \left[ Q(a) + c \sqrt{\frac{\ln(t+1)}{N(a)}} \right]",
    mechanism=mechanisms.estimate_plus_bonus,
    hard_case="clicks",
)
