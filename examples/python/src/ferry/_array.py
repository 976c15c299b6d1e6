"""Arrays in memory of ferry's own."""

import math
import operator
from importlib import import_module
from typing import Any

from . import _engines, _frameworks, _native
from ._dtypes import Dtype
from ._frameworks import CPU, CUDA, EXTENSION, HOST_BACKEND, Framework

_MOST_AXES = 128  # nanobind ends the process for more


class Array:
    """A row-major array that ferry allocated. Any framework's `from_dlpack` takes it with no copy."""

    def __init__(self, memory: _native.Memory, shape: tuple[int, ...], dtype: Dtype, device: int | None) -> None:
        if len(shape) > _MOST_AXES:
            raise ValueError(f"ferry: an array has at most {_MOST_AXES} axes, not {len(shape)}")
        self._view = memory.view(shape, dtype.code, _place_of(device))
        self._shape, self._dtype, self._device = shape, dtype.name, device

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    @property
    def dtype(self) -> str:
        return self._dtype

    @property
    def device(self) -> int | None:
        """It is None for host memory."""
        return self._device

    def __dlpack__(self, **options: Any) -> Any:
        return self._view.__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _place_of(self._device)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if self._device is not None:
            raise TypeError("ferry: the array is on a device; call ferry.to_host")
        numpy = import_module("numpy")
        return numpy.array(numpy.from_dlpack(self), dtype, copy=copy)

    def __repr__(self) -> str:
        return f"ferry.Array(shape={self.shape}, dtype={self.dtype}, device={self.device})"


def _place_of(device: int | None) -> tuple[int, int]:
    return (CPU, 0) if device is None else (EXTENSION, 0) if device == HOST_BACKEND else (CUDA, device)


def empty(framework: Framework, shape: tuple[int, ...], dtype: Dtype, device: int) -> Any:
    """Writable device memory that `_frameworks.adopt` turns into an array of that framework."""
    made = _frameworks.empty(framework, shape, dtype.name, device)
    if made is not None:
        return made
    return Array(_engines.allocate(device, math.prod(shape) * dtype.code[1] // 8), shape, dtype, device)


def chosen_device(framework: Framework, device: int | None) -> int:
    """Refuses a device on which the framework has no arrays."""
    if framework not in ("torch", "cupy", "jax", "ferry"):
        raise ValueError(f'ferry: the framework of device arrays is "torch", "cupy", "jax" or "ferry", not {framework}')
    if device is None:
        return _frameworks.current_device(framework)
    if (device := operator.index(device)) < HOST_BACKEND:
        raise ValueError(f"ferry: a device is a GPU's number or ferry.HOST_BACKEND, not {device!r}")
    if device == HOST_BACKEND and framework != "ferry":
        raise ValueError(f'ferry: {framework} has no arrays on the host backend; pass framework="ferry"')
    return device
