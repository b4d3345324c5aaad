"""Strategies from Python files. Only whoever starts the program names them, never a visitor or a link."""

import importlib.util
import os
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

from bandit_app.i18n import UserError
from bandit_core import Strategy, register

VARIABLE = "BANDIT_ARENA_PLUGINS"  # paths, separated as in PATH; worker processes inherit it


@cache
def load(path: Path) -> ModuleType:
    """Run the file, and register every strategy that it defines."""
    name = f"bandit_plugin_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None or not path.is_file():
        raise UserError("error.plugin_missing", path=str(path))
    if name in sys.modules:
        raise UserError("error.plugin_twice", path=str(path))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        found = [register(value) for value in vars(module).values() if _is_strategy_of(name, value)]
    except Exception as error:
        del sys.modules[name]
        raise UserError(
            "error.plugin_failed", path=str(path), cause=f"{type(error).__name__}: {error}"
        ) from None
    if not found:
        del sys.modules[name]
        raise UserError("error.plugin_empty", path=str(path))
    return module


def _is_strategy_of(module: str, value: object) -> bool:
    defined_here = isinstance(value, type) and issubclass(value, Strategy) and value.__module__ == module
    return defined_here and getattr(value, "choose", None) is not Strategy.choose


def load_from_environment() -> list[ModuleType]:
    return [load(Path(path).resolve()) for path in os.environ.get(VARIABLE, "").split(os.pathsep) if path]
