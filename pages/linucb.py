from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "linucb",
    formula=r"a_t = \arg\max_a \left[ x^\top A_a^{-1} b_a + c \sqrt{x^\top A_a^{-1} x} \right]",
    mechanism=mechanisms.prediction_plus_bonus,
    hard_case="segments_alike",
)
