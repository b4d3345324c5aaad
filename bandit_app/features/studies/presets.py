"""Ready-made studies and maps."""

from bandit_app.features.studies.axes import Axis
from bandit_app.features.studies.study import Grid, Study, Sweep
from bandit_app.features.studies.world_map import WorldMap
from bandit_core import Experiment
from bandit_core.document.bandit import Bandit
from bandit_core.document.parameters import doublings
from bandit_core.strategies import KINDS

# Sutton and Barto's figure 2.6, on the ten-armed testbed.
FIG_2_6 = Study(
    (
        Sweep(KINDS["epsilon_greedy"](), (Grid("epsilon", doublings(1 / 128, 6)),)),
        Sweep(KINDS["gradient"](), (Grid("alpha", doublings(1 / 32, 8)),)),
        Sweep(KINDS["ucb1"](), (Grid("c", doublings(1 / 16, 7)),)),
        Sweep(KINDS["optimistic"](), (Grid("q0", doublings(1 / 4, 5)),)),
    )
)
FIG_2_6_EXPERIMENT = Experiment(tuple(sweep.strategy for sweep in FIG_2_6.sweeps))

_DECAY_GRIDS = Grid("epsilon0", (0.1, 0.2, 0.4, 0.7, 1)), Grid("beta", (0.001, 0.003, 0.01, 0.03, 0.1, 0.3))
DECAY = Study((Sweep(KINDS["epsilon_decay"](), _DECAY_GRIDS),))

# Regret against the gap between two Gaussian arms, as in chapters 6 and 7 of Lattimore and Szepesvári.
GAP = WorldMap(Axis("gap", (0.02, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1)), Axis("steps", (300, 1000)))
_COMMITTERS = (KINDS["explore_then_commit"](pulls_per_arm=pulls) for pulls in (25, 100))
GAP_EXPERIMENT = Experiment((*_COMMITTERS, KINDS["ucb1"](c=1.4)), Bandit(means=(0.1, -0.1)), runs=400)
