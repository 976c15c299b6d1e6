"""Loading and saving safetensors checkpoints: a file, an index, or their folder."""

import operator
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, overload

from . import _array, _dtypes, _native
from ._engines import Engine, engine_for
from ._frameworks import HOST_BACKEND, DLPack, Framework, adopt, device_of, export, framework_of
from ._task import Result, Task

Path = str | os.PathLike[str]
Slices = Mapping[str, slice | tuple[slice, ...]]


class TensorInfo(NamedTuple):
    dtype: str
    """As the file spells it, such as "BF16"."""
    shape: tuple[int, ...]


class Header(NamedTuple):
    tensors: dict[str, TensorInfo]
    metadata: dict[str, str]


def _open(path: Path) -> _native.Checkpoint:
    os.stat(os.fspath(path))  # it raises FileNotFoundError or its kin, with their errno
    return _native.Checkpoint(path)


def _text(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"ferry: {what} must be a string, not {value!r}")
    return value


def _tensors_in(model: _native.Checkpoint) -> dict[str, TensorInfo]:
    return {name: TensorInfo(dtype, tuple(shape)) for name, dtype, shape in model.tensors()}


def read_header(path: Path) -> Header:
    """What a checkpoint holds. It reads no tensor, and needs no GPU."""
    model = _open(path)
    return Header(_tensors_in(model), model.metadata())


def _dtype_of(name: str, info: TensorInfo) -> _dtypes.Dtype:
    if info.dtype not in _dtypes.IN_FILE:
        raise TypeError(f"ferry: the tensor {name!r} is {info.dtype}, whose elements share bytes")
    return _dtypes.IN_FILE[info.dtype]


def _engine_of(arrays: Iterable[tuple[str, DLPack]]) -> Engine:
    """With no arrays nothing touches a device, so the host backend serves."""
    devices, frameworks = set(), []
    for name, array in arrays:
        if (device := device_of(array)) is None:
            raise ValueError(f"ferry: the tensor {name!r} is not on a device")
        devices.add(device)
        frameworks.append(framework_of(array))
    if len(devices) > 1:
        raise ValueError("ferry: the tensors are on several devices; make one call for each")
    return engine_for(devices.pop() if devices else HOST_BACKEND, *dict.fromkeys(frameworks))


def _load(
    model: _native.Checkpoint,
    stored: Mapping[str, TensorInfo],
    arrays: Mapping[str, DLPack],
    slices: Slices,
    engine: Engine,
    finish: Callable[[], Result],
) -> Task[Result]:
    loads, tensors = _native.Loads(), []
    for name, array in arrays.items():
        info, cuts = stored[name], slices.get(name, ())
        cuts = cuts if isinstance(cuts, tuple) else (cuts,)
        if not all(isinstance(each, slice) for each in cuts):
            raise ValueError(f"ferry: the tensor {name!r} takes a slice for each leading axis, not {cuts}")
        if len(cuts) > len(info.shape):
            raise ValueError(f"ferry: the tensor {name!r} takes at most {len(info.shape)} slices, not {cuts}")
        kept = [range(length)[cut] for length, cut in zip(info.shape, cuts, strict=False)]
        tensors.append(export(array, engine.stream, written=True))
        shape = (*map(len, kept), *info.shape[len(kept) :])
        if shape != tuple(tensors[-1].shape):
            raise ValueError(f"ferry: the tensor {name!r} gives the shape {shape}, not {tuple(tensors[-1].shape)}")
        try:
            steps = [(each.start if each else 0, len(each), each.step) for each in kept]
            loads.add(model, name, _dtype_of(name, info).code, steps, tensors[-1])
        except ValueError as failure:
            raise ValueError(f"the tensor {name!r}: {failure}") from None
    with engine.lock:
        return Task(engine.native.load(loads, (engine, tensors)), finish)


