"""What a suite uses: inputs, timed runs of Riffle and its peers, and the table of results.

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
from dataclasses import dataclass
from pathlib import Path

MIB = 1 << 20
DEFAULT_BUDGET = 512 * MIB
ALLOWANCE = 64 * MIB
SHAPES = ("floats", "ints", "mixed", "text")

Word = str | Path | int


@dataclass(frozen=True)
class Run:
    """One side's best time, and the most memory that it took."""

    name: str
    seconds: float
    peak: int
    budget: int | None = None
    stdout: str = ""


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


def time_call(work: Callable[..., object], arguments: Sequence[object]) -> tuple[float, int]:
    start = time.perf_counter()
    work(*arguments)
    seconds = time.perf_counter() - start
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def best_of(runs: Sequence[Run]) -> Run:
    best = min(runs, key=lambda run: run.seconds)
    return Run(best.name, best.seconds, max(run.peak for run in runs), best.budget, best.stdout)


class Bench:
    """One run of the benchmark. `folder` is for anything temporary, and is deleted afterwards."""

    def __init__(self, build: Path, folder: Path, inputs: Path | None, size: int, repeats: int,
                 shapes: Sequence[str]) -> None:
        self.build = build
        self.folder = folder
        self.size = size
        self.repeats = repeats
        self.misses = 0
        self._inputs = inputs
        self._shapes = shapes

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
        path = self.folder / f"{name}-{size or self.size}.csv"
        try:
            with path.open("wb") as file:
                subprocess.run([self.build / "tests" / "make-shape", name, str(size or self.size)],
                               stdout=file, check=True)
            sync(path)
            yield path
        finally:
            remove(path)

    def has_parquet(self) -> bool:
        found = (self.build / "lib" / "riffle" / "parquet.so").exists()
        if not found:
            print("This build has no Parquet module.")
        return found

    def riffle(self, *words: Word, output: Path | None = None, repeats: int | None = None,
               quiet: bool = False) -> Run:
        """Runs riffle-cli. `output` is deleted before each run, and the last one is left.

        With `quiet`, its standard output is thrown away.
        """
        command = [str(word) for word in (self.build / "bin" / "riffle-cli", *words)]
        budget = DEFAULT_BUDGET
        if "--memory" in command:
            budget = parse_size(command[command.index("--memory") + 1], 1024)
        return best_of([self._run_once("Riffle", command, output, budget, quiet)
                        for _ in range(repeats or self.repeats)])

    def program(self, name: str, *words: Word, output: Path | None = None) -> Run:
        """Runs a peer that is a program. Its output is deleted afterwards."""
        command = [str(word) for word in words]
        runs = [self._run_once(name, command, output, None) for _ in range(self.repeats)]
        remove(output)
        return best_of(runs)

    def peer(self, name: str, work: Callable[..., object], *arguments: object,
             output: Path | None = None) -> Run:
        """Calls a suite's top-level function in a fresh Python. Its output is deleted afterwards.

        The suite imports its peers at the top, so that the imports are not timed.
        """
        runs = []
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            for _ in range(self.repeats):
                remove(output)
                seconds, peak = pool.submit(time_call, work, arguments).result()
                start = time.perf_counter()
                sync(output)
                runs.append(Run(name, seconds + time.perf_counter() - start, peak))
        remove(output)
        return best_of(runs)

    def compare(self, job: str, ours: Run, *peers: Run, target: float | None = None) -> float:
        """Prints Riffle beside the fastest of the peers, and returns how much faster it is."""
        peer = min(peers, key=lambda run: run.seconds)
        ratio = peer.seconds / ours.seconds
        self._print(job, ours, peer, ratio, target)
        return ratio

    def alone(self, job: str, ours: Run, limit: float | None = None) -> None:
        """Prints a job that has no peer. `limit` is the most seconds that it may take."""
        if limit is None:
            self._print(job, ours, None, None, None)
        else:
            self.compare(job, ours, Run("limit", limit, 0), target=1)

    def ratio(self, job: str, ratio: float, target: float) -> None:
        """Prints a figure that is made of others, such as their mean."""
        self._print(job, None, None, ratio, target)

    @staticmethod
    def print_heading() -> None:
        print(f"{'job':38}{'Riffle':>9}{'peak':>10}  {'peer':12}{'time':>9}{'peak':>10}"
              f"{'ratio':>8}{'target':>8}")

    def _print(self, job: str, ours: Run | None, peer: Run | None, ratio: float | None,
               target: float | None) -> None:
        def figures(run: Run | None) -> str:
            peak = f"{run.peak / MIB:.0f} MiB" if run and run.peak else ""
            return f"{f'{run.seconds:.3f} s' if run else '':>9}{peak:>10}"

        def times(factor: float | None) -> str:
            return f"{'' if factor is None else f'{factor:.2f}x':>8}"

        misses = []
        if ratio is not None and target is not None and ratio < target:
            misses.append("too slow")
        if ours and ours.budget and ours.peak > ours.budget + ALLOWANCE:
            misses.append("over budget")
        self.misses += bool(misses)
        print(f"{job:38}{figures(ours)}  {peer.name if peer else '':12}{figures(peer)}"
              f"{times(ratio)}{times(target)}  {', '.join(misses)}".rstrip(), flush=True)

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
