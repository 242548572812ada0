#!/usr/bin/env python3
"""Writes kernels/lanes/math/coefficients/cells_*.h: the curves of instruction sets with lookups.

Needs NumPy. Takes the precisions to refit as arguments, or refits all. The tolerances here leave
room for the steps around each curve; scripts/prove and the tests have the last word.
"""

import math
import sys
from collections.abc import Callable, Iterator

import numpy as np
from lib.cells import Array, Curve, Function, declare, table_of
from lib.sources import write_coefficients

EPSILON = 2.0**-24  # the least that an f32 ULP can be, relative to its number
FLOOR = 9e-36  # Below this, the bounds allow 0.
erfc = np.vectorize(math.erfc)


def logistic_tail(a: Array) -> Array:
    return np.exp(-np.logaddexp(0, a))


def logistic_slope(a: Array) -> Array:
    return logistic_tail(a) * logistic_tail(-a)


def silu_slope(a: Array) -> Array:
    return logistic_tail(a) - a * logistic_slope(a)


def bump(a: Array) -> Array:
    return np.log1p(np.exp(-a))


def expm1(a: Array) -> Array:
    return np.expm1(-a)


def erf_gate(a: Array) -> Array:
    return erfc(a / math.sqrt(2)) / 2


def erf_slope(a: Array) -> Array:
    return erf_gate(a) - a * np.exp(-a * a / 2) / math.sqrt(2 * math.pi)


def tanh_exponent(a: Array, cubic: float) -> Array:
    return math.sqrt(8 / math.pi) * (a + cubic * 0.044715 * a**3)


def tanh_gate(a: Array) -> Array:
    return logistic_tail(tanh_exponent(a, 1))


def tanh_slope(a: Array) -> Array:
    return tanh_gate(a) - tanh_exponent(a, 3) * logistic_slope(tanh_exponent(a, 1))


# Each GELU is relu(x) - a gate(a) for a = |x|, and has slope(a) at -a.
GELUS = {"GELU_ERF": (erf_gate, erf_slope), "GELU_TANH": (tanh_gate, tanh_slope)}


def crossing(f: Function, level: float, low: float = 2, high: float = 50) -> float:
    """Where f passes the level, by bisection."""
    falling = f(low) > level
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if (f(middle) > level) == falling else (low, middle)
    return low


def flat_range(f: Function, negligible: float) -> tuple[float, float]:
    """From where f(a) is negligible, until it is much smaller, but not yet subnormal."""
    start = crossing(lambda a: abs(f(a)), negligible)
    return start, min(1.4 * start, crossing(lambda a: abs(f(a)), 3e-37))


def gelu_curve(
    name: str, meaning: str, f: Function, factor: Function, tolerance: Function, negligible: float
) -> str:
    """A curve that is used as factor(a) f(a), where that product has the tolerance."""
    ends = flat_range(lambda a: factor(a) * f(a), negligible)

    def relative(a: Array) -> Array:
        return np.minimum(tolerance(a) / abs(factor(a) * f(a)), 0.9)

    if relative(np.array([4.0]))[0] > 1e-5:
        return declare(name, meaning, Curve(f, lambda a: relative(a) * f(a), ends, 0, 5))
    # Squaring would multiply the rounding errors, so f32 fits the logarithm.
    logarithm = Curve(lambda a: np.log(f(a)), relative, ends, -200)
    return declare(f"LOG_{name}", f"the logarithm of {meaning}", logarithm)


def gelu_value(name: str, tolerance: Callable[[Array, Array], Array], negligible: float) -> str:
    gate = GELUS[name][0]
    return gelu_curve(
        f"{name}_TAIL",
        "gelu(-a) / -a",
        gate,
        lambda a: a,
        lambda a: tolerance(a, a * gate(a)),
        negligible,
    )


def gelu_slope(name: str, tolerance: Callable[[Array, Array], Array], negligible: float) -> str:
    slope = GELUS[name][1]
    zero = crossing(slope, 0, 0, 2)
    curve = gelu_curve(
        f"{name}_SLOPE",
        "gelu'(-a) / (ZERO - a)",
        lambda a: slope(a) / (zero - a),
        lambda a: zero - a,
        lambda a: tolerance(a, abs(slope(a))),
        negligible,
    )
    return curve + f"#define {name}_SLOPE_ZERO {zero!r}\n"


def saturating(tolerance: Callable[[Array], Array], gap: float) -> Iterator[str]:
    """tanh and e^x - 1, which are flat once they are within `gap` of their limits."""

    def below_one(a: Array) -> Array:
        rounded_away = gap if gap > 1e-5 else EPSILON  # Narrowing hides a 16-bit type's excess.
        return np.minimum(tolerance(np.tanh(a)), 1 - np.tanh(a) + rounded_away)

    tanh = Curve(np.tanh, below_one, flat_range(lambda a: 2 * logistic_tail(2 * a), gap), 1)
    yield declare("TANH_CURVE", "tanh a", tanh)
    ends = flat_range(lambda a: np.exp(-a), gap)
    decay = Curve(expm1, lambda a: tolerance(expm1(a)), ends, -1, sign=-1)
    yield declare("EXPM1_CURVE", "e^a - 1, for a <= 0", decay)


