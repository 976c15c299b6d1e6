"""The package with NumPy. Each test runs on the host backend and on a GPU."""

import gc
import json
import subprocess
import sys
import threading
import weakref
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial

import ferry
import numpy as np
import pytest
import safetensors.numpy


@pytest.fixture
def on_device(ordinal):
    return partial(ferry.to_device, device=ordinal)


def same(got, wanted):
    got = ferry.to_host(got) if isinstance(got, ferry.Array) else got
    return (got.shape, got.dtype, got.tobytes()) == (wanted.shape, wanted.dtype, wanted.tobytes())


def numbers(*shape, dtype="float32"):
    return np.random.default_rng(sum(shape)).integers(0, 100, shape).astype(dtype)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int64", "float16", "complex128"])
@pytest.mark.parametrize("shape", [(), (0, 3), (7,), (300, 1001)])
def test_arrays_come_back(shape, dtype, on_device, ordinal):
    array = numbers(*shape, dtype=dtype)
    device = on_device(array)
    assert (device.shape, device.dtype, device.device) == (shape, dtype, ordinal)
    assert same(device, array)
    assert ferry.to_host(device).flags.writeable


def test_any_layout_and_dtype(on_device):
    source = numbers(5, 6, 7).transpose(2, 0, 1)[::-1, :, ::2]
    source.flags.writeable = False
    device = on_device(source, dtype="bfloat16")
    assert same(ferry.to_host(device, dtype=np.float32), source)
    wide = on_device(np.zeros(source.shape))
    ferry.copy(device, wide)
    storage = np.full((3, 11, 7), -1.0, "float16")
    wanted = storage.copy()
    wanted[:, 1::2].T[...] = source
    ferry.copy(wide, storage[:, 1::2].T)
    assert same(storage, wanted)


def test_a_copy_keeps_its_arrays_until_it_is_done(on_device):
    source = numbers(1 << 20)
    wanted, watched = source.copy(), weakref.ref(source)
    device, result = on_device(np.zeros_like(source)), np.zeros_like(source)
    ferry.copy(source, device, non_blocking=True)
    del source
    gc.collect()
    assert watched() is not None
    second = on_device(result)
    ferry.copy(device, second, non_blocking=True)
    arrived = ferry.copy(second, result, non_blocking=True)
    arrived.wait()
    assert arrived.done()
    assert same(result, wanted)
    assert watched() is None


def test_a_result_outlives_everything_else(on_device):
    part = ferry.to_host(on_device(np.arange(1000)))[10:12]
    gc.collect()
    assert part.tolist() == [10, 11]


def test_other_threads_run_during_a_copy(on_device):
    device = on_device(numbers(1 << 22))
    started, ran = threading.Event(), []
    thread = threading.Thread(target=lambda: ran.append(started.wait()))
    thread.start()
    interval = sys.getswitchinterval()
    # Now this thread keeps the GIL unless a call releases it.
    sys.setswitchinterval(1000)
    try:
        started.set()
        for _ in range(1000):
            if ran:
                break
            ferry.to_host(device)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_threads_share_a_device(on_device):
    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(lambda n: same(on_device(numbers(n, 999)), numbers(n, 999)), range(1, 60)))


def test_a_producer_from_before_dlpack_1(on_device):
    array = numbers(3)

    class Old:
        __dlpack_device__ = array.__dlpack_device__

        def __dlpack__(self, stream=None):
            return array.__dlpack__(stream=stream)

    assert same(on_device(Old(), dtype="F64"), array.astype("float64"))


def test_a_finalizer_may_call_the_package(on_device):
    source, device, seen = numbers(9), on_device(numbers(9)), []
    weakref.finalize(source, lambda: seen.append(ferry.to_host(device)))
    sent = ferry.copy(source, device, non_blocking=True)
    while not sent.done():
        pass
    del source, sent
    ferry.to_host(device)
    assert same(seen[0], numbers(9))


def test_the_host_backend_and_a_gpu_do_not_mix_on_gpu(gpu):
    modelled, real = (ferry.to_device(numbers(3), device=each) for each in (ferry.HOST_BACKEND, gpu))
    for pair in ((modelled, real), (real, modelled)):
        with pytest.raises(ValueError, match="share no memory"):
            ferry.copy(*pair)


