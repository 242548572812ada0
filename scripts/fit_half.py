#!/usr/bin/env python3
"""Writes kernels/lanes/half/coefficients.h, for the kernels that compute in half precision.

Rounding errs as much as the polynomials do there. So each minimax fit is only a start: a search
rounds it in many ways, and tries the kernel's own arithmetic on each. Needs mpmath and NumPy.
"""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from fit_coefficients import Function, Real, expm1_over_r, minimax
from lib.sources import KERNELS
from mpmath import mp
from numpy.typing import NDArray

Array = NDArray[np.float64]
Polynomial = Callable[[Array], Array]
OUTPUT = KERNELS / "lanes" / "half" / "coefficients.h"
BOUND, FLOOR = 4e-3, 1 / 8
TRIES = 2000


def half(x: Array) -> Array:
    with np.errstate(over="ignore"):
        return x.astype(np.float16).astype(np.float64)


def horner(x: Array, coefficients: Array) -> Array:
    total = np.full_like(x, coefficients[-1])
    for coefficient in coefficients[-2::-1]:
        total = half(total * x + coefficient)
    return total


# The kernels of kernels/lanes/half/activations.h, rounding for rounding.
def sigmoid(x: Array, limit: float, p: Polynomial) -> Array:
    left = half(half(p(np.minimum(abs(x), limit)) ** 2) ** 2)
    return np.where(x < 0, left, half(1 - left))


def self_gated(x: Array, limit: float, p: Polynomial) -> Array:
    size = np.minimum(abs(x), limit)
    root = half(p(size) ** 2)
    return half(np.maximum(x, 0) - half(size * root) * root)


def softplus(x: Array, limit: float, p: Polynomial) -> Array:
    return half(np.maximum(x, 0) + half(p(np.minimum(abs(x), limit)) ** 2) ** 2)


def saturating(size: Array, p: Polynomial) -> Array:
    t = half(size * p(size))
    return half(t * half(2 - t))


def tanh(x: Array, limit: float, p: Polynomial) -> Array:
    return np.copysign(saturating(np.minimum(abs(x), limit), p), x)


def elu(x: Array, limit: float, p: Polynomial) -> Array:
    return np.maximum(x, -saturating(np.clip(-x, 0, limit), p))


@dataclass
class Kernel:
    """P's variable is `scale` times a, the size of x, which keeps its coefficients normal."""

    name: str
    meaning: str
    truth: Function
    arithmetic: Callable[[Array, float, Polynomial], Array]
    limit: float
    degree: int
    scale: float = 1

    def permitted(self, a: Real) -> tuple[Real, Real]:
        """The lowest and highest P that keep f(-a) within half of its bound."""
        size = abs(self.truth(-a))
        room = BOUND / 2 * max(size, FLOOR)
        if self.arithmetic in (tanh, elu):
            low = 1 - mp.sqrt(1 - size + room)
            return low / a, (2 - low if size + room > 1 else 1 - mp.sqrt(1 - size - room)) / a
        factor = a if self.arithmetic is self_gated else 1
        high = mp.root((size + room) / factor, 4)
        return mp.root((size - room) / factor, 4) if size > room else -high, high

    def start(self) -> Array:
        """A minimax fit of P = end + (limit - a) Q(a), where `end` gives f its own limit."""
        end = 1 / self.limit if self.arithmetic in (tanh, elu) else 0

        def target(a: Real) -> Real:
            return (sum(self.permitted(a)) / 2 - end) / (self.limit - a)

        def weight(a: Real) -> Real:
            low, high = self.permitted(a)
            return (self.limit - a) / (high - low)

        fit = minimax(target, weight, 0, self.limit, self.degree - 1)
        coefficients = np.convolve([float(c) for c in fit.numerator], [self.limit, -1])
        coefficients[0] += end
        return np.array([c / self.scale**j for j, c in enumerate(coefficients)])


def error_measure(kernel: Kernel) -> Callable[[Array], float]:
    """The worst error as a share of the bound, with 1 more if a limit, f(0) or the range is missed.

    A sum with a bias is rounded to f16 first, so a result must suit all that round to its input.
    """
    sizes = np.arange(0x2000, 0x4E00, dtype=np.uint16).view(np.float16).astype(np.float64)
    edges = (sizes[1:] + sizes[:-1]) / 2
    x = np.concatenate([-sizes[1:-1], sizes[1:-1], [-65504, 65504, 0]])
    below, above = (np.array([float(kernel.truth(s * e)) for e in edges]) for s in (-1, 1))
    ends = [np.concatenate([below[side], above[side]]) for side in (np.s_[:-1], np.s_[1:])]
    rooms = [BOUND * np.maximum(abs(end), FLOOR) for end in ends]
    special = half(np.array([float(kernel.truth(v)) for v in x[-3:]]))
    exact = 2 if kernel.arithmetic is softplus else 3  # ln 2 is no round number anyway.

    def measure(coefficients: Array) -> float:
        y = kernel.arithmetic(x, kernel.limit, lambda a: horner(a * kernel.scale, coefficients))
        worst = max(np.max(abs(y[:-3] - end) / room) for end, room in zip(ends, rooms))
        missed = np.any(y[-3:][:exact] != special[:exact]) or y.max() > special[1]
        return float(worst + missed)

    return measure


