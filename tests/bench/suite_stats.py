"""Statistics of plain files beside Polars's streaming engine, and the time for a small file."""

import statistics
from pathlib import Path

import polars as pl

from measuring import SHAPES, Bench


def polars_stats(path: Path, basic: bool) -> None:
    table = pl.scan_ndjson(path) if path.suffix == ".jsonl" else pl.scan_csv(path)
    figures = []
    for name, kind in table.collect_schema().items():
        column = pl.col(name)
        figures += [column.count(), column.null_count()]
        if kind.is_numeric():
            figures += [column.mean(), column.std(), column.min(), column.max()]
        if not basic:
            figures += [column.n_unique()] + ([column.median()] if kind.is_numeric() else [])
    table.select(figure.alias(str(i)) for i, figure in enumerate(figures)).collect(
        engine="streaming")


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
    with bench.shape("mixed", 10_000) as path:
        bench.alone("stats, 10 kB", bench.riffle("stats", path, repeats=10), limit=0.030)
