"""Other dialects, none of which may be less than half as fast as clean CSV."""

from dataclasses import replace
from pathlib import Path

from measuring import Bench

# Each turns the mixed shape, which has no quotes, into another dialect.
DIALECTS = {
    "tabs": [(b",", b"\t")],
    "decimal commas": [(b",", b";"), (b".", b",")],
    "padded": [(b",", b", ")],
    "runs of blanks": [(b" ", b"_"), (b",", b"  ")],
    "CR": [(b"\n", b"\r")],
    "trailing commas": [(b"\n", b",\n")],
}


def rewrite(source: Path, target: Path, changes: list[tuple[bytes, bytes]]) -> None:
    with source.open("rb") as reader, target.open("wb") as writer:
        while block := reader.read(1 << 24):
            for old, new in changes:
                block = block.replace(old, new)
            writer.write(block)


def run(bench: Bench) -> None:
    with bench.shape("mixed") as clean_path:
        clean = bench.riffle("stats", "--basic", clean_path)
        clean_size = clean_path.stat().st_size

        def compare(name: str, path: Path) -> None:
            same_bytes = replace(clean, name="clean CSV",
                                 seconds=clean.seconds * path.stat().st_size / clean_size)
            bench.compare(f"stats --basic, {name}", bench.riffle("stats", "--basic", path),
                          same_bytes, target=0.5)

        other = bench.folder / "dialect.txt"
        for name, changes in DIALECTS.items():
            rewrite(clean_path, other, changes)
            compare(name, other)
            other.unlink()
    for name, path in bench.shapes(["crlf", "quoted", "missing"]):
        compare(name, path)
