"""Fashion-MNIST from its gzipped IDX files: statistics and the HDF5 export beside vectorised NumPy,
and the Images page against its limits."""

import gzip
import json
import os
import subprocess
from pathlib import Path

import h5py
import numpy as np
from numpy.typing import NDArray

import limits
from measuring import Bench, Run, remove

FOLDER = Path(os.environ.get("RIFFLE_MNIST", "/usr/share/datasets/fashion-mnist"))


def load(part: str, kind: str) -> NDArray[np.uint8]:
    data = gzip.decompress((FOLDER / f"{part}-{kind}-ubyte.gz").read_bytes())
    rows = int.from_bytes(data[4:8], "big")
    return np.frombuffer(data, np.uint8, offset=4 + 4 * data[3]).reshape(rows, -1)


def numpy_stats() -> list[object]:
    figures: list[object] = []
    for values in load("train", "images-idx3"), load("train", "labels-idx1"):
        # Counting the bytes gives every figure, and sooner than mean(), std() and median() do.
        counts = sum(np.bincount(block.ravel(), minlength=256)
                     for block in np.array_split(values, 600))
        levels = np.arange(256)
        mean = np.average(levels, weights=counts)
        deviation = np.average((levels - mean) ** 2, weights=counts) ** 0.5
        median = np.searchsorted(np.cumsum(counts), values.size / 2)
        figures += [mean, deviation, median, np.flatnonzero(counts)[[0, -1]]]
    return figures


def h5py_export(out: Path) -> None:
    train, test = load("train", "images-idx3"), load("t10k", "images-idx3")
    low, high = np.float32(train.min()), np.float32(train.max())
    with h5py.File(out, "w") as file:
        for name, part, images in ("train", "train", train), ("test", "t10k", test):
            inputs = images.astype(np.float32)
            inputs -= low
            inputs /= high - low
            labels = load(part, "labels-idx1")
            for what, values, width in ("inputs", inputs, inputs.shape[1]), ("labels", labels, 1):
                file.create_dataset(f"{name}/{what}", data=values, maxshape=(None, width),
                                    chunks=(1024, width))


def run(bench: Bench) -> None:
    train, test = (FOLDER / f"{part}-images-idx3-ubyte.gz" for part in ("train", "t10k"))
    out = bench.folder / "images.h5"
    bench.compare("stats, images", bench.riffle("stats", train), bench.peer("NumPy", numpy_stats),
                  target=2)
    ours = bench.riffle("prepare", train, "--test", test, "--scale", "minmax", "--no-shuffle",
                        "-o", out, "--force", output=out)
    theirs = out.with_stem("peer")
    bench.compare("prepare, images to HDF5", ours,
                  bench.peer("h5py", h5py_export, theirs, output=theirs), target=2,
                  limits=lambda: [limits.disk(bench, train, out)])

    cache = bench.folder / "cache"
    remove(cache)
    times = json.loads(subprocess.check_output(
        [bench.build / "tests" / "time-images", train],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "XDG_CACHE_HOME": str(cache),
             "XDG_CONFIG_HOME": str(cache), "XDG_RUNTIME_DIR": str(bench.folder),
             "QT_LOGGING_RULES": "default.warning=false"}))
    bench.alone("Images page: first thumbnails", Run("Riffle", times["first"], 0), limit=0.2)
    bench.alone("Images page: 99% of frames", Run("Riffle", times["frame"], 0), limit=1 / 60)
    bench.alone("Images page: slowest jump", Run("Riffle", times["jump"], 0), limit=0.1)
