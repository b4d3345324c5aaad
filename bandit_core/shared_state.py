"""Noticing that an agent keeps what it learns in a place that all its runs share.

All runs take each step together, each with a copy of the agent. A module's variables, a class's attributes,
a closure and a default argument are not copied, so through them every run would learn from all the others.
"""

import dis
import inspect
import sys
import zlib
from array import array
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

DEPTH = 6  # of the containers within containers that are looked into
OURS = {"bandit_core", "bandit_app"}
NOT_USERS = OURS | sys.stdlib_module_names
INSTALLED = {"site-packages", "dist-packages"}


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

    That includes the user's other modules, but no installed library. A list that it only appends to is a
    log, and harmless. So is a random generator.
    """

    def __init__(self, agent: type) -> None:
        self._agent = agent
        classes = [each for each in agent.__mro__[:-1] if each.__module__.partition(".")[0] not in OURS]
        self._home = {each.__module__ for each in classes}  # such as a notebook, which has no file
        self._owners: list[type | ModuleType] = [*classes]
        self._functions: dict[FunctionType, set[str]] = {}  # with the names that each reads
        self._explore()
        self._before = self._contents()

    def check(self) -> None:
        """Raises ``SharedStateError`` if any of it has changed."""
        for (owner, name), contents in self._contents().items():
            if contents != self._before.get((owner, name)):
                raise SharedStateError(self._agent.__name__, name)
        if self._explore():  # an import inside a function has run by now
            self._before = self._contents()

    def _explore(self) -> bool:
        """Notes all the user's code that the known code names, and returns whether any of it is new."""
        known = len(self._owners) + len(self._functions)
        members = [
            value for owner in self._owners if isinstance(owner, type) for value in vars(owner).values()
        ]
        imported = [sys.modules.get(name) for each in self._functions for name in _imports(each.__code__)]
        for value in (*members, *imported, *self._places().values()):
            self._note(value)
        grown = len(self._owners) + len(self._functions) > known
        if grown:
            self._explore()
        return grown

    def _note(self, value: object) -> None:
        if isinstance(value, staticmethod | classmethod | property):
            value = value.fget if isinstance(value, property) else value.__func__
        if isinstance(value, FunctionType):
            for function in (value, inspect.unwrap(value)):
                if isinstance(function, FunctionType) and self._is_users(
                    function.__globals__.get("__name__")
                ):
                    self._functions.setdefault(function, _names_read(function.__code__))
        else:
            owner = value if isinstance(value, type | ModuleType) else type(value)
            module = owner.__module__ if isinstance(owner, type) else owner.__name__
            if self._is_users(module) and owner not in self._owners:
                self._owners.append(owner)

    def _is_users(self, module: Any) -> bool:
        if module in self._home:
            return True
        known = getattr(sys.modules.get(module), "__dict__", {})
        path = known.get("__file__") or next(iter(known.get("__path__", ())), None)
        if not path or module.partition(".")[0] in NOT_USERS:
            return False
        return INSTALLED.isdisjoint(Path(path).parts)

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
        values |= function.__kwdefaults__ or {}
        return ((name, value) for name, value in values.items() if name in read)

    def _places(self) -> dict[tuple[object, str], object]:
        """The value of every attribute and variable that the known code reads, by its owner and name."""
        read = set().union(*self._functions.values())
        places: dict[tuple[object, str], object] = {
            (owner, name): value
            for owner in (*self._owners, *self._functions)
            for name, value in vars(owner).items()
            if name in read
        }
        for function in self._functions:
            places |= {(function, name): value for name, value in self._variables(function)}
        return places

    def _contents(self) -> dict[tuple[object, str], object]:
        return {place: self._summary(value, DEPTH) for place, value in self._places().items()}

    def _summary(self, value: Any, depth: int) -> object:
        """Equal for equal data. It is ``None`` for what is neither plain data nor an object of the user's."""
        if isinstance(value, Number | str | np.bool_):
            return repr(value)
        if hasattr(type(value), "to_numpy"):  # a table or a column of pandas
            value = value.to_numpy()
        if isinstance(value, np.ndarray):
            if not value.dtype.hasobject:
                return zlib.crc32(value.tobytes())
            value = list(value.flat)
        if isinstance(value, dict):
            value = list(value.items())
        if depth and isinstance(value, list | tuple | set | deque | array | bytearray):
            return [self._summary(item, depth - 1) for item in value]
        if depth and (isinstance(value, SimpleNamespace) or self._is_users(type(value).__module__)):
            return self._summary(object.__getstate__(value), depth - 1)  # its attributes, also in slots
        return None


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Including those of the lambdas, comprehensions and functions inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


@lru_cache(1024)
def _global_names(code: CodeType) -> set[str]:
    return {each.argval for each in _instructions(code) if each.opname == "LOAD_GLOBAL"}


@lru_cache(1024)
def _imports(code: CodeType) -> list[str]:
    return [each.argval for each in _instructions(code) if each.opname == "IMPORT_NAME"]


@lru_cache(1024)
def _names_read(code: CodeType) -> set[str]:
    """The variables and attributes that it loads for anything but ``.append``, or imports by another name."""
    read = set()
    for load, following in pairwise(_instructions(code)):
        if following.opname == "IMPORT_NAME":  # the list of names after ``from ... import``
            continue
        loads = "LOAD_" in load.opname and load.opname != "LOAD_CLOSURE" and following.argval != "append"
        if loads or (load.opname == "IMPORT_FROM" and following.argval != load.argval):
            names = load.argval if isinstance(load.argval, tuple) else (load.argval,)
            read |= {name for name in names if isinstance(name, str)}
    return read
