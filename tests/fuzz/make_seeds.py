"""Writes the fuzzer's seeds, a folder for each target: make_seeds.py RIFFLE-CLI FOLDER."""

import bz2
import datetime
import decimal
import gzip
import io
import json
import lzma
import os
import struct
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import avro.datafile
import avro.io
import avro.schema
import numpy as np
import xlsxwriter
import xlwt
import zstandard

Seeds = Iterator[bytes | str]


def csv() -> Seeds:
    yield 'id,x,ok,note\n1,0.5,true,"a, ""b""\nc"\n-2,1e-3,false,\n3,NA,true,Ω\n'
    yield "Report\n\nn;price;day\r\n1;1.234,5;31.12.2024\r\n2;7,25;1.2.2023\r\n\r\nTotal: 2\r\n"
    yield "a\tb\tc\n2024-03-09T17:05:09.25+01:00\t9 Mar 2024\t03/19/24 5:05 PM\n"
    yield "# made up\n  1.5   2  x\n -3.    4  y\n .25   007  z\n"
    yield "k|v\n'a\\'b'|9223372036854775807\n'c'|-0\n"
    yield 'sep=;\nwhen;n\n"March 9, 2024";"1 200"\n"May 1, 1999";inf\n'
    yield "┌───┬───┐\n│ k │ v │\n├───┼───┤\n│ 1 │ a │\n│   │ b │\n├───┼───┤\n│ 2 │ c │\n└───┴───┘\n"
    yield " k | v\n---+---\n a+| 1\n b | \\|\n(1 row)\n"
    yield "k  name\n-- -----\n1  a b\n   c\n\n(2 rows affected)\n"
    yield "é,b\n1,2\n3,4\n".encode("utf-16")
    yield "".join(f"{n * 7919},{n / 7:.15f},{n}e{n - 20},?\n" for n in range(40))


def arff() -> Seeds:
    header = ("% made up\n@relation 'a b'\n@attribute x numeric\n@attribute n integer\n"
              "@attribute 'c d' {a,'b c'}\n@attribute s string\n"
              "@attribute d date \"yyyy-MM-dd'T'HH:mm:ss.SSS Z\"\n@data\n")
    yield header + "1.5,2,a,'x\\n\\u00e9',\"2024-03-09T01:02:03.004 +0100\"\n?,3,'b c',y,?,{0.5}\n"
    yield header + "{0 1.5,2 'b c'}\n{}\n{1 ?,3 z},{2}\n"
    yield ("@relation r\n@attribute bag relational\n@attribute f real\n@end bag\n"
           "@attribute d date 'dd MMM yy hh:mm a'\n@data\n'1\\n2','09 Mar 24 05:05 PM'\n")


def record(name: str, **fields: Any) -> dict[str, Any]:
    return {"type": "record", "name": name,
            "fields": [{"name": key, "type": kind} for key, kind in fields.items()]}


def avro_container(schema: dict[str, Any], row: dict[str, Any], codec: str) -> bytes:
    out = io.BytesIO()
    writer = avro.datafile.DataFileWriter(
        out, avro.io.DatumWriter(), avro.schema.parse(json.dumps(schema)), codec)
    for _ in range(2):
        writer.append(row)
        writer.flush()
    return out.getvalue()


def avro_files() -> Seeds:
    plain = record("R", n="long", x=["null", "double"], f="float", ok="boolean", s="string",
                   e={"type": "enum", "name": "E", "symbols": ["a", "b"]})
    row: dict[str, Any] = {"n": -7, "x": None, "f": 1.5, "ok": True, "s": "é", "e": "b"}
    nested = record("R", inner=record("I", n="int", next=["null", "I"]), b="bytes",
                    items={"type": "array", "items": "long"}, u=["int", "string"],
                    pairs={"type": "map", "values": "string"},
                    two={"type": "fixed", "name": "F", "size": 2})
    values: dict[str, Any] = {"items": [1, 2], "pairs": {"k": "v"}}
    for codec in ("null", "deflate", "snappy", "zstandard", "bzip2"):
        yield avro_container(plain, row, codec)
    yield avro_container(nested, {**values, "inner": {"n": 1, "next": {"n": 2, "next": None}},
                                  "b": b"\xff", "u": "x", "two": b"ab"}, "null")
    logical = record(
        "R", day={"type": "int", "logicalType": "date"},
        at={"type": "long", "logicalType": "timestamp-millis"},
        clock={"type": "long", "logicalType": "time-micros"},
        price={"type": "bytes", "logicalType": "decimal", "precision": 20, "scale": 2})
    yield avro_container(logical, {
        "day": datetime.date(2024, 3, 9), "clock": datetime.time(8, 5),
        "at": datetime.datetime(2024, 3, 9, tzinfo=datetime.timezone.utc),
        "price": decimal.Decimal("12.50")}, "null")
    for schema, line in (
            (plain, {**row, "x": {"double": 2.5}}),
            (logical, {"day": 3, "at": 4, "clock": 5, "price": "\x01"}),
            (nested, {**values, "inner": {"n": 1, "next": None}, "b": "ÿ", "u": {"int": 1},
                      "two": "ab"})):
        yield f"{json.dumps(schema)}\n{json.dumps(line)}\n"


