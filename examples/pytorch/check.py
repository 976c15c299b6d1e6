#!/usr/bin/env python3
"""Checks ferry_torch against PyTorch's own copies, then times both at 1 GiB.

It ends with status 1 for a wrong result, and with 77 where there is no PyTorch or no GPU.
"""

import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NoReturn


def skip(reason: str) -> NoReturn:
    print(f"skipped: {reason}")
    sys.exit(77)


try:
    import torch
except ImportError:
    skip("no PyTorch")
if not torch.cuda.is_available():
    skip("PyTorch sees no GPU")

from ferry_torch import download, upload  # noqa: E402

DTYPES = [
    torch.bool,
    torch.uint8,
    torch.int8,
    torch.int16,
    torch.int32,
    torch.int64,
    torch.float8_e4m3fn,
    torch.float16,
    torch.bfloat16,
    torch.float32,
    torch.float64,
    torch.complex64,
    torch.complex128,
]

VIEWS: dict[str, Callable[[torch.Tensor], torch.Tensor]] = {
    "whole": lambda t: t,
    "scalar": lambda t: t[1, 2, 3, 4],
    "empty": lambda t: t[:, :0],
    "tail": lambda t: t[2:],
    "crop": lambda t: t[:, :, 3:-2, 5:-7],
    "steps": lambda t: t[::2, 1::3, :, ::5],
    "column": lambda t: t[..., 7],
    "permuted": lambda t: t.permute(0, 2, 3, 1),
    "permuted crop": lambda t: t.permute(3, 1, 0, 2)[1:-1, :, ::2],
    "broadcast": lambda t: t[:, :1, :, :1].expand(-1, 3, -1, 9),
    "windows": lambda t: t.unfold(3, 8, 3),
    "conjugate": lambda t: t.conj()[1:, 1:],
}


def require(condition: object, what: object) -> None:
    if not condition:
        sys.exit(f"wrong: {what}")


def bytes_of(tensor: torch.Tensor) -> torch.Tensor:
    packed = torch.empty(tensor.shape, dtype=tensor.dtype)
    return packed.copy_(tensor).reshape(-1).view(torch.uint8)


def require_same(got: torch.Tensor, wanted: torch.Tensor, what: str) -> None:
    def layout(t: torch.Tensor) -> tuple[object, ...]:
        strides = [stride for stride, size in zip(t.stride(), t.shape, strict=True) if size > 1 and t.numel()]
        return t.device, t.dtype, t.shape, strides

    require(layout(got) == layout(wanted), f"{what}: {layout(got)}, not {layout(wanted)}")
    require(torch.equal(bytes_of(got), bytes_of(wanted)), f"{what}: the values")


def check_values() -> None:
    shapes = [(4, 5, 11, 23), (6, 7, 129, 257)]
    for dtype in DTYPES:
        for shape in shapes:
            drawn = torch.randn(shape, dtype=dtype if dtype.is_complex else torch.float32) * 40
            host = drawn > 0 if dtype is torch.bool else drawn.to(dtype)
            device = host.to("cuda")
            for name, view in VIEWS.items():
                what = f"{name} of {dtype} {shape}"
                require_same(upload(view(host)), view(host).to("cuda"), f"upload, {what}")
                require_same(download(view(device)), view(device).cpu(), f"download, {what}")
    print(f"{len(DTYPES)} dtypes x {len(shapes)} shapes x {len(VIEWS)} views agree each way")


def check_stream(seed: int) -> None:
    """Both calls must take their place between other work on a busy stream."""
    host = torch.full((1 << 22,), seed)
    with torch.cuda.stream(torch.cuda.Stream()):
        busy = torch.rand(4096, 4096, device="cuda")
        for _ in range(10):
            busy = busy @ busy
        device = upload(host)
        host.zero_()
        require(bool((download(device + 1) == seed + 1).all()), "the order on a stream")


def check_behaviour() -> None:
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(check_stream, range(1, 9)))

    before = torch.cuda.memory_allocated()
    device = upload(torch.ones(1 << 18).pin_memory())
    require(torch.cuda.memory_allocated() - before == device.nbytes, "PyTorch's allocator")
    require(download(device).resize_(1 << 20)[: 1 << 18].sum() == 1 << 18, "a resized result")

    misuses: dict[str, Callable[[], object]] = {
        "from the CPU to a CUDA device": lambda: upload(device),
        "takes a CUDA tensor": lambda: download(torch.ones(1)),
        "only strided tensors": lambda: upload(torch.eye(2).to_sparse()),
    }
    for words, misuse in misuses.items():
        try:
            misuse()
        except RuntimeError as error:
            require(words in str(error), error)
        else:
            require(False, f"nothing said that it {words}")
    print("streams, threads, the allocator and refusals are right")


def seconds(copy: Callable[[], object]) -> float:
    """The median of five after a warm-up, with the final wait and without freeing the result."""
    times = []
    for _ in range(6):
        torch.cuda.synchronize()
        start = time.perf_counter()
        result = copy()
        torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
        del result
    return statistics.median(times[1:])


def measure() -> None:
    device = torch.rand(1 << 14, 1 << 14, device="cuda")
    host = device.cpu()
    require(torch.equal(upload(host), device) and torch.equal(download(device), host), "1 GiB")
    crop = host[:, 1024:-1024]
    up = seconds(lambda: upload(host))
    rows = [
        ('.to("cuda")', host, up, lambda: host.to("cuda"), 4),
        ('.pin_memory().to("cuda")', host, up, lambda: host.pin_memory().to("cuda"), 1.5),
        (".cpu()", host, seconds(lambda: download(device)), device.cpu, 8),
        ('a crop\'s .to("cuda")', crop, seconds(lambda: upload(crop)), lambda: crop.to("cuda"), 0),
    ]
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}, 1 GiB of float32")
    print(f"{'call':26}{'PyTorch':>12}{'ferry':>12}{'ratio':>8}  target")
    for name, tensor, ours, copy, target in rows:
        theirs = seconds(copy)
        speeds = "".join(f"{tensor.nbytes / each / 1e9:7.1f} GB/s" for each in (theirs, ours))
        verdict = f"{target}x, {'met' if theirs / ours >= target else 'MISSED'}" if target else ""
        print(f"{name:26}{speeds}{theirs / ours:7.1f}x  {verdict}")


if __name__ == "__main__":
    torch.manual_seed(0)
    check_values()
    check_behaviour()
    measure()