@overload
def load_file(
    path: Path, *, framework: Framework = ..., device: int | None = ..., background: Literal[False] = ...
) -> dict[str, Any]: ...
@overload
def load_file(
    path: Path, *, framework: Framework = ..., device: int | None = ..., background: Literal[True]
) -> Task[dict[str, Any]]: ...
def load_file(
    path: Path, *, framework: Framework = "ferry", device: int | None = None, background: bool = False
) -> dict[str, Any] | Task[dict[str, Any]]:
    """Every tensor, as a new device array of that framework."""
    device = _array.chosen_device(framework, device)
    model = _open(path)
    stored = _tensors_in(model)
    arrays = {name: _array.empty(framework, each.shape, _dtype_of(name, each), device) for name, each in stored.items()}

    def adopted() -> dict[str, Any]:
        return {name: adopt(framework, each) for name, each in arrays.items()}

    task = _load(model, stored, arrays, {}, engine_for(device, framework), adopted)
    return task if background else task._result_or_cancel()


@overload
def load_into(
    path: Path,
    tensors: Mapping[str, DLPack],
    *,
    slices: Slices | None = ...,
    strict: bool = ...,
    background: Literal[False] = ...,
) -> list[str]: ...
@overload
def load_into(
    path: Path,
    tensors: Mapping[str, DLPack],
    *,
    slices: Slices | None = ...,
    strict: bool = ...,
    background: Literal[True],
) -> Task[list[str]]: ...
def load_into(
    path: Path,
    tensors: Mapping[str, DLPack],
    *,
    slices: Slices | None = None,
    strict: bool = True,
    background: bool = False,
) -> list[str] | Task[list[str]]:
    """Fills device arrays from the tensors of the same names, or from `slices` of those, and converts their dtypes.

    It returns the names that the checkpoint lacks. With `strict`, those are a `KeyError` instead.
    """
    model = _open(path)
    stored = _tensors_in(model)
    missing = [name for name in tensors if name not in stored]
    if strict and missing:
        raise KeyError(f"ferry: {os.fspath(path)} has no tensors {missing}")
    if unused := [name for name in slices or {} if name not in tensors]:
        raise KeyError(f"ferry: there are slices but no arrays for {unused}")
    found = {name: array for name, array in tensors.items() if name in stored}
    task = _load(model, stored, found, slices or {}, _engine_of(tensors.items()), lambda: missing)
    return task if background else task._result_or_cancel()


@overload
def save_file(
    tensors: Mapping[str, DLPack],
    path: Path,
    *,
    metadata: Mapping[str, str] | None = ...,
    shard_bytes: int = ...,
    background: Literal[False] = ...,
) -> None: ...
@overload
def save_file(
    tensors: Mapping[str, DLPack],
    path: Path,
    *,
    metadata: Mapping[str, str] | None = ...,
    shard_bytes: int = ...,
    background: Literal[True],
) -> Task[None]: ...
def save_file(
    tensors: Mapping[str, DLPack],
    path: Path,
    *,
    metadata: Mapping[str, str] | None = None,
    shard_bytes: int = 5_000_000_000,
    background: bool = False,
) -> Task[None] | None:
    """Writes device arrays. What was at the path stays whole until the new checkpoint is on the disk.

    A path that ends in ".json" is an index, with shards of at most `shard_bytes` beside it.
    """
    # The text is not normalised, since ".." after a symbolic link does not undo it.
    anchored = os.fsdecode(path) if os.path.isabs(path) else os.path.join(os.getcwd(), os.fsdecode(path))
    if not 0 <= (shard_bytes := operator.index(shard_bytes)) < 1 << 64:
        raise ValueError(f"ferry: shard_bytes cannot be {shard_bytes}")
    engine = _engine_of(tensors.items())
    writer, kept = _native.Writer(), []
    for key, value in (metadata or {}).items():
        writer.set_metadata(_text("a key of the metadata", key), _text("a value of the metadata", value))
    for name, array in tensors.items():
        kept.append(export(array, engine.stream))
        dtype = _dtypes.coded(kept[-1].dtype)
        if dtype.in_file is None:
            raise TypeError(f"ferry: the tensor {name!r} is {dtype.name}, which safetensors lacks")
        writer.add(_text("a tensor's name", name), dtype.in_file, kept[-1])
    with engine.lock:
        task = Task(engine.native.save(writer, anchored, shard_bytes, (engine, kept)), lambda: None)
    return task if background else task._result_or_cancel()
