"""Ready-made studies."""

from bandit_app.features.studies.study import Grid, Study, Sweep
from bandit_core import Experiment
from bandit_core.parameters import doublings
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
