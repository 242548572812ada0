"""Models the library's hot loops with llvm-mca, beside XNNPACK's and the same formulas on SLEEF.

Run it through scripts/model, which finds the compilers and SLEEF.
"""

import argparse
import json
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import geometric_mean

from model_loops import (
    Code,
    Loop,
    as_assembly,
    count_cycles,
    disassemble,
    hot_loop,
    run,
    with_sleef_spliced,
)
from results import SMOOTH

ROOT = Path(__file__).resolve().parent.parent
XNNPACK = json.loads((ROOT / "bench" / "model_xnnpack.json").read_text())
ACTIVATIONS = (*SMOOTH, "exp")
REGISTERS_PER_STEP = 4
Kernel = tuple[str, str]  # an activation, and "forward" or "backward"


@dataclass(frozen=True)
class Machine:
    isa: str
    triplet: str
    lanes: int
    cpus: tuple[str, ...]
    types: tuple[str, ...]
    sleef_suffix: str
    sleef_flags: tuple[str, ...] = ()


TYPES = ("f32", "f32_fast", "bf16", "f16")
HALF = "f16_fast"  # SIMDACT_FAST_F16, the one tier that computes in half precision
MACHINES = [
    # The icelake-server and sapphirerapids models lack those servers' second 512-bit FMA port.
    Machine(
        "avx512",
        "x86_64-linux-gnu",
        16,
        ("cascadelake", "znver4"),
        TYPES,
        "avx512f",
        ("-march=cascadelake",),
    ),
    Machine(
        "neon", "aarch64-linux-gnu", 4, ("neoverse-n1", "neoverse-v2"), (*TYPES, HALF), "advsimd"
    ),
]


@dataclass(frozen=True)
class Choices:
    activations: tuple[str, ...]
    directions: tuple[str, ...]
    clang: str | None
    sleef: Path | None  # the directory that holds SLEEF for AArch64
    listing: bool


def compiled(machine: Machine, clang: str | None, source: str, *flags: str) -> dict[str, Code]:
    compiler = (clang, f"--target={machine.triplet}") if clang else (f"{machine.triplet}-gcc",)
    with tempfile.NamedTemporaryFile() as output:
        usual = ("-std=c11", "-O2", "-fPIC", "-fno-math-errno", f"-I{ROOT}/include", "-c")
        run(*compiler, *usual, *flags, ROOT / source, "-o", output.name)
        return disassemble(Path(output.name))


@cache
def target_code(machine: Machine, type_: str, choices: Choices) -> dict[str, Code]:
    """A target's file as the library builds it, less the parts that are not modelled."""
    flags = ["-DSIMDACT_ONLY=" + " ".join(f"KEEP({name})" for name in choices.activations)]
    flags += [] if "backward" in choices.directions else ["-DSIMDACT_NO_GRADIENTS"]
    return compiled(machine, choices.clang, f"kernels/targets/{machine.isa}_{type_}.c", *flags)


def own_loops(machine: Machine, type_: str, kernel: Kernel, choices: Choices) -> list[Loop]:
    """A kernel's loop for alpha = 1, or its two passes. A fast tier falls back as the calls do."""
    code, target = target_code(machine, type_, choices), f"{machine.isa}_{type_}"
    name, direction = kernel
    forward = direction == "forward"
    for stem in (f"unit_{name}_values", f"{name}_values") if forward else (f"{name}_gradients",):
        for parts in (("_first", "_second"), ("",)):
            if f"{stem}{parts[0]}_{target}" in code:
                return [hot_loop(code[f"{stem}{part}_{target}"]) for part in parts]
    if not type_.endswith("_fast"):
        raise LookupError(f"{target} has no {direction} kernel for {name}")
    return own_loops(machine, type_.removesuffix("_fast"), kernel, choices)


def sleef_loops(machine: Machine, kernels: list[Kernel], cross_libraries: Path) -> list[Loop]:
    libraries = cross_libraries if machine.isa == "neon" else Path("/usr/lib") / machine.triplet
    flags = ("-O3", "-std=gnu11", "-DSINGLE", "-DON_SLEEF", "-DBASELINE=baseline", "-fno-ipa-icf")
    headers = f"-I{libraries}/../../include/{machine.triplet}"
    code = compiled(machine, None, "bench/baseline.c", *flags, headers, *machine.sleef_flags)
    loops = (
        hot_loop(code[f"{name}_{'f' if way == 'forward' else 'd'}_each"]) for name, way in kernels
    )
    return [with_sleef_spliced(x, libraries / "libsleef.so", machine.sleef_suffix) for x in loops]


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |")


