"""Loads the training data beside this file, which Riffle wrote.

    from load import load, batches
    X_train, y_train = load("train")
    X_test, y_test = load("test")
    for x, y in batches(64, epochs=10): ...
"""

from __future__ import annotations

import csv
import json
import math
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, Any

import numpy as np

HERE = Path(__file__).resolve()
RECIPE = HERE.with_name(HERE.name.removesuffix("load.py").removesuffix("_") + ".recipe.json"
                        if HERE.name.endswith("_load.py") else "recipe.json")
ABOUT = json.loads(RECIPE.read_text(encoding="utf-8"))
COLUMNS, LABELS, CLASSES = ABOUT["columns"], ABOUT["labels"], ABOUT["classes"]
SHARDS = ABOUT.get("shards", {})


def load(part: str = "train", shard: int | None = None) -> tuple[Any, Any]:
    """X and y of "train", "val" or "test". Dense NumPy and HDF5 arrays stay on disk.

    An export that is cut into shards is loaded one of them at a time: see shards().
    """
    if SHARDS and shard is None:
        raise ValueError(f"this export is cut into shards: use shards({part!r})")
    folder = HERE.parent if shard is None else HERE.parent / SHARDS[part][shard]
    files = {name: folder / Path(file).name for name, file in ABOUT["files"][part].items()}
    preset = ABOUT["output"]["training"]["preset"]
    if preset == "numpy":
        y = np.load(files["y"], mmap_mode="r") if LABELS else None
        if files["X"].suffix == ".npy":
            return np.load(files["X"], mmap_mode="r"), y
        from scipy.sparse import load_npz
        return load_npz(files["X"]), y
    if preset == "hdf5":
        import h5py
        group = h5py.File(files["table"], "r")[part]
        return group["inputs"], group["labels"][:, 0] if LABELS else None
    if preset == "libsvm":
        from sklearn.datasets import load_svmlight_file
        X, y = load_svmlight_file(str(files["table"]), n_features=ABOUT["features"],
                                  dtype=np.float32, zero_based=False)
        return X, y.astype(np.int64 if CLASSES else np.float32)
    if preset == "csv":
        with files["table"].open(encoding="utf-8", newline="") as text:
            next(csv.reader(text))
            table = np.loadtxt(text, delimiter=",", ndmin=2)
    elif preset == "sqlite":
        with closing(sqlite3.connect(files["table"])) as database:
            table = np.array(database.execute(f'select * from "{part}"').fetchall(), ndmin=2)
    else:
        raise ValueError(f"{files['table'].name} is for {preset}; in Python, use batches()")
    y = table[:, -len(LABELS):].astype(np.int64 if len(CLASSES) == len(LABELS) else np.float32)
    X = table[:, :ABOUT["features"]].astype(np.float32)
    return X, None if not LABELS else y[:, 0] if len(LABELS) == 1 else y


def shards(part: str = "train") -> Iterator[tuple[Any, Any]]:
    """X and y of each shard in turn; an export in one piece has one."""
    for shard in range(len(SHARDS[part])) if SHARDS else [None]:
        yield load(part, shard)


def read_batches(stream: IO[bytes]) -> Iterator[tuple[Any, Any]]:
    """The x and y arrays in the output of `riffle-cli batches`."""
    npy: Any = np.lib.format

    def read_array() -> Any:
        shape, _, dtype = npy.read_array_header_1_0(stream)
        data = bytearray(stream.read(math.prod(shape) * dtype.itemsize))
        return np.frombuffer(data, dtype).reshape(shape)

    while stream.read(npy.MAGIC_LEN):
        x = read_array()
        stream.read(npy.MAGIC_LEN)
        yield x, read_array()


def batches(size: int, part: str = "train", epochs: int = 1, shuffle: str = "full",
            drop_last: bool = False, program: str = "riffle-cli") -> Iterator[tuple[Any, Any]]:
    """Mini-batches made from the recipe's sources, in fixed memory. 0 epochs never end."""
    command = [program, "batches", str(RECIPE), "--size", str(size), "--part", part,
               "--epochs", str(epochs), "--shuffle", shuffle] + ["--drop-last"] * drop_last
    with subprocess.Popen(command, stdout=subprocess.PIPE) as riffle:
        assert riffle.stdout
        try:
            yield from read_batches(riffle.stdout)
        except GeneratorExit:
            riffle.kill()
            raise
    if riffle.returncode:
        raise subprocess.CalledProcessError(riffle.returncode, command)


if __name__ == "__main__":
    for name in ABOUT["output"]["training"]["parts"]:
        for arrays in shards(name):
            print(name, *(array.shape for array in arrays if array is not None))
