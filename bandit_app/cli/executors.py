"""Where a study runs: in this process, in local processes, or on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module

import cloudpickle

from bandit_app import plugins
from bandit_app.cli import streams
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.packing import Packing
from bandit_app.work.pool import Pool

CONNECT_SECONDS = 10


def chosen(t: Texts, workers: int | None, scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if scheduler is not None:
        return cluster(t, scheduler)
    return Pool(workers) if workers and workers > 1 else nullcontext()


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
