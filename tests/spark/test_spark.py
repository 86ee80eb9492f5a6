"""Riffle on real Spark, with two executors on this machine. Run it with `./run test spark`."""

import datetime
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import pyspark
from pyspark.sql import SparkSession

HERE = Path(__file__).resolve().parent
CLI = os.environ["RIFFLE_CLI"]
FILES = 16
ON_LOOPBACK = {"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1",
               "spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false"}
TWO_EXECUTORS = {"spark.master": "local-cluster[2,1,1024]", "spark.cores.max": "2",
                 "spark.scheduler.minRegisteredResourcesRatio": "1", "spark.log.level": "ERROR"}
STEPS = [
    ("filter", {"column": "amount", "test": "below", "value": "-150", "action": "drop"}),
    ("compute", {"name": "size", "formula": "log1p(abs(amount))"}),
    ("split", {"method": "stratified", "column": "label"}),
    ("fill", {"columns": ["amount", "size"], "with": "median"}),
    ("scale", {"columns": ["amount", "size"]}),
    ("one-hot", {"columns": ["city"], "most": 4}),
    ("shuffle", {}),
]

environment = Path(sys.prefix)
os.environ.update(
    SPARK_LOCAL_IP="127.0.0.1", SPARK_HOME=str(Path(pyspark.__file__).parent), TZ="UTC",
    JAVA_HOME=str(environment / "lib/jvm"), PYSPARK_PYTHON=sys.executable,
    PATH=f"{environment / 'bin'}:{os.environ['PATH']}")


def write_files(folder: Path) -> None:
    """Of uneven sizes. The first has whole amounts only, and each knows more cities."""
    folder.mkdir()
    draw = random.Random(1)
    for file in range(FILES):
        lines = ["id,day,amount,city,note,label"]
        for row in range(draw.randrange(200, 9000)):
            amount = "" if row % 13 == 5 else f"{draw.gauss(50, 120):.{3 if file else 0}f}"
            day = datetime.date(2020, 1, 1) + datetime.timedelta(draw.randrange(1000))
            note = draw.choice(['"a, b"', '"say ""hi"""', '"two\nlines"', "naïve", "a\\b", ""])
            lines.append(f"{file * 10000 + row},{day},{amount},c{draw.randrange(file + 2)},{note},"
                         + draw.choice(["cat", "cat", "cat", "dog", "eel"]))
        (folder / f"{file}.csv").write_text("\n".join(lines) + "\n")


def plain(value: Any) -> Any:
    """A value of Spark's, as riffle-cli prints it in JSON."""
    return value.isoformat() if isinstance(value, datetime.date) else value


