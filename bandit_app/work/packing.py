"""Tasks for processes that cannot import a strategy's class, or would find an older one by its name."""

import pickle
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any

import cloudpickle


class Packing(Executor):
    """Sends each task with the code of the classes from ``__main__`` and from modules registered by value."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._executor.submit(_unpack_and_call, cloudpickle.dumps(partial(fn, *args, **kwargs)))


def _unpack_and_call(task: bytes) -> Any:
    return pickle.loads(task)()