def print_table(
    title: str, kernels: list[Kernel], own: dict[str, list[float]], gains: dict[str, list[float]]
) -> None:
    """`gains` holds 0 where the peer has no such kernel."""
    print()
    print_row(title, *own, *gains)
    print("|---" * (1 + len(own) + len(gains)) + "|")
    for i, kernel in enumerate(kernels):
        ratios = (f"{column[i]:.2f}x" if column[i] else "" for column in gains.values())
        print_row(" ".join(kernel), *(f"{column[i]:.2f}" for column in own.values()), *ratios)
    known = [[gain for gain in column if gain] for column in gains.values()]
    means = (f"{geometric_mean(column):.2f}x" if column else "" for column in known)
    print_row("geometric mean", *[""] * len(own), *means)


def model(machine: Machine, type_: str, choices: Choices) -> list[float]:
    """Prints one target's table, and returns its speed-ups over XNNPACK."""
    kernels = [(name, way) for way in choices.directions for name in choices.activations]
    if type_ == HALF:
        code = target_code(machine, type_, choices)
        kernels = [
            (name, "forward")
            for name in choices.activations
            if f"{name}_values_{machine.isa}_{type_}" in code
        ]
    loops = [own_loops(machine, type_, kernel, choices) for kernel in kernels]
    if not kernels:
        return []
    if choices.listing:
        for kernel, passes in zip(kernels, loops):
            print(*(f"# {' '.join(kernel)}\n{as_assembly(loop)}" for loop in passes), sep="\n")
    own, gains = {}, {}
    rivals = XNNPACK["f16" if type_ == HALF else "f32"]
    step = REGISTERS_PER_STEP * machine.lanes * (2 if type_ == HALF else 1)
    for cpu in machine.cpus:
        counts = iter(count_cycles([x for passes in loops for x in passes], machine.triplet, cpu))
        own[cpu] = [sum(next(counts) for _ in passes) / step for passes in loops]
        gains[f"over XNNPACK, {cpu}"] = [
            rivals[name][cpu] / cycles if way == "forward" and name in rivals else 0
            for (name, way), cycles in zip(kernels, own[cpu])
        ]
    over_xnnpack = [gain for column in gains.values() for gain in column if gain]
    if choices.sleef and type_ == "f32":
        formulas = sleef_loops(machine, kernels, choices.sleef)
        for cpu in machine.cpus:
            theirs = count_cycles(formulas, machine.triplet, cpu)
            gains[f"over SLEEF, {cpu}"] = [a / machine.lanes / b for a, b in zip(theirs, own[cpu])]
    print_table(f"{machine.isa} {type_}", kernels, own, gains)
    return over_xnnpack


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/model", description=__doc__)
    parser.add_argument("--sleef-libraries", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--isa", nargs="+", choices=[machine.isa for machine in MACHINES])
    parser.add_argument("--type", nargs="+", choices=MACHINES[-1].types)
    parser.add_argument("--only", nargs="+", choices=ACTIVATIONS, default=ACTIVATIONS)
    parser.add_argument("--no-gradients", action="store_true")
    parser.add_argument("--no-sleef", action="store_true")
    parser.add_argument("--clang", metavar="COMMAND", help="build with this in place of GCC")
    parser.add_argument("--listing", action="store_true", help="also print the loops")
    return parser.parse_args()


def main() -> None:
    given = read_arguments()
    directions = ("forward",) if given.no_gradients else ("forward", "backward")
    sleef = None if given.no_sleef else given.sleef_libraries
    choices = Choices(tuple(given.only), directions, given.clang, sleef, given.listing)
    print("Cycles per element on each CPU, then the speed-ups.")
    print("XNNPACK is commit {commit}, built by {compiler}: {method}.".format(**XNNPACK))
    summary = {
        f"{machine.isa} {type_}": model(machine, type_, choices)
        for machine in MACHINES
        for type_ in machine.types
        if machine.isa in (given.isa or [machine.isa]) and type_ in (given.type or [type_])
    }
    for isa in (machine.isa for machine in MACHINES):
        if f"{isa} bf16" in summary and f"{isa} f16" in summary:
            summary[f"{isa} bf16 and f16"] = summary[f"{isa} bf16"] + summary[f"{isa} f16"]
    print("\n| over XNNPACK, on both CPUs | geometric mean | worst |\n|---|---|---|")
    for target, gains in sorted(summary.items()):
        if gains:
            print_row(target, f"{geometric_mean(gains):.2f}x", f"{min(gains):.2f}x")


if __name__ == "__main__":
    main()
