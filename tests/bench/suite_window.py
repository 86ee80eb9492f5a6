"""The window's targets, on a plain and a gzipped file. They are set for `--size 10G`.

The charts may cost a scan 5%, and a machine's speed drifts by more than that from one run to the
next. So the scan with charts and two without a window run by turns of half a second, and all meet
the same drift. The two bare scans show what noise is left. The window's timers expire while it
waits for its turn, so it draws no less often than when it runs alone, and that is checked.
"""

import json
import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from measuring import DEFAULT_BUDGET, Bench, Run, best_of, remove

LIMITS = {
    "firstRows": ("first rows", 0.2),
    "jump": ("slowest of 40 jumps", 0.1),
    "tablePause": ("pause, table page", 0.05),
    "chartPause": ("pause, charts", 0.05),
    "jobPause": ("pause, shuffle", 0.05),
    "chartInterval": ("between chart updates", 0.1),
    "cancel": ("cancel", 0.2),
}
TURN = 0.5
JOB_SIZE = 500_000_000


class Window:
    """A running window-bench."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdout
        self._pid = process.pid
        self._output = process.stdout
        self.seconds = 0.0

    def figures(self) -> dict[str, float]:
        line = self._output.readline()
        if not line:
            raise RuntimeError("window-bench failed")
        return dict(json.loads(line))

    def wait_until_stopped(self) -> None:
        os.waitid(os.P_PID, self._pid, os.WSTOPPED | os.WEXITED)

    def take_turn(self) -> bool:
        """Lets it run for a while, and says whether it has its figures."""
        start = time.perf_counter()
        os.kill(self._pid, signal.SIGCONT)
        done = bool(select.select([self._output], [], [], TURN)[0])
        os.kill(self._pid, signal.SIGSTOP)
        self.seconds += time.perf_counter() - start
        self.wait_until_stopped()
        return done


@contextmanager
def window(bench: Bench, *words: str | Path) -> Iterator[Window]:
    """It starts with no settings and an empty cache."""
    with tempfile.TemporaryDirectory(dir=bench.folder) as home:
        folders = {f"XDG_{kind}_HOME": f"{home}/{kind}" for kind in ("CACHE", "CONFIG", "DATA")}
        quiet = {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
        with subprocess.Popen([bench.build / "tests" / "window-bench", *words], text=True,
                              env={**os.environ, **folders, **quiet},
                              stdout=subprocess.PIPE) as process:
            try:
                yield Window(process)
            finally:
                process.kill()


def repeated(bench: Bench, what: str, path: Path, output: Path) -> list[dict[str, float]]:
    runs = []
    for _ in range(bench.repeats):
        with window(bench, what, path, output) as running:
            runs.append(running.figures())
        remove(output)
    return runs


def measure_start(bench: Bench) -> None:
    """From before the process exists until the window has been painted."""
    runs = []
    for _ in range(bench.repeats):
        start = time.perf_counter()
        with window(bench, "start") as running:
            running.figures()
            runs.append(Run("Riffle", time.perf_counter() - start, 0))
    bench.alone("window: start", best_of(runs), 0.5)


def measure_responses(bench: Bench, name: str, path: Path) -> None:
    runs = repeated(bench, "responses", path, bench.folder / "out.csv")
    peak = int(max(figures["peak"] for figures in runs))
    for key, (title, limit) in LIMITS.items():
        seconds = min(figures[key] for figures in runs)
        bench.alone(f"window, {name}: {title}",
                    Run("Riffle", seconds, peak if key == "jobPause" else 0, DEFAULT_BUDGET), limit)


def scan_by_turns(bench: Bench, path: Path, first: int) -> tuple[list[float], float]:
    """The seconds of a bare scan, one with charts and another bare one, and the charts drawn."""
    with ExitStack() as stack:
        scans = []
        for what in ("bare", "charts", "bare"):
            scans.append(stack.enter_context(window(bench, what, path)))
            scans[-1].wait_until_stopped()
        waiting = scans[first:] + scans[:first]
        while waiting:
            waiting = [scan for scan in waiting if not scan.take_turn()]
        figures = [scan.figures() for scan in scans]
    return [scan.seconds for scan in scans], figures[1]["pictures"]


def measure_charts(bench: Bench, name: str, path: Path) -> None:
    rounds = [scan_by_turns(bench, path, number % 3) for number in range(bench.repeats)]
    first, charted, second = (sum(side) / len(side) for side in zip(*(run[0] for run in rounds)))
    pictures = sum(run[1] for run in rounds) / len(rounds)
    bench.compare(f"window, {name}: scan with charts", Run("Riffle", charted, 0),
                  Run("no window", (first + second) / 2, 0), target=0.95)
    bench.alone(f"window, {name}: updates in that scan", Run("Riffle", charted / pictures, 0), 0.1)
    bench.ratio(f"window, {name}: bare scans agree", min(first, second) / max(first, second), 0.95)


def measure_jobs(bench: Bench, path: Path) -> None:
    """An export is timed from the click that opens its dialog, once the table has been scanned."""
    table, arrays = bench.folder / "out.avro", bench.folder / "arrays"
    for what, command, output in (("statistics", "stats", table), ("export", "convert", table),
                                  ("training", "prepare", arrays)):
        seconds = min(figures["seconds"] for figures in repeated(bench, what, path, output))
        words = () if command == "stats" else ("-o", str(output))
        same = bench.riffle(command, path, *words, output=output)
        remove(output)
        bench.compare(f"window: {what}", Run("Riffle", seconds, 0),
                      Run("riffle-cli", same.seconds, same.peak), target=0.9)


def run(bench: Bench) -> None:
    measure_start(bench)
    with bench.shape("mixed", min(bench.size, JOB_SIZE)) as path:
        measure_jobs(bench, path)
    with bench.shape("mixed") as path:
        measure_responses(bench, "plain", path)
        measure_charts(bench, "plain", path)
        zipped = bench.folder / "window.csv.gz"
        bench.riffle("convert", path, "-o", zipped, output=zipped, repeats=1)
        measure_responses(bench, "gzip", zipped)
        measure_charts(bench, "gzip", zipped)
        remove(zipped)
