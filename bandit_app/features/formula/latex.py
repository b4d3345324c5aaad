"""A formula's tree as mathematics. Brackets come from the tree, so it shows how the text was understood."""

import math

from bandit_core import Formula
from bandit_core.formula.tree import NAMES, Node

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly a piece holds together
TEMPLATES = {
    "/": (r"\frac{%s}{%s}", POWER),
    "sqrt": (r"\sqrt{%s}", POWER),
    "abs": (r"\left|%s\right|", ATOM),
    "ln": (r"\ln\mathopen{}\left(%s\right)", POWER),
    "exp": (r"\exp\mathopen{}\left(%s\right)", POWER),
    "min": (r"\min\mathopen{}\left(%s,\ %s\right)", POWER),
    "max": (r"\max\mathopen{}\left(%s,\ %s\right)", POWER),
    "beta": (r"\mathrm{Beta}\mathopen{}\left(%s,\ %s\right)", POWER),
    "normal": (r"\mathcal{N}(0, 1)", POWER),
    "uniform": (r"\mathcal{U}(0, 1)", POWER),
    "<": ("%s < %s", SUM),
    "<=": (r"%s \le %s", SUM),
    ">": ("%s > %s", SUM),
    ">=": (r"%s \ge %s", SUM),
    "==": ("%s = %s", SUM),
    "!=": (r"%s \ne %s", SUM),
}


def rule(formula: Formula, score_word: str, otherwise: str) -> str:
    """The score, and beside it the chance of exploring unless that is 0."""
    score, explore = (latex(tree, otherwise) for tree in formula.trees())
    written = rf"\text{{{score_word}}} = {score}"
    return written if explore == "0" else rf"{written} \qquad \varepsilon = {explore}"


def latex(tree: Node, otherwise: str = "otherwise") -> str:
    """``otherwise`` is the word beside the second branch of an "if"."""

    def held(node: Node, needed: int = SUM) -> str:
        text, tightness = written(node)
        return text if tightness >= needed else rf"\left({text}\right)"

    def written(node: Node) -> tuple[str, int]:
        match node.symbol, node.operands:
            case "number", _:
                return _number(node.number)
            case name, _ if name in NAMES:
                return name, ATOM
            case ("+" | "-") as sign, (left, right):
                return f"{held(left)} {sign} {held(right, PRODUCT)}", SUM
            case "negative", (operand,):
                return f"-{held(operand, PRODUCT)}", SUM
            case "*", (left, right):
                factor = held(right, PRODUCT)
                # Without a dot, 2·3 would read as 23, 2·½ as 2½, and N·(t+1) as a function.
                dotted = factor[0].isdigit() or factor.startswith((r"\frac", r"\left("))
                times = r" \cdot " if dotted else r"\,"
                return held(left, PRODUCT) + times + factor, PRODUCT
            case "^", (base, exponent):
                return f"{held(base, ATOM)}^{{{held(exponent)}}}", POWER
            case "if", (test, a, b):
                cases = rf"{held(a)} & {held(test)} \\ {held(b)} & \text{{{otherwise}}}"
                return rf"\begin{{cases}} {cases} \end{{cases}}", SUM
        template, tightness = TEMPLATES[node.symbol]
        return template % tuple(held(operand) for operand in node.operands), tightness

    return held(tree)


def _number(value: float) -> tuple[str, int]:
    if math.isinf(value):
        return r"\infty", ATOM
    digits, _, exponent = repr(value).removesuffix(".0").partition("e")
    return (rf"{digits} \cdot 10^{{{int(exponent)}}}", PRODUCT) if exponent else (digits, ATOM)
