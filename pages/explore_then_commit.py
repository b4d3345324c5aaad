from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "explore_then_commit",
    formula=r"a_t = \begin{cases} t \bmod K & t < mK \\ \arg\max_a Q_{mK}(a) & t \ge mK \end{cases}",
    mechanism=mechanisms.commitment,
    hard_case="noisy",
)
