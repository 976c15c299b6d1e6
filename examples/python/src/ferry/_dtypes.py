"""Element types, as the frameworks, DLPack and safetensors name them."""

from typing import NamedTuple


class Dtype(NamedTuple):
    name: str
    code: tuple[int, int]
    """DLPack's type code, and the bits of an element."""
    in_file: str | None


_ALL = [
    *(Dtype(f"int{bits}", (0, bits), f"I{bits}") for bits in (8, 16, 32, 64)),
    *(Dtype(f"uint{bits}", (1, bits), f"U{bits}") for bits in (8, 16, 32, 64)),
    *(Dtype(f"float{bits}", (2, bits), f"F{bits}") for bits in (16, 32, 64)),
    Dtype("bfloat16", (4, 16), "BF16"),
    Dtype("complex64", (5, 64), "C64"),
    Dtype("complex128", (5, 128), None),
    Dtype("bool", (6, 8), "BOOL"),
    Dtype("float8_e4m3fn", (10, 8), "F8_E4M3"),
    Dtype("float8_e4m3fnuz", (11, 8), "F8_E4M3FNUZ"),
    Dtype("float8_e5m2", (12, 8), "F8_E5M2"),
    Dtype("float8_e5m2fnuz", (13, 8), "F8_E5M2FNUZ"),
    Dtype("float8_e8m0fnu", (14, 8), "F8_E8M0"),
]
_BY_NAME = {each.name: each for each in _ALL}
_BY_CODE = {each.code: each for each in _ALL}
IN_FILE = {each.in_file: each for each in _ALL}


def named(dtype: object) -> Dtype:
    """It takes a name, the spelling of safetensors, or any framework's dtype."""
    name = str(getattr(dtype, "__name__", dtype)).removeprefix("torch.")
    if name in IN_FILE:
        return IN_FILE[name]
    if name not in _BY_NAME:
        raise TypeError(f"ferry: there is no dtype {name}; the names are {', '.join(_BY_NAME)}")
    return _BY_NAME[name]


def coded(code: tuple[int, int]) -> Dtype:
    if code not in _BY_CODE:
        raise TypeError(f"ferry: there is no dtype with DLPack's code {code[0]} and {code[1]} bits")
    return _BY_CODE[code]
