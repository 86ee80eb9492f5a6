"""Measures Riffle beside its peers. Each file suite_NAME.py is a suite, with a function run(bench).

The exit code is 1 when a target is missed.
"""

import argparse
import importlib
import multiprocessing
import os
import sys
import tempfile
import time
from pathlib import Path

from measuring import Bench, parse_size
from results import HEADING, Row, print_ranking

HERE = Path(__file__).resolve().parent
SUITES = sorted(path.stem.removeprefix("suite_") for path in HERE.glob("suite_*.py"))
DEFAULT_SIZE = 500_000_000


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of {', '.join(SUITES)}")
    parser.add_argument("--size", type=parse_size,
                        help="of each input (the suite's SIZE, or 500M)")
    parser.add_argument("--shape", action="append", default=[], help="only this shape of table")
    parser.add_argument("--only", default="", metavar="PATTERN",
                        help="of a table of jobs, only the rows whose titles match")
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
    print(HEADING)
    suites = {name: importlib.import_module(f"suite_{name}") for name in arguments.suites or SUITES}
    multiprocessing.set_forkserver_preload([suite.__name__ for suite in suites.values()])
    rows: list[Row] = []
    for name, suite in suites.items():
        start = time.monotonic()
        size = arguments.size or getattr(suite, "SIZE", DEFAULT_SIZE)
        with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as folder:
            bench = Bench(build, Path(folder), arguments.inputs, size, arguments.repeats,
                          arguments.shape, arguments.only)
            suite.run(bench)
        rows += bench.rows
        print(f"({name}: {size / 1e6:g} MB, {time.monotonic() - start:.0f} s)")
    print_ranking(rows)
    return 1 if any(row.faults() for row in rows) else 0


if __name__ == "__main__":
    sys.exit(main())
