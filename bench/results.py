"""The benchmark's CSV, and the groups that the speed targets speak of."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, field
from math import prod
from pathlib import Path

PEERS = ("oneDNN", "PyTorch", "XNNPACK", "ONNX Runtime")
SMOOTH = ("sigmoid", "tanh", "gelu_erf", "gelu_tanh", "silu", "elu", "softplus", "mish")
GATES = ("silu", "gelu_erf", "gelu_tanh")
HALF = ("bf16", "f16")


@dataclass
class Race:
    """One problem. Times are nanoseconds per element, by contestant."""

    suite: str
    op: str
    activation: str
    type: str
    shape: str
    data: str
    layout: str
    times: dict[str, float] = field(default_factory=dict)
    errors: dict[str, float] = field(default_factory=dict)
    profiles: dict[str, list[float]] = field(default_factory=dict)

    @property
    def count(self) -> int:
        return prod(int(size) for size in self.shape.split("x"))

    @property
    def name(self) -> str:
        parts = (self.activation, self.op, self.type, self.shape, self.data, self.layout)
        return " ".join(p for p in parts if p not in ("-", "32768", "normal", "apart"))

    @property
    def best_peer(self) -> str | None:
        return min((p for p in PEERS if p in self.times), key=self.times.__getitem__, default=None)

    def speedup(self, rival: str | None = None) -> float:
        """Over the rival, or else over the fastest peer."""
        return self.times[rival or self.best_peer or ""] / self.times["simdact"]


def read(path: Path) -> tuple[list[str], list[Race]]:
    """The file's remarks and its races."""
    lines = path.read_text().splitlines()
    races: dict[tuple[str, str], Race] = {}
    for row in csv.DictReader(line for line in lines if not line.startswith("#")):
        op, activation, element, shape, data, layout = row["problem"].split("/")
        fresh = Race(row["suite"], op, activation, element, shape, data, layout)
        race = races.setdefault((row["suite"], row["problem"]), fresh)
        race.times[row["contestant"]] = float(row["ns"])
        if row["error"]:
            race.errors[row["contestant"]] = float(row["error"])
            race.profiles[row["contestant"]] = [float(u) for u in row["profile"].split()]
    return [line[2:] for line in lines if line.startswith("# ")], list(races.values())


def smooth(race: Race, op: str, types: tuple[str, ...] = ("f32",)) -> bool:
    members = GATES if op == "gated" else SMOOTH
    return (
        race.suite == "core" and race.op == op and race.type in types and race.activation in members
    )


def forward(race: Race) -> bool:
    return smooth(race, "forward")


def backward_or_gated(race: Race) -> bool:
    return smooth(race, "backward") or smooth(race, "gated")


def half(race: Race) -> bool:
    return any(smooth(race, op, HALF) for op in ("forward", "backward", "gated"))


def softmax(race: Race) -> bool:
    sizes = [int(size) for size in race.shape.split("x")]
    rows = len(sizes) == 2 and 10 <= sizes[1] <= 1500
    return race.suite == "core" and race.op == "softmax" and race.type != "f64" and rows


def headline(race: Race) -> bool:
    return forward(race) or backward_or_gated(race) or half(race) or softmax(race)


def copy_bound(race: Race) -> bool:
    cheap = race.activation in ("relu", "leaky_relu", "hardswish")
    return race.suite == "core" and race.op == "forward" and race.type != "f64" and cheap


@dataclass
class Target:
    title: str
    mean: float
    worst: float
    holds: Callable[[Race], bool]


TARGETS = [
    Target("smooth, f32 forward", 1.5, 1.0, forward),
    Target("the same, SIMDACT_FAST", 2, 1.2, lambda r: smooth(r, "forward_fast")),
    Target("smooth, f32 backward; gated silu and GELUs", 2.5, 1.5, backward_or_gated),
    Target("smooth, bf16 and f16: forward, backward, gated", 4, 1.2, half),
    Target("softmax, rows of 10 to 1500, f32 and 16-bit", 2, 1.3, softmax),
    Target("relu, leaky_relu, hardswish, f32 and 16-bit", 1.3, 0.9, copy_bound),
    Target("rows 1, 3, 4 and 5 together", 3, 1.0, headline),
    Target("smooth, 4 to 64 elements", 4, 1.5, lambda r: r.suite == "sizes" and r.count <= 64),
    Target(
        "f32, 16M elements and more", 1.5, 1.0, lambda r: r.suite == "sizes" and r.count >= 2**24
    ),
    Target("f64", 1.5, 1.0, lambda r: r.type == "f64"),
]
