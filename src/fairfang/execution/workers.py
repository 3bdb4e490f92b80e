"""Daemon threads that take work from one queue. An executor would wait at exit for a stuck game."""

import queue
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from fairfang_kernels.support.inputs import InputError
from fairfang_kernels.support.threads import start_thread

T = TypeVar("T")


class Workers:
    """Some threads, each of which does one piece of work at a time."""

    def __init__(self, threads: int) -> None:
        self.threads, self.is_stopped = threads, False
        self._todo = queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]()
        for started in range(threads):
            try:
                start_thread(self._serve)
            except MemoryError:
                self.stop()
                raise InputError(
                    f"--threads: the system has room for only {started} of {threads}; ask for fewer"
                ) from None

    def _serve(self) -> None:
        while (queued := self._todo.get()) and not self.is_stopped:
            work, future = queued
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Queue some work for the next free thread."""
        future = Future[T]()
        self._todo.put((work, future))
        return future

    def stop(self) -> None:
        """Have each thread end after its present work, without waiting for it."""
        self.is_stopped = True
        for _ in range(self.threads):
            self._todo.put(None)
