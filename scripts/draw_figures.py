"""Draws the manual's plots of the activations and of their errors into docs/images.

Run it with the peers' Python, after scripts/prove and scripts/bench --peers:
    draw_figures.py build/native/kernels/libsimdact.so build/proof/sweep.csv build/bench/results.csv
"""

import csv
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "bench"), str(ROOT / "tests" / "peers")]
from binding import activation, activation_names, call  # noqa: E402
from results import PEERS, forward, read  # noqa: E402
from style import COLOURS, panels, save  # noqa: E402

IMAGES = ROOT / "docs" / "images"
# The middles of the bins in tests/reference/profile.h, which has the positive ones first.
MIDDLES = np.array([2.0 ** (k // 8 - 3) * (1 + (k % 8 + 0.5) / 8) for k in range(80)])
BINS = np.concatenate([MIDDLES, -MIDDLES])


def draw_activations() -> None:
    names, x = activation_names(), np.linspace(-4, 4, 801)
    figure, all_axes = panels(-(-len(names) // 7), 7, 11, 6.4, sharex=True, sharey=True)
    for axes, name in zip(all_axes, names):
        slope = call("backward", activation(name), x, np.ones_like(x))
        axes.axhline(0, color="#dddddd", linewidth=0.8)
        axes.plot(x, call("forward", activation(name), x), color=COLOURS["simdact"], label="f(x)")
        axes.plot(x, slope, color=COLOURS["PyTorch"], linewidth=1, label="f′(x)")
        axes.set(title=name, ylim=(-2, 3))
    for axes in all_axes[len(names) :]:
        axes.remove()
    save(figure, IMAGES / "activations.png")


def draw_errors(sweep: Path, results: Path) -> None:
    with sweep.open() as file:
        rows = [
            row
            for row in csv.DictReader(file)
            if (row["study"], row["direction"], row["tier"]) == ("f32", "forward", "accurate")
        ]
    figure, all_axes = panels(2, 4, 11, 5.4, sharex=True, sharey=True)
    order = np.argsort(BINS)
    for axes, race in zip(all_axes, filter(forward, read(results)[1])):
        own = [row["profile"].split() for row in rows if row["activation"] == race.activation]
        profiles = {who: np.array(race.profiles[who]) for who in PEERS if who in race.profiles}
        profiles["simdact"] = np.array(own, dtype=float).max(axis=0)
        for who, profile in profiles.items():
            width = 2 if who == "simdact" else 1
            ulps = np.maximum(profile[order], 0.1)
            axes.semilogy(BINS[order], ulps, color=COLOURS[who], linewidth=width, label=who)
        axes.set_xscale("symlog", linthresh=1)
        axes.set(title=race.activation, xlabel="x", ylabel="worst error, ULP", ylim=(0.1, 1e9))
        axes.set_xticks([-100, -10, -1, 1, 10, 100], ["−100", "−10", "−1", "1", "10", "100"])
        axes.label_outer()
    save(figure, IMAGES / "errors.png")


if __name__ == "__main__":
    draw_activations()
    draw_errors(Path(sys.argv[2]), Path(sys.argv[3]))
