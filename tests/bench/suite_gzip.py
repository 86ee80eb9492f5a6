"""Statistics of a gzipped file beside Polars."""

import gzip
import shutil

from measuring import Bench
from suite_stats import polars_stats


def run(bench: Bench) -> None:
    packed = bench.folder / "packed.csv.gz"
    for shape, path in bench.shapes(["mixed"]):
        with path.open("rb") as plain, gzip.open(packed, "wb", compresslevel=6) as out:
            shutil.copyfileobj(plain, out)
        bench.compare(f"stats --basic, {shape}, gzip", bench.riffle("stats", "--basic", packed),
                      bench.peer("Polars", polars_stats, packed, True), target=2)
        packed.unlink()