def test_refusals_are_ordinary_exceptions(on_device):
    host, device = numbers(2, 3), on_device(numbers(2, 3))
    for error, words, call in [
        (ValueError, r"shapes differ: \(3, 2\) and \(2, 3\)", lambda: ferry.copy(host.T, device)),
        (ValueError, "neither side", lambda: ferry.copy(host, host.copy())),
        (ValueError, "read-only", lambda: ferry.copy(device, np.broadcast_to(host, (2, 3)))),
        (ValueError, "overlap", lambda: ferry.copy(device, np.lib.stride_tricks.as_strided(host, strides=(4, 4)))),
        (ValueError, "round it yourself", lambda: on_device(host, dtype="int32")),
        (ValueError, "only integers", lambda: on_device(host, dtype="bool")),
        (ValueError, "did not fit", lambda: on_device(np.array([300]), dtype="uint8")),
        (ValueError, "on a device", lambda: ferry.to_host(host)),
        (ValueError, "framework", lambda: on_device(host, framework="numpy")),
        (TypeError, "no dtype", lambda: on_device(host, dtype="real")),
        (TypeError, "NumPy has no", lambda: ferry.to_host(device, dtype="bfloat16")),
        (TypeError, "to_host", lambda: np.asarray(device)),
        (TypeError, "mask", lambda: ferry.BlockPool([device]).select(np.array([False, True]))),
        (TypeError, "DLPack", lambda: ferry.copy([1.0], device)),
        (RuntimeError, "driver|GPU|device", lambda: ferry.to_device(host, device=999)),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert same(device, numbers(2, 3))


@pytest.mark.parametrize("ids_on_device", [False, True])
def test_block_pools(ids_on_device, on_device, ordinal):
    storage = numbers(8, 3, 4, 5)
    host_planes = [storage[:, layer] for layer in range(3)]
    layers = [on_device(np.zeros((6, 4, 5), "float32")) for _ in range(3)]
    spill, cache = ferry.BlockPool(host_planes, device=ordinal), ferry.BlockPool(layers)
    place = on_device if ids_on_device else np.asarray

    ferry.copy(spill.select([7, 2, -1]), cache.select(place(np.array([0, 5, 1], "int32"))))
    ferry.copy(cache.select(place(np.array([5]))), cache.select(range(3, 4)), non_blocking=True).wait()
    wanted = np.zeros((6, 3, 4, 5), "float32")
    wanted[[0, 5, 3]] = storage[[7, 2, 2]]
    assert all(same(layers[layer], wanted[:, layer]) for layer in range(3))

    rows = np.zeros((2, 2, 4, 5), "float32")
    ferry.copy(cache.planes(1, 2).select([3, 0]), rows)
    assert same(rows, wanted[[3, 0], 1:].transpose(1, 0, 2, 3))

    with pytest.raises(ValueError, match="id"):
        ferry.copy(spill.select([0]), cache.select(place(np.array([6]))))
    with pytest.raises(ValueError, match="dtypes differ"):
        ferry.copy(cache.select([0]), np.zeros(60, "int32"))
    with pytest.raises(ValueError, match=r"shapes differ: \(4, 5\) and \(5, 4\)"):
        ferry.copy(cache.planes(0, 1).select([0]), ferry.BlockPool([on_device(numbers(6, 5, 4))]).select([0]))
    with pytest.raises(ValueError, match="contiguous"):
        ferry.BlockPool([storage[:, :, 0]], device=ordinal)


@pytest.fixture
def weights():
    return {"a": numbers(6, 8), "é.b": numbers(5, dtype="int16"), "mask": numbers(4, 2) > 50, "none": numbers(0, 2)}


@pytest.fixture
def checkpoint(tmp_path, weights):
    safetensors.numpy.save_file(weights, tmp_path / "model.safetensors", {"k": "v"})
    return tmp_path / "model.safetensors"


def test_load_and_save_agree_with_safetensors(checkpoint, weights, tmp_path, ordinal):
    header = ferry.read_header(checkpoint)
    assert (header.tensors["a"], header.metadata) == (("F32", (6, 8)), {"k": "v"})
    loaded = ferry.load_file(checkpoint, device=ordinal)
    assert loaded.keys() == weights.keys()
    ferry.save_file(loaded, tmp_path / "again.safetensors", metadata={"x": "y"})
    again = safetensors.numpy.load_file(tmp_path / "again.safetensors")
    assert all(same(loaded[name], each) and same(again[name], each) for name, each in weights.items())
    assert ferry.read_header(tmp_path / "again.safetensors").metadata == {"x": "y"}


def test_load_into_slices_and_converts(checkpoint, weights, on_device):
    tensors = {
        "a": on_device(np.zeros((6, 2), "float16")),
        "é.b": on_device(np.zeros(3, "int16")),
        "mask": on_device(np.zeros((1, 2), "bool")),
        "tied": on_device(np.ones(1)),
    }
    slices = {"a": np.s_[:, 4:6], "é.b": np.s_[::-2], "mask": np.s_[3:]}
    with pytest.raises(KeyError, match="tied"):
        ferry.load_into(checkpoint, tensors, slices=slices)
    with pytest.raises(ValueError, match=r"'a' gives the shape \(6, 8\), not \(6, 2\)"):
        ferry.load_into(checkpoint, tensors, strict=False)
    assert not ferry.to_host(tensors["a"]).any()
    assert ferry.load_into(checkpoint, tensors, slices=slices, strict=False) == ["tied"]
    for name, cut in slices.items():
        assert same(tensors[name], weights[name][cut].astype(tensors[name].dtype))


def test_background_work(checkpoint, weights, tmp_path, ordinal):
    loading = ferry.load_file(checkpoint, device=ordinal, background=True)
    assert loading.result() is loading.result()
    assert loading.done()
    assert loading.progress() == (sum(each.nbytes for each in weights.values()),) * 2
    index = tmp_path / "shards" / "model.safetensors.index.json"
    with pytest.raises(OSError, match="shards"):
        ferry.save_file(loading.result(), index, background=True).result()
    index.parent.mkdir()
    ferry.save_file(loading.result(), index, shard_bytes=100, background=True).result()
    assert len(list(index.parent.glob("*.safetensors"))) == 2
    assert same(ferry.load_file(index.parent, device=ordinal)["a"], weights["a"])


def test_a_cancelled_save_leaves_the_old_file(checkpoint, on_device):
    before = checkpoint.read_bytes()
    large = on_device(np.zeros(1 << 22))
    saving = ferry.save_file(dict.fromkeys(map(str, range(200)), large), checkpoint, background=True)
    saving.cancel()
    with pytest.raises(CancelledError):
        saving.result()
    assert checkpoint.read_bytes() == before


def test_a_save_goes_where_the_system_resolves_its_path(tmp_path, on_device, monkeypatch):
    (tmp_path / "runs" / "7").mkdir(parents=True)
    (tmp_path / "latest").symlink_to("runs/7")
    monkeypatch.chdir(tmp_path)
    tensors = {"a": on_device(numbers(3))}
    ferry.save_file(tensors, "latest/../w")
    with pytest.raises(OSError, match="new"):
        ferry.save_file(tensors, "new/")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["latest", "runs"]
    assert list(ferry.read_header("runs/w").tensors) == ["a"]


def test_a_finished_save_lets_go_of_its_arrays(tmp_path, on_device):
    array = on_device(numbers(3))
    # Each export that is alive holds a reference to its type.
    exports = partial(sys.getrefcount, ferry._native.Tensor)
    gc.collect()
    before = exports()
    gc.disable()
    try:
        with pytest.raises(OSError, match="none"):
            ferry.save_file({"a": array}, tmp_path / "none" / "w")
        task = ferry.save_file({"a": array}, tmp_path / "w", background=True)
        held = exports()
        task.result()
        after = exports()
    finally:
        gc.enable()
    assert held > after == before


def test_bad_arguments_of_files_are_named(checkpoint, on_device):
    array = on_device(numbers(6, 8))
    for error, words, call in [
        (TypeError, "integer", lambda: ferry.save_file({}, checkpoint, shard_bytes=5e9)),
        (ValueError, "shard_bytes", lambda: ferry.save_file({}, checkpoint, shard_bytes=-1)),
        (TypeError, "metadata must be a string", lambda: ferry.save_file({}, checkpoint, metadata={"step": 1})),
        (TypeError, "name must be a string", lambda: ferry.save_file({1: array}, checkpoint)),
        (TypeError, "PathLike", lambda: ferry.read_header(None)),
        (ValueError, "leading axis", lambda: ferry.load_into(checkpoint, {"a": array}, slices={"a": np.s_[..., :]})),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert "mask" in ferry.read_header(checkpoint).tensors


def test_a_tensor_with_too_many_axes_is_refused(tmp_path, ordinal):
    header = json.dumps({"a": {"dtype": "U8", "shape": [1] * 129, "data_offsets": [0, 1]}}).encode()
    (tmp_path / "w").write_bytes(len(header).to_bytes(8, "little") + header + b"x")
    with pytest.raises(ValueError, match="129"):
        ferry.load_file(tmp_path / "w", device=ordinal)


@pytest.mark.parametrize("start", ["save()", "multiprocessing.get_context('fork').Process(target=save).start()"])
def test_the_end_of_a_program_waits_for_its_saves(start, tmp_path, ordinal):
    program = f"""
import ferry, multiprocessing, numpy, threading, time
def save():
    global tasks
    tensors = {{"a": ferry.to_device(numpy.ones(1 << 22), device={ordinal})}}
    tasks = [ferry.save_file(tensors, path, background=True) for path in ("w", "missing/w")]
    threading.Thread(target=lambda: time.sleep(99), daemon=True).start()
{start}
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True, cwd=tmp_path)
    assert ended.stderr.count(b"OSError") == 1
    assert ferry.read_header(tmp_path / "w").tensors == {"a": ("F64", (1 << 22,))}


def test_bad_files_are_named(tmp_path, ordinal):
    with pytest.raises(FileNotFoundError, match="missing"):
        ferry.load_file(tmp_path / "missing\udcff", device=ordinal)
    (tmp_path / "pointer").write_text("version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises((OSError, ValueError), match="LFS"):
        ferry.read_header(tmp_path / "pointer")


def test_a_program_may_end_with_work_in_flight(checkpoint, ordinal):
    program = f"""
import ferry, numpy, sys, threading
host = numpy.ones(1 << 22)
device = ferry.to_device(host, device={ordinal})
ferry.copy(host, device, non_blocking=True)
task = ferry.load_file({str(checkpoint)!r}, device={ordinal}, background=True)
def prefetch():
    while True:
        ferry.to_host(device)
threading.Thread(target=prefetch, daemon=True).start()
ferry.to_host(device)
assert not {{"torch", "cupy", "jax"}} & sys.modules.keys()
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")
