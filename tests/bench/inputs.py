"""The forms in which a table of some shape is given to a job, and how each is made from CSV."""

import bz2
import gzip
import lzma
import shutil
import subprocess
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from io import BufferedIOBase
from pathlib import Path

import polars as pl
import pyarrow as pa
import xlsxwriter
import xlwt

from measuring import Bench, sync
from peer_reading import scan_csv


@dataclass(frozen=True)
class Form:
    ending: str
    # For what Riffle does not write, or not as others do. By default it converts to `format`.
    write: Callable[[Path, Path], None] | None = None
    format: str | None = None
    options: tuple[str, ...] = ()

    def words(self) -> list[str]:
        """What asks riffle-cli for this form, beside the ending."""
        return [*(("--to", self.format) if self.format else ()), *self.options]

    def make(self, bench: Bench, table: Path) -> Path:
        if self == CSV:
            return table
        path = bench.folder / f"given.{self.ending}"
        if self.write:
            self.write(table, path)
        else:
            bench.riffle("convert", table, "-o", path, *self.words(), output=path, repeats=1)
        sync(path)
        # Riffle writes past the page cache, and inputs are to be in it.
        subprocess.run(["cat", path], stdout=subprocess.DEVNULL, check=True)
        return path


def compress(opened: Callable[[str], BufferedIOBase], table: Path, path: Path) -> None:
    with table.open("rb") as plain, opened(str(path)) as packed:
        shutil.copyfileobj(plain, packed)


def write_zip(table: Path, path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(table, table.name)


def write_parquet(table: Path, path: Path) -> None:
    scan_csv(table).sink_parquet(path)


def sheet_rows(table: Path, most: int) -> list[tuple[object, ...]]:
    frame = pl.read_csv(table, n_rows=most - 1)
    return [tuple(frame.columns), *frame.rows()]


def write_xlsx(table: Path, path: Path) -> None:
    with xlsxwriter.Workbook(path, {"strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(sheet_rows(table, 1 << 20)):
            sheet.write_row(number, 0, row)


def write_xls(table: Path, path: Path) -> None:
    book = xlwt.Workbook()
    sheet = book.add_sheet("table")
    for number, row in enumerate(sheet_rows(table, 1 << 16)):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    book.save(path)


CSV = Form("csv", format="csv")
TSV = Form("tsv", format="tsv")
JSON_LINES = Form("jsonl", format="jsonl")
ARFF = Form("arff", format="arff")
AVRO = Form("avro", format="avro")
AVRO_SNAPPY = Form("avro", format="avro", options=("--codec", "snappy"))
AVRO_DEFLATE = Form("avro", format="avro", options=("--codec", "deflate"))
AVRO_JSON = Form("avro", format="avro-json")
LIBSVM = Form("svm", format="libsvm")
SQLITE = Form("sqlite", format="sqlite")
PARQUET = Form("parquet", write_parquet, "parquet")
NPY = Form("npy", format="npy")
HDF5 = Form("h5", format="hdf5")
IDX = Form("idx", format="idx")
XLSX = Form("xlsx", write_xlsx)
XLS = Form("xls", write_xls)
GZIP = Form("csv.gz", partial(compress, lambda path: gzip.GzipFile(path, "wb", 6)))
ZSTD = Form("csv.zst", partial(compress, lambda path: pa.output_stream(path, "zstd")))
BZIP2 = Form("csv.bz2", partial(compress, lambda path: bz2.BZ2File(path, "wb")))
XZ = Form("csv.xz", partial(compress, lambda path: lzma.LZMAFile(path, "wb", preset=1)))
ZIP = Form("zip", write_zip)
