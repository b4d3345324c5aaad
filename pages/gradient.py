from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "gradient",
    formula=r"\begin{gathered} \pi = \text{softmax}(H) \\ "
    r"H(a) \leftarrow H(a) + \alpha\,(r - b)\,(1_{a = a_t} - \pi(a)) \end{gathered}",
    mechanism=mechanisms.preferences,
    hard_case="fig_2_5",
)
