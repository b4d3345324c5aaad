"""The message catalogue and each language's number formats.

Messages live in ``messages/*.toml``, both languages side by side. ``winner.en`` in ``verdict.toml``
is the English text of the key ``verdict.winner``. ``{runs:seed/seeds}`` gives "1 seed" or "500 seeds".
That form works only in Python: messages filled in by the browser take plain ``{name}`` alone.
"""

import math
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from babel import numbers

from bandit_app.assets import files_in

LANGUAGES = {"en": "English", "id": "Bahasa Indonesia"}


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, str]]]:
    if texts := {name: value for name, value in table.items() if isinstance(value, str)}:
        yield prefix, texts
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{name}", value)


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Every message, by key and then by language."""
    messages: dict[str, dict[str, str]] = {}
    for path in files_in("messages").values():
        messages.update(_flatten(path.stem, tomllib.loads(path.read_text(encoding="utf-8"))))
    return messages


@cache
def _separators(language: str) -> str:
    return numbers.get_decimal_symbol(language) + numbers.get_group_symbol(language)


def escape_markdown(text: str) -> str:
    """Make ``text`` literal in Streamlit's Markdown.

    Escapes alone do not stop links, icons, emoji and arrows, which are found after parsing. A word
    joiner (invisible) inside each such pattern does.
    """
    text = re.sub(r"(?i)(:(?=\S)|@|(?<=www)(?=\.)|[<>-](?=[-=>]))", "\\1\u2060", " ".join(text.split()))
    # Other punctuation is left alone, because screen readers are given a label as it is written.
    return re.sub(r"[!#$&*<>\[-`{-~]|^[-+=]|(?<=\d)[.)](?= |$)", r"\\\g<0>", text)


class _Shown(str):
    """A value in a message. Its format, if any, names the singular and plural of what it counts."""

    def __format__(self, nouns: str) -> str:
        if not nouns:
            return str(self)
        singular, plural = nouns.split("/")
        return f"{self} {singular if self == '1' else plural}"


@dataclass(frozen=True)
class Texts:
    """Messages and numbers in one language. Called with a key, it returns plain text."""

    language: str = "en"

    def __call__(self, key: str, /, **values: object) -> str:
        shown = {name: _Shown(self._show(value)) for name, value in values.items()}
        return catalogue()[key][self.language].format(**shown)

    def markdown(self, key: str, /, **values: object) -> str:
        """The message as Markdown: its own markup works, and the values stay literal."""
        return self(key, **{name: escape_markdown(self._show(value)) for name, value in values.items()})

    def get(self, key: str, fallback: str) -> str:
        """The message, or ``fallback`` for things that plugins name."""
        return self(key) if key in catalogue() else fallback

    @property
    def separators(self) -> str:
        """The decimal mark, then the thousands mark."""
        return _separators(self.language)

    def number(self, value: float, decimals: int = 0, *, signed: bool = False) -> str:
        """``value`` to a fixed number of decimals."""
        return self._localise(format(value, f"{'+' if signed else ''}z,.{decimals}f"))

    def amount(self, value: float, digits: int = 3, *, signed: bool = False) -> str:
        """``value`` to at least ``digits`` significant digits, for figures of unknown scale."""
        return self.number(value, decimals_for(value, digits), signed=signed)

    def short(self, value: float) -> str:
        """A setting as one would type it: whole, or to six digits with no trailing zeros."""
        return self._show(int(value) if value == int(value) else float(f"{value:.6g}"))

    def percent(self, share: float, decimals: int = 0) -> str:
        return self.number(100 * share, decimals) + "%"

    def read(self, typed: str) -> float:
        """A number as typed in this language, or ``ValueError``. A point that groups nothing is decimal."""
        decimal, thousands = self.separators[0], self.separators[1]
        word = typed.strip().replace("−", "-")
        grouped = re.fullmatch(rf"-?[1-9]\d{{0,2}}(\{thousands}\d{{3}})+(\{decimal}\d+)?", word)
        return float((word.replace(thousands, "") if grouped else word).replace(decimal, "."))

    def _localise(self, english: str) -> str:
        return english.translate(str.maketrans(".,-", self.separators + "−"))

    def _show(self, value: object) -> str:
        if isinstance(value, int) and not isinstance(value, bool):
            return self._localise(f"{value:,}")
        if isinstance(value, float):
            return self._localise(f"{value:z,.10g}")
        return str(value)


def decimals_for(value: float, digits: int = 3) -> int:
    """The decimals that show ``digits`` significant digits of ``value``."""
    if value == 0 or not math.isfinite(value):
        return 0
    return min(max(digits - 1 - math.floor(math.log10(abs(value))), 0), 9)


class UserError(ValueError):
    """Bad input, as a catalogue message that names the cause. ``str()`` gives it in English."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def text(self, t: Texts) -> str:
        return t(self.key, **self.values)

    def __str__(self) -> str:
        return self.text(Texts())
