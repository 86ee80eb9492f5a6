"""Parquet beside PyArrow, which Riffle is to stay within 1.2 times of."""

from pathlib import Path

import polars as pl
import pyarrow.csv
import pyarrow.parquet as pq

from measuring import Bench

TARGET = 1 / 1.2


def pyarrow_read(path: Path) -> None:
    pq.read_table(path)


def pyarrow_copy(path: Path, out: Path) -> None:
    pq.write_table(pq.read_table(path), out)


def pyarrow_convert(path: Path, out: Path) -> None:
    options = pyarrow.csv.ParseOptions(newlines_in_values=path.name.startswith("text"))
    pq.write_table(pyarrow.csv.read_csv(path, parse_options=options), out)


def run(bench: Bench) -> None:
    if not bench.has_parquet():
        return
    given, out = bench.folder / "given.parquet", bench.folder / "out.parquet"
    for shape, path in bench.shapes():
        pl.scan_csv(path).sink_parquet(given)
        bench.compare(f"stats --basic, {shape}, Parquet", bench.riffle("stats", "--basic", given),
                      bench.peer("PyArrow", pyarrow_read, given), target=TARGET)
        for name, source, peer in (("Parquet", given, pyarrow_copy),
                                   ("CSV", path, pyarrow_convert)):
            bench.compare(f"{name} to Parquet, {shape}",
                          bench.riffle("convert", source, "-o", out, output=out),
                          bench.peer("PyArrow", peer, source, out, output=out), target=TARGET)
        given.unlink()
