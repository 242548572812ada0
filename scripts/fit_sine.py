#!/usr/bin/env python3
"""Writes kernels/lanes/math/coefficients/sine.h, for Snake. Needs mpmath and NumPy."""

from fit_coefficients import Fit, Function, Real, declare, minimax
from lib.sources import write_coefficients
from mpmath import mp


def fit_with_rounding(f: Function, weight: Function, degree: int, bits: int, first: int) -> Fit:
    """Rounds the first few coefficients in turn, and lets the later ones make up for that."""
    fit = minimax(f, weight, 0, mp.mpf(1) / 4, degree)
    if first == 0:
        return fit
    with mp.workprec(bits):
        constant = +fit.numerator[0]
    rest = fit_with_rounding(
        lambda u: (f(u) - constant) / u, lambda u: weight(u) * u, degree - 1, bits, first - 1
    )
    return Fit([constant, *rest.numerator], rest.denominator, rest.error)


def sine_table(name: str, power: int, degree: int, bits: int) -> str:
    def target(u: Real) -> Real:
        return (mp.sinpi(mp.sqrt(u)) / mp.sqrt(u)) ** power

    fit = fit_with_rounding(target, lambda u: 1 / target(u), degree, bits, 2)
    return declare(name, f"(sin(pi r) / r)^{power} = P(r^2) for |r| <= 1 / 2, relative", fit)


def cosine_table(name: str, degree: int) -> str:
    fit = minimax(lambda u: 2 * mp.cospi(mp.sqrt(u)), lambda u: 1, 0, mp.mpf(1) / 4, degree)
    return declare(name, "2 cos(pi r) = P(r^2) for |r| <= 1 / 2, absolute", fit)


if __name__ == "__main__":
    write_coefficients(
        "sine",
        "fit_sine.py",
        [
            sine_table("SINE_F32", 1, 4, 24),
            sine_table("SINE_F64", 1, 8, 53),
            sine_table("SQUARED_SINE", 2, 3, 24),
            cosine_table("COSINE_F32", 5),
            cosine_table("COSINE_F64", 8),
        ],
    )
