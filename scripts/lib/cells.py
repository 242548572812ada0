"""Fits piecewise polynomials whose coefficients fit in one or two AVX-512 registers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

Array = Any
Function = Callable[[Array], Array]


def as_f32(values: Array) -> Array:
    return np.asarray(values, dtype=np.float64).astype(np.float32).astype(np.float64)


@dataclass
class Curve:
    """f(a) for a >= 0, within tolerance(a). From somewhere in `flat_from` on, it is `at_end`."""

    f: Function
    tolerance: Function
    flat_from: tuple[float, float]
    at_end: float
    most_squarings: int = 0  # A steep f is fitted as a root of itself, and then squared.
    sign: int = 1  # The polynomials' variable is sign * a.


@dataclass
class Layout:
    """Where the cells lie: evenly, or by the leading bits of a + offset."""

    edges: Array  # of every cell but the last, which is flat
    first_slot: int
    scale: float = 0
    offset: float = 0
    shift: int = 0


def even_layouts(cells: int, low: float, high: float) -> Iterator[Layout]:
    for end in np.linspace(low, high, 8):
        scale = float(as_f32((cells - 1.5) / end))
        yield Layout(np.maximum(np.arange(cells) - 0.5, 0) / scale, 0, scale=scale)


def growing_layouts(cells: int, low: float, high: float) -> Iterator[Layout]:
    for shift, step in product(range(19, 23), range(-96, 49)):
        offset = np.float32(2 ** (step / 16))
        first = int(offset.view(np.uint32)) >> shift
        starts = (np.arange(first, first + cells, dtype=np.uint32) << shift).view(np.float32)
        edges = np.maximum(starts.astype(np.float64) - float(offset), 0)
        for last in np.flatnonzero((low <= edges) & (edges <= high))[:1]:
            yield Layout(edges[: last + 1], first % cells, offset=float(offset), shift=shift)


def weighted_fit(basis: Array, target: Array, weight: Array, rounds: int) -> Array:
    """Nearly minimax in every cell at once, by Lawson's reweighting. Axes: cell, point, term."""
    emphasis = np.ones_like(target)
    for _ in range(rounds):
        scale = weight * np.sqrt(emphasis)
        q, r = np.linalg.qr(basis * scale[..., None])
        terms = np.linalg.solve(r, q.swapaxes(1, 2) @ (target * scale)[..., None])
        error = abs((basis @ terms)[..., 0] - target) * weight + 1e-9
        emphasis = emphasis * error / error.max(axis=1, keepdims=True) + 1e-9
    return terms[..., 0]


@dataclass
class Fit:
    layout: Layout
    cells: int
    squarings: int
    terms: Array  # by power, then by cell, without the flat one
    share: float  # the worst error over the tolerance, with f32's roundings


def fit_layout(curve: Curve, layout: Layout, cells: int, degree: int, squarings: int) -> Fit:
    def points(count: int) -> Array:
        spread = np.sin(np.pi / 2 * (np.arange(count) + 0.01) / (count - 0.98)) ** 2
        return as_f32(layout.edges[:-1, None] + np.diff(layout.edges)[:, None] * spread)

    a, power = points(24), 2**squarings
    target = curve.f(a) ** (1 / power)
    weight = power * abs(target) ** (power - 1) / curve.tolerance(a)
    basis = (curve.sign * a[..., None]) ** np.arange(degree + 1)
    terms, through_origin = [], curve.f(np.zeros(1))[0] == 0
    residue = target - (basis @ weighted_fit(basis, target, weight, 1)[..., None])[..., 0]
    if (rough := float((abs(residue) * weight).max())) > 3:  # No reweighting will save it.
        return Fit(layout, cells, squarings, basis, rough)
    for j in range(degree + 1):  # Each term is rounded, and the later ones make up for that.
        terms.append(as_f32(weighted_fit(basis[..., j:], target, weight, 12)[:, 0]))
        if j == 0 and through_origin:
            terms[0][0] = 0
        if j == 1 and through_origin and abs(terms[1][0] - 1) < 0.01:
            terms[1][0] = max(terms[1][0], 1)  # The least normal number must not be flushed.
        target = target - terms[j][:, None] * basis[..., j]

    a = points(400)
    value = np.zeros_like(a)
    for term in terms[::-1]:
        value = as_f32(value * curve.sign * a + term[:, None])
    for _ in range(squarings):
        value = as_f32(value * value)
    share = float((abs(value - curve.f(a)) / curve.tolerance(a)).max())
    return Fit(layout, cells, squarings, np.array(terms), share)


def cheapest_fit(curve: Curve) -> Fit:
    """The fit within the tolerance that takes the fewest operations."""

    def operations(choice: tuple[int, int, int, bool]) -> float:
        degree, squarings, cells, growing = choice
        loads = (degree + 1) * 0.2 if cells == 32 else 0  # Each of their lookups needs a load.
        return 2 * degree + 1.1 * squarings + growing + loads

    choices = product(range(1, 6), range(curve.most_squarings + 1), (16, 32), (False, True))
    for degree, squarings, cells, growing in sorted(choices, key=operations):
        layouts = (growing_layouts if growing else even_layouts)(cells, *curve.flat_from)
        fits = [fit_layout(curve, layout, cells, degree, squarings) for layout in layouts]
        if (best := min(fits, key=lambda fit: fit.share, default=None)) and best.share <= 1:
            return best
    raise ValueError("no fit is within the tolerance")


def table_of(name: str, meaning: str, values: Array) -> str:
    rows = [", ".join(f"{v!s}F" for v in row) for row in np.float32(values).reshape(-1, 8)]
    return f"/* {meaning} */\nCELLS {name}[] = {{\n" + "".join(f"    {r},\n" for r in rows) + "};\n"


def declare(name: str, meaning: str, curve: Curve) -> str:
    """The C of a curve: its table, a macro NAME(a) that evaluates it, and NAME_LIMIT."""
    fit = cheapest_fit(curve)
    layout, (count, used) = fit.layout, fit.terms.shape
    table = np.zeros((count, fit.cells), dtype=np.float32)
    table[:, :used], table[0, used] = fit.terms, curve.at_end
    table = np.roll(table, layout.first_slot, axis=1)
    if layout.shift:
        index = f"growing_cell(a, {curve.sign}, {layout.offset!r}, {layout.shift})"
    else:
        index = f"even_cell(a, {curve.sign * layout.scale!r})"
    value = f"on_cells(a, {index}, {name}_CELLS, {fit.cells}, {count})"
    if fit.squarings:
        value = f"squared_times({value}, {fit.squarings})"
    return (
        table_of(f"{name}_CELLS", f"{meaning}; {fit.share:.0%} of its tolerance", table)
        + f"#define {name}(a) {value}\n"
        + f"#define {name}_LIMIT {layout.edges[-1] + 0.001:.4f}\n"
    )
