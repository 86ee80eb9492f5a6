"""Measures Riffle beside its peers. Each file suite_NAME.py is a suite, with a function run(bench).

The exit code is 1 when a target is missed.
"""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

from measuring import Bench, parse_size

HERE = Path(__file__).resolve().parent
SUITES = sorted(path.stem.removeprefix("suite_") for path in HERE.glob("suite_*.py"))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of {', '.join(SUITES)}")
    parser.add_argument("--size", type=parse_size, default="500M", help="of each input (500M)")
    parser.add_argument("--shape", action="append", default=[], help="only this shape of table")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each side (3)")
    parser.add_argument("--inputs", type=Path, help="a folder with SHAPE.csv files to use")
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build",
                        help="the build folder, which also holds inputs and outputs meanwhile")
    arguments = parser.parse_args()
    for suite in arguments.suites:
        if suite not in SUITES:
            parser.error(f"{suite} is none of {', '.join(SUITES)}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    build = arguments.build.resolve()
    print(f"{len(os.sched_getaffinity(0))} cores, best of {arguments.repeats}")
    Bench.print_heading()
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as folder:
        bench = Bench(build, Path(folder), arguments.inputs, arguments.size, arguments.repeats,
                      arguments.shape)
        for suite in arguments.suites or SUITES:
            importlib.import_module(f"suite_{suite}").run(bench)
    print(f"Targets missed: {bench.misses}")
    return 1 if bench.misses else 0


if __name__ == "__main__":
    sys.exit(main())
