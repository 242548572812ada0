"""Models the f32 kernels' hot loops with llvm-mca, beside the same formulas on SLEEF.

Takes the directories that hold libsleef for AArch64 and for x86-64. scripts/model finds them.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from results import SMOOTH

ROOT = Path(__file__).resolve().parent.parent
Code = list[tuple[int, str]]  # addresses and instructions
JUMP = re.compile(r"(?:j[a-z]+|b|b\.\w+|[ct]bn?z)\s.*?0x([0-9a-f]+) <")
MULTIPLY_ADD = re.compile(r"vf\w*madd|fmla")
RETURN = re.compile(r"ret")
CALL = re.compile(r"(?:bl|callq)\s.*?(Sleef_\w+)")


@dataclass
class Machine:
    isa: str
    triplet: str
    lanes: int
    cpus: tuple[str, ...]
    kernel_flags: tuple[str, ...] = ()
    sleef_flags: tuple[str, ...] = ()
    sleef_suffix: str = "advsimd"


MACHINES = [
    Machine("neon", "aarch64-linux-gnu", 4, ("neoverse-n1", "neoverse-v2")),
    Machine(
        "avx512",
        "x86_64-linux-gnu",
        16,
        ("icelake-server", "sapphirerapids", "znver4"),
        ("-DFEATURES=AVX512_FEATURES",),
        ("-march=icelake-server",),
        "avx512f",
    ),
]
REGISTERS_PER_STEP = 4


def run(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def disassemble(path: Path, *options: str) -> dict[str, Code]:
    """A call's relocation, which names the callee, is joined to its instruction."""
    listing = run("llvm-objdump-19", "-dr", "--no-show-raw-insn", *options, path)
    listing = re.sub(r"\n\s+[0-9a-f]+:\s+R_\w+\s+(\S+)", r" <\1>", listing)
    return {
        name: [(int(at, 16), text) for at, text in re.findall(r"^ +(\w+):\s+(.+)", body, re.M)]
        for name, body in re.findall(r"^\w+ <(\S+)>:\n((?:.+\n)+)", listing, re.M)
    }


def inner_loops(code: Code) -> list[list[str]]:
    """The instructions of the innermost loops."""
    jumps = [(int(m[1], 16), at) for at, text in code if (m := JUMP.match(text))]
    back = [(start, end) for start, end in jumps if code[0][0] <= start < end]
    inner = [a for a in back if not any(b != a and a[0] <= b[0] and b[1] <= a[1] for b in back)]
    return [[text for at, text in code if start <= at <= end] for start, end in inner]


def with_calls_spliced(loop: list[str], machine: Machine, library: Path) -> list[str]:
    spliced = []
    for instruction in loop:
        if not (call := CALL.match(instruction)):
            spliced.append(instruction)
            continue
        symbol = f"--disassemble-symbols={call[1]}{machine.sleef_suffix}"
        body = [text for _, text in next(iter(disassemble(library, symbol).values()))]
        spliced += body[: next(i for i, text in enumerate(body) if RETURN.match(text))]
    return spliced


def cycles(loop: list[str], machine: Machine, cpu: str) -> float:
    straight = (re.sub(r"\s(<|# |//).*", "", text) for text in loop if not JUMP.match(text))
    options = (f"-mtriple={machine.triplet}", f"-mcpu={cpu}", "-iterations=200")
    report = run("llvm-mca-19", *options, text="\n".join(straight))
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / 200


def compiled(machine: Machine, source: str, *flags: str) -> dict[str, Code]:
    with tempfile.NamedTemporaryFile() as output:
        compiler = (f"{machine.triplet}-gcc", "-O2", "-fno-math-errno", f"-I{ROOT}/include", "-c")
        run(*compiler, *flags, ROOT / "bench" / source, "-o", output.name)
        return disassemble(Path(output.name))


def print_machine(machine: Machine, libraries: Path) -> None:
    target = f'-DTARGET_FILE="../kernels/targets/{machine.isa}_f32.c"'
    kernels = compiled(machine, "model_loops.c", target, *machine.kernel_flags)
    headers = f"-I{libraries}/../../include/{machine.triplet}"
    flags = ("-DSINGLE", "-DON_SLEEF", "-DBASELINE=baseline", "-fno-ipa-icf", headers)
    formulas = compiled(machine, "baseline.c", "-O3", *flags, *machine.sleef_flags)
    print(f"\n| {machine.isa}, modelled | " + " | ".join(machine.cpus) + " |")
    print("|---" * (1 + len(machine.cpus)) + "|")
    gains: dict[str, list[float]] = {cpu: [] for cpu in machine.cpus}
    for name in SMOOTH:
        for way, direction in (("f", "forward"), ("d", "backward")):
            own = inner_loops(
                kernels.get(f"model_unit_{name}_{way}", kernels[f"model_{name}_{way}"])
            )
            if not all(any(MULTIPLY_ADD.match(text) for text in loop) for loop in own):
                sys.exit(f"{machine.isa} {name} {direction}: a loop inside the hot loop hides it")
            (loop,) = inner_loops(formulas[f"{name}_{way}_each"])
            rival = with_calls_spliced(loop, machine, libraries / "libsleef.so")
            cells = []
            for cpu in machine.cpus:
                each = sum(cycles(loop, machine, cpu) for loop in own) / REGISTERS_PER_STEP
                gains[cpu].append(cycles(rival, machine, cpu) / each)
                cells.append(f"{each / machine.lanes:.2f} ({gains[cpu][-1]:.1f}x)")
            print(f"| {name} {direction} | " + " | ".join(cells) + " |")
    print(
        "| geometric mean | "
        + " | ".join(f"{geometric_mean(g):.1f}x" for g in gains.values())
        + " |"
    )


if __name__ == "__main__":
    print("Cycles per element, and the speed-up over the same formula on SLEEF.")
    for machine, directory in zip(MACHINES, sys.argv[1:], strict=True):
        print_machine(machine, Path(directory))
