"""The commands that take any table, as jobs without peers."""

import inputs
from jobs import Job

JOBS = [
    Job("info", lambda source, _: ["info", source], ["mixed"]),
    Job("rows", lambda source, _: ["rows", source], ["mixed"]),
    Job("stats", lambda source, _: ["stats", source], ["mixed"]),
    Job("check", lambda source, _: ["check", source], ["mixed"]),
    Job("convert", lambda source, out: ["convert", source, "-o", out], ["mixed"],
        written=inputs.CSV),
    Job("import", lambda source, out: ["import", source, "-o", out], ["mixed"],
        written=inputs.SQLITE),
    Job("shuffle", lambda source, out: ["shuffle", source, "-o", out], ["mixed"],
        written=inputs.CSV),
    Job("join", lambda source, out: ["join", source, source, "--by-position", "-o", out], ["mixed"],
        written=inputs.CSV),
    Job("prepare", lambda source, out: ["prepare", source, "-o", out], ["mixed"]),
    Job("batches", lambda source, _: ["batches", source, "--size", 256], ["mixed"]),
]
