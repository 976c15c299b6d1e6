"""Moves ordinary CPU tensors to and from a GPU at the speed of the link, with the layouts that PyTorch would give.

It needs the package of ../python. Neither function records a gradient.
"""

import ctypes
import mmap

import ferry
import torch

_HUGE_PAGE = 2 << 20
_madvise = ctypes.CDLL(None).madvise
_madvise.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]


def _filled(result: torch.Tensor, tensor: torch.Tensor) -> torch.Tensor:
    try:
        ferry.copy(tensor, result)
    except ValueError as refusal:
        raise RuntimeError(refusal) from None
    return result


def upload(tensor: torch.Tensor, device: torch.device | str | int = "cuda") -> torch.Tensor:
    """As `tensor.to(device)`. On return `tensor` is free, and the current stream sees the result."""
    device = torch.device(device)
    if not tensor.is_cpu or device.type != "cuda":
        raise RuntimeError(f"ferry.upload goes from the CPU to a CUDA device, not from {tensor.device} to {device}")
    return _filled(torch.empty_like(tensor.detach(), device=device), tensor)


def download(tensor: torch.Tensor) -> torch.Tensor:
    """As `tensor.cpu()`. It follows the work on the current stream."""
    if not tensor.is_cuda:
        raise RuntimeError(f"ferry.download takes a CUDA tensor, not one on {tensor.device}")
    # PyTorch allocates the result, so that it can be resized. Faults on small pages would take most of the time.
    result = torch.empty_like(tensor.detach(), device="cpu")
    if result.layout == torch.strided and result.nbytes >= 2 * _HUGE_PAGE:
        skipped = -result.data_ptr() % _HUGE_PAGE
        _madvise(result.data_ptr() + skipped, (result.nbytes - skipped) // _HUGE_PAGE * _HUGE_PAGE, mmap.MADV_HUGEPAGE)
    return _filled(result, tensor)
