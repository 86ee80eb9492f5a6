"""Every step: a recipe from CSV to CSV, beside the same query in Polars.

Polars is told the types of the columns that the step computes with, and leaves the others as text,
as Riffle does.
"""

import json
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from polars import LazyFrame as Table

import inputs
from jobs import Job, race_all, require_all
from measuring import Bench, Word

SIZE = 200_000_000
REALS = ["temp", "feels", "humidity", "wind"]
ITSELF = "the input"  # In settings, stands for the job's input as a second file.

reals = pl.col(REALS)
row = pl.int_range(pl.len())


@dataclass(frozen=True)
class Case:
    kind: str
    settings: dict[str, Any]
    query: Callable[[Table], Table]
    typed: Sequence[str] = ()
    shape: str = "mixed"
    variant: str = ""
    # A tensor goes to a format that is made for it, with only the `kept` columns.
    written: inputs.Form = inputs.CSV
    kept: Sequence[str] = ()
    share: float = 1

    @property
    def title(self) -> str:
        return f"step {self.kind} {self.variant}".strip()


def drawn(table: Table, keep: Callable[[pl.Expr], pl.Expr]) -> Table:
    """The rows whose places in a random order pass `keep`."""
    return table.collect().filter(keep(row.shuffle(1))).lazy()


def balanced(table: Table) -> Table:
    frame = table.collect()
    rarest = frame["weather"].value_counts()["count"].min()
    return frame.filter(row.shuffle(1).over("weather") < rarest).lazy()


def parted(table: Table, is_test: pl.Expr) -> Table:
    part = pl.when(is_test).then(pl.lit("test")).otherwise(pl.lit("train"))
    return table.collect().with_columns(part=part).lazy()


def fitted(table: Table, columns: pl.Expr) -> Table:
    return table.collect().with_columns(columns).lazy()


def shuffled(table: Table) -> Table:
    frame = table.collect()
    return frame[np.random.default_rng(1).permutation(len(frame))].lazy()


def ordinals(table: Table) -> Table:
    frame = table.collect()
    labels = pl.Enum(frame["weather"].unique().sort())
    return frame.lazy().with_columns(pl.col("weather").cast(labels).to_physical())


def hashed(table: Table) -> Table:
    return table.select(pl.format("{} {}:1", "stars", pl.col("user").hash() % 1024 + 1))


def bag_of_words(table: Table) -> Table:
    words = pl.col("review").str.to_lowercase().str.extract_all(r"\w+")
    counts = (table.select("stars", word=words).with_row_index().explode("word")
              .group_by("index", "stars", pl.col("word").hash() % 65536 + 1).len())
    pairs = pl.format("{}:{}", "word", "len").str.join(" ")
    return (counts.sort("index", "word").group_by("index", "stars", maintain_order=True)
            .agg(pairs=pairs).select(pl.format("{} {}", "stars", "pairs")))


def date_parts(table: Table) -> Table:
    date = pl.col("date").str.to_date("%Y-%m-%d").dt
    return table.with_columns(y=date.year(), m=date.month(), d=date.day(),
                              w=date.weekday() - 1).drop("date")


def elements(table: Table) -> Table:
    return table.select(pl.col("embedding").str.json_decode(pl.List(pl.Float64)).list.to_array(64))


def scaling(method: str, scaled: pl.Expr) -> Case:
    return Case("scale", {"columns": REALS, "method": method}, lambda t: fitted(t, scaled), REALS,
                variant=method)


def filling(method: str, value: pl.Expr) -> Case:
    return Case("fill", {"columns": REALS, "with": method},
                lambda t: fitted(t, reals.fill_null(value)), REALS, "missing", method)


def splitting(method: str, column: str, is_test: pl.Expr, typed: Sequence[str] = ()) -> Case:
    return Case("split", {"method": method, "column": column}, lambda t: parted(t, is_test), typed,
                variant=method)


