from bandit_core import Agent, Number


class Hesitant(Agent):
    """Greedy, except that it looks around less and less often."""

    patience = Number(10, low=0, high=1000)

    def choose(self, t: int) -> int:
        if self.rng.random() < self.patience / (t + 1):
            return int(self.rng.integers(self.arms))
        return int(self.estimates.argmax())
