#!/usr/bin/env python3
"""Writes kernels/lanes/math/coefficients/*.h: weighted minimax fits, one file for each precision.

Needs mpmath and NumPy. Takes the precisions to refit as arguments, or refits all.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from lib.cells import as_f32
from lib.sources import write_coefficients
from mpmath import mp

mp.dps = 70
Real = Any  # mpmath has no type annotations
Function = Callable[[Real], Real]
HALF_LN2 = mp.log(2) / 2 * mp.mpf("1.0001")  # The reduction's rounding can overshoot a little.


@dataclass
class Fit:
    """Coefficients run from the constant term up. The denominator is monic, which saves an FMA."""

    numerator: list[Real]
    denominator: list[Real]
    error: Real

    def __call__(self, x: Real) -> Real:
        return mp.polyval(self.numerator[::-1], x) / mp.polyval(self.denominator[::-1], x)


def minimax(
    f: Function,
    weight: Function,
    low: Real,
    high: Real,
    top: int,
    bottom: int = 0,
    absent: int | None = None,
) -> Fit:
    """Minimises max |weight (P / Q - f)| by Lawson's reweighting of linear least squares.

    P has no term of the power `absent`.
    """
    powers = [j for j in range(top + 1) if j != absent]
    count = 40 + 12 * (top + bottom)
    xs = [low + (high - low) * mp.sinpi((i + 0.5) / count / 2) ** 2 for i in range(count)]
    values, weights = [f(x) for x in xs], [weight(x) for x in xs]
    terms = [
        [x**j for j in powers] + [-y * x**j for j in range(1, bottom + 1)] + [y]
        for x, y in zip(xs, values)
    ]
    emphasis, divisors = [mp.one] * count, [mp.one] * count
    fits = []
    for step in range(60):
        scales = [w * mp.sqrt(e) / d for w, e, d in zip(weights, emphasis, divisors)]
        *columns, target = zip(*([t * s for t in row] for row, s in zip(terms, scales)))
        normal = mp.matrix([[mp.fdot(a, b) for b in columns] for a in columns])
        solution = list(mp.lu_solve(normal, [mp.fdot(a, target) for a in columns]))
        if absent is not None:
            solution.insert(absent, mp.zero)
        p, q = solution[: top + 1], [mp.one, *solution[top + 1 :]]
        fit = Fit([c / q[-1] for c in p], [c / q[-1] for c in q], 0)
        errors = [abs(w * (fit(x) - y)) for x, y, w in zip(xs, values, weights)]
        fit.error = max(errors)
        fits.append(fit)
        divisors = [abs(mp.polyval(q[::-1], x)) for x in xs]
        if step >= 6:  # Let the denominator settle first.
            emphasis = [e * error / fit.error for e, error in zip(emphasis, errors)]
    return min(fits, key=lambda fit: fit.error)


def declare(name: str, meaning: str, fit: Fit) -> str:
    """The C tables of a fit: NAME, or NAME_TOP and NAME_BOTTOM for a ratio."""
    parts = {name: fit.numerator}
    if len(fit.denominator) > 1:
        parts = {f"{name}_TOP": fit.numerator, f"{name}_BOTTOM": fit.denominator}
    text = f"/* {meaning}; error {float(fit.error):.1e} */\n"
    for part, coefficients in parts.items():
        body = "".join(f"    {float(c)!r},\n" for c in coefficients)
        text += f"TABLE {part}[] = {{\n{body}}};\n"
    return text


def expm1_over_r(r: Real) -> Real:
    return mp.expm1(r) / r if r else mp.one


def exp_table(degree: int, name: str = "EXP") -> str:
    fit = minimax(expm1_over_r, lambda r: r / mp.exp(r), -HALF_LN2, HALF_LN2, degree - 1)
    return declare(name, "e^r = 1 + r P(r) for |r| < ln 2 / 2, relative", fit)


def place_cubic_table() -> str:
    fit = minimax(lambda u: 2 ** (u - 1), lambda u: 2 ** (1 - u), 1, 2, 3, absent=2)
    leading = fit.numerator[-1]
    fit.numerator = [c / leading for c in fit.numerator]
    table = declare("PLACE_CUBIC", "2^(u - 1 + LOG2) = P(u) for u from 1 to 2, relative", fit)
    return table + f"#define PLACE_CUBIC_LOG2 {float(-mp.log(leading, 2))!r}\n"


def expm1_table(degree: int) -> str:
    fit = minimax(expm1_over_r, lambda r: 1 / expm1_over_r(r), -HALF_LN2, HALF_LN2, degree - 1)
    return declare("EXPM1", "e^r - 1 = r P(r) for |r| < ln 2 / 2, relative", fit)


def coth_table(degree: int, name: str = "COTH") -> str:
    def target(u: Real) -> Real:
        return mp.sqrt(u) * mp.coth(mp.sqrt(u) / 2)

    def weight(u: Real) -> Real:
        # The longer fits also serve tanh, which needs P itself to be accurate near 0.
        return 2 * mp.sqrt(u) / (target(u) ** 2 - u) if degree < 2 else 1 / target(u)

    fit = minimax(target, weight, 0, HALF_LN2**2, degree)
    return declare(name, "e^r = (P(r^2) + r) / (P(r^2) - r) for |r| < ln 2 / 2, relative", fit)


def atanh_table(degree: int) -> str:
    def target(u: Real) -> Real:
        return (2 * mp.atanh(mp.sqrt(u) / 2) / mp.sqrt(u) - 1) / u

    fit = minimax(target, lambda u: u, 0, mp.mpf(4) / 9, degree - 1)
    return declare("ATANH", "2 atanh(w / 2) = w (1 + w^2 P(w^2)) for w < 2 / 3, relative", fit)


def log1p_table(degree: int) -> str:
    fit = minimax(lambda e: mp.log1p(e) / e, lambda e: e / mp.log1p(e), 0, 1, degree)
    return declare("LOG1P", "log(1 + e) = e P(e) for e <= 1, relative", fit)


def tanh_fit(top: int, bottom: int, limit: float) -> Fit:
    def target(u: Real) -> Real:
        return mp.tanh(mp.sqrt(u)) / mp.sqrt(u)

    return minimax(target, lambda u: 1 / target(u), 0, limit**2, top, bottom)


def tanh_table(top: int, bottom: int, limit: float) -> str:
    meaning = "tanh x = x P(x^2) / Q(x^2) up to TANH_LIMIT, relative"
    return declare("TANH", meaning, tanh_fit(top, bottom, limit)) + f"#define TANH_LIMIT {limit}\n"


def elu_table(top: int, bottom: int, limit: float) -> str:
    fit = minimax(expm1_over_r, lambda x: 1 / expm1_over_r(x), -limit, 0, top, bottom)
    leading = fit.numerator[-1]  # A constant numerator then takes no multiplication.
    fit.numerator = [c / leading for c in fit.numerator]
    fit.denominator = [c / leading for c in fit.denominator]
    meaning = "e^x - 1 = x P(x) / Q(x) from -ELU_LIMIT to 0, relative"
    return declare("ELU", meaning, fit) + f"#define ELU_LIMIT {limit}\n"


def fused_tanh_table() -> str:
    """Rounding takes nearly all of this one's bound, so neighbouring f32 coefficients are tried in
    emulated FMA arithmetic. The limit is the first x that gives 1, so none gives more."""
    fit = tanh_fit(4, 4, 8.3)
    linear = float(as_f32(fit.numerator[-1]))
    top = [p - linear * q for p, q in zip(fit.numerator, fit.denominator)]
    centre = as_f32([*top[:-1], *fit.denominator[:-1]])
    nudges = np.random.default_rng(0).integers(-2, 3, (8000, len(centre)))
    candidates = centre + nudges * np.spacing(centre.astype(np.float32))

    def evaluate(x: Any, candidate: Any, rounded: Callable[[Any], Any]) -> Any:
        square = rounded(x * x)
        p, q = (
            reduce(lambda total, c: rounded(total * square + c), coefficients[::-1])
            for coefficients in (candidate[:4], [*candidate[4:], 1])
        )
        return rounded(x * linear + rounded(rounded(x * p) / q))

    def worst_and_limit(candidate: Any) -> tuple[float, float]:
        first, last = np.array([2, 8.3], dtype=np.float32).view(np.uint32)
        x = as_f32(np.arange(first, last, dtype=np.uint32).view(np.float32))
        y = evaluate(x, candidate, as_f32)
        end = np.argmax(y >= 1)
        return (abs(y - np.tanh(x))[: end + 1].max() if y[end] == 1 else 1), x[end]

    grid = np.linspace(0.01, 8.3, 300)
    closest = sorted(
        candidates, key=lambda c: abs(evaluate(grid, c, np.asarray) / np.tanh(grid) - 1).max()
    )
    best = min(closest[:24], key=worst_and_limit)
    error, limit = worst_and_limit(best)
    meaning = "tanh x = x (LINEAR + P(x^2) / Q(x^2)) up to the limit, roundings included"
    return (
        declare("FUSED_TANH", meaning, Fit([*best[:4]], [*best[4:], 1], error))
        + f"#define FUSED_TANH_LINEAR {linear!r}\n"
        + f"#define FUSED_TANH_LIMIT {float(limit)!r}\n"
    )


def normal_tail_table(degree: int, bias: float, growth: float) -> str:
    """`growth` is how fast the tolerance rises with a^2, as the GELUs' bound does."""
    limit = mp.findroot(lambda a: mp.log(mp.ncdf(-a), 2) + bias, mp.sqrt(bias))
    fit = minimax(
        lambda a: mp.log(2 * mp.ncdf(-a), 2) / a,
        lambda a: mp.log(2) * a / (1 + growth * a * a),
        0,
        limit,
        degree + 1,
        degree,
    )
    # With its linear part split off, the ratio is small, and so are its rounding errors.
    first, slope = fit(0), fit.numerator[-1]
    rest = [p - first * q for p, q in zip(fit.numerator, fit.denominator)][1:] + [slope]
    fit.numerator = [p - slope * q for p, q in zip(rest, fit.denominator)][:-1]
    meaning = f"log2(2 Phi(-a)) = a (FIRST + a (SLOPE + P(a) / Q(a))), over 1 + {growth} a^2"
    return (
        declare("NORMAL_TAIL", meaning, fit)
        + f"#define NORMAL_TAIL_FIRST ({float(first)!r})\n"
        + f"#define NORMAL_TAIL_SLOPE ({float(slope)!r})\n"
        + f"#define NORMAL_TAIL_LIMIT {float(limit):.4f} /* Phi(-a) = 2^-{bias} */\n"
    )


