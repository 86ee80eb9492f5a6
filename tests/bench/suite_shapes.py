"""Unusual tables through the commonest jobs: 5,000 columns, one column, cells of 1 MB, half the
cells missing, CRLF and everything quoted."""

from dataclasses import replace
from functools import partial

import peer_writing
import suite_readers
import suite_steps
import suite_writers
from inputs import Form
from jobs import Job, race_all
from measuring import Bench
from peer_reading import of_table, scan_csv

SIZE = 150_000_000
TABLES = ("wide", "narrow", "long-cells", "missing")
SPELLINGS = ("crlf", "quoted")  # These differ from mixed only as CSV.

STATS = Job("stats", lambda source, _: ["stats", "--json", source], TABLES,
            {"Polars": partial(of_table, scan_csv, basic=False)})
SHAPES_OF = {
    "read CSV": TABLES + SPELLINGS,
    "write TSV": TABLES + SPELLINGS,
    "step shuffle": TABLES,
    "read JSON Lines": TABLES,
    "write JSON Lines": TABLES,
    "read Avro": TABLES,
    "write Avro": TABLES,
    "read Parquet": TABLES,
    "write Parquet": TABLES,
}


def run(bench: Bench) -> None:
    jobs = {job.title: job for job in suite_readers.JOBS + suite_writers.JOBS + suite_steps.JOBS}
    # Polars cannot read Riffle's enums with gaps, so it writes these files itself.
    jobs["read Avro"] = replace(jobs["read Avro"], given=Form("avro", peer_writing.avro))
    race_all(bench, [STATS] + [replace(jobs[title], shapes=shapes)
                               for title, shapes in SHAPES_OF.items()])
