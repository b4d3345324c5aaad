"""From a formula's text to its tree. ``ast`` supplies the precedence; it only ever sees checked tokens."""

import ast
from functools import lru_cache, reduce

from bandit_core.document.errors import describe
from bandit_core.formula.grammar import VALUES, checked_tokens
from bandit_core.formula.mistakes import FormulaError, Mistake
from bandit_core.formula.tokens import Token
from bandit_core.formula.tree import (
    ARITHMETIC,
    CLOCK_NAMES,
    COMPARISONS,
    DRAWS,
    FUNCTIONS,
    MAX_DEPTH,
    MAX_LENGTH,
    NAMES,
    TAKE_MORE,
    Node,
)

MOST_MENDED = 20  # mistakes that one suggested formula puts right
_WIDTH = 3  # of each token in the source given to ``ast``, so that a column there names its token
_SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


def parse(text: str, field: str = "score", *, per_arm: bool = True) -> Node:
    """Raises ``FormulaError``. Without ``per_arm``, the arms' own names and the draws are refused."""
    names = NAMES if per_arm else CLOCK_NAMES
    functions = tuple(name for name in FUNCTIONS if per_arm or name not in DRAWS)
    try:
        return _tree(text, names + functions)
    except Mistake as mistake:
        limits = mistake.values | {
            "start": mistake.start,
            "end": mistake.end,
            "place": mistake.start + 1,
            "cure": _cure(mistake, names + functions),
            "allowed": " ".join((*names, *ARITHMETIC, *(f"{name}()" for name in functions))),
        }
        raise FormulaError(field, describe(text), mistake.problem, limits) from None


def _cure(mistake: Mistake, allowed: tuple[str, ...]) -> str:
    """The formula with every mistake mended, or "" if one of them has no likely correction."""
    for _ in range(MOST_MENDED):
        if (text := mistake.mended) is None:
            break
        try:
            _tree(text, allowed)
        except Mistake as following:
            mistake = following
        else:
            return " ".join(text.split())
    return ""


@lru_cache(1024)
def _tree(text: str, allowed: tuple[str, ...]) -> Node:
    if len(text) > MAX_LENGTH:
        raise Mistake("too_long", MAX_LENGTH, len(text), {"most": MAX_LENGTH})
    tokens = checked_tokens(text, allowed)
    spelled = ("x" if token.symbol in (*VALUES, *FUNCTIONS) else token.symbol for token in tokens)
    source = "".join(symbol.replace("^", "**").ljust(_WIDTH) for symbol in spelled)
    return _node(ast.parse(source, mode="eval").body, tokens, 0)


def _node(part: ast.expr, tokens: list[Token], depth: int) -> Node:
    token = tokens[part.col_offset // _WIDTH]
    if depth > MAX_DEPTH:
        raise token.mistake("too_deep", most=MAX_DEPTH)
    match part:
        case ast.BinOp(left, operator, right):
            # A chain such as a + b − c is one level, however long.
            operands = _node(left, tokens, depth), _node(right, tokens, depth + 1)
            return Node(_SYMBOLS[type(operator)], operands)
        case ast.UnaryOp(sign, operand):
            signed = _node(operand, tokens, depth + 1)
            return Node("negative", (signed,)) if isinstance(sign, ast.USub) else signed
        case ast.Compare(left):
            raise _comparison_after(left, tokens).mistake("stray_comparison")
        case ast.Call(_, [test, *branches]) if token.symbol == "if":
            chosen = (_node(branch, tokens, depth + 1) for branch in branches)
            return Node("if", (_test(test, tokens, depth + 1), *chosen))
        case ast.Call(_, arguments):
            values = [_node(argument, tokens, depth + 1) for argument in arguments]
            if token.symbol in TAKE_MORE:
                return reduce(lambda *pair: Node(token.symbol, pair), values)
            return Node(token.symbol, tuple(values))
    return Node("number", number=token.number) if token.symbol == "number" else Node(token.symbol)


def _test(part: ast.expr, tokens: list[Token], depth: int) -> Node:
    if not isinstance(part, ast.Compare):
        raise tokens[part.col_offset // _WIDTH].mistake("needs_comparison")
    right, *further = part.comparators
    if further:
        raise _comparison_after(right, tokens).mistake("stray_comparison")
    sides = _node(part.left, tokens, depth), _node(right, tokens, depth)
    return Node(_comparison_after(part.left, tokens).symbol, sides)


def _comparison_after(part: ast.expr, tokens: list[Token]) -> Token:
    following = tokens[(part.end_col_offset or 0) // _WIDTH :]
    return next(token for token in following if token.symbol in COMPARISONS)
