"""Strategies and worlds from Python files, which only whoever starts the program can name."""

import os
import re
import sys
import threading
import traceback
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from bandit_app.text.i18n import UserError
from bandit_core import Agent, Strategy, World, register
from bandit_core.strategies import KINDS
from bandit_core.world import WORLD_KINDS

VARIABLE = "BANDIT_ARENA_PLUGINS"  # paths, separated as in PATH; worker processes inherit it
_PREFIX = "bandit_plugin_"
_loading = threading.RLock()  # a server's first visitors may all load the plugins at once


def load(path: str | Path) -> ModuleType:
    """Run the file, and register its strategies and worlds. Loading a file again does nothing."""
    with _loading:
        return _load(Path(path))


def _load(path: Path) -> ModuleType:
    registries: list[dict[str, Any]] = [KINDS, WORLD_KINDS]
    earlier = [dict(kinds) for kinds in registries]
    if loaded := sys.modules.get(_PREFIX + path.stem):
        if path.resolve() != Path(loaded.__file__ or ""):
            raise UserError("error.plugin_twice", path=str(path), other=loaded.__file__)
        return loaded
    if path.suffix.lower() != ".py" or not path.is_file():
        raise UserError("error.plugin_missing", path=str(path))
    try:
        module = _execute(path.resolve())
        defined: list[Sequence[type]] = [strategies_of(module), _worlds_of(module)]
        if not any(defined):
            raise UserError("error.plugin_empty", path=str(path))
        for classes, known in zip(defined, earlier, strict=True):
            _register(path, classes, known)
    except Exception as error:
        failed = UserError("error.plugin_failed", path=str(path), cause=describe_failure(error))
        for kinds, known in zip(registries, earlier, strict=True):
            kinds.clear()
            kinds.update(known)  # the file may have called ``register`` itself
        sys.modules.pop(_PREFIX + path.stem, None)
        raise (error if isinstance(error, UserError) else failed) from None
    return module


def _register(path: Path, classes: Sequence[Any], earlier: dict[str, Any]) -> None:
    owners = {kind: owner for kind, owner in earlier.items() if owner.__module__.startswith(_PREFIX)}
    for declared in classes:
        if (owner := owners.setdefault(declared.kind, declared)) is not declared:
            other = sys.modules[owner.__module__].__file__
            raise UserError("error.plugin_clash", kind=declared.kind, path=str(path), other=other)
        register(declared)


def _execute(path: Path) -> ModuleType:
    """Run the file as a module, under a name that lets its classes be sent to workers."""
    name = _PREFIX + path.stem
    loader = SourceFileLoader(name, str(path))
    module = sys.modules[name] = module_from_spec(ModuleSpec(name, loader))
    module.__file__ = str(path)
    loader.exec_module(module)
    return module


def _defined_in(module: ModuleType) -> list[type]:
    classes = dict.fromkeys(value for value in vars(module).values() if isinstance(value, type))
    return [each for each in classes if each.__module__ == module.__name__]


def strategies_of(module: ModuleType) -> list[type[Strategy]]:
    """The playable classes that ``module`` defines, in the order of their definitions."""
    own = [each for each in _defined_in(module) if issubclass(each, Strategy)]
    return [strategy for strategy in own if strategy.choose not in (Strategy.choose, Agent.choose)]


def _worlds_of(module: ModuleType) -> list[type[World]]:
    return [each for each in _defined_in(module) if issubclass(each, World) and each.means is not World.means]


def describe_failure(error: Exception) -> str:
    """``error``, with the plugin's line that led to it. A worker sends its traceback as text only."""
    paths = {module.__file__ for name, module in list(sys.modules.items()) if name.startswith(_PREFIX)}
    frames = re.findall(r'File "(.+)", line (\d+), in ', "".join(traceback.format_exception(error)))
    place = next((f" ({Path(path).name}:{line})" for path, line in reversed(frames) if path in paths), "")
    return f"{type(error).__name__}: {error}{place}"


def load_from_environment() -> list[ModuleType]:
    return [load(path) for path in os.environ.get(VARIABLE, "").split(os.pathsep) if path]
