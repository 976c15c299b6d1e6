"""What DLPack does not say about a framework: its current stream, and how to allocate in it.

A framework is imported only when a caller names it or passes one of its arrays.
"""

import sys
from importlib import import_module
from typing import Any, Literal, NamedTuple, Protocol

from . import _native

HOST_BACKEND = -1
"""A device that the CPU plays, for tests on a machine with no GPU."""

Framework = Literal["torch", "cupy", "jax", "numpy", "ferry"]

# DLPack's device types.
CPU, CUDA, CUDA_HOST, EXTENSION, MANAGED = 1, 2, 3, 12, 13

# CUDA's handles, which DLPack uses too.
LEGACY_STREAM, PER_THREAD_STREAM = 1, 2


class DLPack(Protocol):
    def __dlpack__(self, *args: Any, **kwargs: Any) -> Any: ...
    def __dlpack_device__(self) -> tuple[Any, int]: ...


class Stream(NamedTuple):
    handle: int
    owner: object
    """The framework's object, which keeps the stream alive."""


_CLASSES: dict[Framework, str] = {"torch": "Tensor", "cupy": "ndarray", "numpy": "ndarray", "jax": "Array"}


def framework_of(array: object) -> Framework:
    """It is "ferry" for an array of any other library."""
    for name, kind in _CLASSES.items():
        if isinstance(array, getattr(sys.modules.get(name), kind, ())):
            return name
    return "ferry"


def device_of(array: DLPack) -> int | None:
    """It is None for host memory."""
    if not hasattr(array, "__dlpack_device__"):
        raise TypeError(f"ferry: a {type(array).__name__} is no array that speaks DLPack")
    kind, ordinal = array.__dlpack_device__()
    if kind in (CPU, CUDA_HOST):
        return None
    if kind not in (CUDA, MANAGED, EXTENSION):
        raise ValueError(f"ferry: DLPack's device type {kind} is neither the host nor an NVIDIA GPU")
    if kind == EXTENSION and not type(array).__module__.startswith("ferry."):
        raise ValueError("ferry: the array is on a device of another library's own")
    return HOST_BACKEND if kind == EXTENSION else ordinal


def current_device(framework: Framework) -> int:
    if framework == "torch":
        return int(import_module("torch").cuda.current_device())
    return int(import_module("cupy").cuda.Device().id) if framework == "cupy" else 0


def current_stream(framework: Framework, device: int) -> Stream | None:
    """It is None for a framework that has no such thing."""
    if framework == "torch":
        stream = import_module("torch").cuda.current_stream(device)
        return Stream(stream.cuda_stream or LEGACY_STREAM, stream)
    if framework == "cupy":
        stream = import_module("cupy").cuda.get_current_stream(device)
        return Stream(stream.ptr or LEGACY_STREAM, stream)
    return None


def export(array: Any, stream: int | None = None, *, written: bool = False) -> _native.Tensor:
    """With a `stream`, that follows the framework's work on the array."""
    framework = framework_of(array)
    if framework == "torch":
        tensor = _native.Tensor(_torch_capsule(array, stream, written))
    else:
        tensor = _native.Tensor(_capsule(array, stream))
    if written and (framework == "jax" or not tensor.writable):
        raise ValueError("ferry: the destination is read-only")
    return tensor


def is_conj_or_neg(array: Any) -> bool:
    """Whether its values are the conjugates or the negatives of those in its memory, so that `export` gives a copy."""
    return framework_of(array) == "torch" and bool(array.is_conj() or array.is_neg())


def _capsule(array: DLPack, stream: int | None) -> object:
    """The array API standard has a consumer ask again, if the producer is older than DLPack 1.0."""
    try:
        return array.__dlpack__(stream=stream, max_version=(1, 1))
    except TypeError:
        return array.__dlpack__(stream=stream)


def _torch_capsule(tensor: Any, stream: int | None, written: bool) -> object:
    """A tensor's own `__dlpack__` refuses parameters, and devices other than the current one."""
    torch = import_module("torch")
    if tensor.layout != torch.strided or tensor.is_quantized or tensor.is_nested:
        raise ValueError("ferry moves only strided tensors that are neither quantized nor nested")
    if written and is_conj_or_neg(tensor):
        raise ValueError("ferry: the destination is a conjugated or negated view")
    plain = tensor.detach().resolve_conj().resolve_neg()
    if stream is not None and (own := torch.cuda.current_stream(tensor.device)).cuda_stream != (
        0 if stream == LEGACY_STREAM else stream
    ):
        own.synchronize()
    return torch.to_dlpack(plain)


def empty(framework: Framework, shape: tuple[int, ...], dtype: str, device: int) -> Any:
    """Device memory from the framework's own allocator, or None if it lets nobody write such memory."""
    if framework == "torch":
        torch = import_module("torch")
        return torch.empty(shape, dtype=getattr(torch, dtype), device=torch.device("cuda", device))
    if framework == "cupy":
        cupy = import_module("cupy")
        with cupy.cuda.Device(device):
            return cupy.empty(shape, dtype)
    return None


def adopt(framework: Framework, array: Any) -> Any:
    """The same memory as an array of that framework."""
    if framework == "ferry" or framework_of(array) == framework:
        return array
    result = import_module("jax.dlpack" if framework == "jax" else framework).from_dlpack(array)
    if framework == "jax" and result.dtype.name != array.dtype:
        raise ValueError(f"ferry: JAX would narrow {array.dtype} to {result.dtype}; set jax_enable_x64, or convert")
    return result
