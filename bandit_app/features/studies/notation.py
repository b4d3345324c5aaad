"""Lists of values as people read and type them, in either language."""

import math
import re
from collections.abc import Iterable

from bandit_app.text.i18n import Texts, UserError


def value_text(t: Texts, value: float) -> str:
    """Small powers of two are fractions, as in the textbook. There is no thousands mark to misread."""
    if 1 / 4096 <= value < 1 / 4 and math.log2(value).is_integer():
        return f"1/{round(1 / value)}"
    return f"{value:.13g}".replace(".", t.separators[0]).replace("-", "−")


def list_text(t: Texts, values: Iterable[float]) -> str:
    return ("; " if t.separators[0] == "," else ", ").join(value_text(t, value) for value in values)


def read_list(t: Texts, text: str) -> list[float]:
    """Numbers or fractions, apart by spaces, semicolons or commas. A decimal point always works."""
    words = [word.strip(",") for word in re.split(r"[;\s]+", text.replace("−", "-")) if word.strip(",")]
    if t.separators[0] == "." and len(words) == 1 and not re.search(r",0\d", words[0]):
        words = words[0].split(",")
    values = []
    for word in words:
        above, slash, below = word.partition("/")
        try:
            values.append(t.read(above) / t.read(below) if slash else t.read(above))
        except (ValueError, ZeroDivisionError):
            raise UserError("tune.not_a_number", word=word[:40], example=list_text(t, (0.5, 1, 2))) from None
    return values
