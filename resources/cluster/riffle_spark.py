"""Runs a Riffle recipe on Apache Spark: spark-submit riffle_spark.py RECIPE.

Spark schedules the tasks, retries them and carries rows between them; riffle-cli does all work on
the rows. Every machine needs the same riffle-cli, and must see the files under the same paths.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import signal
import struct
import subprocess
import sys
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any, Iterable, Iterator

from py4j.protocol import Py4JJavaError
from pyspark import SparkConf, SparkContext

LABEL = "<II"  # Of a parcel of rows: the piece that it is for, and its size.
LABEL_SIZE = struct.calcsize(LABEL)


class RiffleFailed(Exception):
    """Its argument is what riffle-cli said, as JSON, which survives in Spark's tracebacks."""


@dataclass
class Round:
    """The tasks of one round, as they run on the executors."""

    program: str
    options: list[str]

    @contextmanager
    def process(self, action: str, piece: int) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        spill = os.environ["SPARK_LOCAL_DIRS"].split(",")[0]
        command = [self.program, "cluster-task", action, *self.options,
                   f"--piece={piece}", f"--temp={spill}"]
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        except OSError as error:
            raise RiffleFailed(json.dumps(f"An executor cannot start riffle-cli: {error}"))
        with process:
            assert process.stdin and process.stdout
            with suppress(BrokenPipeError):  # Its message says why.
                yield process.stdin, process.stdout
            message = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode:
            raise RiffleFailed(json.dumps(message or f"riffle-cli ended with {process.returncode}"))

    def work(self, piece: int) -> Iterator[tuple[int, bytes]]:
        """Yields parcels if the round is an exchange, and nothing otherwise."""
        with self.process("work", piece) as (_, output):
            while len(label := output.read(LABEL_SIZE)) == LABEL_SIZE:
                receiver, size = struct.unpack(LABEL, label)
                yield receiver, label + output.read(size)

    def receive(self, piece: int, parcels: Iterable[tuple[int, bytes]]) -> list[None]:
        with self.process("receive", piece) as (delivery, _):
            for _receiver, parcel in parcels:
                delivery.write(parcel)
            delivery.write(struct.pack(LABEL, piece, 0))
        return []


def ask(program: str, *words: str) -> Any:
    """Runs riffle-cli on this machine, and ends as it does if it fails."""
    try:
        done = subprocess.run([program, "cluster-task", *words], stdout=subprocess.PIPE)
    except OSError as error:
        sys.exit(f"riffle-cli cannot be started: {error}. Name it with --riffle-cli.")
    if done.returncode:
        sys.exit(done.returncode)
    return json.loads(done.stdout)


def run_rounds(spark: SparkContext, program: str, memory: str, state: Any) -> Any:
    threads = spark.getConf().get("spark.task.cpus", "1")
    while "round" in state:
        pieces = state["pieces"]
        options = [state["folder"], f"--round={state['round']}", f"--memory={memory}"]
        tasks = Round(program, [*options, f"--threads={threads}"])
        spark.setJobDescription(f"Riffle, round {state['round']}")
        results = spark.parallelize(range(pieces), pieces).flatMap(tasks.work)
        if state["exchange"]:
            results.partitionBy(pieces, int).mapPartitionsWithIndex(tasks.receive).count()
        else:
            results.count()
        state = ask(program, "merge", *options)
    return state


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", metavar="RECIPE")
    parser.add_argument("-o", "--output", metavar="OUT", help="write here, not where RECIPE says")
    parser.add_argument("--force", action="store_true", help="replace an earlier result")
    parser.add_argument("--refit", action="store_true", help="fit every step afresh")
    parser.add_argument("--stats", action="store_true", help="only print the source's statistics")
    parser.add_argument("--memory", metavar="SIZE", default="512M", help="for each task (512M)")
    parser.add_argument("--riffle-cli", metavar="PATH", default="riffle-cli",
                        help="where it is on every machine, if not on the PATH")
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    options = [f"--{flag}" for flag in ("force", "refit", "stats") if getattr(given, flag)]
    if given.output:
        options.append(f"--output={given.output}")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))

    first = ask(given.riffle_cli, "begin", os.path.abspath(given.recipe), *options)
    try:
        with SparkContext(conf=SparkConf().setIfMissing("spark.app.name", "Riffle")) as spark:
            print(json.dumps(run_rounds(spark, given.riffle_cli, given.memory, first), indent=4))
    except Py4JJavaError as failure:
        said = re.search(r'RiffleFailed: (".*")', str(failure))
        sys.exit(json.loads(said[1]) if said else str(failure))
    finally:
        shutil.rmtree(first["folder"], ignore_errors=True)


if __name__ == "__main__":
    main()