def gelu_slope_table(top: int, bottom: int, bias: int, growth: float, floor: float) -> str:
    """`floor` is the magnitude against which error counts around the zero crossing."""

    def gaussian(a: Real) -> Real:
        return mp.exp(-a * a / 2)

    def target(a: Real) -> Real:
        return mp.ncdf(-a) / gaussian(a) - a / mp.sqrt(2 * mp.pi)

    def weight(a: Real) -> Real:
        size = max(abs(target(a)), floor / gaussian(a) if a < 2.9 else 0)
        return 1 / (size * (1 + growth * a * a if a > 2.9 else 1))

    fit = minimax(target, weight, 0, mp.sqrt(2 * mp.log(2) * bias), top, bottom)
    return declare("GELU_SLOPE", "gelu'(-a) = e^(-a^2 / 2) P(a) / Q(a), as its bound counts", fit)


def power_table(name: str, f: Function, factor: Function, power: int, degree: int) -> str:
    """f(a) = P(a)^power, where the error in factor(a) f(a) counts, up to where f is negligible."""
    fit = minimax(
        lambda a: f(a) ** (mp.one / power),
        lambda a: abs(power) * factor(a) * f(a) ** (1 - mp.one / power),
        0,
        mp.findroot(lambda a: mp.log(f(a) / 1e-7), 5),
        degree,
    )
    text = declare(name, f"P(a)^{power}, absolute in the activation", fit)
    if power < 0:
        return text
    roots = mp.polyroots(fit.numerator[::-1], maxsteps=200)
    root = min(r.real for r in roots if r.real > 0 and not r.imag)
    return text + f"#define {name}_ROOT {float(root):.6f}\n"


