"""What a piece of work costs, in this process or in another."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

CORES = 2


@dataclass(frozen=True, order=True)
class Cost:
    wall_s: float
    cpu_s: float
    megabytes: float = 0


@dataclass(frozen=True)
class Setting:
    data: Path
    program: Path
    scratch: Path
    share: float
    """How much of the full work to do."""

    def part_of(self, count: int) -> int:
        return max(round(count * self.share), 1)


@dataclass(frozen=True)
class Comparison:
    work: str
    peer: str
    ours: Cost
    theirs: Cost
    agree: bool
    evidence: str


def settings_from_command_line(usage: str, rows: list[str]) -> Iterator[tuple[str, Setting]]:
    """Each chosen row, with a scratch folder that lasts until the next."""
    parser = argparse.ArgumentParser(description=usage, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(rows)}; all by default")
    parser.add_argument("--data", type=Path, default=os.environ.get("INKLING_DATA"), help="the public data sets")
    parser.add_argument("--share", type=float, default=1, help="of the full work, for a quick look")
    options = parser.parse_args()
    if options.data is None:
        parser.error("set INKLING_DATA or --data to the folder of the public data sets")
    if not set(options.rows) <= set(rows):
        parser.error(f"the rows are {', '.join(rows)}")

    def each() -> Iterator[tuple[str, Setting]]:
        for row in options.rows or rows:
            with tempfile.TemporaryDirectory() as scratch:
                yield row, Setting(options.data, Path(os.environ["INKLING_PROGRAM"]), Path(scratch), options.share)

    return each()


def time_call(work: Callable[[], Result]) -> tuple[Cost, Result]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return Cost(time.perf_counter() - wall, time.process_time() - cpu), result


def time_program(*command: object, cache: Path | None = None) -> tuple[Cost, str]:
    """From start to exit. Without `cache`, nothing is left from an earlier run."""
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err, tempfile.TemporaryDirectory() as new:
        environment = os.environ | {"INKLING_CACHE": str(cache or new)}
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=out, stderr=err, env=environment)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if process.returncode != 0:
            sys.exit(f"{command[0]} failed: {err.read()}")
        return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000), out.read()


def best_of(tries: int, timed: Callable[[], tuple[Cost, Result]]) -> tuple[Cost, Result]:
    return min((timed() for _ in range(tries)), key=lambda attempt: attempt[0])
