"""A job as data, so that one table serves to measure speed, scaling and start-up."""

import json
import subprocess
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import limits
from inputs import CSV, HDF5, PARQUET, Form
from measuring import Bench, Run, Word, remove

# Each takes the job's input and output. A peer that writes nothing returns the rows that it read.
Command = Callable[[Path, Path], Sequence[Word]]
Peer = Callable[[Path, Path], int | None]

# These have so few cells to the byte that start-up would be most of a run. They get twice the size.
LIGHT_SHAPES = ("floats", "text", "long-cells")


@dataclass(frozen=True)
class Job:
    title: str
    command: Command
    shapes: Sequence[str]
    peers: Mapping[str, Peer] = field(default_factory=dict)
    given: Form = CSV
    written: Form | None = None
    bounds: Sequence[limits.Limit] = ()  # Beside the disk, Arrow and HDF5, which go without saying.
    target: float = 2
    share: float = 1  # Of the suite's size, where the input is slow to make or a peer is slow.

    def uses_parquet(self) -> bool:
        return PARQUET in (self.given, self.written)


@dataclass(frozen=True)
class Trial:
    """A job with its input made."""

    bench: Bench
    job: Job
    source: Path
    out: Path

    def riffle(self, *options: Word, repeats: int | None = None) -> Run:
        command = self.job.command(self.source, self.out)
        return self.bench.riffle(*command, *options, output=self.out, repeats=repeats,
                                 quiet="--json" not in command)

    def limits(self) -> list[Run]:
        bounds = [*self.job.bounds, *[limits.disk] * self.out.is_file(),
                  *[limits.arrow] * self.job.uses_parquet(),
                  *[limits.hdf5] * (HDF5 in (self.job.given, self.job.written))]
        return [bound(self.bench, self.source, self.out) for bound in bounds]


def wanted(bench: Bench, job: Job, title: str, shape: str) -> bool:
    return bench.wants(title, shape) and (not job.uses_parquet() or bench.has_parquet())


@contextmanager
def trial(bench: Bench, job: Job, shape: str, size: float) -> Iterator[Trial]:
    table = bench.table(shape, int(size))
    source = job.given.make(bench, table)
    out = bench.folder / (f"out.{job.written.ending}" if job.written else "out")
    yield Trial(bench, job, source, out)
    remove(out)
    if source != table:
        remove(source)


def extent(bench: Bench, path: Path) -> tuple[int, int]:
    info = json.loads(bench.riffle("info", path, "--json", repeats=1).stdout)
    return info["rows"], len(info["columns"])


def race(title: str, ready: Trial) -> None:
    """Times both sides, and refuses a peer whose table has other dimensions than Riffle's."""
    bench, job = ready.bench, ready.job
    ours = ready.riffle()
    expected = extent(bench, ready.out) if job.written else json.loads(ours.stdout)["rows"]
    theirs = ready.out.with_name(f"peer-{ready.out.name}")
    peers = []
    for name, work in job.peers.items():
        peers.append(bench.peer(name, work, ready.source, theirs, output=theirs, keep=True))
        found = extent(bench, theirs) if job.written else int(peers[-1].stdout)
        remove(theirs)
        if found != expected:
            raise RuntimeError(f"{name} has {found}, and Riffle {expected}")
    bench.compare(title, ours, *peers, target=job.target, limits=ready.limits)


def race_all(bench: Bench, jobs: Iterable[Job]) -> None:
    for job in jobs:
        for shape in job.shapes:
            title = f"{job.title}, {shape}"
            if wanted(bench, job, title, shape):
                size = job.share * bench.size * (2 if shape in LIGHT_SHAPES else 1)
                with bench.attempt(title), trial(bench, job, shape, size) as ready:
                    race(title, ready)


def require_all(what: str, registry: str, measured: Iterable[str | None]) -> None:
    """`registry` is a list from riffle-cli, with commas."""
    if absent := set(registry.split(", ")) - set(measured):
        raise RuntimeError(f"No job measures these {what}: {', '.join(sorted(absent))}")


def require_all_formats(bench: Bench, forms: Iterable[Form | None]) -> None:
    usage = subprocess.check_output([bench.cli, "convert", "--help"], text=True)
    registry = usage.partition("--to FORMAT")[2].splitlines()[0].strip()
    require_all("formats", registry, (form.format for form in forms if form))
