"""Pools of equal blocks, such as a paged cache or an embedding table."""

import copy
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from . import _native
from ._array import chosen_device
from ._engines import engine_for
from ._frameworks import DLPack, device_of, export, framework_of, is_conj_or_neg


class BlockPool:
    """Arrays of one shape and dtype, whose first axis counts blocks. Each is a plane, such as one layer's cache.

    The pool keeps them alive. For planes on the host, `device` is the one that they will be copied to or from.
    """

    def __init__(self, planes: Sequence[DLPack], *, device: int | None = None) -> None:
        if hasattr(planes, "__dlpack__") or not planes:
            raise TypeError("ferry: a block pool takes a list of planes; for one plane, write [array]")
        self._first = planes[0]
        self._device = device_of(self._first)
        engine = (
            engine_for(chosen_device("ferry", device))
            if self._device is None
            else engine_for(self._device, framework_of(self._first))
        )
        if any(device_of(each) != self._device for each in planes):
            raise ValueError("ferry: the planes are not all on one device, or all on the host")
        if any(map(is_conj_or_neg, planes)):
            raise ValueError("ferry: a plane is a conjugated or negated view")
        self._tensors = [export(each, None if self._device is None else engine.stream) for each in planes]
        first = self._tensors[0]
        if not first.shape or 0 in first.shape:
            raise ValueError(f"ferry: a plane of shape {tuple(first.shape)} has no blocks")
        if any((each.shape, each.dtype) != (first.shape, first.dtype) for each in self._tensors):
            raise ValueError("ferry: the planes differ in shape or dtype")
        self._writable = all(each.writable for each in self._tensors) and "jax" not in map(framework_of, planes)
        with engine.lock:
            self._pool = engine.native.pool(self._tensors)

    def planes(self, first: int, count: int) -> Self:
        """The pool of `count` of its planes."""
        if min(first, count) < 0:
            raise ValueError(f"ferry: there are no {count} planes from plane {first}")
        part = copy.copy(self)
        part._pool = self._pool.planes(first, count)
        return part

    def select(self, ids: Iterable[int] | DLPack) -> "Selection":
        """These blocks of every plane, for `copy`. A negative id skips its pair.

        Ids on the host are read now. Those on the device are int32 or int64, and are read in stream order.
        """
        listed: Any = ids
        if hasattr(ids, "__dlpack__") and device_of(listed) is not None:
            return Selection(self, listed)
        listed = list(listed.tolist() if hasattr(listed, "tolist") else listed)
        if any(isinstance(each, bool) for each in listed):
            raise TypeError("ferry: select takes the ids of blocks, not a mask")
        return Selection(self, list(map(operator.index, listed)))


@dataclass(frozen=True)
class Selection:
    """What `BlockPool.select` gives."""

    _pool: BlockPool
    _ids: list[int] | DLPack

    def _arrays(self) -> list[DLPack]:
        return [self._pool._first] + ([] if isinstance(self._ids, list) else [self._ids])

    def _export(self, stream: int | None, written: bool) -> tuple[_native.Selection, _native.Tensor, object]:
        """The operand, a plane, and what must be kept alive."""
        if written and not self._pool._writable:
            raise ValueError("ferry: the destination is read-only")
        if self._pool._device is not None:
            export(self._pool._first, stream)  # so that the stream follows the framework's work on the planes
        ids = self._ids if isinstance(self._ids, list) else export(self._ids, stream)
        return _native.Selection(self._pool._pool, ids), self._pool._tensors[0], (self, ids)
