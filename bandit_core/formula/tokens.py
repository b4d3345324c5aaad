"""Cutting a formula into numbers, names and signs, however a keyboard spells them."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from bandit_core.formula.mistakes import Mistake
from bandit_core.formula.tree import ARITHMETIC, COMPARISONS, FUNCTIONS, NAMES


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {typed: symbol for symbol, others in spellings.items() for typed in others.split()}


SPELLINGS = _by_spelling(
    {"*": "× · ⋅ ∙", "-": "− –", "/": "÷", "^": "**", "sqrt": "√", "ln": "log"}
    | {"<=": "≤", ">=": "≥", "!=": "≠", "==": "="}
)
# These are refused, because they may mean something else. What they probably mean is suggested instead.
MEANT = _by_spelling(
    {"(": "[ {", ")": "] }", ",": ";", "*": "x", "/": ":", "-": "—", "^2": "²", "^3": "³", "/100": "%"}
    | {"0.5": "½", "0.25": "¼", "3.14159": "pi π", "exp(1)": "e", "1e999": "inf ∞"}
    | {"sqrt": "akar", "if": "jika where", "max": "maks", "uniform": "random rand", "normal": "randn"}
)
SIGNS = (*ARITHMETIC, *COMPARISONS, "(", ")", ",")
WORDS = (*NAMES, *FUNCTIONS, "log")

_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?"
_WORD = r"[A-Za-z_][A-Za-z0-9_]*"
_TOKEN = re.compile(rf"(?P<number>{_NUMBER})|(?P<word>{_WORD}(?:\.{_WORD})*)|\*\*|[<>=!]=|\S")
_PIECE = re.compile("|".join((*sorted(WORDS, key=len, reverse=True), "x", "[0-9]+")))


class Token(NamedTuple):
    """``symbol`` is the standard spelling of ``typed``, or "number"."""

    symbol: str
    typed: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.typed)

    @property
    def number(self) -> float:
        return float(self.typed.replace("−", "-"))

    def mistake(self, problem: str, mended: str | None = None, **values: object) -> Mistake:
        found = self.typed if self.typed.isprintable() else f"U+{ord(self.typed):04X}"
        return Mistake(problem, self.start, self.end, {"found": found} | values, mended)

    def replaced(self, text: str, new: str) -> str:
        return text[: self.start] + new + text[self.end :]


def tokens_of(text: str, allowed: Collection[str]) -> Iterator[Token]:
    """Raises ``Mistake`` on reaching anything but a number, a sign or one of the ``allowed`` names."""
    for match in _TOKEN.finditer(text):
        typed = match[0]
        token = Token("number" if match["number"] else SPELLINGS.get(typed, typed), typed, match.start())
        if match["number"] or token.symbol in allowed or token.symbol in SIGNS:
            yield token
        elif token.symbol in WORDS:
            raise token.mistake("not_here")
        elif match["word"]:
            raise _unknown_name(text, token)
        else:
            raise token.mistake("character", _with_plain_character(text, token))


def _unknown_name(text: str, token: Token) -> Mistake:
    lower = token.typed.lower()
    if meant := next((word for word in WORDS if word.lower() == lower), None):
        return token.mistake("wrong_case", token.replaced(text, meant), meant=meant)
    pieces, last = _PIECE.findall(token.typed), lower.rpartition(".")[2]  # as in np.sqrt
    if last in MEANT:
        meant = MEANT[last]
    elif "".join(pieces) == token.typed and not re.search("(ln|log)[0-9]", lower):  # log2 is no product
        meant = " ".join(pieces)
    elif last.isalpha():
        meant = next(iter(difflib.get_close_matches(last, [*FUNCTIONS, "log"], 1, 0.6)), None)
    return token.mistake("unknown_name", meant and token.replaced(text, meant))


def _with_plain_character(text: str, token: Token) -> str | None:
    typed = token.typed
    plain = MEANT.get(typed) or unicodedata.normalize("NFKC", typed)
    if plain != typed:
        return token.replaced(text, plain)
    # An invisible mark comes with pasted text, and a phone turns two spaces into a full stop.
    needless = not typed.isprintable() or (typed == "." and not text[token.end : token.end + 1].strip())
    return token.replaced(text, "") if needless else None
