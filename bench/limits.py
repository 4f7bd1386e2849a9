"""Gives Inkling a file past each limit, with 1 GB of address space and 10 s of processor time.

Run it as `scripts/bench limits`. It prints the time, the memory and the message of each refusal.
"""

import hashlib
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

PROGRAM = os.environ["INKLING_PROGRAM"]
PLAIN = ["--id", "id", "--outcome", "y", "--out", "out"]


def write(name: str, start: bytes, piece: bytes = b"", count: int = 0) -> str:
    with open(name, "wb") as file:
        file.write(start)
        for done in range(0, count, 100_000):
            file.write(piece * min(100_000, count - done))
    return name


def sparse(name: str, start: bytes, size: int) -> str:
    os.truncate(write(name, start), size)
    return name


def zipped(name: str, members: dict[str, bytes]) -> str:
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member, contents in members.items():
            archive.writestr(member, contents)
    return name


def bomb(name: str, member: str) -> str:
    return zipped(name, {member: bytes(257_000_000)})


def workbook(rows: bytes, strings: bytes = b"") -> str:
    parts = b"<r><a Id='a' Type='/worksheet' Target='1'/><a Type='/sharedStrings' Target='s'/></r>"
    return zipped(
        "a.xlsx",
        {
            "xl/workbook.xml": b"<w><sheet name='A' id='a'/></w>",
            "xl/_rels/workbook.xml.rels": parts,
            "xl/s": b"<sst>" + strings + b"</sst>",
            "xl/1": b"<w>" + rows + b"</w>",
        },
    )


def model(body: bytes) -> str:
    digest = hashlib.blake2b(body, digest_size=32).hexdigest().encode()
    return write("a.inkling", b"inkling model 1\n" + digest + b"\n" + body)


def small_table() -> str:
    return write("small.csv", b"id,y,x\n1,0,1\n2,1,2\n")


def with_pipelines(levels: int, copies: int) -> list[str]:
    lines = [f"p{i} = {[f'p{i + 1}'] * copies}" for i in range(levels)] + [f"p{levels} = 'impute'"]
    recipe = "\n".join(
        ["models = [{ name = 'a', steps = ['p0', 'linear'] }]", "data.sets = ['table']", "[pipelines]", *lines]
    )
    return ["run", small_table(), *PLAIN, "--recipe", write("a.toml", recipe.encode())]


def with_pattern(pattern: str) -> list[str]:
    write("a" * 200, b"")
    return ["check", write("study.toml", f"data = [{{ kind = 'typing', files = '{pattern}' }}]".encode())]


def table(name: str) -> list[str]:
    return ["run", name, *PLAIN]


def check(name: str) -> list[str]:
    return ["check", name]


HEADER = b"id,y\n" + b"1,2\n" * 5000
KEYLOGS = b'{"keylogs":'
CASES: dict[str, Callable[[], list[str]]] = {
    "line": lambda: table(sparse("a.csv", HEADER, 1_900_000_000)),
    "file": lambda: table(sparse("a.csv", HEADER, 2_100_000_000)),
    "columns": lambda: table(write("a.csv", b"id", b",x", 7_000_000)),
    "cells": lambda: table(write("a.csv", b"id,y\n", b"1,2\n", 50_000_001)),
    "worksheet cells": lambda: table(workbook(b"<row><c r='XFD1'><v>1</v></c></row>" * 100_000)),
    "worksheet text": lambda: table(
        workbook(b"<row><c t='s'><v>0</v></c></row>" * 100_000, b"<si><t>" + b"a" * 1_000_000 + b"</t></si>")
    ),
    "workbook texts": lambda: table(workbook(b"", b"<si/>" * 6_000_000)),
    "docx text": lambda: check(zipped("a.docx", {"word/document.xml": b"<d>" + b"<t>so it went </t>" * 2_000_000})),
    "zip": lambda: check(bomb("a.zip", "a.csv")),
    "xlsx expansion": lambda: table(bomb("a.xlsx", "xl/workbook.xml")),
    "docx expansion": lambda: check(bomb("a.docx", "word/document.xml")),
    "zips in a zip": lambda: check(
        zipped("a.zip", dict.fromkeys(["1.zip", "2.zip"], Path(zipped("b", {"a": bytes(200_000_000)})).read_bytes()))
    ),
    "JSON size": lambda: check(sparse("a.json", KEYLOGS + b" " * 20_000, 1_900_000_000)),
    "JSON nesting": lambda: check(write("a.json", KEYLOGS, b"[", 100_000_000)),
    "JSON keys": lambda: check(write("a.json", KEYLOGS + b"{" + b"".join(b'"%d":0,' % i for i in range(500_000)))),
    "XML nesting": lambda: check(write("a.idfx", b"", b"<a>", 30_000_000)),
    "XML damage": lambda: check(write("a.idfx", b"<a>", b"<b ", 30_000_000)),
    "TOML size": lambda: check(write("a.toml", b"", b"#\n", 50_000_000)),
    "TOML nesting": lambda: check(write("a.toml", b"a = " + b"[" * 250 + b"]" * 250)),
    "TOML dotted key": lambda: check(write("a.toml", b"", b"a.", 400_000)),
    "model nesting": lambda: ["score", model(b"\x81" * 50_000_000), small_table()],
    "rule nesting": lambda: [*table(small_table()), "--include", "(" * 100_000],
    "pipeline nesting": lambda: with_pipelines(10_000 - 1, 1),
    "pipeline steps": lambda: with_pipelines(15, 10),
    "pattern": lambda: with_pattern("*a" * 20 + "b"),
}


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def refuses(name: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        command = ["/usr/bin/time", "-qf", "%U %S %M", PROGRAM, *CASES[name](), "--threads", "2"]
        result = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
    *messages, usage = result.stderr.splitlines()
    user, system, kilobytes = map(float, usage.split())
    message = messages[-1] if messages else ""
    print(f"{name:17} {user + system:5.2f} s {kilobytes / 1000:4.0f} MB  {message}", flush=True)
    return result.returncode == 1 and ("limit" in message or "too many" in message)


if __name__ == "__main__":
    refused = [refuses(name) for name in sys.argv[1:] or CASES]
    sys.exit(0 if all(refused) else "Some files were not refused with their limit.")
