"""The benchmark's CSV, and the groups that the speed targets speak of."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, field
from math import prod
from pathlib import Path

PEERS = ("oneDNN", "PyTorch", "XNNPACK", "ONNX Runtime")
PLAIN = "plain loop"
SMOOTH = ("sigmoid", "tanh", "gelu_erf", "gelu_tanh", "silu", "elu", "softplus", "mish")
GATES = ("silu", "gelu_erf", "gelu_tanh")
HALF = ("bf16", "f16")
THREE_TYPES = ("f32", *HALF)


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
    def sizes(self) -> list[int]:
        return [int(size) for size in self.shape.split("x")]

    @property
    def count(self) -> int:
        return prod(self.sizes)

    @property
    def name(self) -> str:
        parts = (self.activation, self.op, self.type, self.shape, self.data, self.layout)
        return " ".join(p for p in parts if p not in ("-", "32768", "normal", "apart"))

    @property
    def best_peer(self) -> str | None:
        """A peer that solved a stand-in has a suffix, as in "XNNPACK f32"."""
        peers = (name for name in self.times if name.startswith(PEERS))
        return min(peers, key=self.times.__getitem__, default=None)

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


def forward_or_gated(race: Race, types: tuple[str, ...]) -> bool:
    return smooth(race, "forward", types) or smooth(race, "gated", types)


def gradient(race: Race) -> bool:
    return smooth(race, "backward", THREE_TYPES)


def on_rows(race: Race, op: str, shortest: int, longest: int) -> bool:
    rows = len(race.sizes) == 2 and shortest <= race.sizes[1] <= longest
    return race.suite == "core" and race.op == op and race.type in THREE_TYPES and rows


def softmax(race: Race) -> bool:
    return on_rows(race, "softmax", 10, 1500)


def all_forward(race: Race) -> bool:
    return forward_or_gated(race, THREE_TYPES) or softmax(race)


def copy_bound(race: Race) -> bool:
    cheap = race.activation in ("relu", "leaky_relu", "hardswish")
    return race.suite == "core" and race.op == "forward" and race.type != "f64" and cheap


def among(*ops: str) -> Callable[[Race], bool]:
    return lambda race: race.suite == "core" and race.op in ops


def small(*ops: str) -> Callable[[Race], bool]:
    return lambda race: race.suite == "small" and race.op in ops


@dataclass
class Target:
    """A group of kernels, and the speed-ups that it should reach. No rival means the best peer."""

    title: str
    mean: float
    worst: float
    holds: Callable[[Race], bool]
    rival: str | None = None

    def members(self, races: list[Race]) -> list[Race]:
        return [r for r in races if self.holds(r) and (self.rival or r.best_peer) in r.times]


TARGETS = [
    Target("smooth activations and gates, f32", 1.6, 1, lambda r: forward_or_gated(r, ("f32",))),
    Target("smooth activations, f32, SIMDACT_FAST", 2, 1.2, lambda r: smooth(r, "forward_fast")),
    Target("smooth activations and gates, 16-bit", 2, 1.3, lambda r: forward_or_gated(r, HALF)),
    Target("softmax, rows of 10 to 1500", 2.3, 1.5, softmax),
    Target("all of those but SIMDACT_FAST", 2, 1, all_forward),
    Target("gradients of smooth activations", 3.5, 2, gradient),
    Target("relu, leaky_relu and hardswish", 1.3, 0.9, copy_bound),
    Target("calls on 4 to 64 elements", 4, 1.5, lambda r: r.suite == "sizes" and r.count <= 64),
    Target(
        "calls on 16M elements and more", 1.5, 1, lambda r: r.suite == "sizes" and r.count >= 2**24
    ),
    Target(
        "attention softmax, over plain softmax", 2, 1.3, lambda r: on_rows(r, "attention", 4, 512)
    ),
    Target("flash step, over plain softmax", 2, 1.5, lambda r: on_rows(r, "flash_step", 32, 512)),
    Target("softmax with an axis or inner of 2 to 7", 4, 2, small("softmax"), PLAIN),
    Target(
        "gradients of softmax and PReLU there",
        1.5,
        1,
        small("softmax_backward", "prelu_backward"),
        PLAIN,
    ),
    Target("bias and relu on a small strided tile", 0.8, 0.6, small("tile_strided"), PLAIN),
    Target(
        "LayerNorm and RMSNorm, also with a residual",
        1.5,
        1.1,
        among("rms_norm", "layer_norm", "add_rms_norm", "add_layer_norm"),
    ),
    Target(
        "group norm with silu, and instance norm",
        3,
        1.5,
        among("group_norm", "group_norm_last", "instance_norm"),
    ),
    Target("Snake and its gradients", 10, 5, among("snake", "snake_backward")),
    Target("f64", 1.5, 1, lambda r: r.type == "f64"),
]

# The kernels that engines use most, by operation, activation and shape.
EVERYDAY = {
    "relu": ("forward", "relu", "32768"),
    "sigmoid": ("forward", "sigmoid", "32768"),
    "tanh": ("forward", "tanh", "32768"),
    "silu": ("forward", "silu", "32768"),
    "gelu_erf": ("forward", "gelu_erf", "32768"),
    "gelu_tanh": ("forward", "gelu_tanh", "32768"),
    "SwiGLU": ("gated", "silu", "32768"),
    "GeGLU": ("gated", "gelu_tanh", "32768"),
    "softmax, rows of 64": ("softmax", "-", "512x64"),
    "softmax, rows of 1500": ("softmax", "-", "21x1500"),
    "softmax, a row of 50257": ("softmax", "-", "50257"),
    "attention softmax, 197 columns": ("attention", "-", "166x197"),
    "flash step, 128 columns": ("flash_step", "-", "256x128"),
    "gradient of silu": ("backward", "silu", "32768"),
    "gradient of gelu_erf": ("backward", "gelu_erf", "32768"),
}
