"""Noticing that a class means to override something, under a name that nothing will ever use."""

import inspect
from collections.abc import Collection
from difflib import get_close_matches
from types import CodeType, FunctionType

LIKENESS = 0.75  # enough for "reward" and "get_rewards" to resemble "rewards"


def check_spelling(cls: type, base: type, optional: Collection[str]) -> None:
    """Raises ``TypeError`` for a method or flag that resembles one of ``optional``, which ``cls`` leaves out.

    A name that the class's own code uses is a helper, whatever it resembles.
    """
    members = {
        name: value for each in cls.__mro__ if each not in base.__mro__ for name, value in vars(each).items()
    }
    functions = (each.fget if isinstance(each, property) else each for each in members.values())
    codes = (getattr(inspect.unwrap(each), "__code__", None) for each in functions if callable(each))
    used = {name for code in codes if code for name in _names(code)}
    for name, value in members.items():
        if name.startswith("_") or name in used or hasattr(base, name):
            continue
        kind = bool if isinstance(value, bool) else FunctionType
        missing = [each for each in optional if each not in members and isinstance(getattr(base, each), kind)]
        if isinstance(value, kind) and (meant := get_close_matches(name.lower(), missing, 1, LIKENESS)):
            raise TypeError(
                f"{cls.__name__}.{name} is never used. Did you mean {meant[0]}? If not, call it _{name}"
            )


def _names(code: CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*map(_names, inner))
