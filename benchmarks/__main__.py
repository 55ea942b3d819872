"""Runs the benchmarks, and prints each as a Markdown table."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import beside, checking, cost, filing, fuzz, kills, page, searching, speed, wheels

USUAL = {
    "search": searching.quality_and_speed,
    "check": checking.claims,
    "filing": filing.table,
    "cost": cost.calls_and_tokens,
    "speed": speed.commands,
    "page": page.table,
    "scale": speed.scale,
    "beside": beside.table,
}
LONG = {"index": searching.scale, "kills": kills.table, "fuzz": fuzz.table, "wheels": wheels.table}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"default: {', '.join(USUAL)}; longer: {', '.join(LONG)}")
    parser.add_argument("--piaf", type=Path, help="passages and questions, in the format that docs/benchmarks.md gives")
    parser.add_argument("--judge", action="store_true", help="also measure the check with the model that is set")
    parser.add_argument("--quick", action="store_true", help="time the original search on a tenth of the questions")
    parser.add_argument("--other", help="the command that starts another release, to measure beside this one")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # A student's Python compiles each module once.
    names = options.names or list(USUAL)
    if len(names) > 1:  # A child's peak memory counts what its parent held, so each has a process of its own.
        flags = [one for one in sys.argv[1:] if one not in names]
        sys.exit(max(subprocess.call([sys.executable, "-m", "benchmarks", name, *flags]) for name in names))
    with tempfile.TemporaryDirectory() as scratch:
        header, *rows = (USUAL | LONG)[names[0]](Path(scratch), options)
    print(f"\n## {names[0]} ({platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()})\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)


main()
