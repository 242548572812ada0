"""simdact through ctypes, for the tests that compare it with Python libraries."""

import ctypes
import sys
from math import prod
from typing import Any

import numpy as np


class Act(ctypes.Structure):
    _fields_ = [
        ("kind", ctypes.c_int),
        ("flags", ctypes.c_uint32),
        ("alpha", ctypes.c_double),
        ("beta", ctypes.c_double),
    ]


class Shape(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in ("outer", "axis", "inner")]


library = ctypes.CDLL(sys.argv[1])
library.simdact_name.restype = library.simdact_status_message.restype = ctypes.c_char_p


def check(status: int) -> None:
    if status:
        raise ValueError(library.simdact_status_message(status).decode())


def activation(name: str, alpha: float | None = None, beta: float | None = None) -> Act:
    act = Act()
    check(library.simdact_from_name(name.encode(), ctypes.byref(act)))
    act.alpha = act.alpha if alpha is None else alpha
    act.beta = act.beta if beta is None else beta
    return act


def activation_names() -> list[str]:
    acts = [Act() for _ in range(library.simdact_count())]
    for index, act in enumerate(acts):
        check(library.simdact_from_index(ctypes.c_size_t(index), ctypes.byref(act)))
    return [library.simdact_name(act).decode() for act in acts]


def along(x: Any, axis: int) -> Shape:
    axis %= x.ndim
    return Shape(prod(x.shape[:axis]), x.shape[axis], prod(x.shape[axis + 1 :]))


def call(name: str, first: Act | Shape, *inputs: Any, outputs: list[Any] | None = None) -> Any:
    """simdact_NAME_T(first, [n,] outputs..., inputs...). Returns the first output."""
    arrays = [np.ascontiguousarray(array) for array in inputs]
    outputs = outputs or [np.empty_like(arrays[0])]
    function = getattr(library, f"simdact_{name}_f{8 * arrays[0].itemsize}")
    count = [ctypes.c_size_t(arrays[0].size)] if isinstance(first, Act) else []
    check(function(first, *count, *(ctypes.c_void_p(a.ctypes.data) for a in outputs + arrays)))
    return outputs[0]
