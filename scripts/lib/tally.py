"""Totals Meson's test logs. A Check program counts as its tests; a missing log is a failure."""

import json
import re
import sys
from collections import Counter
from pathlib import Path


def tally(build: Path, totals: Counter[str]) -> None:
    logs = list(build.glob("meson-logs/testlog*.json"))
    if not logs:
        print(f"failed: {build} did not build")
        totals["failed"] += 1
    for result in (json.loads(line) for log in logs for line in log.read_text().splitlines()):
        outcome = {"OK": "passed", "SKIP": "skipped"}.get(result["result"], "failed")
        if outcome != "passed":
            print(f"{outcome}: {build.name}, {result['name']}")
        counts = re.search(r"Checks: (\d+), Failures: (\d+), Errors: (\d+)", result["stdout"])
        if counts is None:
            totals[outcome] += 1
            continue
        failed = max(int(counts[2]) + int(counts[3]), outcome == "failed")
        totals.update(passed=int(counts[1]) - failed, failed=failed)


def main() -> None:
    totals: Counter[str] = Counter()
    for build in sys.argv[1:]:
        tally(Path(build), totals)
    if totals["skipped"]:
        print(f"{totals['skipped']} skipped")
    print(f"{totals['passed']} passed, {totals['failed']} failed")
    sys.exit(totals["failed"] > 0)


if __name__ == "__main__":
    main()
