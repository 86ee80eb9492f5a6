"""How the peers turn a CSV file into each format."""

import json
import struct
import subprocess
from pathlib import Path
from typing import Any, Literal

import duckdb
import h5py
import numpy as np
import polars as pl
import pyarrow.csv
import pyarrow.parquet as pq

from peer_reading import IDX_TYPES, Array, scan_csv


def delimited(path: Path, out: Path, **options: Any) -> None:
    """Cells stay text, which keeps their spelling and spares parsing them."""
    pl.scan_csv(path, infer_schema=False).sink_csv(out, **options)


def json_lines(path: Path, out: Path) -> None:
    scan_csv(path).sink_ndjson(out)


def avro(path: Path, out: Path,
         codec: Literal["uncompressed", "snappy", "deflate"] = "uncompressed") -> None:
    """Unless the table is one chunk, Polars repeats the header, and nothing can read the file."""
    pl.read_csv(path, try_parse_dates=True).rechunk().write_avro(out, codec, name="Row")


def avro_json(path: Path, out: Path) -> None:
    table = pl.scan_csv(path)
    fields = [{"name": name,
               "type": "long" if kind.is_integer() else "double" if kind.is_float() else "string"}
              for name, kind in table.collect_schema().items()]
    with out.open("wb") as file:
        file.write(json.dumps({"type": "record", "name": "Row", "fields": fields}).encode() + b"\n")
        file.flush()
        table.sink_ndjson(file)


def arff(path: Path, out: Path) -> None:
    """Declares text as strings, which spares it the search for categories that Riffle makes."""
    table = pl.scan_csv(path)
    attributes = "".join(f"@attribute {name} {'numeric' if kind.is_numeric() else 'string'}\n"
                         for name, kind in table.collect_schema().items())
    escaped = pl.col(pl.String).str.replace_many({"\\": "\\\\", "'": "\\'", "\n": "\\n"})
    with out.open("wb") as file:
        file.write(f"@relation table\n{attributes}@data\n".encode())
        file.flush()
        table.with_columns(("'" + escaped + "'").name.keep()).sink_csv(
            file, include_header=False, quote_style="never", null_value="?")


def libsvm(path: Path, out: Path) -> None:
    """With Polars, which is many times as fast as scikit-learn's dump_svmlight_file()."""
    table = pl.scan_csv(path)
    *features, label = map(pl.col, table.collect_schema())
    pairs = (pl.when(feature != 0).then(f"{index}:" + feature.cast(pl.String))
             for index, feature in enumerate(features, 1))
    table.select(pl.concat_str(label, *pairs, separator=" ", ignore_nulls=True)).sink_csv(
        out, include_header=False, quote_style="never")


def sqlite(path: Path, out: Path) -> None:
    subprocess.run(["sqlite3", out, "PRAGMA journal_mode = OFF", f'.import --csv "{path}" t'],
                   check=True, stdout=subprocess.DEVNULL)


def array_of(path: Path, strings: str = "U") -> Array:
    """A matrix of numbers, or else records."""
    table = pl.read_csv(path, try_parse_dates=strings == "U")
    if all(kind.is_numeric() for kind in table.dtypes):
        return np.asarray(table.to_numpy(order="c"))
    columns = [column.to_numpy().astype(strings) if column.dtype == pl.String else column.to_numpy()
               for column in table]
    return np.rec.fromarrays(columns, names=table.columns)


def npy(path: Path, out: Path) -> None:
    np.save(out, array_of(path))


def hdf5(path: Path, out: Path) -> None:
    with h5py.File(out, "w") as file:
        file["table"] = array_of(path, "S")


def idx(path: Path, out: Path) -> None:
    array = array_of(path)
    kind = 0x0B if array.dtype.kind == "i" else 0x0E
    with out.open("wb") as file:
        file.write(struct.pack(">xxBBII", kind, 2, *array.shape))
        array.astype(IDX_TYPES[kind]).tofile(file)


def scan(path: Path) -> pl.LazyFrame:
    return pl.scan_parquet(path) if path.suffix == ".parquet" else scan_csv(path)


def parquet(path: Path, out: Path) -> None:
    scan(path).sink_parquet(out, compression="snappy")


def parquet_in_pyarrow(path: Path, out: Path) -> None:
    if path.suffix == ".parquet":
        table = pq.read_table(path)
    else:
        prose = path.name.startswith(("text", "long-cells"))
        table = pyarrow.csv.read_csv(path, pyarrow.csv.ReadOptions(block_size=4 << 20),
                                     pyarrow.csv.ParseOptions(newlines_in_values=prose))
    pq.write_table(table, out)


def parquet_in_duckdb(path: Path, out: Path) -> None:
    duckdb.read_parquet(str(path)).write_parquet(str(out))


def spelled(path: Path, out: Path) -> None:
    scan(path).sink_csv(out)
