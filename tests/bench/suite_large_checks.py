"""Duplicates and overlaps planted in 10 GB (twenty times --size), counted within 256 MiB."""

import json
from itertools import islice

from measuring import Bench

DUPLICATES, OVERLAPS = 1234, 567


def run(bench: Bench) -> None:
    test = bench.folder / "test.csv"
    with bench.shape("floats", 20 * bench.size) as path:
        with path.open("rb") as file:
            header, *rows = islice(file, 1 + DUPLICATES + OVERLAPS)
        with path.open("ab") as file:
            file.writelines(rows[:DUPLICATES])
        test.write_bytes(b"".join([header, *rows[DUPLICATES:]]))
        ours = bench.riffle("check", path, "--test", test, "--memory", "256M", "--json", repeats=1)
    bench.alone(f"check --memory 256M, {20 * bench.size / 1e9:g} GB", ours)
    findings = json.loads(ours.stdout)["findings"]
    for kind, planted in (("duplicates", DUPLICATES), ("split-overlap", OVERLAPS)):
        said = " ".join(finding["message"] for finding in findings if finding["kind"] == kind)
        print(f"  {planted} planted: {said}")
        bench.misses += str(planted) not in said.replace(",", "").split()
