"""Importing into SQLite beside the sqlite3 shell's .import with its journal off."""

from measuring import Bench


def run(bench: Bench) -> None:
    out = bench.folder / "imported.sqlite"
    for shape, path in bench.shapes():
        shell = bench.program("sqlite3", "sqlite3", out, "PRAGMA journal_mode = OFF",
                              f'.import --csv "{path}" t', output=out)
        # The shell builds no index either.
        ours = bench.riffle("import", path, "-o", out, "--no-index", output=out)
        bench.compare(f"import, {shape}", ours, shell, target=3)
    out.unlink(missing_ok=True)
