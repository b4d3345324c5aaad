"""What can be wrong with a formula, and where."""

from dataclasses import dataclass

from bandit_core.document.errors import ExperimentError

PROBLEMS = {
    "empty": "The formula is empty.",
    "too_long": "A formula has at most {most} characters.",
    "too_deep": "Brackets and operations nest at most {most} deep.",
    "character": "The character {found} cannot be used here.",
    "unknown_name": "{found} is not a known name.",
    "wrong_case": "{found} is not a known name: capitals matter, so write {meant}.",
    "not_here": "{found} cannot be used here: this setting is one number for all arms.",
    "indexed": "{found} is already each arm's own value, and takes nothing in brackets.",
    "missing_operator": "An operator is missing before {found}. To multiply, write *.",
    "missing_value": "A number or a name is missing before {found}.",
    "unfinished": "A number or a name is missing after {found}.",
    "needs_brackets": "{found} needs brackets after it.",
    "unclosed": "This bracket is never closed: a ) is missing.",
    "unopened": "This bracket closes nothing: a ( is missing, or this ) is one too many.",
    "decimal_comma": "Decimals take a point, not a comma. Between two values, put a space after the comma.",
    "stray_comma": "A comma belongs only between the values of a function, as in max(a, b).",
    "operands": "{found} is written {usage}.",
    "stray_comparison": "A comparison belongs only at the start of an if, one at a time: if(N < 5, a, b).",
    "needs_comparison": "The first part of an if is a comparison: if(N < 5, a, b).",
}


@dataclass
class Mistake(Exception):
    """One of ``PROBLEMS``, at ``text[start:end]``. ``mended`` is the text with this one mistake put right."""

    problem: str
    start: int
    end: int
    values: dict[str, object]
    mended: str | None = None


class FormulaError(ExperimentError):
    """``rule`` is one of ``PROBLEMS``, and ``limits`` holds its values. It also holds:

    - ``start`` and ``end``: the mistake's slice of the formula, and ``place``: its start, counted from 1
    - ``cure``: a valid formula that was probably meant, or ""
    - ``allowed``: the names and operations of this setting
    """

    def __str__(self) -> str:
        limits = self.limits
        cure = f" Did you mean {limits['cure']}?" if limits["cure"] else ""
        return (
            f"{self.field} is {self.value}; at character {limits['place']}: "
            f"{PROBLEMS[self.rule].format(**limits)}{cure} Numbers and these are allowed: {limits['allowed']}"
        )
