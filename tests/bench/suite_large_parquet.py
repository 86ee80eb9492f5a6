"""A Parquet file of 10 GB (twenty times --size) that Polars wrote, within 256 MiB."""

import numpy as np
import polars as pl

from measuring import Bench, remove


def run(bench: Bench) -> None:
    if not bench.has_parquet():
        return
    given, out = bench.folder / "large.parquet", bench.folder / "shuffled.parquet"
    numbers = np.random.default_rng(1).random((250_000, 25))
    copies = max(1, 20 * bench.size // numbers.nbytes)
    pl.concat([pl.LazyFrame(numbers)] * copies).sink_parquet(given, compression="uncompressed")
    size = given.stat().st_size / 1e9
    for command in (["rows"], ["stats"], ["shuffle", "-o", str(out)]):
        ours = bench.riffle(*command, given, "--memory", "256M", repeats=1)
        bench.alone(f"{command[0]} --memory 256M, {size:.0f} GB Parquet", ours)
    remove(given)
    remove(out)