class SparkTest(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        write_files(cls.folder / "data")
        (cls.folder / "recipe.json").write_text(json.dumps({
            "format": "riffle-recipe", "version": 1, "source": {"paths": ["data"]}, "seed": 7,
            "steps": [{"kind": kind, "settings": settings} for kind, settings in STEPS]}))
        cls.riffle("run", "recipe.json", "-o", "alone.csv")
        cls.riffle("cluster", "recipe.json", "--result", "together.csv", "-o", "job")

    @classmethod
    def riffle(cls, *words: str) -> Any:
        return json.loads(subprocess.check_output([CLI, *words, "--json"], cwd=cls.folder))

    def rows(self, source: str) -> Any:
        return self.riffle("rows", source, "--count", "1000000")

    def submit(self, *words: str, failing: bool = False) -> subprocess.CompletedProcess[str]:
        """Without `words`, through the job's script."""
        self.log = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.log / "riffle-cli").symlink_to(HERE / "unreliable-cli")
        variables = {"REAL_CLI": CLI, "TASK_LOG": str(self.log), "TASKS_FAIL": "1" * failing,
                     "PATH": f"{self.log}:{os.environ['PATH']}"}
        options = [f"--conf={key}={value}" for key, value in (ON_LOOPBACK | TWO_EXECUTORS).items()]
        command = (["spark-submit", *options, "job/riffle_spark.py", *words] if words
                   else ["job/submit.sh", *options])
        done = subprocess.run(command, cwd=self.folder, env=os.environ | variables, text=True,
                              capture_output=True, timeout=600)
        self.assertEqual(list(self.folder.glob("**/.riffle-*")), [])
        return done

    def report(self, done: subprocess.CompletedProcess[str]) -> Any:
        self.assertEqual(done.returncode, 0, done.stdout[-3000:] + done.stderr[-3000:])
        self.assertEqual(len(set((self.log / "executors").read_text().split())), 2)
        return json.JSONDecoder().raw_decode(done.stdout, done.stdout.index("{\n"))[0]

    def assert_as_on_one_machine(self, result: str) -> None:
        parts = sorted((self.folder / result).glob("part-*"))
        self.assertEqual(len(parts), FILES)
        rows = b"".join(part.read_bytes().split(b"\n", 1)[1] for part in parts)
        self.assertTrue(rows == (self.folder / "alone.csv").read_bytes().split(b"\n", 1)[1])

    def test_rows_and_order(self) -> None:
        report = self.report(self.submit())
        self.assert_as_on_one_machine("together.csv")
        self.assertEqual(report["rows_written"], self.riffle("info", "alone.csv")["rows"])
        self.assertGreater(report["rows_filtered"], 0)

    def test_rows_and_order_when_tasks_fail_once(self) -> None:
        self.report(self.submit("job/recipe.json", "-o", "retried.csv", failing=True))
        self.assert_as_on_one_machine("retried.csv")
        self.assertEqual(len(list(self.log.glob("failed-receive-*"))), 2)
        self.assertGreater(len(list(self.log.glob("failed-work-*"))), 10)

    def test_statistics_when_tasks_fail_once(self) -> None:
        together = self.report(self.submit("job/recipe.json", "--stats", failing=True))
        alone = self.riffle("stats", "data", "--basic")
        self.assertEqual(len(list(self.log.glob("failed-work-*"))), 6)
        self.assertEqual(together["rows"], alone["rows"])
        for found, expected in zip(together["columns"], alone["columns"], strict=True):
            self.assertEqual(found.keys(), expected.keys())
            for key, value in expected.items():
                close = isinstance(value, float) and math.isclose(found[key], value, rel_tol=1e-12)
                self.assertTrue(close or found[key] == value, (key, found, expected))

    def test_other_step_is_refused_before_spark_starts(self) -> None:
        self.riffle("join", "data/0.csv", "data/1.csv", "--on", "id", "-o", "joined.csv",
                    "--save-recipe", "join.json")
        done = self.submit("join.json")
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot run “join” (step 1)", done.stdout + done.stderr)
        self.assertNotIn("Running Spark version", done.stdout + done.stderr)

    def test_fault_in_the_data_is_told_in_riffles_words(self) -> None:
        (self.folder / "bad.csv").write_text("a,b\n1,2\n3,4\n5,6,7\n8,9\n10,11\n")
        self.riffle("cluster", "recipe.json", "--input", "bad.csv", "--result", "none.csv",
                    "-o", "bad-job")
        done = self.submit("bad-job/recipe.json")
        self.assertEqual(done.returncode, 1)
        self.assertIn("bad.csv, line 4", "".join(done.stdout.splitlines()[-4:]))
        self.assertFalse((self.folder / "none.csv").exists())

    def test_each_reads_what_the_other_wrote(self) -> None:
        builder = SparkSession.builder.master("local[2]").config(map=dict(ON_LOOPBACK))
        spark = builder.getOrCreate()
        self.addCleanup(spark.stop)
        expected = sorted(self.rows("alone.csv"))
        text = {"header": "true", "multiLine": "true", "escape": '"', "inferSchema": "true"}
        for ending in ("parquet", "csv"):
            with self.subTest(ending):
                ours, theirs = (str(self.folder / f"{who}.{ending}") for who in ("ours", "theirs"))
                self.riffle("run", "recipe.json", "-o", ours, "--shard-rows", "20000")
                table = spark.read.options(**text).format(ending).load(ours)
                rows = sorted([plain(value) for value in row] for row in table.collect())
                self.assertTrue(rows == expected, (rows[:3], expected[:3]))

                table.repartition(3).write.options(**text).format(ending).save(theirs)
                self.assertTrue(sorted(self.rows(theirs)) == expected)

        with self.subTest("Spark's own CSV dialect, in folders by value"):
            theirs = str(self.folder / "by-part")
            table.write.partitionBy("part").csv(theirs, header=True)
            names = [column["name"] for column in self.riffle("info", theirs)["columns"]]
            order = [names.index(name) for name in table.columns]
            rows = sorted([row[place] for place in order] for row in self.rows(theirs))
            self.assertTrue(rows == expected, (rows[:9], expected[:9]))


if __name__ == "__main__":
    unittest.main(verbosity=2, warnings="ignore")
