#!/usr/bin/env python3
"""Prints the benchmark's CSV as Markdown tables."""

import argparse
from pathlib import Path
from statistics import geometric_mean

from results import EVERYDAY, PLAIN, TARGETS, THREE_TYPES, Race, Target, read

NOISE = 0.95
OTHERS = ("avx2", "scalar", "libm", "SLEEF", PLAIN, "copy", "separate", "two threads")


def print_table(rows: list[list[str]]) -> None:
    widths = [max(len(cell) for cell in column) for column in zip(*rows)]
    for row in [rows[0], ["-" * width for width in widths], *rows[1:]]:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |")
    print()


def timed(race: Race, rival: str | None) -> str:
    if rival is None or rival not in race.times:
        return ""
    if rival == "copy":
        return f"{race.times[rival]:.3f}"
    if rival == "two threads":
        return f"{race.times[rival]:.3f}, scaling {1 / race.speedup(rival):.1f}x"
    return f"{race.times[rival]:.3f} {race.speedup(rival):4.1f}x"


def print_races(races: list[Race]) -> None:
    rivals = [name for name in OTHERS if any(name in race.times for race in races)]
    with_peers = any(race.best_peer for race in races)
    rows = [["kernel", "simdact", *["fastest peer"] * with_peers, *rivals]]
    for race in races:
        peer = [f"{timed(race, race.best_peer)} {race.best_peer or ''}"] * with_peers
        rows.append(
            [race.name, f"{race.times['simdact']:.3f}", *peer, *(timed(race, r) for r in rivals)]
        )
    print_table(rows)


def print_targets(races: list[Race]) -> None:
    rest = Target(
        "everything else that a peer has", 1, 1, lambda r: not any(t.holds(r) for t in TARGETS)
    )
    rows = [
        ["kernels", "over", "count", "mean", "target", "worst", "target", "worst kernel", "met"]
    ]
    for target in [*TARGETS, rest]:
        gains = {race.name: race.speedup(target.rival) for race in target.members(races)}
        if not gains:
            continue
        mean, worst = geometric_mean(gains.values()), min(gains, key=gains.__getitem__)
        met = mean >= NOISE * target.mean and gains[worst] >= NOISE * target.worst
        figures = [f"{mean:.2f}x", f"{target.mean}x", f"{gains[worst]:.2f}x", f"{target.worst}x"]
        group = [target.title, target.rival or "peers", str(len(gains))]
        rows.append([*group, *figures, worst, "yes" if met else "NO"])
    if len(rows) > 1:
        print(
            "Speed-up over each kernel's fastest peer, or its plain loop; the mean is geometric.\n"
        )
        print_table(rows)


def print_losses(races: list[Race]) -> None:
    rows = [["slower than", "kernel", "simdact", "rival"]]
    for race in races:
        for rival in (race.best_peer, "separate", "SLEEF", PLAIN):
            if rival in race.times and race.speedup(rival) < NOISE:
                times = [
                    f"{race.times['simdact']:.3f}",
                    f"{race.times[rival]:.3f} {race.speedup(rival):.2f}x",
                ]
                rows.append([rival, race.name, *times])
    if len(rows) > 1:
        print_table(rows)


def print_summary(races: list[Race]) -> None:
    """One screen: the everyday kernels by type, beside the strongest rival that ran."""
    with_peers = any(race.best_peer for race in races)
    found = {(r.op, r.activation, r.shape, r.type): r for r in races if r.suite == "core"}

    def gain(race: Race) -> float:
        rivals = [name for name in ("libm", "SLEEF", PLAIN) if name in race.times]
        return race.speedup() if race.best_peer else min(race.speedup(name) for name in rivals)

    rows = [["kernel", *THREE_TYPES]]
    for direction, is_gradient in (("forward kernels", False), ("gradients", True)):
        chosen = {
            title: [found[(*key, element)] for element in THREE_TYPES]
            for title, key in EVERYDAY.items()
            if (key[0] == "backward") == is_gradient
        }
        for title, by_type in chosen.items():
            rows.append([title, *(f"{r.times['simdact']:.3f} {gain(r):5.1f}x" for r in by_type)])
        means = (geometric_mean(map(gain, column)) for column in zip(*chosen.values()))
        rows.append([f"**{direction}, geometric mean**", *(f"{mean:11.1f}x" for mean in means)])
    rivals = "the fastest peer" if with_peers else "the fastest of SLEEF and a plain loop"
    print(f"The rival is {rivals}. --all prints every kernel.\n")
    print_table(rows)


def print_worst_shapes(races: list[Race], most: int = 20) -> None:
    def is_brief(race: Race) -> bool:
        """A call this short cannot make up for checking its arguments, so it is listed apart."""
        piecewise_linear = race.activation == "relu" or race.op.startswith("prelu")
        return race.count < (1024 if piecewise_linear else 64)

    raced = sorted((r for r in races if PLAIN in r.times), key=lambda r: r.speedup(PLAIN))
    groups = (
        ("Calls on 64 elements or more (relu and PReLU: 1024)", False, most),
        ("Shorter calls", True, most // 2),
    )
    for title, brief, shown in groups:
        members = [race for race in raced if is_brief(race) == brief]
        if not members:
            continue
        gains = [race.speedup(PLAIN) for race in members]
        losses = sum(gain < NOISE for gain in gains)
        print(f"{title}: {geometric_mean(gains):.1f}x a plain loop in geometric mean.")
        print(f"{losses} of {len(members)} are over 5% slower than it. The worst are:\n")
        print_races(members[:shown])


def everyday_filter() -> str:
    labels = (f"{op}/{act}/b?f(32|16)/{shape}/" for op, act, shape in EVERYDAY.values())
    return f"^core/({'|'.join(labels)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, nargs="?", help="the CSV")
    parser.add_argument("--summary", action="store_true", help="print one screen, not every row")
    parser.add_argument(
        "--filter", action="store_true", help="print the filter that --summary needs"
    )
    options = parser.parse_args()
    if options.filter:
        print(everyday_filter())
        return
    if options.results is None:
        parser.error("the CSV is missing")
    remarks, races = read(options.results)
    print("\n".join(remarks))
    print("Nanoseconds per element on one core, and how many times faster simdact is.\n")
    if races[0].suite == "shapes":
        print_worst_shapes(races)
    elif options.summary:
        print_summary(races)
        if any(race.best_peer for race in races):
            print_targets(races)
    else:
        for suite in dict.fromkeys(race.suite for race in races):
            print_races([race for race in races if race.suite == suite])
        print_targets(races)
        print_losses(races)


if __name__ == "__main__":
    main()
