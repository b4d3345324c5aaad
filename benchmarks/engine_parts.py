"""Where the engine's time goes, by cProfile: ``python -m benchmarks.engine_parts``."""

import cProfile
from collections.abc import Callable
from typing import Any

from bandit_app.experiments.presets import LESSON_MEANS
from bandit_core.engine.gamma_draws import GammaDraws
from bandit_core.engine.player import Player
from bandit_core.engine.running_world import RunningWorld
from bandit_core.engine.selection import Argmax
from bandit_core.engine.streams import _stream
from bandit_core.engine.tally import Tally
from benchmarks.timing import study, summarising

PARTS: dict[str, tuple[Callable[..., Any], ...]] = {
    "the best arm of each run": (Argmax.__call__,),
    "learning": (Player.tell,),
    "the world's noise and rewards": (RunningWorld.advance, RunningWorld.pull),
    "totals": (Tally.record,),
    "gamma draws": (GammaDraws.draw,),
}
JOBS = {
    "decaying ε and UCB1": study("epsilon_decay", "ucb1", means=LESSON_MEANS),
    "Thompson on Bernoulli arms": study("thompson", rewards="bernoulli"),
}


def main() -> None:
    for name, experiment in JOBS.items():
        with cProfile.Profile() as profile:
            for _ in range(10):
                summarising(experiment)()
        entries = profile.getstats()
        whole, seconds = sum(e.inlinetime for e in entries), {e.code: e.totaltime for e in entries}
        shares = {part: sum(seconds.get(f.__code__, 0) for f in each) / whole for part, each in PARTS.items()}
        shares["scores, curves and the loop"] = 1 - sum(shares.values())
        print(f"{name}:", ", ".join(f"{part} {share:.0%}" for part, share in shares.items() if share))
        print(
            f"  random numbers, which stored experiments fix: {seconds[_stream.__code__] / whole:.0%} of all"
        )


if __name__ == "__main__":
    main()
