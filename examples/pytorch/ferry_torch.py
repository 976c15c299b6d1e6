"""Moves ordinary CPU tensors to and from a GPU at the speed of the link.

The first import builds ferry_torch.cpp, and PyTorch keeps the result. Neither function records a
gradient.
"""

from pathlib import Path

import torch
from torch.utils import cpp_extension

_here = Path(__file__).resolve().parent

cpp_extension.load(
    "ferry_torch_ops",
    [str(_here / "ferry_torch.cpp")],
    extra_cflags=["-std=c++20", "-O2"],
    extra_include_paths=[str(_here.parents[1] / "include")],
    with_cuda=True,
    is_python_module=False,
)


def upload(tensor: torch.Tensor, device: torch.device | str | int = "cuda") -> torch.Tensor:
    """As `tensor.to(device)`. On return `tensor` is free, and the current stream sees the result."""
    return torch.ops.ferry.upload(tensor.detach(), torch.device(device))


def download(tensor: torch.Tensor) -> torch.Tensor:
    """As `tensor.cpu()`. It follows the work on the current stream."""
    return torch.ops.ferry.download(tensor.detach())
