"""Strategies from Python files. Only whoever starts the program names them, never a visitor or a link."""

import importlib.util
import os
import re
import sys
import traceback
from functools import cache
from pathlib import Path
from types import ModuleType

from bandit_app.text.i18n import UserError
from bandit_core import Strategy, register

VARIABLE = "BANDIT_ARENA_PLUGINS"  # paths, separated as in PATH; worker processes inherit it
_PREFIX = "bandit_plugin_"


@cache
def load(path: Path) -> ModuleType:
    """Run the file, and register every strategy that it defines."""
    name = _PREFIX + path.stem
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
        cause = describe_failure(error)
        del sys.modules[name]
        raise UserError("error.plugin_failed", path=str(path), cause=cause) from None
    if not found:
        del sys.modules[name]
        raise UserError("error.plugin_empty", path=str(path))
    return module


def describe_failure(error: Exception) -> str:
    """``error``, with the plugin's line that led to it. A worker sends its traceback as text only."""
    paths = {module.__file__ for name, module in list(sys.modules.items()) if name.startswith(_PREFIX)}
    frames = re.findall(r'File "(.+)", line (\d+), in ', "".join(traceback.format_exception(error)))
    place = next((f" ({Path(path).name}:{line})" for path, line in reversed(frames) if path in paths), "")
    return f"{type(error).__name__}: {error}{place}"


def _is_strategy_of(module: str, value: object) -> bool:
    defined_here = isinstance(value, type) and issubclass(value, Strategy) and value.__module__ == module
    return defined_here and getattr(value, "choose", None) is not Strategy.choose


def load_from_environment() -> list[ModuleType]:
    return [load(Path(path).resolve()) for path in os.environ.get(VARIABLE, "").split(os.pathsep) if path]
