"""The checks of a test. Each returns its rows as they were, settled with a note, or with a doubt."""

from .contradictions import contradictions
from .counting import repeats, running_totals
from .design import experiments, segments, split
from .independence import scatter, units
from .outcome import blanks, direction, outliers

# In order: later checks see the rows as earlier ones settled them.
_OF_THE_ROWS = experiments, contradictions, repeats, running_totals, units, scatter
CHECKS = *_OF_THE_ROWS, direction, outliers, blanks, split, segments
