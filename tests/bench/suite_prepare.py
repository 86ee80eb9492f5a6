"""Splitting and standardizing to .npy files, beside Polars and DuckDB, which work in memory."""

from pathlib import Path

import duckdb
import numpy as np
import polars as pl
from measuring import Bench, remove

TEST_SHARE = 0.2


def save(features: pl.DataFrame, labels: pl.Series, test: pl.Series, out: Path) -> None:
    out.mkdir()
    for part, rows in (("train", ~test), ("test", test)):
        np.save(out / f"X_{part}.npy", features.filter(rows).to_numpy(order="c"))
        np.save(out / f"y_{part}.npy", labels.filter(rows).to_numpy())


def prepare_table(table: pl.DataFrame, out: Path) -> None:
    """What Riffle does by default, with the last column as the label."""
    labels = table.drop_in_place(table.columns[-1])
    test = pl.Series(np.random.default_rng(1).random(len(table)) < TEST_SHARE)
    for name in table.select(pl.col(pl.Date)).columns:
        date = pl.col(name).dt
        table = table.with_columns(year=date.year(), month=date.month(), day=date.day(),
                                   day_of_week=date.weekday()).drop(name)
    numbers = table.drop(pl.col(pl.String))
    training = numbers.filter(~test)
    means, deviations = training.mean().row(0), training.std(ddof=0).row(0)
    features = numbers.select(((pl.col(name) - mean) / (deviation or 1)).cast(pl.Float32)
                              for name, mean, deviation in zip(numbers.columns, means, deviations))
    if categories := table.select(pl.col(pl.String)).columns:
        features = features.hstack(table[categories].to_dummies().cast(pl.Float32))
    save(features, labels, test, out)


def with_polars(path: Path, out: Path) -> None:
    prepare_table(pl.read_csv(path, try_parse_dates=True), out)


def with_duckdb(path: Path, out: Path) -> None:
    duckdb.execute("SET enable_progress_bar = false")
    prepare_table(duckdb.read_csv(str(path)).pl(), out)


def run(bench: Bench) -> None:
    out = bench.folder / "prepared"
    for shape, path in bench.shapes(("floats", "ints", "mixed")):
        label = pl.read_csv(path, n_rows=1).columns[-1]
        peers = [bench.peer("Polars", with_polars, path, out, output=out),
                 bench.peer("DuckDB", with_duckdb, path, out, output=out)]
        ours = bench.riffle("prepare", path, "--label", label, "--no-shuffle", "-o", out,
                            output=out)
        bench.compare(f"prepare --no-shuffle, {shape}", ours, *peers, target=2)
        remove(out)
