"""Copies between arrays, and to new ones."""

from typing import Any

from . import _array, _dtypes, _native
from ._array import Array
from ._blocks import Selection
from ._engines import Engine, Pending, engine_for
from ._frameworks import HOST_BACKEND, DLPack, Framework, adopt, device_of, export, framework_of


def _export(
    operand: DLPack | Selection, engine: Engine, written: bool
) -> tuple[_native.Tensor | _native.Selection, _native.Tensor, object]:
    """The operand, a tensor with its dtype, and what must be kept alive."""
    if isinstance(operand, Selection):
        return operand._export(engine.stream, written)
    tensor = export(operand, None if device_of(operand) is None else engine.stream, written=written)
    return tensor, tensor, tensor


def copy(source: DLPack | Selection, destination: DLPack | Selection, *, non_blocking: bool = False) -> Pending:
    """Copies between two arrays of one shape, with any strides, and converts between their dtypes.

    At least one is on a device, and the copy goes on its framework's current stream. On return the source is free,
    and the result is there for the host or for that stream. With `non_blocking`, that holds once the result is done.
    """
    arrays = [
        array for each in (destination, source) for array in (each._arrays() if isinstance(each, Selection) else [each])
    ]
    on_device = [(device, array) for array in arrays if (device := device_of(array)) is not None]
    if not on_device:
        raise ValueError("ferry: neither side of the copy is on a device")
    if len({device == HOST_BACKEND for device, _ in on_device}) > 1:
        raise ValueError("ferry: the host backend and a GPU share no memory; copy through the host")
    engine = engine_for(on_device[0][0], *(framework_of(array) for _, array in on_device))
    given, given_as, given_kept = _export(source, engine, written=False)
    wanted, wanted_as, wanted_kept = _export(destination, engine, written=True)
    converts = given_as.dtype != wanted_as.dtype
    selections = sum(isinstance(each, Selection) for each in (source, destination))
    if selections == 0:
        if given_as.shape != wanted_as.shape:
            raise ValueError(f"ferry: the shapes differ: {tuple(given_as.shape)} and {tuple(wanted_as.shape)}")
    elif converts:
        raise ValueError("ferry: blocks do not convert, and the dtypes differ")
    elif selections == 2 and given_as.shape[1:] != wanted_as.shape[1:]:
        raise ValueError(
            f"ferry: the blocks' shapes differ: {tuple(given_as.shape[1:])} and {tuple(wanted_as.shape[1:])}"
        )

    with engine.lock:
        engine.forget_finished()
        if non_blocking:
            started = _native.Pending((given_kept, wanted_kept))
            engine.native.copy(given, wanted, started)
            engine.in_flight.append(pending := Pending(started))
            return pending
        engine.native.copy(given, wanted, None)
        # After a plain copy across the link, the framework's own stream orders the rest.
        if converts or len(on_device) > 1 or not engine.is_lent:
            engine.native.synchronize()
    return Pending()


def to_device(
    array: DLPack, *, device: int | None = None, dtype: object = None, framework: Framework | None = None
) -> Any:
    """A row-major copy on a device, which is by default the framework's current one.

    The framework is by default the array's own, and for NumPy it is "ferry", which gives an `Array`.
    """
    own = framework_of(array)
    framework = framework or ("ferry" if own == "numpy" else own)
    device = _array.chosen_device(framework, device)
    device_of(array)  # it refuses what is no array
    described = export(array)
    element = _dtypes.coded(described.dtype) if dtype is None else _dtypes.named(dtype)
    result = _array.empty(framework, tuple(described.shape), element, device)
    copy(array, result)
    return adopt(framework, result)


def to_host(array: DLPack, *, dtype: object = None, framework: Framework | None = None) -> Any:
    """A row-major copy of a device array, in ordinary host memory.

    The framework is by default the array's own, and for CuPy and an `Array` it is "numpy".
    """
    own, device = framework_of(array), device_of(array)
    if device is None:
        raise ValueError("ferry: to_host takes an array on a device")
    framework = framework or (own if own in ("torch", "jax") else "numpy")
    if framework not in ("torch", "jax", "numpy", "ferry"):
        raise ValueError(f'ferry: the framework of host arrays is "torch", "jax", "numpy" or "ferry", not {framework}')
    engine = engine_for(device, own)
    source = export(array, engine.stream)
    element = _dtypes.coded(source.dtype) if dtype is None else _dtypes.named(dtype)
    if framework == "numpy" and element.name.startswith(("bfloat", "float8")):
        raise TypeError(f"ferry: NumPy has no {element.name}; pass another dtype or framework")
    with engine.lock:
        engine.forget_finished()
        memory = engine.native.to_host(source, element.code)
    return adopt(framework, Array(memory, tuple(source.shape), element, None))
