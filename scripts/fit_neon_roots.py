#!/usr/bin/env python3
"""Writes kernels/lanes/math/coefficients/roots_*.h: gelu_erf's curves for NEON's 16-bit types.

Each curve is the 32nd power of a polynomial. Needs mpmath and NumPy.
"""

from dataclasses import dataclass

from fit_coefficients import Real, declare, minimax
from lib.sources import write_coefficients
from mpmath import mp

SQUARINGS = 5
LARGEST_F16 = 65504


@dataclass
class Curve:
    """The curve is Phi(-a), or the slope at -a over (zero - a)."""

    name: str
    is_slope: bool
    degree: int


def fitted(curve: Curve, precision: str) -> str:
    def whole(a: Real) -> Real:
        return mp.ncdf(-a) - a * mp.npdf(a) if curve.is_slope else a * mp.ncdf(-a)

    zero = mp.findroot(whole, 0.75) if curve.is_slope else 0

    def rest(a: Real) -> Real:
        return abs(whole(a) / (zero - a))

    if precision == "bf16":
        # The bound lets the smallest values err, but any factor must find exactly 0 at the limit.
        share, negligible = 2.0**-10, 1e-35
        limit = mp.findroot(lambda a: mp.log(rest(a), 2) + 153, 12)
    else:
        # What is cut off must vanish in f16 even after its factors: up, and for a slope dy.
        share, negligible = 2.0**-13, 2.0**-26 / LARGEST_F16 ** (1 + curve.is_slope)
        limit = mp.findroot(lambda a: mp.log(abs(whole(a)) / negligible), 7)

    def root(a: Real) -> Real:
        return mp.root(rest(a), 2**SQUARINGS)

    def weight(a: Real) -> Real:
        slack = min(negligible / 2 / abs(whole(a)), 0.3)
        return 2**SQUARINGS / root(a) * share / (share + slack)

    name, table = curve.name, f"{curve.name}_BASE"
    meaning = f"{name}(a) = P(a)^{2**SQUARINGS}, relative until it is negligible"
    return (
        declare(table, meaning, minimax(root, weight, 0, limit, curve.degree))
        + f"#define {name}(a) squared_times(LONG_POLYNOMIAL(a, {table}), {SQUARINGS})\n"
        + f"#define {name}_LIMIT {float(limit):.4f}\n"
        + (f"#define {name}_ZERO {float(zero)!r}\n" if curve.is_slope else "")
    )


# Every instruction set has f16's GELU_ERF_TAIL, from scripts/fit_coefficients.py.
CURVES = {
    "bf16": [
        Curve("GELU_ERF_TAIL", False, 8),
        Curve("GELU_ERF_SLOPE", True, 8),
    ],
    "f16": [
        Curve("GELU_ERF_SLOPE", True, 8),
    ],
}


def main() -> None:
    for precision, curves in CURVES.items():
        tables = [fitted(curve, precision) for curve in curves]
        write_coefficients(f"roots_{precision}", "fit_neon_roots.py", tables)


if __name__ == "__main__":
    main()
