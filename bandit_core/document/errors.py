"""The error that a bad experiment raises."""

import json

RULES = {
    "number": "a number from {low:,} to {high:,}",
    "number_or_null": "null or a number from {low:,} to {high:,}",
    "whole": "a whole number from {low:,} to {high:,}",
    "flag": "true or false",
    "choice": "one of {options}",
    "text": "text of at most {high} characters",
    "object": "an object with keys and values",
    "list": "a list of {low:,} to {high:,} entries",
    "per_arm": "a list of {arms:,} entries, one per arm",
    "pair": "a list of two numbers",
    "arms_of_means": "{arms:,}, the number of means",
    "needs_means": "null, unless means are given too",
    "not_with": "only its default, because it has no meaning with {other}",
    "world": "the kind of a world that a plugin has defined ({options})",
    "above": "a number above {other}, which is {low}",
    "unknown_key": "only the keys {options}",
    "version": "1 (a higher version needs a newer release of Bandit Arena)",
}


class ExperimentError(ValueError):
    """Names the field, the value and what is allowed. The parts stay apart so that they can be translated."""

    def __init__(self, field: str, value: str, rule: str, limits: dict[str, object]) -> None:
        super().__init__(field, value, rule, limits)
        self.field, self.value, self.rule, self.limits = field, value, rule, limits

    def within(self, parent: str) -> "ExperimentError":
        return type(self)(f"{parent}.{self.field}", self.value, self.rule, self.limits)

    def __str__(self) -> str:
        problem = "is an unknown key, set to" if self.rule == "unknown_key" else "is"
        return f"{self.field} {problem} {self.value}; allowed: {RULES[self.rule].format(**self.limits)}"


def refusal(field: str, value: object, rule: str, **limits: object) -> ExperimentError:
    return ExperimentError(field, describe(value), rule, limits)


def describe(value: object, *, nested: bool = False) -> str:
    """``value`` as JSON on one short line, however large it is."""
    if isinstance(value, dict):
        return "{…}"
    if isinstance(value, list | tuple):
        if nested:
            return "[…]"
        shown = ", ".join(describe(item, nested=True) for item in value[:3])
        return f"[{shown}]" if len(value) <= 3 else f"[{shown}, …] ({len(value)})"
    if isinstance(value, int) and abs(value) > 10**40:
        return "beyond ±1e40"
    if isinstance(value, str):
        return json.dumps(value[:60] + "…" * (len(value) > 60), ensure_ascii=not value.isprintable())
    return json.dumps(value) if value is None or isinstance(value, int | float) else str(value)[:60]
