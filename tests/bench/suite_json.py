"""JSON Lines, written from CSV and then summarised, beside Polars's streaming engine."""

from pathlib import Path

import polars as pl

from measuring import Bench
from suite_stats import polars_stats


def polars_write(path: Path, output: Path) -> None:
    pl.scan_csv(path).sink_ndjson(output)


def run(bench: Bench) -> None:
    lines = bench.folder / "table.jsonl"
    for shape, path in bench.shapes():
        peer = bench.peer("Polars", polars_write, path, lines, output=lines)
        ours = bench.riffle("convert", path, "-o", lines, output=lines)
        bench.compare(f"convert to JSON Lines, {shape}", ours, peer, target=2)
        peer = bench.peer("Polars", polars_stats, lines, True)
        ours = bench.riffle("stats", "--basic", lines)
        bench.compare(f"stats --basic, JSON Lines, {shape}", ours, peer, target=2)
        lines.unlink()
