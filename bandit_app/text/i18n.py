"""The message catalogue and each language's number formats.

Messages live in ``messages/*.toml``, both languages side by side. ``winner.en`` in ``verdict.toml``
is the English text of the key ``verdict.winner``. ``{runs:seed/seeds}`` gives "1 seed" or "500 seeds".
"""

import math
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from functools import cache, lru_cache
from typing import Any, NamedTuple

from babel import Locale, numbers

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


_locale = cache(Locale.parse)
_ALL_DIGITS = Context(prec=400)  # the default of 28 would refuse the largest floats


@cache
def _pattern(fraction: str, signed: bool) -> numbers.NumberPattern:
    digits = f"#,##0.{fraction}".rstrip(".")
    return numbers.parse_pattern(f"{'+' if signed else ''}{digits};−{digits}")


def escape_markdown(text: str) -> str:
    """Make ``text`` literal in Streamlit's Markdown.

    Escapes alone do not stop links, icons, emoji and arrows, which are found after parsing. A word
    joiner (invisible) inside each such pattern does.
    """
    text = re.sub(r"(?i)(:(?=\S)|@|(?<=www)(?=\.)|[<>-](?=[-=>]))", "\\1\u2060", " ".join(text.split()))
    # Other punctuation is left alone, because screen readers are given a label as it is written.
    return re.sub(r"[!#$&*<>\[-`{-~]|^[-+=]|(?<=\d)[.)](?= |$)", r"\\\g<0>", text)


class _Shown(NamedTuple):
    """A value in a message. Its format, if any, names the singular and plural of what it counts."""

    t: "Texts"
    text: str
    escape: Callable[[str], str]

    def __format__(self, nouns: str) -> str:
        if not nouns:
            return self.escape(self.text)
        singular, plural = nouns.split("/")
        return f"{self.escape(self.text)} {singular if self.t.is_singular(self.text) else plural}"


@dataclass(frozen=True)
class Texts:
    """Messages and numbers in one language. Called with a key, it returns plain text."""

    language: str = "en"

    def __call__(self, key: str, /, **values: object) -> str:
        return self._filled(key, values, str)

    def markdown(self, key: str, /, **values: object) -> str:
        """The message as Markdown: its own markup works, and the values stay literal."""
        return self._filled(key, values, escape_markdown)

    def _filled(self, key: str, values: Mapping[str, object], escape: Callable[[str], str]) -> str:
        shown = {name: _Shown(self, self._show(value), escape) for name, value in values.items()}
        return catalogue()[key][self.language].format(**shown)

    @lru_cache(1024)  # noqa: B019
    def is_singular(self, count: str) -> bool:
        """Whether a noun after ``count`` is singular. That depends on how it is written: "1.0 seeds"."""
        locale = _locale(self.language)
        try:
            return locale.plural_form(numbers.parse_decimal(count, locale)) == "one"
        except (ValueError, ArithmeticError):  # such as a range
            return False

    def get(self, key: str, fallback: str) -> str:
        """The message, or ``fallback`` for things that plugins name."""
        return self(key) if key in catalogue() else fallback

    @property
    def separators(self) -> str:
        """The decimal mark, then the thousands mark."""
        locale = _locale(self.language)
        return numbers.get_decimal_symbol(locale) + numbers.get_group_symbol(locale)

    def number(self, value: float, decimals: int = 0, *, signed: bool = False) -> str:
        """``value`` to a fixed number of decimals."""
        return self._written(f"{value:z.{decimals}f}", "0" * decimals, signed)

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
        word = typed.strip().replace("−", "-")
        try:
            return float(numbers.parse_decimal(word, _locale(self.language), strict=True))
        except (ValueError, ArithmeticError):
            return float(word)

    @lru_cache(4096)  # noqa: B019 (equal languages share entries)
    def _written(self, digits: str, fraction: str = "#" * 15, signed: bool = False) -> str:
        """Python's ``digits`` in this language. ``fraction`` is a CLDR pattern for the decimals."""
        mantissa, mark, exponent = digits.partition("e")
        if not (value := Decimal(mantissa)).is_finite():
            return {"inf": "∞", "-inf": "−∞"}.get(mantissa, "–")
        with localcontext(_ALL_DIGITS):
            written: str = _pattern(fraction, signed).apply(value, _locale(self.language))
        return written + mark + exponent.replace("-", "−")

    def _show(self, value: object) -> str:
        if isinstance(value, int) and not isinstance(value, bool):
            return self._written(str(value))
        return self._written(f"{value:z.10g}") if isinstance(value, float) else str(value)


def wished_texts(*wishes: str) -> Texts:
    """In the first known language that a wish starts with, such as "id-ID,en", or else in English."""
    return Texts(next((wish[:2].lower() for wish in wishes if wish[:2].lower() in LANGUAGES), "en"))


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
