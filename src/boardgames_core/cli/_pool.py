"""Worker processes that leave Ctrl-C to the main one."""

from __future__ import annotations

import contextlib
import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from ..errors import check_int
from ._choices import own_classes

P = ParamSpec("P")
T = TypeVar("T")


@contextlib.contextmanager
def workers(jobs: int, rules_files: Sequence[str]) -> Iterator[Executor | None]:
    """Give an executor, or none for one job. Any error stops the workers at once."""
    if check_int("--jobs", jobs, 1, 1024) == 1:
        yield None
        return
    with _Pool(jobs, multiprocessing.get_context("spawn"), _start_worker, (rules_files,)) as pool:
        try:
            yield pool
        except BaseException:
            for worker in multiprocessing.active_children():  # a batch can take minutes
                worker.terminate()
            raise


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with _interrupts_held():
            future = super().submit(fn, *args, **kwargs)
        # When its workers are stopped, Python 3.11's pool prints a traceback for a cancelled job.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """Delay Ctrl-C. A worker that starts meanwhile inherits that, until it can ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(rules_files: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    own_classes(rules_files)
