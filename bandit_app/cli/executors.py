"""Where a study runs: in this process, in local processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from typing import Any

import cloudpickle

from bandit_app import plugins
from bandit_app.cli import streams
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.packing import Packing

CONNECT_SECONDS = 10


def chosen(t: Texts, workers: int | None, scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if scheduler is not None:
        return cluster(t, scheduler)
    return processes(workers) if workers and workers > 1 else nullcontext()


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("spawn")  # the same on every system, and safe beside threads
    with (
        ProcessPoolExecutor(count, context, initializer=_start_worker) as pool,
        _Relay(pool, 2 * count) as relay,
    ):
        try:
            yield relay
        except BaseException:
            pool.shutdown(wait=False)  # no worker starts after this
            for worker in multiprocessing.active_children():  # the pool would wait for their shards
                worker.kill()
            raise


class _Relay(ThreadPoolExecutor):
    """Holds the tasks that wait, and hands ``pool`` only those that can no longer be cancelled.

    Python 3.11's process pool prints a traceback if it loses a worker while it holds a cancelled task.
    Workers also start outside the main thread this way, where no signal can cut their start short.
    """

    def __init__(self, pool: Executor, in_flight: int) -> None:
        super().__init__(in_flight)
        self._pool = pool

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(lambda: self._pool.submit(fn, *args, **kwargs).result())


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    sys.stdout = sys.stderr
    plugins.load_from_environment()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(t: Texts, address: str) -> Iterator[Executor]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise UserError("cli.needs_dask") from None
    try:
        distributed.comm.get_address_host_port(address)
    except ValueError:
        raise UserError("cli.bad_scheduler", address=address) from None
    for module in plugins.load_from_environment():
        cloudpickle.register_pickle_by_value(module)
    with _without_logging():
        try:
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise streams.Failure("cli.no_scheduler", address=address, cause=str(error)) from None
        with client:
            if not client.nthreads():
                streams.tell(t("cli.no_workers", address=address))
            yield Packing(client.get_executor(pure=False))


@contextmanager
def _without_logging() -> Iterator[None]:
    """Dask logs a traceback of each problem that it also raises."""
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
