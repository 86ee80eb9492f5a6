"""Every command, reader, writer and step within the least budget: ten times the input may take
eleven times as long."""

import commands
import suite_readers
import suite_steps
import suite_writers
from jobs import Job, trial, wanted
from measuring import Bench, Run

SIZE = 100_000_000
BUDGET = "64M"


def time_on(bench: Bench, job: Job, shape: str, size: float) -> Run:
    with trial(bench, job, shape, size) as ready:
        return ready.riffle("--memory", BUDGET, repeats=min(2, bench.repeats))


def run(bench: Bench) -> None:
    for job in commands.JOBS + suite_readers.JOBS + suite_writers.JOBS + suite_steps.JOBS:
        title, shape = f"tenfold: {job.title}", job.shapes[0]
        if wanted(bench, job, title, shape):
            with bench.attempt(title):
                size = job.share * bench.size
                tenth = time_on(bench, job, shape, size / 10)
                bench.compare(title, time_on(bench, job, shape, size),
                              Run("11 x a tenth", 11 * tenth.seconds, tenth.peak), target=1)
