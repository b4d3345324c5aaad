"""The declaration of a setting whose value is a formula."""

from numbers import Real

from bandit_core.document import checks
from bandit_core.document.errors import refusal
from bandit_core.document.parameters import Parameter
from bandit_core.formula.parser import parse
from bandit_core.formula.tree import MAX_LENGTH, Node


class Expression(Parameter[str]):
    """A formula as typed. Without ``per_arm`` it is one number for all arms: a formula of t, K and T."""

    def __init__(self, default: str, *, per_arm: bool, rare: bool) -> None:
        super().__init__(default)
        self.per_arm, self.rare = per_arm, rare

    def check(self, value: object) -> str:
        if isinstance(value, Real) and not isinstance(value, bool):  # a plain number needs no quotes
            value = repr(checks.number(self.name, value, -checks.LARGEST, checks.LARGEST)).removesuffix(".0")
        if not isinstance(value, str):
            raise refusal(self.name, value, "text", high=MAX_LENGTH)
        self.tree(value)
        return " ".join(value.split())

    def tree(self, text: str) -> Node:
        return parse(text, self.name, per_arm=self.per_arm)
