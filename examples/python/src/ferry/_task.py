"""Loads and saves that run in the background."""

import atexit
import os
import threading
import traceback
import weakref
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from . import _native

Result = TypeVar("Result")


class Task(Generic[Result]):
    """Work on another thread. It keeps its arrays alive until `result` has been called.

    Dropping it waits, and prints a failure that nobody saw. So does the end of the program.
    """

    def __init__(self, work: _native.Task, finish: Callable[[], Result]) -> None:
        self._work = work
        self._finish = finish
        self._outcome: list[Result] | Exception | None = None
        self._unseen = True
        self._process = os.getpid()
        self._lock = threading.Lock()
        _alive.add(self)

    def done(self) -> bool:
        return self._work.wait_for(0)

    def progress(self) -> tuple[int, int]:
        """The bytes that are done, and all bytes."""
        return self._work.progress()

    def cancel(self) -> None:
        """Does not wait. Unless the work ends first, `result` raises `concurrent.futures.CancelledError`."""
        self._unseen = False
        self._work.cancel()

    def result(self) -> Result:
        """Waits, and returns what the blocking call would, or raises what it would."""
        # Python runs signal handlers only between these waits.
        while not self._work.wait_for(0.1):
            pass
        with self._lock:
            self._unseen = False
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
            # A failure's traceback refers to this task, and that cycle would keep the caller's arrays alive.
            self._outcome = None

    def _close(self) -> None:
        if self._process != os.getpid():
            return
        self._work.wait_for(float("inf"))
        if self._unseen:
            try:
                self.result()
            except Exception:
                traceback.print_exc()

    def __del__(self) -> None:
        self._close()


_alive: weakref.WeakSet[Task[Any]] = weakref.WeakSet()


@atexit.register
def _close_all() -> None:
    """Python does not promise to destroy objects at exit, and an unfinished save would be lost."""
    for each in list(_alive):
        each._close()


# A process that multiprocessing has forked runs these functions at its end, but not those of atexit.
threading._register_atexit(_close_all)  # type: ignore[attr-defined]
