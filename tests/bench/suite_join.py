"""Joining two files, one of them shuffled, in the first one's order, beside Polars and DuckDB."""

from pathlib import Path

import duckdb
import polars as pl

from measuring import Bench, remove


def polars_join(left: Path, right: Path, out: Path) -> None:
    joined = pl.scan_csv(left).join(pl.scan_csv(right), on="instant", maintain_order="left")
    joined.sink_csv(out)


def duckdb_join(left: Path, right: Path, out: Path) -> None:
    duckdb.execute("SET enable_progress_bar = false")
    joined = duckdb.read_csv(str(left)).set_alias("a").join(
        duckdb.read_csv(str(right)).set_alias("b"), "instant")
    joined.order("instant").write_csv(str(out))


def run(bench: Bench) -> None:
    right, out = bench.folder / "right.csv", bench.folder / "joined.csv"
    for shape, left in bench.shapes(["mixed"]):
        bench.riffle("shuffle", left, "-o", right, "--seed", 1, repeats=1)
        for title, other in (shape, right), (f"{shape}, aligned", left):
            peers = [bench.peer(name, join, left, other, out, output=out)
                     for name, join in (("Polars", polars_join), ("DuckDB", duckdb_join))]
            ours = bench.riffle("join", left, other, "--on", "instant", "--memory", "256M",
                                "-o", out, output=out)
            bench.compare(f"join --memory 256M, {title}", ours, *peers, target=2)
        remove(right)
        remove(out)
