#!/usr/bin/env python3
"""Runs every C and Python snippet of README.md and docs/*.md, each inside its harness.

A harness is the file PAGE-HEADING.c.in or PAGE-HEADING.py in this directory, named in lower case
after the snippet's page and the heading above it: "## 8-bit" in docs/calls.md has calls-8-bit.c.in.
Later snippets under one heading add -2, -3 and so on. A snippet without a harness fails, and so
does a harness without a snippet.

A C harness declares what the snippet uses, says `#include SNIPPET`, and checks the results with the
help of expect.h. A Python harness gets the snippet's path and the library's as its arguments.
A C harness may say "Needs AVX2." or "Needs ggml." in a comment, and a Python one "Needs the peers."
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SUFFIXES = {"c": ".c.in", "python": ".py"}
HEADING_OR_BLOCK = re.compile(
    r"^#+ (?P<heading>[^\n]+)|^(?P<indent> *)```(?P<language>\w*)\n(?P<code>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)
SKIPPED = 77


def snippets_of(page: Path) -> Iterator[tuple[str, str]]:
    """Yields the name of each snippet's harness, and the snippet."""
    heading = ""
    seen: Counter[str] = Counter()
    for match in HEADING_OR_BLOCK.finditer(page.read_text(encoding="utf-8")):
        heading = match["heading"] or heading
        if match["language"] in SUFFIXES:
            name = "-".join(re.findall(r"\w+", f"{page.stem} {heading}".lower().replace("'", "")))
            seen[name] += 1
            number = f"-{seen[name]}" if seen[name] > 1 else ""
            code = re.sub(f"(?m)^{match['indent']}", "", match["code"])
            yield name + number + SUFFIXES[match["language"]], code


def ggml_arguments(peers: str | None) -> list[str]:
    """What links a program with the ggml example, or nothing if the peers have no ggml."""
    prefix = Path(peers).parent.parent if peers else None
    if prefix is None or not (prefix / "include/ggml.h").exists():
        return []
    example = ROOT / "examples/ggml"
    headers = [f"-isystem{prefix}/include", f"-I{example}"]
    linking = [f"{prefix}/lib/libggml-base.so", f"-Wl,-rpath,{prefix}/lib"]
    return [*headers, f"{example}/simdact_ggml.c", *linking]


def run_c(harness: Path, snippet: Path, library: Path, peers: str | None) -> int:
    flags = ["-std=c11", "-O1", "-Wall", "-Wextra", "-Werror", f"-I{ROOT / 'include'}"]
    program = snippet.with_name("program")
    command: list[str | Path] = [program]
    if "Needs AVX2." in harness.read_text():
        if platform.machine() != "x86_64":
            return SKIPPED
        flags += ["-mavx2", "-mfma"]
        command = [HERE.parent / "run-on-isa", "x86_64", "avx2", program]
    source = [f'-DSNIPPET="{snippet}"', "-x", "c", str(harness), "-x", "none"]
    if "Needs ggml." in harness.read_text():
        if not (ggml := ggml_arguments(peers)):
            return SKIPPED
        source += ggml
    built = subprocess.call(["cc", *flags, *source, library, "-lm", "-o", program])
    return built or subprocess.call(command, cwd=snippet.parent)


def run_python(harness: Path, snippet: Path, library: Path, peers: str | None) -> int:
    python = peers if "Needs the peers." in harness.read_text() else sys.executable
    if python is None:
        return SKIPPED
    return subprocess.call([python, harness, snippet, library], cwd=snippet.parent)


def run(harness: Path, code: str, library: Path, peers: str | None) -> str:
    if not harness.exists():
        return "FAILED, because this harness is missing"
    with tempfile.TemporaryDirectory() as directory:
        snippet = Path(directory) / "snippet"
        snippet.write_text(code, encoding="utf-8")
        if harness.suffix == ".py":
            status = run_python(harness, snippet, library, peers)
        else:
            status = run_c(harness, snippet, library, peers)
    return {0: "passed", SKIPPED: "skipped"}.get(status, "FAILED")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("library", type=Path, help="libsimdact.so, in its build directory")
    parser.add_argument("--peers", help="a Python that has the peers")
    parser.add_argument("--only", default="", help="run the harnesses whose names hold this")
    options = parser.parse_args()
    library = options.library.resolve()
    os.environ["LD_LIBRARY_PATH"] = str(library.parent)

    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    snippets = {name: code for page in pages for name, code in snippets_of(page)}
    outcomes = {
        name: run(HERE / name, code, library, options.peers)
        for name, code in snippets.items()
        if options.only in name
    }
    for harness in HERE.glob("*-*"):
        if harness.name not in snippets:
            outcomes[harness.name] = "FAILED, because the manual has no such snippet"
    for name, outcome in outcomes.items():
        print(f"{name}: {outcome}")
    sys.exit(not outcomes or any("FAILED" in outcome for outcome in outcomes.values()))


if __name__ == "__main__":
    main()
