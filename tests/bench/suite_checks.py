"""The checks, which may take four times as long as full statistics of the same file."""

from measuring import Bench, Run


def run(bench: Bench) -> None:
    for shape, path in bench.shapes():
        stats = bench.riffle("stats", path)
        allowed = Run("4 x stats", 4 * stats.seconds, 0)
        bench.compare(f"check, {shape}", bench.riffle("check", path), allowed, target=1)
