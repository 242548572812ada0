#!/usr/bin/env python3
"""Writes kernels/lanes/math/coefficients/sine.h, for Snake. Needs mpmath and NumPy."""

from fit_coefficients import Real, declare, minimax
from lib.sources import write_coefficients
from mpmath import mp


def sine_table(name: str, power: int, degree: int) -> str:
    def target(u: Real) -> Real:
        return (mp.sinpi(mp.sqrt(u)) / mp.sqrt(u)) ** power

    fit = minimax(target, lambda u: 1 / target(u), 0, mp.mpf(1) / 4, degree)
    return declare(name, f"(sin(pi r) / r)^{power} = P(r^2) for |r| <= 1 / 2, relative", fit)


if __name__ == "__main__":
    write_coefficients(
        "sine",
        "fit_sine.py",
        [
            sine_table("SINE_F32", 1, 4),
            sine_table("SINE_F64", 1, 8),
            sine_table("SQUARED_SINE", 2, 3),
        ],
    )
