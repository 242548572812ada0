"""Finds the hot loop of a compiled function, and counts its cycles with llvm-mca."""

import re
import subprocess
from collections import deque
from itertools import groupby
from pathlib import Path

Code = list[tuple[int, str]]  # addresses and instructions
Loop = list[str]
JUMP = re.compile(r"(j[a-z]+|b|b\.\w+|[ct]bn?z)\s.*?0x([0-9a-f]+) <")
RETURN = re.compile(r"ret")
ARITHMETIC = re.compile(r"f\w+\sv\d|v\w+ps\s")
SLEEF_CALL = re.compile(r"(?:bl|callq)\s.*?(Sleef_\w+)")
ITERATIONS = 100


def run(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def disassemble(path: Path, *options: str) -> dict[str, Code]:
    """A call's relocation, which names the callee, is joined to its instruction."""
    listing = run("llvm-objdump-19", "-dr", "--no-show-raw-insn", *options, path)
    listing = re.sub(r"\n\s+[0-9a-f]+:\s+R_\w+\s+(\S+)", r" <\1>", listing)
    return {
        name.split(".")[0]: [
            (int(at, 16), text) for at, text in re.findall(r"^ +(\w+):\s+(.+)", body, re.M)
        ]
        for name, body in re.findall(r"^\w+ <(\S+)>:\n((?:.+\n)+)", listing, re.M)
    }


def successors(code: Code) -> list[list[int]]:
    """For each instruction, the indices of those that can run next."""
    index = {at: i for i, (at, _) in enumerate(code)}
    graph = []
    for i, (_, text) in enumerate(code):
        jump = JUMP.match(text)
        stops = RETURN.match(text) or (jump and jump[1] in ("b", "jmp")) or i + 1 == len(code)
        taken = [index[int(jump[2], 16)]] if jump and int(jump[2], 16) in index else []
        graph.append(taken if stops else [i + 1, *taken])
    return graph


def shortest_cycle(graph: list[list[int]], start: int) -> list[int]:
    """Empty if the instruction is in no loop."""
    came_from: dict[int, int] = {}
    queue = deque([start])
    while queue and start not in came_from:
        here = queue.popleft()
        for following in graph[here]:
            if following not in came_from:
                came_from[following] = here
                queue.append(following)
    if start not in came_from:
        return []
    cycle = [came_from[start]]
    while cycle[-1] != start:
        cycle.append(came_from[cycle[-1]])
    return cycle[::-1]


def hot_loop(code: Code) -> Loop:
    """The shortest way round the looping block that has the most arithmetic.

    That is the step over whole bundles, with no bias, no gate and no streaming stores.
    """
    graph = successors(code)
    starts = {i for after in graph if len(after) > 1 for i in after}
    starts |= {i for at, after in enumerate(graph) if after != [at + 1] for i in (*after, at + 1)}
    first = 0
    owners = [first := i if i in starts else first for i in range(len(code))]
    weights = {
        start: sum(
            bool(ARITHMETIC.match(code[i][1]) or SLEEF_CALL.match(code[i][1])) for i in block
        )
        for start, block in groupby(range(len(code)), owners.__getitem__)
    }
    cycles = (shortest_cycle(graph, i) for i in sorted(weights, key=lambda i: -weights[i]))
    return [code[i][1] for i in next(cycle for cycle in cycles if cycle)]


def with_sleef_spliced(loop: Loop, library: Path, suffix: str) -> Loop:
    """Puts each SLEEF function's usual path in place of its call."""
    spliced = []
    for instruction in loop:
        if not (call := SLEEF_CALL.match(instruction)):
            spliced.append(instruction)
            continue
        symbol = f"--disassemble-symbols={call[1]}{suffix}"
        body = [text for _, text in next(iter(disassemble(library, symbol).values()))]
        spliced += body[: next(i for i, text in enumerate(body) if RETURN.match(text))]
    return spliced


def as_assembly(loop: Loop) -> str:
    """llvm-mca follows no branch, so each may as well lead to itself."""
    lines = (re.sub(r"0x\w+ <.*", ".", text) if JUMP.match(text) else text for text in loop)
    return "".join(re.sub(r"\s(<|# |//).*", "", text) + "\n" for text in lines)


def count_cycles(loops: list[Loop], triplet: str, cpu: str) -> list[float]:
    """The cycles that one trip round each loop takes."""
    text = "".join(f"# LLVM-MCA-BEGIN\n{as_assembly(loop)}# LLVM-MCA-END\n" for loop in loops)
    views = ("-all-views=false", "-summary-view")
    options = (f"-mtriple={triplet}", f"-mcpu={cpu}", f"-iterations={ITERATIONS}", *views)
    report = run("llvm-mca-19", *options, text=text)
    return [int(total) / ITERATIONS for total in re.findall(r"Total Cycles: +(\d+)", report)]
