"""The checks of a test. Each returns its rows as they were, settled with a note, or with a doubt."""

from .contradictions import contradictions
from .counting import repeats, running_totals
from .design import blanks, direction, segments, split
from .scatter import scatter
from .units import units

# In order: later checks see the rows as earlier ones settled them.
CHECKS = contradictions, repeats, running_totals, units, scatter, direction, blanks, split, segments