CASES = [
    Case("keep", {"columns": ["date", "temp", "count"]},
         lambda t: t.select("date", "temp", "count")),
    Case("drop", {"columns": ["casual", "registered"]}, lambda t: t.drop("casual", "registered")),
    Case("rename", {"column": "count", "name": "rides"}, lambda t: t.rename({"count": "rides"})),
    Case("retype", {"columns": ["casual", "count"], "type": "real"}, lambda t: t,
         ["casual", "count"]),
    Case("compute", {"name": "load", "formula": "log1p(count) * temp / (1 + wind)"},
         lambda t: t.with_columns(
             load=pl.col("count").log1p() * pl.col("temp") / (1 + pl.col("wind"))),
         ["count", "temp", "wind"]),
    Case("date-parts", {"columns": ["date"]}, date_parts),
    Case("tensor", {"column": "embedding", "shape": "64"}, elements, shape="lists",
         written=inputs.NPY, kept=["embedding"]),
    Case("replace", {"columns": ["weather"], "values": {"mist": "fog", "storm": "rain"}},
         lambda t: t.with_columns(pl.col("weather").replace({"mist": "fog", "storm": "rain"}))),
    Case("trim", {"columns": ["user", "review"]},
         lambda t: t.with_columns(pl.col("user", "review").str.strip_chars()), shape="text"),
    Case("mark-missing", {"columns": REALS, "values": ["0"]},
         lambda t: t.with_columns(pl.when(reals != 0).then(reals)), REALS),
    filling("mean", reals.mean()),
    filling("median", reals.median()),
    filling("most-frequent", reals.drop_nulls().mode().min()),
    Case("filter", {"column": "temp", "test": "at-least", "value": "0.5"},
         lambda t: t.filter(pl.col("temp") >= 0.5), ["temp"]),
    Case("filter", {"column": "review", "test": "contains", "value": "battery"},
         lambda t: t.filter(pl.col("review").str.contains("battery", literal=True)), shape="text",
         variant="contains"),
    Case("drop-missing", {"columns": ["temp", "count"]}, lambda t: t.drop_nulls(["temp", "count"]),
         shape="missing"),
    Case("first", {"rows": 300_000}, lambda t: t.head(300_000)),
    Case("sample", {"rows": 100_000}, lambda t: drawn(t, lambda place: place < 100_000)),
    Case("balance", {"column": "weather"}, balanced),
    Case("shuffle", {}, shuffled),
    Case("sort", {"columns": ["count"]}, lambda t: t.sort("count", maintain_order=True), ["count"]),
    Case("sort", {"columns": ["user"]}, lambda t: t.sort("user", maintain_order=True),
         shape="text", variant="by text"),
    Case("remove-duplicates", {}, lambda t: t.unique(keep="first", maintain_order=True)),
    Case("remove-duplicates", {"columns": ["user"]},
         lambda t: t.unique("user", keep="first", maintain_order=True), shape="text",
         variant="by key"),
    Case("join", {"file": ITSELF, "on": ["instant"]},
         lambda t: t.join(t, "instant", maintain_order="left"), ["instant"]),
    Case("pair", {"file": ITSELF},
         lambda t: pl.concat([t, t.select(pl.all().name.suffix("_2"))], how="horizontal")),
    Case("one-hot", {"columns": ["weather", "season"]},
         lambda t: t.collect().to_dummies(["weather", "season"]).lazy()),
    Case("ordinal", {"columns": ["weather"]}, ordinals),
    Case("hash", {"columns": ["user"]}, hashed, shape="text", written=inputs.LIBSVM,
         kept=["user", "stars"]),
    Case("bag-of-words", {"columns": ["review"]}, bag_of_words, shape="text",
         written=inputs.LIBSVM, kept=["review", "stars"], share=0.1),
    scaling("standard", (reals - reals.mean()) / reals.std(0)),
    scaling("robust", (reals - reals.median()) / (reals.quantile(0.75) - reals.quantile(0.25))),
    splitting("random", "", row.shuffle(1) < pl.len() / 5),
    splitting("stratified", "weather", (row.shuffle(1) < pl.len() / 5).over("weather")),
    splitting("group", "date",
              pl.col("date").is_in(pl.col("date").unique().sample(fraction=0.2, seed=1).implode())),
    splitting("time", "instant", pl.col("instant") > pl.col("instant").quantile(0.8), ["instant"]),
    Case("test-file", {"file": ITSELF},
         lambda t: pl.concat(t.with_columns(part=pl.lit(part)) for part in ("train", "test"))),
    Case("folds", {}, lambda t: t.collect().with_columns(fold=row.shuffle(1) % 5).lazy()),
]


def in_polars(number: int, path: Path, out: Path) -> None:
    case = CASES[number]
    types = {name: pl.Int64 if name in ("instant", "count") else pl.Float64 for name in case.typed}
    table = case.query(pl.scan_csv(path, infer_schema=False, schema_overrides=types))
    if case.written == inputs.NPY:
        np.save(out, table.collect(engine="streaming").to_series().to_numpy())
    else:
        table.sink_csv(out, include_header=case.written == inputs.CSV)


def recipe(steps: list[dict[str, Any]], source: Path, out: Path) -> list[Word]:
    path = out.with_name("recipe.json")
    path.write_text(json.dumps({
        "format": "riffle-recipe", "version": 1, "source": {"paths": [str(source)]}, "steps": steps,
        "output": {"path": str(out)}}))
    return ["run", path]


def in_riffle(case: Case, source: Path, out: Path) -> list[Word]:
    settings = {key: {"paths": [str(source)]} if value == ITSELF else value
                for key, value in case.settings.items() if value}
    steps = [{"kind": case.kind, "settings": settings}]
    if case.kept:
        steps.insert(0, {"kind": "keep", "settings": {"columns": case.kept}})
    return recipe(steps, source, out)


JOBS = [Job(case.title, partial(in_riffle, case), [case.shape],
            {"Polars": partial(in_polars, number)},
            written=case.written, share=case.share)
        for number, case in enumerate(CASES)]


def registry(bench: Bench) -> str:
    """The message about an unknown step lists those that there are."""
    words = recipe([{"kind": "?"}], bench.table("mixed", 100), bench.folder / "out.csv")
    refusal = subprocess.run([bench.cli, *map(str, words)], capture_output=True, text=True).stderr
    return refusal.partition("The steps are ")[2].partition(".")[0]


def run(bench: Bench) -> None:
    require_all("steps", registry(bench), (case.kind for case in CASES))
    race_all(bench, JOBS)
