import io
import os
import subprocess
import warnings
from pathlib import Path

import pandas as pd
import pytest

import inkling

ROOT = Path(__file__).parents[2]
os.environ["INKLING_CACHE"] = "off"


def program(*words):
    return subprocess.run(
        [os.environ["INKLING_PROGRAM"], *map(str, words)], check=True, capture_output=True, text=True
    ).stdout


def printed(*words):
    return pd.read_csv(io.StringIO(program(*words)), float_precision="round_trip")


def with_warnings(function, *arguments, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", inkling.DataWarning)
        result = function(*arguments, **options)
    return result, [str(one.message) for one in caught if one.category is inkling.DataWarning]


def keystrokes(count=200, hold_ms=100, **labels):
    press = [1000 + 400 * i for i in range(count)]
    release = [at + hold_ms + (-1, 1, -3, 3)[i % 4] for i, at in enumerate(press)]
    return pd.DataFrame({**labels, "key": "a", "press_ms": press, "release_ms": release})


def write(path, frame):
    path.parent.mkdir(parents=True, exist_ok=True)
    frame.to_csv(path, index=False)


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated") / "my-study"
    program("simulate", "--out", folder, "--participants", 24, "--days", 3)
    return folder


@pytest.fixture
def table():
    """`signal` parts the groups perfectly."""
    people = range(24)
    return pd.DataFrame(
        {
            "id": [f"{i:03}" for i in people],
            "group": [i % 2 for i in people],
            "signal": [10 * (i % 2) + i / 24 for i in people],
        }
    )


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
