from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "discounted_ucb",
    formula=r"a_t = \arg\max_a \left[ \frac{S_\gamma(a)}{N_\gamma(a)} "
    r"+ c \sqrt{\frac{\ln \sum_b N_\gamma(b)}{N_\gamma(a)}} \right]",
    mechanism=mechanisms.fading_counts,
    hard_case="testbed",
)
