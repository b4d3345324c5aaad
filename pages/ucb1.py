from bandit_app.charts import mechanisms
from bandit_app.ui.strategy_page import strategy_page

strategy_page(
    "ucb1",
    formula=r"a_t = \arg\max_a \left[ Q(a) + c \sqrt{\frac{\ln(t+1)}{N(a)}} \right]",
    mechanism=mechanisms.estimate_plus_bonus,
    hard_case="clicks",
)
