"""The example plugins' worlds, and a bandit of each kind that is not plain."""

import sys

import pytest

from bandit_app import plugins
from bandit_core.world import WORLD_KINDS
from tests.support.server import ROOT

EXAMPLES = [ROOT / "examples" / f"{name}_world.py" for name in ("poisson", "table")]
SEGMENTS = [{"name": "Phone", "share": 7, "means": [0.5, 0.3, 0.2]}, {"share": 3, "means": [0.2, 0.3, 0.6]}]
BANDITS = {
    "segments": {"rewards": "bernoulli", "segments": SEGMENTS},
    "features": {"arms": 3, "features": 2, "noise_shape": "heavy"},
    "poisson": {"kind": "poisson"},
    "table": {"kind": "table"},
}


@pytest.fixture
def example_worlds():
    modules = [plugins.load(path) for path in EXAMPLES]
    yield
    WORLD_KINDS.clear()
    for module in modules:
        del sys.modules[module.__name__]
