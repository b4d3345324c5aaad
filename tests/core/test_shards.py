"""Which strategies are stepped together."""

from bandit_core import Experiment, simulate
from bandit_core.engine.recorders import Recorder


def test_hungry_strategies_play_one_after_another_with_the_same_result():
    class Companions(Recorder):
        def start(self):
            worlds.append(self.world)

        def record(self, t, pull): ...

        def finish(self): ...

    def played(arms, *sigmas):
        strategies = [{"kind": "thompson", "sigma": sigma} for sigma in sigmas]
        document = {"bandit": {"arms": arms}, "steps": 3, "runs": 200, "strategies": strategies}
        worlds.clear()
        outcomes = simulate(Experiment.from_dict(document), recorders=[Companions]).outcomes
        return len(set(worlds)), [outcome.regret.tolist() for outcome in outcomes]

    worlds = []
    assert played(10, 1, 2, 3)[0] == 1
    assert played(1000, 1, 2, 3) == (3, [played(1000, sigma)[1][0] for sigma in (1, 2, 3)])
