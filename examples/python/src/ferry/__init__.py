"""Copies between the host and NVIDIA GPUs, for any framework that speaks DLPack."""

from ._array import Array
from ._blocks import BlockPool, Selection
from ._checkpoints import Header, TensorInfo, load_file, load_into, read_header, save_file
from ._copy import copy, to_device, to_host
from ._engines import Pending
from ._frameworks import HOST_BACKEND
from ._task import Task

__all__ = [
    "HOST_BACKEND",
    "Array",
    "BlockPool",
    "Header",
    "Pending",
    "Selection",
    "Task",
    "TensorInfo",
    "copy",
    "load_file",
    "load_into",
    "read_header",
    "save_file",
    "to_device",
    "to_host",
]
