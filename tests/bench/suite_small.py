"""A table of 10 kB may take 30 ms: every command on every format, every writer and every step.

A format's row shows its slowest command.
"""

import random
import struct
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import commands
import inputs
import suite_readers
import suite_steps
import suite_writers
from jobs import Job, trial, wanted
from measuring import Bench, Run

SIZE = 10_000
ALLOWED = Run("allowed", 0.030)


def write_images(table: Path, path: Path) -> None:
    count = table.stat().st_size // (28 * 28)
    path.write_bytes(struct.pack(">4I", 0x803, count, 28, 28)
                     + random.Random(1).randbytes(count * 28 * 28))


OTHER_COMMANDS = [
    Job("extract", lambda source, out: ["extract", source, "-o", out], ["mixed"], given=inputs.ZIP),
    Job("images", lambda source, out: ["images", source, "-o", out], ["mixed"],
        given=inputs.Form("idx", write_images)),
    Job("sample", lambda _, out: ["sample", "--rows", 100, "-o", out], ["mixed"],
        written=inputs.CSV),
    Job("datasets", lambda *_: ["datasets", "iris"], ["mixed"]),
]


def slowest(bench: Bench, title: str, jobs: Sequence[Job]) -> None:
    def time(job: Job) -> float:
        with trial(bench, job, job.shapes[0], SIZE) as ready:
            return ready.riffle().seconds

    if not wanted(bench, jobs[0], title, jobs[0].shapes[0]):
        return
    with bench.attempt(title):
        job = max(jobs, key=time) if len(jobs) > 1 else jobs[0]
        with trial(bench, job, job.shapes[0], SIZE) as ready:
            bench.compare(title if len(jobs) == 1 else f"{title} ({job.title})",
                          ready.riffle(repeats=2 * bench.repeats), ALLOWED, target=1,
                          limits=ready.limits)


def run(bench: Bench) -> None:
    for reader in suite_readers.JOBS:
        slowest(bench, f"10 kB: {reader.title}",
                [replace(job, given=reader.given, shapes=reader.shapes) for job in commands.JOBS])
    for job in suite_writers.JOBS + OTHER_COMMANDS:
        slowest(bench, f"10 kB: {job.title}", [job])
    slowest(bench, "10 kB: run", suite_steps.JOBS)
