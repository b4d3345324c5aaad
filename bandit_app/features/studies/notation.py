"""Lists of values as people read and type them, in either language."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress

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
    if _commas_separate(t, words):
        words = [part for word in words for part in _parts(t, word, alone=len(words) == 1)]
    values = []
    for word in words:
        above, slash, below = word.partition("/")
        try:
            values.append(t.read(above) / t.read(below) if slash else t.read(above))
        except (ValueError, ZeroDivisionError):
            raise UserError("tune.not_a_number", word=word[:40], example=list_text(t, (0.5, 1, 2))) from None
    return values


def _commas_separate(t: Texts, words: list[str]) -> bool:
    """Whether a comma between digits cannot be a decimal mark: "0.5,1, 2" and "1,2,4", but not "0,1 0,2"."""
    if any(re.search(r"(?<!\d)0\.\d|\.\d{1,2}(?!\d)", word) for word in words):
        return t.separators[0] == "." or any("," in word and "." in word for word in words)
    return t.separators[0] == "." and (len(words) == 1 or any(word.count(",") > 1 for word in words))


def _parts(t: Texts, word: str, *, alone: bool) -> list[str]:
    """``word`` cut at its commas, unless one of them may group thousands."""
    with suppress(ValueError):
        if not alone:
            t.read(word)
            return [word]
    return [word] if re.search(r",0\d", word) else [part for part in word.split(",") if part]
