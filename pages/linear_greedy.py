from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "linear_greedy",
    formula=r"a_t = \begin{cases} \text{rand}(1 \dots K) & p = \varepsilon \\ "
    r"\arg\max_a x^\top A_a^{-1} b_a & p = 1 - \varepsilon \end{cases}",
    mechanism=mechanisms.wasted_pulls,
    hard_case="segments_alike",
)
