"""Each strategy's cost per pull against UCB1's on the same bandit: ``python -m benchmarks.strategies``."""

from bandit_core.bandit import REWARDS
from bandit_core.strategies import KINDS
from benchmarks.timing import fastest, study, summarising


def main() -> None:
    seconds = fastest({(k, r): summarising(study(k, rewards=r)) for k in KINDS for r in REWARDS})
    print(f"{'':20}", *(f"{rewards:>10}" for rewards in REWARDS))
    for kind in KINDS:
        print(f"{kind:20}", *(f"{seconds[kind, r] / seconds['ucb1', r]:9.1f}×" for r in REWARDS))


if __name__ == "__main__":
    main()
