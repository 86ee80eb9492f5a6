"""A file twenty times the size of the others, 10 GB by default, within a small budget."""

import json
from itertools import islice
from pathlib import Path

from measuring import Bench


def check_planted_rows(bench: Bench, path: Path) -> None:
    """Appends copies of some rows, puts others in a test file, and has them counted."""
    copies, shared = 1234, 567
    with path.open("rb") as file:
        header, *rows = islice(file, 1 + copies + shared)
    with path.open("ab") as file:
        file.writelines(rows[:copies])
    test = bench.folder / "test.csv"
    test.write_bytes(b"".join([header, *rows[copies:]]))
    ours = bench.riffle("check", path, "--test", test, "--memory", "256M", "--json", repeats=1)
    report = json.loads(ours.stdout)
    found = report["duplicate_rows"], report["shared_test_rows"]
    if found != (copies, shared):
        raise RuntimeError(f"check counted {found} of {copies, shared} planted rows")
    bench.alone(f"check --memory 256M, {path.stat().st_size / 1e9:.3g} GB", ours)


def run(bench: Bench) -> None:
    size = 20 * bench.size
    out = bench.folder / "shuffled.csv"
    with bench.shape("mixed", size) as path:
        for command in (["rows"], ["stats"], ["shuffle", "-o", str(out)]):
            ours = bench.riffle(*command, path, "--memory", "128M", repeats=1)
            bench.alone(f"{command[0]} --memory 128M, {size / 1e9:g} GB", ours)
        out.unlink()
        check_planted_rows(bench, path)
