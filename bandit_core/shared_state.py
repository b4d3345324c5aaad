"""Noticing that an agent keeps what it learns in a place that all its runs share.

All runs take each step together, each with a copy of the agent. A module's variables, a class's attributes,
a closure and a default argument are not copied, so through them every run would learn from all the others.
"""

import dis
import inspect
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from numbers import Number
from types import CodeType, FunctionType

import numpy as np

DEPTH = 6  # of the containers within containers that are looked into


class SharedStateError(ValueError):
    """The agent changes and also reads ``name``, which all its runs share."""

    def __init__(self, agent: str, name: str) -> None:
        super().__init__(agent, name)
        self.agent, self.name = agent, name

    def __str__(self) -> str:
        return (
            f"{self.agent} changes {self.name!r}, which all its runs share, so each would learn from the "
            f"others. Give every run its own: set self.{self.name} in start(), and use that"
        )


class SharedState:
    """What the code of ``agent`` can read outside its instance, as it stands now.

    A list that it only appends to is a log, and harmless. So is a random generator.
    """

    def __init__(self, agent: type) -> None:
        self._agent = agent
        self._classes = [each for each in agent.__mro__[:-1] if _is_users(each.__module__)]
        self._modules = {each.__module__ for each in self._classes}
        self._functions: dict[FunctionType, set[str]] = {}  # with the names that each reads
        for owner in self._classes:
            for value in vars(owner).values():
                self._follow(value)
        self._before = self._contents()

    def check(self) -> None:
        """Raises ``SharedStateError`` if any of it has changed."""
        for (owner, name), contents in self._contents().items():
            if contents != self._before.get((owner, name)):
                raise SharedStateError(self._agent.__name__, name)

    def _follow(self, value: object) -> None:
        """Notes a function or class of the user's, and the others that its code names."""
        function = value.__func__ if isinstance(value, staticmethod | classmethod) else value
        function = value.fget if isinstance(value, property) else function
        if type(function).__module__ in self._modules:  # an object of a helper class
            function = type(function)
        if isinstance(function, type) and function.__module__ in self._modules:
            if function not in self._classes:
                self._classes.append(function)
                for member in vars(function).values():
                    self._follow(member)
        elif isinstance(function, FunctionType) and function.__module__ in self._modules:
            function = inspect.unwrap(function)
            if function not in self._functions:
                self._functions[function] = set(_names_read(function.__code__))
                for _, reached in self._variables(function):
                    self._follow(reached)

    def _variables(self, function: FunctionType) -> Iterator[tuple[str, object]]:
        """The globals, closure variables and default arguments that it reads."""
        code, read = function.__code__, self._functions[function]
        named = sorted(_global_names(code) & function.__globals__.keys())
        values = {name: function.__globals__[name] for name in named}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # not assigned yet
                values[name] = cell.cell_contents
        arguments = reversed(code.co_varnames[: code.co_argcount])
        values |= zip(arguments, reversed(function.__defaults__ or ()), strict=False)
        return ((name, value) for name, value in values.items() if name in read)

    def _contents(self) -> dict[tuple[object, str], object]:
        read = set().union(*self._functions.values())
        places: dict[tuple[object, str], object] = {
            (owner, name): value
            for owner in self._classes
            for name, value in vars(owner).items()
            if name in read
        }
        for function in self._functions:
            places |= {(function, name): value for name, value in self._variables(function)}
        return {place: self._summary(value, DEPTH) for place, value in places.items()}

    def _summary(self, value: object, depth: int) -> object:
        """Equal for equal data. It is ``None`` for what is neither plain data nor an object of the user's."""
        if isinstance(value, Number | str | np.bool_):
            return repr(value)
        if isinstance(value, np.ndarray):
            return zlib.crc32(value.tobytes())
        if isinstance(value, dict):
            value = list(value.items())
        if depth and isinstance(value, list | tuple | set | deque):
            return [self._summary(item, depth - 1) for item in value]
        if depth and type(value).__module__ in self._modules:
            return self._summary(getattr(value, "__dict__", None), depth - 1)
        return None


def _is_users(module: str) -> bool:
    return module.partition(".")[0] != "bandit_core"


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Including those of the lambdas, comprehensions and functions inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _global_names(code: CodeType) -> set[str]:
    return {each.argval for each in _instructions(code) if each.opname == "LOAD_GLOBAL"}


def _names_read(code: CodeType) -> Iterator[str]:
    """The variables and attributes that it loads for anything but ``.append``."""
    for load, following in pairwise(_instructions(code)):
        if "LOAD_" in load.opname and load.opname != "LOAD_CLOSURE" and following.argval != "append":
            names = load.argval if isinstance(load.argval, tuple) else (load.argval,)
            yield from (name for name in names if isinstance(name, str))
