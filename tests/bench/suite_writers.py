"""Every writer: `convert` to each format, from CSV unless it says, beside its fastest peer."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import inputs
import limits
import peer_writing as peer
from jobs import Job, Peer, race_all, require_all_formats
from measuring import SHAPES, Bench
from suite_readers import NUMBERS, SHORT_CELLS

SIZE = 200_000_000


def writer(name: str, written: inputs.Form, shapes: Sequence[str], peers: Mapping[str, Peer],
           **rest: Any) -> Job:
    return Job(f"write {name}",
               lambda source, out: ["convert", source, "-o", out, *written.words()],
               shapes, peers, written=written, **rest)


JOBS = [
    writer("CSV", inputs.CSV, ["mixed", "text"], {"Polars": peer.delimited}),
    writer("CSV from Parquet", inputs.CSV, SHAPES, {"Polars": peer.spelled}, given=inputs.PARQUET),
    writer("TSV", inputs.TSV, ["mixed", "text"],
           {"Polars": partial(peer.delimited, separator="\t")}),
    writer("gzip", inputs.GZIP, ["mixed"],
           {"Polars": partial(peer.delimited, compression="gzip", compression_level=2)},
           bounds=[limits.deflate]),
    writer("zstd", inputs.ZSTD, ["mixed"], {"Polars": partial(peer.delimited, compression="zstd")},
           bounds=[limits.zstd]),
    writer("JSON Lines", inputs.JSON_LINES, SHAPES, {"Polars": peer.json_lines}),
    writer("ARFF", inputs.ARFF, SHAPES, {"Polars": peer.arff}),
    writer("Avro", inputs.AVRO, SHAPES, {"Polars": peer.avro}),
    writer("Avro with snappy", inputs.AVRO_SNAPPY, ["mixed"],
           {"Polars": partial(peer.avro, codec="snappy")}),
    writer("Avro with deflate", inputs.AVRO_DEFLATE, ["mixed"],
           {"Polars": partial(peer.avro, codec="deflate")}),
    writer("Avro in JSON", inputs.AVRO_JSON, ["mixed", "text"], {"Polars": peer.avro_json}),
    writer("LIBSVM", inputs.LIBSVM, NUMBERS, {"Polars": peer.libsvm}),
    writer("SQLite", inputs.SQLITE, SHAPES, {"sqlite3": peer.sqlite}, target=3, share=0.25),
    writer("Parquet", inputs.PARQUET, SHAPES,
           {"Polars": peer.parquet, "PyArrow": peer.parquet_in_pyarrow}),
    writer("Parquet from Parquet", inputs.PARQUET, SHAPES,
           {"Polars": peer.parquet, "DuckDB": peer.parquet_in_duckdb}, given=inputs.PARQUET),
    writer("NumPy", inputs.NPY, SHORT_CELLS, {"Polars": peer.npy}),
    writer("HDF5", inputs.HDF5, SHORT_CELLS, {"h5py": peer.hdf5}),
    writer("IDX", inputs.IDX, NUMBERS, {"Polars": peer.idx}),
]


def run(bench: Bench) -> None:
    require_all_formats(bench, (job.written for job in JOBS))
    race_all(bench, JOBS)
