from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "exp3",
    formula=r"\begin{gathered} p(a) = (1 - \gamma)\,\frac{w(a)}{\sum_b w(b)} + \frac{\gamma}{K} \\ "
    r"w(a_t) \leftarrow w(a_t)\, \exp\frac{\gamma\, x}{K\, p(a_t)} \end{gathered}",
    mechanism=mechanisms.chances,
    hard_case="clicks",
)
