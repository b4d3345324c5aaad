"""Each strategy's cost per pull against UCB1's on the same bandit: ``python -m benchmarks.strategies``."""

from dataclasses import replace

import numpy as np

from bandit_core import Agent, Formula
from bandit_core.document.bandit import REWARDS
from bandit_core.strategies import KINDS
from benchmarks.timing import fastest, study, summarising

UCB1_AS_FORMULA = Formula(score="Q + 2*sqrt(ln(t+1)/N)")


class UCB1AsAgent(Agent):
    def choose(self, t: int) -> int:
        return (
            t if t < self.arms else int((self.estimates + 2 * np.sqrt(np.log(t + 1) / self.counts)).argmax())
        )


def main() -> None:
    studies = {(kind, r): study(kind, rewards=r) for kind in KINDS for r in REWARDS}
    for r in REWARDS:
        studies["formula", r] = replace(studies["formula", r], strategies=(UCB1_AS_FORMULA,))
        studies["agent", r] = replace(studies["ucb1", r], strategies=(UCB1AsAgent(),), runs=40)
    totals = fastest({key: summarising(each) for key, each in studies.items()})
    seconds = {key: total / studies[key].runs for key, total in totals.items()}
    print(f"{'':20}", *(f"{rewards:>10}" for rewards in REWARDS))
    for kind in (*KINDS, "agent"):
        print(f"{kind:20}", *(f"{seconds[kind, r] / seconds['ucb1', r]:9.1f}×" for r in REWARDS))


if __name__ == "__main__":
    main()
