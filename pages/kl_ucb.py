from bandit_app.charts import mechanisms
from bandit_app.features.strategy.views import strategy_page

strategy_page(
    "kl_ucb",
    formula=r"\begin{gathered} U(a) = \max\{q : N(a)\,\text{KL}(Q(a), q) \le \ln(t+1)\} \\ "
    r"a_t = \arg\max_a U(a) \end{gathered}",
    mechanism=mechanisms.estimate_plus_bonus,
    hard_case="switching",
)
