"""The parts of a job that are not Riffle's to speed up, each timed alone.

Each takes the job's input and output. Work that can be shared is done on every core at once, and
its time is divided by their number.
"""

import mmap
import os
import re
import sqlite3
import subprocess
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from xml.parsers.expat import ParserCreate

import pyarrow as pa
import pyarrow.parquet as pq
from isal import igzip, isal_zlib

from measuring import MIB, Bench, Run

Limit = Callable[[Bench, Path, Path], Run]
CORES = len(os.sched_getaffinity(0))


def seconds_of(bench: Bench, work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(min(2, bench.repeats)))


def seconds_shared(bench: Bench, work: Callable[[], object]) -> float:
    """The work must let go of Python's lock."""
    def on_all_cores() -> None:
        for done in [pool.submit(work) for _ in range(CORES)]:
            done.result()

    with ThreadPoolExecutor(CORES) as pool:
        return seconds_of(bench, on_all_cores) / CORES


def seconds_to_load(bench: Bench, module: str, library: str) -> float:
    """Starting a process that has Qt and that library, and does nothing."""
    linked = subprocess.check_output(["ldd", bench.module(module)], text=True)
    path = re.findall(rf"=> (\S*/{library}\S*)", linked)[0]
    return seconds_of(bench, lambda: subprocess.check_output([bench.cli, "--version"],
                                                             env={"LD_PRELOAD": path}))


def disk(bench: Bench, source: Path, out: Path) -> Run:
    """Storing the output's bytes, through the page cache or past it, whichever is sooner."""
    size = out.stat().st_size // mmap.PAGESIZE * mmap.PAGESIZE + mmap.PAGESIZE
    copies: list[Path] = []

    def store(flags: int) -> None:
        copies.append(bench.folder / f"copy-{len(copies)}")
        with open(os.open(copies[-1], os.O_WRONLY | os.O_CREAT | flags), "wb", 0) as file:
            file.write(aligned)
            os.fsync(file.fileno())

    with mmap.mmap(-1, size) as aligned:
        aligned.write(out.read_bytes())
        seconds = min(seconds_of(bench, lambda: store(0)),
                      seconds_of(bench, lambda: store(os.O_DIRECT)))
    for copy in copies:
        copy.unlink()
    return Run("disk", seconds)


def inflate(bench: Bench, source: Path, out: Path) -> Run:
    """One compressed stream, which only one core can follow."""
    def read() -> None:
        with igzip.open(source) as stream:
            while stream.readinto(piece):
                pass

    piece = bytearray(MIB // 4)
    return Run("inflate", seconds_of(bench, read))


def testing(program: str) -> Limit:
    """The same for the system's program, which has the version of the library that Riffle has."""
    def limit(bench: Bench, source: Path, out: Path) -> Run:
        command = [f"/usr/bin/{program}", "-qt", str(source)]
        return Run(program, seconds_of(bench, lambda: subprocess.run(command, check=True)))

    return limit


unzstd = testing("zstd")
bunzip2 = testing("bzip2")
unxz = testing("xz")


def unzip(bench: Bench, source: Path, out: Path) -> Run:
    """Inflating an archive's largest member."""
    with zipfile.ZipFile(source) as archive:
        largest = max(archive.infolist(), key=lambda member: member.file_size)
        packed = bench.folder / "member.gz"
        packed.write_bytes(igzip.compress(archive.read(largest), 3))
    return inflate(bench, packed, out)


def expat(bench: Bench, source: Path, out: Path) -> Run:
    """Inflating a workbook's parts, and Expat going through them with nothing done about it."""
    with zipfile.ZipFile(source) as archive:
        parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    packed = [isal_zlib.compress(part, 3) for part in parts]
    seconds = seconds_of(bench, lambda: [ParserCreate().Parse(isal_zlib.decompress(part), True)
                                         for part in packed])
    return Run("Expat and inflate", seconds / CORES)


def packing(name: str, pack: Callable[[memoryview], object]) -> Limit:
    """Compressing the input a mebibyte at a time."""
    def limit(bench: Bench, source: Path, out: Path) -> Run:
        plain = memoryview(source.read_bytes())
        pieces = [plain[start:start + MIB] for start in range(0, len(plain), MIB)]
        return Run(name, seconds_shared(bench, lambda: [pack(piece) for piece in pieces]))

    return limit


deflate = packing("deflate", lambda piece: isal_zlib.compress(piece, 2))
zstd = packing("zstd", lambda piece: pa.Codec("zstd", 3).compress(piece))


def sqlite_scan(bench: Bench, source: Path, out: Path) -> Run:
    """SQLite handing over every cell, with nothing done about it."""
    with closing(sqlite3.connect(source)) as database:
        table, = database.execute("SELECT name FROM sqlite_master").fetchone()
        names = database.execute("SELECT name FROM pragma_table_info(?)", [table])
        cells = ", ".join(f'"{name}"' for name, in names)
    command = [str(bench.build / "tests" / "read-sqlite"), str(source),
               f'SELECT 1 FROM "{table}" WHERE takes({cells})']
    return Run("SQLite", seconds_shared(bench, lambda: subprocess.run(command, check=True)))


def hdf5(bench: Bench, source: Path, out: Path) -> Run:
    """Loading it, which in Debian's build brings curl and thirty more libraries."""
    return Run("HDF5", seconds_to_load(bench, "hdf5", "libhdf5"))


def arrow(bench: Bench, source: Path, out: Path) -> Run:
    """Loading Arrow, then the slower of two things that overlap: its decoding of the input and
    compressing of the output, or the disk."""
    loading = seconds_to_load(bench, "parquet", "libparquet")
    coding = 0.0
    if source.suffix == ".parquet":
        coding += seconds_shared(bench, lambda: sum(
            map(len, pq.ParquetFile(source).iter_batches(16384, use_threads=False))))
    if out.suffix == ".parquet":
        coding += seconds_shared(bench, snappy_of(out))
    storing = disk(bench, source, out).seconds if out.is_file() else 0
    return Run("Arrow" if coding > storing else "Arrow's start and the disk",
               loading + max(coding, storing))


def snappy_of(parquet: Path) -> Callable[[], object]:
    """Compressing that file's pages."""
    plain = pa.BufferOutputStream()
    pq.write_table(pq.read_table(parquet), plain, compression="none",
                   dictionary_pagesize_limit=MIB // 4)
    pages = plain.getvalue()
    return lambda: [pa.compress(pages[start:start + MIB], "snappy")
                    for start in range(0, len(pages), MIB)]
