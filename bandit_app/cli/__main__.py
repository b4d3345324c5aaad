"""``python -m bandit_app.cli``, for when the ``bandit-arena`` script is not on the PATH."""

import sys

from bandit_app.cli import main

sys.exit(main())
