"""Loads and saves that run in the background."""

import os
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from . import _native

Result = TypeVar("Result")


class Task(Generic[Result]):
    """Work on another thread. It keeps its arrays alive. Dropping it waits, and prints a failure that nobody saw."""

    def __init__(self, work: _native.Task, finish: Callable[[], Result]) -> None:
        self._work = work
        self._finish = finish
        self._outcome: list[Result] | Exception | None = None
        self._cancelled = False
        self._process = os.getpid()
        self._lock = threading.Lock()

    def done(self) -> bool:
        return self._work.wait_for(0)

    def progress(self) -> tuple[int, int]:
        """The bytes that are done, and all bytes."""
        return self._work.progress()

    def cancel(self) -> None:
        """Does not wait. Unless the work ends first, `result` raises `concurrent.futures.CancelledError`."""
        self._cancelled = True
        self._work.cancel()

    def result(self) -> Result:
        """Waits, and returns what the blocking call would, or raises what it would."""
        # Python runs signal handlers only between these waits.
        while not self._work.wait_for(0.1):
            pass
        with self._lock:
            if self._outcome is None:
                try:
                    self._work.get()
                    self._outcome = [self._finish()]
                except Exception as failure:
                    self._outcome = failure
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome[0]

    def _result_or_cancel(self) -> Result:
        """For a blocking call, whose work must not go on after an interrupt."""
        try:
            return self.result()
        finally:
            self.cancel()
            self._work.wait_for(float("inf"))

    def __del__(self) -> None:
        if self._process != os.getpid():
            return
        self._work.wait_for(float("inf"))
        if self._outcome is None and not self._cancelled:
            self._work.get()
