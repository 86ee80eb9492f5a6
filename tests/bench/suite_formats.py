"""ARFF beside Riffle's own CSV reader and Weka, wide LIBSVM beside scikit-learn."""

import random
from pathlib import Path

from sklearn.datasets import load_svmlight_file

from measuring import Bench, Run

WEKA = ("java", "-Xmx6g", "-cp", "/usr/share/java/weka.jar", "weka.core.Instances")


def scikit_learn_reads(path: Path) -> None:
    load_svmlight_file(str(path))


def weka_reads(bench: Bench, arff: Path) -> Run:
    """Weka loads the file and summarises it. Its time for one row is taken off, as start-up."""
    tiny = bench.folder / "tiny.arff"
    tiny.write_text("@relation r\n@attribute x real\n@data\n1\n")
    start_up = bench.program("Weka", *WEKA, tiny)
    whole = bench.program("Weka", *WEKA, arff)
    return Run(whole.name, whole.seconds - start_up.seconds, whole.peak)


def run_arff(bench: Bench, shape: str, path: Path) -> None:
    arff = bench.folder / "table.arff"
    bench.riffle("convert", path, "-o", arff, output=arff, repeats=1)
    ours = bench.riffle("stats", "--basic", arff)
    csv = bench.riffle("stats", "--basic", path)
    # Riffle spells numbers shorter than the CSV file may, so the times are for equal sizes.
    shrinkage = min(1, arff.stat().st_size / path.stat().st_size)
    bench.compare(f"stats --basic, ARFF, {shape}", ours,
                  Run("our CSV", csv.seconds * shrinkage, csv.peak), target=1 / 1.5)
    if shape == "mixed":
        bench.compare(f"stats --basic, ARFF, {shape}", ours, weka_reads(bench, arff), target=5)
    arff.unlink()


def write_sparse_rows(path: Path, size: int) -> None:
    """Rows of 20 to 120 features out of a million, as in a bag of words."""
    draw = random.Random(1)
    lines = []
    for _ in range(2000):
        indices = sorted(draw.sample(range(1, 1_000_001), draw.randint(20, 120)))
        features = " ".join(f"{index}:{draw.random():.6g}" for index in indices)
        lines.append(f"{draw.choice(('+1', '-1'))} {features}\n")
    text = "".join(lines)
    with path.open("w") as file:
        for _ in range(max(1, size // len(text))):
            file.write(text)


def run(bench: Bench) -> None:
    for shape, path in bench.shapes():
        run_arff(bench, shape, path)
    svm = bench.folder / "table.svm"
    write_sparse_rows(svm, bench.size)
    bench.compare("stats --basic, LIBSVM", bench.riffle("stats", "--basic", svm),
                  bench.peer("scikit-learn", scikit_learn_reads, svm), target=3)
    svm.unlink()
