"""Every reader: `stats --basic` of each format, beside the same figures from its fastest peer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

import inputs
import limits
import peer_reading as peer
from jobs import Job, Peer, race_all, require_all_formats
from measuring import SHAPES, Bench

SIZE = 200_000_000
NUMBERS = ("floats", "ints")
SHORT_CELLS = ("mixed", *NUMBERS)


def reader(name: str, given: inputs.Form, shapes: Sequence[str], peers: Mapping[str, Peer],
           **rest: Any) -> Job:
    return Job(f"read {name}", lambda source, _: ["stats", "--basic", "--json", source], shapes,
               peers, given, **rest)


def polars(scan: Callable[[Path], pl.LazyFrame], name: str = "Polars") -> dict[str, Peer]:
    return {name: partial(peer.of_table, scan)}


def array(load: Callable[[Path], peer.Array], name: str = "NumPy") -> dict[str, Peer]:
    return {name: partial(peer.of_array, load), "Polars": partial(peer.of_array_as_table, load)}


JOBS = [
    reader("CSV", inputs.CSV, SHAPES, polars(peer.scan_csv)),
    reader("TSV", inputs.TSV, ["mixed"], polars(peer.scan_tsv)),
    reader("gzip", inputs.GZIP, ["mixed"], polars(pl.scan_csv), bounds=[limits.inflate]),
    reader("zstd", inputs.ZSTD, ["mixed"], polars(pl.scan_csv), bounds=[limits.unzstd]),
    reader("zip", inputs.ZIP, ["mixed"], polars(peer.scan_packed), bounds=[limits.unzip],
           share=0.25),
    reader("bzip2", inputs.BZIP2, ["mixed"], polars(peer.scan_packed), bounds=[limits.bunzip2],
           share=0.1),
    reader("xz", inputs.XZ, ["mixed"], polars(peer.scan_packed), bounds=[limits.unxz], share=0.1),
    reader("JSON Lines", inputs.JSON_LINES, SHAPES, polars(pl.scan_ndjson)),
    reader("ARFF", inputs.ARFF, SHORT_CELLS, polars(peer.scan_arff)),
    reader("ARFF with escapes", inputs.ARFF, ["text"], polars(peer.scan_escaped_arff, "PyArrow")),
    reader("Avro", inputs.AVRO, SHAPES, polars(peer.scan_avro)),
    reader("Avro with snappy", inputs.AVRO_SNAPPY, ["mixed"], polars(peer.scan_avro)),
    reader("Avro with deflate", inputs.AVRO_DEFLATE, ["mixed"], polars(peer.scan_avro)),
    reader("Avro in JSON", inputs.AVRO_JSON, ["mixed", "text"], polars(peer.scan_avro_json)),
    reader("LIBSVM", inputs.LIBSVM, NUMBERS, {"scikit-learn": peer.of_libsvm}, target=3,
           share=0.25),
    reader("SQLite", inputs.SQLITE, SHAPES, {"SQL": peer.of_sqlite}, bounds=[limits.sqlite_scan],
           share=0.5),
    reader("Parquet", inputs.PARQUET, SHAPES,
           {**polars(pl.scan_parquet), "DuckDB": peer.of_parquet_in_duckdb}),
    reader("NumPy", inputs.NPY, SHORT_CELLS, array(peer.load_npy)),
    reader("HDF5", inputs.HDF5, SHORT_CELLS, array(peer.load_hdf5, "h5py")),
    reader("IDX", inputs.IDX, NUMBERS, array(peer.load_idx)),
    reader("xlsx", inputs.XLSX, ["text", "mixed"], {"calamine": peer.of_workbook},
           bounds=[limits.expat], share=0.03),
    reader("xls", inputs.XLS, ["mixed"], {"calamine": peer.of_workbook}, share=0.03),
]


def run(bench: Bench) -> None:
    require_all_formats(bench, (job.given for job in JOBS))
    race_all(bench, JOBS)