def exponential() -> Iterator[str]:
    reach = math.log(2) / 64
    powers = 2 ** (np.arange(32) / 32)
    for name, unit in (("TO_INTEGERS", 1), ("TO_THIRTY_SECONDS", 1 / 32)):
        meaning = f"adding this rounds to a multiple of {unit}, and leaves that in the low bits"
        yield table_of(name, meaning, np.full(16, 1.5 * 2**23 * unit))
    yield table_of("POWERS", "2^(j / 32)", powers)
    yield table_of("HALF_POWERS", "half of that", powers / 2)
    # 1 + r always lies below e^r, so its table is raised by half the largest gap.
    raised = np.where(powers > 1, powers * (1 + reach**2 / 4), 1)
    yield table_of("RAISED_POWERS", "the same for e^r = 1 + r, and still exact at 0", raised)
    # r^3 / 6 is nearest to this multiple of r, by Chebyshev's cubic.
    yield (
        "/* e^r = 1 + r (EXP_SLOPE + r / 2) for |r| < ln 2 / 64, relative; "
        f"error {reach**3 / 24:.1e} */\n#define EXP_SLOPE {1 + reach**2 / 8!r}\n"
    )
    yield (
        "/* e^r = (EXP_EVEN_PART + r) / (EXP_EVEN_PART - r) likewise; "
        f"error {reach**3 / 48:.1e} */\n#define EXP_EVEN_PART {2 + reach**2 / 8!r}\n"
    )


def f32() -> Iterator[str]:
    yield from saturating(lambda value: 3.4 * EPSILON * abs(value), 3 * EPSILON)

    def slope_tolerance(a: Array, size: Array) -> Array:
        return np.where(a < 3, 4 * EPSILON, (3 + 3 * a * a) * EPSILON * size)

    yield gelu_value("GELU_ERF", lambda a, size: (1.8 + 2.5 * a * a) * EPSILON * size, FLOOR)
    for name in GELUS:
        yield gelu_slope(name, slope_tolerance, FLOOR)


def f32_fast() -> Iterator[str]:
    def positive(name: str, meaning: str, f: Function, error: float) -> str:
        curve = Curve(f, lambda a: np.minimum(error, 0.9 * f(a)), flat_range(f, error), 0)
        return declare(name, meaning, curve)

    yield from saturating(lambda value: 9e-7 + 0 * value, 9e-7)
    rise = Curve(
        lambda a: np.tanh(a / 2) / 2,
        lambda a: np.minimum(9e-7, logistic_tail(a) + EPSILON / 2),
        flat_range(logistic_tail, 9e-7),
        0.5,
    )
    yield declare("LOGISTIC_RISE", "sigmoid(a) - 1 / 2", rise)
    yield positive("LOGISTIC_SLOPE", "sigmoid'(a)", logistic_slope, 4.5e-7)
    yield positive("BUMP", "log(1 + e^-a)", bump, 8.5e-7)
    slope = Curve(silu_slope, lambda a: 1.6e-6 + 0 * a, flat_range(silu_slope, 1.6e-6), 0)
    yield declare("SILU_SLOPE", "silu'(-a)", slope)
    yield gelu_curve(
        "SILU_TAIL", "silu(-a) / -a", logistic_tail, lambda a: a, lambda a: 8.5e-7 + 0 * a, 8.5e-7
    )
    for name in GELUS:
        yield gelu_value(name, lambda a, _: 8.5e-7 + 0 * a, 8.5e-7)
    yield gelu_slope("GELU_ERF", lambda a, _: 1.7e-6 + 0 * a, 1.7e-6)


def half(precision: int, tiny_value: float = 0, tiny_slope: float = 0) -> Iterator[str]:
    """A quarter of an ULP, or errors so tiny that the largest factors leave them unseen."""
    error = 0.95 * 2.0 ** -(precision + 2)
    yield from saturating(lambda value: error * abs(value), error)
    if tiny_value:  # So short a tail fits in the cells.
        tiny = tiny_value / 1024  # softplus divides by its scale.
        curve = Curve(
            bump, lambda a: np.maximum(error * bump(a), tiny), flat_range(bump, tiny), 0, 5
        )
        yield declare("BUMP", "log(1 + e^-a)", curve)
    for name in GELUS:
        yield gelu_value(
            name, lambda _, size: np.maximum(error * size, tiny_value), tiny_value or FLOOR
        )
        yield gelu_slope(
            name,
            lambda a, size: np.maximum(error * np.maximum(size, (a < 3) / 16), tiny_slope),
            tiny_slope or FLOOR,
        )


PRECISIONS: dict[str, Callable[[], Iterator[str]]] = {
    "exp": exponential,
    "f32": f32,
    "f32_fast": f32_fast,
    "bf16": lambda: half(8),
    "f16": lambda: half(11, 2.0**-26 / 65504, 2.0**-26 / 65504**2),
}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or PRECISIONS:
        write_coefficients(f"cells_{chosen}", "fit_cells.py", list(PRECISIONS[chosen]()))
