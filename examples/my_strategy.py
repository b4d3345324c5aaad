import numpy as np

from bandit_core import Number, Strategy


class NoisyGreedy(Strategy):
    """Greedy on estimates blurred by noise, which fades as an arm is pulled."""

    kind = "noisy_greedy"
    title = "Noisy greedy"
    blur = Number(1.0, low=0, high=10, slider=(0, 4), sweep=(0.25, 0.5, 1, 2, 4))

    def choose(self, t: int) -> np.ndarray:
        noise = self.blur * self.random.normal(per_arm=True)
        return self.argmax(self.estimates + noise / np.sqrt(self.counts + 1))
