"""Formulas to start from. Their titles are under ``formula.gallery`` in the catalogue."""

from bandit_core.document.bandit import Bandit
from bandit_core.strategies.formula import Formula


def gallery(bandit: Bandit) -> dict[str, Formula]:
    """Thompson sampling takes the posterior that suits the bandit's rewards."""
    posterior = "beta(1+S, 1+N-S)" if bandit.bernoulli else "S/(N+1) + normal()/sqrt(N+1)"
    return {
        "greedy": Formula(score="Q", untried_first=False),
        "ucb1": Formula(score="Q + 2*sqrt(ln(t+1)/N)"),
        "epsilon_decay": Formula(score="Q", explore="0.3/(1+0.005*t)", untried_first=False),
        "thompson": Formula(score=posterior, untried_first=False),
        "ucb_tuned": Formula(score="Q + sqrt(ln(t+1)/N * min(1/4, V + sqrt(2*ln(t+1)/N)))"),
        "ucb_v": Formula(score="Q + sqrt(2*V*ln(t+1)/N) + 3*ln(t+1)/N"),
        "moss": Formula(score="Q + sqrt(max(0, ln(T/(K*N)))/N)"),
    }
