"""Messages and number formats for components that write their own text, through ``web/elements.js``."""

from functools import cache
from typing import Any

import numpy as np

from bandit_app.text.i18n import Texts, catalogue, decimals_for
from bandit_core.arrays import Floats


@cache
def browser_texts(t: Texts, section: str) -> dict[str, Any]:
    """The messages under ``section``, with their placeholders left to fill. The value is shared."""
    prefix = f"{section}."
    messages = {
        key.removeprefix(prefix): text[t.language]
        for key, text in catalogue().items()
        if key.startswith(prefix)
    }
    return {"messages": messages, "language": t.language}


def reward_decimals(means: Floats) -> int:
    """Enough decimals to tell arms with these means apart, whatever their scale."""
    size, span = float(np.abs(means).max()), float(np.ptp(means))
    return max(decimals_for(span, 2), min(decimals_for(size or 1, 3), 2))
