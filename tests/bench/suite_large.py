"""A file twenty times the size of the others, 10 GB by default, within a budget of 128 MiB."""

from measuring import Bench


def run(bench: Bench) -> None:
    size = 20 * bench.size
    out = bench.folder / "shuffled.csv"
    with bench.shape("mixed", size) as path:
        for command in (["rows"], ["stats"], ["shuffle", "-o", str(out)]):
            ours = bench.riffle(*command, path, "--memory", "128M", repeats=1)
            bench.alone(f"{command[0]} --memory 128M, {size / 1e9:g} GB", ours)
    out.unlink()
