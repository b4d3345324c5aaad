"""An executor whose tasks run in child processes."""

import pickle
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from bandit_app import plugins
from bandit_app.work.child import Channel, Child, ChildEnded


class Pool(ThreadPoolExecutor):
    """Each thread hands its tasks to a child of its own. Shutting down ends unfinished tasks at once."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        self._children: dict[threading.Thread, Child] = {}
        self._stopping = threading.Event()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._call, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._stopping.set()
        super().shutdown(cancel_futures=True)
        for child in self._children.values():
            child.close()

    def _call(self, task: Callable[[], Any]) -> Any:
        child = self._children.get(threading.current_thread())
        if not (child and child.alive):
            child = self._children[threading.current_thread()] = Child(serve)
        try:
            with child.limited(wanted=lambda: not self._stopping.is_set()):
                child.send(task)
                value, error = child.receive()
        except ChildEnded as ended:
            raise BrokenExecutor from ended
        if error:
            raise error
        return value


def serve(pool: Channel) -> None:
    """Answers each task with its value and its exception, of which one is ``None``."""
    plugins.load_from_environment()
    while task := pool.receive_bytes():
        try:
            pool.send((pickle.loads(task)(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())  # pickling drops the traceback itself
            pool.send((None, error))
