"""One engine for each stream that is in use, and the copies that each has in flight."""

import atexit
import threading
from collections import OrderedDict, deque
from contextlib import suppress

from . import _native
from ._frameworks import HOST_BACKEND, PER_THREAD_STREAM, Framework, current_stream

_MOST_ENGINES = 32


class Pending:
    """A copy that may still be running. It keeps its arrays alive, and dropping it does not wait."""

    def __init__(self, copy: _native.Pending | None = None) -> None:
        self._copy = copy
        self._lock = threading.Lock()

    def done(self) -> bool:
        # While another thread waits for it, the answer is not known yet.
        if self._lock.locked():
            return self._copy is None
        with self._lock:
            return self._copy is None or self._copy.ready()

    def wait(self) -> None:
        """Blocks until it is done, and lets go of its arrays."""
        with self._lock:
            try:
                if self._copy is not None:
                    self._copy.wait()
            finally:
                self._copy = None


class Engine:
    def __init__(self, native: _native.Engine, device: int, stream: int | None) -> None:
        self.device = device
        self.is_lent = stream is not None
        self.stream = None if device == HOST_BACKEND else stream or native.stream()
        self.in_flight: deque[Pending] = deque()
        self.native = native
        self.lock = threading.RLock()
        """One thread at a time may use the engine. That thread's signal handlers and finalizers may too."""

    def forget_finished(self) -> None:
        """Lets go of the arrays of finished copies. Call it with the lock held."""
        while self.in_flight:
            # It is taken out before it is asked, since a signal handler's copy may change the queue meanwhile.
            oldest = self.in_flight.popleft()
            if not oldest.done():
                self.in_flight.appendleft(oldest)
                return


_lock = threading.RLock()
_roots: dict[int, _native.Engine] = {}
_allocators: dict[int, _native.Allocator] = {}
_engines: OrderedDict[tuple[int, int | None, int], Engine] = OrderedDict()


def engine_for(device: int, *frameworks: Framework) -> Engine:
    """That of the current stream of the first framework that has one, or else of ferry's own stream."""
    stream = next(filter(None, (current_stream(each, device) for each in frameworks)), None)
    handle = stream.handle if stream else None
    key = device, handle, threading.get_ident() if handle == PER_THREAD_STREAM else 0
    with _lock:
        if key not in _engines:
            # A device's engines are forks of one, so that they share their threads.
            if device not in _roots:
                _roots[device] = _native.Engine(device)
            root = _roots[device]
            _engines[key] = Engine(root.fork(*stream) if stream else root.fork(), device, handle)
        _engines.move_to_end(key)
        found = _engines[key]
        evicted = _engines.popitem(last=False)[1] if len(_engines) > _MOST_ENGINES else None
    if evicted:
        # Its destructor would wait too, but with the GIL held. Its failures belong to no call of this thread.
        with evicted.lock, suppress(RuntimeError, ValueError):
            evicted.native.synchronize()
    return found


def allocate(device: int, size: int) -> _native.Memory:
    with _lock:
        if device not in _allocators:
            _allocators[device] = _native.Allocator(device)
        return _allocators[device].allocate(size)


@atexit.register
def _close() -> None:
    """The engines wait for their work while the frameworks' streams and memory are still there."""
    for each in (_engines, _roots, _allocators):
        each.clear()
