#!/usr/bin/env python3
"""Prints the benchmark's CSV as Markdown tables."""

import sys
from pathlib import Path
from statistics import geometric_mean

from results import TARGETS, Race, Target, read

NOISE = 0.95
OTHERS = ("avx2", "scalar", "libm", "SLEEF", "copy", "separate", "two threads")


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
    rows = [["kernels", "count", "mean", "target", "worst", "target", "worst kernel", "met"]]
    for target in [*TARGETS, rest]:
        members = target.members(races)
        if not members:
            continue
        mean = geometric_mean(race.speedup() for race in members)
        worst = min(members, key=Race.speedup)
        met = mean >= NOISE * target.mean and worst.speedup() >= NOISE * target.worst
        figures = [f"{mean:.2f}x", f"{target.mean}x", f"{worst.speedup():.2f}x", f"{target.worst}x"]
        rows.append([target.title, str(len(members)), *figures, worst.name, "yes" if met else "NO"])
    print("Speed-up over the fastest peer of each kernel; the mean is geometric.\n")
    print_table(rows)


def print_losses(races: list[Race]) -> None:
    rows = [["slower than", "kernel", "simdact", "rival"]]
    for race in races:
        for rival in (race.best_peer, "separate", "SLEEF"):
            if rival in race.times and race.speedup(rival) < NOISE:
                times = [
                    f"{race.times['simdact']:.3f}",
                    f"{race.times[rival]:.3f} {race.speedup(rival):.2f}x",
                ]
                rows.append([rival, race.name, *times])
    if len(rows) > 1:
        print_table(rows)


def main() -> None:
    remarks, races = read(Path(sys.argv[1]))
    print("\n".join(remarks))
    print("Nanoseconds per element on one core, and how many times faster simdact is.\n")
    for suite in dict.fromkeys(race.suite for race in races):
        print_races([race for race in races if race.suite == suite])
    if raced := [race for race in races if race.best_peer]:
        print_targets(raced)
    print_losses(races)


if __name__ == "__main__":
    main()
