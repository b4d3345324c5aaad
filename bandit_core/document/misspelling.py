"""Noticing that a class means to override something, under a name that nothing will ever use."""

import dis
import inspect
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from types import CodeType, FunctionType

LIKENESS = 0.75  # enough for "reward" and "get_rewards" to resemble "rewards"


def check_spelling(cls: type, base: type, optional: Collection[str]) -> None:
    """Raises ``TypeError`` for a method or flag that resembles one of ``optional``, which ``cls`` leaves out.

    A name that the class's own code uses is a helper, whatever it resembles. So is a method that could not
    do the other's job.
    """
    members = {
        name: value for each in cls.__mro__ if each not in base.__mro__ for name, value in vars(each).items()
    }
    used = _names_used(members.values())
    for name, value in members.items():
        if name.startswith("_") or name in used or hasattr(base, name):
            continue
        missing = [each for each in optional if each not in members and _could_be(value, getattr(base, each))]
        if meant := get_close_matches(name.lower(), missing, 1, LIKENESS):
            raise TypeError(
                f"{cls.__name__}.{name} is never used. Did you mean {meant[0]}? If not, call it _{name}"
            )


def _could_be(member: object, original: object) -> bool:
    """A method answers what it is asked, or else, like ``start``, is asked nothing and sets attributes."""
    if not (isinstance(member, FunctionType) and isinstance(original, FunctionType)):
        return isinstance(member, bool) and isinstance(original, bool)
    if _takes_arguments(original):
        return _takes_arguments(member)
    steps = dis.get_instructions(inspect.unwrap(member))
    return not _takes_arguments(member) and any(step.opname == "STORE_ATTR" for step in steps)


def _takes_arguments(method: FunctionType) -> bool:
    return len(inspect.signature(method).parameters) > 1


def _names_used(members: Iterable[object]) -> set[str]:
    """In these members' code, and in the functions of the same module that it calls."""
    used: set[str] = set()
    waiting = [function for member in members if (function := _function_in(member))]
    seen = set(waiting)
    while waiting:
        function = waiting.pop()
        names = _names(function.__code__)
        used |= names
        called = (_function_in(function.__globals__.get(name)) for name in names)
        found = {each for each in called if each and each.__module__ == function.__module__} - seen
        seen |= found
        waiting += found
    return used


def _function_in(member: object) -> FunctionType | None:
    """The plain function under a property, a class method or another decorator."""
    if isinstance(member, FunctionType) and not hasattr(member, "__wrapped__"):
        return member
    inner = (getattr(member, name, None) for name in ("__wrapped__", "fget", "func"))
    return next((_function_in(each) for each in inner if inspect.isroutine(each)), None)


def _names(code: CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*map(_names, inner))
