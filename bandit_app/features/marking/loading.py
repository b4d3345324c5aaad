"""Running a student's file to get its class, afresh for every run."""

import inspect
import random
import sys
import time
from pathlib import Path
from types import CodeType, ModuleType

import numpy as np

from bandit_app import plugins
from bandit_app.features.marking.entry import Remark
from bandit_core import Strategy

MODULE = "bandit_entry"
GENERATORS = np.random.Generator, np.random.RandomState, random.Random


class Unplayable(Exception):
    def __init__(self, remark: Remark) -> None:
        self.remark = remark


class Source:
    """A file, and the class in it that is played: the one called ``wanted``, or else the last."""

    def __init__(self, file: Path, wanted: str | None) -> None:
        self._file, self._wanted = file, wanted
        self._code: CodeType = compile(file.read_bytes(), str(file), "exec", dont_inherit=True)
        self._neighbours: set[str] = set()  # the modules beside it that it imports
        self._generators: dict[tuple[str, str], object] = {}  # by owner and name
        before = set(sys.modules)
        module = self._execute()
        self._neighbours = {name for name in sys.modules.keys() - before if self._is_beside(name)}
        self.kind = self._pick(module)
        count = len(plugins.strategies_of(module))
        several = Remark("several", values={"count": count, "name": self.kind.__name__})
        self.remarks = [several] if count > 1 and not wanted else []

    @property
    def choose_line(self) -> int | None:
        code = inspect.unwrap(self.kind.choose).__code__
        return code.co_firstlineno if code.co_filename == str(self._file) else None

    def fresh(self) -> type[Strategy]:
        """The class from a new copy of the module, which shares only its random generators with the others.

        Otherwise ``rng = default_rng(42)`` at the top of the file would roll the same dice in every run.
        """
        kind = self._pick(self._execute())
        modules = [sys.modules[name] for name in (MODULE, *self._neighbours) if name in sys.modules]
        owners: list[ModuleType | type] = [*modules, *kind.__mro__]
        for owner in owners:
            for name, value in list(vars(owner).items()):
                if isinstance(value, GENERATORS):
                    setattr(owner, name, self._generators.setdefault((owner.__name__, name), value))
        return kind

    def one_for_each(self, runs: int, seconds: float) -> list[type[Strategy]]:
        """A fresh class for each run, unless that would take more than ``seconds``.

        That happens when the file tries its agent out as it loads. All runs then get the same class,
        and the engine refuses it if it keeps state outside ``self``.
        """
        start = time.process_time()
        first = self.fresh()
        if (time.process_time() - start) * runs > seconds:
            return [first] * runs
        return [first, *(self.fresh() for _ in range(runs - 1))]

    def _execute(self) -> ModuleType:
        for name in self._neighbours:
            sys.modules.pop(name, None)
        module = sys.modules[MODULE] = ModuleType(MODULE)
        module.__file__ = str(self._file)
        exec(self._code, vars(module))
        return module

    def _is_beside(self, name: str) -> bool:
        """By name and place together, since the folder may also hold a virtual environment."""
        package = self._file.parent / name.partition(".")[0]
        path = Path(vars(sys.modules[name]).get("__file__") or "") if sys.modules[name] else Path()
        return path == package.with_suffix(".py") or path.is_relative_to(package)

    def _pick(self, module: ModuleType) -> type[Strategy]:
        own = plugins.strategies_of(module)
        if not own:
            raise Unplayable(Remark("no_strategy"))
        if self._wanted is None:
            return own[-1]
        for same in (str, str.casefold):
            if named := [each for each in own if same(each.__name__) == same(self._wanted)]:
                return named[-1]
        found = ", ".join(each.__name__ for each in own)
        raise Unplayable(Remark("no_such_class", values={"name": self._wanted, "found": found}))