def f16_normal_tail_table() -> str:
    """Relative, down to what the largest f16 factor of a gated call could still lift into view."""
    limit = mp.findroot(lambda a: mp.log(a * mp.ncdf(-a) * 65504 * 2**26), 7)

    def root(a: Real) -> Real:
        return mp.ncdf(-a) ** (mp.one / 32)

    fit = minimax(root, lambda a: 32 / root(a), 0, limit, 6)
    table = declare("NORMAL_ROOT", "Phi(-a) = P(a)^32, relative", fit)
    return table + f"#define NORMAL_ROOT_LIMIT {float(limit):.4f}\n"


def fast_gelu_slope_table() -> str:
    def slope(a: Real) -> Real:
        return mp.ncdf(-a) - a * mp.npdf(a)

    zero = mp.findroot(slope, 0.75)
    table = power_table(
        "FAST_GELU_SLOPE", lambda a: slope(a) / (zero - a), lambda a: abs(zero - a), 16, 6
    )
    return table + f"#define GELU_SLOPE_ZERO {float(zero)!r} /* gelu'(-a) = (ZERO - a) P(a)^16 */\n"


PRECISIONS: dict[str, Callable[[], list[str]]] = {
    "bf16": lambda: [
        exp_table(3),
        exp_table(5, "F32_EXP"),
        place_cubic_table(),
        expm1_table(3),
        coth_table(0),
        atanh_table(2),
        log1p_table(3),
        tanh_table(1, 2, 4.3),
        elu_table(0, 4, 9.5),
        normal_tail_table(1, 122.8, 0),
        gelu_slope_table(3, 2, 127, 0, 1 / 16),
    ],
    "f16": lambda: [
        exp_table(4),
        exp_table(5, "F32_EXP"),
        place_cubic_table(),
        expm1_table(4),
        coth_table(1),
        atanh_table(2),
        log1p_table(5),
        tanh_table(2, 2, 5.0),
        elu_table(2, 4, 11.0),
        f16_normal_tail_table(),
        gelu_slope_table(3, 2, 127, 0, 1 / 16),
    ],
    "f32_fast": lambda: [
        coth_table(1, "FAST_COTH"),
        power_table("FAST_NORMAL_TAIL", lambda a: mp.ncdf(-a), lambda a: a, 16, 5),
        fast_gelu_slope_table(),
        power_table("FAST_DECAY", lambda a: mp.exp(-a), lambda a: 1, 8, 5),
        power_table("SOFTPLUS_BUMP", lambda a: mp.log1p(mp.exp(-a)), lambda a: 1, -2, 8),
    ],
    "f32": lambda: [
        exp_table(5),
        expm1_table(6),
        coth_table(2),
        atanh_table(4),
        fused_tanh_table(),
        normal_tail_table(3, 127, 1),
        gelu_slope_table(4, 3, 127, 1, 1 / 2),
    ],
    "f64": lambda: [
        exp_table(11),
        expm1_table(11),
        coth_table(5),
        normal_tail_table(10, 1023, 1),
        gelu_slope_table(9, 8, 1023, 1, 1 / 2),
    ],
}


def main() -> None:
    for precision in sys.argv[1:] or PRECISIONS:
        write_coefficients(precision, "fit_coefficients.py", PRECISIONS[precision]())


if __name__ == "__main__":
    main()
