"""Calls the library that bridge.cpp builds."""

import ctypes
from typing import Any

_pointer_of = ctypes.pythonapi.PyCapsule_GetPointer
_pointer_of.restype = ctypes.c_void_p
_pointer_of.argtypes = [ctypes.py_object, ctypes.c_char_p]


class Bridge:
    def __init__(self, library: str, on_gpu: bool) -> None:
        self._copy = ctypes.CDLL(library).ferry_copy
        self._copy.restype = ctypes.c_char_p
        self._copy.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int]
        self._on_gpu = on_gpu

    def copy(self, source: Any, destination: Any) -> None:
        capsules = [source.__dlpack__(), destination.__dlpack__()]
        if failure := self._copy(*(_pointer_of(each, b"dltensor") for each in capsules), self._on_gpu):
            raise RuntimeError(failure.decode())
