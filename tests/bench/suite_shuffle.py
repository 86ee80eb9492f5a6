"""Shuffling, on disk and in memory, beside GNU shuf, which holds the whole file in memory."""

from measuring import Bench


def run(bench: Bench) -> None:
    out = bench.folder / "shuffled.csv"
    for shape, path in bench.shapes():
        shuf = bench.program("GNU shuf", "shuf", path, "-o", out, output=out)
        for memory, target in (("128M", 1), ("2G", 2)):
            ours = bench.riffle("shuffle", path, "-o", out, "--memory", memory, output=out)
            bench.compare(f"shuffle --memory {memory}, {shape}", ours, shuf, target=target)
    out.unlink(missing_ok=True)
