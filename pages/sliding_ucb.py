from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "sliding_ucb",
    formula=r"a_t = \arg\max_a \left[ \frac{S_w(a)}{N_w(a)} "
    r"+ c \sqrt{\frac{\ln \min(t+1, w)}{N_w(a)}} \right]",
    mechanism=mechanisms.window,
    hard_case="testbed",
)