def libsvm() -> Seeds:
    yield "+1 1:0.5 3:-2e3\n-1 2:1 # made up\n+1\n"
    yield "2.5 qid:1 0:1 70000:3\r\n0 qid:2 5:.25\r\n"
    yield "1,3 1:1 2:2\n2 4:1\n"


def json_files() -> Seeds:
    rows = [{"n": 1, "x": 0.5, "s": "a\né😀", "user": {"id": 2, "tags": [1, {"a": None}]}},
            {"s": None, "n": 2 ** 70, "ok": True, "day": "2024-03-09T01:02:03Z", "x": float("nan")}]
    yield "".join(json.dumps(row) + "\n" for row in rows)
    yield json.dumps(rows, indent=1, ensure_ascii=False)
    yield "".join(json.dumps(row, indent=1) for row in rows)


def npy(array: Any, version: int = 1) -> bytes:
    out = io.BytesIO()
    write_array: Any = np.lib.format.write_array
    write_array(out, array, (version, 0))
    return out.getvalue()


def arrays() -> Seeds:
    for code, size in ((8, 1), (9, 1), (11, 2), (12, 4), (13, 4), (14, 8)):
        for shape in ((12,), (4, 3), (2, 3, 2)):
            yield struct.pack(f">HBB{len(shape)}I", 0, code, len(shape), *shape) + bytes(
                range(12 * size))
    for kind in ("u1", ">i2", "<u8", "f2", ">f8", "?", "S3", "U2", "M8[D]", "M8[ns]"):
        yield npy(np.arange(6).astype(kind).reshape(3, 2))
    yield npy(np.asfortranarray(np.arange(12, dtype="f4").reshape(2, 3, 2)), 2)
    yield npy(np.ones(2, [("é", "i4"), ("p", [("x", "f4"), ("s", "U2")]), ("v", "u1", (2, 2))]), 3)


def excel() -> Seeds:
    new_file, old_file = io.BytesIO(), io.BytesIO()
    new, old = xlsxwriter.Workbook(new_file), xlwt.Workbook()
    sheets = new.add_worksheet("S"), old.add_sheet("S")
    dated = new.add_format({"num_format": "d-mmm-yy h:mm"}), xlwt.easyxf(
        num_format_str="[$-409]d-mmm-yy h:mm")
    for at, value in enumerate(["n", "x", "Ω_x0041_", 1, 2.5, True, 3, 1e20, "é"]):
        for sheet in sheets:
            sheet.write(at // 3, at % 3, value)
    for sheet, style in zip(sheets, dated):
        sheet.write(1, 3, 45000.25, style)
    sheets[0].write_formula(2, 3, "=A2/4", None, 0.25)
    sheets[1].write(2, 3, xlwt.Formula("A2/4"))
    new.close()
    old.save(old_file)
    yield old_file.getvalue()
    with zipfile.ZipFile(new_file) as book:
        yield b"\f".join(name.encode() + b"\f" + book.read(name) for name in book.namelist()
                         if name.startswith("xl/") and "theme" not in name)


def zipped(method: int, files: dict[str, bytes], zip64: bool = False) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            with archive.open(name, "w", force_zip64=zip64) as member:
                member.write(content)
    return out.getvalue()


def archives() -> Seeds:
    text = b"".join(b"%d,%d\n" % (n, n * n % 17) for n in range(60))
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        info = tarfile.TarInfo("../d/t.csv")
        info.size = len(text)
        archive.addfile(info, io.BytesIO(text))
    yield from (gzip.compress(text) * 2, bz2.compress(text), lzma.compress(text, preset=0),
                zstandard.compress(text), tar.getvalue()[:2048], gzip.compress(tar.getvalue()))
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2):
        yield zipped(method, {"d/t.csv": text, "é.txt": b""})
    inner = zipped(zipfile.ZIP_DEFLATED, {"x.npy": npy(np.arange(3))}, zip64=True)
    yield zipped(zipfile.ZIP_STORED, {"in.npz": inner, "t.csv.gz": gzip.compress(text)})
    Path("t.csv").write_bytes(text)
    for options in (["-mm=Deflate64", "t.zip"], ["-mm=Copy", "-mhc=off", "t.7z"]):
        subprocess.run(["7z", "a", *options, "t.csv"], check=True, stdout=subprocess.DEVNULL)
        yield Path(options[-1]).read_bytes()


