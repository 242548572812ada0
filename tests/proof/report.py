"""Prints the proof's findings as Markdown, and writes each kernel's worst input beside them."""

import csv
import sys
from collections import defaultdict
from pathlib import Path

Row = dict[str, str]
STUDIES = ("f32", "f32 parameters", "f64")


def read_sweep(path: Path) -> list[Row]:
    with path.open() as file:
        return list(csv.DictReader(file))


def worst(rows: list[Row], study: str, *tiers: str) -> Row | None:
    chosen = [row for row in rows if row["study"] == study and row["tier"] in tiers]
    return max(chosen, key=lambda row: float(row["share"]), default=None)


def share(row: Row | None) -> str:
    return f"{float(row['share']):.0%}" if row else ""


def print_kernels(kernels: dict[tuple[str, str], list[Row]]) -> None:
    titles = (
        "worst ULP | most of its bound, and at what x | fast tier | to 16 bits | parameters | f64"
    )
    print(f"| kernel | {titles} |\n|---|---|---|---|---|---|---|")
    for (name, direction), rows in kernels.items():
        usual, *others = (worst(rows, study, "accurate") for study in STUDIES)
        fast = worst(rows, "f32", "fast")
        assert usual
        if not any(float(row["share"]) for row in rows):
            continue
        ulps = max(
            float(r["units"]) for r in rows if (r["study"], r["tier"]) == ("f32", "accurate")
        )
        at = f" at {float.fromhex(usual['worst_x']):.7g}" if float(usual["share"]) else ""
        fast_error = f"{float(fast['units']):.1e}" if fast and float(fast["units"]) else ""
        cells = [f"{name} {direction}", f"{ulps:.2f}", share(usual) + at, fast_error]
        narrowed = worst(rows, "f32", "bf16", "f16")
        print("| " + " | ".join([*cells, *map(share, [narrowed, *others])]) + " |")


def print_coverage(rows: list[Row], directory: Path) -> int:
    """Returns the number of failures."""
    print("\n| instruction set | run | f32 inputs for each kernel | failures |\n|---|---|---|---|")
    total = 0
    for isa in dict.fromkeys(row["isa"] for row in rows):
        own = [row for row in rows if row["isa"] == isa]
        inputs = min(int(row["inputs"]) for row in own if row["study"] == "f32")
        failures = sum(int(row["failures"]) for row in own)
        print(f"| {isa} | natively | {inputs:,} | {failures} |")
        total += failures
    for path in sorted(directory.glob("*-expected.digest")):
        isa = path.name.split("-")[0]
        expected = path.read_text().splitlines()
        got = (directory / f"{isa}.digest").read_text().splitlines()
        if got and got[0].startswith("skipped"):
            print(f"| {isa} | {got[0]} | 0 | |")
            continue
        differing = [line.split()[0] for line in expected if line not in got]
        inputs = int(expected[0].split()[1])
        print(f"| {isa} | emulated, bit for bit | {inputs:,} | {' '.join(differing) or 0} |")
        total += len(differing)
    return total


def main() -> None:
    directory = Path(sys.argv[1])
    rows = read_sweep(directory / "sweep.csv")
    kernels: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        kernels[row["activation"], row["direction"]].append(row)
    inputs = dict.fromkeys(
        f"{row['activation']} {row['direction']} {row['worst_x']}\n"
        for row in rows
        if row["study"] == "f32" and row["tier"] in ("accurate", "fast") and float(row["share"])
    )
    (directory / "worst_inputs.txt").write_text("".join(inputs))
    print_kernels(kernels)
    sys.exit(print_coverage(rows, directory) > 0)


if __name__ == "__main__":
    main()
