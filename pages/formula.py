from bandit_app.features.formula.charts import scores
from bandit_app.features.strategy.views import strategy_page

strategy_page("formula", formula=r"a_t = \arg\max_a \mathrm{score}(a)", mechanism=scores, hard_case="clicks")
