"""The norms through ctypes."""

import ctypes
from typing import Any

import numpy as np
from binding import activation, along, check, library

CENTERED, CHANNELS_LAST = 1, 2
TYPES = {4: 1, 8: 2, 2: 4}  # by size: f32, f64 and f16
ROWS = ("y", "x", "residual", "sum", "gate")


class Norm(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_size_t) for name in ("size", "rows", "cols")),
        *(
            field
            for name in ROWS
            for field in ((name, ctypes.c_void_p), (f"{name}_stride", ctypes.c_size_t))
        ),
        *((name, ctypes.c_void_p) for name in ("weight", "bias")),
        *((name, ctypes.c_double) for name in ("epsilon", "weight_offset")),
        *((f"{name}_type", ctypes.c_int) for name in ("y", "x", "residual", "weight")),
        ("flags", ctypes.c_uint32),
    ]


def apply_norm(name: str, x: Any, axis: int = -1, **fields: Any) -> Any:
    """Normalises over the axes from `axis` on. The arrays are contiguous, and have x's type."""
    y, shape = np.empty_like(x), along(x, axis)
    norm = Norm(ctypes.sizeof(Norm), shape.outer, shape.axis * shape.inner)
    norm.y_type = norm.x_type = norm.residual_type = norm.weight_type = TYPES[x.itemsize]
    for field in ROWS:
        setattr(norm, f"{field}_stride", norm.cols)
    for field, value in {"x": x, "y": y, **fields}.items():
        setattr(norm, field, value.ctypes.data if isinstance(value, np.ndarray) else value)
    check(library.simdact_apply_norm(activation(name), ctypes.byref(norm)))
    return y


def group_norm(
    name: str, x: Any, groups: int, epsilon: float, weight: Any, bias: Any, flags: int = 0
) -> Any:
    """x is indexed with its channels first, whichever way it lies in memory."""
    y = np.empty_like(x)
    function = getattr(library, f"simdact_group_norm_f{8 * x.itemsize}")
    numbers = ctypes.c_size_t(groups), ctypes.c_double(epsilon), flags
    pointers = (ctypes.c_void_p(array.ctypes.data) for array in (y, x, weight, bias))
    check(function(activation(name), along(x, 1), *numbers, *pointers))
    return y
