"""charts.py RESULTS.csv DIRECTORY: draws the benchmark's charts."""

import sys
from pathlib import Path

from results import PEERS, THREE_TYPES, Race, all_forward, forward, gradient, read, smooth, softmax
from style import COLOURS, panels, save


def draw_speedups(races: list[Race], title: str, path: Path) -> None:
    groups = {
        element: [r for r in races if r.type == element and (all_forward(r) or gradient(r))]
        for element in THREE_TYPES
    }
    figure, all_axes = panels(1, 3, 11, 4.8, sharex=True, sharey=True)
    for axes, (element, members) in zip(all_axes, groups.items()):
        members.sort(key=lambda race: ("forward", "gated", "softmax", "backward").index(race.op))
        names = [
            f"softmax, rows of {r.shape.split('x')[1]}" if softmax(r) else f"{r.activation} {r.op}"
            for r in members
        ]
        gains = [race.speedup() for race in members]
        colours = [COLOURS["simdact" if gain >= 1 else "PyTorch"] for gain in gains]
        bars = axes.barh(names, [gain - 1 for gain in gains], left=1, color=colours)
        for bar, gain in zip(bars, gains):
            axes.text(max(gain, 1) * 1.04, bar.get_center()[1], f"{gain:.2f}", va="center", size=8)
        axes.axvline(1, color="black", linewidth=0.8)
        axes.set(title=element, xscale="log", xlim=(0.8, 40))
        axes.set_xticks([1, 2, 4, 8, 16], ["1x", "2x", "4x", "8x", "16x"])
        axes.minorticks_off()
    all_axes[0].invert_yaxis()
    figure.suptitle(f"Speed-up over the fastest peer of each kernel ({title})")
    save(figure, path)


def draw_sizes(races: list[Race], path: Path) -> None:
    figure, all_axes = panels(1, 3, 11, 3.6, sharey=True)
    for axes, name in zip(all_axes, ("sigmoid", "gelu_erf", "silu")):
        series = [
            r
            for r in races
            if r.suite != "stress" and (r.op, r.activation, r.type) == ("forward", name, "f32")
        ]
        series.sort(key=lambda race: race.count)
        for who in ("simdact", *PEERS):
            points = [(race.count, 1 / race.times[who]) for race in series if who in race.times]
            if points:
                axes.semilogx(*zip(*points), ".-", color=COLOURS[who], label=who)
        axes.set(title=f"{name} forward f32", xlabel="elements in a call")
    all_axes[0].set(ylabel="elements per nanosecond", ylim=(0, None))
    save(figure, path)


def draw_errors(races: list[Race], path: Path) -> None:
    fast = {race.activation: race for race in races if smooth(race, "forward_fast")}
    figure, all_axes = panels(2, 4, 11, 5.2, sharex=True, sharey=True)
    for axes, race in zip(all_axes, filter(forward, races)):
        entries = [(who, race, who) for who in ("simdact", *PEERS) if who in race.errors]
        for label, own, who in [("simdact fast", fast[race.activation], "simdact"), *entries]:
            axes.loglog(
                own.times[who],
                min(max(own.profiles[who]), 1e8),
                "o",
                color=COLOURS[label],
                label=label,
            )
        axes.set(title=race.activation, xlabel="ns per element", ylabel="worst error, ULP")
        axes.set_xticks([0.25, 1, 4], ["0.25", "1", "4"])
        axes.minorticks_off()
        axes.label_outer()
    figure.suptitle(
        "f32 forward, sampled on 1/8 ≤ |x| < 128: lower left is better; errors are capped at 1e8"
    )
    save(figure, path)


def main() -> None:
    remarks, races = read(Path(sys.argv[1]))
    directory = Path(sys.argv[2])
    draw_speedups(races, f"{remarks[0]}; {remarks[1]}", directory / "speedup.png")
    draw_sizes(races, directory / "sizes.png")
    draw_errors(races, directory / "speed-and-error.png")


if __name__ == "__main__":
    main()