def step(kind: str, **settings: Any) -> dict[str, Any]:
    return {"kind": kind, "settings": settings}


OTHER = {"paths": ["table.csv"]}
RECIPES = {
    "a.csv": [step("compute", name="y", formula='clip(-x ^ 2 / (id % 3 + 1e-3), 0, log1p("id"))')],
    "b.tsv": [step("compute", name="x", formula="min(abs(x), round(id * .5)) - sqrt(ok)"),
              step("filter", column="x", test="between", value="-1", upTo="3")],
    "c.jsonl": [step("rename", column="ok", name="b"), step("trim", columns=["note"], also="n"),
                step("replace", columns=["id"], values={"1": "2"}),
                step("mark-missing", columns=["city"], values=["Lima"]), step("drop-missing")],
    "d.arff": [step("retype", columns=["id"], type="real", misfits="missing"),
               step("date-parts", columns=["day"], parts=["year", "weekday"], keep=True)],
    "e.avro": [step("split", method="stratified", column="city", train=60, validation=20, test=20),
               step("fill", columns=["x"], **{"with": "median"}), step("scale", columns=["x"]),
               step("one-hot", columns=["city"], most=5), step("ordinal", columns=["note"])],
    "f.svm": [step("keep", columns=["note", "city", "id"]),
              step("bag-of-words", columns=["note"], features=16),
              step("hash", columns=["city"], features=4),
              step("scale", columns=["note"], method="maxabs")],
    "g.npy": [step("sample", size="percent", percent=80, stratify="ok"),
              step("balance", column="city"), step("first", rows=5),
              step("folds", method="group", column="id", folds=2), step("drop", columns=["day"])],
    "h.csv.gz": [step("join", file=OTHER, on=["id"], otherOn=["x"], how="full"),
                 step("remove-duplicates", columns=["city"]), step("shuffle"),
                 step("sort", columns=["day"], order="descending")],
    "i.csv": [step("test-file", file=OTHER), step("fill", columns=["x"]),
              step("scale", columns=["x"], method="robust")],
    "j.csv": [step("pair", file=OTHER), step("split", method="time", column="day")],
}


def recipes() -> Seeds:
    """As Riffle saves them, with what their steps fitted."""
    def run(*arguments: str) -> None:
        subprocess.run([CLI, *arguments], check=True, stdout=subprocess.DEVNULL)

    Path("table.csv").write_text("id,x,city,day,ok,note\n" + "".join(
        f"{n},{n * 1.5 - 4},{'Oslo' if n % 3 else 'Lima'},2024-03-{10 + n},"
        f"{'true' if n % 2 else 'false'}, note {n}\n" for n in range(12)))
    options = {"delimiter": ",", "header": True, "skip": 0, "missing": ["-"], "decimalMark": ".",
               "columns": {"city": {"type": "category"}}}
    for output, steps in RECIPES.items():
        Path("in.json").write_text(json.dumps({
            "format": "riffle-recipe", "version": 1, "seed": 7, "steps": steps,
            "source": {**OTHER, "options": options}, "output": {"path": output}}))
        run("run", "in.json", "--save-recipe", "out.json", "--force")
        yield json.dumps(json.loads(Path("out.json").read_text()), separators=(",", ":"))
    run("prepare", "table.csv", "--label", "city", "--drop", "note", "--seed", "1", "-o", "ready")
    yield json.dumps(json.loads(Path("ready/recipe.json").read_text()), separators=(",", ":"))


if __name__ == "__main__":
    CLI, FOLDER = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for target, seeds in {"csv": csv, "arff": arff, "avro": avro_files, "libsvm": libsvm,
                              "json": json_files, "arrays": arrays, "excel": excel,
                              "archives": archives, "recipe": recipes}.items():
            (FOLDER / target).mkdir(parents=True, exist_ok=True)
            for number, seed in enumerate(seeds()):
                content = seed.encode() if isinstance(seed, str) else seed
                (FOLDER / target / f"seed-{number}").write_bytes(content)
