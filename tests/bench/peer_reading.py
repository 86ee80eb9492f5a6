"""How the peers read each format and summarise it. Each summary returns the number of rows."""

import bz2
import io
import lzma
import sqlite3
import zipfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import duckdb
import h5py
import numpy as np
import polars as pl
import pyarrow.csv
from numpy.typing import NDArray
from python_calamine import CalamineWorkbook
from sklearn.datasets import load_svmlight_file
from sklearn.utils.sparsefuncs import mean_variance_axis, min_max_axis

# Past this, Polars takes longer to plan a query than NumPy does to answer it.
MANY_COLUMNS = 1000
IDX_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}

Array = NDArray[Any]


def summarise(table: pl.LazyFrame, basic: bool = True) -> int:
    schema = table.collect_schema()
    if len(schema) > MANY_COLUMNS:
        return summarise_array(table.collect().to_numpy(), basic)
    figures = [pl.len()]
    for name, kind in schema.items():
        column = pl.col(name)
        figures += [column.null_count()]
        if kind.is_numeric():
            figures += [column.mean(), column.std(), column.min(), column.max()]
        if not basic:
            figures += [column.n_unique()] + ([column.median()] if kind.is_numeric() else [])
    named = (figure.alias(str(i)) for i, figure in enumerate(figures))
    return int(table.select(named).collect(engine="streaming").item(0, 0))


def summarise_array(array: Array, basic: bool = True) -> int:
    names = array.dtype.names
    for values in [array[name] for name in names] if names else [array]:
        if values.dtype.kind in "iuf":
            mean = values.mean(0)
            deviations = values - mean
            figures = [mean, np.einsum("i...,i...->...", deviations, deviations), values.min(0),
                       values.max(0)]
            if not basic:
                ordered = np.sort(values, 0)
                figures += [ordered[len(values) // 2], (ordered[1:] != ordered[:-1]).sum(0)]
    return len(array)


def of_table(scan: Callable[[Path], pl.LazyFrame], path: Path, out: Path,
             basic: bool = True) -> int:
    return summarise(scan(path), basic)


def of_array(load: Callable[[Path], Array], path: Path, out: Path) -> int:
    return summarise_array(load(path))


def of_array_as_table(load: Callable[[Path], Array], path: Path, out: Path) -> int:
    array = load(path)
    return summarise(pl.from_numpy(array.astype(array.dtype.newbyteorder("="), copy=False)).lazy())


def scan_csv(path: Path) -> pl.LazyFrame:
    """Left to guess the types of very long cells, Polars takes seconds and gigabytes."""
    if path.name.startswith("long-cells"):
        return pl.scan_csv(path, schema={"id": pl.Int64, "document": pl.String})
    return pl.scan_csv(path)


def scan_tsv(path: Path) -> pl.LazyFrame:
    return pl.scan_csv(path, separator="\t")


def scan_packed(path: Path) -> pl.LazyFrame:
    """For the compressions that Polars does not know."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            return pl.scan_csv(archive.read(archive.namelist()[0]))
    packed = path.read_bytes()
    return pl.scan_csv(bz2.decompress(packed) if path.suffix == ".bz2" else lzma.decompress(packed))


def scan_avro(path: Path) -> pl.LazyFrame:
    return pl.read_avro(path).lazy()


def scan_avro_json(path: Path) -> pl.LazyFrame:
    with path.open("rb") as file:
        file.readline()
        return pl.scan_ndjson(io.BytesIO(file.read()))


def arff_header_lines(path: Path) -> int:
    with path.open("rb") as file:
        return next(number for number, line in enumerate(file, 1) if line.startswith(b"@data"))


def scan_arff(path: Path) -> pl.LazyFrame:
    return pl.scan_csv(path, skip_lines=arff_header_lines(path), has_header=False, quote_char="'",
                       null_values="?")


def scan_escaped_arff(path: Path) -> pl.LazyFrame:
    """Polars knows no backslash escapes."""
    rows = pyarrow.csv.ReadOptions(skip_rows=arff_header_lines(path),
                                   autogenerate_column_names=True)
    cells = pyarrow.csv.ParseOptions(quote_char="'", escape_char="\\")
    table = pyarrow.csv.read_csv(path, rows, cells)
    return pl.DataFrame(table).lazy()


def load_npy(path: Path) -> Array:
    array: Array = np.load(path, mmap_mode="r")
    return array


def load_hdf5(path: Path) -> Array:
    with h5py.File(path) as file:
        return np.asarray(file["table"])


def load_idx(path: Path) -> Array:
    with path.open("rb") as file:
        _, _, kind, rank = file.read(4)
        shape = np.fromfile(file, ">u4", rank)
        return np.fromfile(file, IDX_TYPES[kind]).reshape(shape)


def of_libsvm(path: Path, out: Path) -> int:
    features, labels = load_svmlight_file(str(path))
    mean_variance_axis(features, 0)
    min_max_axis(features, 0)
    return summarise_array(labels)


def of_sqlite(path: Path, out: Path) -> int:
    """In SQL, which is sooner done than fetching the rows into Python."""
    with closing(sqlite3.connect(path)) as database:
        table, = database.execute("SELECT name FROM sqlite_master").fetchone()
        figures = ["count(*)"]
        for name, kind in database.execute("SELECT name, type FROM pragma_table_info(?)", [table]):
            forms = ["count(#)"] + ["avg(#)", "avg(# * #)", "min(#)", "max(#)"] * (kind != "TEXT")
            figures += [form.replace("#", f'"{name}"') for form in forms]
        return int(database.execute(f'SELECT {", ".join(figures)} FROM "{table}"').fetchone()[0])


def of_parquet_in_duckdb(path: Path, out: Path) -> int:
    table = duckdb.read_parquet(str(path))
    figures = ["count(*)"]
    for name, kind in zip(table.columns, table.types):
        functions = ["count"] + ["avg", "stddev", "min", "max"] * (str(kind) != "VARCHAR")
        figures += [f'{function}("{name}")' for function in functions]
    return int(table.aggregate(", ".join(figures)).fetchall()[0][0])


def of_workbook(path: Path, out: Path) -> int:
    """Only parses the sheet, so that no way of handing its cells to Python counts against it."""
    return int(CalamineWorkbook.from_path(path).get_sheet_by_index(0).height) - 1
