"""Checking the order of a formula's tokens. Python's parser would refuse the same, but could not say why."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from bandit_core.formula.mistakes import Mistake
from bandit_core.formula.tokens import Token, tokens_of
from bandit_core.formula.tree import FUNCTIONS, MAX_DEPTH, NAMES, TAKE_MORE

VALUES = ("number", *NAMES)


@dataclass
class Bracket:
    """An open bracket, the function that it belongs to, and the commas inside it so far."""

    token: Token
    function: Token | None
    commas: list[Token] = field(default_factory=list)


def checked_tokens(text: str, allowed: Collection[str]) -> list[Token]:
    """The tokens of a well-formed formula. Raises ``Mistake`` for the first thing wrong."""
    tokens: list[Token] = []
    brackets: list[Bracket] = []
    for token in tokens_of(text, allowed):
        previous = tokens[-1] if tokens else None
        function = brackets[-1].function if brackets else None
        empty = previous is not None and previous.symbol == "(" and token.symbol == ")"
        if not (empty and function):
            _check_order(text, previous, token)
        if token.symbol == "(":
            brackets.append(Bracket(token, previous if previous and previous.symbol in FUNCTIONS else None))
            if len(brackets) > MAX_DEPTH:
                raise token.mistake("too_deep", most=MAX_DEPTH)
        elif token.symbol == ",":
            if not function:
                raise _decimal_comma(text, [token]) or token.mistake("stray_comma")
            brackets[-1].commas.append(token)
        elif token.symbol == ")":
            if not brackets:
                raise token.mistake("unopened", token.replaced(text, ""))
            _check_operands(text, brackets.pop(), empty=empty)
        tokens.append(token)
    if not tokens:
        raise Mistake("empty", 0, 0, {})
    if (last := tokens[-1]).symbol in FUNCTIONS:
        raise _needs_brackets(text, last, None)
    if not _ends_a_value(last):
        raise last.mistake("unfinished")
    if brackets:
        raise brackets[-1].token.mistake("unclosed", text.rstrip() + ")")
    return tokens


def _ends_a_value(token: Token) -> bool:
    return token.symbol in (*VALUES, ")")


def _check_order(text: str, previous: Token | None, token: Token) -> None:
    starts_a_value = token.symbol in (*VALUES, *FUNCTIONS, "(")
    if previous and previous.symbol in FUNCTIONS:
        if token.symbol != "(":
            raise _needs_brackets(text, previous, token)
    elif previous and _ends_a_value(previous):
        if starts_a_value:
            raise _missing_operator(text, previous, token)
    elif not starts_a_value and token.symbol not in ("+", "-"):
        raise token.mistake("missing_value")


def _needs_brackets(text: str, function: Token, following: Token | None) -> Mistake:
    operands, mended = FUNCTIONS[function.symbol].operands, None
    if operands == 0:
        mended = function.replaced(text, f"{function.typed}()")
    elif operands == 1 and following and following.symbol in VALUES:
        mended = f"{text[: function.end]}({following.typed}){text[following.end :]}"
    return function.mistake("needs_brackets", mended)


def _missing_operator(text: str, previous: Token, token: Token) -> Mistake:
    if previous.symbol in NAMES and (index := re.match(r"\(\s*[aij]\s*\)", text[token.start :])):
        return previous.mistake("indexed", text[: previous.end] + text[token.start + index.end() :])
    # Two numbers in a row are more likely one mistyped number than a product.
    product = f"{text[: previous.end]}*{text[token.start :]}"
    return token.mistake("missing_operator", None if previous.symbol == token.symbol == "number" else product)


def _check_operands(text: str, bracket: Bracket, *, empty: bool) -> None:
    if (function := bracket.function) is None:
        return
    wanted, given = FUNCTIONS[function.symbol].operands, 0 if empty else len(bracket.commas) + 1
    # min(0,25, V) could be read as three values, but is far more likely two.
    if given > wanted and (mistake := _decimal_comma(text, bracket.commas)):
        raise mistake
    if given < wanted or (given > wanted and function.symbol not in TAKE_MORE):
        usage = ", ".join(("test", "a", "b") if function.symbol == "if" else ("a", "b")[:wanted])
        raise function.mistake("operands", usage=f"{function.typed}({usage})")


def _decimal_comma(text: str, commas: list[Token]) -> Mistake | None:
    for comma in commas:
        if re.fullmatch("[0-9],[0-9]", text[comma.start - 1 : comma.end + 1]):
            return comma.mistake("decimal_comma", comma.replaced(text, "."))
    return None
