"""What a suite uses: inputs, and timed runs of Riffle and its peers.

Times are the best of several runs with a warm page cache. Riffle's whole process is counted, with
its own caches empty. A peer's start-up and imports are left out. Outputs are synced on both sides.
"""

import multiprocessing
import os
import re
import resource
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from results import MIB as MIB, Row, Run as Run

DEFAULT_BUDGET = 512 * MIB
# A peer that gets through less than this of the input in a second is run only once.
SLOW = 100e6
SHAPES = ("floats", "ints", "mixed", "text")

Word = str | Path | int


def parse_size(text: str, unit: int = 1000) -> int:
    """'500M' as a number of bytes."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?)([KMG]?)B?", text.upper())
    if not match:
        raise ValueError(f"{text} is no size")
    return int(float(match[1]) * unit ** " KMG".index(match[2] or " "))


def files_of(path: Path | None) -> list[Path]:
    if path is None or not path.exists():
        return []
    return [file for file in path.rglob("*") if file.is_file()] if path.is_dir() else [path]


def remove(path: Path | None) -> None:
    if path is not None and path.is_dir():
        shutil.rmtree(path)
    elif path is not None:
        path.unlink(missing_ok=True)


def sync(path: Path | None) -> None:
    for file in files_of(path):
        with file.open("rb") as handle:
            os.fsync(handle.fileno())


def time_call(work: Callable[..., object], arguments: Sequence[object]) -> tuple[float, int, str]:
    start = time.perf_counter()
    result = work(*arguments)
    seconds = time.perf_counter() - start
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024, str(result)


def best_of(runs: Sequence[Run]) -> Run:
    return replace(min(runs, key=lambda run: run.seconds), peak=max(run.peak for run in runs))


class Bench:
    """One run of a suite. `folder` is for anything temporary, and is deleted afterwards."""

    def __init__(self, build: Path, folder: Path, inputs: Path | None, size: int, repeats: int,
                 shapes: Sequence[str], only: str) -> None:
        self.build = build
        self.folder = folder
        self.size = size
        self.repeats = repeats
        self.rows: list[Row] = []
        self._inputs = inputs
        self._shapes = shapes
        self._only = only

    def wants(self, job: str, shape: str) -> bool:
        return bool(re.search(self._only, job)) and (not self._shapes or shape in self._shapes)

    def shapes(self, names: Sequence[str] = SHAPES) -> Iterator[tuple[str, Path]]:
        """Each of the named shapes that the user asked for, as a file that lasts for its turn."""
        for name in names:
            if not self._shapes or name in self._shapes:
                with self.shape(name) as path:
                    yield name, path

    @contextmanager
    def shape(self, name: str, size: int | None = None) -> Iterator[Path]:
        """A CSV file from make-shape, or the one of that name in the folder of inputs."""
        if self._inputs and size is None and (self._inputs / f"{name}.csv").exists():
            yield self._inputs / f"{name}.csv"
            return
        path = self.table(name, size or self.size)
        try:
            yield path
        finally:
            remove(path)

    def table(self, shape: str, size: int) -> Path:
        """A CSV file from make-shape, which lasts as long as the suite."""
        path = self.folder / f"{shape}-{size}.csv"
        if not path.exists():
            with path.open("wb") as file:
                subprocess.run([self.build / "tests" / "make-shape", shape, str(size)],
                               stdout=file, check=True)
            sync(path)
        return path

    @property
    def cli(self) -> Path:
        return self.build / "bin" / "riffle-cli"

    def module(self, name: str) -> Path:
        return self.build / "lib" / "riffle" / f"{name}.so"

    def has_parquet(self) -> bool:
        if not self.module("parquet").exists():
            print("This build has no Parquet module.")
        return self.module("parquet").exists()

    def riffle(self, *words: Word, output: Path | None = None, repeats: int | None = None,
               quiet: bool = False) -> Run:
        """Runs riffle-cli. `output` is deleted before each run, and the last one is left.

        With `quiet`, its standard output is thrown away.
        """
        command = [str(word) for word in (self.cli, *words)]
        budget = DEFAULT_BUDGET
        if "--memory" in command:
            budget = parse_size(command[command.index("--memory") + 1], 1024)
        return best_of([self._run_once("Riffle", command, output, budget, quiet)
                        for _ in range(repeats or self.repeats)])

    def program(self, name: str, *words: Word, output: Path | None = None) -> Run:
        """Runs a peer that is a program. Its output is deleted afterwards."""
        command = [str(word) for word in words]
        best = self._best_unless_slow(lambda: self._run_once(name, command, output, None))
        remove(output)
        return best

    def peer(self, name: str, work: Callable[..., object], *arguments: object,
             output: Path | None = None, keep: bool = False) -> Run:
        """Calls a suite's top-level function in a fresh Python, and deletes its output unless told.

        The suite imports its peers at the top, so that the imports are not timed.
        """
        def run_once() -> Run:
            remove(output)
            seconds, peak, result = pool.submit(time_call, work, arguments).result()
            start = time.perf_counter()
            sync(output)
            return Run(name, seconds + time.perf_counter() - start, peak, stdout=result)

        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
            best = self._best_unless_slow(run_once)
        if not keep:
            remove(output)
        return best

    def compare(self, job: str, ours: Run, *peers: Run, target: float,
                limits: Callable[[], Sequence[Run]] = tuple) -> float:
        """Prints Riffle beside the fastest of the peers, and returns how much faster it is.

        Where that misses the target, `limits` measures what else may be holding the job back.
        """
        peer = min(peers, key=lambda run: run.seconds)
        ratio = peer.seconds / ours.seconds
        limit = max(limits() if ratio < target else (), key=lambda run: run.seconds, default=None)
        self._add(Row(job, ours, peer, ratio, target, limit))
        return ratio

    def alone(self, job: str, ours: Run, limit: float | None = None) -> None:
        """Prints a job that is held to its budget alone, or to `limit` seconds as well."""
        if limit is None:
            self._add(Row(job, ours))
        else:
            self.compare(job, ours, Run("allowed", limit), target=1)

    def ratio(self, job: str, ratio: float, target: float) -> None:
        """Prints a figure that is made of others, such as their mean."""
        self._add(Row(job, ratio=ratio, target=target))

    @contextmanager
    def attempt(self, job: str) -> Iterator[None]:
        """Makes a failure of either side a missed row, so that the other rows are still run."""
        try:
            yield
        except Exception as failure:
            self._add(Row(job, failure=f"failed: {' '.join(str(failure).split())}"))

    def _add(self, row: Row) -> None:
        self.rows.append(row)
        print(row, flush=True)

    def _best_unless_slow(self, run_once: Callable[[], Run]) -> Run:
        runs = [run_once()]
        if runs[0].seconds < self.size / SLOW:
            runs += [run_once() for _ in range(self.repeats - 1)]
        return best_of(runs)

    def _run_once(self, name: str, command: list[str], output: Path | None,
                  budget: int | None, quiet: bool = False) -> Run:
        cache, peak_file = self.folder / "cache", self.folder / "peak"
        remove(output)
        remove(cache)
        # A child's own count of peak memory would start from this process's.
        timed = ["/usr/bin/time", "-f", "%M", "-o", str(peak_file), *command]
        start = time.perf_counter()
        done = subprocess.run(timed, stdout=subprocess.DEVNULL if quiet else subprocess.PIPE,
                              stderr=subprocess.PIPE, text=True,
                              env={**os.environ, "XDG_CACHE_HOME": str(cache)})
        sync(output)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise RuntimeError(f"{' '.join(command)} failed: {done.stderr}")
        return Run(name, seconds, int(peak_file.read_text()) * 1024, budget, done.stdout)
