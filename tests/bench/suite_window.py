"""The window's targets, on a plain and a gzipped file. They are set for `--size 10G`."""

import json
import os
import subprocess
from pathlib import Path

from measuring import DEFAULT_BUDGET, Bench, Run, remove

LIMITS = {
    "firstRows": ("first rows", 0.2),
    "jump": ("slowest of 40 jumps", 0.1),
    "tablePause": ("pause, table page", 0.05),
    "chartPause": ("pause, charts", 0.05),
    "jobPause": ("pause, shuffle", 0.05),
    "chartInterval": ("between chart updates", 0.1),
    "cancel": ("cancel", 0.2),
}


def drive_window(bench: Bench, path: Path) -> dict[str, float]:
    home = bench.folder / "window-home"
    folders = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CACHE", "CONFIG", "DATA")}
    done = subprocess.run([bench.build / "tests" / "window-bench", path, bench.folder / "out.csv"],
                          env={**os.environ, **folders, "QT_QPA_PLATFORM": "offscreen"},
                          capture_output=True, text=True, check=True)
    remove(home)
    return dict(json.loads(done.stdout))


def measure(bench: Bench, name: str, path: Path) -> None:
    runs = [drive_window(bench, path) for _ in range(bench.repeats)]
    best = {key: min(figures[key] for figures in runs) for key in runs[0]}
    peak = int(max(figures["peak"] for figures in runs))
    for key, (title, limit) in LIMITS.items():
        bench.alone(f"window, {name}: {title}", Run("Riffle", best[key], 0), limit)
    bench.compare(f"window, {name}: scan with charts",
                  Run("Riffle", best["chartScan"], peak, DEFAULT_BUDGET),
                  Run("no window", best["bareScan"], 0), target=0.95)


def run(bench: Bench) -> None:
    with bench.shape("mixed") as path:
        measure(bench, "plain", path)
        zipped = bench.folder / "window.csv.gz"
        bench.riffle("convert", path, "-o", zipped, output=zipped, repeats=1)
        measure(bench, "gzip", zipped)
        remove(zipped)
