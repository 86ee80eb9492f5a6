"""Statistics of plain files beside Polars's streaming engine."""

import statistics
from pathlib import Path

import polars as pl

from measuring import SHAPES, Bench
from peer_reading import summarise


def polars_stats(path: Path, basic: bool) -> int:
    return summarise(pl.scan_csv(path), basic)


def run(bench: Bench) -> None:
    ratios = []
    for shape, path in bench.shapes():
        ours = bench.riffle("stats", "--basic", path)
        ratios.append(bench.compare(f"stats --basic, {shape}", ours,
                                    bench.peer("Polars", polars_stats, path, True), target=2))
        bench.compare(f"stats, {shape}", bench.riffle("stats", path),
                      bench.peer("Polars", polars_stats, path, False), target=2)
    if len(ratios) == len(SHAPES):
        bench.ratio("stats --basic, geometric mean", statistics.geometric_mean(ratios), target=3)