def search(kernel: Kernel) -> tuple[Array, float]:
    """Rounds the coarsest coefficient first, and lets the others make up for it."""
    measure, start = error_measure(kernel), kernel.start()
    grid = np.linspace(0, kernel.limit, 65)[1:]
    widths = np.array([float(high - low) for low, high in map(kernel.permitted, grid)])
    widths[-1] /= 20  # f must reach its limit there.
    columns = np.vander(grid * kernel.scale, len(start), increasing=True) / widths[:, None]
    ulps = np.spacing(abs(start).astype(np.float16)).astype(np.float64)
    order = np.argsort(np.linalg.norm(columns, axis=0) * ulps)
    _, triangle = np.linalg.qr(columns[:, order])
    random = np.random.default_rng(1)
    best, least = start, math.inf
    for _ in range(TRIES):
        aim = triangle @ (start if least > 2 else best)[order] + random.normal(0, 0.3, len(start))
        trial = np.zeros(len(start))
        for k in reversed(range(len(start))):
            trial[order[k]] = half(np.array((aim[k] - triangle[k] @ trial[order]) / triangle[k, k]))
        if (error := measure(trial)) < least:
            best, least = trial, error
    return best, least


def table(name: str, comment: str, coefficients: Array) -> str:
    body = "".join(f"    IN_EACH_LANE({float(c)!r}),\n" for c in coefficients)
    return f"/* {comment} */\nstatic const MAYBE_UNUSED halves HALF_{name}[] = {{\n{body}}};\n"


def kernel_table(kernel: Kernel) -> str:
    coefficients, error = search(kernel)
    if error > 1:
        sys.exit(f"{kernel.name} errs by {error:.2f} times its bound")
    text = table(kernel.name, f"{kernel.meaning}; error {error:.2f} of the bound", coefficients)
    return text + f"#define HALF_{kernel.name}_LIMIT {kernel.limit}\n"


def exp_table() -> str:
    reach = mp.mpf("0.35")  # ln 2 / 2, and what a rounded 1 / ln 2 adds to it
    fit = minimax(expm1_over_r, lambda r: r / mp.exp(r), -reach, reach, 1)
    coefficients = half(2 * np.array([1, *map(float, fit.numerator)]))
    return table("EXP", "2 e^r = P(r) for |r| < ln 2 / 2", coefficients)


def logistic(x: Real) -> Real:
    return 1 / (1 + mp.exp(-x))


def gelu_tanh(x: Real) -> Real:
    return x * logistic(mp.sqrt(8 / mp.pi) * (x + mp.mpf("0.044715") * x**3))


def bump(x: Real) -> Real:
    return mp.log1p(mp.exp(x))


FITS = [
    Kernel("SIGMOID", "sigmoid(-a) = P(a / 8)^4", logistic, sigmoid, 11, 5, 1 / 8),
    Kernel("SILU", "sigmoid(-a) = P(a / 8)^4", lambda x: x * logistic(x), self_gated, 14, 6, 1 / 8),
    Kernel("GELU_ERF", "Phi(-a) = P(a)^4", lambda x: x * mp.ncdf(x), self_gated, 5.5, 4),
    Kernel("GELU_TANH", "gelu_tanh(-a) = -a P(a)^4", gelu_tanh, self_gated, 5.5, 4),
    Kernel("SOFTPLUS", "softplus(-a) = P(a / 8)^4", bump, softplus, 12, 5, 1 / 8),
    Kernel("TANH", "tanh a = t (2 - t), with t = a P(a)", mp.tanh, tanh, 3.5, 4),
    Kernel(
        "ELU",
        "e^z - 1 = t (2 + t), with t = z P(z)",
        lambda x: x if x > 0 else mp.expm1(x),
        elu,
        7,
        3,
        -1,
    ),
]


def main() -> None:
    heading = (
        "/* Written by scripts/fit_half.py. */\n#ifndef LANES_HALF_COEFFICIENTS_H\n"
        '#define LANES_HALF_COEFFICIENTS_H\n\n#include "arithmetic.h"\n\n/* clang-format off */'
    )
    ending = "/* clang-format on */\n\n#endif\n"
    OUTPUT.write_text("\n".join([heading, *map(kernel_table, FITS), exp_table(), ending]))


if __name__ == "__main__":
    main()
