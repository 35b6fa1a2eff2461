"""Carries the jobs of a search to a `concurrent.futures.Executor`. The library decides which to send, and when."""

from __future__ import annotations

import os
import queue
import socket
import threading
import time
from concurrent.futures import Executor, Future

from . import _native
from .errors import InputError

#: Asking Dask's scheduler takes a round trip, so one answer serves for this many seconds.
_COUNT_WORKERS_EVERY = 1.0
#: Dask pauses a worker that holds 80% of its memory.
_USABLE_MEMORY = 0.7

_this_thread = threading.local()


def solve_region(job: bytes) -> bytes:
    """What a worker runs. Executors find it by this name, which therefore stays in every release."""
    if not hasattr(_this_thread, "worker"):
        _this_thread.worker = _native.Worker(f"{socket.gethostname()}:{os.getpid()}")
    worker: _native.Worker = _this_thread.worker
    return worker.solve(job)


class Jobs:
    """The jobs that one search has out on an executor."""

    def __init__(self, executor: Executor) -> None:
        if hasattr(executor, "get_executor"):
            raise InputError("executor= is a client; give executor=client.get_executor()")
        if not hasattr(executor, "submit"):
            raise InputError(f"executor= must be a concurrent.futures.Executor, not {type(executor).__name__}")
        self._executor = executor
        self._outstanding: set[Future[bytes]] = set()
        self._ended: queue.SimpleQueue[tuple[int, Future[bytes]]] = queue.SimpleQueue()
        # The interface of an executor does not tell its size. The standard pools and Dask each have a way.
        self._cores: int | None = getattr(executor, "_max_workers", None)
        self._dask = getattr(executor, "_client", None) if type(executor).__name__ == "ClientExecutor" else None
        self._next_count = 0.0
        self._memory: int | None = None
        if self._dask is not None:
            workers = self._dask.scheduler_info()["workers"].values()
            shares = [each["memory_limit"] / each["nthreads"] for each in workers if each["memory_limit"]]
            self._memory = int(_USABLE_MEMORY * min(shares)) if shares else None

    def capacity(self) -> tuple[int | None, int | None]:
        """How many jobs can run at once now, and the bytes for each, as far as those are known."""
        if self._dask is not None and time.monotonic() >= self._next_count:
            self._cores = sum(self._dask.nthreads().values())
            self._next_count = time.monotonic() + _COUNT_WORKERS_EVERY
        return self._cores, self._memory

    def submit(self, ticket: int, job: bytes) -> None:
        """Start a job."""
        # By default Dask names a task by a hash of its bytes, and would answer a second try with the first's failure.
        options = {} if self._dask is None else {"pure": False}
        future = self._executor.submit(solve_region, job, **options)
        self._outstanding.add(future)
        future.add_done_callback(lambda ended: self._ended.put((ticket, ended)))

    def receive(self, timeout: float) -> tuple[int, bytes | str] | None:
        """The ticket of the next job to end, with its result or why it has none."""
        try:
            ticket, future = self._ended.get(timeout=timeout)
        except queue.Empty:
            return None
        self._outstanding.discard(future)
        if future.cancelled():
            return ticket, "it was cancelled"
        error = future.exception()
        return ticket, future.result() if error is None else f"{type(error).__name__}: {error}"

    def cancel(self) -> None:
        """Cancel what is outstanding. The executor is the caller's, and stays open."""
        while self._outstanding:
            self._outstanding.pop().cancel()
        # Dask keeps a result for as long as anything refers to its future.
        while not self._ended.empty():
            self._ended.get()
